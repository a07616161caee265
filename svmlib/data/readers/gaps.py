"""Missing values: where they are, and which rows are kept."""

from dataclasses import dataclass

import numpy as np

from svmlib.data.readers.columns import Cells, missing_places
from svmlib.data.readers.sheet import Sheet
from svmlib.data.readers.wording import FileFault, warn
from svmlib.language import tr

MOST_NAMED = 5


@dataclass(frozen=True)
class Selection:
    """The rows of a sheet that go into a table. It unpacks one column at a time."""

    sheet: Sheet
    numbers: np.ndarray  # Of all the sheet's rows.
    kept: np.ndarray
    gaps: dict[int, np.ndarray]  # For each column that has any, a mask over all the rows.

    @property
    def rows(self) -> np.ndarray:
        return self.numbers[self.kept]

    def present(self, place: int) -> np.ndarray:
        """Which of the kept rows have a value in this column."""
        return self._filled(place)[self.kept]

    def cells(self, place: int) -> Cells:
        """The values of the kept rows, without the gaps."""
        return _whole_column(self.sheet, place, self.numbers).only(self._filled(place))

    def _filled(self, place: int) -> np.ndarray:
        return self.kept & ~self.gaps[place] if place in self.gaps else self.kept


def select(
    sheet: Sheet, literal: dict[int, bool], missing: str, needed: int | None = None
) -> Selection:
    """Look for gaps in the columns that are the keys of `literal`. None may stay in `needed`."""
    numbers, gaps = np.array(sheet.rows), {}
    for place in literal:
        if not sheet.columns.is_plain(place) and (
            found := missing_places(_whole_column(sheet, place, numbers), literal[place])
        ):
            gaps[place] = np.zeros(len(numbers), bool)
            gaps[place][found] = True
    fatal = [place for place in gaps if missing != "keep" or place == needed]
    kept = np.ones(len(numbers), bool)
    for place in fatal:
        kept &= ~gaps[place]
    chosen = Selection(sheet, numbers, kept, gaps)
    if not fatal:
        return chosen

    count, total, report = np.sum(~kept), len(kept), _report(chosen, fatal)
    if missing == "error" or not kept.any():
        ways = tr("Or pass ignore= to leave a column out.")
        if missing == "error":
            ways = tr(
                "Or pass missing='drop' to skip them, missing='keep' to leave NaN in the gaps, "
                "or ignore= to leave a column out."
            )
        raise FileFault(
            tr(
                "{file}: values are missing in {count:,} of {total:,} rows: {report}. Fill "
                "them in, or delete those rows.",
                file=sheet.name,
                count=count,
                total=total,
                report=report,
            ),
            missing=ways,
            categorical=tr(
                "If a mark such as 'NA' is a category, list its column in categorical=."
            ),
        )
    warn(
        tr(
            "{file}: skipped {count:,} of {total:,} rows for missing values: {report}.",
            file=sheet.name,
            count=count,
            total=total,
            report=report,
        )
    )
    return chosen


def _whole_column(sheet: Sheet, place: int, numbers: np.ndarray) -> Cells:
    return Cells(sheet.name, sheet.header[place], sheet.columns[place], numbers)


def _report(chosen: Selection, places: list[int]) -> str:
    """The columns with most gaps come first, since leaving them out saves most rows."""
    worst = sorted(places, key=lambda place: -chosen.gaps[place].sum())
    parts = [
        _whole_column(chosen.sheet, place, chosen.numbers).where(np.flatnonzero(chosen.gaps[place]))
        for place in worst[:MOST_NAMED]
    ]
    if rest := len(worst[MOST_NAMED:]):
        parts.append(
            tr("and no more often in {rest:,} other columns", rest=rest)
            if rest > 1
            else tr("and no more often in 1 other column")
        )
    return tr("; ").join(parts)
