"""`svmlib assign --with-python`: the website's Python and editor, beside the homework page."""

import io
import zipfile
from pathlib import Path
from typing import Any

from svmlib.grading.commands.assigning import assign
from svmlib.grading.homework.assignment import Assignment
from svmlib.grading.homework.folder import PAGE
from svmlib.site.browser import downloads, exercise_editor, messages, runtime
from svmlib.site.errors import BookError
from svmlib.site.extensions import figures, notices

SOLUTIONS = "svmlib/exercises/"


def assign_with_python(**options: Any) -> int:
    return assign(**options, add_python=_add_python)


def _add_python(assignment: Assignment, assignment_folder: Path) -> None:
    static = assignment_folder / PAGE.with_name("_static")
    folder = static / "svmlib"
    try:
        runtime.install(folder)
        exercise_editor.install(folder / "codemirror")
    except downloads.DownloadError as error:
        raise BookError(str(error)) from None
    for script in figures.STATIC.glob("*.mjs"):
        (folder / script.name).write_bytes(script.read_bytes())
    # The page checks only the book's exercises, and none in an exam.
    _leave_out(folder / "svmlib.zip", SOLUTIONS if assignment.exam else f"{SOLUTIONS}written/")
    for language in messages.OTHER_LANGUAGES if assignment.exam else ():
        runtime.install_language(folder, language, with_exercises=False)
    (static / "licences.txt").write_text(notices.as_text(static), encoding="utf-8")


def _leave_out(archive: Path, prefix: str) -> None:
    with (
        zipfile.ZipFile(io.BytesIO(archive.read_bytes())) as whole,
        zipfile.ZipFile(archive, "w") as rest,
    ):
        for entry in whole.infolist():
            if not entry.filename.startswith(prefix):
                rest.writestr(entry, whole.read(entry))
