"""Chapter 20: gradient descent on the exponential loss turns towards the widest street."""

import math
from functools import lru_cache

import numpy as np

from svmlib import SVC, NotSeparableError
from svmlib.figures.toolkit import fitted
from svmlib.figures.toolkit.contours import half_plane
from svmlib.figures.toolkit.controls import Draggable, Slider, as_data, log_steps
from svmlib.figures.toolkit.scene import Dots, Frame, Lines, Mark, Panel, Scene
from svmlib.language.phrases import Phrase

VIEW = (-4, 4, -4, 4)
POINTS = [(1, 0, 1), (2.5, -2, 1), (1, 3, 1), (0, -2, -1), (-1, -3, -1), (0.5, -3.5, -1)]
FIRST, LAST = 1e-3, 1e9
TICKS = {-3.0: "10⁻³", 0.0: "1", 3.0: "10³", 6.0: "10⁶", 9.0: "10⁹"}
READOUT = (
    Phrase("errors ## points on the wrong side"),
    "‖w‖",
    Phrase("angle to the widest"),
    Phrase("margin, as a share of the widest"),
)


@lru_cache(maxsize=1)  # Moving the slider does not change the path.
def descent(signed: tuple[tuple[float, ...], ...]) -> tuple[np.ndarray, np.ndarray]:
    """Times t, and w at each, where dw/dt = Σ exp(−w·zᵢ) zᵢ from w = 0. The rows are zᵢ = yᵢxᵢ.

    Plain steps would number billions. These are even in log t, in which w is nearly linear,
    and implicit (the two-step backward formula), so that they may be long.
    """
    Z = np.array(signed)
    start = FIRST / 10
    logs, h = np.linspace(math.log(start), math.log(LAST), 181, retstep=True)
    times, identity = np.exp(logs), np.eye(2)
    path = [t * np.linalg.solve(identity + t / 2 * Z.T @ Z, Z.sum(axis=0)) for t in times[:2]]
    for t in times[2:]:
        anchor, reach = (4 * path[-1] - path[-2]) / 3, 2 * h * t / 3
        w = 2 * path[-1] - path[-2]
        for _ in range(30):  # Newton's method on w = anchor + reach × (dw/dt at w).
            pushes = reach * np.exp(-Z @ w)
            move = np.linalg.solve(identity + (Z.T * pushes) @ Z, anchor + pushes @ Z - w)
            w = w + move
            if move @ move < 1e-6:
                break
        path.append(w)
    return times, np.array(path)


def widest_through_origin(Z: np.ndarray) -> np.ndarray | None:
    """The least w with every w·zᵢ ≥ 1, if there is one. Mirroring the points makes b zero."""
    model = SVC(kernel="linear", C=math.inf)
    try:
        return model.fit(np.vstack([Z, -Z]), np.repeat([1, -1], len(Z))).coef_[0]
    except NotSeparableError:
        return None


def degrees_between(w: np.ndarray, target: np.ndarray) -> np.ndarray:
    return np.degrees(np.abs(np.arctan2(w @ [target[1], -target[0]], w @ target)))


def draw(t: float, points: list[list[float]]) -> Frame:
    X, y = as_data(points)
    Z = y[:, None] * X
    widest = widest_through_origin(Z) if len(Z) else None
    if widest is None:
        return Frame(
            _panels(fitted.points(X, y), [], 30),
            dict.fromkeys(READOUT, "—"),
            problem=Phrase(
                "No line through the origin separates these points, so there is no widest "
                "one to turn towards. Move a point, or press Reset."
            )
            if len(Z)
            else Phrase("There are no points to learn from. Add one, or press Reset."),
        )
    times, path = descent(tuple(map(tuple, Z)))
    w = np.array([np.interp(math.log(t), np.log(times), entry) for entry in path.T])
    angle, angles = float(degrees_between(w, widest)), degrees_between(path, widest)
    errors, length = int(np.sum(Z @ w <= 0)), float(np.linalg.norm(w))
    share = (Z @ w).min() / length * np.linalg.norm(widest)
    plane = [
        *fitted.straight_street(w, 0, VIEW),
        Lines(half_plane(widest, 0, VIEW), "rival", closed=True),
        *fitted.points(X, y, np.flatnonzero(Z @ widest < 1 + 1e-3)),
    ]
    curve: list[Mark] = [
        Lines([np.column_stack([np.log10(times), angles])[times >= FIRST]], "accent"),
        Dots([(math.log10(t), angle)], "dot"),
    ]
    values = (
        fitted.out_of(errors, len(y)),
        fitted.number(length, 2),
        f"{angle:.1f}°",
        "—" if errors else f"{share:.0%}",
    )
    return Frame(
        _panels(plane, curve, max(10, 1.1 * angles.max())),
        dict(zip(READOUT, values, strict=True)),
        note=Phrase("Some points are still on the wrong side.")
        if errors
        else Phrase(
            "Every point is on its own side, but the loss is not zero, so training goes on."
        ),
        scores=X @ w,
    )


def _panels(plane: list[Mark], curve: list[Mark], top: float) -> list[Panel]:
    return [
        Panel(
            Phrase("The line that descent has reached, and the widest through the origin"),
            VIEW,
            plane,
        ),
        Panel(
            Phrase("The angle between the two lines against time, on a logarithmic scale"),
            (-3.4, 9.4, -top / 30, top),
            curve,
            (Phrase("time t"), Phrase("angle to the widest, in degrees")),
            x_ticks=TICKS,
        ),
    ]


DESCENT = Scene(
    "descent",
    Phrase("Where does gradient descent lead?"),
    (
        Slider("t", Phrase("time t"), 0.01, log_steps(FIRST, LAST), stride=2, play=True),
        Draggable("points", Phrase("Point ## of the plane"), POINTS, VIEW, editable=True, most=40),
    ),
    {
        **fitted.LEGEND,
        "ring": Phrase("support vector of the widest"),
        "rival": Phrase("widest through the origin"),
        "accent": Phrase("angle"),
    },
    draw,
)
