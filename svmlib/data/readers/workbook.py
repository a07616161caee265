"""The rows of an Excel workbook."""

import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

from svmlib.base.optional import require
from svmlib.data.readers.files import check_bytes, check_cells, check_rows
from svmlib.data.readers.wording import Cell, Row, listing, name_key, row_list, warn
from svmlib.language import tr
from svmlib.language.joining import sentences

MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3}\d+:[A-Z]{1,3}\d+)["']""")


def workbook_rows(
    content: bytes, name: str, sheet: str | None, expected: Sequence[str]
) -> Iterator[Row]:
    """The rows of the sheet that is named, or else of the only one that could be meant."""
    with _opening(name), zipfile.ZipFile(io.BytesIO(content)) as archive:
        sizes = {member.filename: member.file_size for member in archive.infolist()}
    if not any(member.endswith("workbook.xml") for member in sizes):
        raise ValueError(
            tr(
                "{file} is an archive, but not an .xlsx workbook. Unpack it, or save it as "
                ".xlsx or CSV.",
                file=name,
            )
        )
    check_bytes(sum(sizes.values()), tr("{file}, unpacked,", file=name))
    openpyxl = require("openpyxl", "openpyxl", "Reading an .xlsx file")
    with _opening(name):
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    return _shown_rows(_choose(book.worksheets, name, sheet, expected), name)


@contextmanager
def _opening(name: str) -> Iterator[None]:
    """openpyxl warns of features that we do not read, and passes on whatever its parsers raise."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:
        raise ValueError(
            tr(
                "{file} is damaged ({error}). Open it in a spreadsheet and save it again.",
                file=name,
                error=error,
            )
        ) from None


def _choose(sheets: list[Any], name: str, wanted: str | None, expected: Sequence[str]) -> Any:
    if wanted is not None:
        found = [sheet for sheet in sheets if name_key(sheet.title) == name_key(wanted)]
        found = [sheet for sheet in found if sheet.title == wanted] or found
    else:
        keys = set(map(name_key, expected))
        tops = {
            sheet: {name_key(cell) for _, row, _ in islice(_rows(sheet, name), 50) for cell in row}
            for sheet in sheets
            if sheet.sheet_state == "visible"
        }
        filled = [sheet for sheet, top in tops.items() if top]
        found = [sheet for sheet in filled if keys & tops[sheet]] or filled or sheets[:1]
    if len(found) != 1:
        titles = listing([sheet.title for sheet in found or sheets])
        cause = tr("{file} has several sheets.", file=name)
        if wanted is not None:
            cause = tr("{file} has no one sheet called {wanted!r}.", file=name, wanted=wanted)
        raise ValueError(sentences(cause, tr("Pass sheet= with one of {titles}.", titles=titles)))
    return found[0]


def _shown_rows(sheet: Any, name: str) -> Iterator[Row]:
    """The rows as a person reads them: merged cells spread out, and what is struck out left out."""
    with _opening(name):
        merges = _merges(sheet)
    # A column with no value of its own only widens its neighbour.
    top = islice(_rows(sheet, name), 200 if merges else 0)
    used = {place for _, cells, _ in top for place, cell in enumerate(cells) if cell != ""}
    spreading: list[tuple[range, int, Cell]] = []  # Columns, last row and value.
    skipped, emptied = [], []
    for number, cells, struck in _rows(sheet, name):
        filled = len(cells) - cells.count("")
        for place in struck:
            cells[place] = ""
        spreading = [merge for merge in spreading if merge[1] >= number]
        for columns, last in merges.get(number, []):
            is_title = filled == 1 and len(columns) > 1 and not spreading
            if columns.start < len(cells) and not is_title:
                spreading.append((columns, last, cells[columns.start]))
        if 2 * len(struck) > filled:
            skipped.append(number)
            continue
        emptied += [number] * bool(struck)
        for columns, _, value in spreading:
            for place in {columns.start, *used.intersection(columns)}:
                cells += [""] * (place + 1 - len(cells))
                cells[place] = value
        yield number, cells
    if skipped:
        warn(tr("{file}: skipped {rows}, struck out.", file=name, rows=row_list(skipped)))
    if emptied:
        warn(
            tr(
                "{file}: the struck-out cells in {rows} were read as empty.",
                file=name,
                rows=row_list(emptied),
            )
        )


def _merges(sheet: Any) -> dict[int, list[tuple[range, int]]]:
    """The columns and the last row of each merged range, by its first row."""
    from openpyxl.utils import range_boundaries

    # openpyxl lists them only if it loads the whole sheet into memory.
    references, tail = set(), b""
    with sheet._get_source() as source:
        while block := source.read(1 << 16):
            references.update(MERGED.findall(tail + block))
            tail = block[-100:]
    merges = defaultdict(list)
    for reference in references:
        left, first, right, last = range_boundaries(reference.decode())
        merges[first].append((range(left - 1, right), last))
    return merges


def _rows(sheet: Any, name: str) -> Iterator[tuple[int, list[Cell], list[int]]]:
    """Each row that holds a value, with the places of its struck-out cells."""
    sheet.reset_dimensions()  # Some programs record a wrong size, which would cut rows off.
    any_struck = any(font.strike for font in sheet.parent._fonts)
    count = 0
    for number, stored in enumerate(_stored_rows(sheet, name, any_struck), start=1):
        check_rows(number, name)
        count += bool(stored)
        check_cells(count, len(stored), name)
        cells = [_cell(item.value if any_struck else item) for item in stored]
        if filled := [place for place, cell in enumerate(cells) if cell != ""]:
            yield number, cells, [i for i in filled if any_struck and stored[i].font.strike]


def _stored_rows(sheet: Any, name: str, with_styles: bool) -> Iterator[tuple]:
    rows = sheet.iter_rows(values_only=not with_styles)
    while True:
        with _opening(name):
            row = next(rows, None)
        if row is None:
            return
        yield row


def _cell(value: object) -> Cell:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float) or (isinstance(value, int) and abs(value) < 2**53):
        return float(value)
    return "" if value is None else str(value).strip()
