"""Exercises whose answer learns from a table, and must reach a target on rows that it never saw."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svmlib.data.sets.downloads import DownloadError
from svmlib.grading.errors import GradingError
from svmlib.grading.kinds.draw import Draw, Numbers
from svmlib.grading.kinds.exercise import Result
from svmlib.grading.kinds.function import Function, describe_error
from svmlib.grading.kinds.reading import UnreadableError, as_floats
from svmlib.language import tr
from svmlib.language.phrases import Phrase, said


@dataclass(frozen=True, kw_only=True)
class Project(Function):
    """Write a function of the training rows and of new rows that lack the column `label`.

    `table(held_back=…)` gives either set, as a dict of columns. `measure(truth, answers)` is the
    score, and `wording` shows one, as in "an accuracy of {:.1%}". Every seed has the same rows.
    """

    table: Callable[..., dict[str, np.ndarray]]
    label: str
    measure: Callable[[np.ndarray, np.ndarray], float]
    wording: str
    target: float
    lower_is_better: bool = False
    inputs: Callable[[Draw], tuple] = lambda draw: ()

    def variant(self, seed: int) -> Numbers:
        # The grader asks for this before it starts a kernel, which could not download the table.
        rows = len(self._rows()[1][self.label])
        return Numbers(rows=f"{rows:,}", target=self._goal())

    def _rows(self) -> tuple[dict[str, np.ndarray], dict[str, np.ndarray]]:
        try:
            return self.table(), self.table(held_back=True)
        except DownloadError as error:
            raise GradingError(
                tr("{id} needs its data. {error}", id=self.id, error=error)
            ) from None

    def _goal(self) -> Phrase:
        if self.lower_is_better:
            return Phrase("{score} or less", score=self._worded(self.target))
        return Phrase("{score} or more", score=self._worded(self.target))

    def _worded(self, score: float) -> Phrase:
        return Phrase(self.wording, score)

    def _judge(self, answer: object, seed: int, secret: str) -> Result:
        if not callable(answer):
            raise UnreadableError(
                tr("{name} should be a function of train and new.", name=self.name)
            )
        train, new = self._rows()
        truth = new.pop(self.label)
        # In an order that only the grader knows, so that a stored list of answers is no use.
        order = np.random.default_rng(zlib.crc32(secret.encode())).permutation(len(truth))
        try:
            value = answer(train, {name: column[order] for name, column in new.items()})
        except (Exception, SystemExit) as error:
            filename = getattr(getattr(answer, "__code__", None), "co_filename", "")
            problem = describe_error(error, filename)
            return Result("wrong", tr("{name} raised {error}", name=self.name, error=problem))
        if value is ...:
            return Result("unanswered")
        score = self.measure(truth, self._one_for_each(value, len(truth))[np.argsort(order)])
        detail = tr(
            "On {rows:,} held-back rows it has {score}. The target is {goal}.",
            rows=len(truth),
            score=said(self._worded(score)),
            goal=said(self._goal()),
        )
        if score <= self.target if self.lower_is_better else score >= self.target:
            return Result("correct", detail)
        return Result("wrong", detail, steps=self.steps)

    def _one_for_each(self, value: object, count: int) -> np.ndarray:
        numbers = as_floats(value)
        if numbers is None:
            fault = tr(
                "it returned a value of type {kind} that is not all numbers",
                kind=type(value).__name__,
            )
        elif numbers.squeeze().shape != (count,):
            fault = tr("its result has shape {shape}", shape=numbers.shape)
        elif not np.isfinite(numbers).all():
            fault = tr("its result holds NaN or infinity")
        else:
            return numbers.squeeze()
        raise UnreadableError(
            tr(
                "{name} must return one number for each of the {count:,} new rows, but {fault}.",
                name=self.name,
                count=count,
                fault=fault,
            )
        )
