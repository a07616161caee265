"""A user's table, read column by column. Nothing here is learnt from the rows, or tuned."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from svmlib.data.readers.files import FilePath, read_bytes
from svmlib.data.readers.sheet import Sheet, read_sheet
from svmlib.data.readers.wording import FileFault, listing, row_list, warn
from svmlib.language import tr
from svmlib.study import fields
from svmlib.study.fields import FEATURE_KINDS, Field
from svmlib.study.options import AMOUNT_SCORES, CLASS_SCORES, COLUMN_LISTS, READING, Options
from svmlib.study.target import Target, read_target

FEWEST_ROWS = 20
Values = dict[str, np.ndarray]  # By the column's name, with an entry for each row.


@dataclass(frozen=True)
class Dataset:
    file: str
    fields: list[Field]
    values: Values
    target: Target
    y: np.ndarray
    rows: np.ndarray  # As a spreadsheet numbers them.
    groups: np.ndarray  # Rows with the same number always share a fold.
    times: np.ndarray | None
    originals: np.ndarray  # For each row, the first one with the same features.
    options: Options  # With the task, the weights, the score and the test filled in.

    @property
    def features(self) -> list[Field]:
        return [field for field in self.fields if field.kind in FEATURE_KINDS]

    @property
    def copies(self) -> np.ndarray:
        """The rows that repeat an earlier one, unless the columns are so few that many must."""
        copies = np.flatnonzero(self.originals != np.arange(len(self.y)))
        variety = sum(np.log(len(set(map(str, self.values[f.name][:2000])))) for f in self.features)
        return copies if variety > 3 * np.log(len(self.y)) else copies[:0]


def open_sheet(file: FilePath | Sheet, expected: list[str], options: Options) -> Sheet:
    if isinstance(file, Sheet):
        return file
    reading = {name: getattr(options, name) for name in READING}
    return read_sheet(read_bytes(file), Path(file).name, expected=expected, **reading)


def read_dataset(file: FilePath | Sheet, label: str, options: Options) -> Dataset:
    sheet = open_sheet(file, [label], options)
    label_place, mark = sheet.find(label), options.decimal or fields.usual_mark(sheet)
    cells, labelled = fields.filled_cells(sheet, label_place)
    y, target = read_target(cells, options.task, mark)
    if not labelled.all():
        skipped = np.array(sheet.rows)[~labelled].tolist()
        warn(
            tr(
                "{file}: left out {rows}, which had no {label!r}.",
                file=sheet.name,
                rows=row_list(skipped),
                label=target.name,
            )
        )
    if len(y) < FEWEST_ROWS:
        raise FileFault(
            tr(
                "{file} has {count} rows with a label, too few to tune a model and test it. "
                "Collect at least {limit}.",
                file=sheet.name,
                count=len(y),
                limit=FEWEST_ROWS,
            )
        )

    def read(place: int, kind: str) -> tuple[np.ndarray, Field]:
        style = {"number": mark, "date": options.dates}.get(kind)
        values, field = fields.read_values(
            sheet, place, Field(sheet.header[place], kind, "", style)
        )
        return values[labelled], field

    found, values = [], {}
    for place, kind in _kinds(sheet, label_place, options).items():
        field = Field(sheet.header[place], kind)
        if kind != "ignore":
            sheet.find(field.name)  # Refuses a name that two columns share.
            values[field.name], field = read(place, kind)
        found.append(field)
    features = [values[field.name] for field in found if field.kind in FEATURE_KINDS]
    if not features:
        raise FileFault(
            tr(
                "{file} has no column to predict {label!r} from: the others are empty, "
                "constant, identifiers or left out. Add some.",
                file=sheet.name,
                label=target.name,
            ),
            number=tr("Or say what a column holds, as in number=['age']."),
        )
    originals, times = _first_alike(features), None
    if options.time:
        place = sheet.find(options.time)
        kind = fields.guess_kind(fields.filled_cells(sheet, place)[0], len(sheet.rows))
        times = _without_gaps(read(place, "date" if kind == "date" else "number")[0], options.time)
    data = Dataset(
        sheet.name, found, values, target, y, cells.rows, np.arange(len(y)), times, originals,
        _completed(options, y, target),
    )  # fmt: skip
    if options.group:
        names = read(sheet.find(options.group), "category")[0]
        return replace(data, groups=_first_alike([_without_gaps(names, options.group)]))
    return replace(data, groups=originals) if len(data.copies) else data


def _kinds(sheet: Sheet, label_place: int, options: Options) -> dict[int, str]:
    given: dict[int, str] = {}
    for kind in COLUMN_LISTS:
        for name in getattr(options, kind):
            if given.setdefault(place := sheet.find(name), kind) != kind or place == label_place:
                raise ValueError(tr("Column {name!r} is given two roles. Give it one.", name=name))
    for name in filter(None, [options.group, options.time]):
        given.setdefault(sheet.find(name), "id")
    kinds = {}
    for place, name in enumerate(sheet.header):
        if place in given:
            kinds[place] = given[place]
        elif place != label_place:
            kinds[place] = fields.guess_kind(fields.filled_cells(sheet, place)[0], len(sheet.rows))
            if name in sheet.unnamed and kinds[place] != "id":
                kinds[place] = "ignore"  # Another file's could not be matched to it.
    return kinds


def _first_alike(columns: list[np.ndarray]) -> np.ndarray:
    """For each row, the first row that is equal to it in all these columns."""
    first = np.zeros(len(columns[0]), int)
    for values in columns:
        keys = values if values.dtype != object else np.array([hash(str(v)) for v in values])
        pairs = first * len(first) + np.unique(keys, return_inverse=True)[1]
        _, starts, places = np.unique(pairs, return_index=True, return_inverse=True)
        first = starts[places]
    return first


def _without_gaps(values: np.ndarray, name: str) -> np.ndarray:
    if count := np.sum(values == "" if values.dtype == object else np.isnan(values)):
        raise FileFault(
            tr(
                "Column {name!r} decides the folds, but has no usable value in {count:,} "
                "row(s). Fill them in, or delete those rows.",
                name=name,
                count=count,
            )
        )
    return values


def _completed(options: Options, y: np.ndarray, target: Target) -> Options:
    test = "fifth" if options.time else options.test or ("all" if len(y) <= 2500 else "fifth")
    if target.classes:
        counts = np.bincount(y)
        weights = options.weights or ("balanced" if counts.max() >= 3 * counts.min() else "none")
        score = options.score or ("balanced_accuracy" if weights == "balanced" else "accuracy")
        task, allowed = "classes", CLASS_SCORES
    else:
        task, weights, score, allowed = "amount", "none", options.score or "r2", AMOUNT_SCORES
    if score not in allowed:
        raise ValueError(
            tr(
                "For {task}, score must be one of {names}, not {score!r}.",
                task=task,
                names=listing(allowed),
                score=score,
            )
        )
    return replace(options, task=task, weights=weights, score=score, test=test)
