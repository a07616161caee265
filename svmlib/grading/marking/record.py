"""What grading found, kept beside the table, so that no notebook is run a second time."""

import functools
import hashlib
import json
import os
import site
import sys
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

import svmlib
from svmlib.grading import catalogue
from svmlib.grading.course.roster import Roster, Student
from svmlib.grading.errors import GradingError
from svmlib.grading.homework.assignment import Assignment
from svmlib.grading.kinds.exercise import Result
from svmlib.grading.marking.belongings import Belongings
from svmlib.grading.marking.kernel import Limits
from svmlib.grading.marking.marks import Marks
from svmlib.grading.marking.outputs import Outputs, digest_of, files_in, write
from svmlib.language import catalogues, tr

VERSION = 1
INDEX = "class.json"


@dataclass
class Entry:
    """A row of the table, before any decision is applied."""

    key: str
    """The student's id, or else the file's name."""
    name: str = ""
    file: str = ""
    flags: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """For the instructor only, since they may name a classmate."""
    sheet: str | None = None
    """Whose numbers it is marked against."""
    days_late: int = 0
    time: str = ""
    feedback: str = ""
    """The name under which the course system takes its page back."""
    run: str = ""
    """The name of its `Run`. Empty if there is no notebook."""


@dataclass
class Run:
    marks: Marks
    answers: dict[str, str] = field(default_factory=dict)
    """By id, what the student wrote. Empty if it is not a notebook of this assignment."""

    @property
    def is_final(self) -> bool:
        """False if the fault was the grader's, and another try may do better."""
        return self.marks.status != "grader error" and self.marks.has_started

    def fingerprint(self, item: str) -> str:
        """Changes with the answer, or for any other item, such as the total, with any answer."""
        text = json.dumps(self.answers.get(item, self.answers))
        return "as-" + hashlib.sha256(text.encode()).hexdigest()[:8]


@dataclass
class Record:
    outputs: Outputs
    assignment: Assignment
    folder: Path | None = None
    """The assignment's."""
    roster: Roster | None = None
    column: str = ""
    by_student: bool = False
    entries: list[Entry] = field(default_factory=list)
    reports: str = ""
    """The digest of the reports as they were last written."""

    @classmethod
    def read(cls, table: Path) -> Self:
        outputs = Outputs(table)
        path = outputs.named("-record") / INDEX
        if not path.is_file():
            raise GradingError(
                tr(
                    "There is no {path}. Name the table that `svmlib grade` wrote, such as "
                    "grades.csv.",
                    path=path,
                )
            )
        try:
            saved = json.loads(path.read_bytes())
            version, folder = saved.pop("version"), (path.parent / saved.pop("folder")).resolve()
            if version == VERSION:
                entries = [Entry(**entry) for entry in saved.pop("entries")]
                roster = _roster(saved.pop("roster"))
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise GradingError(
                tr("{path} is damaged ({error!r}). Grade again.", path=path, error=error)
            ) from error
        if version != VERSION:
            raise GradingError(
                tr("{path} has version {version}. Grade again.", path=path, version=version)
            )
        return cls(outputs, Assignment.read(folder), folder, roster, entries=entries, **saved)

    def save(self) -> None:
        if not self.folder:
            return
        saved = {
            "version": VERSION,
            "folder": os.path.relpath(self.folder.resolve(), self._place.resolve()),
            "roster": self.roster and asdict(self.roster),
            "column": self.column,
            "by_student": self.by_student,
            "reports": self.reports,
            "entries": list(map(asdict, self.entries)),
        }
        write(self._place / INDEX, json.dumps(saved))

    def load_run(self, name: str) -> Run | None:
        try:
            saved = json.loads((self._place / f"{name}.json").read_bytes())
            results = {key: Result(**item) for key, item in saved["marks"].pop("results").items()}
            return Run(Marks(results=results, **saved["marks"]), saved["answers"])
        except (FileNotFoundError, ValueError, LookupError, TypeError):
            return None  # It is run again.

    def save_run(self, name: str, run: Run) -> None:
        write(self._place / f"{name}.json", json.dumps({"version": VERSION, **asdict(run)}))

    def run_name(self, notebook: Path, files: Belongings, seed: int, limits: Limits) -> str:
        """A digest of everything that the marks depend on."""
        facts = [
            self._circumstances,
            str(seed),
            repr(
                [float(limits.seconds), limits.megabytes, limits.characters, limits.disk_megabytes]
            ),
            repr([notebook.name, *(name.as_posix() for name in files.names)]),
            digest_of([notebook, *(files.folder / name for name in files.names)]),
        ]
        return hashlib.sha256("\n".join(facts).encode()).hexdigest()[:32]

    @functools.cached_property
    def _circumstances(self) -> str:
        assignment = self.assignment
        own = [*assignment.modules, *map(catalogue.imports_folder, assignment.modules)]
        catalogue.book()
        code = [*map(Path, [svmlib.__path__[0], sys.modules[catalogue.PACKAGE].__path__[0]]), *own]
        # A notebook that lacked a module is run again once that module is installed.
        libraries = map(Path, [*site.getsitepackages(), site.getusersitepackages()])
        installed = [sorted(p.name for p in folder.glob("[!_]*")) for folder in libraries]
        sources = digest_of(file for path in code for file in files_in(path, "*.py"))
        ids = [item.id for item in assignment.questions]
        python = sys.version, os.environ.get("PYTHONPATH")
        # A run holds its hints as they were worded, and the class page counts them by their words.
        words = digest_of(files_in(catalogues.FOLDER / assignment.language, "*.po"))
        return repr([VERSION, assignment.secret, ids, sources, words, installed, python])

    @property
    def _place(self) -> Path:
        return self.outputs.named("-record")


def _roster(saved: dict[str, Any] | None) -> Roster | None:
    if not saved:
        return None
    students = [
        Student(item["id"], item["name"], tuple(item["other_ids"]), tuple(item["cells"]))
        for item in saved.pop("students")
    ]
    return Roster(students, **saved)
