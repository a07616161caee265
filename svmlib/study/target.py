"""The column to predict: classes, spelt as the user spells them, or an amount."""

from dataclasses import dataclass

import numpy as np

from svmlib.data.readers import columns, labels, numerals
from svmlib.data.readers.columns import Cells
from svmlib.data.readers.wording import FileFault, as_text
from svmlib.language import tr

MOST_CLASSES = 100
FEWEST_OF_A_CLASS = 5


@dataclass(frozen=True)
class Target:
    name: str
    classes: tuple[str, ...] = ()  # Empty for an amount.
    unit: str = ""


def read_target(cells: Cells, task: str | None, mark: str | None) -> tuple[np.ndarray, Target]:
    """Each row's amount, or its place among the classes."""
    if not len(cells.values):
        raise FileFault(
            tr(
                "{file}: column {column!r} is empty. Choose another label.",
                file=cells.file,
                column=cells.name,
            )
        )
    if task != "amount" and (column := labels.learn(cells, literal=False)).categories:
        return _classes(cells, columns.category_codes(cells, column), column.categories)
    column = columns.numeric_column(cells)
    values = columns.read_numbers(cells, column, numerals.shown_mark(cells.values[:2000]) or mark)
    if task == "amount" or (task is None and _is_amount(values)):
        if np.ptp(values) == 0:
            raise FileFault(
                tr(
                    "{file}: column {column!r} never varies. Choose another label.",
                    file=cells.file,
                    column=cells.name,
                )
            )
        return values, Target(cells.name, unit=column.unit)
    y, column = labels.from_numbers(cells, column, values)
    found, codes = np.unique(y, return_inverse=True)
    spellings = dict(column.spellings)
    return _classes(cells, codes, tuple(spellings.get(c) or as_text(c) for c in found.tolist()))


def _is_amount(values: np.ndarray) -> bool:
    """A few whole numbers that each come often, such as ratings, are classes."""
    distinct = np.unique(values)
    most = 12 if (distinct == distinct.round()).all() else 4
    return len(distinct) > most or len(distinct) > max(2, len(values) / FEWEST_OF_A_CLASS)


def _classes(cells: Cells, codes: np.ndarray, names: tuple[str, ...]) -> tuple[np.ndarray, Target]:
    if len(names) > MOST_CLASSES:
        raise FileFault(
            tr(
                "{file}: column {column!r} has {count:,} values, and the limit is {limit} "
                "classes. Choose another label, or merge its values.",
                file=cells.file,
                column=cells.name,
                count=len(names),
                limit=MOST_CLASSES,
            ),
            task=tr("If they are numbers, pass task='amount'."),
        )
    if np.sum(np.bincount(codes) >= FEWEST_OF_A_CLASS) < 2:
        raise FileFault(
            tr(
                "{file}: column {column!r} needs two classes with {limit} or more rows each, "
                "to learn from some and test on others. Collect more rows, or merge small "
                "classes.",
                file=cells.file,
                column=cells.name,
                limit=FEWEST_OF_A_CLASS,
            )
        )
    return codes, Target(cells.name, names)
