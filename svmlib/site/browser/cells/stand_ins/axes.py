"""A stand-in for Matplotlib's Axes: the common kinds of plot, in the book's own style.

Options that only refine the look, such as a line's width or a font, are taken and ignored.
"""

import itertools
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmlib.figures.toolkit.contours import outlines
from svmlib.figures.toolkit.scene import Cell, Dots, Label, Lines, Mark
from svmlib.language import tr
from svmlib.site.browser.cells.stand_ins.absent import AbsentError
from svmlib.site.browser.cells.stand_ins.frame import Frame
from svmlib.site.browser.cells.stand_ins.patches import Polygon
from svmlib.site.browser.cells.stand_ins.picture import CYCLE, Layer, plain

__all__ = ["Axes"]

DASHES = {"--": "dashed", "-.": "dashdot", ":": "dotted", "-": "solid"}
MOST_TILES = 40_000


class Axes(Frame):
    def __init__(self, figure: Any = None) -> None:
        super().__init__(figure)
        self._colours = itertools.cycle(CYCLE)

    def plot(self, *arguments: Any, **style: Any) -> list[Layer]:
        *data, form = arguments if isinstance(arguments[-1], str) else (*arguments, "")
        if len(data) > 2:
            raise AbsentError(tr("More than one x and y in a call of plot"))
        heights = np.asarray(data[-1], dtype=float)
        heights = heights.reshape(len(np.atleast_1d(heights)), -1)
        across = np.ravel(data[0]) if len(data) == 2 else np.arange(len(heights))
        dash, letter = re.search(r"--|-\.|[-:]", form), re.search(r"C\d|[bgrcmykw]", form)
        rest = form.replace(dash[0] if dash else "", "").replace(letter[0] if letter else "", "")
        marker = style.get("marker", rest)
        line = _option(style, "linestyle", "ls") or (dash[0] if dash else "" if rest else "-")
        first = len(self.layers)
        for column in heights.T:
            points = self._points(across, column)
            own = style | {"color": self._colour(style, letter[0] if letter else None)}
            if line.lower() not in ("", "none"):
                self._add(Lines([points], _stroke(line)), own, 2)
                own["label"] = ""
            if marker:
                self._add(Dots(points, _shape(marker), 0.5 if marker == "." else 0.9), own, 2)
        return self.layers[first:]

    def semilogx(self, *arguments: Any, **style: Any) -> list[Layer]:
        self.set_xscale("log")
        return self.plot(*arguments, **style)

    def semilogy(self, *arguments: Any, **style: Any) -> list[Layer]:
        self.set_yscale("log")
        return self.plot(*arguments, **style)

    def loglog(self, *arguments: Any, **style: Any) -> list[Layer]:
        self.set_xscale("log")
        return self.semilogy(*arguments, **style)

    def scatter(
        self, x: ArrayLike, y: ArrayLike, s: Any = 36, c: Any = None, **style: Any
    ) -> Layer:
        points, area = self._points(x, y), float(np.mean(s))
        if _option(style, "facecolors", "facecolor") == "none":
            ring = {"color": _option(style, "edgecolors", "edgecolor") or "k"}
            return self._add(Dots(points, "ring", (area / 150) ** 0.5), style | ring, 1)
        shape, size = _shape(style.get("marker", "o")), min((area / 36) ** 0.5, 3)
        if c is None or isinstance(c, str):
            return self._add(
                Dots(points, shape, size), style | {"color": self._colour(style, c)}, 1
            )
        values = np.unique(c)
        if len(values) > len(CYCLE) and values.dtype.kind != "U":
            raise AbsentError(tr("A scatter plot with more than {n} values of c", n=len(CYCLE)))
        for value, colour in zip(values.tolist(), itertools.cycle("rbgmk")):
            own = style | {"color": value if isinstance(value, str) else colour}
            self._add(Dots(points[np.ravel(c) == value], shape, size), own, 1)
        return self.layers[-1]

    def bar(self, x: Any, height: ArrayLike, width: ArrayLike = 0.8, **style: Any) -> Layer:
        if any(isinstance(place, str) for place in np.ravel(x)):
            self.set_xticks(range(len(x)), x)
            x = range(len(x))
        if unknown := {"bottom", "yerr", "align"} & style.keys():
            raise AbsentError(tr("Matplotlib's bar with {option}", option=unknown.pop()))
        bars = [
            self._points(middle + w * np.array([-0.5, -0.5, 0.5, 0.5]), [0, top, top, 0])
            for middle, top, w in np.broadcast(x, height, width)
        ]
        return self._add(Lines(bars, "area", closed=True), style, 1)

    def hist(self, x: ArrayLike, bins: Any = 10, **style: Any) -> tuple[Any, Any, Layer]:
        counting = {name: style.get(name) for name in ("range", "weights", "density")}
        counts, edges = np.histogram(x, bins, **counting)
        if style.get("histtype") == "step":
            outline = self._points(edges.repeat(2), np.pad(counts.repeat(2), 1))
            return counts, edges, self._add(Lines([outline], _stroke("-")), style, 2)
        widths = np.diff(edges) * style.get("rwidth", 1)
        return counts, edges, self.bar((edges[1:] + edges[:-1]) / 2, counts, widths, **style)

    def fill(self, x: ArrayLike, y: ArrayLike, **style: Any) -> Layer:
        return self._add(Lines([self._points(x, y)], "area", closed=True), style, 1)

    def fill_between(self, x: ArrayLike, y1: ArrayLike, y2: ArrayLike = 0, **style: Any) -> Layer:
        across, lower, upper = np.broadcast_arrays(x, y1, y2)
        return self.fill(np.r_[across, across[::-1]], np.r_[lower, upper[::-1]], **style)

    def add_patch(self, patch: Polygon) -> Layer:
        style = patch.style
        colour = _option(style, "color", "facecolor", "edgecolor")
        kind = "area" if style.get("fill", True) else _stroke(style.get("linestyle", "-"))
        return self._add(Lines([patch.corners], kind, closed=True), style | {"color": colour}, 1.5)

    def axhline(self, y: float = 0, **style: Any) -> Layer:
        return self._rule(self._points([-np.inf, np.inf], [y, y]), style)

    def axvline(self, x: float = 0, **style: Any) -> Layer:
        return self._rule(self._points([x, x], [-np.inf, np.inf]), style)

    def text(self, x: float, y: float, s: object, **style: Any) -> Layer:
        side = {"center": "middle", "right": "end"}.get(style.get("ha", ""), "start")
        label = Label((x, y), plain(s), style.get("offset", (0, 0)), f"{side} plain")
        return self._add(label, style | {"color": self._colour(style, "k")}, 3)

    def annotate(self, text: str, xy: Any, xytext: Any = None, **style: Any) -> Layer:
        if style.get("textcoords", "").startswith("offset"):
            return self.text(xy[0], xy[1], text, offset=xytext, **style)
        x, y = xy if xytext is None else xytext
        if arrow := style.get("arrowprops"):
            self.plot([x, xy[0]], [y, xy[1]], color=arrow.get("color", "k"))
        return self.text(x, y, text, **style)

    def contour(self, X: Any, Y: Any, Z: ArrayLike, levels: Any = 7, **style: Any) -> None:
        heights = _levels(Z, levels)
        dashes, colours = (
            itertools.cycle(np.atleast_1d(style.get(name, default)).tolist())
            for name, default in (("linestyles", "-"), ("colors", "k"))
        )
        for level, dash, colour in zip(heights, dashes, colours, strict=False):
            loops = [np.vstack([loop, loop[:1]]) for loop in self._above(X, Y, Z, level)]
            for loop in loops:  # A loop is closed just outside the grid, where there is no line.
                beyond = (loop < [np.min(X), np.min(Y)]) | (loop > [np.max(X), np.max(Y)])
                loop[beyond.any(axis=1)] = np.nan
            self._add(Lines(loops, _stroke(dash)), style | {"color": colour}, 2)

    def contourf(self, X: Any, Y: Any, Z: ArrayLike, levels: Any = 7, **style: Any) -> None:
        """Each band is painted over the lower ones. With no `colors`, higher is darker."""
        heights, extend = _levels(Z, levels), style.get("extend", "neither")
        floors = [np.min(Z) - 1] * (extend in ("both", "min")) + heights
        floors = floors if extend in ("both", "max") else floors[:-1]
        colours = np.atleast_1d(style.get("colors", "g")).tolist()
        faint = {} if "colors" in style else {"alpha": 0.8 / len(floors)}
        for level, colour in zip(floors, itertools.cycle(colours)):
            band = Lines(self._above(X, Y, Z, level), "area", closed=True)
            self._add(band, style | faint | {"color": colour}, 0)

    def pcolormesh(self, C: ArrayLike, *, vmin: Any = None, vmax: Any = None, **style: Any) -> None:
        self._tiles(np.asarray(C, dtype=float), 0, vmin, vmax, style)

    def imshow(self, X: ArrayLike, *, vmin: Any = None, vmax: Any = None, **style: Any) -> None:
        """In shades of one colour, whatever the colour map: higher is darker."""
        self._tiles(np.asarray(X, dtype=float), -0.5, vmin, vmax, style)
        self.y.is_inverted, self.is_equal = style.get("origin") != "lower", True

    def _tiles(self, values: np.ndarray, start: float, low: Any, high: Any, style: Any) -> None:
        if values.ndim != 2 or values.size > MOST_TILES or "extent" in style:
            raise AbsentError(
                tr("An image with an extent, colours or over {n:,} pixels", n=MOST_TILES)
            )
        low = np.nanmin(values) if low is None else low
        high = np.nanmax(values) if high is None else high
        shades = 0.6 * np.clip((values - low) / (high - low or 1), 0, 1)
        for i, j in np.argwhere(shades > 0).tolist():
            area = (j + start, j + start + 1, i + start, i + start + 1)
            self.layers.append(Layer(Cell(area, shades[i, j]), "g", 0))
        self.set(xlim=(start, start + values.shape[1]), ylim=(start, start + values.shape[0]))

    def _above(self, X: Any, Y: Any, Z: ArrayLike, level: float) -> list[np.ndarray]:
        xs, ys = np.atleast_2d(X)[0], np.atleast_2d(np.transpose(Y))[0]
        self._points(xs[[0, -1]], ys[[0, -1]])
        # Outlines take the grid's border to be outside, so it gets a thin one.
        xs, ys = (np.r_[v[0] - 1e-6 * np.ptp(v), v, v[-1] + 1e-6 * np.ptp(v)] for v in (xs, ys))
        return outlines(xs, ys, np.pad(np.transpose(Z) - level, 1, mode="edge"))

    def _rule(self, ends: np.ndarray, style: dict[str, Any]) -> Layer:
        stroke = _stroke(_option(style, "linestyle", "ls") or "-")
        own = style | {"color": self._colour(style, "k")}
        return self._add(Lines([ends], f"{stroke} rule"), own, 2)

    def _points(self, x: ArrayLike, y: ArrayLike) -> np.ndarray:
        across, up = (np.asarray(values, dtype=float).ravel() for values in (x, y))
        if len(across) != len(up):
            raise ValueError(
                tr("x and y must be equally long, not {x} and {y}.", x=len(across), y=len(up))
            )
        self.x.seen.append(across)
        self.y.seen.append(up)
        return np.column_stack([across, up])

    def _colour(self, style: dict[str, Any], default: str | None = None) -> str:
        colour = _option(style, "color", "c") or default or next(self._colours)
        if not isinstance(colour, str):
            return "#" + "".join(f"{round(255 * part):02x}" for part in colour)
        return CYCLE[int(colour[1]) % len(CYCLE)] if re.fullmatch(r"C\d", colour) else colour

    def _add(self, mark: Mark, style: dict[str, Any], order: float) -> Layer:
        label, opacity = plain(style.get("label", "")), style.get("alpha", 1)
        layer = Layer(mark, self._colour(style), style.get("zorder", order), opacity, label)
        self.layers.append(layer)
        return layer


def _option(style: dict[str, Any], *names: str) -> Any:
    return next((style[name] for name in names if style.get(name) is not None), None)


def _stroke(dash: str) -> str:
    return f"stroke {DASHES.get(dash, dash)}"


def _shape(marker: str) -> str:
    return "negative" if marker in ("s", "D") else "dot"


def _levels(Z: ArrayLike, levels: int | Sequence[float]) -> list[float]:
    if isinstance(levels, int):
        return np.linspace(np.min(Z) - 1e-9, np.max(Z), levels + 2).tolist()
    return list(levels)
