"""Reading a notebook that someone handed in, without trusting its shape."""

import json
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from svmlib.grading import catalogue
from svmlib.grading.errors import GradingError
from svmlib.grading.homework.assignment import Assignment
from svmlib.grading.marking import names
from svmlib.language import ENGLISH, LANGUAGES, tr
from svmlib.language.phrases import Phrase

MAX_MEGABYTES = 100

_CHECK = re.compile(r"""\bcheck\(\s*["']([\w-]+)["']\s*(?:,\s*seed\s*=\s*(-?\d{1,99}))?""")
_LANGUAGE = re.compile(r"""(?m)^(?:svmlib\.)?use_language\(\s*["'](\w+)""")
_SOLUTIONS = re.compile(
    r"^[^#\n]*(\b(from|import)\s+svmlib\.exercises\b|\bfrom\s+svmlib\s+import\b.*\bexercises\b)",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Cell:
    kind: str
    number: int
    """Its place among the cells of its kind, from 1."""
    source: str
    exercise: str = ""
    """The id of the exercise whose answer cell it was in the worksheet."""
    count: int = 0
    """Its place in the order in which the student ran the cells; 0 if it was not run."""
    ran_cleanly: bool = False
    """Whether the saved notebook shows it as run, with no error."""

    @classmethod
    def read(cls, saved: dict[str, Any], number: int) -> Self:
        exercise, count, failed = "", 0, False
        match saved:
            case {"metadata": {"svmlib": {"exercise": str(tag)}}}:
                exercise = tag
        match saved:
            case {"execution_count": int(count), "outputs": list(outputs)}:
                failed = any(isinstance(item, dict) and "ename" in item for item in outputs)
        kind, source = str(saved.get("cell_type")), "".join(saved.get("source") or "")
        return cls(kind, number, source, exercise, count, count > 0 and not failed)

    @property
    def does_nothing(self) -> bool:
        """Whether it is empty, or a check cell as it was handed out."""
        return bool(re.fullmatch(r'(check\("[\w-]+"(, seed=-?\d+)?\))?', self.source.strip()))

    @property
    def label(self) -> str:
        first_line = self.source.strip().partition("\n")[0]
        if self.kind == "code":
            return Phrase("code cell {number} ({start})", number=self.number, start=first_line[:50])
        return Phrase(
            "{kind} cell {number} ({start})",
            kind=self.kind,
            number=self.number,
            start=first_line[:50],
        )


@dataclass(frozen=True)
class Submission:
    cells: list[Cell]
    """All but the book's worked solutions. Only the code of the code cells bears on the score."""
    seed: int | None
    """The seed of the worksheet that it was made from, if it still says."""
    unchecked_points: int = 0
    """What that worksheet gives for the instructor's own exercises."""
    unchecked_names: tuple[str, ...] = ()
    """The names of their answers, which the book may use too."""
    language: str = ENGLISH
    """The one that its code chooses, or else that of the worksheet."""

    @classmethod
    def read(cls, path: Path) -> Self:
        if not path.is_file():
            raise GradingError(tr("There is no file {path}.", path=path))
        if path.stat().st_size > MAX_MEGABYTES * 2**20:
            raise GradingError(
                tr(
                    "{name} is over {max_megabytes} MB. Clear its outputs.",
                    name=path.name,
                    max_megabytes=MAX_MEGABYTES,
                )
            )
        try:
            notebook = json.loads(path.read_bytes())
            cells = _cells(notebook["cells"])
        except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError) as why:
            if path.suffix.lower() == ".zip":
                raise GradingError(
                    tr("{name} is a zip file. Unpack it first.", name=path.name)
                ) from why
            raise GradingError(
                tr(
                    "{name} is not a readable notebook. Save it from Jupyter as an .ipynb file.",
                    name=path.name,
                )
            ) from why
        match notebook:
            case {"metadata": {"svmlib": dict(about)}}:
                pass
            case _:
                about = {}
        seed, points, own = map(about.get, ["seed", "unchecked_points", "unchecked_names"])
        if not isinstance(seed, int):
            # Some editors drop a notebook's metadata, but the check cells name the seed too.
            seeds = Counter(seed for seed in _checks(cells).values() if seed)
            seed = int(seeds.most_common(1)[0][0]) if seeds else None
        points = points if isinstance(points, int) else 0
        chosen = _LANGUAGE.findall("\n".join(cell.source for cell in cells if cell.kind == "code"))
        language = [about.get("language"), *chosen][-1]
        language = language if language in list(LANGUAGES) else ENGLISH
        return cls(cells, seed, points, tuple(own) if isinstance(own, list) else (), language)

    @property
    def code(self) -> list[Cell]:
        return [cell for cell in self.cells if cell.kind == "code"]

    def imports_solutions(self) -> bool:
        return any(_SOLUTIONS.search(cell.source) for cell in self.code)

    def implied_assignment(self) -> Assignment:
        """The book's exercises that the notebook answers or checks, for a learner's own use."""
        checks = _checks(self.cells)
        defined = {name for cell in self.code for name in names.set_by(cell.source)}
        exercises = [
            exercise
            for exercise in catalogue.book().values()
            if exercise.id in checks
            or (exercise.name in defined and exercise.name not in self.unchecked_names)
        ]
        if not exercises and self.unchecked_points:
            raise GradingError(tr("These exercises are all checked when you hand the notebook in."))
        if not exercises:
            raise GradingError(tr("That notebook has none of the book's exercises in it."))
        return Assignment(exercises, self.seed or 0)


def _cells(saved: list[dict[str, Any]]) -> list[Cell]:
    counts: Counter[str] = Counter()
    cells = []
    for item in saved:
        counts[kind := str(item.get("cell_type"))] += 1
        cells.append(Cell.read(item, counts[kind]))
    return [cell for cell in cells if not cell.source.startswith('<details class="svm-solution">')]


def _checks(cells: list[Cell]) -> dict[str, str]:
    """The exercises that the code checks, each with the seed that it names, or ""."""
    return dict(_CHECK.findall("\n".join(cell.source for cell in cells if cell.kind == "code")))
