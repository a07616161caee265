"""Chapter 10: how far probabilities can be trusted, and where to cut them."""

import numpy as np

from svmlib.figures.toolkit import fitted
from svmlib.figures.toolkit.controls import Given, Slider, even_steps
from svmlib.figures.toolkit.scene import Dots, Frame, Label, Lines, Mark, Panel, Scene
from svmlib.language.phrases import Phrase

BINS = 10
THRESHOLDS = even_steps(0, 1, 0.01)


def draw(threshold: float, miss: float, predictions: list) -> Frame:
    if len(predictions) < BINS:
        problem = Phrase(
            "Pass predictions=, with {count} or more rows of (probability, label).", count=BINS
        )
        return Frame([_reliability([]), _costs([], 1)], {}, problem=problem)
    p, labels = np.transpose(predictions)
    bad = labels > 0

    def mistakes(cut: float) -> tuple[int, int]:
        return int(np.sum(bad & (p < cut))), int(np.sum(~bad & (p >= cut)))

    groups = np.array_split(np.argsort(p, kind="stable"), BINS)
    curve = [(p[group].mean(), bad[group].mean()) for group in groups]
    costs = [(cut, np.dot(mistakes(cut), (miss, 1)) / len(p)) for cut in THRESHOLDS]
    missed, refused = mistakes(threshold)
    cost, best = (miss * missed + refused) / len(p), 1 / (1 + miss)
    first: list[Mark] = [
        Lines([[(threshold, 0), (1, 0), (1, 1), (threshold, 1)]], "band", closed=True),
        Lines([curve], "boundary"),
        Dots(curve, "dot"),
    ]
    top = 1.1 * max(value for _, value in costs)
    second: list[Mark] = [
        Lines([[(best, 0), (best, top)]], "rival"),
        Label((best, 0.93 * top), Phrase("best in theory"), (6, 0), "start"),
        Lines([costs], "accent"),
        Dots([(threshold, cost)], "dot"),
    ]
    readout: dict[str, str] = {
        Phrase("bad accepted"): fitted.out_of(missed, bad.sum()),
        Phrase("good refused"): fitted.out_of(refused, (~bad).sum()),
        Phrase("accuracy"): f"{1 - (missed + refused) / len(p):.1%}",
        Phrase("cost per applicant"): f"{cost:.3f}",
    }
    return Frame([_reliability(first), _costs(second, top)], readout)


def _reliability(marks: list[Mark]) -> Panel:
    return Panel(
        Phrase("The share of bad risks against the predicted probability"),
        (0, 1, 0, 1),
        [Lines([[(0, 0), (1, 1)]], "margin"), *marks],
        (Phrase("predicted probability"), Phrase("share that were bad")),
    )


def _costs(marks: list[Mark], top: float) -> Panel:
    axes = (Phrase("threshold"), Phrase("cost per applicant"))
    return Panel(Phrase("The average cost at each threshold"), (0, 1, 0, top), marks, axes)


THRESHOLD = Scene(
    "threshold",
    Phrase("Where should the bank draw the line?"),
    (
        Slider("threshold", Phrase("threshold"), 0.5, THRESHOLDS, stride=2),
        Slider("miss", Phrase("cost of a bad loan"), 5, even_steps(1, 10, 1)),
        Given("predictions", Phrase("Predictions"), {"probability": (0, 1), "label": (-1, 1)}),
    ),
    {
        "boundary": Phrase("observed"),
        "margin": Phrase("perfectly reliable"),
        "band": Phrase("refused ## a loan"),
        "accent": Phrase("cost ## of mistakes"),
    },
    draw,
)
