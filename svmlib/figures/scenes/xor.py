"""Chapter 7: XOR with the RBF kernel, and the freedom left in b."""

import numpy as np

from svmlib import SVC, data
from svmlib.figures.toolkit import fitted
from svmlib.figures.toolkit.controls import Slider, even_steps, log_steps
from svmlib.figures.toolkit.scene import Dots, Frame, Lines, Mark, Panel, Scene
from svmlib.language.phrases import Phrase

VIEW = (0, 4, 0, 4)


def draw(C: float, gamma: float, position: float) -> Frame:
    X, y = data.xor()
    model = SVC(C=C, gamma=gamma).fit(X, y)
    low, high = model.intercept_interval_
    shift = position * (high - low) / 2
    b, scores = model.intercept_[0] + shift, model.decision_function(X) + shift
    marks = fitted.street(model, VIEW, shift) + fitted.points(X, y, model.support_)

    def total_slack(trial: float) -> tuple[float, float]:
        return trial, np.maximum(0, 1 - y * (scores - b + trial)).sum()

    chart: list[Mark] = [
        Lines([[(low, -1), (high, -1), (high, 7), (low, 7)]], "band", closed=True),
        Lines([[total_slack(trial) for trial in (-1.5, low, high, 1.5)]], "accent"),
        Dots([total_slack(b)], "dot"),
    ]
    return Frame(
        [
            Panel(Phrase("The four points of XOR and the boundary"), VIEW, marks),
            Panel(
                Phrase("Total slack against b"),
                (-1.5, 1.5, -0.3, 5.3),
                chart,
                ("b", Phrase("total slack")),
            ),
        ],
        {
            **fitted.readout(model, y, scores),
            Phrase("each α"): fitted.number(model.alpha_[0], 4),
            Phrase("optimal b"): fitted.interval(low, high),
            Phrase("b drawn"): fitted.number(b),
        },
        note=Phrase(
            "Every b in the band is optimal. The third slider runs from one end to the other."
        )
        if high - low > fitted.ROUNDING
        else Phrase(
            "The points are on their margin lines, so b is fixed and the third slider is idle."
        ),
        scores=scores,
    )


XOR = Scene(
    "xor",
    Phrase("XOR with the RBF kernel"),
    (
        Slider("C", "C", 1, log_steps(0.1, 10), stride=2),
        Slider("gamma", "γ (gamma)", 0.5, log_steps(0.05, 5), stride=5),
        Slider(
            "position",
            Phrase("b in band"),
            0,
            even_steps(-1, 1, 0.05),
            stride=10,
            names={-1: Phrase("lowest"), 0: Phrase("middle"), 1: Phrase("highest")},
        ),
    ),
    {**fitted.LEGEND, "band": Phrase("optimal b")},
    draw,
)
