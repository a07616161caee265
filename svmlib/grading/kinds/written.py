"""Questions that are answered in words, such as a proof, and marked by a person."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from svmlib.grading.errors import GradingError
from svmlib.grading.kinds.exercise import Exercise, Result
from svmlib.language import tr, translatable

PLACEHOLDER = translatable(
    "*Write your answer in place of this line. Put mathematics between dollar signs.*"
)


@dataclass(frozen=True)
class Criterion:
    """One line of a rubric: what an answer must do to earn `points`. `text` is Markdown."""

    text: str
    points: int = 1


@dataclass(frozen=True, kw_only=True)
class Written(Exercise):
    """Prove or explain something. `explanation` is the model answer, and `rubric` the points."""

    rubric: Sequence[Criterion]
    points: int = field(init=False, default=1)

    def __post_init__(self) -> None:
        if not self.rubric or not all(isinstance(item, Criterion) for item in self.rubric):
            raise GradingError(
                tr('{id}: rubric must be a list, such as [Criterion("…", 2)].', id=self.id)
            )
        if not all(isinstance(item.points, int) and item.points > 0 for item in self.rubric):
            raise GradingError(
                tr("{id}: each criterion needs a positive whole number of points.", id=self.id)
            )
        if any("<<" in item.text for item in self.rubric):
            raise GradingError(
                tr("{id}: one rubric serves the class, so it takes no <<numbers>>.", id=self.id)
            )
        object.__setattr__(self, "rubric", tuple(self.rubric))
        object.__setattr__(self, "points", sum(item.points for item in self.rubric))
        super().__post_init__()

    def marking_scheme(self, seed: int) -> str:
        """The rubric as a Markdown list."""
        return "\n".join(f"- **{c.points}** {self._fill(c.text, seed)}" for c in self.rubric)

    def starter(self) -> str:
        return tr(PLACEHOLDER)

    def solution_code(self, seed: int) -> str:
        return self.worked_solution(seed)

    def wrong_answers(self, seed: int) -> list[tuple[object, str]]:
        return []

    def _judge(self, answer: object, seed: int, secret: str) -> Result:
        return Result("unreadable", tr("A written answer is marked by a person."))
