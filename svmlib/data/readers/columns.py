"""What a column holds, numbers or categories, and its values as an array."""

import re
from collections import Counter
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from svmlib.data.readers import numerals
from svmlib.data.readers.wording import (
    Cell,
    FileFault,
    listing,
    quoted,
    row_list,
    tidy,
    value_key,
    warn,
)
from svmlib.language import tr

MAX_CATEGORIES = 100
MISSING = re.compile(r"|n/?a|n\.a\.|nan|null|<na>|\\n|\?|#n/a|#[\w/]+[!?]", re.IGNORECASE)
# Beside numbers these mean "no value". Beside words they may be words.
NO_NUMBER = re.compile(r"[-–—.]+|none|missing", re.IGNORECASE)
TRAILING_COMMENT = re.compile(r" #(?! ?\d).*")


@dataclass(frozen=True)
class Column:
    """How a column of the training file was encoded."""

    name: str
    categories: tuple[str, ...] | None = None
    unit: str = ""
    literal: bool = False  # The user called it categorical, so every spelling is its own value.
    spellings: tuple[tuple[float, str], ...] = ()  # How each label that is a number was written.

    @property
    def feature_names(self) -> list[str]:
        if self.categories is None:
            return [self.name]
        return [f"{self.name}={category}" for category in self.categories]


@dataclass(frozen=True)
class Cells:
    """A column's cells, and where they stand."""

    file: str
    name: str
    values: Sequence[Cell]
    rows: np.ndarray

    def only(self, wanted: np.ndarray) -> "Cells":
        if wanted.all():
            return self
        return replace(self, values=list(compress(self.values, wanted)), rows=self.rows[wanted])

    def where(self, places: Sequence[int] | np.ndarray) -> str:
        value, others = self.values[places[0]], self.rows[places[1:]].tolist()
        row = self.rows[places[0]]
        said = tr("row {row}, column {column!r} is empty", row=row, column=self.name)
        if value != "":
            said = tr(
                "row {row}, column {column!r} holds {value}",
                row=row,
                column=self.name,
                value=quoted(value),
            )
        return tr("{said} (see also {rows})", said=said, rows=row_list(others)) if others else said

    def fault(self, places: Sequence[int] | np.ndarray, cause: str, **advice: str) -> FileFault:
        said = tr("{file}: {where}, {cause}", file=self.file, where=self.where(places), cause=cause)
        return FileFault(said, **advice)

    def among(self, wanted: Set[Cell]) -> list[int]:
        return [place for place, cell in enumerate(self.values) if cell in wanted] if wanted else []

    @property
    def other_readings(self) -> str:
        return tr(
            "Or pass categorical=[{column!r}] if its values are categories, or leave the "
            "column out with ignore=[{column!r}].",
            column=self.name,
        )


def missing_places(cells: Cells, literal: bool) -> list[int]:
    words = {cell for cell in set(cells.values) if isinstance(cell, str) and not cell[:1].isdigit()}
    if literal:
        return cells.among(words & {""})
    gaps = {word for word in words if MISSING.fullmatch(word)}
    dashes = {word for word in words if NO_NUMBER.fullmatch(word)}
    if dashes and all(map(numerals.is_number, set(cells.values) - gaps - dashes)):
        gaps |= dashes
    return cells.among(gaps)


def learn_feature(cells: Cells, literal: bool) -> Column:
    if literal:
        return Column(cells.name, categories(cells, literal), literal=True)
    if mostly(numerals.starts_like_number, cells):
        return numeric_column(cells)
    count = len(set(map(value_key, set(cells.values))))
    if count > min(MAX_CATEGORIES, max(5, 0.8 * len(cells.rows))):
        raise FileFault(
            tr(
                "{file}: column {column!r} has {count:,} different values in {total:,} rows, "
                "like a name, a date or an identifier, and each would become a feature. Use "
                "another column.",
                file=cells.file,
                column=cells.name,
                count=count,
                total=len(cells.rows),
            ),
            categorical=cells.other_readings,
        )
    if numeric := cells.among(set(filter(numerals.is_number, set(cells.values)))):
        raise cells.fault(
            numeric, tr("a number among words. Correct it."), categorical=cells.other_readings
        )
    return Column(cells.name, categories(cells, literal))


def _spread(cells: Cells) -> Sequence[Cell]:
    """Enough cells to tell what is usual. The odd ones out are found when all are read."""
    return cells.values[:: len(cells.values) // 50 + 1]


def mostly(test: Callable[[Cell], bool], cells: Cells) -> bool:
    sample = _spread(cells)
    return 2 * sum(map(test, sample)) >= len(sample)


def numeric_column(cells: Cells) -> Column:
    return Column(cells.name, unit=Counter(map(numerals.unit, _spread(cells))).most_common(1)[0][0])


def categories(cells: Cells, literal: bool) -> tuple[str, ...]:
    spellings: dict[str, dict[str, None]] = {}
    for cell, _ in Counter(cells.values).most_common():
        word = tidy(cell)
        spellings.setdefault(word if literal else value_key(word), {})[word] = None
    bare = {key: TRAILING_COMMENT.sub("", key) for key in spellings if not literal}
    if noted := [key for key in bare if bare[key] != key and bare[key] in spellings]:
        raise cells.fault(
            cells.among({cell for cell in set(cells.values) if value_key(cell) == noted[0]}),
            tr("which looks like another value with a comment after it. Delete the comment."),
            categorical=cells.other_readings,
        )
    if merged := [list(words) for words in spellings.values() if len(words) > 1]:
        warn(
            tr(
                "{file}: in column {column!r}, values that differ only in case, width or a "
                "full stop were read as one, such as {names}.",
                file=cells.file,
                column=cells.name,
                names=listing(merged[0]),
            ),
            categorical=tr("To keep them apart, pass categorical=[{column!r}].", column=cells.name),
        )
    return tuple(sorted(next(iter(words)) for words in spellings.values()))


def category_codes(cells: Cells, column: Column) -> np.ndarray:
    """Each cell's place among the column's categories, or −1."""
    fold = tidy if column.literal else value_key
    places = {fold(word): place for place, word in enumerate(column.categories or ())}
    codes = {cell: places.get(fold(cell), -1) for cell in set(cells.values)}
    return np.array([codes[cell] for cell in cells.values])


def read_numbers(cells: Cells, column: Column, mark: str | None) -> np.ndarray:
    """The values. With no decimal `mark` to go by, both marks must give the same."""
    plain = numerals.plain_numbers(cells.values)
    if plain and plain[1] in (None, mark) and column.unit != "%":
        return plain[0]
    values = numerals.numbers(cells.values, mark or ".")
    if len(unreadable := np.flatnonzero(np.isnan(values))):
        if numerals.is_number(cells.values[unreadable[0]]):
            raise cells.fault(
                unreadable, tr("but the decimal mark is {mark!r}. Use one throughout.", mark=mark)
            )
        raise cells.fault(
            unreadable,
            tr("which is not a number. Write a plain number."),
            categorical=cells.other_readings,
        )
    if not mark and len(unclear := np.flatnonzero(values != numerals.numbers(cells.values, ","))):
        raise cells.fault(
            unclear,
            tr("where the mark may be a decimal mark or may group thousands."),
            decimal=tr(
                "Pass decimal='.' or decimal=',', or save the numbers with another count of "
                "decimals."
            ),
        )
    if odd := cells.among(numerals.in_other_units(cells.values, column.unit)):
        raise cells.fault(
            odd,
            tr("but this column's values are in {unit}. Write them all alike.", unit=column.unit)
            if column.unit
            else tr("but this column's values are plain numbers. Write them all alike."),
        )
    return values
