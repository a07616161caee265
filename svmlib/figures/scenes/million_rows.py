"""Chapter 19: landmarks and random waves, each against the exact RBF boundary."""

from collections.abc import Callable
from functools import cache, lru_cache

import numpy as np

from svmlib import SVC, Nystroem, RandomFourier, data
from svmlib.figures.toolkit import fitted
from svmlib.figures.toolkit.contours import corners, outlines
from svmlib.figures.toolkit.controls import Draggable, Slider, Switch, as_data
from svmlib.figures.toolkit.scene import Dots, Frame, Label, Lines, Mark, Panel, Scene
from svmlib.kernels import RBF
from svmlib.language.phrases import Phrase

VIEW = (-3, 3, -3, 3)
GAMMA, C = 0.5, 3.0
WAVES = tuple(2**k for k in range(1, 11))
TICKS = np.linspace(-3.1, 3.1, 63)
X, Y = data.moons(80, noise=0.28)
KERNEL = RBF(GAMMA)

Fit = tuple[np.ndarray, np.ndarray]  # The approximate Gram matrix, and the scores on the grid.


def _train(Z: np.ndarray, on_grid: Callable[[np.ndarray], np.ndarray]) -> Fit:
    """A linear SVM on the features Z. `on_grid` turns its w into w·z(x) at every grid point."""
    K = Z @ Z.T
    model = SVC(kernel="precomputed", C=C).fit(K, Y)
    return K, on_grid((model.alpha_ * Y) @ Z) + model.intercept_[0]


@cache
def exact_scores() -> np.ndarray:
    return fitted.grid_scores(SVC(gamma=GAMMA, C=C).fit(X, Y), TICKS, TICKS)


def with_landmarks(landmarks: np.ndarray) -> Fit:
    lift = Nystroem(gamma=GAMMA, n_components=len(landmarks)).fit(landmarks)
    across, up = (np.exp(-GAMMA * np.subtract.outer(TICKS, c) ** 2) for c in lift.components_.T)
    return _train(lift.transform(X), lambda w: across * (lift.normalization_ @ w) @ up.T)


@lru_cache(maxsize=8)
def with_waves(D: int, seed: int) -> Fit:
    # The first D of one long draw, so that the slider adds waves and keeps the earlier ones.
    waves = RandomFourier(gamma=GAMMA, n_components=WAVES[-1], random_state=seed).fit(X)
    W, u, height = waves.random_weights_[:, :D], waves.random_offset_[:D], np.sqrt(2 / D)
    # cos(a + b) is the real part of exp(ia)·exp(ib): a factor for x₁ times a factor for x₂.
    across, up = np.exp(1j * (np.outer(TICKS, W[0]) + u)), np.exp(1j * np.outer(TICKS, W[1]))
    return _train(height * np.cos(X @ W + u), lambda w: height * (across * w @ up.T).real)


def _marks(scores: np.ndarray | None, title: str) -> list[Mark]:
    marks: list[Mark] = []
    if scores is not None:
        positive = outlines(TICKS, TICKS, scores)
        marks += [Lines([corners(VIEW)], "negative-side", closed=True)]
        marks += [Lines(positive, style, closed=True) for style in ("positive-side", "boundary")]
    exact = Lines(outlines(TICKS, TICKS, exact_scores()), "rival", closed=True)
    points = [Dots(X[Y < 0], "negative", 0.7), Dots(X[Y > 0], "positive", 0.7)]
    return [*marks, exact, *points, Label((0, 2.7), title)]


def _error(fit: Fit | None) -> str:
    return fitted.number(np.sqrt(np.mean((fit[0] - KERNEL(X, X)) ** 2))) if fit else "—"


def draw(D: int, waves: str, landmarks: list) -> Frame:
    places = as_data(landmarks)[0]
    nystroem = with_landmarks(places) if len(places) else None
    fourier = with_waves(int(D), int(waves))
    left = _marks(
        nystroem[1] if nystroem else None, Phrase("Nyström, D = {count}", count=len(places))
    )
    right = _marks(fourier[1], Phrase("Fourier, D = {count}", count=int(D)))
    return Frame(
        [
            Panel(
                Phrase("The boundary from landmarks, and the exact one"),
                VIEW,
                [*left, Dots(places, "grip")],
            ),
            Panel(Phrase("The boundary from random waves, and the exact one"), VIEW, right),
        ],
        {
            Phrase("kernel error, Nyström"): _error(nystroem),
            Phrase("kernel error, Fourier"): _error(fourier),
        },
        problem="" if nystroem else Phrase("Nyström needs a landmark. Add one, or press Reset."),
    )


LANDMARKS = [(-2, 0, 0), (-0.8, 1.1, 0), (0.6, 0.4, 0), (-0.6, -0.4, 0), (0.8, -1.1, 0), (2, 0, 0)]

APPROXIMATIONS = Scene(
    "landmarks-and-waves",
    Phrase("Two ways to approximate the RBF kernel"),
    (
        Slider("D", Phrase("waves, D"), 8, WAVES, whole=True),
        Switch("waves", Phrase("Random draw"), "1", ("1", "2", "3")),
        Draggable("landmarks", Phrase("Landmark"), LANDMARKS, VIEW, editable=True, most=30),
    ),
    {
        "positive": Phrase("class +1"),
        "negative": Phrase("class −1"),
        "grip": Phrase("landmark"),
        "boundary": Phrase("approximate ## boundary"),
        "rival": Phrase("exact ## boundary"),
    },
    draw,
)
