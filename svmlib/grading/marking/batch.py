"""Grading a class: finding its work, and running what has not been run before."""

import json
import os
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from tqdm import tqdm

from svmlib.grading.errors import GradingError
from svmlib.grading.homework.answers import written_answers
from svmlib.grading.homework.assignment import Assignment
from svmlib.grading.homework.destination import require_writable
from svmlib.grading.marking import handins, names
from svmlib.grading.marking.decisions import Decisions
from svmlib.grading.marking.finding import find_submissions
from svmlib.grading.marking.handins import HandIn
from svmlib.grading.marking.inbox import Inbox
from svmlib.grading.marking.kernel import Limits
from svmlib.grading.marking.launcher import Launcher
from svmlib.grading.marking.marks import Marks, mark
from svmlib.grading.marking.outputs import Outputs
from svmlib.grading.marking.publishing import publish
from svmlib.grading.marking.record import Record, Run
from svmlib.grading.marking.scores import NOT_GRADED, scored
from svmlib.grading.marking.submission import Submission
from svmlib.language import speaking, tr

__all__ = ["NOT_GRADED", "feedback_folder", "find_submissions", "grade", "run_class"]

SHOWN_CHARACTERS = 20_000


def grade(
    assignment: Assignment, submissions: Path, table: Path, limits: Limits, jobs: int | None = None
) -> dict[str, Marks]:
    """Mark every submission, then write the CSV `table` and the reports beside it.

    Once `limits.cancelled` is set, the rest are `NOT_GRADED`. If all are, nothing is written.
    """
    record, decisions = Record(Outputs(table), assignment), Decisions(None, assignment)
    with speaking(assignment.language):
        run_class(record, [submissions], limits, jobs)
        marks = {score.entry.key: score.marks for score, _ in scored(record, decisions)}
        if any(item.status != NOT_GRADED for item in marks.values()):
            publish(record, decisions)
    return marks


def feedback_folder(table: Path) -> Path:
    return Outputs(table).named("-feedback")


def run_class(
    record: Record,
    sources: Sequence[Path],
    limits: Limits,
    jobs: int | None = None,
    *,
    ignored: Sequence[Path] = (),
    fresh: bool = False,
) -> int:
    """Fill in the record's entries, saving each run as it ends. Return how many were known."""
    table, assignment = record.outputs.table, record.assignment
    if table.suffix.lower() != ".csv" or table.is_dir():
        raise GradingError(
            tr("--csv must name a .csv file, such as grades.csv, not {table}.", table=table)
        )
    require_writable(table.parent, "--csv")
    with tempfile.TemporaryDirectory(prefix="svmlib") as scratch:
        inbox = Inbox(Path(scratch), table, ignored)
        files = [
            file
            for n, source in enumerate(sources)
            for file in inbox.files(source, n, record.roster)
        ]
        record.by_student = bool(record.roster or assignment.sheets or any(f.label for f in files))
        if record.by_student:
            hand_ins = handins.Sorter(assignment, record.roster, inbox).sort(files, sources[0])
        else:
            handins.require_a_notebook(files, sources[0])
            hand_ins = handins.by_file(assignment, files)
        record.entries = [hand_in.entry for hand_in in hand_ins]
        waiting, known = [], 0
        for hand_in in hand_ins:
            if hand_in.notebook:
                entry = hand_in.entry
                own = assignment.for_student(entry.sheet)
                entry.run = record.run_name(hand_in.notebook, hand_in.files, own.seed, limits)
                earlier = None if fresh else record.load_run(entry.run)
                if earlier and earlier.is_final:
                    known += 1
                else:
                    waiting.append((hand_in, own))
        if waiting:
            _run_all(record, waiting, limits, jobs or _cores())
        return known


def _run_all(
    record: Record, waiting: list[tuple[HandIn, Assignment]], limits: Limits, jobs: int
) -> None:
    def run_one(hand_in: HandIn, assignment: Assignment) -> None:
        if not limits.cancelled.is_set():
            record.save_run(hand_in.entry.run, _run(hand_in, assignment, limits, launcher))

    with Launcher() as launcher, ThreadPoolExecutor(jobs) as pool:
        work = [pool.submit(run_one, *item) for item in waiting]
        try:
            unit = " " + tr("{count} notebook", count="").strip()
            for done in tqdm(as_completed(work), tr("Grading"), len(work), unit=unit):
                done.result()
        except KeyboardInterrupt:
            limits.cancelled.set()
        except BaseException:
            limits.cancelled.set()
            raise


def _run(hand_in: HandIn, assignment: Assignment, limits: Limits, launcher: Launcher) -> Run:
    assert hand_in.notebook
    try:
        submission = Submission.read(hand_in.notebook)
    except GradingError as error:
        return Run(Marks("unreadable", notes=[str(error)]))
    answers = written_answers(json.loads(hand_in.notebook.read_bytes()), assignment)
    has_written = any(answers.values())
    for exercise in assignment.exercises:
        cells = [
            cell.source
            for cell in submission.cells
            if cell.exercise == exercise.id or exercise.name in names.set_by(cell.source)
        ]
        answers[exercise.id] = "\n\n".join(cells)[:SHOWN_CHARACTERS]
    if assignment.exercises:
        marks = mark(hand_in.notebook, assignment, limits, hand_in.files, launcher)
    else:
        marks = Marks("untouched", notes=[tr("Nothing in it is answered. Was the work saved?")])
    if marks.status == "untouched" and has_written:
        marks = Marks("ok", marks.results, marks.notes[:-1])
    return Run(marks, answers if has_written or marks.status != "no answers" else {})


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
