"""Exercises whose answer is a number, or a few numbers in a stated order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from svmlib.grading.errors import GradingError
from svmlib.grading.kinds.draw import Draw, Numbers
from svmlib.grading.kinds.exercise import Mistake, Result, show
from svmlib.grading.kinds.numeric import Numeric
from svmlib.grading.kinds.reading import describe, refuse_thousands
from svmlib.language import tr
from svmlib.language.joining import listed


@dataclass(frozen=True, kw_only=True)
class Number(Numeric):
    """Work out a value. `solution` and each mistake take the variant's numbers."""

    solution: Callable[[Numbers], Any]
    mistakes: Sequence[Mistake] = ()

    def variant(self, seed: int) -> Numbers:
        """The first draw on which no mistake gives the right value, or another mistake's."""
        draw = Draw(f"{self.id}/{seed}")
        solutions = [self.solution, *(mistake.solution for mistake in self.mistakes)]
        for _ in range(200):
            numbers = self.numbers(draw)
            values = [np.asarray(solution(numbers), dtype=float) for solution in solutions]
            if not any(_near(a, b) for a, b in combinations(values, 2)):
                return numbers
        raise GradingError(
            tr("{id}: a mistake stays within 10% of the solution or of another.", id=self.id)
        )

    def starter(self) -> str:
        return f"{self.name} = ...  # {describe(np.shape(self.solution(self.variant(0))))}"

    def solution_code(self, seed: int) -> str:
        return f"{self.name} = {show(self.solution(self.variant(seed)))}"

    def wrong_answers(self, seed: int) -> list[tuple[object, str]]:
        numbers = self.variant(seed)
        return [(mistake.solution(numbers), mistake.hint) for mistake in self.mistakes]

    def _judge(self, answer: object, seed: int, secret: str) -> Result:
        expected = np.asarray(self.solution(self.variant(seed)), dtype=float)
        given = self._read(answer, expected.shape)
        right = _agree(given, expected)
        if right.all():
            return Result("correct")
        detail, credit = tr("Your answer reads as {value}.", value=show(given)), float(right.mean())
        for wrong, hint in self.wrong_answers(seed):
            if _agree(given, np.asarray(wrong, dtype=float)).all():
                return Result("wrong", detail, hint, credit=credit)
        if expected.shape == ():
            refuse_thousands(answer)
        return Result("wrong", detail, _nudge(given, expected), self.steps, credit)


def _nudge(given: np.ndarray, expected: np.ndarray) -> str:
    right = _agree(given, expected)
    if right.any():
        places = listed(np.flatnonzero(~right) + 1)
        return tr("Part of it is right. Look again at entry {places}.", places=places)
    if (abs(expected) < 1).all() and _agree(given / 100, expected).all():
        return tr("If that is a percentage, give it as a fraction.")
    if _near(given, expected) and (expected % 1).any():
        return tr("If you rounded, keep three significant figures.")
    return ""


def _near(a: np.ndarray, b: np.ndarray) -> bool:
    return bool(np.all(np.abs(a - b) <= 0.1 * np.maximum(np.abs(a), np.abs(b)) + 1e-6))


@np.vectorize
def _agree(given: float, expected: float) -> bool:
    """Whether `given` is `expected`, sensibly rounded. A whole number needs no rounding."""
    error = abs(given - expected)
    if abs(expected - round(expected)) < 1e-9:
        return error <= 1e-4
    if error <= min(0.005 * abs(expected), 0.05):
        return True
    decimals = max(1, 1 - int(np.floor(np.log10(abs(expected)))))  # two significant figures
    is_rounded = abs(given - round(given, decimals)) <= 1e-12 * abs(given)  # 1.1% is not 0.011
    return is_rounded and error <= 0.5000001 * 10.0**-decimals
