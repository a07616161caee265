"""Chapter 8: the teaching solver, one step at a time."""

import math
from functools import lru_cache

import numpy as np

from svmlib import data
from svmlib.figures.toolkit import fitted
from svmlib.figures.toolkit.contours import corners
from svmlib.figures.toolkit.controls import Slider, Switch, even_steps
from svmlib.figures.toolkit.scene import Dots, Frame, Label, Lines, Mark, Panel, Scene, sentences
from svmlib.language.phrases import Phrase
from svmlib.solver.teaching import Step, smo_steps

VIEW = (0, 10, 0, 10)
X, y = data.shoppers(12, seed=2)
LAST = 19  # The longest run on the slider.


@lru_cache(maxsize=16)
def run(C: float) -> list[Step]:
    """Every step, after an empty one that stands for the start."""
    start = Step(0, 0, 0.0, 0.0, np.zeros(len(y)), 0.0, 2.0, C * len(y), 0.0)
    return [start, *smo_steps(X @ X.T, y, C)]


def draw(step: float, C: float, show: str) -> Frame:
    steps = run(C)
    k = min(round(step), len(steps) - 1)
    now = steps[k]
    w = (now.alpha * y) @ X
    marks = fitted.straight_street(w, now.b, VIEW) if k else []
    marks += fitted.points(X, y, now.alpha > 0)
    note: str = Phrase("Every multiplier starts at zero, so there is no boundary yet.")
    if k:
        marks += [Lines([X[[now.i, now.j]]], "accent")]
        marks += [Label(X[now.i], "i", (0, 17)), Label(X[now.j], "j", (0, -17))]
        note = Phrase("Step {k} reached the parabola's top.", k=k)
        if now.t < now.unclipped:
            note = Phrase("Step {k} was clipped by the box.", k=k)
        if k == len(steps) - 1:
            note = sentences(note, Phrase("The solver stops here."))
    scores = X @ w + now.b
    second = _box(steps[k - 1].alpha, now, C) if show == "the pair" else _gaps(steps, k)
    return Frame(
        [Panel(Phrase("Twelve points, the pair that moved and the street"), VIEW, marks), second],
        {
            Phrase("margin width"): fitted.number(2 / np.linalg.norm(w) if w.any() else math.inf),
            Phrase("support vectors"): fitted.out_of(np.sum(now.alpha > 0), len(y)),
            Phrase("errors ## points on the wrong side"): fitted.out_of(
                np.sum(y * scores <= fitted.ROUNDING), len(y)
            ),
            Phrase("duality gap"): fitted.number(now.primal - now.dual, 4),
            Phrase("violation"): fitted.number(now.violation, 4),
        },
        note=note,
        scores=scores,
        ends={"step": len(steps) - 1},
    )


def _box(before: np.ndarray, now: Step, C: float) -> Panel:
    marks: list[Mark] = [Lines([corners((0, 1, 0, 1))], "band", closed=True)]
    if now.t:
        pair = [now.i, now.j]
        start, way = before[pair] / C, y[pair] * np.array([1, -1])
        end, top = (start + way * min(t / C, 9) for t in (now.t, now.unclipped))
        marks += [
            Lines([[start - 3 * way, start + 3 * way]], "margin"),
            Lines([[start, end]], "accent"),
            Dots([start], "grip", 0.7),
            Dots([end], "dot"),
            Label(top, "×"),
        ]
    ticks = {0.0: "0", 1.0: "C"}
    view = (-0.35, 1.35, -0.35, 1.35)
    return Panel(
        Phrase("The pair of multipliers in their box"), view, marks, ("αᵢ", "αⱼ"), ticks, ticks
    )


def _gaps(steps: list[Step], k: int) -> Panel:
    gaps = [(n, math.log10(max(s.primal - s.dual, 1e-4))) for n, s in enumerate(steps)]
    marks: list[Mark] = [Lines([gaps], "guide"), Dots([gaps[k]], "dot")]
    if k:
        marks.insert(1, Lines([gaps[: k + 1]], "accent"))
    ticks = {-4.0: "≤10⁻⁴", -2.0: "0.01", 0.0: "1", 2.0: "100"}
    view = (-0.5, LAST + 0.5, -4.3, 2.3)
    return Panel(
        Phrase("The duality gap at each step"),
        view,
        marks,
        (Phrase("step ## number"), Phrase("gap ## duality gap")),
        y_ticks=ticks,
    )


SMO = Scene(
    "smo",
    Phrase("SMO, step by step"),
    (
        Slider("step", Phrase("step ## number"), 2, even_steps(0, LAST, 1), play=True, whole=True),
        Slider("C", "C", 1, (0.1, 0.32, 1, 3.2)),
        Switch("show", Phrase("Show"), "the pair", (Phrase("the pair"), Phrase("the gap"))),
    ),
    {**fitted.LEGEND, "accent": Phrase("this step")},
    draw,
)
