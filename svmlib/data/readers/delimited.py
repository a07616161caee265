"""The rows of a CSV or TSV file."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from svmlib.data.readers.decoding import Text
from svmlib.data.readers.files import check_cells, check_rows
from svmlib.data.readers.wording import Cell, Row
from svmlib.language import tr, translatable

# A tie goes to the earlier one: with decimal commas, commas split every row evenly too.
SEPARATORS = "\t;|；,，"
SAMPLE_LINES, SAMPLE_CHARACTERS = 200, 2_000_000
OTHER_FORMATS = {
    r'\A\s*(<[?!]|<html|<table|\[\s*\{|\{\s*")': translatable(
        "{file} is HTML, XML or JSON. Export the table as CSV."
    ),
    r"^@relation\s[\s\S]*^@attribute\s": translatable(
        "{file} is in Weka's ARFF format. Save it from Weka as CSV."
    ),
}


def split_rows(text: Text, separator: str | None) -> tuple[Iterator[Row], str]:
    """The rows that are not empty, and the separator that splits them."""
    top = _first_lines(text)
    for pattern, kind_and_remedy in OTHER_FORMATS.items():
        if re.search(pattern, "\n".join(top), re.IGNORECASE | re.MULTILINE):
            raise ValueError(tr(kind_and_remedy, file=text.name))
    declared = re.fullmatch(r'"?sep=(.)"?', next(iter(text), ""), re.IGNORECASE)
    separator = separator or (declared[1] if declared else _find_separator(top))
    if not isinstance(separator, str) or len(separator) != 1 or separator in '"\n\r':
        raise ValueError(
            tr(
                "The separator must be one character, such as ';', not {separator!r}.",
                separator=separator,
            )
        )
    _check_size(text, separator, top)
    lines: Iterable[str] = map(str.strip, text) if separator == " " else text
    if declared:
        lines = (line if number else "" for number, line in enumerate(lines))
    return _rows(lines, separator, text.name), separator


def _first_lines(text: Text) -> list[str]:
    """Enough lines to tell the format. Comments are prose, and would mislead."""
    lines, size = [], 0
    for line in islice(filter(str.strip, text), 25 * SAMPLE_LINES):
        lines.append(line[:SAMPLE_CHARACTERS])
        if (size := size + len(line)) > SAMPLE_CHARACTERS:
            break
    return ([line for line in lines if not line.startswith(("# ", "% "))] or lines)[:SAMPLE_LINES]


def _check_size(text: Text, separator: str, top: list[str]) -> None:
    """Counting is quick, so a table past a limit is refused before a row is split."""
    lines = filled = separators = 0
    for line in text:
        lines += 1
        filled += bool(line.strip())
        separators += line.count(separator)
    check_rows(lines, text.name)
    width = separators // max(filled, 1) + 1
    if separator == " ":  # A run of spaces is one separator.
        width = min(width, max(_widths(top, " ").most_common(1), default=(1, 0))[0])
    check_cells(filled, width, text.name)


def _rows(lines: Iterable[str], separator: str, name: str) -> Iterator[Row]:
    taken: list[str] = []

    def take(line: str) -> str:
        taken.append(line)
        return line

    number = 0
    try:
        for record in _reader(map(take, lines), separator):
            if len(taken) > 1:
                _check_quotes(taken, separator)
            taken.clear()
            number += 1
            cells: list[Cell] = list(map(str.strip, record))
            if any(cells):
                yield number, cells
    except csv.Error:
        raise ValueError(
            tr(
                '{file}, row {number}: a quotation mark (") is not closed, or a cell is longer '
                "than {limit:,} characters. Close or remove the mark, or shorten the cell.",
                file=name,
                number=number + 1,
                limit=csv.field_size_limit(),
            )
        ) from None


def _reader(lines: Iterable[str], separator: str, strict: bool = False) -> Any:
    ended = (line + "\n" for line in lines)
    return csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=strict)


def _check_quotes(lines: list[str], separator: str) -> None:
    """A stray quotation mark would swallow the rows below it without a word."""
    after_quote = re.compile(f'" +(?={re.escape(separator)}|$)')
    list(_reader([after_quote.sub('"', line) for line in lines], separator, strict=True))


def _widths(lines: list[str], separator: str) -> Counter[int]:
    widths: Counter[int] = Counter()
    with suppress(csv.Error):  # It is reported, with its row, when the file is read.
        for line in lines:
            widths.update(map(len, _reader([line.strip(" ")], separator)))
    return widths


def _find_separator(lines: list[str]) -> str:
    def even_rows(separator: str) -> int:
        return max((n for width, n in _widths(lines, separator).items() if width > 1), default=0)

    best = max(SEPARATORS, key=even_rows)
    if even_rows(best) <= len(lines) / 2 < even_rows(" "):
        return " "
    return best
