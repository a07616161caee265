"""A small table whose cells stay text, with what is needed to write one like it."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from svmlib.data.readers.decoding import Text, announce, find_encoding
from svmlib.data.readers.delimited import split_rows
from svmlib.data.readers.files import check_is_text
from svmlib.data.readers.wording import Notice, as_text, name_key
from svmlib.data.readers.workbook import workbook_rows
from svmlib.grading.errors import GradingError
from svmlib.language import tr

MAX_MEGABYTES = 20
MAX_ROWS = 50_000


@dataclass(frozen=True)
class Table:
    rows: list[tuple[int, list[str]]]
    """Each with its number, as a spreadsheet shows it."""
    encoding: str
    separator: str
    notes: tuple[str, ...]


def read_table(path: Path, expected: Sequence[str]) -> Table:
    """The `expected` columns show which sheet of a workbook is meant, or which separator."""
    if not path.is_file():
        raise GradingError(tr("There is no file {path}.", path=path))
    if path.stat().st_size > MAX_MEGABYTES * 2**20:
        raise GradingError(
            tr(
                "{name} is over {max_megabytes} MB. Is it the right file?",
                name=path.name,
                max_megabytes=MAX_MEGABYTES,
            )
        )
    content, encoding, separator = path.read_bytes(), "utf-8-sig", ","
    try:
        with warnings.catch_warnings(record=True, action="always") as said:
            if content.startswith(b"PK\x03\x04"):
                found = workbook_rows(content, path.name, None, expected)
            else:
                check_is_text(content, path.name)
                text = Text(content, path.name, encoding := find_encoding(content))
                announce(text, ())
                found, separator = split_rows(text, _separator(text, expected))
            rows = [(n, list(map(as_text, cells))) for n, cells in islice(found, MAX_ROWS + 1)]
    except ValueError as error:
        raise GradingError(error.plain if isinstance(error, Notice) else str(error)) from None
    if len(rows) > MAX_ROWS:
        raise GradingError(
            tr(
                "{name} has over {max_rows:,} rows. Is it the right file?",
                name=path.name,
                max_rows=MAX_ROWS,
            )
        )
    notes = [item.message.plain for item in said or () if isinstance(item.message, Notice)]
    return Table(rows, encoding, separator, tuple(notes))


def _separator(text: Text, expected: Sequence[str]) -> str | None:
    """Comments of several lines can outnumber the rows, so the header is asked first."""
    start = re.match(r'"?([\w ]+)"?([,;\t])', next(iter(text), ""))
    return start[2] if start and name_key(start[1]) in map(name_key, expected) else None


def unguarded(cell: str) -> str:
    """Without what keeps a spreadsheet from changing a text: ="007", '007 or '=1."""
    return re.sub(r"""^="(.*)"$|^'(?=\d+$|[-+=@])""", r"\1", cell)


def as_csv(rows: Iterable[Iterable[object]], separator: str = ",", quote_all: bool = False) -> str:
    text = io.StringIO()
    quoting = csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL
    csv.writer(text, delimiter=separator, quoting=quoting).writerows(rows)  # type: ignore[arg-type]
    return text.getvalue()


def as_number(value: float | None) -> str:
    """A mark, to two decimals at most."""
    return "" if value is None else f"{value:.2f}".rstrip("0").rstrip(".")
