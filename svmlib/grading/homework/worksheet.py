"""One worksheet, or its solution, as a notebook."""

import re

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from svmlib.grading.catalogue import book, chapter_number
from svmlib.grading.homework.assignment import Assignment
from svmlib.grading.kinds.exercise import IMPORTS, Exercise
from svmlib.grading.kinds.written import Written
from svmlib.grading.practice import cells

VERSION = 1
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
RULES = (
    "Keep the name of each variable and function as it is given, and do not use it for anything "
    "else. You may add cells. The notebook is graded by running it from top to bottom, and "
    "functions are then tried on fresh inputs. Before you hand it in, restart the kernel, run all "
    "cells and save.\n\nChapters, and numbers such as (2.4), refer to the book *Support Vector "
    "Machines*."
)
COPY = " The command `svmlib init my-book` gives you a copy."
HOW_TO_WITHOUT_CHECKS = (
    "Run the next cell first. In each exercise, put your answer in place of `...` and run that "
    "cell. Give numbers exactly, as in `2 * sqrt(2)` or `1 / 4`, or to three significant figures. "
    "Your answers are marked after you hand them in."
)


def worksheet(
    assignment: Assignment, title: str, *, solved: bool, student: str = "", named: bool = True
) -> NotebookNode:
    """`student` is an id of the roster. Unless `named`, only the tag says whose it is."""
    assignment = assignment.for_student(student)
    tag = assignment.tag(student) if student or assignment.exam else ""
    owner = f"{assignment.sheets[student].name} ({student})" if student and named else ""
    body = [
        _heading(assignment, title + ": solutions" * solved, owner, tag),
        *_setup(assignment, tag),
    ]
    for number, exercise in enumerate(assignment.questions, start=1):
        body.append(cells.prompt_cell(exercise, assignment.seed, "##", number, origin(exercise)))
        if isinstance(exercise, Written):
            body += _written_cells(exercise, assignment.seed, solved)
        else:
            body += _answer_cells(exercise, number, assignment, solved)
    unchecked = [item for item in assignment.questions if not has_check(item, assignment)]
    about = {
        "version": VERSION,
        **({} if assignment.exam else {"seed": assignment.seed}),
        **({"sheet": tag} if tag else {}),
        "unchecked_points": sum(item.points for item in unchecked),
        "unchecked_names": [item.name for item in unchecked],
    }
    # Each cell was validated when it was made, and a class has hundreds of notebooks.
    notebook = new_notebook(metadata={"kernelspec": KERNEL, cells.METADATA_KEY: about})
    notebook.cells = body
    return notebook


def has_check(exercise: Exercise, assignment: Assignment) -> bool:
    """To check an instructor's own exercise, students would need the file with its solution."""
    return not assignment.exam and book().get(exercise.id) is exercise


def origin(exercise: Exercise) -> str:
    number = chapter_number(exercise)
    return f" · from chapter {number}" if number else ""


def _heading(assignment: Assignment, title: str, owner: str, tag: str) -> NotebookNode:
    facts = [f"*{cells.points(assignment.questions)} in all*", *([f"`{tag}`"] if tag else [])]
    paragraphs = [f"# {title}", " · ".join(facts)]
    if owner:
        paragraphs.append(f"For **{_as_text(owner)}**. It is marked against its own numbers.")
    paragraphs.append(RULES if assignment.exam else RULES + COPY)
    return new_markdown_cell("\n\n".join(paragraphs), id="heading")


def _as_text(words: str) -> str:
    return re.sub(r"[\\`*_\[\]<>$&~|]", lambda sign: f"&#{ord(sign[0])};", " ".join(words.split()))


def _setup(assignment: Assignment, tag: str) -> list[NotebookNode]:
    how_to, code = cells.setup_cells()
    if assignment.exam:
        how_to = new_markdown_cell(HOW_TO_WITHOUT_CHECKS, id=how_to.id)
        code = new_code_cell(IMPORTS, id=code.id)
    if tag:
        code.source = f"# {tag}: leave this line, which says whose worksheet it is.\n{code.source}"
    return [how_to, code]


def _answer_cells(
    exercise: Exercise, number: int, assignment: Assignment, solved: bool
) -> list[NotebookNode]:
    seed = assignment.seed
    code = exercise.solution_code(seed) if solved else exercise.starter()
    made = [cells.answer_cell(exercise, code)]
    if has_check(exercise, assignment):
        made.append(cells.check_cell(exercise, seed))
    elif not assignment.exam:
        note = "*This exercise has no `check`: it is checked when you hand it in.*"
        made.append(new_markdown_cell(note, id=f"no-check-{number}"))
    return [*made, cells.solution_cell(exercise, seed)] if solved else made


def _written_cells(question: Written, seed: int, solved: bool) -> list[NotebookNode]:
    text = question.worked_solution(seed) if solved else question.starter()
    like = cells.answer_cell(question, "")
    answer = new_markdown_cell(text, id=like.id, metadata=like.metadata)
    if not solved:
        return [answer]
    opening = '<details class="svm-solution">\n<summary>Rubric</summary>'
    rubric = f"{opening}\n\n{question.marking_scheme(seed)}\n\n</details>"
    return [answer, new_markdown_cell(rubric, id=f"rubric-{like.id}")]
