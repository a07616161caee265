"""What the instructor has decided, in a table that may also be edited by hand."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Self

from svmlib.base.spreadsheet import as_cell
from svmlib.data.readers.wording import name_key, value_key
from svmlib.grading.course.roster import Roster, Student
from svmlib.grading.course.tables import as_csv, read_table, unguarded
from svmlib.grading.errors import GradingError
from svmlib.grading.homework.assignment import Assignment
from svmlib.grading.marking.outputs import write
from svmlib.language import tr

FILENAME = "decisions.csv"
VERSION = "1"
COLUMNS = ["student", "item", "value", "comment", "rubric", "answer"]
TOTAL, LATE = "total", "late"
PARTIAL, PENALTY, DUE = "partial credit", "late penalty", "due"


@dataclass(frozen=True)
class Decision:
    value: float | None = None
    """Points, or days late. With None, only the comment is added."""
    comment: str = ""
    rubric: tuple[bool, ...] = ()
    answer: str = ""
    """The fingerprint of the answer that was marked."""


@dataclass(frozen=True)
class Policy:
    partial: bool = False
    percent: float = 0
    each_day: bool = False
    due: datetime | None = None

    def share_lost(self, days_late: float) -> float:
        return min(1, self.percent / 100 * (days_late if self.each_day else days_late > 0))


@dataclass
class Decisions:
    """A row with no student is a setting. Rows and columns that we do not use are kept."""

    path: Path | None
    assignment: Assignment
    rows: list[dict[str, str]] = field(default_factory=list)
    header: list[str] = field(default_factory=lambda: list(COLUMNS))

    @classmethod
    def read(cls, folder: Path | None, assignment: Assignment) -> Self:
        decisions = cls(folder / FILENAME if folder else None, assignment)
        if not (path := decisions.path) or not path.exists():
            return decisions
        rows = read_table(path, COLUMNS).rows
        header = [
            name_key(t) if name_key(t) in COLUMNS else t for t in (rows[0][1] if rows else [])
        ]
        if rows and not set(COLUMNS[:3]) <= set(header):
            raise GradingError(
                tr(
                    "The first row of {path} must be {names}.",
                    path=path,
                    names=",".join(COLUMNS[:4]),
                )
            )
        decisions.header += [title for title in header if title not in COLUMNS]
        seen: dict[tuple[str, str], int] = {}
        for number, cells in rows[1:]:
            row = dict.fromkeys(COLUMNS, "") | dict(
                zip(header, map(unguarded, cells), strict=False)
            )
            row["item"] = value_key(row["item"])
            try:
                if any(cells[len(header) :]):
                    raise GradingError(
                        tr("it has too many cells. Put a text with a comma in quotes.")
                    )
                if (first := seen.setdefault((row["student"], row["item"]), number)) != number:
                    raise GradingError(
                        tr("row {first} decides the same. Delete one of them.", first=first)
                    )
                decisions._check(row)
            except GradingError as error:
                raise GradingError(
                    tr("{path}, row {number}: {error}", path=path, number=number, error=error)
                ) from None
            decisions.rows.append(row)
        return decisions

    @property
    def policy(self) -> Policy:
        settings = {row["item"]: row["value"] for row in self.rows if not row["student"]}
        percent, each_day = _penalty(settings.get(PENALTY, ""))
        return Policy(
            _yes(settings.get(PARTIAL, "")), percent, each_day, _due(settings.get(DUE, ""))
        )

    def by_student(self, keys: Collection[str]) -> dict[str, dict[str, Decision]]:
        """By student and item. A student who is none of `keys` stays as the file has them."""
        found: dict[str, dict[str, Decision]] = {}
        known = Roster([Student(key, "") for key in keys])
        for row in self.rows:
            if row["student"]:
                value = _number(row["value"]) if row["value"] else None
                ticks = tuple(map(_yes, row["rubric"].split()))
                decision = Decision(value, row["comment"], ticks, row["answer"])
                found.setdefault(_key(row, known), {})[row["item"]] = decision
        return found

    def put(
        self, item: str, value: str, student: str = "", keys: Collection[str] = (), **more: str
    ) -> None:
        """Replace a setting, or a decision on one of the students `keys`."""
        new = dict.fromkeys(COLUMNS, "") | more | {"student": student, "item": item, "value": value}
        self._check(new)
        known = Roster([Student(key, "") for key in keys])
        old = [r for r in self.rows if r["item"] == item and _key(r, known) == student]
        self.rows = [row for row in self.rows if row not in old]
        if value or new["comment"]:
            self.rows.append((old[0] if old else {}) | new)

    def save(self) -> None:
        assert self.path
        self.put("version", VERSION)
        rows = sorted(self.rows, key=lambda row: (row["student"], row["item"] != "version"))
        cells = [[as_cell(row.get(title, "")) for title in self.header] for row in rows]
        write(self.path, as_csv([self.header, *cells]), "utf-8-sig")

    def _check(self, row: dict[str, str]) -> None:
        item, value = row["item"], row["value"]
        if not row["student"]:
            readers = {PARTIAL: _yes, PENALTY: _penalty, DUE: _due, "version": _version}
            if item not in readers:
                raise GradingError(
                    tr("it needs a student, since {item!r} is no setting.", item=item)
                )
            readers[item](value)
            return
        points = {question.id: question.points for question in self.assignment.questions}
        if item not in (*points, TOTAL, LATE):
            raise GradingError(
                tr(
                    "{item!r} is none of {names}.",
                    item=item,
                    names=", ".join([*points, TOTAL, LATE]),
                )
            )
        if value and _number(value) > points.get(item, float("inf")):
            raise GradingError(
                tr(
                    "{item} is out of {points}. For a bonus, set the total.",
                    item=item,
                    points=points[item],
                )
            )
        for word in row["rubric"].split():
            _yes(word)


def _key(row: dict[str, str], known: Roster) -> str:
    student = known.with_id(row["student"]) if row["student"] else None
    return student.id if student else row["student"]


def _number(text: str) -> float:
    text = _half_width(text)
    if not re.fullmatch(r"\d{1,6}([.,]\d*)?|[.,]\d+", text.strip(), re.ASCII):
        raise GradingError(tr("{text!r} is not a number of 0 or more, such as 1.5.", text=text))
    return float(text.replace(",", "."))


def _half_width(text: str) -> str:
    """A Chinese input method types 1.5 as 1。5, or as １．５."""
    return re.sub("[！-～]", lambda sign: chr(ord(sign[0]) - 0xFEE0), text).replace("。", ".")


def _yes(text: str) -> bool:
    if text.lower() not in ("yes", "true", "no", "false", "是", "否", ""):
        raise GradingError(tr("{text!r} is neither yes nor no.", text=text))
    return text.lower() in ("yes", "true", "是")


def _penalty(text: str) -> tuple[float, bool]:
    form = r"(\d+(?:[.,]\d+)?) ?(%?) ?((?:/|a|per) ?day|[/每]天)?"
    parts = re.fullmatch(form, _half_width(text).lower() or "0")
    if not parts or (percent := _number(parts[1])) > 100 or (0 < percent < 1 and not parts[2]):
        raise GradingError(
            tr(
                "A late penalty is a percentage, such as 10 (once) or 10/day, and not {text!r}.",
                text=text,
            )
        )
    return percent, bool(parts[3])


def _due(text: str) -> datetime | None:
    """To the end of the day or of the minute that is named."""
    try:
        due = datetime.fromisoformat(text).replace(tzinfo=None) if text else None
    except ValueError:
        raise GradingError(
            tr("Write the deadline as 2026-10-05T23:59, not as {text!r}.", text=text)
        ) from None
    if due and ":" not in text:
        due = due.replace(hour=23, minute=59)
    return due and due.replace(second=59)


def _version(text: str) -> None:
    if text != VERSION:
        raise GradingError(tr("the file has version {text}. Upgrade svmlib.", text=text))
