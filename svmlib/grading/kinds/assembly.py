"""Exercises whose answer calls the learner's answers to earlier ones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from svmlib.grading.kinds.exercise import Result
from svmlib.grading.kinds.function import Function
from svmlib.language import tr
from svmlib.language.joining import listed


@dataclass(frozen=True, kw_only=True)
class Assembly(Function):
    """A function that may call the answers to its `parts`. A fault in one costs only that one."""

    parts: tuple[Function, ...]

    def solution_code(self, seed: int) -> str:
        pieces = [part.solution_code(seed) for part in self.parts]
        return "\n\n\n".join([super().solution_code(seed), *pieces])

    def _judge(self, answer: object, seed: int, secret: str) -> Result:
        scope = getattr(answer, "__globals__", {})
        judge = partial(super()._judge, answer, seed, secret)
        # For marks, the book's parts go first, in case one of the student's never returns.
        if secret and (result := _lending(self.parts, scope, judge)).passed:
            return result
        absent = [part for part in self.parts if part.name not in scope]
        if (result := _lending(absent, scope, judge)).passed:
            return result
        faulty = [part for part in self.parts if not part.judge_in(scope, seed).passed]
        return _lending(faulty, scope, judge)


def _lending(parts: Sequence[Function], scope: dict, judge: Callable[[], Result]) -> Result:
    """The verdict while the book's `parts` stand in for the learner's."""
    own = {part.name: scope[part.name] for part in parts if part.name in scope}
    scope.update({part.name: part.solution for part in parts})
    try:
        result = judge()
    finally:
        for part in parts:
            del scope[part.name]
        scope.update(own)
    if not parts or result.status == "unanswered":
        return result
    note = tr("It ran with the book's {names}.", names=listed(part.name for part in parts))
    return replace(result, detail=f"{result.detail}\n{note}")
