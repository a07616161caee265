"""What every kind of exercise has in common."""

import inspect
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, ClassVar, Literal

import numpy as np

from svmlib.grading.errors import GradingError
from svmlib.grading.kinds.draw import Draw, Numbers
from svmlib.grading.kinds.reading import UnreadableError
from svmlib.language import tr, translatable
from svmlib.language.joining import sentences
from svmlib.language.phrases import said

IMPORTS = "import numpy as np\nfrom numpy import exp, sqrt  # noqa: F401"
"""What an answer may use without importing it, on the page and in a notebook alike."""

_VERDICTS = {
    "correct": translatable("✓ Correct."),
    "wrong": translatable("✗ Not yet."),
    "unreadable": translatable("? Not understood."),
    "unanswered": translatable("○ Not answered yet."),
}


@dataclass(frozen=True)
class Result:
    """The verdict on one answer. Its texts are plain: neither Markdown nor HTML."""

    status: Literal["correct", "wrong", "unreadable", "unanswered"]
    detail: str = ""
    hint: str = ""
    steps: Sequence[str] = ()
    """The steps to show. `judge` gives them all, if no known mistake explains a wrong answer."""
    credit: float = field(default=0.0, compare=False)
    """The share of the points that a wrong answer earns, where partial credit is given."""

    @property
    def passed(self) -> bool:
        return self.status == "correct"

    def __str__(self) -> str:
        verdict = sentences(tr(_VERDICTS[self.status]), self.detail).strip()
        hint = [tr("Hint: {hint}", hint=self.hint)] if self.hint else []
        steps = [
            tr("Step {number}: {step}", number=number, step=step)
            for number, step in enumerate(self.steps, start=1)
        ]
        return "\n".join([verdict, *hint, *steps])


@dataclass(frozen=True)
class Mistake:
    """A known wrong solution, called as the right one is. Answers like it get `hint`."""

    hint: str
    solution: Callable[..., Any]


@dataclass(frozen=True, kw_only=True)
class Exercise(ABC):
    """One exercise. A seed picks the variant; the book itself uses seed 0.

    `prompt` and `explanation` are Markdown, in which `<<name>>` stands for one of the `numbers`.
    """

    id: str
    title: str
    prompt: str
    explanation: str
    points: int = 1
    numbers: Callable[[Draw], Numbers] = lambda draw: Numbers()
    steps: tuple[str, ...] = ()
    """Plain-text nudges, in order, for a wrong answer that no known mistake explains."""
    section: str = ""
    """What to teach again if a class gets it wrong. The book's are in exercises/_sections.py."""
    # No field, since nobody gives it: `translated` sets it on its copy.
    translated_from: ClassVar["Exercise | None"] = None

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)+", self.id):
            raise GradingError(
                tr("The id {id!r} must be lower-case words joined by hyphens.", id=self.id)
            )
        if not (isinstance(self.points, int) and self.points > 0):
            raise GradingError(tr("{id}: points must be a positive whole number.", id=self.id))
        if isinstance(self.steps, str):
            raise GradingError(
                tr('{id}: steps must be a tuple, such as ("First…", "Then…").', id=self.id)
            )

    @property
    def name(self) -> str:
        """The name under which a notebook holds the answer."""
        return self.id.replace("-", "_")

    @property
    def original(self) -> "Exercise":
        """The exercise as it was written."""
        return self.translated_from or self

    def variant(self, seed: int) -> Numbers:
        return self.numbers(Draw(f"{self.id}/{seed}"))

    def question(self, seed: int) -> str:
        return self._fill(self.prompt, seed)

    def worked_solution(self, seed: int) -> str:
        return self._fill(self.explanation, seed)

    @abstractmethod
    def starter(self) -> str:
        """The code that the learner completes."""

    @abstractmethod
    def solution_code(self, seed: int) -> str:
        """The starter, completed."""

    @abstractmethod
    def wrong_answers(self, seed: int) -> list[tuple[object, str]]:
        """Each known wrong answer, with the hint that it should draw."""

    @abstractmethod
    def _judge(self, answer: Any, seed: int, secret: str) -> Result: ...

    def judge(self, answer: object, seed: int = 0, secret: str = "") -> Result:
        """The verdict on `answer`. Another `secret` tries a function on other inputs."""
        if _is_blank(answer):
            return Result("unanswered")
        try:
            with np.errstate(all="ignore"):
                return self._judge(answer, seed, secret)
        except UnreadableError as error:
            return Result("unreadable", str(error))

    def judge_in(self, namespace: Mapping[str, object], seed: int, secret: str = "") -> Result:
        """The verdict on the answer that some code has left in `namespace`."""
        if self.name not in namespace:
            absent = tr("Nothing is called {name}. Keep the name as given.", name=self.name)
            return Result("unanswered", absent)
        return self.judge(namespace[self.name], seed, secret)

    def _fill(self, template: str, seed: int) -> str:
        if re.search(r"[\a\b\f\v\r]|\S *\t", template):
            raise GradingError(
                tr(
                    "{id}: Python took a backslash in its text, as in \\beta, for a control "
                    'character. Write text that has LaTeX as r"...".',
                    id=self.id,
                )
            )
        values = vars(self.variant(seed))
        text = inspect.cleandoc(template)
        if missing := set(re.findall(r"<<(\w+)>>", text)) - set(values):
            raise GradingError(
                tr(
                    "{id}: its numbers have no {names}.",
                    id=self.id,
                    names=", ".join(sorted(missing)),
                )
            )
        return re.sub(r"<<(\w+)>>", lambda match: self._shown(values[match[1]]), text)

    def _shown(self, value: object) -> str:
        return show(said(value) if self.translated_from else value)


def fresh_namespace() -> dict[str, Any]:
    namespace = {"__name__": "__main__"}
    exec(IMPORTS, namespace)
    return namespace


def show(value: Any, digits: int = 5) -> str:
    """A number, a point or a list of points, as it reads in prose, in TeX and in Python."""
    if isinstance(value, str | Fraction):
        return str(value)
    if np.ndim(value):
        return "(" + ", ".join(show(item, digits) for item in value) + ")"
    number = float(value) + 0.0  # turns −0 into 0
    if number.is_integer() and abs(number) < 1e15:
        return str(int(number))
    if 1e-9 < abs(number) < 1e15:
        return np.format_float_positional(number, digits, fractional=False, trim="-")
    return f"{number:.{digits}g}"


def _is_blank(answer: object) -> bool:
    if isinstance(answer, str):
        return answer.strip() in ("", "...")
    return answer is None or answer is ...
