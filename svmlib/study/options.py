"""Every choice that `fit` makes, and how to overrule it. The command has a flag for each."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from numbers import Integral, Real
from typing import Any

from svmlib.data.readers.wording import listing
from svmlib.language import tr

CLASS_SCORES: tuple[str, ...] = ("accuracy", "balanced_accuracy", "f1_macro")
AMOUNT_SCORES = ("r2", "neg_mean_absolute_error")
ALLOWED = {
    "task": ("classes", "amount"),
    "dates": ("dmy", "mdy"),
    "fill": ("median", "mean"),
    "scale": ("standard", "none"),
    "weights": ("balanced", "none"),
    "score": CLASS_SCORES + AMOUNT_SCORES,
    "model": ("linear", "rbf", "mapped"),
    "test": ("all", "fifth"),
    "decimal": (".", ","),
}
COLUMN_LISTS = ("number", "category", "date", "text", "id", "ignore")
LEAST = {"words": 1, "landmarks": 1, "tuning_rows": 20, "seed": 0, "header_row": 0}
READING = ("encoding", "separator", "header_row", "sheet")


@dataclass(frozen=True)
class Options:
    """What is left at None is chosen from the data.

    Args:
        task: Whether the label holds `"classes"` or an `"amount"`.
        number: Columns to read as numbers. `category`, `date` and `text` are alike.
        id: Columns that name a row. They are no features, and are copied to the predictions.
        ignore: Columns to leave out.
        dates: `"dmy"` or `"mdy"`, for dates such as 01/02/2026.
        fill: What a gap among numbers becomes: the `"median"` or the `"mean"`.
        scale: `"standard"` gives each column of numbers unit variance; `"none"` leaves it.
        words: The most words to keep for each column of text.
        weights: `"balanced"` gives each class the same total weight, and `"none"` each row.
        score: What to tune for, under scikit-learn's name.
        model: `"linear"`, `"rbf"`, or `"mapped"`, which is RBF through Nyström features.
        C: The values of C to try.
        gamma: The values of γ to try, as multiples of one over the features' total variance.
        landmarks: How many Nyström features a mapped model has.
        tuning_rows: About how many rows to search the grid on, if there are more.
        group: A column, such as the patient, whose rows always share a fold.
        time: A column of dates or numbers. The model is then always tested on later rows.
        test: Hold back `"all"` the rows, a fifth at a time, or just one `"fifth"`.
        seed: Picks the folds and the samples.
        decimal: As in `read_table`. So are `encoding`, `separator`, `header_row` and `sheet`.
    """

    task: str | None = None
    number: Sequence[str] = ()
    category: Sequence[str] = ()
    date: Sequence[str] = ()
    text: Sequence[str] = ()
    id: Sequence[str] = ()
    ignore: Sequence[str] = ()
    dates: str | None = None
    fill: str = "median"
    scale: str = "standard"
    words: int | None = None
    weights: str | None = None
    score: str | None = None
    model: str | None = None
    C: Sequence[float] = ()
    gamma: Sequence[float] = ()
    landmarks: int | None = None
    tuning_rows: int = 3000
    group: str | None = None
    time: str | None = None
    test: str | None = None
    seed: int = 0
    decimal: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header_row: int | None = None
    sheet: str | None = None

    def __post_init__(self) -> None:
        for name in (*COLUMN_LISTS, "C", "gamma"):
            given = getattr(self, name)
            object.__setattr__(self, name, (given,) if isinstance(given, str | Real) else (*given,))
        for name, value in self.changed().items():
            if name in ALLOWED and value not in ALLOWED[name]:
                raise ValueError(
                    tr(
                        "{name} must be one of {names}, not {value!r}.",
                        name=name,
                        names=listing(ALLOWED[name]),
                        value=value,
                    )
                )
            if name in LEAST and not (isinstance(value, Integral) and int(value) >= LEAST[name]):
                raise ValueError(
                    tr(
                        "{name} must be a whole number from {least}, not {value!r}.",
                        name=name,
                        least=LEAST[name],
                        value=value,
                    )
                )
            if name in ("C", "gamma") and not all(map(_is_positive, value)):
                raise ValueError(
                    tr(
                        "{name} must list positive, finite numbers, not {value!r}.",
                        name=name,
                        value=value,
                    )
                )
        if self.group and self.time:
            raise ValueError(tr("Folds go by group or by time. Give one of the two."))

    def changed(self) -> dict[str, Any]:
        values = ((field, getattr(self, field.name)) for field in fields(self))
        return {field.name: value for field, value in values if value != field.default}


def _is_positive(value: object) -> bool:
    return isinstance(value, Real) and 0 < float(value) < math.inf


@dataclass(frozen=True)
class Decision:
    """A choice that was made, with the options that would overrule it."""

    text: str
    options: tuple[str, ...]

    @property
    def flags(self) -> str:
        return ", ".join(map(flag, self.options))


def flag(option: str) -> str:
    return "--" + option.replace("_", "-")
