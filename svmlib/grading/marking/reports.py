"""Marks as a CSV, as a student's feedback page, and as text for a terminal."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace

from svmlib.base.spreadsheet import as_cell
from svmlib.grading.course import tables
from svmlib.grading.homework.assignment import Assignment
from svmlib.grading.kinds.exercise import Result
from svmlib.grading.marking.marks import Marks
from svmlib.grading.marking.record import Entry
from svmlib.grading.marking.scores import Score
from svmlib.grading.marking.statuses import glossed
from svmlib.grading.marking.templates import TEMPLATES
from svmlib.language import tr
from svmlib.language.joining import sentences


def as_csv(assignment: Assignment, scores: Sequence[Score], by_student: bool) -> str:
    questions = assignment.questions
    header = ["file", "status", "total", "possible", *(item.id for item in questions)]
    has_penalty = by_student or any(score.penalty for score in scores)
    header = ["student", "name"] * by_student + header + ["penalty"] * has_penalty
    rows: list[Sequence[object]] = [header + ["notes"] * by_student]
    for score in scores:
        entry = score.entry
        points = [score.total, assignment.possible, *map(score.earned, questions)]
        points += [score.penalty] * has_penalty
        row = [entry.key, entry.name] * by_student + [entry.file, score.status]
        row += [*map(tables.as_number, points), *[sentences(*score.notes)] * by_student]
        rows.append(list(map(as_cell, row)))
    return tables.as_csv(rows)


def as_page(assignment: Assignment, name: str, marks: Marks, score: Score | None = None) -> str:
    score = score or Score(assignment, Entry(name), marks)
    sheet = assignment.sheets.get(score.entry.sheet or "")
    return TEMPLATES.get_template("feedback.html").render(
        name=name,
        assignment=assignment,
        score=score,
        seed=(sheet or assignment).seed,
        with_steps=_with_steps,
    )


def as_lines(assignment: Assignment, marks: Marks) -> str:
    lines = []
    for exercise in assignment.exercises if marks.results else []:
        lines.append(f"{marks.earned(exercise)}/{exercise.points}  {exercise.title}")
        if not (result := marks.results[exercise.id]).passed:
            # The learner is still at work, so the later steps wait to be asked for.
            lines.append(textwrap.indent(str(_with_steps(result, 1)), "     "))
        if len(result.steps) > 1:
            lines.append("     " + tr("Its check cell in the notebook leads to the next step."))
        if exercise.id in marks.doubts:
            lines.append("     " + tr("Look again: {doubt}", doubt=marks.doubts[exercise.id]))
    return "\n".join([*lines, *marks.notes, _score(assignment, marks)])


def _with_steps(result: Result, count: int) -> Result:
    return replace(result, steps=result.steps[:count])


def _score(assignment: Assignment, marks: Marks) -> str:
    if not marks.results:
        return tr("No score: {status}", status=glossed([marks.status]))
    return tr(
        "Score: {total} of {possible}", total=marks.total(assignment), possible=assignment.possible
    )
