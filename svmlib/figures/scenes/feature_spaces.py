"""Chapter 15: kernel ridge regression, plus a part that no training point can see."""

import numpy as np

from svmlib.figures.toolkit import fitted
from svmlib.figures.toolkit.controls import Draggable, Slider, even_steps, log_steps
from svmlib.figures.toolkit.scene import Dots, Frame, Label, Lines, Mark, Panel, Scene
from svmlib.language.phrases import Phrase

VIEW = (-4, 4, -3, 3)
GAMMA = 0.5
GRID = np.linspace(-4, 4, 161)
TARGETS = ((-3.2, -0.8), (-2.2, 0.9), (-1.4, 1.4), (1.6, 0.4), (2.4, -1.2), (3.3, -0.6))


def gram(xs: np.ndarray, zs: np.ndarray) -> np.ndarray:
    return np.exp(-GAMMA * np.subtract.outer(xs, zs) ** 2)


def unseen_part(x: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The centres and coefficients of a function of norm 1 that is zero at every x.

    It is one more bump less its shadow on the bumps at x, placed where most of it is left.
    """
    across = gram(x, GRID)
    shadows = np.linalg.lstsq(gram(x, x), across, rcond=1e-13)[0]
    left = 1 - (across * shadows).sum(axis=0)
    k = left.argmax()
    return np.append(x, GRID[k]), np.append(-shadows[:, k], 1) / np.sqrt(left[k])


def draw(penalty: float, extra: float, targets: list) -> Frame:
    x, y, _ = np.transpose(targets)
    c = np.linalg.solve(gram(x, x) + penalty * np.eye(len(x)), y)
    centres, unseen = unseen_part(x)
    ridge = np.append(c, 0)
    total = ridge + extra * unseen
    values, K = gram(x, centres) @ total, gram(centres, centres)
    loss, squared_norm = np.sum((y - values) ** 2), max(0, total @ K @ total)

    def curve(coefficients: np.ndarray) -> list[np.ndarray]:
        return [np.column_stack([GRID, gram(GRID, centres) @ coefficients])]

    marks: list[Mark] = [
        Lines([[(-4, 0), (4, 0)]], "guide"),
        Lines(curve(extra * unseen) if extra else [], "rival"),
        Lines(curve(ridge), "accent"),
        Lines(curve(total), "boundary"),
        Lines([[(at, a), (at, b)] for at, a, b in zip(x, y, values, strict=True)], "margin"),
        Dots(np.column_stack([x, y]), "grip"),
    ]
    return Frame(
        [
            Panel(Phrase("Six targets and the curve fitted to them"), VIEW, marks, ("x", "f(x)")),
            _triangle(np.sqrt(max(0, ridge @ K @ ridge)), extra),
        ],
        {
            Phrase("loss"): fitted.number(loss),
            "‖f‖²": fitted.number(squared_norm),
            Phrase("loss + λ‖f‖²"): fitted.number(loss + penalty * squared_norm),
            Phrase("largest |c|"): fitted.number(np.abs(c).max()),
        },
        note=Phrase("The extra part h is zero at every training point. It adds to the norm alone.")
        if extra
        else Phrase("With no extra part, f is g: the best function in the whole space."),
    )


def _triangle(along: float, extra: float) -> Panel:
    reach = max(2.5, np.ceil(0.65 * along))
    corner, tip = (along, 0), (along, extra)
    side = -1 if extra < 0 else 1
    marks: list[Mark] = [
        Lines([[(-reach, 0), (2 * reach, 0)]], "guide"),
        Lines([[(0, 0), corner]], "accent"),
        Lines([[corner, tip]], "rival"),
        Lines([[(0, 0), tip]], "boundary"),
        Dots([(0, 0), tip], "dot"),
        Label((along / 2, 0), "g", (0, -12 * side)),
        Label(tip, "f", (0, 14 * side)),
    ]
    if extra:
        marks.append(Label((along, extra / 2), "h", (12, 0)))
    return Panel(
        Phrase("The function f as a vector, with its two perpendicular parts g and h"),
        (-0.2 * reach, 1.8 * reach, -reach, reach),
        marks,
        (Phrase("along the span of the six bumps"), Phrase("perpendicular to it")),
    )


REPRESENTER = Scene(
    "representer",
    Phrase("Fit a curve, then add what the data cannot see"),
    (
        Slider("penalty", "λ (lambda)", 0.1, log_steps(0.001, 100), stride=5),
        Slider("extra", Phrase("extra part"), 0, even_steps(-2, 2, 0.1), stride=5),
        Draggable(
            "targets",
            Phrase("Target ## in regression"),
            [(*target, 0) for target in TARGETS],
            VIEW,
            moves="up",
        ),
    ),
    {
        "grip": Phrase("target ## in regression"),
        "boundary": "f = g + h",
        "accent": Phrase("ridge fit g"),
        "rival": Phrase("extra part h"),
        "margin": Phrase("residual"),
    },
    draw,
)
