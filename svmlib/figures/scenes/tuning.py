"""Chapter 9: a heat map of cross-validated accuracy, beside the model in the chosen cell."""

import math
from dataclasses import replace
from functools import cache

import numpy as np

from svmlib import SVC, data, grid_search
from svmlib.figures.scenes.kernels import VIEW
from svmlib.figures.toolkit import fitted
from svmlib.figures.toolkit.contours import corners
from svmlib.figures.toolkit.controls import Slider, log_steps
from svmlib.figures.toolkit.scene import Cell, Frame, Label, Lines, Mark, Panel, Scene
from svmlib.language.phrases import Phrase

CS, GAMMAS = log_steps(0.1, 1000)[::5], log_steps(0.01, 100)[::5]
# The rows are in order along each moon, so folds take every fifth row.
X, y = data.moons(80, seed=1)
FOLDS = [(np.flatnonzero(np.arange(80) % 5 != k), np.arange(k, 80, 5)) for k in range(5)]
new_moons = cache(lambda: data.moons(1000, seed=100))


@cache
def accuracies() -> dict[tuple[float, float], float]:
    scores = grid_search(X, y, C=CS, gamma=GAMMAS, cv=FOLDS).scores
    return {(C, gamma): scores[i, j] for i, C in enumerate(CS) for j, gamma in enumerate(GAMMAS)}


def draw(C: float, gamma: float) -> Frame:
    model = SVC(C=C, gamma=gamma)
    frame = fitted.frame(model, X, y, VIEW, ("x₁", "x₂"))
    validated = accuracies().get((C, gamma))
    if validated is None:
        validated = grid_search(X, y, C=[C], gamma=[gamma], cv=FOLDS).best_score

    marks = [*_tiles(), Lines([corners(_tile(C, gamma))], "boundary", closed=True)]
    x_ticks, y_ticks = ({math.log10(v): f"{v:g}" for v in values[::2]} for values in (GAMMAS, CS))
    description = Phrase(
        "Cross-validated accuracy over C and gamma, highest along a diagonal ridge"
    )
    heat = Panel(description, (-2.25, 2.25, -1.25, 3.25), marks, ("γ", "C"), x_ticks, y_ticks)
    accuracy: dict[str, str] = {
        Phrase("on training points"): f"{model.score(X, y):.0%}",
        Phrase("cross-validated"): f"{validated:.0%}",
        Phrase("on new points"): f"{model.score(*new_moons()):.0%}",
    }
    return replace(frame, panels=[heat, *frame.panels], readout={**accuracy, **frame.readout})


def _tile(C: float, gamma: float) -> tuple[float, float, float, float]:
    across, up = (round(2 * math.log10(value)) / 2 for value in (gamma, C))
    return across - 0.25, across + 0.25, up - 0.25, up + 0.25


@cache
def _tiles() -> list[Mark]:
    low, high = min(accuracies().values()), max(accuracies().values())
    marks: list[Mark] = []
    for (C, gamma), accuracy in accuracies().items():
        shade = 0.6 * ((accuracy - low) / (high - low)) ** 3
        marks.append(Cell(_tile(C, gamma), shade, {"C": C, "gamma": gamma}))
        marks.append(
            Label(
                corners(_tile(C, gamma)).mean(axis=0), f"{100 * accuracy:.0f}", style="plain middle"
            )
        )
    return marks


HEAT_MAP = Scene(
    "heat-map",
    Phrase("Each cell is a model: click one"),
    (Slider("C", "C", 1, CS), Slider("gamma", "γ (gamma)", 1, GAMMAS)),
    fitted.LEGEND,
    draw,
)
