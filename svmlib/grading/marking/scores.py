"""A student's points, once the instructor's decisions are applied to what the grader found."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from svmlib.grading.course.tables import as_number
from svmlib.grading.homework.assignment import Assignment
from svmlib.grading.kinds.exercise import Exercise
from svmlib.grading.marking.decisions import LATE, TOTAL, Decision, Decisions, Policy
from svmlib.grading.marking.handins import BORROWED
from svmlib.grading.marking.marks import Marks
from svmlib.grading.marking.record import Entry, Record, Run
from svmlib.grading.marking.statuses import glossed
from svmlib.language import tr, translatable
from svmlib.language.joining import listed

NOT_GRADED, TO_MARK, CHANGED = "not graded", "to mark", "changed since marked"


@dataclass
class Score:
    assignment: Assignment
    entry: Entry
    marks: Marks
    policy: Policy = field(default_factory=Policy)
    decided: dict[str, Decision] = field(default_factory=dict)
    has_written: dict[str, bool] = field(default_factory=dict)
    """By written question, whether it was answered. Empty if that is not known."""
    changed: list[str] = field(default_factory=list)
    """The items that were decided on another answer than the present one."""

    def by_hand(self, item: str) -> float | None:
        return self.decided[item].value if item in self.decided else None

    def comment(self, item: str) -> str:
        return self.decided[item].comment if item in self.decided else ""

    def automatic(self, question: Exercise) -> float | None:
        if result := self.marks.results.get(question.id):
            return round(
                question.points * (result.passed or self.policy.partial * result.credit), 2
            )
        return 0 if self.has_written.get(question.id) is False else None

    def earned(self, question: Exercise) -> float | None:
        by_hand = self.by_hand(question.id)
        return self.automatic(question) if by_hand is None else by_hand

    @property
    def found_days_late(self) -> int:
        if self.entry.time and self.policy.due:
            delay = datetime.fromisoformat(self.entry.time) - self.policy.due
            return max(0, math.ceil(delay / timedelta(days=1)))
        return self.entry.days_late

    @property
    def days_late(self) -> float:
        by_hand = self.by_hand(LATE)
        return self.found_days_late if by_hand is None else by_hand

    @property
    def subtotal(self) -> float | None:
        """None while any question has no mark."""
        points = list(map(self.earned, self.assignment.questions))
        return None if None in points else round(sum(filter(None, points)), 2)

    @property
    def penalty(self) -> float | None:
        if self.subtotal is None or self.by_hand(TOTAL) is not None:
            return None
        return round(self.subtotal * self.policy.share_lost(self.days_late), 2)

    @property
    def total(self) -> float | None:
        if self.subtotal is None or self.penalty is None:
            return self.by_hand(TOTAL)
        return round(self.subtotal - self.penalty, 2)

    @property
    def doubts(self) -> dict[str, str]:
        """Those that no decision has settled."""
        if self.by_hand(TOTAL) is not None:
            return {}
        return {key: why for key, why in self.marks.doubts.items() if self.by_hand(key) is None}

    @property
    def to_mark(self) -> list[str]:
        waiting = [key for key, is_answered in self.has_written.items() if is_answered]
        return [key for key in waiting if self.by_hand(key) is None and self.total is None]

    @property
    def statuses(self) -> list[str]:
        found = self.marks.status
        is_settled = found == "ok" or (found == "needs review" and not self.doubts)
        others = {
            found: not is_settled,
            LATE: self.days_late,
            TO_MARK: self.to_mark,
            CHANGED: self.changed,
        }
        return [*self.entry.flags, *(status for status, holds in others.items() if holds)]

    @property
    def status(self) -> str:
        return "; ".join(self.statuses) or "ok"

    @property
    def status_in_words(self) -> str:
        return glossed(self.statuses or ["ok"])

    @property
    def notes(self) -> list[str]:
        """For the instructor."""
        by_hand = [key for key in (*self.marks.results, TOTAL) if self.by_hand(key) is not None]
        lists = {
            translatable("Review: {items}."): self.doubts,
            translatable("Set by hand: {items}."): by_hand,
            translatable("Changed: {items}."): self.changed,
        }
        late = (
            [tr("Days late, as counted: {days_late}.", days_late=as_number(self.days_late))]
            if self.days_late
            else []
        )
        why_none = self.marks.notes[-1:] if self.entry.run and not self.marks.results else []
        named = [tr(note, items=listed(keys)) for note, keys in lists.items() if keys]
        return [*self.entry.notes, *why_none, *late, *named]


def scored(record: Record, decisions: Decisions) -> Iterator[tuple[Score, Run]]:
    """One at a time, since a written answer may hold large pictures."""
    decided = decisions.by_student([entry.key for entry in record.entries])
    policy, assignment = decisions.policy, record.assignment
    for entry in record.entries:
        run = record.load_run(entry.run) if entry.run else Run(Marks())
        run = run or Run(
            Marks(NOT_GRADED, notes=[tr("Grading was interrupted before this was done.")])
        )
        if BORROWED in entry.flags and run.marks.status == "other seed":
            run.marks.status = "ok"
            run.marks.notes[-1] = tr("It is another student's worksheet, which has other numbers.")
        own = decided.get(entry.key, {})
        written = {q.id: bool(run.answers[q.id]) for q in assignment.written if run.answers}
        changed = [
            item
            for item, decision in own.items()
            if decision.answer not in ("", run.fingerprint(item)) and run.marks.status != NOT_GRADED
        ]
        yield Score(assignment, entry, run.marks, policy, own, written, changed), run
