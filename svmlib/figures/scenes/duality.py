"""Chapter 3: multipliers set by hand, and the two bounds that they give."""

import numpy as np

from svmlib import data
from svmlib.figures.toolkit import fitted
from svmlib.figures.toolkit.controls import Slider, even_steps
from svmlib.figures.toolkit.scene import Dots, Frame, Label, Lines, Mark, Panel, Scene
from svmlib.language.phrases import Phrase

VIEW = (0, 5, 0, 5)
C = 1.0


def bounds(alpha1: float, alpha2: float) -> tuple[np.ndarray, float, float, float]:
    """The w that these multipliers give, the best b for it, and the primal and dual values."""
    X, y = data.three_points()
    alpha = np.array([alpha1, alpha2, alpha1 + alpha2])
    w = (alpha * y) @ X
    # The total slack is piecewise linear in b, and bends where a point meets its margin line.
    bends = y - X @ w
    slack = np.maximum(0, y * (bends - bends[:, None])).sum(axis=1)
    best = bends[slack <= slack.min() + fitted.ROUNDING]
    b = (best.min() + best.max()) / 2
    return w, b, w @ w / 2 + C * slack.min(), alpha.sum() - w @ w / 2


def draw(alpha1: float, alpha2: float) -> Frame:
    X, y = data.three_points()
    alpha = np.array([alpha1, alpha2, alpha1 + alpha2])
    w, b, primal, dual = bounds(alpha1, alpha2)
    scores = X @ w + b
    marks = fitted.straight_street(w, b, VIEW) + fitted.points(X, y, alpha > 0)
    for point, index, value, rise in zip(X, "₁₂₃", alpha, (20, -21, -21), strict=True):
        marks.append(Label(point, f"α{index} = {value:.2f}", (0, rise)))

    sweep = np.array([(a, *bounds(a, alpha2)[2:]) for a in np.linspace(0, 0.5, 51)])
    chart: list[Mark] = [
        Lines([sweep[:, [0, 1]]], "rival"),
        Lines([sweep[:, [0, 2]]], "boundary"),
        Lines([[(alpha1, dual), (alpha1, primal)]], "accent"),
        Dots([(alpha1, dual), (alpha1, primal)], "dot"),
        Label((alpha1, primal), "P", (0, 14)),
        Label((alpha1, dual), "D", (0, -14)),
    ]
    gap = primal - dual
    return Frame(
        [
            Panel(Phrase("Three points and the street that your multipliers give"), VIEW, marks),
            Panel(
                Phrase("P and D as α₁ varies"),
                (-0.02, 0.52, -1.1, 2.7),
                chart,
                ("α₁", Phrase("value ## of a function")),
            ),
        ],
        {
            Phrase("ceiling P"): fitted.number(primal, 4),
            Phrase("floor D"): fitted.number(dual, 4),
            Phrase("duality gap"): fitted.number(gap, 4),
            Phrase("margin width"): fitted.number(2 / np.linalg.norm(w) if w.any() else np.inf),
            Phrase("support vectors"): fitted.out_of(np.sum(alpha > 0), 3),
            Phrase("errors ## points on the wrong side"): fitted.out_of(
                np.sum(y * scores <= fitted.ROUNDING), 3
            ),
        },
        note=Phrase("The bounds have met. That proves this street the best one.")
        if gap < fitted.ROUNDING
        else Phrase(
            "The optimal value lies between {low} and {high}.",
            low=fitted.number(dual),
            high=fitted.number(primal),
        ),
        problem=""
        if w.any()
        else Phrase("With every multiplier at zero, w = 0 and there is no boundary."),
        scores=scores,
    )


TWO_BOUNDS = Scene(
    "two-bounds",
    Phrase("Close the gap by hand"),
    (
        Slider("alpha1", "α₁", 0.05, even_steps(0, 0.5, 0.01)),
        Slider("alpha2", "α₂", 0.06, even_steps(0, 0.2, 0.01), stride=2),
    ),
    {
        **fitted.LEGEND,
        "boundary": Phrase("f = 0; D"),
        "rival": "P",
        "accent": Phrase("gap ## duality gap"),
    },
    draw,
)
