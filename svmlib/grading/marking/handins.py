"""One entry for each student: which file counts, and what the instructor should know of it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from svmlib.grading.course import matching, systems
from svmlib.grading.course.roster import Roster, Student
from svmlib.grading.errors import GradingError
from svmlib.grading.homework.assignment import Assignment
from svmlib.grading.homework.traits import Traits
from svmlib.grading.marking.belongings import Belongings
from svmlib.grading.marking.finding import belongings_of
from svmlib.grading.marking.inbox import File, Inbox
from svmlib.grading.marking.record import Entry
from svmlib.language import tr, translatable
from svmlib.language.joining import listed

NOTHING, NO_NOTEBOOK = "nothing handed in", "not a notebook"
TWICE, STRANGER, BORROWED = "handed in twice", "not on the roster", "someone else's"
FOREIGN = "other worksheet"
KINDS = {
    ".pdf": translatable("a PDF"),
    ".py": translatable("a .py file"),
    ".html": translatable("a web page, a link or typed text"),
}
OWN_NUMBERS = translatable(
    "It is the worksheet of {id} ({name}), marked against the sender's own numbers."
)
ITS_NUMBERS = translatable("It is the worksheet of {id} ({name}), marked against its numbers.")
OTHER_LANGUAGE = translatable(
    "It is in another language, and may have other exercises or numbers. For its true mark, "
    "grade it against the folder that it came from."
)
OTHER_KIND = translatable("another kind of file")


@dataclass
class HandIn:
    entry: Entry
    notebook: Path | None = None
    files: Belongings = field(default_factory=Belongings)


def by_file(assignment: Assignment, files: list[File]) -> list[HandIn]:
    """With nothing to say who is who, each file has a row."""
    hand_ins = []
    for file in {file.name: file for file in files if not file.is_spare}.values():
        entry = Entry(file.name, file=file.name)
        _note_if_foreign(entry, assignment, file.text())
        hand_ins.append(HandIn(entry, file.path, belongings_of(file.path, file.root)))
    return hand_ins


def require_a_notebook(files: list[File], source: Path) -> None:
    if not any(file.is_notebook for file in files):
        seen = listed([file.name for file in files[:3]] + ["…"] * (len(files) > 3)) or tr(
            "receipts"
        )
        raise GradingError(
            tr(
                "There is nothing to grade in {source}: it has no notebook, only {seen}. Name "
                "this assignment's zip, or a folder of .ipynb files.",
                source=source,
                seen=seen,
            )
        )


class Sorter:
    """Without a roster, the class is those who were given worksheets, or else the senders."""

    def __init__(self, assignment: Assignment, roster: Roster | None, inbox: Inbox) -> None:
        self.assignment, self.inbox = assignment, inbox
        self.sheets = Roster([Student(key, s.name) for key, s in assignment.sheets.items()])
        self.roster = roster or self.sheets

    def sort(self, found: list[File], source: Path) -> list[HandIn]:
        labels = [file.label for file in found if file.label]
        if not self.roster.students:
            senders = {label.id: Student(label.id, label.name) for label in labels}
            self.roster = Roster(list(senders.values()), labels[0].system)
        known = matching.by_labels(self.roster, labels)
        work = [file for file in found if (file.label.file if file.label else not file.is_spare)]
        files = [inner for file in work for inner in self.inbox.inside(file)]
        require_a_notebook(files, source)
        groups: dict[Student, list[File]] = defaultdict(list)
        for file in files:
            groups[self._sender(file, known)].append(file)
        for file in found:
            sender = file.is_spare and matching.by_path(self.roster, file.path.name, "", None)
            if sender and sender not in groups:
                groups[sender] += self.inbox.inside(file)
        receipts = {known[label.id] for label in labels if not label.file}
        hand_ins = []
        for student in self.roster.students:
            hand_ins.append(self._hand_in(student, groups.pop(student, [])))
            if student in receipts and not hand_ins[-1].entry.file:
                hand_ins[-1].entry.notes.append(tr("There is a receipt, but no file."))
        return hand_ins + list(self._strangers(groups))

    def _sender(self, file: File, known: dict[str, Student | None]) -> Student:
        if label := file.label:
            student = known[label.id]
            if student or label.system == self.roster.system:
                return student or Student(label.id, label.name)
        owner = self._owner(file.text()) if file.is_notebook else None
        owner = owner and matching.same_person(owner, self.sheets, self.roster)
        if label:
            # The tag settles only which of two students with one name it is.
            if owner and matching.letters(owner.name) == matching.letters(label.name):
                return owner
            return Student(label.id, label.name)
        student = matching.by_path(self.roster, file.name, self.assignment.title, owner)
        return student or Student(file.name, "")

    def _strangers(self, groups: dict[Student, list[File]]) -> Iterator[HandIn]:
        taken = {student.id for student in self.roster.students}
        for sender, files in groups.items():
            hand_in = self._hand_in(sender, files)
            entry = hand_in.entry
            entry.key = entry.file if entry.key in taken else entry.key
            entry.flags.insert(0, STRANGER)
            if not files[0].label:
                entry.notes.append(tr("To say whose it is, rename it to the student's id."))
            yield hand_in

    def _hand_in(self, student: Student, files: list[File]) -> HandIn:
        entry = Entry(student.id, student.name)
        if not files:
            entry.flags.append(NOTHING)
            return HandIn(entry)
        last_attempt = max(map(_attempt, files))
        latest = [file for file in files if _attempt(file) == last_attempt]
        notebooks = self._worksheets([file for file in latest if file.is_notebook])
        chosen = _newest(notebooks or latest)
        passed_over = [
            file.name
            for file in files
            if file is not chosen and (file in notebooks or file not in latest)
        ]
        entry.file = chosen.name
        if passed_over:
            entry.flags.append(TWICE)
            entry.notes.append(
                tr("The latest counts, not {passed_over}.", passed_over=listed(passed_over))
            )
        self._note_label(entry, student, chosen, files)
        if not notebooks:
            kind = tr(KINDS.get(chosen.path.suffix.lower(), OTHER_KIND))
            entry.flags.insert(0, NO_NOTEBOOK)
            entry.notes.insert(
                0, chosen.problem or tr("There is {kind} in place of the notebook.", kind=kind)
            )
            return HandIn(entry)
        self._note_sheet(entry, student, chosen.text())
        others = [file for file in latest if file not in notebooks]
        return HandIn(entry, chosen.path, self.inbox.belongings(chosen, others))

    def _worksheets(self, notebooks: list[File]) -> list[File]:
        """A notebook of rough work is no second submission. A damaged one may be."""
        words = [word for item in self.assignment.questions for word in (item.id, item.name)]

        def is_rough(text: str) -> bool:
            return text.rstrip().endswith("}") and not any(word in text for word in words)

        if len(notebooks) < 2:
            return notebooks
        return [file for file in notebooks if not is_rough(file.text())] or notebooks

    def _note_label(self, entry: Entry, student: Student, chosen: File, files: list[File]) -> None:
        if labelled := [file for file in files if file.label]:
            label = chosen.label or _newest(labelled).label
            assert label
            entry.feedback = systems.feedback_name(label) or ""
        if chosen.label:
            entry.time = chosen.label.time.isoformat() if chosen.label.time else ""
            entry.days_late = int(chosen.label.late)
        if self.roster.system == "Moodle":
            entry.days_late = systems.moodle_days_late(self.roster.cell(student, "Status"))

    def _note_sheet(self, entry: Entry, student: Student, text: str) -> None:
        own, owner = matching.same_person(student, self.roster, self.sheets), self._owner(text)
        if self.roster.with_id(student.id) != student:
            own = None
        sheet = own or owner
        entry.sheet = sheet.id if sheet else None
        if owner and owner != own:
            entry.flags.append(BORROWED)
            note = OWN_NUMBERS if own else ITS_NUMBERS
            entry.notes.append(tr(note, id=owner.id, name=owner.name))
        _note_if_foreign(entry, self.assignment, text)

    def _owner(self, text: str) -> Student | None:
        key = self.assignment.owner_of(text)
        return None if key is None else self.sheets.with_id(key)


def _note_if_foreign(entry: Entry, assignment: Assignment, text: str) -> None:
    if assignment.is_foreign(text):
        entry.flags.append(FOREIGN)
        entry.notes.append(tr("It is a worksheet of another assignment."))
        if Traits.of(text).language != assignment.language:
            entry.notes.append(tr(OTHER_LANGUAGE))


def _attempt(file: File) -> tuple[int, datetime]:
    return file.source, file.label.time if file.label and file.label.time else datetime.min


def _newest(files: list[File]) -> File:
    """Copying a file changes its date, so "work (2)" follows "work" whatever the dates say."""
    are_copies = len({matching.COPY_NUMBER.sub("", file.path.stem) for file in files}) == 1

    def order(file: File) -> tuple[int, int, float, str]:
        copy = matching.COPY_NUMBER.search(file.path.stem) if are_copies else None
        upload = file.label.attachment if file.label else 0
        return upload, int(copy[1] or copy[2]) if copy else 0, file.path.stat().st_mtime, file.name

    return max(files, key=order)
