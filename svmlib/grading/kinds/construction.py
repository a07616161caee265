"""Exercises with many right answers: find an example, or a counterexample."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from svmlib.grading.kinds.draw import Numbers
from svmlib.grading.kinds.exercise import Result, show
from svmlib.grading.kinds.numeric import Numeric
from svmlib.grading.kinds.reading import Shape, describe
from svmlib.language import tr
from svmlib.language.joining import sentences

MAX_MAGNITUDE = 1e4
MAX_NUMBERS = 200


@dataclass(frozen=True)
class Requirement:
    """`holds(answer, numbers)` must be true, or the answer gets `hint`.

    `broken_by(numbers)` is an answer that meets the earlier requirements and fails this one.
    """

    hint: str
    holds: Callable[[Any, Numbers], Any]
    broken_by: Callable[[Numbers], Any]


@dataclass(frozen=True, kw_only=True)
class Construction(Numeric):
    """Find numbers of the given shape that meet every requirement.

    `solution` gives one such answer. `report(answer, numbers)` says what an answer amounts to.
    """

    shape: Shape
    solution: Callable[[Numbers], Any]
    requirements: Sequence[Requirement]
    report: Callable[[Any, Numbers], str] = lambda answer, numbers: ""

    def starter(self) -> str:
        return f"{self.name} = ...  # {describe(self.shape)}"

    def solution_code(self, seed: int) -> str:
        return f"{self.name} = {show(self.solution(self.variant(seed)), digits=10)}"

    def wrong_answers(self, seed: int) -> list[tuple[object, str]]:
        numbers = self.variant(seed)
        return [(rule.broken_by(numbers), rule.hint) for rule in self.requirements]

    def _judge(self, answer: object, seed: int, secret: str) -> Result:
        given, numbers = self._read(answer, self.shape), self.variant(seed)
        # Beyond these bounds rounding, not mathematics, would decide the verdict.
        if given.size > MAX_NUMBERS or np.abs(given).max() > MAX_MAGNITUDE:
            detail = tr(
                "Find a smaller example: at most {count} numbers, each within ±{size:g}.",
                count=MAX_NUMBERS,
                size=MAX_MAGNITUDE,
            )
            return Result("wrong", detail, steps=self.steps)
        report = self.report(given, numbers)
        for rule in self.requirements:
            if not rule.holds(given, numbers):
                detail = sentences(tr("Your answer reads as {value}.", value=show(given)), report)
                return Result("wrong", detail, rule.hint)
        return Result("correct", report)
