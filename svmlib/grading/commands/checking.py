"""`svmlib check`."""

from pathlib import Path

from svmlib.grading.commands.stopping import when_told_to_stop
from svmlib.grading.marking import reports
from svmlib.grading.marking.belongings import Belongings
from svmlib.grading.marking.kernel import Limits
from svmlib.grading.marking.marks import mark
from svmlib.grading.marking.submission import Submission
from svmlib.language import speaking, tr


def check(notebook: Path, timeout: float, memory: int) -> int:
    submission = Submission.read(notebook)
    with speaking(submission.language):
        return _check(notebook, submission, Limits(timeout, memory))


def _check(notebook: Path, submission: Submission, limits: Limits) -> int:
    assignment = submission.implied_assignment()
    with when_told_to_stop(lambda *_: limits.cancelled.set()):
        marks = mark(notebook, assignment, limits, Belongings.beside(notebook))
    print(reports.as_lines(assignment, marks))
    if submission.unchecked_points:
        print(
            tr(
                "Another {unchecked_points} point(s) are checked when you hand it in.",
                unchecked_points=submission.unchecked_points,
            )
        )
    return 0 if marks.results else 1
