"""The marks in the roster's own format, for the system's gradebook."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from svmlib.base.spreadsheet import as_cell
from svmlib.data.readers.wording import name_key
from svmlib.grading.course.roster import Roster, Student
from svmlib.grading.course.tables import as_csv, as_number
from svmlib.grading.errors import GradingError
from svmlib.language import tr
from svmlib.language.joining import sentences

# What each system adds to an assignment's title in the header.
SUFFIXES = {"Canvas": r" \(\d+\)$", "Blackboard": r"( \[.*\])? ?\|\d+$"}
BLACKBOARD_IDENTITY = ["Last Name", "First Name", "Username", "Student ID"]


@dataclass(frozen=True)
class Upload:
    """Other assignments' columns are left out, so that an old export undoes no newer mark."""

    roster: Roster
    kept: list[int]
    place: int | None
    """The column that takes the marks. None for a new one."""
    title: str
    possible: float

    @classmethod
    def plan(cls, roster: Roster, title: str, possible: float) -> "Upload":
        everything = list(range(len(roster.header)))
        if roster.system == "Moodle":
            return cls(roster, everything, roster.column("Grade"), "Grade", possible)
        suffix = SUFFIXES.get(roster.system, "$^")
        places = [
            place
            for place, heading in enumerate(roster.header)
            if name_key(title) in (name_key(heading), name_key(re.sub(suffix, "", heading)))
        ]
        if len(places) > 1:
            raise GradingError(
                tr(
                    "The roster has {count} columns called {title!r}. Give the whole heading of "
                    'one, as in --column "{header}".',
                    count=len(places),
                    title=title,
                    header=roster.header[places[0]],
                )
            )
        if roster.system == "Canvas":
            kept = everything[: (roster.column("Section") or 0) + 1]
        elif roster.system == "Blackboard":
            kept = sorted(p for p in map(roster.column, BLACKBOARD_IDENTITY) if p is not None)
        else:
            kept = everything
        return cls(roster, sorted({*kept, *places}), next(iter(places), None), title, possible)

    def as_bytes(self, totals: Mapping[str, float | None]) -> bytes:
        """A student with no total keeps the cell that the roster has."""
        roster = self.roster
        rows = [self._row(tuple(roster.header), self.title if self.place is None else None)]
        if roster.system == "Canvas":
            blank = ("Points Possible", *[""] * len(roster.header))
            is_new = self.place is None
            rows.append(
                self._row(
                    roster.points_row or blank, self._spelt(self.possible) if is_new else None
                )
            )
        for student in roster.students:
            total = totals.get(student.id)
            scaled = None if total is None else total * self._worth(student) / self.possible
            rows.append(self._row(student.cells, None if scaled is None else self._spelt(scaled)))
        text = as_csv(rows, roster.separator, quote_all=roster.system == "Blackboard")
        return text.encode(roster.encoding, "replace")

    def summary(self) -> str:
        if self.place is None:
            other = tr("To fill one that exists, give --column.")
            where = tr("The marks are in a new column, {title!r}.", title=self.title)
            return sentences(where, "" if self.roster.system == "plain" else other)
        worth = self._worth(self.roster.students[0])
        heading = self.roster.header[self.place]
        if worth == self.possible:
            return tr("The marks are in the column {heading!r}.", heading=heading)
        return tr(
            "The marks are in the column {heading!r}, scaled from {possible} to {worth} points.",
            heading=heading,
            possible=as_number(self.possible),
            worth=as_number(worth),
        )

    def _row(self, cells: tuple[str, ...], mark: str | None) -> list[object]:
        row = [mark if mark is not None and p == self.place else cells[p] for p in self.kept]
        return list(map(as_cell, row + [mark or ""] * (self.place is None)))

    def _stated_worth(self, student: Student) -> str:
        roster = self.roster
        if self.place is None:
            return ""
        if roster.system == "Moodle":
            return roster.cell(student, "Maximum Grade")
        if roster.points_row:
            return roster.points_row[self.place]
        stated = re.search(r"\[Total Pts: ([\d.,]+)", roster.header[self.place])
        return stated[1] if stated else ""

    def _worth(self, student: Student) -> float:
        """What the gradebook's column is out of."""
        parts = re.fullmatch(r"(\d[\d., ]*?)(?:[.,](\d\d?))?", self._stated_worth(student))
        worth = float(re.sub(r"\D", "", parts[1]) + "." + (parts[2] or "0")) if parts else 0
        return worth or self.possible

    def _spelt(self, mark: float) -> str:
        """With a decimal comma if the roster has one. Canvas reads either."""
        has_comma = re.search(r",\d\d?$", self._stated_worth(self.roster.students[0]))
        return as_number(mark).replace(".", "," if has_comma else ".")
