"""The class list, as Canvas, Moodle or Blackboard exports it, or as a plain table."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from svmlib.data.readers.wording import listing, name_key, tidy, value_key
from svmlib.grading.course.tables import read_table, unguarded
from svmlib.grading.errors import GradingError
from svmlib.grading.wording import HAN
from svmlib.language import tr

TITLE_ROWS = 30

NAMES = [["name"], ["full name"], ["student name"], ["first name", "last name"], ["student"]]
NAMES += [["姓名"], ["学生姓名"], ["名字"]]
NUMBERS = ["student id", "student number", "学号", "学生学号", "学号/工号", "学工号", "学籍号"]
# For each system, the columns that give it away. The first holds the id.
SIGNS = [
    ("Canvas", ["ID", "Student", "Section"]),
    ("Canvas", ["ID", "LastName", "FirstName", "Section", "SIS Login ID"]),
    ("Moodle", ["Identifier", "Grade", "Last modified (grade)"]),
    *(("plain", ["id", *name]) for name in NAMES),
    ("Blackboard", ["Username", "Last Name", "First Name"]),
    *(("plain", [key, *name]) for key in NUMBERS for name in NAMES),
]
OTHER_IDS = ["SIS User ID", "SIS Login ID", "Student ID", "ID number", "Username", "学号"]
EMAILS = ["Email address", "Email", "邮箱", "电子邮箱"]


@dataclass(frozen=True)
class Student:
    id: str
    name: str
    other_ids: tuple[str, ...] = ()
    """Such as a login or an address, by which a file may be named."""
    cells: tuple[str, ...] = ()
    """The student's row of the roster."""


@dataclass(frozen=True)
class Roster:
    students: list[Student]
    system: str = "plain"
    header: list[str] = field(default_factory=lambda: ["id", "name"])
    encoding: str = "utf-8-sig"
    separator: str = ","
    points_row: tuple[str, ...] = ()
    """Canvas's row of Points Possible."""
    notes: tuple[str, ...] = ()
    """What was guessed or passed over in reading it."""

    def column(self, title: str) -> int | None:
        return _place(self.header, title)

    def cell(self, student: Student, title: str) -> str:
        place = self.column(title)
        return student.cells[place] if place is not None and student.cells else ""

    def with_id(self, key: str) -> Student | None:
        """Excel drops leading zeros, so they count only if they tell two students apart."""
        found = self._by_id.get(id_key(key), [])
        return _only([student for student in found if student.id == key] or found)

    def known_as(self, key: str) -> Student | None:
        """The one student who has this id, or else this other id or this name."""
        return self.with_id(key) or _only(
            self._by_alias.get(id_key(key)) or self._by_alias.get(person_key(key), [])
        )

    @cached_property
    def _by_id(self) -> dict[str, list[Student]]:
        found = defaultdict(list)
        for student in self.students:
            found[id_key(student.id)].append(student)
        return found

    @cached_property
    def _by_alias(self) -> dict[str, list[Student]]:
        found = defaultdict(list)
        for student in self.students:
            for key in {*map(id_key, student.other_ids), *_name_keys(student.name)} - {""}:
                found[key].append(student)
        return found


def id_key(key: str) -> str:
    return re.sub(r"^0+(?=\d+$)", "", value_key(key))


def person_key(name: str) -> str:
    """The same for "Ng, Ada", "Ada Ng" and "ada_ng"."""
    return " ".join(sorted(re.findall(r"[^\s,._()-]+", value_key(name))))


def _name_keys(name: str) -> set[str]:
    """A Chinese name of two characters is often padded to the width of three, as 张　三."""
    return {person_key(name), name_key(name) if HAN.match(name) else ""}


def read_roster(path: Path) -> Roster:
    if not path.is_file():
        raise GradingError(
            tr("There is no roster {path}. Give --roster the class list's file.", path=path)
        )
    table = read_table(path, [title for _, columns in SIGNS for title in columns])
    rows = table.rows
    start, system, id_column = _find_header(rows, path.name)
    header = rows[start][1]
    points_row: tuple[str, ...] = ()
    students: dict[str, tuple[int, Student]] = {}
    for number, short in rows[start + 1 :]:
        cells = (*short, *[""] * (len(header) - len(short)))
        where = tr("{file}, row {number}", file=path.name, number=number)
        if any(cells[len(header) :]):
            raise GradingError(
                tr(
                    "{where} has more cells than the header. Put a name that has a comma in "
                    "quotes.",
                    where=where,
                )
            )
        student = _student(system, header, cells[: len(header)], id_column)
        if system == "Canvas" and not student.id:
            points_row = cells if "pointspossible" in map(name_key, cells) else points_row
        elif short != header and (system, student.name) != ("Canvas", "Student, Test"):
            _check_id(student, where)
            first, earlier = students.setdefault(value_key(student.id), (number, student))
            if earlier.name != student.name:
                raise GradingError(
                    tr(
                        "{where} has the id {id!r}, as row {first} has. Correct one of them.",
                        where=where,
                        id=student.id,
                        first=first,
                    )
                )
    if not students:
        raise GradingError(tr("{name} has no students below its header.", name=path.name))
    found = [student for _, student in students.values()]
    return Roster(found, system, header, table.encoding, table.separator, points_row, table.notes)


def _find_header(rows: list[tuple[int, list[str]]], name: str) -> tuple[int, str, int]:
    """The header's place among the rows, the system that wrote it, and the column of the ids."""
    for start, (_, cells) in enumerate(rows[:TITLE_ROWS]):
        for system, columns in SIGNS:
            first, *others = (_place(cells, title) for title in columns)
            # Canvas's id never comes first.
            if first is not None and None not in others and (first or system != "Canvas"):
                return start, system, first
    begins = tr("It begins with {cells}", cells=listing(rows[0][1])) if rows else tr("It is empty")
    raise GradingError(
        tr(
            "{name} is not a roster. {begins}. Give a table with the columns id and name, "
            "Canvas's gradebook, Moodle's grading worksheet or Blackboard's grade centre, "
            "exported in English.",
            name=name,
            begins=begins,
        )
    )


def _student(system: str, header: list[str], cells: tuple[str, ...], id_column: int) -> Student:
    def cell(title: str) -> str:
        place = _place(header, title)
        return "" if place is None else unguarded(tidy(cells[place]))

    key = unguarded(tidy(cells[id_column]))
    if system == "Moodle":
        key = re.sub(r"^\D+", "", key)  # "Participant 77"
    name = next(filter(None, (tidy(" ".join(map(cell, parts))) for parts in NAMES)), "")
    emails = [part for title in EMAILS for part in (cell(title), cell(title).partition("@")[0])]
    return Student(key, name, tuple(filter(None, [*map(cell, OTHER_IDS), *emails])), cells)


def _check_id(student: Student, where: str) -> None:
    if not student.id:
        raise GradingError(tr("{where} has no id. Give it one, or delete the row.", where=where))
    if re.fullmatch(r"\d([.,]\d+)?[eE]\+\d+", student.id):
        raise GradingError(
            tr(
                "{where}: a spreadsheet has rounded the id to {id}. Export the roster again, "
                "and use it without saving it in the spreadsheet.",
                where=where,
                id=student.id,
            )
        )


def _place(header: list[str], title: str) -> int | None:
    keys = list(map(name_key, header))
    return keys.index(name_key(title)) if name_key(title) in keys else None


def _only(students: list[Student]) -> Student | None:
    return students[0] if len(students) == 1 else None
