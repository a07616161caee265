"""Dates as people write them, as days since 1970."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date

import numpy as np

from svmlib.data.readers.columns import Cells
from svmlib.data.readers.wording import Cell
from svmlib.language import tr

MONTHS = "january february march april may june july august september october november december"
CLOCK = r"(?:[ t,]+(\d\d?):(\d\d)(?::\d\d(?:\.\d+)?)? ?([ap]m)? ?(?:z|utc|[+-]\d\d:?\d\d)?)?"
PART, BETWEEN = r"(\d{4}|\d\d?|[a-z]{3,9})(?:st|nd|rd|th)?", r"(?:[-/.,年月] ?| )"
DATE = re.compile(rf"{PART}{BETWEEN}{PART}(?:{BETWEEN}{PART}日?|月?){CLOCK}")
EPOCH = date(1970, 1, 1).toordinal()


def days(cell: Cell, order: str) -> float:
    """NaN if it is no date. `order` matters only when day and month are numbers before the year."""
    found = isinstance(cell, str) and DATE.fullmatch(unicodedata.normalize("NFKC", cell).casefold())
    if not found:
        return np.nan
    *parts, hour, minute, half = found.groups()
    try:
        whole = date(*_year_month_day([part for part in parts if part], order)).toordinal() - EPOCH
    except ValueError:
        return np.nan
    hours = int(hour or 0) % (12 if half else 24) + 12 * (half == "pm")
    return whole + (hours + int(minute or 0) / 60) / 24


def _year_month_day(parts: list[str], order: str) -> tuple[int, int, int]:
    if len(parts) == 2:  # A month, as in 2026-03 or March 2026.
        year, month = sorted(parts, key=lambda part: not (part.isdigit() and len(part) == 4))
        parts = [year if len(year) == 4 else "", month, "1"]
    if len(parts[0]) == 4 and parts[0].isdigit():
        year, month, day = parts
    elif parts[0].isalpha() or (order == "mdy" and parts[1].isdigit()):
        month, day, year = parts
    else:
        day, month, year = parts
    if month.isalpha():
        month = str([name.startswith(month) for name in MONTHS.split()].index(True) + 1)
    if len(year) == 1:
        raise ValueError("A version, such as 1.2.3, is no date.")
    century = 0 if len(year) == 4 else 1900 if int(year) >= 69 else 2000  # As POSIX has it.
    return century + int(year), int(month), int(day)


def is_date(cell: Cell) -> bool:
    return not (np.isnan(days(cell, "dmy")) and np.isnan(days(cell, "mdy")))


def read_dates(cells: Cells, given: str | None) -> tuple[np.ndarray, str | None]:
    """The days, and the order that they were read in. What the cells prove comes before `given`."""
    readings = {order: _all_days(cells.values, order) for order in ("dmy", "mdy")}
    unread = {order: np.flatnonzero(np.isnan(values)) for order, values in readings.items()}
    best = min(readings, key=lambda order: (len(unread[order]), order != given))
    if len(unread[best]):
        raise cells.fault(
            unread[best],
            tr(
                "which is no date, or has its day and month in another order than the rest. "
                "Write it as year-month-day."
            ),
            ignore=tr("Or pass ignore=[{column!r}].", column=cells.name),
        )
    unclear = np.flatnonzero(readings["dmy"] != readings["mdy"])
    if not len(unclear):
        return readings[best], given
    if not given and not any(map(len, unread.values())):
        raise cells.fault(
            unclear,
            tr(
                "and no date in the column shows whether the day or the month comes first. "
                "Write the dates as year-month-day."
            ),
            dates=tr("Or pass dates='dmy' or dates='mdy'."),
        )
    return readings[best], best


def _all_days(values: Sequence[Cell], order: str) -> np.ndarray:
    known = {cell: days(cell, order) for cell in set(values)}
    return np.array([known[cell] for cell in values], float)
