"""A finished model, which answers for the rows of a new file."""

import csv
import io
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np

from svmlib.base.spreadsheet import as_cell
from svmlib.data.readers.files import FilePath
from svmlib.data.readers.sheet import Sheet
from svmlib.data.readers.wording import FileFault, listing
from svmlib.kernels.vectors import Points
from svmlib.language import tr
from svmlib.solver.gram import spans
from svmlib.study import fields, splitting
from svmlib.study.dataset import Dataset, Values, open_sheet
from svmlib.study.encoding import Numbers
from svmlib.study.fields import Field
from svmlib.study.options import Options
from svmlib.study.predictor import Predictor
from svmlib.study.target import Target

KEPT_ROWS = 500
BLOCK_ROWS = 2000


@dataclass(frozen=True)
class Predictions:
    """One entry for each row of the file, in its order.

    Attributes:
        rows: Each row's number, as a spreadsheet shows it.
        ids: The file's identifying columns, by name.
        prediction: The class as the training file spelt it, or the amount.
        score: For two classes, the SVM's score, which is positive for the rarer. For more, the
            winner's lead over the next. For an amount, the mean error on untouched rows.
        far: Whether the row is unlike the training rows, so that its prediction means little.
    """

    rows: np.ndarray
    ids: dict[str, np.ndarray]
    prediction: np.ndarray
    score: np.ndarray
    far: np.ndarray

    def as_csv(self) -> str:
        ours = {
            "prediction": [p if isinstance(p, str) else f"{p:.8g}" for p in self.prediction],
            "score": [f"{value:.4g}" for value in self.score],
            "far": np.where(self.far, "yes", "no"),
            "row": self.rows,
        }
        theirs = {name + " (file)" * (name in ours): cells for name, cells in self.ids.items()}
        text, columns = io.StringIO(), theirs | ours
        lines = [columns, *zip(*columns.values(), strict=True)]
        csv.writer(text).writerows(map(as_cell, line) for line in lines)
        return text.getvalue()

    def save(self, path: FilePath) -> None:
        """Write a new CSV file. One that exists is never replaced."""
        # The mark at the start makes Excel read the file as UTF-8.
        with Path(path).open("x", newline="", encoding="utf-8-sig") as file:
            file.write(self.as_csv())


@dataclass(frozen=True)
class Model:
    """All that is needed to treat new rows exactly as the training rows were treated."""

    fields: list[Field]
    target: Target
    predictor: Predictor
    known: np.ndarray  # A sample of the encoded training rows.
    reach: float  # A row further than this from all of them is far.
    rarer: int  # The class that a positive score favours, if there are two.
    mean_error: float  # Of an amount, on untouched rows.

    @classmethod
    def of(cls, data: Dataset, predictor: Predictor, mean_error: float) -> Self:
        everything = np.arange(len(data.y))
        kept, others = (splitting.sample(data, everything, n) for n in (KEPT_ROWS, 4 * KEPT_ROWS))
        known = predictor.encoder.encode(data.values, kept).astype(np.float32)
        distances = _distances(predictor.encoder.encode(data.values, others), known)
        distances[others[:, None] == kept] = np.inf
        reach = 1.25 * float(np.quantile(distances.min(axis=1), 0.995)) + 1e-3
        rarer = int(np.sum(data.y == 1) <= np.sum(data.y == 0))
        return cls(data.fields, data.target, predictor, known, reach, rarer, mean_error)

    def predict(self, file: FilePath | Sheet, **options: Any) -> Predictions:
        """Answer for every row. The `options` say how to read the file, as for `fit`."""
        reading = Options(**options)
        needed = list(self.predictor.encoder.steps)
        sheet = open_sheet(file, [*needed, self.target.name], reading)
        if absent := [name for name in needed if not sheet.matches(name)]:
            raise FileFault(
                tr(
                    "{file} lacks the column(s) {absent}, which the model was fitted on. It "
                    "has {names}. Add each, even if it is empty, or fit again without it.",
                    file=sheet.name,
                    absent=listing(absent),
                    names=listing(sheet.header, 30),
                )
            )
        values, n = self._read(sheet, reading), len(sheet.rows)
        blocks = [self._answer(values, np.arange(n)[rows]) for rows in spans(n, BLOCK_ROWS)]
        ids = {name: cells for name, cells in values.items() if name not in needed}
        return Predictions(
            np.array(sheet.rows), ids, *map(np.concatenate, zip(*blocks, strict=True))
        )

    def _read(self, sheet: Sheet, options: Options) -> Values:
        styles = {"number": options.decimal or fields.usual_mark(sheet), "date": options.dates}
        values = {}
        for field in self.fields:
            if field.kind != "ignore" and sheet.matches(field.name):
                styled = replace(field, style=styles.get(field.kind) or field.style)
                values[field.name], _ = fields.read_values(
                    sheet, sheet.find(field.name), styled, True
                )
        return values

    def _answer(
        self, values: Values, rows: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        X, classes = self.predictor.encoder.encode(values, rows), self.target.classes
        far = _distances(X, self.known).min(axis=1) > self.reach
        # Among many columns, one wild value adds little to the distance.
        for name, step in self.predictor.encoder.steps.items():
            if type(step) is Numbers:
                far |= (
                    np.abs(values[name][rows] - (step.low + step.high) / 2) > step.high - step.low
                )
        if not classes:
            return self.predictor.predict(X), np.full(len(X), self.mean_error), far
        scores = self.predictor.scores(X, len(classes))
        lead = scores[:, self.rarer] if len(classes) == 2 else np.diff(np.sort(scores))[:, -1]
        return np.array(classes, object)[scores.argmax(axis=1)], lead, far


def _distances(A: np.ndarray, B: np.ndarray) -> np.ndarray:
    P, Q = Points.of(A), Points.of(B)
    return np.sqrt((P.squares[:, None] + Q.squares - 2 * P.dot(Q)).clip(0))
