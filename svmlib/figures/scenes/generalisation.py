"""Chapter 14: the perceptron's mistakes, under the bound that the widest street sets."""

import math

import numpy as np

from svmlib import SVC, NotSeparableError
from svmlib.figures.toolkit import fitted
from svmlib.figures.toolkit.contours import half_plane
from svmlib.figures.toolkit.controls import Draggable, Slider, as_data, log_steps
from svmlib.figures.toolkit.scene import Dots, Frame, Label, Lines, Mark, Panel, Scene
from svmlib.language.phrases import Phrase

VIEW = (-6, 6, -6, 6)
PATIENCE = 2000
# Each row is a distance back from the gap, a height and a label, in the perceptron's order.
CLOUDS = np.array(
    [
        (0.0, 2.0, 1),
        (0.0, 1.6, -1),
        (0.3, -0.6, 1),
        (0.5, 0.4, -1),
        (0.0, -1.8, 1),
        (0.0, -1.1, -1),
        (0.6, 0.7, 1),
        (0.3, -1.9, -1),
        (0.2, 1.3, 1),
        (0.7, -0.5, -1),
    ]
)
READOUT = (
    Phrase("radius R"),
    Phrase("margin m"),
    Phrase("bound 4R²/m²"),
    Phrase("perceptron's mistakes"),
    Phrase("leave-one-out errors"),
)


def clouds(gap: float) -> tuple[np.ndarray, np.ndarray]:
    back, height, y = CLOUDS.T
    return np.column_stack([y * (gap / 2 + back), height]), y


def widest_through_origin(signed: np.ndarray) -> np.ndarray:
    """The shortest w with w·z ≥ 1 for every row z = y·x."""
    # Against the origin as the other class, b is −1, and so w·z ≥ 2.
    labels = [1] * len(signed) + [-1]
    model = SVC(kernel="linear", C=math.inf).fit(np.vstack([signed, [0, 0]]), labels)
    return model.coef_[0] / 2


def perceptron(signed: np.ndarray) -> np.ndarray:
    """The weights u after each mistake, until a pass has none or `PATIENCE` runs out."""
    rows, u1, u2 = signed.tolist(), 0.0, 0.0
    history: list[tuple[float, float]] = []
    while len(history) < PATIENCE:
        before = len(history)
        for z1, z2 in rows:
            if u1 * z1 + u2 * z2 <= fitted.ROUNDING:
                u1, u2 = u1 + z1, u2 + z2
                history.append((u1, u2))
        if len(history) == before:
            break
    return np.array(history[:PATIENCE])


def leave_one_out_errors(signed: np.ndarray, w: np.ndarray) -> int:
    on_margin = np.flatnonzero(signed @ w < 1.001)
    scores = [signed[i] @ widest_through_origin(np.delete(signed, i, axis=0)) for i in on_margin]
    return sum(score <= fitted.ROUNDING for score in scores)


def draw(gap: float, point: list) -> Frame:
    X, y = as_data([*np.column_stack(clouds(gap)), *point])
    signed, R = y[:, None] * X, float(np.linalg.norm(X, axis=1).max())
    angle = np.linspace(0, 2 * np.pi, 97)
    marks: list[Mark] = [
        Lines([R * np.column_stack([np.cos(angle), np.sin(angle)])], "accent"),
        *fitted.points(X, y),
        Label(X[-1], Phrase("drag"), (0, -17)),
    ]
    try:
        w = widest_through_origin(signed)
    except NotSeparableError:
        return Frame(
            [_plane(marks), _lengths([], 1)],
            dict.fromkeys(READOUT, "—"),
            problem=Phrase(
                "No line through the origin separates the classes, so there is no bound, and "
                "the perceptron never stops. Drag the point back to the right."
            ),
        )
    history, length = perceptron(signed), float(np.linalg.norm(w))
    finished, bound = len(history) < PATIENCE, (R * length) ** 2
    line = Lines(half_plane(history[-1], 0, VIEW), "rival", closed=True)
    ringed = Dots(X[signed @ w < 1 + 1e-6], "ring")
    values = (
        fitted.number(R, 2),
        fitted.number(2 / length, 2),
        f"{bound:,.1f}",
        f"{len(history):,}" if finished else Phrase("{count:,} so far", count=len(history)),
        fitted.out_of(leave_one_out_errors(signed, w), len(y)),
    )
    return Frame(
        [
            _plane([*fitted.straight_street(w, 0, VIEW), line, *marks, ringed]),
            _lengths(_limits(history, R, length), bound),
        ],
        dict(zip(READOUT, values, strict=True)),
        note=""
        if finished
        else Phrase("The perceptron will finish, but the figure stops it here."),
    )


def _limits(history: np.ndarray, R: float, length: float) -> list[Mark]:
    """On logarithmic axes: ‖u‖ after M mistakes, between M/‖w‖ and R√M."""
    bound = (R * length) ** 2
    low, high, meeting = np.log10([(1, 1 / length), (1, R), (bound, bound / length)])
    path = np.log10([np.arange(1, len(history) + 1), np.linalg.norm(history, axis=1)]).T
    shown = np.unique(np.geomspace(1, len(path), 200).round().astype(int)) - 1
    return [
        Lines([[low, meeting, high]], "band", closed=True),
        Lines([[meeting, (meeting[0], -99)]], "guide"),
        Lines([path[shown]], "rival"),
        Dots([path[-1], meeting], "dot"),
        Label((high + meeting) / 2, Phrase("at most R√M"), (-2, 14), "end"),
        Label((low + meeting) / 2, Phrase("at least M/‖w‖"), (4, -14), "start"),
        Label(meeting, Phrase("bound"), (0, 14)),
    ]


def _plane(marks: list[Mark]) -> Panel:
    return Panel(
        Phrase("Two clouds, the widest street through the origin, and the circle"), VIEW, marks
    )


def _lengths(marks: list[Mark], bound: float) -> Panel:
    decades = max(2, math.ceil(math.log10(bound) + 0.2))
    return Panel(
        Phrase("The length of the perceptron's weights against its mistakes, between two limits"),
        (-0.05 * decades, 1.05 * decades, 0.3 - decades / 2, 0.9 + decades / 2),
        marks,
        (Phrase("mistakes M"), Phrase("length of u")),
        {power: f"{10**power:g}" for power in range(decades + 1)},
        {power: f"{10.0**power:g}" for power in range(1 - decades // 2, decades // 2 + 1)},
    )


MISTAKES = Scene(
    "mistake-bound",
    Phrase("How many mistakes can the perceptron make?"),
    (
        Slider("gap", Phrase("gap ## between two clouds"), 1, log_steps(0.1, 4)),
        Draggable("point", Phrase("Point ## of the plane"), [(2.0, -0.5, 1)], VIEW),
    ),
    {
        **{style: fitted.LEGEND[style] for style in ("positive", "negative")},
        "ring": Phrase("on a margin line"),
        "boundary": Phrase("widest street"),
        "rival": Phrase("perceptron"),
        "accent": Phrase("radius R"),
        "band": Phrase("lengths allowed"),
    },
    draw,
)
