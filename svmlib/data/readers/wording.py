"""Comparing what people type, and quoting it back to them."""

import re
import sys
import unicodedata
import warnings
from collections.abc import Sequence

from svmlib.language import tr
from svmlib.language.joining import listed, sentences

Cell = str | float  # Only a workbook has cells that are numbers already.
Row = tuple[int, list[Cell]]  # With its number, as a spreadsheet shows it.
MOST_LISTED = 8


class Notice(Exception):
    """What a reader says about a file. A keyword names the option that helps, and says how.

    `plain` leaves that advice out, for a page, where nobody can pass an option.
    """

    def __init__(self, plain: str, **advice: str) -> None:
        super().__init__(sentences(plain, *advice.values()))
        self.plain, self.options = plain, set(advice)


class FileFault(Notice, ValueError):
    pass


class FileWarning(Notice, UserWarning):
    pass


def as_text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else repr(cell).removesuffix(".0")


def tidy(cell: Cell) -> str:
    """The text without stray spaces, and with one spelling for each accented letter."""
    visible = re.sub("[\u200b\u200e\u200f\ufeff]", "", as_text(cell))
    return " ".join(unicodedata.normalize("NFC", visible).split())


def name_key(name: Cell) -> str:
    """What the spellings of one column's name have in common."""
    return re.sub(r"[\s_-]+|^#(?=.)", "", value_key(name))


def value_key(cell: Cell) -> str:
    """What the spellings of one category have in common."""
    return unicodedata.normalize("NFKC", tidy(cell)).casefold().rstrip(".。")


def warn(message: str, **advice: str) -> None:
    """A warning that points at the caller's line, not at ours."""
    level = 1
    while sys._getframe(level).f_globals.get("__package__") == __package__:
        level += 1
    warnings.warn(FileWarning(message, **advice), stacklevel=level + 1)


def row_list(numbers: Sequence[int]) -> str:
    if len(numbers) == 1:
        return tr("row {numbers}", numbers=numbers[0])
    shown = tr("rows {numbers}", numbers=listed(numbers[:MOST_LISTED]))
    return _and_more(shown, len(numbers) - MOST_LISTED)


def quoted(cell: Cell) -> str:
    text = as_text(cell)
    written = repr(text if len(text) <= 40 else text[:40] + "…")
    return tr("'{text}'", text=written[1:-1]) if written[0] == "'" else written


def listing(items: Sequence[object], most: int = MOST_LISTED) -> str:
    shown = listed(quoted(item) if isinstance(item, str) else item for item in items[:most])
    return _and_more(shown, len(items) - most)


def _and_more(shown: str, count: int) -> str:
    return tr("{shown} and {count:,} more", shown=shown, count=count) if count > 0 else shown
