"""A row that sums up the others would pass for a point, and perhaps for a class of its own."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

import numpy as np

from svmlib.data.readers import numerals
from svmlib.data.readers.packing import Columns
from svmlib.data.readers.wording import Cell, quoted, tidy
from svmlib.language import tr

TOTAL = r"(?:grand |sub[ -]?)?totals?|(?:zwischen|gesamt)?summe|gesamt|[合总總小][计計]"
SUMMARY = rf"{TOTAL}|sum|average|avg|mean|平均值?"
PHRASE = re.compile(rf"({SUMMARY})(?:\W.{{0,30}})?|.{{0,30}}\W({SUMMARY})\W?", re.IGNORECASE)
MOST_COLUMNS = 6  # Enough to show that a row adds up.


@np.errstate(over="ignore", invalid="ignore")
def check_totals(columns: Columns, header: list[str], rows: list[int], name: str) -> None:
    """Refuse a row that is called a total and stands last, or whose numbers add up."""
    if len(rows) < 3:
        return

    def refuse(place: int, evidence: str) -> ValueError:
        return ValueError(
            tr(
                "{file}, row {row} {evidence}, so it seems to sum up the others. Delete it or, if "
                "it is a point, rename or move it.",
                file=name,
                row=rows[place],
                evidence=evidence,
            )
        )

    numbers = list(islice(_number_columns(columns), MOST_COLUMNS))
    first = next(place for place in range(len(columns)) if columns[place][-1] != "")
    for column in range(len(columns)):
        cells = () if columns.is_plain(column) else columns[column]
        for places in _places_by_word(cells):
            title = cells[places[0]]
            words = SUMMARY if column == first else TOTAL
            is_last = places == [len(rows) - 1]
            if is_last and re.fullmatch(rf"({words})[:：]?", tidy(title), re.IGNORECASE):
                if column == first:
                    raise refuse(places[0], tr("begins with {value}", value=quoted(title)))
                raise refuse(places[0], tr("holds {value}", value=quoted(title)))
            if _add_up(numbers, np.array(places)):
                raise refuse(
                    places[0],
                    tr(
                        "holds {value} in column {column!r}",
                        value=quoted(title),
                        column=header[column],
                    ),
                )
    # With no word to go by, only sums that cannot be chance will do.
    ends = [values for values in numbers if values[-1] > np.nanmax(values[:-1], initial=0)]
    sums = sum(np.isclose(np.nansum(values[:-1]), values[-1], 1e-9, 0) for values in ends)
    if len(rows) > 5 and sums >= max(2, len(numbers) - 1):
        raise refuse(-1, tr("holds the sums of its columns"))


def _number_columns(columns: Columns) -> Iterator[np.ndarray]:
    for cells in columns:
        if 2 * sum(map(numerals.is_number, cells[:20])) > len(cells[:20]):
            yield numerals.numbers(cells, numerals.shown_mark(cells[:200]) or ".")


def _places_by_word(cells: tuple[Cell, ...]) -> list[list[int]]:
    """For each word such as "total", the places of the cells that begin or end with it."""
    found = {cell: PHRASE.fullmatch(cell) for cell in set(cells) if isinstance(cell, str)}
    words: dict[Cell, str] = {cell: (m[1] or m[2]).casefold() for cell, m in found.items() if m}
    places = defaultdict(list)
    for place, cell in enumerate(cells if words else ()):
        if cell in words:
            places[words[cell]].append(place)
    return list(places.values())


def _add_up(numbers: list[np.ndarray], places: np.ndarray) -> bool:
    """Whether most numbers in these rows are sums or means of the rows above, below, or of all.

    A class that happens to be called "average" fails this.
    """
    # A point may well lie near the mean, so means must be few, and show in several columns.
    may_be_means = len(numbers) > 1 and len(places) <= max(1, len(numbers[0]) // 10)
    matches = tried = 0
    for values in numbers:
        claimed, others = values[places], values.copy()
        others[places] = np.nan
        if np.isnan(others).all():
            continue
        sums, counts = _sums_around(places, others), _sums_around(places, ~np.isnan(others))
        terms = _sums_around(places, np.nan_to_num(others) != 0)
        misses = np.abs(sums / counts.clip(1) - claimed[:, None])
        is_sum = np.isclose(sums, claimed[:, None], rtol=1e-3, atol=0)
        is_mean = may_be_means & (misses < 0.05 * np.nanstd(others))
        fits = ((is_sum | is_mean) & (terms > 1)).any(axis=1)
        telling = np.nan_to_num(claimed) != 0
        matches, tried = matches + np.sum(fits & telling), tried + np.sum(telling)
    return bool(2 * matches > tried)


def _sums_around(places: np.ndarray, values: np.ndarray) -> np.ndarray:
    """For each place, the sum back to the place before, on to the next, and of everything."""
    parts = np.diff(np.nancumsum(values)[np.r_[places, -1]], prepend=0)
    return np.c_[parts[:-1], parts[1:], np.full(len(places), parts.sum())]
