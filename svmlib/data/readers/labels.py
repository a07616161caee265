"""The column of labels: numbers where that loses nothing, and otherwise the text itself."""

import re
import unicodedata
from collections import Counter
from dataclasses import replace

import numpy as np

from svmlib.data.readers import columns, numerals
from svmlib.data.readers.columns import Cells, Column
from svmlib.data.readers.wording import listing, tidy, value_key, warn
from svmlib.language import tr

MAX_SPELLINGS = 10_000
MAX_TEXT_BYTES = 50_000_000
# A leading zero, or more digits than a float holds.
CODE = re.compile(r"[+-]?(0\d+|\d{16,})")


def learn(cells: Cells, literal: bool) -> Column:
    if not literal and columns.mostly(numerals.is_number, cells):
        return columns.numeric_column(cells)
    # Labels such as AA, Aa and aa are no slips: merged, they would leave nothing to tell apart.
    literal = literal or len(set(map(value_key, words := set(cells.values)))) == 1 < len(words)
    return Column(cells.name, columns.categories(cells, literal), literal=literal)


def from_numbers(cells: Cells, column: Column, values: np.ndarray) -> tuple[np.ndarray, Column]:
    """The labels of a training column that reads as `values`, and how they were encoded."""
    y = whole_if_possible(values)
    is_quantity = (values != values.round()).any() and len(np.unique(y)) > columns.MAX_CATEGORIES
    if is_quantity:
        return y, column
    value_of = dict(zip(cells.values, values.tolist(), strict=True))
    spellings: dict[float, dict[str, str]] = {}
    for cell, _ in Counter(cells.values).most_common():
        typed = unicodedata.normalize("NFKC", tidy(cell)).translate(numerals.PLAIN_SIGNS)
        spellings.setdefault(value_of[cell], {}).setdefault(typed, tidy(cell))
    clash = next((list(alike.values()) for alike in spellings.values() if len(alike) > 1), None)
    if not clash and not any(CODE.fullmatch(min(alike)) for alike in spellings.values()):
        written = tuple((value, min(alike.values())) for value, alike in spellings.items())
        return y, replace(column, spellings=written[:MAX_SPELLINGS])
    if clash and not CODE.fullmatch(min(clash, key=len)):
        warn(
            tr(
                "{file}: in column {column!r}, the labels {names} are equal as numbers, and "
                "were kept apart as text. If they are one class, write them alike.",
                file=cells.file,
                column=cells.name,
                names=listing(clash),
            )
        )
    column = Column(cells.name, columns.categories(cells, True), literal=True)
    return from_codes(columns.category_codes(cells, column), column), column


def from_codes(codes: np.ndarray, column: Column) -> np.ndarray:
    """NumPy's text is as wide in every row as in the longest, so a long label needs objects."""
    words = column.categories or ()
    size = 4 * max(map(len, words)) * max(len(words), len(codes))
    return np.array(words, dtype=object if size > MAX_TEXT_BYTES else str)[codes]


def whole_if_possible(labels: np.ndarray) -> np.ndarray:
    is_whole = (labels == labels.round()).all() and abs(labels).max() < 2**53
    return labels.astype(np.int64) if is_whole else labels
