"""From a folder or a zip to the files that were handed in, with every zip opened."""

import itertools
import shutil
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from svmlib.grading.course import archive
from svmlib.grading.course.matching import COPY_NUMBER
from svmlib.grading.course.roster import Roster
from svmlib.grading.course.systems import Label, read_labels
from svmlib.grading.errors import GradingError
from svmlib.grading.marking import belongings
from svmlib.grading.marking.belongings import Belongings, holds_one_notebook, is_notebook
from svmlib.grading.marking.finding import all_files, belongings_of, find_submissions
from svmlib.grading.marking.submission import MAX_MEGABYTES
from svmlib.language import tr

IN_PLACE_OF_NOTEBOOK = {".pdf", ".py", ".html", ".docx", ".zip"}


@dataclass(frozen=True)
class File:
    name: str
    path: Path
    root: Path
    """The folder that it was found in, whose other files may be classmates'."""
    label: Label | None = None
    source: int = 0
    """Which of the command's sources it is from. A later one is a later submission."""
    is_spare: bool = False
    """It lies beside a notebook, and is work only if it names a student who sent nothing else."""
    problem: str = ""

    @property
    def is_notebook(self) -> bool:
        """Some browsers and systems add .json or .txt to the name."""
        if is_notebook(self.path):
            return True
        with self.path.open("rb") as file:
            start = file.read(4096).lstrip(b"\xef\xbb\xbf \t\r\n")
        return start.startswith(b"{") and (b'"cells"' in start or b'"nbformat"' in start)

    def text(self) -> str:
        if not self.path.is_file():
            return ""
        with self.path.open("rb") as file:
            return file.read(MAX_MEGABYTES * 2**20).decode(errors="replace")


class Inbox:
    """Whatever it unpacks or copies goes into `scratch`."""

    def __init__(self, scratch: Path, table: Path, ignored: Collection[Path] = ()) -> None:
        self._folders = (scratch / str(number) for number in itertools.count())
        self._room, self._table = archive.Room(), table
        self._ignored = {path.resolve() for path in ignored}

    def files(self, source: Path, number: int = 0, roster: Roster | None = None) -> list[File]:
        root = self._opened(source)
        everything = all_files(root, self._table)
        labels = read_labels((n for n, path in everything.items() if self._counts(path)), roster)
        found = {*find_submissions(root, self._table), *labels}
        # A zip's own name may be all that says whose it is.
        is_one_students = number and root != source and not labels and holds_one_notebook(root)
        prefix, top = (f"{source.name}/", root.parent) if is_one_students else ("", root)
        return [
            File(prefix + name, path, top, labels.get(name), number, name not in found)
            for name, path in everything.items()
            if self._counts(path) and (name in found or path.suffix.lower() in IN_PLACE_OF_NOTEBOOK)
        ]

    def inside(self, file: File) -> Iterator[File]:
        """The notebooks in a student's own zip, or else the file itself."""
        if not archive.is_zip(file.path):
            yield file
            return
        folder = next(self._folders)
        room = archive.Room(
            min(self._room.megabytes, belongings.MAX_MEGABYTES),
            min(self._room.files, belongings.MAX_FILES),
        )
        before = replace(room)
        try:
            archive.unpack(file.path, folder, room)
        except (GradingError, OSError) as error:
            yield replace(file, problem=str(error))
            return
        finally:
            self._room.megabytes -= before.megabytes - room.megabytes
            self._room.files -= before.files - room.files
        found = [
            replace(file, name=f"{file.name}/{name}", path=path, root=folder.parent)
            for name, path in all_files(folder, self._table).items()
            if is_notebook(path)
        ]
        yield from found or [file]

    def belongings(self, notebook: File, others: list[File]) -> Belongings:
        """`others` were handed in with it. A system may have changed their names."""
        others = [file for file in others if file.label and not archive.is_zip(file.path)]
        if not others or not notebook.label or ".zip/" in notebook.name.lower():
            is_shared = notebook.label and notebook.path.parent == notebook.root
            return Belongings() if is_shared else belongings_of(notebook.path, notebook.root)
        folder = next(self._folders)
        for file in others:
            assert file.label
            name = Path(*[part for part in file.label.file.split("/") if part.strip(".")] or ["_"])
            # Canvas calls helper.py helper-1.py when it is handed in again.
            first_name = name.with_name((COPY_NUMBER.sub("", name.stem) or name.stem) + name.suffix)
            for target in {name, first_name if file.label.attachment else name}:
                (folder / target).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file.path, folder / target)
        within = (folder / notebook.label.file).parent
        return Belongings.beside((within if within.is_dir() else folder) / "notebook")

    def _counts(self, path: Path) -> bool:
        return path.resolve() not in self._ignored

    def _opened(self, source: Path) -> Path:
        if not source.exists():
            raise GradingError(tr("There is no folder {source}, and no such file.", source=source))
        files = list(filter(self._counts, all_files(source, self._table).values()))
        is_at_top = len(files) == 1 and source in (files[0], files[0].parent)
        if not (is_at_top and archive.is_zip(files[0])):
            return source
        archive.unpack(files[0], root := next(self._folders), self._room)
        if not (names := all_files(root, self._table)):
            raise GradingError(tr("There are no submissions in {source}.", source=source))
        # A folder that was zipped whole is that folder.
        tops = {Path(name).parts[0] for name in names}
        lone = root / tops.pop()
        is_wrapped = not tops and lone.is_dir() and "_assignsubmission_" not in lone.name
        return lone if is_wrapped and not holds_one_notebook(lone) else root
