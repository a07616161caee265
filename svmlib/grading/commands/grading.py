"""`svmlib grade`."""

import functools
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from svmlib.data.readers.wording import listing
from svmlib.grading.commands.stopping import when_told_to_stop
from svmlib.grading.course.roster import read_roster
from svmlib.grading.course.tables import as_number
from svmlib.grading.errors import GradingError
from svmlib.grading.homework.assignment import TITLE, Assignment, language_of
from svmlib.grading.marking import batch, handins
from svmlib.grading.marking.decisions import DUE, FILENAME, PARTIAL, PENALTY, Decisions
from svmlib.grading.marking.kernel import Limits
from svmlib.grading.marking.outputs import REPORTS, Outputs
from svmlib.grading.marking.publishing import publish, upload_plan
from svmlib.grading.marking.record import Record
from svmlib.grading.marking.scores import NOT_GRADED, TO_MARK, Score, scored
from svmlib.grading.marking.statuses import glossed
from svmlib.language import speaking, tr
from svmlib.language.joining import sentences


def _in_its_language(command: Callable[..., int]) -> Callable[..., int]:
    @functools.wraps(command)
    def run(folder: Path, *arguments: object, **options: object) -> int:
        with speaking(language_of(folder)):
            return command(folder, *arguments, **options)

    return run


@_in_its_language
def grade(
    folder: Path,
    submissions: Path,
    table: Path,
    timeout: float,
    memory: int,
    jobs: int | None,
    *,
    roster: Path | None = None,
    column: str | None = None,
    also: Sequence[Path] | None = None,
    partial: bool | None = None,
    late_penalty: str | None = None,
    due: str | None = None,
    fresh: bool = False,
) -> int:
    assignment, limits, outputs = Assignment.read(folder), Limits(timeout, memory), Outputs(table)
    inputs = [path for path in (roster, folder / FILENAME, submissions, *(also or ())) if path]
    _refuse_to_replace(inputs, outputs)
    title = folder.resolve().name if assignment.title in (TITLE, tr(TITLE)) else assignment.title
    students = read_roster(roster) if roster else None
    record = Record(outputs, assignment, folder, students, column or title)
    upload = upload_plan(record)
    for note in students.notes if students else ():
        print(note)
    switch = None if partial is None else "yes" if partial else "no"
    # With a T, a spreadsheet leaves the date as it is.
    _remember(record, {PARTIAL: switch, PENALTY: late_penalty, DUE: due and "T".join(due.split())})
    earlier = _earlier_senders(record)
    sources, ignored = [submissions, *(also or ())], [roster] if roster else []
    with when_told_to_stop(lambda *_: limits.cancelled.set()):
        known = batch.run_class(record, sources, limits, jobs, ignored=ignored, fresh=fresh)
        decisions = Decisions.read(folder, assignment)  # Marking may have gone on meanwhile.
        ran = [s.marks.status != NOT_GRADED for s, _ in scored(record, decisions) if s.entry.run]
        if ran and not any(ran):
            return _interrupted(tr("Nothing was written"))
        scores = publish(record, decisions)
    graded = tr("Graded {count} file(s).", count=sum(ran))
    if known:
        graded = tr(
            "Graded {count} file(s), {known} of them unchanged and not run again.",
            count=sum(ran),
            known=known,
        )
    print(
        sentences(
            graded, tr("See {table} and {path}.", table=table, path=outputs.named("-feedback"))
        )
    )
    print(tr("What the class got wrong is in {path}.", path=outputs.named("-class.html")))
    if upload:
        print(sentences(tr("Upload {path}.", path=outputs.named("-upload.csv")), upload.summary()))
    if any(entry.feedback for entry in record.entries):
        print(
            tr(
                "The course system takes the feedback as {path}.",
                path=outputs.named("-feedback.zip"),
            )
        )
    for line in [
        *_rules(decisions, record),
        *_rows_to_look_at(scores),
        *_warnings(record, decisions, earlier),
    ]:
        print(line)
    if also and decisions.policy.percent:
        print(tr("A file given with --also is late only if you enter its days, in `svmlib mark`."))
    if waiting := sum(bool(score.to_mark) for score in scores):
        print(
            tr(
                "{waiting} student(s) have no total until you mark their written answers.",
                waiting=waiting,
            )
        )
        print(tr("Do that before you upload: svmlib mark {table}", table=table))
    if not all(ran):
        return _interrupted(
            tr(
                "{count} file(s) have the status '{not_graded}'",
                count=ran.count(False),
                not_graded=NOT_GRADED,
            )
        )
    return 0


def _refuse_to_replace(inputs: list[Path], outputs: Outputs) -> None:
    if not outputs.table.name:
        return
    reports = {outputs.named(ending).resolve() for ending in REPORTS}
    for path in inputs:
        if path.resolve() in reports:
            raise GradingError(
                tr("The marks would take the place of {path}. Choose another --csv.", path=path)
            )


def _remember(record: Record, settings: dict[str, str | None]) -> None:
    decisions = Decisions.read(record.folder, record.assignment)
    given = {item: value for item, value in settings.items() if value is not None}
    for item, value in given.items():
        decisions.put(item, value)
    if given:
        decisions.save()


def _earlier_senders(record: Record) -> set[str]:
    with suppress(GradingError, ValueError):
        earlier = Record.read(record.outputs.table)
        if earlier.assignment.secret == record.assignment.secret:
            return {entry.key for entry in earlier.entries if entry.file}
    return set()


def _rules(decisions: Decisions, record: Record) -> Iterator[str]:
    policy, entries = decisions.policy, record.entries
    if policy.partial:
        yield tr("Partial credit is given.")
    if policy.percent:
        percent = as_number(policy.percent)
        if policy.each_day:
            yield tr("Late work loses {percent}% of its mark a day.", percent=percent)
        else:
            yield tr("Late work loses {percent}% of its mark.", percent=percent)
    has_times = any(entry.time for entry in entries)
    if policy.due and not has_times:
        yield tr("The deadline is not used: only Blackboard's files say when they were handed in.")
    if policy.percent and has_times and not policy.due:
        yield tr("Nobody counts as late until you give the deadline, with --due.")
    is_moodle = record.roster and record.roster.system == "Moodle"
    if policy.each_day and not is_moodle and any(entry.days_late for entry in entries):
        yield tr(
            "Canvas does not say how late, so it counts as one day. Change it in `svmlib mark`."
        )


def _rows_to_look_at(scores: list[Score]) -> Iterator[str]:
    for score in scores:
        statuses = [s for s in score.statuses if s not in (TO_MARK, NOT_GRADED, handins.NOTHING)]
        if statuses:
            name = f" ({score.entry.name})" * bool(score.entry.name)
            who, status = f"{score.entry.key!r}{name}", glossed(statuses)
            line = "  " + tr("Look at {who}: {status}", who=who, status=status)
            if score.notes:
                line = tr("{line}. {notes}", line=line, notes=sentences(*score.notes))
            yield "".join(sign if sign.isprintable() else "?" for sign in line)
    if absent := [s.entry.key for s in scores if handins.NOTHING in s.statuses and s.total is None]:
        yield "  " + tr(
            "{count} handed nothing in, and have no mark: {names}.",
            count=len(absent),
            names=listing(absent, 20),
        )


def _warnings(record: Record, decisions: Decisions, earlier: set[str]) -> Iterator[str]:
    keys = [entry.key for entry in record.entries]
    sent = [entry for entry in record.entries if entry.file]
    if all(handins.STRANGER in entry.flags for entry in sent):
        yield tr(
            "Nobody who handed in is on the roster. Is it this class's, and this assignment's?"
        )
    if gone := [entry.key for entry in record.entries if entry.key in earlier and not entry.file]:
        yield (
            tr(
                "{names} had a submission the last time, and have none now. To add a file to "
                "the class's, give the whole class again, and the file with --also.",
                names=listing(gone),
            )
        )
    if unknown := sorted(decisions.by_student(keys).keys() - set(keys)):
        yield tr(
            "{path} has rows for {names}, who are not in this table.",
            path=decisions.path,
            names=listing(unknown),
        )


def _interrupted(outcome: str) -> int:
    print(
        "svmlib:",
        tr("interrupted. {outcome}. Run the command again.", outcome=outcome),
        file=sys.stderr,
    )
    return 130
