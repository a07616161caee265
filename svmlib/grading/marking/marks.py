"""Marking one submission: run its cells, then judge the answers that they leave behind."""

import json
import re
import time
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from svmlib.grading.errors import GradingError
from svmlib.grading.homework.assignment import Assignment
from svmlib.grading.kinds.choice import Choice
from svmlib.grading.kinds.exercise import Exercise, Result
from svmlib.grading.kinds.typed.chinese import full_width_advice
from svmlib.grading.marking import belongings, names
from svmlib.grading.marking.belongings import Belongings
from svmlib.grading.marking.doubts import doubts
from svmlib.grading.marking.kernel import (
    START_SECONDS,
    LimitedKernel,
    Limits,
    OverLimitError,
)
from svmlib.grading.marking.launcher import KernelDiedError, Launcher
from svmlib.grading.marking.submission import Cell, Submission
from svmlib.language import tr
from svmlib.language.phrases import Phrase, said

SPARE_TIME_LIMITS = 20
"""A notebook may use the time limit this often, beyond twice for each exercise."""
START, SURVEY = Phrase("start-up"), Phrase("the survey")


@dataclass
class Marks:
    status: str = "ok"
    results: dict[str, Result] = field(default_factory=dict)
    """By exercise id. Empty when no score can be given."""
    notes: list[str] = field(default_factory=list)
    doubts: dict[str, str] = field(default_factory=dict)
    """By exercise id: why its points may have been lost through no fault of the answer."""
    has_started: bool = True
    """False if the grader failed before it ran any of the student's code."""

    def earned(self, exercise: Exercise) -> int | None:
        return exercise.points * self.results[exercise.id].passed if self.results else None

    def total(self, assignment: Assignment) -> int | None:
        return (
            sum(self.earned(item) or 0 for item in assignment.exercises) if self.results else None
        )


def mark(
    path: Path,
    assignment: Assignment,
    limits: Limits,
    files: Belongings | None = None,
    launcher: Launcher | None = None,
) -> Marks:
    """Never raises for anything that the submission holds or does. It runs beside `files`."""
    try:
        submission = Submission.read(path)
    except GradingError as error:
        return Marks("unreadable", notes=[str(error)])
    run = _Run(submission, assignment, limits, files or Belongings())
    try:
        return run.finish(launcher)
    except KernelDiedError as error:
        status, note = (
            "kernel died",
            tr("{error} during {step}.", error=error, step=said(run.step)),
        )
    except TimeoutError:
        status, note = (
            "timed out",
            tr("The notebook as a whole took over {budget:g} s.", budget=run.budget),
        )
    except Exception as error:
        status, note = (
            "grader error",
            tr("Grading failed during {step}: {error}", step=said(run.step), error=error),
        )
    return Marks(status, notes=[*run.notes, note], has_started=run.step != START)


class _Run:
    """One submission's progress. It outlives a kernel that has to be killed."""

    def __init__(
        self, submission: Submission, assignment: Assignment, limits: Limits, files: Belongings
    ) -> None:
        self.submission, self.assignment, self.limits = submission, assignment, limits
        self.files = files
        self.budget = limits.seconds * (2 * len(assignment.exercises) + SPARE_TIME_LIMITS)
        self.deadline = time.monotonic() + self.budget
        self.step: str = START
        self.skipped: set[Cell] = set()
        self.failures: dict[Cell, str] = {}
        self.results: dict[str, Result] = {}

    @property
    def notes(self) -> list[str]:
        notes = []
        for cell, failure in self.failures.items():
            note = said(Phrase("{cell} {failure}", cell=cell.label, failure=failure))
            notes.append(note[0].upper() + note[1:])
        if self.failures and not self.files.is_whole:
            files, size = belongings.MAX_FILES, belongings.MAX_MEGABYTES
            notes.append(
                tr(
                    "Not all the files beside the notebook were copied: the limit is {files} "
                    "files and {size} MB.",
                    files=files,
                    size=size,
                )
            )
        return notes

    def finish(self, launcher: Launcher | None) -> Marks:
        answers = [exercise.name for exercise in self.assignment.exercises]
        while True:
            try:
                with LimitedKernel(self.limits, launcher) as kernel:
                    self._run_cells(kernel)
                    facts = self._ask(
                        kernel, "survey", answers, self.assignment.language, seconds=START_SECONDS
                    )
                    self._judge_answers(kernel)
                    return self._marks(**facts)
            except OverLimitError as stop:
                # What broke the limit has been noted, and the next kernel will pass over it.
                if self.step in (START, SURVEY):
                    raise RuntimeError(
                        tr("it {reason}. Raise the limits.", reason=said(stop.reason))
                    ) from stop

    def _run_cells(self, kernel: LimitedKernel) -> None:
        self._begin(START)
        # Twice the limit, so that in the scratch folder the kernel's own watch speaks first.
        largest_file = 2 * self.limits.disk_megabytes * 2**20
        if error := kernel.run(_in_kernel("prepare", largest_file), START_SECONDS):
            raise RuntimeError(error)
        # Only now, so that a file called numpy.py cannot stand in for the grader's.
        self.files.copy_to(kernel.working_folder)
        for cell in self.submission.code:
            if cell in self.skipped or cell.does_nothing:
                continue
            self._begin(Phrase("code cell {number}", number=cell.number))
            try:
                if error := kernel.run(cell.source):
                    error = re.sub(r"\(\d+\.py, line", "(line", error)
                    self.failures[cell] = Phrase("raised {error}", error=error)
            except OverLimitError as stop:
                self.failures[cell] = Phrase("{reason}, and was stopped.", reason=stop.reason)
                if stop.lost:
                    self.skipped.add(cell)
                    raise
        self._begin(SURVEY)

    def _judge_answers(self, kernel: LimitedKernel) -> None:
        seed, secret = self.assignment.seed, self.assignment.secret
        modules = list(map(str, self.assignment.modules))
        for exercise in self.assignment.exercises:
            if exercise.id in self.results:
                continue
            self._begin(Phrase("the check of {id}", id=exercise.id))
            try:
                reply = self._ask(kernel, "judge", exercise.id, seed, secret, modules)
                self.results[exercise.id] = self._explained(exercise, Result(**reply))
            except OverLimitError as stop:
                detail = Phrase("It {reason}, and was stopped.", reason=stop.reason)
                self.results[exercise.id] = Result("wrong", detail)
                if stop.lost:
                    raise

    def _explained(self, exercise: Exercise, result: Result) -> Result:
        """An answer may be missing only because its cell raised."""
        failed = [cell for cell in self.failures if exercise.name in names.set_by(cell.source)]
        if result.status != "unanswered" or not failed:
            return result
        failure = self.failures[failed[-1]]
        detail = Phrase(
            "The cell that defines {name} {failure}", name=exercise.name, failure=failure
        )
        if isinstance(exercise, Choice) and "NameError" in failure:
            return Result("wrong", detail, tr("Put the letter in quotes."))
        is_refused = failure.startswith("raised SyntaxError")
        return Result("wrong", detail, full_width_advice(failed[-1].source) if is_refused else "")

    def _marks(self, any_answer: bool, loaded_solutions: bool) -> Marks:
        if not any_answer:
            note = tr("Running it defines none of the answers. Is it the right notebook?")
            return Marks("no answers", notes=[*self.notes, note])
        doubted = self._doubts()
        # Only now, since doubts are found in the English.
        self.results = {key: replace(r, detail=said(r.detail)) for key, r in self.results.items()}
        if loaded_solutions or self.submission.imports_solutions():
            status = "imports solutions"
            note = tr("The notebook imports svmlib.exercises, which holds the book's solutions.")
        elif self.submission.seed not in (None, self.assignment.seed):
            status = "other seed"
            note = tr(
                "It is the worksheet of seed {seed}, which has other numbers.",
                seed=self.submission.seed,
            )
        elif doubted:
            status = "needs review"
            note = tr("Points may have been lost for a reason other than the answer.")
        elif all(result.status == "unanswered" for result in self.results.values()):
            status, note = "untouched", tr("Nothing in it is answered. Was the work saved?")
        else:
            return Marks("ok", self.results, self.notes)
        return Marks(status, self.results, [*self.notes, note], doubted)

    def _doubts(self) -> dict[str, str]:
        found = {}
        for exercise in self.assignment.exercises:
            if not (result := self.results[exercise.id]).passed:
                found[exercise.id] = next(
                    doubts(exercise, result, self.submission, self.failures), ""
                )
        worded = {key: said(doubt).rstrip(".。") for key, doubt in found.items() if doubt}
        return {key: tr("{doubt}.", doubt=doubt) for key, doubt in worded.items()}

    def _begin(self, step: str) -> None:
        self.step = step
        if time.monotonic() > self.deadline:
            raise TimeoutError

    @staticmethod
    def _ask(kernel: LimitedKernel, function: str, *arguments: object, seconds: float = 0) -> Any:
        reply = kernel.folder / "reply.json"
        reply.unlink(missing_ok=True)
        if error := kernel.run(_in_kernel(function, str(reply), *arguments), seconds):
            raise RuntimeError(error)
        return json.loads(reply.read_bytes())


def _in_kernel(function: str, *arguments: object) -> str:
    """Code for a call that uses none of the names that a notebook may have rebound."""
    module = "__import__('importlib').import_module('svmlib.grading.marking.in_kernel')"
    return f"{module}.{function}(*{arguments!r})"
