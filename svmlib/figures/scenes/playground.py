"""Chapter 12: points that the reader draws, or loads from a file."""

import math
from dataclasses import replace

import numpy as np

from svmlib import data
from svmlib.figures.scenes.kernels import GAMMAS, KERNEL, VIEW, model_for
from svmlib.figures.scenes.upload import REACH, THE_REST
from svmlib.figures.toolkit import fitted
from svmlib.figures.toolkit.controls import Draggable, File, Slider, as_data, as_rows, log_steps
from svmlib.figures.toolkit.scene import Frame, Scene
from svmlib.figures.toolkit.ticks import round_ticks
from svmlib.language.phrases import Phrase

TICK_CHARACTERS = 5


def draw(kernel: str, C: float, gamma: float, points: list, source: dict | None) -> Frame:
    frame = fitted.frame(model_for(kernel, C, gamma), *as_data(points), VIEW, ("x₁", "x₂"))
    if source is None:
        return frame
    (across, x_ticks), (up, y_ticks) = map(_axis, source["axes"], source["ranges"])
    panel = replace(frame.panels[0], axes=(across, up), x_ticks=x_ticks, y_ticks=y_ticks)
    positive, negative = (_shortened(name) for name in source["classes"])
    note = Phrase(
        "Class +1 is “{positive}” and class −1 is “{negative}”. Both columns are rescaled.",
        positive=positive,
        negative=THE_REST if negative == THE_REST else negative,
    )
    return replace(frame, panels=[panel], note=note)


def _shortened(name: str, most: int = 40) -> str:
    return name if len(name) <= most else name[: most - 1] + "…"


def _axis(name: str, extremes: list[float]) -> tuple[str, dict[float, str]]:
    """Round values in the file's own units, at their places in the view.

    Where they would be long, the axis's name takes over their common part and their power of ten.
    """
    low, high = extremes
    step = list(round_ticks(0, high - low))[1]
    values = step * np.arange(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    places = np.interp(values, extremes, (-REACH, REACH)).tolist()
    for offset in (0.0, values[0]):
        size = math.floor(math.log10(np.abs(values - offset).max() or step))
        for power in (0, 3 * (size // 3), size):
            texts = [_number(round(v / step) * step / 10.0**power) for v in values - offset]
            if max(map(len, texts)) <= TICK_CHARACTERS and len(set(texts)) == len(texts):
                shift = f" {'−' if offset > 0 else '+'} {_number(abs(offset))}" if offset else ""
                room = 40 - len(shift + _in_units("", power))
                title = _in_units(_shortened(name, max(12, room)) + shift, power)
                return title, dict(zip(places, texts, strict=True))
    return _shortened(name), {}


def _in_units(name: str, power: int) -> str:
    unit = _number(10.0**power)
    return Phrase("{name}, in units of {unit}", name=name, unit=unit) if power else name


def _number(value: float) -> str:
    return (f"{value:,.15g}" if abs(value) >= 1e4 else f"{value:.12g}").replace("-", "−")


PLAYGROUND = Scene(
    "playground",
    Phrase("Playground"),
    (
        KERNEL,
        Draggable(
            "points",
            Phrase("Point ## of the plane"),
            as_rows(*data.moons(30, seed=3)),
            VIEW,
            editable=True,
        ),
        Slider("C", "C", 1, log_steps(0.01, 1000), stride=5),
        Slider("gamma", "γ (gamma)", 1, GAMMAS, stride=5, only_when=("kernel", "RBF")),
        File("source", Phrase("Your CSV")),
    ),
    fitted.LEGEND,
    draw,
)
