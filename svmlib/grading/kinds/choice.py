"""Multiple-choice questions, with a reason for every option."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from svmlib.grading.errors import GradingError
from svmlib.grading.kinds.draw import Draw, Numbers
from svmlib.grading.kinds.exercise import Exercise, Result
from svmlib.grading.kinds.reading import UnreadableError
from svmlib.grading.kinds.typed.spelling import plain
from svmlib.language import tr, translatable
from svmlib.language.joining import listed

_DRESSING = r"^(?:答案?|我?选[择项]?)[是为:]*|选?项$"
_RIGHT, _WRONG = translatable("**{letter} is right.**"), translatable("**{letter} is wrong.**")


@dataclass(frozen=True)
class Option:
    """`text` is Markdown. `reason` says in plain text why it is right or wrong."""

    text: str
    reason: str
    correct: bool = False


@dataclass(frozen=True, kw_only=True)
class Choice(Exercise):
    """Pick the one right option. The seed shuffles them."""

    options: Sequence[Option]

    def __post_init__(self) -> None:
        super().__post_init__()
        if sum(option.correct for option in self.options) != 1:
            raise GradingError(tr("{id}: exactly one option must have correct=True.", id=self.id))

    def variant(self, seed: int) -> Numbers:
        order = Draw(f"{self.id}/{seed}/order").shuffled(range(len(self.options)))
        return Numbers(**vars(super().variant(seed)), order=order)

    def lettered(self, seed: int) -> dict[str, Option]:
        order = self.variant(seed).order
        return {ascii_uppercase[place]: self.options[index] for place, index in enumerate(order)}

    def question(self, seed: int) -> str:
        options = self.lettered(seed).items()
        items = [f"- **{key}.** {self._fill(option.text, seed)}" for key, option in options]
        return "\n".join([super().question(seed), "", *items])

    def worked_solution(self, seed: int) -> str:
        items = [
            f"- {tr(_RIGHT if option.correct else _WRONG, letter=key)} {option.reason}"
            for key, option in self.lettered(seed).items()
        ]
        return "\n".join([super().worked_solution(seed), "", *items])

    def starter(self) -> str:
        return f'{self.name} = "..."  # ' + tr("one letter, inside the quotes")

    def solution_code(self, seed: int) -> str:
        (letter,) = [key for key, option in self.lettered(seed).items() if option.correct]
        return f'{self.name} = "{letter}"'

    def wrong_answers(self, seed: int) -> list[tuple[object, str]]:
        options = self.lettered(seed).items()
        return [(key, option.reason) for key, option in options if not option.correct]

    def _judge(self, answer: object, seed: int, secret: str) -> Result:
        options = self.lettered(seed)
        if isinstance(answer, list | tuple | set) and len(answer) == 1:
            (answer,) = answer
        text = re.sub(_DRESSING, "", plain(answer)) if isinstance(answer, str) else ""
        letter = text.strip("()[].'\" ").upper()
        if letter not in options:
            raise UnreadableError(
                tr('Give one of {letters} in quotes, such as "A".', letters=listed(options))
            )
        if options[letter].correct:
            return Result("correct", options[letter].reason)
        return Result("wrong", tr("You chose {letter}.", letter=letter), options[letter].reason)
