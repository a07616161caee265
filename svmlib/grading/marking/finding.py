"""The files in a folder that may be somebody's work."""

import os
import re
from pathlib import Path

from svmlib.grading.errors import GradingError
from svmlib.grading.marking.belongings import LITTER, Belongings, holds_one_notebook, is_notebook
from svmlib.grading.marking.outputs import ENDINGS
from svmlib.language import tr


def all_files(root: Path, table: Path) -> dict[str, Path]:
    """By their names under `root`, without litter and our own reports."""
    if root.is_file():
        # Where each student has a folder, it may be all that names them.
        return {Path(root.resolve().parent.name, root.name).as_posix(): root}
    found = {}
    for folder, subfolders, names in os.walk(root):
        here = Path(folder)
        subfolders[:] = [name for name in subfolders if is_handed_in(here / name, table)]
        for path in (here / name for name in names):
            if is_handed_in(path, table) and path.is_file():
                found[path.relative_to(root).as_posix()] = path
    return dict(sorted(found.items()))


def find_submissions(root: Path, table: Path) -> dict[str, Path]:
    """Files by their names under `root`. Whatever its ending, a file may be somebody's work.

    The exception is a student's own folder: if it has a notebook, its other files are not work.
    """
    if root.is_file():
        return all_files(root, table)
    if not root.is_dir():
        raise GradingError(tr("There is no folder {root}.", root=root))
    found = {}
    for folder, subfolders, names in os.walk(root):
        here = Path(folder)
        subfolders[:] = [name for name in subfolders if is_handed_in(here / name, table)]
        paths = [here / name for name in names if is_handed_in(here / name, table)]
        notebooks = list(filter(is_notebook, paths))
        if notebooks and here != root and holds_one_notebook(here):
            subfolders.clear()
        for path in notebooks if notebooks and here != root else paths:
            found[path.relative_to(root).as_posix()] = path
    if not found:
        raise GradingError(tr("There are no submissions in {root}.", root=root))
    return dict(sorted(found.items()))


def belongings_of(path: Path, root: Path) -> Belongings:
    """In a folder that several students share, the files beside a notebook are not its own."""
    is_own = path.parent != root and is_notebook(path) and holds_one_notebook(path.parent)
    return Belongings.beside(path) if is_own else Belongings()


def is_handed_in(path: Path, table: Path) -> bool:
    if path.name in LITTER or (path.name.startswith(".") and path.suffix != ".ipynb"):
        return False
    ending = "|".join(map(re.escape, ENDINGS))
    report = re.fullmatch(rf"{re.escape(table.stem)}(\.old-\d+)?({ending})", path.name)
    is_report = report and path.parent.resolve() == table.parent.resolve()
    for stem in (path.name.removesuffix(end) for end in ENDINGS if path.name.endswith(end)):
        is_report = is_report or (
            (path.parent / f"{stem}.csv").is_file() and (path.parent / f"{stem}-feedback").is_dir()
        )
    return not (is_report or path.name.startswith("._"))
