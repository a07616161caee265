"""One worksheet, or its solution, as a notebook."""

import re

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from svmlib.grading.catalogue import book, chapter_number
from svmlib.grading.homework.assignment import Assignment
from svmlib.grading.kinds.exercise import IMPORTS, Exercise
from svmlib.grading.kinds.written import Written
from svmlib.grading.practice import cells
from svmlib.language import ENGLISH, tr, translatable
from svmlib.language.joining import sentences

VERSION = 1
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
RULES = translatable(
    "Keep the name of each variable and function as it is given, and do not use it for anything "
    "else. You may add cells. The notebook is graded by running it from top to bottom, and "
    "functions are then tried on fresh inputs. Before you hand it in, restart the kernel, run all "
    "cells and save.\n\nChapters, and numbers such as (2.4), refer to the book *Support Vector "
    "Machines*."
)
HOW_TO_WITHOUT_CHECKS = translatable(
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
        _heading(
            assignment, tr("{title}: solutions", title=title) if solved else title, owner, tag
        ),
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
        **({} if assignment.language == ENGLISH else {"language": assignment.language}),
        "unchecked_points": sum(item.points for item in unchecked),
        "unchecked_names": [item.name for item in unchecked],
    }
    # Each cell was validated when it was made, and a class has hundreds of notebooks.
    notebook = new_notebook(metadata={"kernelspec": KERNEL, cells.METADATA_KEY: about})
    notebook.cells = body
    return notebook


def has_check(exercise: Exercise, assignment: Assignment) -> bool:
    """To check an instructor's own exercise, students would need the file with its solution."""
    return not assignment.exam and exercise.id in book() and bool(chapter_number(exercise))


def origin(exercise: Exercise) -> str:
    number = chapter_number(exercise)
    return " · " + tr("from chapter {number}", number=number) if number else ""


def _heading(assignment: Assignment, title: str, owner: str, tag: str) -> NotebookNode:
    in_all = tr("{points} in all", points=cells.points(assignment.questions))
    facts = [f"*{in_all}*", *([f"`{tag}`"] if tag else [])]
    paragraphs = [f"# {title}", " · ".join(facts)]
    if owner:
        paragraphs.append(
            tr("For **{owner}**. It is marked against its own numbers.", owner=_as_text(owner))
        )
    flag = "" if assignment.language == ENGLISH else f" --lang {assignment.language}"
    copy = tr("The command `{command}` gives you a copy.", command=f"svmlib init my-book{flag}")
    paragraphs.append(sentences(tr(RULES), "" if assignment.exam else copy))
    return new_markdown_cell("\n\n".join(paragraphs), id="heading")


def _as_text(words: str) -> str:
    return re.sub(r"[\\`*_\[\]<>$&~|]", lambda sign: f"&#{ord(sign[0])};", " ".join(words.split()))


def _setup(assignment: Assignment, tag: str) -> list[NotebookNode]:
    how_to, code = cells.setup_cells()
    if assignment.exam:
        how_to = new_markdown_cell(tr(HOW_TO_WITHOUT_CHECKS), id=how_to.id)
        code = new_code_cell(IMPORTS, id=code.id)
    elif assignment.language != ENGLISH:
        code.source += f'\nfrom svmlib import use_language\n\nuse_language("{assignment.language}")'
    if tag:
        note = tr("{tag}: leave this line, which says whose worksheet it is.", tag=tag)
        code.source = f"# {note}\n{code.source}"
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
        note = tr("*This exercise has no `check`: it is checked when you hand it in.*")
        made.append(new_markdown_cell(note, id=f"no-check-{number}"))
    return [*made, cells.solution_cell(exercise, seed)] if solved else made


def _written_cells(question: Written, seed: int, solved: bool) -> list[NotebookNode]:
    text = question.worked_solution(seed) if solved else question.starter()
    like = cells.answer_cell(question, "")
    answer = new_markdown_cell(text, id=like.id, metadata=like.metadata)
    if not solved:
        return [answer]
    rubric = cells.folded(tr("Rubric"), question.marking_scheme(seed))
    return [answer, new_markdown_cell(rubric, id=f"rubric-{like.id}")]
