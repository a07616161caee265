"""The marks and numbers that every figure of a fitted SVM shares."""

import math

import numpy as np

from svmlib import SVC, NotSeparableError, OneClassSVM
from svmlib.figures.toolkit.contours import corners, half_plane, outlines
from svmlib.figures.toolkit.scene import Dots, Frame, Lines, Mark, Panel, View
from svmlib.language.phrases import Phrase

GRID = 120
ROUNDING = 1e-9
LEGEND = {
    "positive": Phrase("class +1"),
    "negative": Phrase("class −1"),
    "ring": Phrase("support vector"),
    "boundary": "f = 0",
    "margin": "f = ±1",
}
NO_READOUT: dict[str, str] = dict.fromkeys(
    (
        Phrase("margin width"),
        Phrase("support vectors"),
        Phrase("errors ## points on the wrong side"),
        Phrase("duality gap"),
    ),
    "—",
)


def try_fit(model: SVC, X: np.ndarray, y: np.ndarray) -> str:
    """Fit the model and return "", or say in the reader's terms why there is nothing to fit."""
    if len(set(y.tolist())) < 2:
        return Phrase("A boundary needs a point of each class. Add one, or press Reset.")
    try:
        model.fit(X, y)
    except NotSeparableError:
        return Phrase("Nothing flat separates these classes, so there is no hard margin.")
    return ""


def frame(model: SVC, X: np.ndarray, y: np.ndarray, view: View, axes: tuple[str, str]) -> Frame:
    """Fit the model and show it, in one panel."""
    description = Phrase("Two classes, the boundary between them and its margin lines")
    if problem := try_fit(model, X, y):
        panel = Panel(description, view, points(X, y), axes)
        return Frame([panel], NO_READOUT, problem=problem)
    scores = model.decision_function(X)
    marks = street(model, view) + points(X, y, model.support_)
    panel = Panel(description, view, marks, axes)
    return Frame(
        [panel], readout(model, y, scores), problem=one_sided(model, scores), scores=scores
    )


def one_sided(model: SVC, scores: np.ndarray) -> str:
    """Why no boundary runs between the points, or "" if one does."""
    if scores.min() < -ROUNDING and scores.max() > ROUNDING:
        return ""
    if np.abs(scores).max() <= ROUNDING:
        verdict = Phrase("every point scores 0 and neither class is favoured")
    else:
        verdict = Phrase("every point is called {label}", label="+1" if scores.sum() > 0 else "−1")
    if math.isinf(model.margin_):
        return Phrase(
            "Here w = 0, so f is the same everywhere and {verdict}. No boundary that this "
            "kernel can draw would lower the total slack.",
            verdict=verdict,
        )
    return Phrase(
        "At these settings the boundary does not pass between the points, so {verdict}.",
        verdict=verdict,
    )


def number(value: float, digits: int = 3) -> str:
    if math.isinf(value):
        return "∞"
    return f"{round(value, digits) + 0.0:.{digits}f}".replace("-", "−")


def interval(low: float, high: float) -> str:
    if high - low <= ROUNDING:
        return number(low)
    return Phrase("{low} to {high}", low=number(low), high=number(high))


def out_of(count: object, total: object) -> str:
    return Phrase("{count} of {total}", count=count, total=total)


def readout(model: SVC, y: np.ndarray, scores: np.ndarray) -> dict[str, str]:
    gap = model.certificate_.gap
    values = (
        number(model.margin_),
        out_of(len(model.support_), len(y)),
        out_of(np.sum(y * scores <= ROUNDING), len(y)),
        "< 10⁻⁶" if gap < 1e-6 else f"{gap:.1e}",  # Smaller gaps are rounding, and would flicker.
    )
    return dict(zip(NO_READOUT, values, strict=True))


def points(X: np.ndarray, y: np.ndarray, ringed: np.ndarray | None = None) -> list[Mark]:
    size = 1.0 if len(y) < 150 else 0.5
    marks: list[Mark] = [Dots(X[y < 0], "negative", size), Dots(X[y > 0], "positive", size)]
    return marks if ringed is None else [*marks, Dots(X[ringed], "ring", size)]


def straight_street(w: np.ndarray, b: float, view: View) -> list[Mark]:
    return street_from_regions(
        view, half_plane(w, b, view), half_plane(w, b - 1, view), half_plane(-w, -b - 1, view)
    )


def street(model: SVC, view: View, shift: float = 0.0) -> list[Mark]:
    """The two sides, the boundary and the margin lines, with `shift` added to b."""
    if model.kernel == "linear":
        return straight_street(model.coef_[0], model.intercept_[0] + shift, view)
    low, _, high, _ = corners(view, overhang=2 / GRID)
    xs, ys = np.linspace(low, high, GRID).T
    f = grid_scores(model, xs, ys) + shift
    return street_from_regions(
        view, outlines(xs, ys, f), outlines(xs, ys, f - 1), outlines(xs, ys, -f - 1)
    )


def grid_scores(model: SVC | OneClassSVM, xs: np.ndarray, ys: np.ndarray) -> np.ndarray:
    """``decision_function`` at every (xs[i], ys[j]), at a cost that suits a moving slider."""
    if model.kernel == "rbf":
        # exp(−γ‖x − z‖²) is a factor for x₁ times a factor for x₂.
        across, up = (
            np.exp(-float(model.gamma) * np.subtract.outer(ticks, centres) ** 2)
            for ticks, centres in zip((xs, ys), model.support_vectors_.T, strict=True)
        )
        return (across * model.dual_coef_) @ up.T + model.intercept_[0]
    # A polynomial of degree p is fixed by p + 1 values along each axis.
    nodes = np.linspace(0, 1, model.degree + 1)
    x1, x2 = np.meshgrid(xs[0] + nodes * np.ptp(xs), ys[0] + nodes * np.ptp(ys), indexing="ij")
    samples = model.decision_function(np.column_stack([x1.ravel(), x2.ravel()])).reshape(x1.shape)
    across, up = (
        np.vander((ticks - ticks[0]) / np.ptp(ticks), len(nodes)) @ np.linalg.inv(np.vander(nodes))
        for ticks in (xs, ys)
    )
    return across @ samples @ up.T


def street_from_regions(view: View, positive: list, above: list, below: list) -> list[Mark]:
    return [
        Lines([corners(view)], "negative-side", closed=True),
        Lines(positive, "positive-side", closed=True),
        Lines(above, "positive-beyond margin", closed=True),
        Lines(below, "negative-beyond margin", closed=True),
        Lines(positive, "boundary", closed=True),
    ]
