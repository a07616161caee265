"""A panel as SVG. Colours come from figure.css, so that one drawing serves both themes."""

import json
from html import escape

import numpy as np
from numpy.typing import ArrayLike

from svmlib.figures.drawing.axes import HEIGHT, LEFT, SIDE, TOP, WIDTH, axes
from svmlib.figures.drawing.lettering import classes, text, width
from svmlib.figures.toolkit.scene import Cell, Dots, Label, Lines, Mark, Panel, View
from svmlib.language.phrases import said

PLOT_AREA = (LEFT / WIDTH, TOP / HEIGHT, SIDE / WIDTH, SIDE / HEIGHT)
# Paths use whole numbers, which are short, in units this much finer than a pixel.
FINE = 8
RADII = {"positive": 4.6, "negative": 4.1, "ring": 8.6, "grip": 7.5, "dot": 4.5, "link": 12.5}
LABEL_SIZE = 13  # As in figure.css.
NO_POINTS = np.empty((0, 2))


def layers(panel: Panel) -> list[str]:
    """Pieces that join into one SVG element. Frames share the pieces that do not change."""
    positives = [m.at for m in panel.marks if isinstance(m, Dots) and m.style == "positive"]
    discs = np.vstack([NO_POINTS, *(_pixels(at, panel.view) for at in positives)])
    description = escape(said(panel.description))
    return [
        f'<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{description}">'
        f'<g transform="translate({LEFT} {TOP})">',
        *(_mark(mark, panel.view, discs) for mark in panel.marks),
        f"</g>{axes(panel)}</svg>",
    ]


def swatch(style: str) -> str:
    """A sample of a style, for the legend."""
    mark = Dots([(12, 10)], style) if style in RADII else Lines([[(0, 10), (24, 10)]], style)
    drawn = _mark(mark, (0, SIDE, 20 - SIDE, 20), NO_POINTS)
    return f'<svg viewBox="0 0 24 20" aria-hidden="true">{drawn}</svg>'


def _pixels(points: ArrayLike, view: View) -> np.ndarray:
    left, right, bottom, top = view
    shifted = np.reshape(points, (-1, 2)) - np.array([left, top])
    return shifted * np.array([SIDE / (right - left), SIDE / (bottom - top)])


def _in_view(pixels: np.ndarray) -> np.ndarray:
    return (np.abs(pixels - SIDE / 2) <= SIDE / 2 + 0.5).all(axis=-1)


def _mark(mark: Mark, view: View, discs: np.ndarray) -> str:
    if isinstance(mark, Label):
        return _label(_pixels(mark.at, view)[0], mark)
    if isinstance(mark, Cell):
        left, right, bottom, top = mark.area
        (x, y), (x_end, y_end) = _pixels([(left, top), (right, bottom)], view).clip(0, SIDE)
        click = f' data-set="{escape(json.dumps(mark.changes))}"' if mark.changes else ""
        return (
            f'<path class="mark-cell" d="M{x:.1f} {y:.1f}H{x_end:.1f}V{y_end:.1f}H{x:.1f}z" '
            f'fill-opacity="{mark.shade:.2f}"{click}/>'
        )
    if isinstance(mark, Dots):
        return _dots(_pixels(mark.at, view), mark, discs)
    path = "".join(_polyline(_pixels(points, view)) + "z" * mark.closed for points in mark.paths)
    # An svg element clips what it holds. Markers are left outside it, to stay whole at the edge.
    return (
        f'<svg width="{SIDE}" height="{SIDE}"><path class="mark-line {classes(mark.style)}" '
        f'transform="scale({1 / FINE})" d="{path}"/></svg>'
    )


def _label(anchor: np.ndarray, mark: Label) -> str:
    """A label whose point is in view is moved as far as it takes to be read whole."""
    if not _in_view(anchor):
        return ""
    words = said(mark.text)
    length, half_height = width(words, LABEL_SIZE), LABEL_SIZE / 2
    styles = mark.style.split()
    before = length * (1 if "end" in styles else 0.5 if "middle" in styles else 0)
    x, y = anchor[0] + mark.offset[0], anchor[1] - mark.offset[1]
    if not half_height <= y <= SIDE - half_height:
        y = anchor[1] + mark.offset[1]
    x = min(max(x, before), SIDE + 8 - length + before)
    return text(x, min(max(y, half_height), SIDE - half_height), words, f"label {mark.style}")


def _dots(centres: np.ndarray, mark: Dots, discs: np.ndarray) -> str:
    r = round(RADII[mark.style] * mark.size, 1)
    placed = centres.clip(0, SIDE)
    if mark.style == "link":
        return "".join(
            f'<circle data-link="{index}" cx="{x:.1f}" cy="{y:.1f}" r="{r}"/>'
            for index, (x, y) in enumerate(placed.tolist())
        )
    style = mark.style + " small" * (mark.size < 1)
    beyond = ~_in_view(centres) & (mark.style != "ring")
    covered = np.zeros(len(centres), dtype=bool)
    if mark.style == "negative":
        covered = ~beyond & (np.abs(centres[:, None] - discs).max(axis=2) < 0.7 * r).any(axis=1)
    shape = _square(r) if mark.style == "negative" else _circle(r)
    arrows = map(_arrowhead, placed[beyond], (centres - placed)[beyond], [r] * beyond.sum())
    paths = {
        style: _repeated(shape, placed[~beyond & ~covered]) + "".join(arrows),
        # A square where there is also a disc becomes a frame around the disc.
        f"{style} shared": _repeated(_square(round(1.5 * r, 1)), placed[covered]),
    }
    return "".join(f'<path class="{classes(name)}" d="{d}"/>' for name, d in paths.items() if d)


def _square(r: float) -> str:
    return f"m-{r}-{r}h{2 * r}v{2 * r}h-{2 * r}z"


def _circle(r: float) -> str:
    return f"m-{r} 0a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0-{2 * r} 0"


def _repeated(shape: str, centres: np.ndarray) -> str:
    return "".join(f"M{x:.1f} {y:.1f}{shape}" for x, y in centres.tolist())


def _arrowhead(at: np.ndarray, towards: np.ndarray, r: float) -> str:
    """A marker that is out of view stands at the edge, and points to where it is."""
    dx, dy = 1.3 * r * towards / np.hypot(*towards)
    tips = at + np.array([(dx, dy), (-dx - dy, dx - dy), (dy - dx, -dx - dy)])
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in tips.tolist()) + "z"


def _polyline(pixels: np.ndarray) -> str:
    start, *moves = np.diff(np.rint(FINE * _thinned(pixels)), axis=0, prepend=0).tolist()
    return f"M{start[0]:.0f} {start[1]:.0f}l" + " ".join(f"{x:.0f} {y:.0f}" for x, y in moves)


def _thinned(pixels: np.ndarray, tolerance: float = 0.06) -> np.ndarray:
    """Drop alternate points that lie on the chord between their neighbours, a few times over."""
    for _ in range(4):
        before, middle, after = pixels[:-2:2], pixels[1:-1:2], pixels[2::2]
        chord, bulge = after - before, middle - before
        area = np.abs(chord[:, 0] * bulge[:, 1] - chord[:, 1] * bulge[:, 0])
        between = ((after - middle) * bulge).sum(axis=1) >= 0
        flat = between & (area <= tolerance * np.hypot(*chord.T))
        if not flat.any():
            break
        pixels = np.delete(pixels, 1 + 2 * np.flatnonzero(flat), axis=0)
    return pixels
