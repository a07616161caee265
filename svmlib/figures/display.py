"""Showing a Matplotlib figure in a notebook, in the current language and with no empty boxes."""

import contextlib
import functools
import os
import sys
from collections.abc import Iterator
from itertools import starmap
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axis import Axis, Tick
from matplotlib.figure import Figure
from matplotlib.font_manager import FontEntry, fontManager, get_font_names
from matplotlib.text import Text
from matplotlib.ticker import FuncFormatter

from svmlib.language import ENGLISH, LANGUAGES, fonts, pictures, speaking

SVG = "image/svg+xml"
# For Japanese, Korean and the Chinese characters that are too rare for svmlib's own font.
INSTALLED_FONTS = (
    *("Microsoft YaHei", "Yu Gothic", "Malgun Gothic"),
    *("PingFang SC", "Hiragino Sans GB", "Arial Unicode MS"),
    *("Noto Sans CJK SC", "Noto Sans CJK JP", "WenQuanYi Micro Hei", "WenQuanYi Zen Hei"),
)


def families(*, rare: bool = False) -> list[str]:
    """Matplotlib's fonts, then svmlib's for Chinese, then with `rare` those installed."""
    _add_font()
    installed = [name for name in INSTALLED_FONTS if name in get_font_names()] if rare else []
    return list(dict.fromkeys([*plt.rcParams["font.family"], fonts.FAMILY, *installed]))


@functools.cache
def _add_font() -> None:
    for weight in 400, 700:  # Without the second, bold text brings a warning.
        entry = FontEntry(fname=str(fonts.FILE), name=fonts.FAMILY, weight=weight, size="scalable")
        fontManager.ttflist.append(entry)


def translate_when_shown() -> None:
    """Take over from the notebook's own way of making a figure into SVG."""
    if shell := "IPython" in sys.modules and sys.modules["IPython"].get_ipython():
        formatters = shell.display_formatter
        if os.environ.get(pictures.EVERY_LANGUAGE):
            formatters.formatters[SVG].pop(Figure, None)
            formatters.mimebundle_formatter.for_type(Figure, in_every_language)
        else:
            formatters.formatters[SVG].for_type(Figure, as_svg)


def as_svg(figure: Figure) -> str | None:
    from IPython.core.pylabtools import print_figure

    has_layout = figure.get_layout_engine() is not None
    with reworded(figure):
        drawn = print_figure(figure, "svg", bbox_inches=None)
    if not has_layout:  # Drawing gives it the default one, which would spoil the next drawing.
        figure.set_layout_engine("none")
    return drawn


def in_every_language(figure: Figure) -> tuple[dict[str, Any], dict[str, Any]] | None:
    """An output's data, and metadata with each other language's data and the entries it needs."""
    if (drawn := as_svg(figure)) is None:
        return None
    words = [(text.get_text(), kind) for text, kind in _texts(figure).items()]
    forms: dict[str, Any] = {"words": list(filter(None, starmap(pictures.entry_for, words)))}
    for language in LANGUAGES.keys() - {ENGLISH}:
        with speaking(language):
            differs = any(pictures.translated(text, kind) != text for text, kind in words)
            forms[language] = {SVG: as_svg(figure) if differs else drawn}
        forms[language]["text/plain"] = repr(figure)
    return {SVG: drawn}, {pictures.METADATA_KEY: forms}


@contextlib.contextmanager
def reworded(figure: Figure) -> Iterator[None]:
    """While this lasts, the figure's texts are in the current language."""
    with contextlib.ExitStack() as undo:
        for axis in figure.findobj(Axis):
            _reword_ticks(axis, undo)
        for text, kind in _texts(figure).items():
            words = pictures.translated(text.get_text(), kind)
            if words != text.get_text():
                undo.callback(text.set_text, text.get_text())
                text.set_text(words)
            # In a line with a formula, Matplotlib tries only the first font.
            if "$" in words and max(words) >= fonts.FIRST_CHINESE:
                undo.callback(text.set_fontfamily, text.get_fontfamily())
                text.set_fontfamily([fonts.FAMILY, *families()])
        yield


def _texts(figure: Figure) -> dict[Text, str]:
    """Each text and its kind. A user's own labels have `parse_math=False`, and are left out."""
    ticks = {text for tick in figure.findobj(Tick) for text in tick.findobj(Text)}
    texts = (text for text in figure.findobj(Text) if text.get_visible() and text.get_parse_math())
    return {text: pictures.TICK if text in ticks else "" for text in texts}


def _reword_ticks(axis: Axis, undo: contextlib.ExitStack) -> None:
    """Each drawing asks the formatter for the ticks' labels afresh."""
    labels = [label.get_text() for label in axis.get_ticklabels() if label.get_parse_math()]
    translated = functools.partial(pictures.translated, kind=pictures.TICK)
    if any(translated(label) != label for label in labels):
        formatter = axis.get_major_formatter()
        undo.callback(axis.set_major_formatter, formatter)
        axis.set_major_formatter(FuncFormatter(lambda *at: translated(formatter(*at))))
