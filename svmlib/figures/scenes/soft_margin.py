"""Chapter 2: the price of slack, beside the hinge loss."""

import math

import numpy as np

from svmlib import SVC, data
from svmlib.figures.toolkit import fitted
from svmlib.figures.toolkit.controls import Draggable, Slider, as_data, log_steps
from svmlib.figures.toolkit.scene import Dots, Frame, Label, Lines, Mark, Panel, Scene, sentences
from svmlib.language.phrases import Phrase

VIEW = (0, 10, 0, 10)
AXES = (Phrase("browsing time (minutes)"), Phrase("spend (tens of dollars)"))
OUTLIER = (6.2, 4.6)


def draw(C: float, outlier: list) -> Frame:
    X, y = as_data([*np.column_stack(data.shoppers()), *outlier])
    model = SVC(kernel="linear", C=C)
    description = Phrase(
        "Shoppers, the street, and each slack as a line to the point's own margin line"
    )
    grip: list[Mark] = [Label(X[-1], Phrase("outlier"), (10, -17)), Dots(X[-1:], "link")]
    if problem := fitted.try_fit(model, X, y):
        panels = [Panel(description, VIEW, fitted.points(X, y) + grip, AXES), _hinge(y[:0], y[:0])]
        problem = sentences(
            problem, Phrase("Lower C, or move the outlier back among its own class.")
        )
        return Frame(panels, {**fitted.NO_READOUT, Phrase("total slack"): "—"}, problem=problem)

    w, scores = model.coef_[0], model.decision_function(X)
    slack = np.maximum(0, 1 - y * scores)
    tethers = []
    if math.isfinite(model.margin_):
        feet = X + np.outer(y * slack, w / (w @ w))
        tethers = list(np.stack([X, feet], axis=1)[slack > fitted.ROUNDING])
    marks = [*fitted.street(model, VIEW), Lines(tethers, "accent")]
    marks += fitted.points(X, y, model.support_) + grip
    return Frame(
        [Panel(description, VIEW, marks, AXES), _hinge(y * scores, y, model.support_)],
        {**fitted.readout(model, y, scores), Phrase("total slack"): fitted.number(slack.sum())},
        problem=fitted.one_sided(model, scores),
        scores=scores,
    )


def _hinge(agreement: np.ndarray, y: np.ndarray, support: np.ndarray | None = None) -> Panel:
    right = max(5.0, math.ceil(1.05 * agreement.max(initial=0)))
    reach = max(5.0, math.ceil(-1.05 * agreement.min(initial=0)), math.ceil(right / 3))
    on_curve = np.column_stack([agreement, np.maximum(0, 1 - agreement)])
    stems = [[(t, 0), (t, loss)] for t, loss in on_curve if loss > fitted.ROUNDING]
    marks = [
        Lines([[(0, -reach), (0, 2 * reach)]], "guide"),
        Lines([[(-reach, 1 + reach), (1, 0), (right, 0)]], "boundary"),
        Lines(stems, "accent"),
        Label((0, 1.15 * reach), Phrase("wrong side"), (-6, 0), "end"),
        Label((0, 1.15 * reach), Phrase("right side"), (6, 0), "start"),
        *fitted.points(on_curve, y, support),
        Dots(on_curve[-1:], "link"),
    ]
    view = (-reach, right, -0.08 * reach, 1.24 * reach)
    return Panel(
        Phrase("Each shopper on the hinge loss"), view, marks, ("y·f(x)", Phrase("slack ξ"))
    )


SOFT_MARGIN = Scene(
    "soft-margin",
    Phrase("What does C buy?"),
    (
        Slider("C", "C", 1, (*log_steps(0.001, 100), math.inf)),
        Draggable("outlier", Phrase("Outlier"), [(*OUTLIER, -1)], VIEW),
    ),
    {
        **fitted.LEGEND,
        "positive": Phrase("keen (+1)"),
        "negative": Phrase("casual (−1)"),
        "accent": Phrase("slack"),
    },
    draw,
)
