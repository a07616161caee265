"""Chapter 5: the lift into three dimensions, and kernels on a choice of data."""

import math
from functools import cache

import numpy as np

from svmlib import SVC, data
from svmlib.figures.toolkit import fitted
from svmlib.figures.toolkit.contours import corners
from svmlib.figures.toolkit.controls import (
    Draggable,
    Slider,
    Switch,
    as_data,
    as_rows,
    even_steps,
    log_steps,
)
from svmlib.figures.toolkit.scene import Frame, Label, Lines, Mark, Panel, Scene, View, sentences
from svmlib.language.phrases import Phrase

VIEW = (-3, 3, -3, 3)
GAMMAS = log_steps(0.01, 32)
DEGREES: dict[str, int] = {Phrase("quadratic"): 2, Phrase("cubic"): 3}
KERNEL = Switch("kernel", Phrase("Kernel"), "RBF", (Phrase("linear"), *DEGREES, "RBF"))


def draw_lift(lift: float, turn: float) -> Frame:
    X, y = data.ring()
    lifted = np.column_stack([X, lift * (X**2).sum(axis=1)])
    model = SVC(kernel="linear", C=math.inf)
    problem = fitted.try_fit(model, lifted, y)

    def project(points: np.ndarray) -> np.ndarray:
        cos, sin, tilt = math.cos(math.radians(turn)), math.sin(math.radians(turn)), 0.2
        depth = points[:, 0] * sin + points[:, 1] * cos
        across = points[:, 0] * cos - points[:, 1] * sin
        return np.column_stack([across, points[:, 2] * math.cos(tilt) + depth * math.sin(tilt)])

    square = corners((-2.6, 2.6, -2.6, 2.6))
    floor = np.column_stack([square, np.zeros(4)])
    axes = project(np.array([(0, 0, 0), (3.3, 0, 0), (0, 3.3, 0), (0, 0, 6.6)]))
    side: list[Mark] = [
        Lines([project(floor)], "guide", closed=True),
        Lines([project(wire) for wire in _bowl(lift)], "guide"),
        Lines([axes[[0, k]] for k in (1, 2, 3)], "guide"),
        *(Label(end, name, (0, 8)) for end, name in zip(axes[1:], ("x₁", "x₂", "x₃"), strict=True)),
    ]
    above: list[Mark] = []
    seen, readout, scores, support = project(lifted), fitted.NO_READOUT, None, None
    if problem:
        side += fitted.points(seen, y)
        problem = sentences(problem, Phrase("Lift the points off the floor."))
    else:
        (*w, steepness), b = model.coef_[0], model.intercept_[0]
        sheet = project(np.column_stack([square, -(square @ w + b) / steepness]))
        support = model.alpha_ > 0
        side += fitted.points(seen[y < 0], y[y < 0], support[y < 0])
        side += [Lines([sheet], "sheet", closed=True)]
        side += fitted.points(seen[y > 0], y[y > 0], support[y > 0])
        above = _circular_street(np.array(w), lift * steepness, b)
        scores = model.decision_function(lifted)
        readout = fitted.readout(model, y, scores)
    panels = [
        Panel(
            Phrase("The lifted points and the plane between them"),
            (-4.2, 4.2, -1.2, 7.2),
            side,
            None,
        ),
        Panel(
            Phrase("The same points and boundary from above"),
            VIEW,
            above + fitted.points(X, y, support),
        ),
    ]
    return Frame(panels, readout, problem=problem, scores=scores)


def _bowl(lift: float) -> list[np.ndarray]:
    """Circles and ribs on the surface x₃ = lift·(x₁² + x₂²)."""
    radius, angle = np.meshgrid(np.linspace(0, 2.4, 13), np.linspace(0, 2 * np.pi, 49))
    surface = np.dstack([radius * np.cos(angle), radius * np.sin(angle), lift * radius**2])
    return [*surface[:-1:6], *surface.swapaxes(0, 1)[4::4]]


def _circular_street(w: np.ndarray, a: float, b: float) -> list[Mark]:
    """Where a‖x‖² + w·x + b is 0 and ±1: complete the square, and each is a circle."""
    centre = -w / (2 * a)
    angle = np.linspace(0, 2 * np.pi, 96, endpoint=False)
    unit = np.column_stack([np.cos(angle), np.sin(angle)])
    inner, middle, outer = (
        centre + math.sqrt(max(0, centre @ centre + (level - b) / a)) * unit for level in (-1, 0, 1)
    )
    outside = corners(VIEW, overhang=0.05)
    return fitted.street_from_regions(VIEW, [outside, middle], [outside, outer], [inner])


@cache
def _dataset(name: str) -> tuple[np.ndarray, np.ndarray, View, tuple[str, str]]:
    if name == "tumours":
        X, y = data.tumours()
        axes = (Phrase("radius (standardised)"), Phrase("texture (standardised)"))
        return (X - X.mean(axis=0)) / X.std(axis=0), y, (-2.8, 5, -2.8, 5), axes
    return *{"ring": data.ring, "moons": data.moons}[name](), VIEW, ("x₁", "x₂")


def draw_kernels(dataset: str, kernel: str, C: float, gamma: float) -> Frame:
    return fitted.frame(model_for(kernel, C, gamma), *_dataset(dataset))


def model_for(kernel: str, C: float, gamma: float) -> SVC:
    if kernel in DEGREES:
        return SVC(kernel="poly", degree=DEGREES[kernel], gamma=1.0, coef0=1.0, C=C)
    return SVC(kernel=kernel.lower(), gamma=gamma, C=C)


def draw_welcome(C: float, gamma: float, points: list) -> Frame:
    return fitted.frame(SVC(C=C, gamma=gamma), *as_data(points), VIEW, ("x₁", "x₂"))


LIFT = Scene(
    "lift",
    Phrase("Lift the ring until a plane fits underneath"),
    (
        Slider("lift", Phrase("lift"), 1, even_steps(0, 1, 0.02), stride=5),
        Slider("turn", Phrase("turn"), 30, even_steps(0, 180, 2), stride=5, unit="°"),
    ),
    fitted.LEGEND,
    draw_lift,
)

KERNELS = Scene(
    "kernels",
    Phrase("Choose a kernel, then tune it"),
    (
        Switch(
            "dataset", Phrase("Data"), "moons", (Phrase("ring"), Phrase("moons"), Phrase("tumours"))
        ),
        KERNEL,
        Slider("C", "C", 1, log_steps(0.01, 100), stride=5),
        Slider("gamma", "γ (gamma)", 1, GAMMAS, stride=5, only_when=("kernel", "RBF")),
    ),
    fitted.LEGEND,
    draw_kernels,
)

WELCOME = Scene(
    "welcome",
    Phrase("A support vector machine, fitted as you move it"),
    (
        Slider("C", "C", 10, log_steps(0.01, 1000), stride=5),
        Slider("gamma", "γ (gamma)", 0.32, GAMMAS, stride=5),
        Draggable(
            "points",
            Phrase("Point ## of the plane"),
            as_rows(*data.moons(36, noise=0.28)),
            VIEW,
            editable=True,
        ),
    ),
    fitted.LEGEND,
    draw_welcome,
)
