"""A stand-in for `matplotlib.pyplot`. Each Axes becomes a picture of its own."""

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from svmlib.language import tr
from svmlib.site.browser.cells.stand_ins.axes import Axes
from svmlib.site.browser.cells.stand_ins.picture import framed
from svmlib.site.browser.cells.stand_ins.styles import ignored

ON_AXES = "annotate axhline axis axvline bar contour contourf fill fill_between grid hist imshow \
legend loglog pcolormesh plot scatter semilogx semilogy text"
SETTERS = "title xlabel xlim xscale xticks ylabel ylim yscale yticks"
OTHERS = "close cycler figure gca gcf rcParams setp show subplots tight_layout"
__all__ = f"{ON_AXES} {SETTERS} {OTHERS}".split()

rcParams: dict[str, Any] = {"font.family": []}
cycler = setp = tight_layout = ignored

_open: list["Figure"] = []
_screens: list[Callable[[str], None]] = []


class Figure:
    set_size_inches = tight_layout = staticmethod(ignored)

    def __init__(self) -> None:
        self.axes: list[Axes] = []

    def add_subplot(self, *_place: int) -> Axes:
        self.axes.append(Axes(self))
        return self.axes[-1]

    def __repr__(self) -> str:
        return "<Figure>"


def figure(**_style: Any) -> Figure:
    _open.append(Figure())
    return _open[-1]


def gcf() -> Figure:
    return _open[-1] if _open else figure()


def gca() -> Axes:
    return gcf().axes[-1] if gcf().axes else gcf().add_subplot()


def subplots(nrows: int = 1, ncols: int = 1, **_style: Any) -> tuple[Figure, Any]:
    made, grid = figure(), np.empty(nrows * ncols, dtype=object)
    grid[:] = [made.add_subplot() for _ in grid]
    return made, grid[0] if grid.size == 1 else grid.reshape(nrows, ncols).squeeze()


def close(which: object = None) -> None:
    closing = _open[:] if which == "all" else [which or gcf()]
    _open[:] = [one for one in _open if one not in closing]


def show() -> None:
    while _open:
        for axes in _open.pop(0).axes:
            _screens[-1](axes.html())


@contextlib.contextmanager
def showing(screen: Callable[[str], None]) -> Iterator[None]:
    """While this lasts, `show` hands the HTML of each picture to `screen`."""
    _screens.append(screen)
    try:
        yield
    finally:
        _screens.pop()
        _open.clear()


def still_figure(name: str, **start: Any) -> None:
    """In place of `interactive`: the figure's first frame. The page's own figure is not touched."""
    from svmlib.figures.drawing import markup

    for layers in markup.draw({"scene": name, "state": start})["panels"]:
        _screens[-1](framed("".join(layers), tr("A still picture of the figure, from this run")))


def _on_current_axes(method: str) -> Callable[..., Any]:
    return lambda *arguments, **style: getattr(gca(), method)(*arguments, **style)


globals().update({name: _on_current_axes(name) for name in ON_AXES.split()})
globals().update({name: _on_current_axes(f"set_{name}") for name in SETTERS.split()})
