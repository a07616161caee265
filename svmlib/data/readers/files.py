"""What both readers share: limits on size, and a file's bytes."""

import itertools
import math
import os
import re
from pathlib import Path

from svmlib.language import tr, translatable

MAX_BYTES = 250_000_000
MAX_ROWS = 2_000_000
MAX_CELLS = 50_000_000
SAMPLE_IT = translatable("Save a random sample of the rows, or fewer columns, and read that.")
NOT_TEXT = {
    rb"\xd0\xcf\x11\xe0": translatable(
        "{file} is an old or a password-protected Excel file. Save it as .xlsx with no password, "
        "or as CSV."
    ),
    rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|PK\x03\x04": translatable(
        "{file} is compressed. Unpack it, and read the file inside."
    ),
    rb"%PDF": translatable("{file} is a PDF file. Export the table as CSV."),
}

FilePath = str | os.PathLike[str]


def read_bytes(path: FilePath) -> bytes:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(
            tr("Give the path of a file, such as 'data.csv', not {kind}.", kind=type(path).__name__)
        )
    file = Path(path).expanduser()
    if not file.is_file():
        raise FileNotFoundError(
            tr("There is no file at {path}. Check the path.", path=file.absolute())
        )
    check_bytes(file.stat().st_size, file.name)
    return file.read_bytes()


def unused_beside(path: FilePath, ending: str, suffix: str = "") -> Path:
    """A place that nothing has yet, such as rows-predictions-2.csv beside rows.xlsx."""
    file = Path(path).expanduser()
    copies = (f"-{k}" * (k > 1) for k in itertools.count(1))
    places = (file.with_name(f"{file.stem}-{ending}{copy}{suffix}") for copy in copies)
    return next(place for place in places if not place.exists())


def check_bytes(size: int, name: str) -> None:
    if size > MAX_BYTES:
        megabytes = math.ceil(size / 1e5) / 10  # Rounded up, so that it is seen to be over.
        raise ValueError(
            tr(
                "{file} holds {megabytes:,} MB, and the limit is {limit:,.0f} MB. {remedy}",
                file=name,
                megabytes=megabytes,
                limit=MAX_BYTES / 1e6,
                remedy=tr(SAMPLE_IT),
            )
        )


def check_is_text(content: bytes, name: str) -> None:
    for signature, kind_and_remedy in NOT_TEXT.items():
        if re.match(signature, content):
            raise ValueError(tr(kind_and_remedy, file=name))


def check_rows(rows: int, name: str) -> None:
    if rows > MAX_ROWS:
        raise ValueError(
            tr(
                "{file} has {rows:,} rows, and the limit is {limit:,}. {remedy}",
                file=name,
                rows=rows,
                limit=MAX_ROWS,
                remedy=tr(SAMPLE_IT),
            )
        )


def check_cells(rows: int, columns: int, name: str, remedy: str = "") -> None:
    if rows * columns > MAX_CELLS:
        raise ValueError(
            tr(
                "{file}: {rows:,} rows of {columns:,} columns are past the limit of {limit:,} "
                "cells. {remedy}",
                file=name,
                rows=rows,
                columns=columns,
                limit=MAX_CELLS,
                remedy=remedy or tr(SAMPLE_IT),
            )
        )
