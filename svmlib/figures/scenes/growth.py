"""Chapter 11: measured accuracy and training time against n, and where the trend leads."""

import math

import numpy as np

from svmlib.figures.toolkit.controls import Given, Slider, log_steps
from svmlib.figures.toolkit.scene import Dots, Frame, Lines, Mark, Panel, Scene
from svmlib.language import translatable
from svmlib.language.phrases import Phrase

METHODS = {
    "boundary": "RBF SVM",
    "accent": "Nyström",
    "rival": Phrase("trees"),
    "margin": Phrase("linear"),
}
SIZES = {3.0: "1,000", 4.0: "10⁴", 5.0: "10⁵", 6.0: "10⁶"}
TIMES = {
    -3.0: Phrase("1 ms"),
    0.0: Phrase("1 s"),
    math.log10(60): Phrase("1 min"),
    math.log10(3600): Phrase("1 h"),
}
UNITS = {
    1e-3: translatable("{number:g} ms"),
    1: translatable("{number:g} s"),
    60: translatable("{number:g} min"),
    3600: translatable("{number:g} h"),
}


def draw(n: float, runs: list) -> Frame:
    table, at = np.reshape(runs, (-1, 4)), math.log10(n)
    quality: list[Mark] = [Lines([[(at, 0), (at, 101)]], "guide")]
    cost: list[Mark] = [Lines([[(at, -9), (at, 9)]], "guide")]
    rows: list[tuple[str, ...]] = [
        (Phrase("method"), Phrase("accuracy"), Phrase("time"), Phrase("grows as"))
    ]
    for index, (style, name) in enumerate(METHODS.items()):
        mine = table[table[:, 0] == index]
        _, sizes, seconds, accuracy = mine[np.unique(mine[:, 1], return_index=True)[1]].T
        if len(sizes) < 3:
            continue
        x, time = np.log10(sizes), np.log10(seconds)
        slope = np.polyfit(x[-3:], time[-3:], 1)[0]
        far = (7, time[-1] + slope * (7 - x[-1]))
        now = float(np.interp(at, [*x, far[0]], [*time, far[1]]))
        quality.append(Lines([np.column_stack([x, 100 * accuracy])], style))
        cost += [Lines([[(x[-1], time[-1]), far]], f"{style} faint")]
        cost += [Lines([np.column_stack([x, time])], style), Dots([(at, now)], "dot")]
        measured, taken = at <= x[-1] + 1e-9, _duration(10**now)
        if measured:
            quality.append(Dots([(at, 100 * np.interp(at, x, accuracy))], "dot"))
        rows.append(
            (
                name,
                f"{np.interp(at, x, accuracy):.1%}" if measured else Phrase("not run"),
                taken if measured else Phrase("≈ {time}", time=taken),
                f"n^{slope:.1f}",
            )
        )
    lowest = 100 * table[:, 3].min(initial=0.9) - 2
    panels = [
        Panel(
            Phrase("Accuracy against n"),
            (2.9, 6.1, lowest, 100),
            quality,
            ("n", Phrase("accuracy (%)")),
            SIZES,
        ),
        Panel(
            Phrase("Training time against n"), (2.9, 6.1, -3.3, 4), cost, ("n", ""), SIZES, TIMES
        ),
    ]
    if len(rows) == 1:
        problem = Phrase(
            "Pass runs=, with rows of (method, n, seconds, accuracy) at three or more sizes."
        )
        return Frame(panels, {}, problem=problem)
    gigabytes = 8 * n**2 / 1e9
    whole = f"{gigabytes:,.1f} GB" if gigabytes >= 1 else f"{1000 * gigabytes:.0f} MB"
    return Frame(panels, {Phrase("the whole Gram matrix would take"): whole}, table=rows)


def _duration(seconds: float) -> str:
    size = max((size for size in UNITS if size <= seconds), default=min(UNITS))
    return Phrase(UNITS[size], number=float(f"{seconds / size:.2g}"))


STEPS = log_steps(1000, 1_000_000)
COLUMNS = {"method": (0, 3), "n": (1, 1e6), "seconds": (1e-9, 1e6), "accuracy": (0, 1)}
GROWTH = Scene(
    "growth",
    Phrase("Accuracy and training time as the data grow"),
    (
        Slider("n", Phrase("rows, n"), 8000, STEPS, names={step: f"{step:,.0f}" for step in STEPS}),
        Given("runs", Phrase("Runs"), COLUMNS),
    ),
    METHODS,
    draw,
)
