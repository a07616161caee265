"""Chapter 6: the multipliers of the six points as C varies."""

import math
from functools import cache

import numpy as np

from svmlib import SVC, data
from svmlib.figures.toolkit import fitted
from svmlib.figures.toolkit.contours import half_plane
from svmlib.figures.toolkit.controls import Slider, log_steps
from svmlib.figures.toolkit.scene import Dots, Frame, Label, Lines, Mark, Panel, Scene
from svmlib.language.phrases import Phrase

VIEW = (0, 6, 0, 6)
CHANGES = {1 / k: f"1/{k}" for k in (36, 20, 15, 6, 4)}
NAMES = CHANGES | {1 / 18: "1/18"}  # So that each stretch between two changes has a step.
STEPS = tuple(sorted({*log_steps(0.01, 1), *NAMES} - {0.063, 0.16}))


def draw(C: float) -> Frame:
    X, y = data.six_points()
    model = SVC(kernel="linear", C=C).fit(X, y)
    w, alpha, scores = model.coef_[0], model.alpha_, model.decision_function(X)
    low, high = model.intercept_interval_

    marks = fitted.street(model, VIEW)
    band = Lines(half_plane(w, low, VIEW) + half_plane(w, high, VIEW), "band", closed=True)
    marks += [band, *fitted.points(X, y, model.support_)]
    marks += [Label(point, str(i), (-15, 12)) for i, point in enumerate(X, start=1)]

    now = math.log10(C)
    chart = [
        *_paths(),
        Lines([[(now, -1), (now, 2)]], "margin"),
        Dots([(now, share) for share in alpha[:3] / C], "dot"),
    ]
    ticks = {math.log10(c): text for c, text in {0.01: "0.01", **CHANGES, 1: "1"}.items()}
    ticks[math.log10(1 / 20)] = ""  # No room beside 1/15.
    table = [
        (
            Phrase("point ## of the plane"),
            "α",
            "y·f(x)",
            Phrase("slack"),
            Phrase("kind ## of point"),
        )
    ] + [
        (
            f"{i + 1}",
            fitted.number(a, 4),
            fitted.number(t),
            fitted.number(max(0, 1 - t)),
            "α = 0" if a == 0 else "α = C" if a == C else Phrase("free"),
        )
        for i, (a, t) in enumerate(zip(alpha, y * scores, strict=True))
    ]
    return Frame(
        [
            Panel(
                Phrase("The six points, the street and the band of optimal boundaries"), VIEW, marks
            ),
            Panel(
                Phrase("Each multiplier over C"),
                (-2.1, 0.1, -0.1, 1.15),
                chart,
                ("C", "α / C"),
                ticks,
            ),
        ],
        {
            **fitted.readout(model, y, scores),
            "w": f"({fitted.number(w[0])}, {fitted.number(w[1])})",
            Phrase("optimal b"): fitted.interval(low, high),
        },
        table=table,
        scores=scores,
    )


@cache
def _paths() -> list[Mark]:
    Cs = np.union1d(np.geomspace(0.01, 1, 81), list(CHANGES))
    shares = np.array([SVC(kernel="linear", C=C).fit(*data.six_points()).alpha_ / C for C in Cs])
    styles = ("rival", "accent", "boundary")
    return [
        Lines([[(math.log10(C), -1), (math.log10(C), 2)] for C in CHANGES], "guide"),
        *(Lines([np.column_stack([np.log10(Cs), shares[:, i]])], styles[i]) for i in (2, 1, 0)),
        Label((-1.58, 0.5), "α₁, α₆", style="end"),
        Label((-0.96, 0.5), "α₂, α₅", style="start"),
        Label((-0.42, 0.75), "α₃, α₄", style="start"),
    ]


SIX_POINTS = Scene(
    "six-points",
    Phrase("The six points at every C"),
    (Slider("C", "C", 0.2, STEPS, names=NAMES),),
    {**fitted.LEGEND, "band": Phrase("optimal boundaries")},
    draw,
)
