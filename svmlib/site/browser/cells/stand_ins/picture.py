"""What a plot holds, and how it becomes the same SVG as the interactive figures."""

import contextlib
import functools
import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from html import escape

import numpy as np

from svmlib.figures.drawing import svg
from svmlib.figures.toolkit.scene import Cell, Dots, Label, Lines, Mark, Panel
from svmlib.figures.toolkit.ticks import round_ticks
from svmlib.language import pictures, tr

# The colours of plots/palette.py and Matplotlib's letters, as those that follow the page's theme.
THEMED = {
    "ink": ("#1d2530", "k", "black"),
    "quiet": ("#566170",),
    "rule": ("#cdd4dd",),
    "paper": ("w", "white"),
    "positive": ("#0072b2", "b"),
    "negative": ("#d55e00", "r"),
    "accent": ("#00795a", "g"),
    "rival": ("#9c4a9c", "m"),
    "negative-beyond": ("#fae3d2",),
    "negative-side": ("#fdf3ec",),
    "positive-side": ("#eef5fa",),
    "positive-beyond": ("#d9eaf5",),
}
CSS_COLOURS = {one: f"var(--{name})" for name, ones in THEMED.items() for one in ones}
CSS_COLOURS |= {"c": "teal", "y": "goldenrod"}
CYCLE = ("g", "m", "k", "b", "r")
SUBSCRIPTS = str.maketrans("0123456789ij", "₀₁₂₃₄₅₆₇₈₉ᵢⱼ")


@dataclass
class Scale:
    """One axis. `seen` holds the values that the view should take in."""

    name: str = ""
    is_log: bool = False
    is_inverted: bool = False
    low: float | None = None
    high: float | None = None
    ticks: Mapping[float, str] | None = None
    seen: list[np.ndarray] = field(default_factory=list)

    def place(self, values: object) -> np.ndarray:
        """Where values lie along the axis. One that it cannot show is NaN."""
        numbers = np.asarray(values, dtype=float)
        return np.log10(np.where(numbers > 0, numbers, np.nan)) if self.is_log else numbers

    def span(self) -> tuple[float, float]:
        seen = self.place(np.concatenate([[], *self.seen]))
        seen = seen[np.isfinite(seen)] if np.isfinite(seen).any() else np.array([0.0, 1.0])
        room = 0.05 * (np.ptp(seen) or max(abs(seen[0]), 1))
        low, high = (
            float(auto if given is None or np.isnan(self.place(given)) else self.place(given))
            for given, auto in ((self.low, seen.min() - room), (self.high, seen.max() + room))
        )
        low, high = (low - 0.5, high + 0.5) if low == high else (low, high)
        return (high, low) if self.is_inverted else (low, high)

    def labels(self, span: tuple[float, float]) -> Mapping[float, str]:
        low, high = sorted(span)
        if self.ticks is not None:
            placed = {float(self.place(at)): text for at, text in self.ticks.items()}
            return {at: text for at, text in placed.items() if low <= at <= high} or {low: ""}
        if not self.is_log:
            return round_ticks(low, high)
        powers = range(math.ceil(low), math.floor(high) + 1, 1 + int(high - low) // 8)
        if len(powers) > 1:
            return {power: f"{10.0**power:g}" for power in powers}
        return {math.log10(at): text for at, text in round_ticks(10**low, 10**high).items() if at}


@dataclass(frozen=True)
class Layer:
    """A mark, in the data's own units. A rule runs right across the plot, where it has ±∞."""

    mark: Mark
    colour: str
    order: float
    opacity: float = 1.0
    label: str = ""


def plain(text: object, kind: str = "") -> str:
    """A label with simple formulas, such as `$\\alpha_1$`, as plain text in the page's language."""

    def greek(command: re.Match[str]) -> str:
        case = "CAPITAL" if command[1][0].isupper() else "SMALL"
        with contextlib.suppress(KeyError):
            return unicodedata.lookup(f"GREEK {case} LETTER {command[1].replace('ambda', 'amda')}")
        return command[1]

    def formula(found: re.Match[str]) -> str:
        words = re.sub(r"\\([A-Za-z]+)", greek, found[1].replace(r"\|", "‖").replace("^2", "²"))
        words = re.sub(r"_([\dij])", lambda index: index[1].translate(SUBSCRIPTS), words)
        return re.sub(r"[{}]", "", words)

    return re.sub(r"\$([^$]+)\$", formula, pictures.translated(str(text), kind))


def plot_html(
    layers: Sequence[Layer], x: Scale, y: Scale, title: str, is_equal: bool, legend: Sequence[Layer]
) -> str:
    spans = np.array([x.span(), y.span()])
    if is_equal:  # The plot is square, so the shorter axis grows.
        lengths = np.diff(spans)
        spans = spans + (np.sign(lengths) * np.abs(lengths).max() - lengths) * [-0.5, 0.5]
    (left, right), (bottom, top) = spans.tolist()
    layers = sorted(layers, key=lambda layer: layer.order)
    names = plain(x.name), plain(y.name)
    panel = Panel(
        _description(plain(title), *names),
        (left, right, bottom, top),
        [_placed(layer.mark, x, y, spans) for layer in layers],
        names,
        x.labels((left, right)),
        y.labels((bottom, top)),
    )
    start, *marks, end = svg.layers(panel)
    key = "".join(
        f'<span><span style="{_style(layer)}">{svg.swatch(getattr(layer.mark, "style", "area"))}'
        f"</span>{escape(layer.label)}</span>"
        for layer in legend
    )
    drawn = [f'<g style="{_style(a)}">{mark}</g>' for a, mark in zip(layers, marks, strict=True)]
    return framed("".join([start, *drawn, end]), plain(title), key, "svm-coloured")


def _description(title: str, across: str, up: str) -> str:
    names = tr("{up} against {across}", up=up, across=across) if across and up else across or up
    parts = filter(None, [tr("A plot"), title, names])
    return functools.reduce(lambda a, b: tr("{whole}, {detail}", whole=a, detail=b), parts)


def framed(drawing: str, title: str = "", key: str = "", kind: str = "") -> str:
    return (
        f'<div class="svm-figure svm-picture {kind}"><div class="svm-title">{escape(title)}</div>'
        f'<div class="svm-drawing">{drawing}</div><div class="svm-legend">{key}</div></div>'
    )


def _style(layer: Layer) -> str:
    colour = CSS_COLOURS.get(layer.colour, layer.colour.removeprefix("tab:"))
    return f"color:{escape(colour)};opacity:{layer.opacity:.2f}"


def _placed(mark: Mark, x: Scale, y: Scale, spans: np.ndarray) -> Mark:
    def place(points: object) -> np.ndarray:
        given = np.asarray(points, dtype=float).reshape(-1, 2)
        placed = np.column_stack([x.place(given[:, 0]), y.place(given[:, 1])])
        edges = np.where(given > 0, spans.max(axis=1), spans.min(axis=1))
        return np.where(np.isinf(given) & is_rule, edges, placed)

    is_rule = isinstance(mark, Lines) and "rule" in mark.style.split()
    match mark:
        case Dots(at):
            return replace(mark, at=(points := place(at))[np.isfinite(points).all(axis=1)])
        case Label(at):
            return replace(mark, at=place(at)[0])
        case Cell(area):
            return replace(mark, area=tuple(place(np.reshape(area, (2, 2)).T).T.ravel()))
    return replace(mark, paths=[run for path in mark.paths for run in _unbroken(place(path))])


def _unbroken(points: np.ndarray) -> list[np.ndarray]:
    """The stretches of a line between the points that cannot be shown."""
    parts = np.split(points, np.flatnonzero(~np.isfinite(points).all(axis=1)))
    return [run for k, part in enumerate(parts) if len(run := part[min(k, 1) :]) > 1]
