"""Chapter 17: the tube, and how hard each point pulls on it."""

import numpy as np

from svmlib import SVR
from svmlib.figures.toolkit import fitted
from svmlib.figures.toolkit.controls import (
    Draggable,
    Slider,
    Switch,
    as_data,
    even_steps,
    log_steps,
)
from svmlib.figures.toolkit.scene import Dots, Frame, Lines, Mark, Panel, Scene
from svmlib.language.phrases import Phrase

VIEW = (0, 10, 0, 10)
GAMMA = 0.1
HEIGHTS = (2.2, 3.6, 3.5, 4.8, 4.7, 7.4, 5.0, 4.3, 4.9, 4.6, 6.1, 6.5)
POINTS = [(round(0.6 + 0.8 * i, 1), height, 0) for i, height in enumerate(HEIGHTS)]
READOUT = (Phrase("support vectors"), Phrase("outside the tube"), "‖w‖", Phrase("duality gap"))
DESCRIPTION = Phrase("Points, the fitted function and its tube, and the ridge fit for comparison")


def draw(kernel: str, epsilon: float, C: float, points: list) -> Frame:
    at = as_data(points)[0]
    if not len(at):
        panels = [Panel(DESCRIPTION, VIEW, [], ("x", "y")), _pulls(at, np.arange(0), epsilon)]
        problem = Phrase("There is nothing to fit. Add a point, or press Reset.")
        return Frame(panels, dict.fromkeys(READOUT, "—"), problem=problem)

    X, y = at[:, :1], at[:, 1]
    model = SVR(kernel=kernel.lower(), gamma=GAMMA, C=C, epsilon=epsilon, tol=1e-8).fit(X, y)
    beta = np.zeros(len(y))
    beta[model.support_] = model.dual_coef_[0]
    residuals = y - model.predict(X)
    outside = np.abs(residuals) > epsilon + 1e-6

    xs = np.linspace(-0.2, 10.2, 66)
    curve, lift = np.column_stack([xs, model.predict(xs[:, None])]), np.array([0, epsilon])
    feet = at - np.outer(residuals - np.sign(residuals) * epsilon, (0, 1))
    K = _gram(kernel, X[:, 0], X[:, 0])
    c, b = _ridge(K, y, C)
    marks: list[Mark] = [
        Lines([np.vstack([curve + lift, (curve - lift)[::-1]])], "band", closed=True),
        Lines([curve + lift, curve - lift], "margin"),
        Lines([np.column_stack([xs, _gram(kernel, xs, X[:, 0]) @ c + b])], "rival"),
        Lines([curve], "boundary"),
        Lines(list(np.stack([at, feet], axis=1)[outside]), "accent"),
        *_dots(at, model.support_),
    ]
    values = (
        fitted.out_of(len(model.support_), len(y)),
        fitted.out_of(outside.sum(), len(y)),
        fitted.number(np.sqrt(max(beta @ K @ beta, 0))),
        "< 10⁻⁶" if model.certificate_.gap < 1e-6 else f"{model.certificate_.gap:.1e}",
    )
    pulls = _pulls(np.column_stack([residuals, beta / C]), model.support_, epsilon)
    flat = Phrase("A level tube holds every point, so w = 0 and there is no support vector.")
    return Frame(
        [Panel(DESCRIPTION, VIEW, marks, ("x", "y")), pulls],
        dict(zip(READOUT, values, strict=True)),
        note="" if len(model.support_) else flat,
        scores=y - residuals,
    )


def _gram(kernel: str, xs: np.ndarray, zs: np.ndarray) -> np.ndarray:
    if kernel == "linear":
        return np.outer(xs, zs)
    return np.exp(-GAMMA * np.subtract.outer(xs, zs) ** 2)


def _ridge(K: np.ndarray, y: np.ndarray, C: float) -> tuple[np.ndarray, float]:
    """β and b for the loss r²/2. They satisfy βᵢ = C rᵢ and Σβᵢ = 0."""
    for_y, for_b = np.linalg.solve(K + np.eye(len(y)) / C, np.column_stack([y, np.ones(len(y))])).T
    b = for_y.sum() / for_b.sum()
    return for_y - b * for_b, b


def _dots(at: np.ndarray, support: np.ndarray) -> list[Mark]:
    return [Dots(at, "dot"), Dots(at[support], "ring"), Dots(at, "link")]


def _pulls(at: np.ndarray, support: np.ndarray, epsilon: float) -> Panel:
    reach = max(4.0, np.ceil(1.05 * np.abs(at[:, 0]).max(initial=0)))
    stairs = [(-reach, -1), (-epsilon, -1), (-epsilon, 0), (epsilon, 0), (epsilon, 1), (reach, 1)]
    marks = [Lines([[(-2, -2), (2, 2)]], "rival"), Lines([stairs], "boundary"), *_dots(at, support)]
    return Panel(
        Phrase(
            "Each point's coefficient against its residual. All lie on a staircase of three levels"
        ),
        (-reach, reach, -1.6, 1.6),
        marks,
        (Phrase("residual y − f(x)"), Phrase("pull β")),
        y_ticks={-1: "−C", 0: "0", 1: "C"},
    )


TUBE = Scene(
    "tube",
    Phrase("Which points hold the tube?"),
    (
        Switch("kernel", Phrase("Kernel"), "linear", (Phrase("linear"), "RBF")),
        Slider("epsilon", "ε", 0.8, even_steps(0, 2.8, 0.1), stride=4),
        Slider("C", "C", 1, log_steps(0.01, 100), stride=5),
        Draggable("points", Phrase("Point ## of the plane"), POINTS, VIEW, editable=True, most=40),
    ),
    {
        "ring": Phrase("support vector"),
        "boundary": "SVR",
        "margin": "f ± ε",
        "accent": Phrase("slack"),
        "rival": Phrase("ridge"),
    },
    draw,
)
