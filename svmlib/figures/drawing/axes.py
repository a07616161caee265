"""Where a panel's plot lies in its drawing, and the ticks and names around it."""

import itertools
from collections.abc import Mapping

from svmlib.figures.drawing.lettering import text, upright, width
from svmlib.figures.toolkit.scene import Panel
from svmlib.figures.toolkit.ticks import round_ticks
from svmlib.language.phrases import said

WIDTH, HEIGHT = 388, 366
LEFT, TOP, SIDE = 62, 10, 316
TICK_SIZE, NAME_SIZE = 12, 14  # As in figure.css.
GAP = 2


def axes(panel: Panel) -> str:
    if not panel.axes:
        return ""
    left, right, bottom, top = panel.view
    x_name, y_name = (_shortened(said(name)) for name in panel.axes)
    across = {
        LEFT + SIDE * (value - left) / (right - left): said(words)
        for value, words in (panel.x_ticks or round_ticks(left, right)).items()
    }
    up = {
        TOP + SIDE * (top - value) / (top - bottom): said(words)
        for value, words in (panel.y_ticks or round_ticks(bottom, top)).items()
    }
    ticks = [f"M{x:.1f} {TOP + SIDE}v4" for x in across] + [f"M{LEFT} {y:.1f}h-4" for y in up]
    parts = [
        f'<path class="mark-axis" d="M{LEFT} {TOP}h{SIDE}v{SIDE}h-{SIDE}z{"".join(ticks)}"/>',
        *(text(x, TOP + SIDE + 14, words, "tick middle") for x, words in _in_line(across, WIDTH)),
        *_y_ticks(up, room=LEFT - 6 - (NAME_SIZE + 2) * bool(y_name)),
        text(LEFT + SIDE / 2, HEIGHT - 10, x_name, "middle"),
        upright(8, TOP + SIDE / 2, y_name, "middle"),
    ]
    return "".join(parts)


def _y_ticks(ticks: Mapping[float, str], room: float) -> list[str]:
    if all(width(words, TICK_SIZE) <= room for words in ticks.values()):
        return [text(LEFT - 6, y, words, "tick end") for y, words in ticks.items()]
    turned = _in_line(ticks, TOP + SIDE + 4)
    return [upright(LEFT - 14, y, words, "tick middle") for y, words in turned]


def _in_line(ticks: Mapping[float, str], end: float) -> list[tuple[float, str]]:
    """Labels for a line from 0 to `end`: all, or every second or third if they would touch."""
    spans = []
    for place, words in sorted(ticks.items()):
        if half := width(words, TICK_SIZE) / 2:
            spans.append((min(max(place, half), end - half), half, words))
    for stride in itertools.count(1):
        kept = spans[::stride]
        if all(a + p + GAP <= b - q for (a, p, _), (b, q, _) in itertools.pairwise(kept)):
            break
    return [(place, words) for place, _, words in kept]


def _shortened(name: str) -> str:
    """A name that is too long for its axis loses its middle, since its end may hold a unit."""
    if width(name, NAME_SIZE) <= SIDE + 2 * TOP:
        return name
    for kept in range(min(len(name) // 2, 40), 0, -1):
        short = f"{name[:kept]}…{name[-kept:]}"
        if width(short, NAME_SIZE) <= SIDE:
            break
    return short
