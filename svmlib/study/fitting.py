"""The whole procedure: read, test, tune and fit."""

import shutil
import tempfile
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from svmlib.data.readers.files import FilePath
from svmlib.data.readers.sheet import Sheet
from svmlib.data.readers.wording import FileWarning
from svmlib.language import tr
from svmlib.solver.errors import ConvergenceWarning
from svmlib.study import storage
from svmlib.study.assessment import Assessment, Estimate, assess, estimate
from svmlib.study.cautions import Caution, cautions, strengths
from svmlib.study.dataset import Dataset, read_dataset
from svmlib.study.decisions import model_decisions, plan_decisions
from svmlib.study.model import Model
from svmlib.study.options import Decision, Options
from svmlib.study.predictor import Predictor
from svmlib.study.tuning import Say, Tuning, tune

LOCAL_BOOK = "http://127.0.0.1:8000/"
MOST_SHUFFLED_COLUMNS = 40


@dataclass(frozen=True)
class Study:
    """What `fit` found.

    Attributes:
        model: The final model, fitted on every row.
        estimate: Its `value` on untouched rows, the `low` and `high` ends of a 95% interval, the
            `trivial` guess's score, and whether it `beats_guessing`.
        decisions: Each choice that was made: its `text`, and the `options` that overrule it.
        cautions: Reasons to doubt the score, each with a `text`.
    """

    data: Dataset
    given: Options
    assessment: Assessment
    estimate: Estimate
    tuning: Tuning
    model: Model
    decisions: list[Decision]
    cautions: list[Caution]
    remarks: list[str]  # What the reader said about the file.

    def report(self, book: str = LOCAL_BOOK) -> str:
        """The report, as one page of HTML. Its links lead to the book at that address."""
        from svmlib.study.report import render  # Only this needs Jinja2.

        return render(self, book)

    def save(self, folder: FilePath, book: str = LOCAL_BOOK) -> None:
        """Write the model and `report.html` in a folder that is new or empty."""
        require_empty(folder := Path(folder))
        with tempfile.TemporaryDirectory() as draft:
            storage.save(self.model, Path(draft))
            Path(draft, "report.html").write_text(self.report(book), encoding="utf-8")
            shutil.copytree(draft, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)


def require_empty(folder: Path) -> None:
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise ValueError(
            tr("{folder} exists already, and is left as it is. Name a new folder.", folder=folder)
        )
    if blocked := next(filter(Path.is_file, folder.parents), None):
        raise ValueError(tr("{blocked} is not a folder. Name another place.", blocked=blocked))


def fit(
    file: FilePath | Sheet,
    label: str,
    *,
    progress: Say = lambda news: None,
    announce: Callable[[Decision], None] = lambda decision: None,
    **options: Any,
) -> Study:
    """Learn to predict the column `label` of a CSV file or workbook, and test how well that goes.

    Args:
        progress: Called with a few words on each stage.
        announce: Called with each choice as it is made.
        options: Any of `Options`.
    """
    given = Options(**options)
    with _file_remarks() as remarks:
        data = read_dataset(file, label, given)
    decisions = plan_decisions(data)
    for decision in decisions:
        announce(decision)
    strength, everything = strengths(data), np.arange(len(data.y))
    with warnings.catch_warnings():
        # A search meets hopeless settings. Their scores, which are measured, say so.
        warnings.simplefilter("ignore", ConvergenceWarning)
        found = assess(data, list(strength)[:MOST_SHUFFLED_COLUMNS], progress)
        is_nested = data.options.test == "all"
        tuning = tune(data, everything, progress) if is_nested else found.tuning
    for decision in (chosen := model_decisions(data, tuning)):
        announce(decision)
    progress(tr("fitting all {count:,} rows", count=len(everything)))
    predictor = Predictor.fit(data, everything, tuning.best)
    mean_error = 0 if data.target.classes else np.abs(found.predicted - data.y[found.rows]).mean()
    model, result = Model.of(data, predictor, float(mean_error)), estimate(data, found)
    doubts = cautions(data, strength, found, result)
    return Study(data, given, found, result, tuning, model, decisions + chosen, doubts, remarks)


@contextmanager
def _file_remarks() -> Iterator[list[str]]:
    """Notes the reader's warnings for the report, and still gives them."""
    remarks: list[str] = []
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        yield remarks
    for warning in caught:
        warnings.warn(warning.message, stacklevel=4)
        if isinstance(warning.message, FileWarning):
            remarks.append(warning.message.plain)
