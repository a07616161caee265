"""Chapter 13: the expected loss at one point, and the score that makes it least."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from svmlib.figures.toolkit import fitted
from svmlib.figures.toolkit.controls import Slider, even_steps
from svmlib.figures.toolkit.scene import Dots, Frame, Lines, Mark, Panel, Scene
from svmlib.language.phrases import Phrase

REACH = 4.2


class Loss(NamedTuple):
    """`cost` is a function of t = y·f(x), and `best_score` one of p = Pr(y = +1 | x)."""

    name: str
    cost: Callable[[np.ndarray], np.ndarray]
    best_score: Callable[[np.ndarray], np.ndarray]

    def expected(self, p: float, score: np.ndarray) -> np.ndarray:
        return p * self.cost(score) + (1 - p) * self.cost(-score)


LOSSES = {
    "boundary": Loss(Phrase("hinge"), lambda t: np.maximum(0, 1 - t), lambda p: np.sign(2 * p - 1)),
    "accent": Loss(
        Phrase("squared hinge"), lambda t: np.maximum(0, 1 - t) ** 2, lambda p: 2 * p - 1
    ),
    "rival": Loss(Phrase("logistic"), lambda t: np.logaddexp(0, -t), lambda p: np.log(p / (1 - p))),
}


def draw(p: float) -> Frame:
    scores = np.linspace(-REACH, REACH, 169)  # Steps of 0.05, which land on the kinks.
    halves = np.linspace(0.01, 0.4999, 50), np.linspace(0.5001, 0.99, 50)
    curves: list[Mark] = [
        Lines([[(0, -1), (0, 3)]], "guide"),
        Lines([[(-REACH, p), (0, p)], [(0, 1 - p), (REACH, 1 - p)]], "margin"),
    ]
    paths: list[Mark] = [Lines([[(0, 0), (1, 0)], [(p, -REACH), (p, REACH)]], "guide")]
    table: list[tuple[str, ...]] = [(Phrase("loss"), Phrase("best score"), Phrase("expected loss"))]
    minima = []
    for style, loss in LOSSES.items():
        best = loss.best_score(np.array(p))
        least = float(loss.expected(p, best))
        curves.append(Lines([np.column_stack([scores, loss.expected(p, scores)])], style))
        paths.append(Lines([np.column_stack([ps, loss.best_score(ps)]) for ps in halves], style))
        minima.append((float(best), least))
        tied = p == 0.5 and loss.name == "hinge"
        table.append(
            (loss.name, Phrase("−1 to 1") if tied else fitted.number(best.item()), f"{least:.3f}")
        )
    side = Phrase("any but 0") if p == 0.5 else Phrase("above 0") if p > 0.5 else Phrase("below 0")
    table.append(("0-1", side, f"{min(p, 1 - p):.3f}"))
    curves.append(Dots(minima, "dot"))
    paths.append(Dots([(p, best) for best, _ in minima], "dot"))
    return Frame(
        [
            Panel(
                Phrase(
                    "The expected value of each loss against the score, with a dot at its minimum"
                ),
                (-REACH, REACH, -0.1, 2.4),
                curves,
                (Phrase("score s"), Phrase("expected loss Q(s)")),
            ),
            Panel(
                Phrase("Each loss's best score against the probability of class +1"),
                (0, 1, -REACH, REACH),
                paths,
                ("p", Phrase("best score")),
            ),
        ],
        {Phrase("odds, p/(1 − p)"): fitted.number(p / (1 - p), 2)},
        note=Phrase("Neither class is likelier, and the hinge is level from −1 to 1.")
        if p == 0.5
        else Phrase(
            "The Bayes rule says {label}, and so does every best score.",
            label="+1" if p > 0.5 else "−1",
        ),
        table=table,
    )


BEST_SCORE = Scene(
    "best-score",
    Phrase("Which score does each loss ask for?"),
    (Slider("p", "p", 0.75, even_steps(0.02, 0.98, 0.01)),),
    {
        **{style: loss.name for style, loss in LOSSES.items()},
        "margin": "0-1",
        "dot": Phrase("minimum"),
    },
    draw,
)
