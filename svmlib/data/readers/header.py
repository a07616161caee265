"""Which row names the columns, among titles and comments, and what it calls them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice, pairwise

from svmlib.data.readers.numerals import is_number
from svmlib.data.readers.wording import Cell, FileFault, listing, name_key, tidy
from svmlib.language import tr

Rows = dict[int, list[Cell]]
# A spreadsheet's errors, such as #N/A and #DIV/0!, are gaps and not comments.
COMMENT = re.compile(r"#(?!n/a$|[\w/]+[!?]$|#+$)|//|%( |$)|```", re.IGNORECASE)


def is_comment(cells: list[Cell]) -> bool:
    return isinstance(cells[0], str) and COMMENT.match(cells[0]) is not None


def extent(cells: list[Cell]) -> int:
    return max((place for place, cell in enumerate(cells, start=1) if cell != ""), default=0)


def find(rows: Rows, name: str, expected: Sequence[str]) -> int:
    """Titles and notes may stand above the header, but they do not span the table."""
    keys = set(map(name_key, expected))
    top = dict(islice(_without_preamble(rows, keys).items(), 200))
    filled = {number: len(row) - row.count("") for number, row in top.items()}
    counts = Counter(count for count in filled.values() if count > 1)
    usual = max(counts, key=lambda count: (counts[count], count), default=1)
    wide = [number for number in top if filled[number] > usual / 2]
    spanning = [number for number in wide if extent(top[number]) >= usual] or list(top)

    # Stop at the first row with a number in it: to pass it over might be to lose data.
    end = next((number for number in spanning if _has_number(top[number])), max(top))
    for number in spanning + wide:
        if number <= end and _names_any(top[number], keys):
            if number > spanning[0] and _names_a_class(top, number, keys):
                continue
            return number

    first, *others = spanning
    kinds = [list(map(is_number, top[number])) for number in [first, *others[:1]]]
    if not (any(kinds[0]) and kinds[0] == kinds[-1]):
        return first
    if wide and wide[0] < first and not _has_number(top[narrow := wide[wide.index(first) - 1]]):
        return narrow  # The rows are then refused for their width, which is the real fault.
    raise FileFault(
        tr(
            "{file}, row {first} looks like data, not column names: {names}. Put a name above "
            "every column.",
            file=name,
            first=first,
            names=listing(top[first]),
        ),
        header_row=tr(
            "Or pass header_row= with the number of the row of names, or header_row=0 to call "
            "them 'column 1', 'column 2' and so on."
        ),
    )


def _has_number(cells: list[Cell]) -> bool:
    return any(map(is_number, cells))


def _names_any(cells: list[Cell], keys: set[str]) -> bool:
    return not keys.isdisjoint(map(name_key, cells))


def _names_a_class(rows: Rows, number: int, keys: set[str]) -> bool:
    """Whether the row is data, in which the name is a value that later rows have too."""
    row = rows[number]
    places = [place for place, cell in enumerate(row) if name_key(cell) in keys]
    later = [other for below, other in rows.items() if below > number and other != row]
    return _has_number(row) and all(
        any(other[place : place + 1] == [row[place]] for other in later) for place in places
    )


def _without_preamble(rows: Rows, keys: set[str]) -> Rows:
    """The rows less the comments, but for a header that is written as one, as NumPy writes it."""
    plain = {number: row for number, row in rows.items() if not is_comment(row)}
    first = next((number for number, row in plain.items() if extent(row) > 1), None)
    if first is None:
        return rows
    above = [n for n in rows if n < first and n not in plain and extent(rows[n]) > 1]
    named = [number for number in above if _names_any(rows[number], keys)]
    if _names_any(plain[first], keys) or not (named or _has_number(plain[first])):
        return plain
    header = (named or [number for number in above if not _has_number(rows[number])])[-1:]
    return {number: row for number, row in rows.items() if number in plain or number in header}


def lowest_tier(rows: Rows, number: int) -> int:
    """A name that is merged across columns stands over their own names, in the next row."""
    while _is_upper_tier(rows[number], rows.get(number + 1)):
        number += 1
    return number


def _is_upper_tier(cells: list[Cell], below: list[Cell] | None) -> bool:
    spans = any(left == right != "" for left, right in pairwise(cells))
    return spans and below is not None and not _has_number(below)


def titles(rows: Rows, number: int, separator: str | None) -> list[str]:
    """The names in the header's row, each above its own column."""
    names = list(map(tidy, rows.get(number, [])))
    upper = rows.get(number - 1, [])
    if separator is None and _is_upper_tier(upper, rows.get(number)):
        repeated = {name for name, count in Counter(names).items() if count > 1}
        for place, group in enumerate(upper[: len(names)]):
            if names[place] in repeated or not names[place]:
                names[place] = f"{tidy(group)} {names[place]}".strip()
    if not names or not (sign := re.match(r"(#|//|%)( (?!of )|$)", names[0])):
        return names
    if rest := names[0][sign.end() :]:
        return names if rest in names else [rest, *names[1:]]
    # Alone, the sign names a column of row numbers if there is a column for it.
    widths = [len(row) for below, row in rows.items() if below > number and not is_comment(row)]
    return names[1:] if separator and 0 < max(widths, default=0) < len(names) else names
