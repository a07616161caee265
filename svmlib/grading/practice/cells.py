"""Exercises as notebook cells, for a chapter, a worksheet or a worksheet's solution.

The website shows no cell tagged remove-cell, and puts a form in place of each answer cell.
"""

import hashlib
from collections.abc import Sequence

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from svmlib.grading.catalogue import chapters
from svmlib.grading.kinds.exercise import IMPORTS, Exercise
from svmlib.grading.wording import worth
from svmlib.language import tr, translatable

METADATA_KEY = "svmlib"
HEADING = translatable("Exercise {number}: {title}")

HOW_TO = translatable(
    "Run the next cell first. In each exercise, put your answer in place of `...` and run that "
    "cell; the `check` cell below it then says how you did. Give numbers exactly, as in "
    "`2 * sqrt(2)` or `1 / 4`, or to three significant figures."
)


def chapter_cells(chapter: str) -> list[NotebookNode]:
    """Everything that follows a chapter's heading "Exercises"."""
    number = list(chapters()).index(chapter) + 1
    cells = setup_cells()
    for place, exercise in enumerate(chapters()[chapter], start=1):
        cells += [
            prompt_cell(exercise, 0, "###", f"{number}.{place}"),
            answer_cell(exercise, exercise.starter()),
            check_cell(exercise, 0),
            solution_cell(exercise, 0),
        ]
    return cells


def setup_cells() -> list[NotebookNode]:
    code = f"{IMPORTS}\n\nfrom svmlib.grading import check"
    return [
        new_markdown_cell(tr(HOW_TO), id="exercises-how-to", metadata=_hidden()),
        new_code_cell(code, id="exercises-setup", metadata=_hidden()),
    ]


def prompt_cell(
    exercise: Exercise, seed: int, level: str, number: object, source: str = ""
) -> NotebookNode:
    facts = points([exercise]) + source
    heading = tr(HEADING, number=number, title=exercise.title)
    text = f"{level} {heading}\n\n*{facts}*\n\n{exercise.question(seed)}"
    return new_markdown_cell(text, id=_cell_id(exercise, "prompt"))


def answer_cell(exercise: Exercise, code: str) -> NotebookNode:
    metadata = {METADATA_KEY: {"exercise": exercise.id}}
    return new_code_cell(code, id=_cell_id(exercise, "answer"), metadata=metadata)


def check_cell(exercise: Exercise, seed: int) -> NotebookNode:
    code = f'check("{exercise.id}", seed={seed})' if seed else f'check("{exercise.id}")'
    return new_code_cell(code, id=_cell_id(exercise, "check"), metadata=_hidden())


def solution_cell(exercise: Exercise, seed: int) -> NotebookNode:
    text = folded(tr("Worked solution"), exercise.worked_solution(seed))
    return new_markdown_cell(text, id=_cell_id(exercise, "solution"))


def folded(summary: str, text: str) -> str:
    return f'<details class="svm-solution">\n<summary>{summary}</summary>\n\n{text}\n\n</details>'


def points(exercises: Sequence[Exercise]) -> str:
    total = sum(exercise.points for exercise in exercises)
    return worth(total)


def _hidden() -> dict[str, list[str]]:
    return {"tags": ["remove-cell"]}


def _cell_id(exercise: Exercise, role: str) -> str:
    # A cell's id may have 64 characters, and an exercise's id any number.
    return f"{role}-{hashlib.sha256(exercise.id.encode()).hexdigest()[:12]}"
