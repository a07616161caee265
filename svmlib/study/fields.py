"""What kind of thing each column holds, and its values. The label is never looked at here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from svmlib.data.readers import columns, numerals
from svmlib.data.readers.columns import Cells, Column
from svmlib.data.readers.sheet import Sheet
from svmlib.data.readers.table import IDENTIFIER, numbers_the_rows
from svmlib.data.readers.wording import Cell, as_text, listing, tidy, value_key, warn
from svmlib.language import tr
from svmlib.study import dates, words

FEATURE_KINDS = ("number", "category", "date", "text")
FEW = 30  # So few different phrases are categories, however long each is.


@dataclass(frozen=True)
class Field:
    """A column, and what is needed to read the same column of another file."""

    name: str
    kind: str  # One of FEATURE_KINDS, "id" or "ignore".
    unit: str = ""
    style: str | None = None  # The decimal mark, or the order of day and month.


def filled_cells(sheet: Sheet, place: int) -> tuple[Cells, np.ndarray]:
    """A column without its gaps, and the mask of the rows that are left."""
    cells = Cells(sheet.name, sheet.header[place], sheet.columns[place], np.array(sheet.rows))
    present = np.ones(len(cells.rows), bool)
    if not sheet.columns.is_plain(place):
        present[columns.missing_places(cells, literal=False)] = False
    return cells.only(present), present


def guess_kind(cells: Cells, rows_in_file: int) -> str:
    count, distinct = len(cells.values), set(cells.values)
    if len(distinct) + (count < rows_in_file) < 2:
        return "ignore"
    if IDENTIFIER.fullmatch(cells.name) and len(distinct) > min(FEW, count / 2):
        return "id"
    sample = cells.values[:: count // 300 + 1]
    if _share(numerals.is_number, sample) >= 0.8:
        return (
            "id" if len(distinct) == count >= 10 and _are_serial(cells, rows_in_file) else "number"
        )
    if _share(dates.is_date, sample) >= 0.8:
        return "date"
    is_unique = len(distinct) > 0.8 * count
    if np.mean([words.length(as_text(cell)) for cell in sample]) >= 3:
        return "text" if is_unique or len(distinct) > FEW else "category"
    return "id" if is_unique and count >= 10 else "category"


def _share(test: Callable[[Cell], bool], cells: Sequence[Cell]) -> float:
    return sum(map(test, cells)) / len(cells)


def _are_serial(cells: Cells, rows_in_file: int) -> bool:
    """Whether these different numbers count the rows, or are long codes such as phone numbers."""
    texts = [as_text(cell) for cell in cells.values]
    if not all(map(str.isdecimal, texts)):
        return False
    is_code = min(map(len, texts)) == max(map(len, texts)) >= 9
    return is_code or numbers_the_rows(np.array(texts, float), rows_in_file)


def read_values(
    sheet: Sheet, place: int, field: Field, is_new: bool = False
) -> tuple[np.ndarray, Field]:
    """One entry for each row: numbers and dates with NaN in the gaps, or else objects.

    The field comes back with the unit and the style that the column turned out to have.
    """
    if field.kind == "id":
        return _objects(sheet.columns[place], as_text), field
    cells, present = filled_cells(sheet, place)
    if field.kind in ("category", "text"):
        read = value_key if field.kind == "category" else lambda cell: words.words(as_text(cell))
        values = _objects([""] * len(present), read)
        values[present] = _objects(cells.values, read)
        return values, field
    has_digits = _without_bare_words(cells)
    cells, values = cells.only(has_digits), np.full(len(present), np.nan)
    present[present] = has_digits
    if not present.any():
        return values, field
    if field.kind == "date":
        values[present], style = dates.read_dates(cells, field.style)
        return values, replace(field, style=style)
    unit = field.unit if is_new else columns.numeric_column(cells).unit
    style = numerals.shown_mark(cells.values[:2000]) or field.style
    values[present] = columns.read_numbers(cells, Column(field.name, unit=unit), style)
    return values, replace(field, unit=unit, style=style)


def _without_bare_words(cells: Cells) -> np.ndarray:
    """Among numbers or dates, a word such as "unknown" is a gap. A mistyped number is not."""
    texts = (cell for cell in set(cells.values) if isinstance(cell, str))
    bare = {text for text in texts if not text[-1:].isdigit() and not any(map(str.isdigit, text))}
    kept = np.ones(len(cells.values), bool)
    if bare:
        kept[places := cells.among(bare)] = False
        warn(
            tr(
                "{file}: column {column!r} has {names} in {count:,} row(s), first in row "
                "{row}. They count as gaps.",
                file=cells.file,
                column=cells.name,
                names=listing(sorted(map(tidy, bare)), 4),
                count=len(places),
                row=cells.rows[places[0]],
            )
        )
    return kept


def _objects(cells: Sequence[Cell], read: Callable[[Cell], object]) -> np.ndarray:
    known = {cell: read(cell) for cell in set(cells)}
    return np.fromiter((known[cell] for cell in cells), object, len(cells))


def usual_mark(sheet: Sheet) -> str | None:
    """The decimal mark of a column that proves none: that of the others, if they agree."""
    marked = (i for i in range(len(sheet.header)) if any(sheet.columns.holds(i, m) for m in ".,"))
    shown = {numerals.shown_mark(sheet.columns[place][:2000]) for place in marked} - {None}
    if not shown and sheet.separator == ",":
        return "."
    return shown.pop() if len(shown) == 1 else None
