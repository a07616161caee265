"""Chapter 4: every point beside its place in the plot of α against y·f(x)."""

import math

import numpy as np

from svmlib import SVC, data
from svmlib.figures.scenes.soft_margin import AXES, VIEW
from svmlib.figures.toolkit import fitted
from svmlib.figures.toolkit.controls import Draggable, Slider, as_data, as_rows, log_steps
from svmlib.figures.toolkit.scene import Dots, Frame, Label, Lines, Mark, Panel, Scene
from svmlib.language.phrases import Phrase


def draw(C: float, points: list) -> Frame:
    X, y = as_data(points)
    model = SVC(kernel="linear", C=C)
    description = Phrase("Shoppers and the street")
    if problem := fitted.try_fit(model, X, y):
        panels = [Panel(description, VIEW, fitted.points(X, y), AXES), _staircase([], 3)]
        return Frame(
            panels,
            fitted.NO_READOUT | {Phrase("free"): "—", Phrase("at the bound"): "—"},
            problem=problem,
        )

    alpha, scores = model.alpha_, model.decision_function(X)
    marks = fitted.street(model, VIEW) + fitted.points(X, y, model.support_) + [Dots(X, "link")]
    places = np.column_stack([y * scores, alpha / C])
    placed = [*fitted.points(places, y, model.support_), Dots(places, "link")]
    at_bound = np.sum(alpha == C)
    kinds = {
        Phrase("free"): str(len(model.support_) - at_bound),
        Phrase("at the bound"): str(at_bound),
    }
    return Frame(
        [
            Panel(description, VIEW, marks, AXES),
            _staircase(placed, max(3, math.ceil(np.abs(y * scores - 1).max() + 0.2))),
        ],
        fitted.readout(model, y, scores) | kinds,
        note=Phrase("Point at a marker in either plot to find it in the other."),
        problem=fitted.one_sided(model, scores),
        scores=scores,
    )


def _staircase(placed: list[Mark], reach: float) -> Panel:
    marks = [
        Lines([[(0, -1), (0, 2)]], "guide"),
        Lines([[(1 - reach, 1), (1, 1), (1, 0), (1 + reach, 0)]], "accent"),
        Label((1, 1), Phrase("at the bound"), (-12, 20), "end"),
        Label((1, 0.5), Phrase("free"), (16, 0), "start"),
        Label((1, 0), Phrase("not a support vector"), (12, -20), "start"),
        *placed,
    ]
    return Panel(
        Phrase("Each point's multiplier against y·f(x): all lie on one step-shaped curve"),
        (1 - reach, 1 + reach, -0.14, 1.14),
        marks,
        ("y·f(x)", "α"),
        y_ticks={0: "0", 0.5: "C/2", 1: "C"},
    )


THREE_KINDS = Scene(
    "three-kinds",
    Phrase("Three kinds of point"),
    (
        Slider("C", "C", 0.2, log_steps(0.001, 100)),
        Draggable(
            "points",
            Phrase("Point ## of the plane"),
            as_rows(*data.shoppers(24, seed=2)),
            VIEW,
            editable=True,
        ),
    ),
    {**fitted.LEGEND, "accent": Phrase("allowed by KKT")},
    draw,
)
