"""A scene is a pure function from the state of its controls to a frame of drawing data.

Its words are `Phrase`s: English to code that reads them, and translated as the frame is drawn.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmlib.figures.toolkit.controls import Control
from svmlib.language.phrases import Phrase

View = tuple[float, float, float, float]  # left, right, bottom, top
State = dict[str, Any]


@dataclass(frozen=True)
class Dots:
    """Markers. The style gives the shape: positive, negative, ring, grip, dot or link."""

    at: ArrayLike
    style: str
    size: float = 1.0


@dataclass(frozen=True)
class Lines:
    """Polylines. Closed ones can be filled by their style, and nested ones make holes."""

    paths: Sequence[ArrayLike]
    style: str
    closed: bool = False


@dataclass(frozen=True)
class Label:
    """Text near a point, moved by `offset` pixels to the right and up."""

    at: ArrayLike
    text: str
    offset: tuple[float, float] = (0, 0)
    style: str = "middle"


@dataclass(frozen=True)
class Cell:
    """A tile of a heat map, shaded from 0 to 1. Clicking it applies `changes` to the state."""

    area: View
    shade: float
    changes: Mapping[str, float] = field(default_factory=dict)


Mark = Dots | Lines | Label | Cell


@dataclass(frozen=True)
class Panel:
    """A square plot. Geometry uses a square view, so that right angles look right."""

    description: str
    view: View
    marks: Sequence[Mark]
    axes: tuple[str, str] | None = ("x₁", "x₂")
    x_ticks: Mapping[float, str] | None = None
    y_ticks: Mapping[float, str] | None = None


@dataclass(frozen=True)
class Frame:
    """All that a figure shows. `problem` explains an impossible state, `note` an ordinary one.

    `ends` names the sliders that stop early in this state, each with its last step.
    """

    panels: Sequence[Panel]
    readout: Mapping[str, str]
    note: str = ""
    problem: str = ""
    table: Sequence[Sequence[str]] = ()
    scores: np.ndarray | None = None
    ends: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Scene:
    """`draw` takes one keyword per control. `legend` maps a mark's style to its meaning."""

    name: str
    title: str
    controls: tuple[Control, ...]
    legend: Mapping[str, str]
    draw: Callable[..., Frame]

    def state(self, changes: Mapping[str, Any]) -> State:
        """The default state with `changes` applied, every value checked."""
        names = [control.name for control in self.controls]
        if unknown := sorted(set(changes) - set(names)):
            raise ValueError(
                f"The figure {self.name!r} has no control {unknown[0]!r}. Use {', '.join(names)}."
            )
        return {c.name: c.check(changes.get(c.name, c.default)) for c in self.controls}

    def frame(self, **changes: Any) -> Frame:
        return self.draw(**self.state(changes))


def sentences(first: str, *more: str) -> str:
    """Sentences in a row. Not every language puts a space between them."""
    for second in more:
        first = Phrase("{first} {second} ## two sentences", first=first, second=second)
    return first
