"""`svmlib assign`."""

import signal
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from svmlib.grading import catalogue
from svmlib.grading.commands.stopping import when_told_to_stop
from svmlib.grading.course.roster import Roster, read_roster
from svmlib.grading.errors import GradingError
from svmlib.grading.homework.assignment import Assignment, language_of
from svmlib.grading.homework.folder import (
    PAGE,
    add_students,
    filename,
    with_roster,
    write_assignment,
)
from svmlib.grading.marking.kernel import Limits
from svmlib.grading.otter.export import GRADESCOPE_MEGABYTES, write_autograder
from svmlib.grading.practice import cells
from svmlib.language import current_language, speaking, tr


def list_exercises(language: str | None = None) -> int:
    with speaking(language or current_language()):
        return _list()


def _list() -> int:
    for number, (chapter, exercises) in enumerate(catalogue.chapters().items(), start=1):
        print(
            tr(
                "{chapter} (chapter {number}, {points} without --written)",
                chapter=chapter,
                number=number,
                points=cells.points(exercises),
            )
        )
        for exercise in *exercises, *catalogue.written()[chapter]:
            kind = type(exercise).__name__.lower()
            print(f"  {exercise.id:35} {kind:13} {exercise.points}  {exercise.title}")
    print(tr("The projects of the appendix, each set by its id"))
    for project in catalogue.projects().values():
        print(f"  {project.id:35} {'project':13} {project.points} {project.title}")
    return 0


def assign(
    names: Sequence[str],
    seed: int,
    out: Path,
    title: str,
    otter: bool,
    timeout: float = Limits.seconds,
    memory: int = GRADESCOPE_MEGABYTES,
    *,
    roster: Path | None = None,
    written: bool = False,
    exam: bool = False,
    add: bool = False,
    language: str | None = None,
    add_python: Callable[[Assignment, Path], None] | None = None,
) -> int:
    with speaking(language_of(out) if add else language or current_language()):
        if add:
            is_switching = language not in (None, current_language())
            if names or written or exam or otter or add_python or is_switching or not roster:
                raise GradingError(
                    tr("--add keeps the assignment as it is. Give only --roster and --out.")
                )
            return _add(out, roster)
        assignment = Assignment.choose(names, seed, title=title, exam=exam, with_written=written)
        if otter and not assignment.exercises:
            raise GradingError(
                tr("Otter marks no written question. Add an exercise, or drop --otter.")
            )
        if roster:
            assignment = with_roster(assignment, _read(roster).students)
        autograder = partial(write_autograder, seconds=timeout, megabytes=memory) if otter else None
        with when_told_to_stop(signal.default_int_handler):
            write_assignment(assignment, out, filter(None, [autograder, add_python]))
        _report(assignment, out, has_python=bool(add_python))
        if otter:
            print(
                tr("Upload {path} to Gradescope, or give it to Otter.", path=out / "autograder.zip")
            )
        if otter and assignment.written:
            print(
                tr(
                    "It leaves the {points} of written questions to you.",
                    points=cells.points(assignment.written),
                )
            )
        return 0


def _read(path: Path) -> Roster:
    roster = read_roster(path)
    for note in roster.notes:
        print(note)
    return roster


def _add(folder: Path, roster: Path) -> int:
    with when_told_to_stop(signal.default_int_handler):
        new = add_students(folder, _read(roster))
    for student in new:
        print(tr("Wrote {path}.", path=folder / "student" / filename(student)))
    if not new:
        print(tr("Everyone on the roster has a worksheet already. Nothing was changed."))
        return 0
    print(
        tr(
            "Post {path} again. The others keep their numbers and their saved work.",
            path=folder / PAGE,
        )
    )
    if (folder / "autograder.zip").exists():
        print(
            tr(
                "autograder.zip does not know them. Mark their work with: svmlib grade {folder} …",
                folder=folder,
            )
        )
    return 0


def _report(assignment: Assignment, out: Path, has_python: bool) -> None:
    questions, sheets = assignment.questions, assignment.sheets
    print(
        tr(
            "Wrote {count} exercise(s), {points}.",
            count=len(questions),
            points=cells.points(questions),
        )
    )
    if sheets:
        different = len({sheet.fingerprint for sheet in sheets.values()})
        print(
            tr(
                "{count} student(s) have {different} different set(s) of numbers.",
                count=len(sheets),
                different=different,
            )
        )
        print(tr("For Jupyter, give each their own notebook from {path}.", path=out / "student"))
    else:
        print(tr("For Jupyter, hand out {path}.", path=out / "student" / filename("")))
    if has_python:
        print(
            tr(
                "For browsers, put the folder {path} on a web server, and post the link.",
                path=out / PAGE.parent,
            )
        )
    else:
        print(tr("For browsers, hand out {path}, one file for the whole class.", path=out / PAGE))
        print(" ", tr("To run code it needs the book's website beside it, or --with-python."))
    print(tr("Keep the rest of {out} to yourself.", out=out))
    public = [item for item in questions if catalogue.chapter_number(item)]
    if assignment.exam:
        print(tr("The numbers come from a secret seed, not from --seed. No handout holds it."))
    if assignment.exam and public:
        print(
            tr(
                "{count} of the exercises are the book's, and their solutions are public. Only "
                "the numbers and the order of the options are new.",
                count=len(public),
            )
        )
