"""From a sheet's cells to the arrays that a model takes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from svmlib.base.matrices import Matrix
from svmlib.data.readers import columns, labels, numerals
from svmlib.data.readers.columns import Cells, Column
from svmlib.data.readers.files import check_cells
from svmlib.data.readers.gaps import Selection, select
from svmlib.data.readers.sheet import Sheet
from svmlib.data.readers.wording import FileFault, as_text, listing, warn
from svmlib.language import tr

IDENTIFIER = re.compile(
    r"(?i:(.*[\s_.-])?id|id[\s_.-].*|no\.?|nr\.?|#|index|row|unnamed: ?0|.*[编序学工单]号)|"
    r".*[a-z]I[dD]"
)


@dataclass(frozen=True)
class ColumnPlan:
    """How a training file was encoded, so that new rows can be encoded alike."""

    features: list[Column]
    label: Column


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """The points in a file.

    ``X`` has one row for each point, and one column for each of ``feature_names``. ``y`` holds
    the labels, or is None for new rows that have none. ``rows`` gives each point's row in the
    file, counting from 1.
    """

    X: Matrix
    y: np.ndarray | None
    feature_names: list[str]
    rows: np.ndarray
    _layout: ColumnPlan | None = None

    def as_written(self, labels: ArrayLike) -> np.ndarray:
        """These labels or predictions as text, spelt as in the training file: "+1", not 1."""
        spellings = dict(self._layout.label.spellings) if self._layout else {}
        classes, codes = np.unique(labels, return_inverse=True)
        if classes.dtype.kind not in "iuf":
            return np.asarray(labels)
        return np.array([spellings.get(c) or as_text(c) for c in classes.tolist()], str)[codes]

    def __repr__(self) -> str:
        return f"<Table of {len(self.rows):,} rows with features {listing(self.feature_names)}>"


def to_table(
    sheet: Sheet,
    label: str,
    features: Sequence[str] | None = None,
    *,
    ignore: Sequence[str] = (),
    categorical: Sequence[str] = (),
    missing: str = "error",
    decimal: str | None = None,
) -> Table:
    """A training table. Only the label and the chosen columns are looked at."""
    target = sheet.find(label)
    places = _feature_places(sheet, target, features, ignore)
    literal = set(map(sheet.find, categorical))
    chosen = select(sheet, {i: i in literal for i in [*places, target]}, missing, needed=target)
    layout = ColumnPlan(
        [_learn_feature(chosen, place, place in literal) for place in places],
        labels.learn(chosen.cells(target), target in literal),
    )
    table = _encode(chosen, [*places, target], layout, decimal, "error", training=True)
    if features is None:
        _warn_of_identifiers(table, sheet)
    return table


def to_table_like(
    sheet: Sheet,
    layout: ColumnPlan,
    *,
    labelled: bool,
    missing: str,
    unseen: str,
    decimal: str | None,
) -> Table:
    """New rows, encoded as the training rows were."""
    wanted = list(layout.features)
    label_cells = [sheet.columns[place] for place in sheet.matches(layout.label.name)]
    if labelled and any(cell != "" for column in label_cells for cell in column):
        wanted.append(layout.label)
    found: dict[int, Column] = {}
    for column in wanted:
        if (rival := found.setdefault(sheet.find(column.name), column)) is not column:
            raise ValueError(
                tr(
                    "{file} has one column for both {other!r} and {column!r}. Give each its "
                    "own, spelt as in the training file.",
                    file=sheet.name,
                    other=rival.name,
                    column=column.name,
                )
            )
    literal = {place: column.literal for place, column in found.items()}
    chosen, places = select(sheet, literal, missing), list(found)
    if len(wanted) > len(layout.features) and not chosen.present(places[-1]).all():
        warn(
            tr(
                "{file}: some rows have no label, so column {column!r} went unused.",
                file=sheet.name,
                column=wanted[-1].name,
            )
        )
        places.pop()
    return _encode(chosen, places, layout, decimal, unseen, training=False)


def _feature_places(
    sheet: Sheet, target: int, features: Sequence[str] | None, ignore: Sequence[str]
) -> list[int]:
    ignored = {place for name in ignore for place in sheet.matches(name) or [sheet.find(name)]}
    if features is None:
        rest = [name for i, name in enumerate(sheet.header) if i != target and i not in ignored]
        features = [name for name in rest if name not in sheet.unnamed]
        if unnamed := [name for name in rest if name in sheet.unnamed]:
            warn(
                tr(
                    "{file}: {names} had no name in the header and went unused. To use a "
                    "column, name it.",
                    file=sheet.name,
                    names=listing(unnamed),
                )
            )
    places = [place for place in map(sheet.find, features) if place not in ignored]
    if target in places or len(set(places)) < len(places):
        raise ValueError(
            tr("A column is chosen twice. Choose different ones for features and label.")
        )
    if not places:
        raise FileFault(
            tr(
                "{file} has no column left to use as a feature. Choose at least one besides "
                "the label.",
                file=sheet.name,
            ),
            separator=tr("If the columns were not told apart, pass separator=."),
        )
    return places


def _learn_feature(chosen: Selection, place: int, literal: bool) -> Column:
    if chosen.sheet.columns.is_plain(place) and not literal:
        return Column(chosen.sheet.header[place])
    if not chosen.present(place).any():
        name = chosen.sheet.header[place]
        raise FileFault(
            tr(
                "{file}: column {name!r} has no values. Delete it.",
                file=chosen.sheet.name,
                name=name,
            ),
            ignore=tr("Or pass ignore=[{name!r}].", name=name),
        )
    return columns.learn_feature(chosen.cells(place), literal)


def _encode(
    chosen: Selection,
    places: list[int],
    layout: ColumnPlan,
    decimal: str | None,
    unseen: str,
    training: bool,
) -> Table:
    """`places` holds the features in the layout's order, then the label if there is one."""
    names = [name for column in layout.features for name in column.feature_names]
    remedy = tr("Leave out the columns with many categories.")
    check_cells(len(chosen.rows), len(names), chosen.sheet.name, remedy)
    pairs = list(zip(places, [*layout.features, layout.label], strict=False))
    numeric = [place for place, column in pairs if not column.categories]
    marks = _decimal_marks(chosen, numeric, decimal)

    X, y, start = np.full((len(chosen.rows), len(names)), np.nan), None, 0
    for place, column in pairs[: len(layout.features)]:
        cells, end = chosen.cells(place), start + len(column.feature_names)
        if column.categories:
            block = _known_codes(cells, column, False, unseen)[:, None] == np.arange(end - start)
        else:
            block = columns.read_numbers(cells, column, marks[place])[:, None]
        X[chosen.present(place), start:end] = block
        start = end
    for place, column in pairs[len(layout.features) :]:
        cells = chosen.cells(place)
        if column.categories:
            y = labels.from_codes(_known_codes(cells, column, True, unseen), column)
        elif training:
            y, column = labels.from_numbers(
                cells, column, columns.read_numbers(cells, column, marks[place])
            )
            layout = ColumnPlan(layout.features, column)
        else:
            y = labels.whole_if_possible(columns.read_numbers(cells, column, marks[place]))
    return Table(X, y, names, chosen.rows, layout)


def _decimal_marks(
    chosen: Selection, places: list[int], given: str | None
) -> dict[int, str | None]:
    """A column that proves no decimal mark follows the others, if they agree."""
    if given:
        return dict.fromkeys(places, given)
    marks: dict[int, str | None] = dict.fromkeys(places)
    for place in places:
        if any(chosen.sheet.columns.holds(place, mark) for mark in ".,．，"):
            marks[place] = numerals.shown_mark(chosen.cells(place).values)
    shown = set(filter(None, marks.values()))
    if not shown and chosen.sheet.separator == ",":
        # Between commas, 1.234 has only one common reading.
        return {place: None if chosen.sheet.columns.holds(place, ",") else "." for place in places}
    usual = shown.pop() if len(shown) == 1 else None
    return {place: mark or usual for place, mark in marks.items()}


def _known_codes(cells: Cells, column: Column, is_label: bool, unseen: str) -> np.ndarray:
    codes = columns.category_codes(cells, column)
    if (codes < 0).any() and (is_label or unseen != "zeros"):
        escape = f"ignore=[{column.name!r}]" if is_label else "unseen='zeros'"
        raise cells.fault(
            np.flatnonzero(codes < 0),
            tr(
                "which the training rows do not have: they have {names}. Correct it.",
                names=listing(column.categories or ()),
            ),
            unseen=tr("Or pass {escape}.", escape=escape),
        )
    return codes


def numbers_the_rows(values: np.ndarray, rows_in_file: int) -> bool:
    """Whether these are a run of whole numbers, in any order, less those of skipped rows."""
    values = values[~np.isnan(values)]
    is_run = len(values) > 2 and len(values) - 1 <= np.ptp(values) < 1.1 * rows_in_file - 1
    return bool(is_run and (values == values.round()).all() and np.diff(np.sort(values)).all())


def _warn_of_identifiers(table: Table, sheet: Sheet) -> None:
    """In a file that is sorted by class, a row number predicts the label perfectly."""
    for name, values in zip(table.feature_names, table.X.T, strict=True):
        is_named = "=" not in name and IDENTIFIER.fullmatch(name)
        if is_named or (len(values) >= 10 and numbers_the_rows(values, len(sheet.rows))):
            warn(
                tr(
                    "{file}: column {name!r} looks like a row number or an identifier, and is "
                    "used as a feature.",
                    file=sheet.name,
                    name=name,
                ),
                ignore=tr("To leave it out, pass ignore=[{name!r}].", name=name),
            )
