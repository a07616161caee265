"""Numbers as people write them: 1,234.5 or 1.234,5 or −3 or 12% or $5."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from svmlib.data.readers.wording import Cell

MARKS = ".,"
PLAIN = b"0123456789+-eE.,"
CURRENCY = "$€£¥₹₩₽"
UNIT = re.compile(f"[%{CURRENCY}]")
NUMERIC_START = re.compile(
    rf"(?:[A-Z]{{1,2}}[{CURRENCY}]|USD|EUR|GBP|CHF|CNY|RMB|JPY|INR|"
    r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*(?=[ .-]))?"
    rf"[-+(.,<>~'={CURRENCY} \"]*\d"
)
PLAIN_SIGNS = str.maketrans(
    "−–－＋．，％￥元’\xa0\u202f\u2009", "---+.,%¥¥'   ", "\u200b\u200e\u200f\ufeff"
)


def _pattern(mark: str, group: str) -> re.Pattern[str]:
    grouped = rf"(?!0)\d{{1,3}}(?:[{group}]\d{{2}})*(?:[{group} ']\d{{3}})+"
    digits = rf"(?:(?:\d+|{grouped})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?"
    return re.compile(rf"[+-]?{digits}")


PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def number(cell: Cell, mark: str) -> float:
    """The cell's value with this decimal mark, or NaN if it is no finite number."""
    if not isinstance(cell, str):
        return cell
    text = cell.translate(PLAIN_SIGNS).strip()
    is_percentage = text.endswith("%")
    text = re.sub(rf"^([+(-]?)[{CURRENCY}] ?| ?[%{CURRENCY}]$", r"\1", text, count=1)
    if text.startswith("(") and text.endswith(")"):  # Accountants write −5 as (5) or 5-.
        text = "-" + text[1:-1]
    elif text.endswith("-"):
        text = "-" + text[:-1]
    if not PATTERNS[mark].fullmatch(text) or (is_percentage and "e" in text.lower()):
        return math.nan
    text = re.sub(rf"[^\deE+{mark}-]", "", text).replace(",", ".")
    # Moving the point rounds once, so 7.1% is the same float as 0.071.
    value = float(text + "e-2" if is_percentage else text)
    return value if math.isfinite(value) else math.nan


def numbers(cells: Sequence[Cell], mark: str) -> np.ndarray:
    if (plain := plain_numbers(cells)) and plain[1] in (None, mark):
        return plain[0]
    known = {cell: number(cell, mark) for cell in set(cells)}
    return np.array([known[cell] for cell in cells])


def plain_numbers(cells: Sequence[Cell]) -> tuple[np.ndarray, str | None] | None:
    """The fast path, for text like -12.5 or 3e4 only: the values, and the mark that they use."""
    with suppress(TypeError, ValueError):
        text = "".join(cells)  # type: ignore[arg-type]
        marks = [mark for mark in MARKS if mark in text]
        if len(marks) < 2 and not text.encode("ascii").translate(None, PLAIN):
            pointed = [str(cell).replace(",", ".") for cell in cells] if "," in marks else cells
            values = np.fromiter(map(float, pointed), float, len(cells))
            if np.isfinite(values).all():
                return values, next(iter(marks), None)
    return None


def is_number(cell: Cell) -> bool:
    return any(not math.isnan(number(cell, mark)) for mark in MARKS)


def starts_like_number(cell: Cell) -> bool:
    """True also of dates, times, ranges, '5 kg' and 'USD 5'."""
    if not isinstance(cell, str):
        return True
    return NUMERIC_START.match(cell.translate(PLAIN_SIGNS)) is not None


def unit(cell: Cell) -> str:
    found = UNIT.search(cell.translate(PLAIN_SIGNS)) if isinstance(cell, str) else None
    return found[0] if found else ""


def in_other_units(cells: Sequence[Cell], usual: str) -> set[Cell]:
    """Among dollars a bare 5 is dollars too, but among percentages it may be 5% or 500%."""
    texts = [cell for cell in cells if isinstance(cell, str)]
    if not usual and not unit("".join(texts)):
        return set()
    allowed = {usual} if usual == "%" else {usual, ""}
    return {text for text in set(texts) if unit(text) not in allowed}


def shown_mark(cells: Sequence[Cell]) -> str | None:
    """The decimal mark that these cells prove, if any: 1,5 does and 1,500 does not."""
    votes: list[str] = []
    for cell in cells:
        if isinstance(cell, str) and not cell.lstrip("-").isdigit():
            fitting = [mark for mark in MARKS if not math.isnan(number(cell, mark))]
            votes += fitting if len(fitting) == 1 else []
            if len(votes) == 5:  # Enough to outvote a slip, which is then the cell reported.
                break
    return max(MARKS, key=votes.count) if votes else None
