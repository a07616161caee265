"""From a file's bytes to its header and cells. No cell is interpreted yet."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, dropwhile

from svmlib.data.readers import header as headers
from svmlib.data.readers.decoding import Text, announce, find_encoding
from svmlib.data.readers.delimited import split_rows
from svmlib.data.readers.files import check_bytes, check_cells, check_is_text
from svmlib.data.readers.packing import Columns, batches
from svmlib.data.readers.totals import check_totals
from svmlib.data.readers.wording import (
    Cell,
    FileFault,
    Row,
    listing,
    name_key,
    quoted,
    row_list,
    tidy,
    warn,
)
from svmlib.data.readers.workbook import workbook_rows
from svmlib.language import tr


@dataclass(frozen=True)
class Sheet:
    name: str
    header: list[str]
    columns: Columns
    rows: list[int]  # Each row's number, as a spreadsheet shows it.
    unnamed: list[str]  # The names that we gave to columns whose header cell is empty.
    separator: str | None

    def matches(self, name: str) -> list[int]:
        """The columns of this name or, failing that, of another spelling of it."""
        return self._places.get(tidy(name)) or self._spellings.get(name_key(name), [])

    def find(self, name: str) -> int:
        found = self.matches(name)
        if not found:
            raise FileFault(
                tr(
                    "{file} has no column {name!r}. Its columns are {names}.",
                    file=self.name,
                    name=name,
                    names=listing(self.header, 30),
                ),
                header_row=tr("If these are not the names, pass header_row= or separator=."),
            )
        if len(found) > 1:
            raise ValueError(
                tr(
                    "{file} has {count} columns called {name!r}. Rename them.",
                    file=self.name,
                    count=len(found),
                    name=name,
                )
            )
        return found[0]

    @cached_property
    def _places(self) -> dict[str, list[int]]:
        return _places_by(self.header)

    @cached_property
    def _spellings(self) -> dict[str, list[int]]:
        return _places_by([name_key(name) for name in self.header])


def _places_by(keys: list[str]) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {}
    for place, key in enumerate(keys):
        places.setdefault(key, []).append(place)
    return places


def read_sheet(
    content: bytes,
    name: str,
    *,
    expected: Sequence[str] = (),
    encoding: str | None = None,
    separator: str | None = None,
    header_row: int | None = None,
    sheet: str | None = None,
) -> Sheet:
    """Column names that are `expected` help to find the sheet and the header."""
    check_bytes(len(content), name)
    if content.startswith(b"PK\x03\x04"):
        rows, separator = workbook_rows(content, name, sheet, expected), None
    else:
        check_is_text(content, name)
        text = Text(content, name, encoding or find_encoding(content))
        if not encoding:
            announce(text, expected)
        rows, separator = split_rows(text, separator)
    if header_row:
        rows = dropwhile(lambda row: row[0] != header_row, rows)
    top = next(batches(rows), [])
    if not top and header_row:
        raise FileFault(
            tr("{file} has nothing in row {header_row!r}.", file=name, header_row=header_row),
            header_row=tr("header_row counts from 1, and 0 means that there is no header."),
        )
    if not top:
        raise ValueError(
            tr("{file} is empty. It needs a row of column names, and data below it.", file=name)
        )
    if header_row is None:
        header_row = headers.find(dict(top), name, expected)
        if separator is None:
            header_row = headers.lowest_tier(dict(top), header_row)
    written = dict(top).get(header_row, [])
    # Files that were joined end to end repeat their header.
    body = (row for row in chain(top, rows) if row[0] > header_row and row[1] != written)
    titles = headers.titles(dict(top), header_row, separator)
    columns, numbers = _pack(_without_comments(body, name), titles, name, separator, expected)
    if not numbers:
        raise ValueError(
            tr(
                "{file} has no data below row {header_row}, its header. Add some rows.",
                file=name,
                header_row=header_row,
            )
        )

    named = dict(enumerate(titles))
    kept = [place for place in range(len(columns)) if named.get(place) or columns.any(place)]
    columns.keep(kept)
    header = [named.get(place) or f"column {place + 1}" for place in kept]
    unnamed = [f"column {place + 1}" for place in kept if titles and not titles[place]]
    check_totals(columns, header, numbers, name)
    return Sheet(name, header, columns, numbers, unnamed, separator)


def _without_comments(rows: Iterator[Row], name: str) -> Iterator[Row]:
    top = next(batches(rows), [])
    width = max((len(cells) - cells.count("") for _, cells in top), default=0)
    full = [cells for _, cells in top if len(cells) - cells.count("") > width / 2]
    # Where most rows begin with the sign, it is part of a value, such as #12 or #ff0000.
    signs_are_values = 2 * sum(map(headers.is_comment, full)) > len(full)
    skipped = []
    for number, cells in chain(top, rows):
        if headers.is_comment(cells) and not (signs_are_values and headers.extent(cells) > 1):
            skipped.append(number)
        else:
            yield number, cells
    if skipped:
        warn(
            tr(
                "{file}: skipped {rows} as commented out. If a row is data, remove the sign at "
                "its start.",
                file=name,
                rows=row_list(skipped),
            )
        )


def _pack(
    rows: Iterable[Row],
    titles: list[str],
    name: str,
    separator: str | None,
    expected: Sequence[str],
) -> tuple[Columns, list[int]]:
    """The columns and the rows' numbers. Each row must fit under the header."""
    columns, numbers, short = Columns(len(titles)), [], []
    width, widest = len(titles), 0
    for batch in batches(rows):
        if not width:
            columns = Columns(width := len(batch[0][1]))
        for number, cells in batch:
            numbers.append(number)
            widest = max(widest, len(cells))
            if len(cells) > width:
                _check_overhang(number, cells, width, name)
            elif len(cells) < width and separator == " ":
                short.append(number)
        check_cells(len(numbers), width, name)
        columns.extend([cells for _, cells in batch])

    # New rows may well stop short of their label.
    label = [name_key(name) for name in expected[-1:]] if len(expected) > 1 else []
    spare = [title for title in titles[widest:] if title and name_key(title) not in label]
    if numbers and spare and separator:
        cause = tr(
            "{file}: the header has {width} names, but no row has more than {widest} values, "
            "so nothing stands under {names}. If a name holds the separator, put quotation "
            "marks around it.",
            file=name,
            width=width,
            widest=widest,
            names=listing(spare),
        )
        if separator == " ":
            raise ValueError(cause)
        warn(cause)
    elif short and widest == width:
        warn(
            tr(
                "{file}: values are lacking in {rows}, and spaces do not show which. They were "
                "taken to be the last ones. Write NA in each gap.",
                file=name,
                rows=row_list(short),
            )
        )
    return columns, numbers


def _check_overhang(number: int, cells: list[Cell], width: int, name: str) -> None:
    if (extent := headers.extent(cells)) > width:
        raise ValueError(
            tr(
                "{file}, row {number} has {value} in column {extent}, but the table has "
                "{width} columns. Name every column, or put quotation marks around a value "
                "that holds the separator.",
                file=name,
                number=number,
                value=quoted(cells[extent - 1]),
                extent=extent,
                width=width,
            )
        )
