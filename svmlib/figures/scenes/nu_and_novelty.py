"""Chapter 18: two reduced hulls and the street between them, and one class on its own."""

import warnings

import numpy as np

from svmlib import NuSVC, OneClassSVM
from svmlib.figures.toolkit import fitted
from svmlib.figures.toolkit.contours import half_plane, outlines
from svmlib.figures.toolkit.controls import (
    Draggable,
    Slider,
    Switch,
    as_data,
    even_steps,
    log_steps,
)
from svmlib.figures.toolkit.scene import Dots, Frame, Label, Lines, Mark, Panel, Scene
from svmlib.language.phrases import Phrase
from svmlib.solver.errors import ImpossibleNuError

VIEW = (0, 10, 0, 10)
POSITIVES = [(1, 2), (1.5, 5), (2.5, 1), (3, 3.2), (2.6, 6.4), (4.6, 1.8), (4.2, 4.2), (6.6, 5.6)]
NEGATIVES = [(9, 8.4), (8.6, 5), (7, 9), (7.2, 7), (8, 3.2), (5, 8.2), (5.6, 6.6), (4.8, 5)]
HULL_READOUT = (
    Phrase("cap on a weight"),
    Phrase("margin errors"),
    Phrase("support vectors"),
    Phrase("matching C"),
)

AROUND_ORIGIN = (-2, 10, -2, 10)
CLOUD = [
    *[(2.2, 5.1), (2.9, 6.3), (3.1, 4.2), (3.6, 5.4), (3.9, 7), (4.2, 3.3), (4.4, 4.6), (4.7, 6)],
    *[(5.1, 3.9), (5.3, 5.2), (5.5, 6.9), (5.8, 2.8), (6, 4.4), (6.3, 5.9), (6.8, 3.6), (7, 5)],
    *[(3.4, 2.7), (4.9, 2.2), (8.6, 8.4), (0.8, 2)],
]
ON_THE_LINE = 1e-6


def reduced_hull(X: np.ndarray, cap: float) -> np.ndarray:
    """The corners, in order, of the averages of the rows with no weight above `cap` ≥ 1/n."""
    # The corner that is furthest in a direction changes only where two points' shadows swap.
    steps = (X[:, None] - X).reshape(-1, 2)
    swaps = np.unique(np.arctan2(steps[:, 0], -steps[:, 1]))
    between = (swaps + np.append(swaps[1:], swaps[0] + 2 * np.pi)) / 2
    order = np.argsort(np.column_stack([np.cos(between), np.sin(between)]) @ X.T, axis=1)
    found = np.clip(1 - cap * np.arange(len(X)), 0, cap) @ X[order]
    is_new = np.abs(found - np.roll(found, 1, axis=0)).max(axis=1) > fitted.ROUNDING
    return found[is_new] if is_new.any() else found[:1]


def _hull_marks(X: np.ndarray, cap: float) -> list[Mark]:
    marks: list[Mark] = [Lines([reduced_hull(X, 1)], "guide", closed=True)]
    if cap * len(X) >= 1 - fitted.ROUNDING:
        marks.append(Lines([reduced_hull(X, cap)], "sheet", closed=True))
    return marks


def _link(ends: np.ndarray) -> list[Mark]:
    return [Lines([ends], "accent"), Dots(ends, "grip", 0.45)]


def _share(count: int, n: int) -> str:
    return Phrase("{count} of {total} = {share:.2f}", count=count, total=n, share=count / n)


def draw_hulls(nu: float, points: list) -> Frame:
    X, y = as_data(points)
    n, smaller = len(y), min(np.sum(y > 0), np.sum(y < 0))
    readout: dict[str, str] = dict.fromkeys(HULL_READOUT, "—")

    def frame(marks: list[Mark], problem: str = "", scores: np.ndarray | None = None) -> Frame:
        panel = Panel(Phrase("Two classes, their reduced hulls and the street"), VIEW, marks)
        return Frame([panel], readout, problem=problem, scores=scores)

    if not smaller:
        return frame(
            fitted.points(X, y), Phrase("Each class needs a point. Add one, or press Reset.")
        )
    cap = 2 / (nu * n)
    readout["cap on a weight"] = fitted.number(cap)
    hulls = _hull_marks(X[y > 0], cap) + _hull_marks(X[y < 0], cap)
    try:
        model = NuSVC(kernel="linear", nu=nu, tol=1e-8).fit(X, y)
    except ImpossibleNuError:
        problem = Phrase(
            "The reduced hulls meet, so w = 0 and there is no street. Raise ν, or move points."
        )
        if cap * smaller < 1 - fitted.ROUNDING:
            problem = Phrase(
                "The weights of the smaller class cannot add up to 1, so its reduced hull is "
                "empty. Lower ν to {most} or less.",
                most=f"{2 * smaller}/{n}",
            )
        return frame(hulls + fitted.points(X, y), problem)

    scores, weights = model.decision_function(X), np.zeros(n)
    weights[model.support_] = np.abs(model.dual_coef_[0])
    nearest = np.array([np.average(X[y == k], axis=0, weights=weights[y == k]) for k in (1, -1)])
    readout["margin errors"] = _share(np.sum(y * scores < 1 - ON_THE_LINE), n)
    readout["support vectors"] = _share(len(model.support_), n)
    readout["matching C"] = f"{1 / (n * model.rho_[0]):.3g}"
    street = fitted.straight_street(model.coef_[0], model.intercept_[0], VIEW)
    marks = street + hulls + _link(nearest) + fitted.points(X, y, model.support_)
    return frame(marks, scores=scores)


def draw_one_class(kernel: str, nu: float, gamma: float, points: list) -> Frame:
    X = as_data(points)[0]
    description = Phrase("Points with no labels, and the region that the model accepts")
    origin: list[Mark] = [
        Lines([[(-2, 0), (10, 0)], [(0, -2), (0, 10)]], "guide"),
        Label((0, 0), Phrase("origin"), (-4, -12), "end"),
    ]
    if not len(X):
        return Frame(
            [Panel(description, AROUND_ORIGIN, origin)],
            dict.fromkeys((Phrase("flagged"), Phrase("support vectors")), "—"),
            problem=Phrase("There is nothing to fit. Add a point, or press Reset."),
        )

    model = OneClassSVM(kernel=kernel.lower(), nu=nu, gamma=gamma, tol=1e-8)
    with warnings.catch_warnings(record=True) as w_is_zero:
        warnings.simplefilter("always")
        scores = model.fit(X).decision_function(X)
    geometry: list[Mark] = []
    if kernel == "linear":
        w, total = model.coef_[0], nu * len(X)
        region = half_plane(
            w * (not w_is_zero), model.intercept_[0] + bool(w_is_zero), AROUND_ORIGIN
        )
        geometry = _hull_marks(X, 1 / total) + _link(np.array([(0, 0), w / total]))
    else:
        ticks = np.linspace(-2.2, 10.2, fitted.GRID)
        grid = np.stack(np.meshgrid(ticks, ticks, indexing="ij"), axis=-1).reshape(-1, 2)
        region = outlines(ticks, ticks, model.decision_function(grid).reshape(len(ticks), -1))
    flagged = scores < -ON_THE_LINE
    marks = [Lines(region, "positive-beyond boundary", closed=True), *origin, *geometry]
    marks += fitted.points(X, np.where(flagged, -1, 1), model.support_)
    problem = Phrase("The reduced hull holds the origin, so w = 0 and everything is accepted.")
    return Frame(
        [Panel(description, AROUND_ORIGIN, marks)],
        {
            Phrase("flagged"): _share(flagged.sum(), len(X)),
            Phrase("support vectors"): _share(len(model.support_), len(X)),
        },
        problem=problem if w_is_zero else "",
        scores=scores,
    )


REDUCED_HULLS = Scene(
    "reduced-hulls",
    Phrase("Shrink the hulls until they part"),
    (
        Slider("nu", "ν", 0.45, even_steps(0.05, 1, 0.025)),
        Draggable(
            "points",
            Phrase("Point ## of the plane"),
            [(*at, 1) for at in POSITIVES] + [(*at, -1) for at in NEGATIVES],
            VIEW,
            editable=True,
            most=40,
        ),
    ),
    {
        **fitted.LEGEND,
        "margin": "f = ±ρ",
        "sheet": Phrase("reduced hull"),
        "accent": Phrase("shortest link"),
    },
    draw_hulls,
)

ONE_CLASS = Scene(
    "one-class",
    Phrase("What counts as normal?"),
    (
        Switch("kernel", Phrase("Kernel"), "RBF", ("RBF", Phrase("linear"))),
        Slider("nu", "ν", 0.35, even_steps(0.05, 0.95, 0.05), stride=3),
        Slider("gamma", "γ", 0.1, log_steps(0.01, 3.2), stride=5, only_when=("kernel", "RBF")),
        Draggable(
            "points",
            Phrase("Point ## of the plane"),
            [(*at, 0) for at in CLOUD],
            AROUND_ORIGIN,
            True,
            most=40,
        ),
    ),
    {
        "positive": Phrase("accepted"),
        "negative": Phrase("flagged"),
        "ring": Phrase("support vector"),
        "boundary": "f = 0",
    },
    draw_one_class,
)
