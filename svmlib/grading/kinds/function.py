"""Exercises whose answer is a Python function."""

import ast
import copy
import inspect
import re
import reprlib
import textwrap
import traceback
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any
from unicodedata import east_asian_width

import numpy as np

from svmlib.grading.errors import GradingError
from svmlib.grading.kinds.draw import Draw
from svmlib.grading.kinds.exercise import Exercise, Mistake, Result
from svmlib.grading.kinds.reading import UnreadableError, as_floats
from svmlib.language import tr

TRIALS = 12
EDGE_CASE_CREDIT = 0.5


def close(value: np.ndarray, expected: np.ndarray, *inputs: object) -> bool:
    """Equal to about four decimals. A column counts as a row, and [x] as x."""
    value, expected = value.squeeze(), expected.squeeze()
    if value.shape != expected.shape:
        return False
    return bool((value == expected).all()) or np.allclose(value, expected, rtol=1e-4, atol=1e-4)


@dataclass(frozen=True, kw_only=True)
class Function(Exercise):
    """Write a function, which is tried on drawn `inputs` and on the `edge_cases`.

    The signature and docstring of `solution` are the starter. Where several values are right,
    `same(value, expected, *inputs)` says whether two of them are as good as each other.
    """

    solution: Callable[..., Any]
    inputs: Callable[[Draw], tuple]
    edge_cases: Sequence[tuple] = ()
    mistakes: Sequence[Mistake] = ()
    same: Callable[..., bool] = close

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.name.isidentifier():
            raise GradingError(
                tr("{id}: write the solution with def, so that it has a name.", id=self.id)
            )

    @property
    def name(self) -> str:
        return self.solution.__name__

    def starter(self) -> str:
        source = self.solution_code(0)
        definition: Any = ast.parse(source).body[0]
        first = definition.body[0]
        last_kept = first.end_lineno if ast.get_docstring(definition) else first.lineno - 1
        return "\n".join([*source.splitlines()[:last_kept], "    return ..."])

    def solution_code(self, seed: int) -> str:
        """The solution's source, without the annotations, which would crowd a learner's editor."""
        source = textwrap.dedent(inspect.getsource(self.solution)).rstrip()
        definition: Any = ast.parse(source).body[0]
        for argument in ast.walk(definition.args):
            if isinstance(argument, ast.arg):
                argument.annotation = None
        body = source.splitlines()[definition.body[0].lineno - 1 :]
        for remark in remarks(self.solution) if self.translated_from else ():
            body = [line.replace(remark, tr(remark)) for line in body]
        return "\n".join([f"def {self.name}({ast.unparse(definition.args)}):", *body])

    def worked_solution(self, seed: int) -> str:
        return f"{super().worked_solution(seed)}\n\n```python\n{self.solution_code(seed)}\n```"

    def wrong_answers(self, seed: int) -> list[tuple[object, str]]:
        return [(mistake.solution, mistake.hint) for mistake in self.mistakes]

    def cases(self, seed: int, secret: str = "") -> list[tuple]:
        """The arguments to try, the shortest first, so that a failure is easy to follow."""
        draw = Draw(f"{self.id}/{seed}/inputs/{secret}")
        drawn = [self.inputs(draw) for _ in range(TRIALS)]
        return [*sorted(drawn, key=lambda case: sum(map(np.size, case))), *self.edge_cases]

    def _judge(self, answer: object, seed: int, secret: str) -> Result:
        if not callable(answer):
            raise UnreadableError(
                tr(
                    "{name} should be a function, but it is {value}.",
                    name=self.name,
                    value=_brief(answer),
                )
            )
        cases = self.cases(seed, secret)
        values = [_call(answer, case) for case in cases]
        if all(value is ... for value in values):
            return Result("unanswered")
        for value, case in zip(values, cases, strict=True):
            expected = self.solution(*_copied(case))
            if _sound(value) is None or not self._matches(value, expected, case):
                detail = self._failure(answer, case, value, expected)
                credit = EDGE_CASE_CREDIT * (bool(secret) and self._mostly_works(answer, secret))
                if hint := self._hint(values, cases):
                    return Result("wrong", detail, hint, credit=credit)
                return Result("wrong", detail, _nudge(value, expected), self.steps, credit)
        return Result("correct", tr("It passed all {count} trials.", count=len(cases)))

    def _mostly_works(self, answer: Callable, secret: str) -> bool:
        """The inputs do not depend on the seed, so two students' like faults earn alike."""
        return all(
            self._matches(_call(answer, case), self.solution(*_copied(case)), case)
            for case in self.cases(0, secret)[:TRIALS]
        )

    def _matches(self, value: object, expected: object, case: tuple) -> bool:
        given, wanted = _sound(value), _sound(expected)
        if given is None or wanted is None:
            return given is wanted
        return bool(self.same(given, wanted, *case))

    def _hint(self, values: list[object], cases: list[tuple]) -> str:
        for mistake in self.mistakes:
            trials = zip(values, cases, strict=True)
            if all(self._matches(got, _call(mistake.solution, case), case) for got, case in trials):
                return mistake.hint
        return ""

    def _failure(self, answer: Callable, case: tuple, value: object, expected: object) -> str:
        names = inspect.signature(self.solution).parameters
        lines = [_labelled(f"  {name} = ", item) for name, item in zip(names, case, strict=False)]
        if isinstance(value, BaseException):
            filename = getattr(getattr(answer, "__code__", None), "co_filename", "")
            lines.append(tr("it raised {error}", error=describe_error(value, filename)))
        else:
            lines.append(_labelled(tr("it returned  {value}", value=""), value))
        label = tr("expected     {value}", value="")
        if self.same is not close:
            label = tr("one right answer is {value}", value="")
        opening = tr("{name} was called with", name=self.name)
        return "\n".join([opening, *lines, _labelled(label, expected)])


def remarks(function: Callable) -> list[str]:
    """The prose in its source: the docstring, and the comments."""
    comments = re.findall(r"(?m) # (.+)$", inspect.getsource(function))
    return [*filter(None, [function.__doc__]), *comments]


def describe_error(error: BaseException, filename: str) -> str:
    """The error's name and message, and the last line that it passed in the learner's file."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == filename]
    name = type(error).__name__
    where = tr("{error} on line {line}", error=name, line=lines[-1]) if lines else name
    return f"{where}: {str(error)[:500]}".removesuffix(": ")


def _call(function: Callable, case: tuple) -> object:
    """What the function returns, or the exception that it raises."""
    try:
        with warnings.catch_warnings(action="ignore"):
            value = function(*_copied(case))
    except (Exception, SystemExit) as error:
        return error
    # The function may hand back the same array each time, and change it on the next call.
    return value.copy() if isinstance(value, np.ndarray | list) else value


def _copied(case: tuple) -> list:
    return [item.copy() if isinstance(item, np.ndarray) else copy.deepcopy(item) for item in case]


def _sound(value: object) -> np.ndarray | None:
    """The value as floats, or None if it is an error, holds a NaN or is not made of numbers."""
    numbers = as_floats(value)
    return None if numbers is None or np.isnan(numbers).any() else numbers


def _nudge(value: object, expected: Any) -> str:
    if value is None:
        return tr("A function that ends without `return` gives None. Printing is not returning.")
    numbers = as_floats(value)
    if numbers is not None and numbers.squeeze().shape != np.squeeze(expected).shape:
        return tr(
            "Your result has shape {given}; the one shown has {wanted}.",
            given=numbers.shape,
            wanted=np.shape(expected),
        )
    return ""


def _labelled(label: str, value: object) -> str:
    # A Chinese character is two columns wide, and so is the space that stands under it.
    indent = "".join("\u3000" if east_asian_width(sign) in "WF" else " " for sign in label)
    return label + _brief(value).replace("\n", "\n" + indent)


def _brief(value: object) -> str:
    if as_floats(value) is None:
        return reprlib.repr(value)
    array = np.asarray(value)
    return np.array2string(array, 60, precision=6, suppress_small=True, separator=", ")[:2000]
