"""An Otter autograder for Gradescope and for containers. See plugin.py for how it grades."""

import contextlib
import importlib
import importlib.metadata
import json
import platform
import shutil
import tempfile
import zipfile
from pathlib import Path

from svmlib.grading.catalogue import PACKAGE
from svmlib.grading.errors import GradingError
from svmlib.grading.homework.assignment import Assignment
from svmlib.grading.marking.kernel import Limits
from svmlib.language import tr

ASSIGNMENT_FOLDER = "svmlib-assignment"
LIBRARY_FOLDER = "svmlib-library"
PLUGIN = "svmlib.grading.otter.plugin.MarkWithLimits"
GRADESCOPE_MEGABYTES = 500
"""Gradescope's container has 768 MB unless more is chosen, and Otter needs its share."""
CONFIG = {
    "show_hidden": True,
    # With no public tests, that summary would tell every student that all had passed.
    "force_public_test_summary": False,
}
PINNED = [
    "anywidget",
    "chardet",
    "ipykernel",
    "jupyter_client",
    "matplotlib",
    "numpy",
    "openpyxl",
    "polib",
    "psutil",
    "scikit-learn",
]

# Otter's Dockerfile adds files/ only after it has installed the requirements, so svmlib cannot be
# one of them. It also leaves the metadata empty, which Otter cannot read once there is a plugin.
PREAMBLE = f"""\
here="$(cd "$(dirname "$0")" && pwd)"
export PYTHONPATH="$here/source/files/{LIBRARY_FOLDER}"
[ -s "$here/submission_metadata.json" ] || echo '{{}}' > "$here/submission_metadata.json"
"""

TEST = """\
from otter.test_files import test_case

OK_FORMAT = False
name = {id!r}
points = {points}


@test_case(points={points}, hidden=True)
def test_answer(verdicts):
    passed, feedback = verdicts[name]
    assert passed, feedback
"""


def write_autograder(
    assignment: Assignment,
    assignment_folder: Path,
    seconds: float = Limits.seconds,
    megabytes: int = GRADESCOPE_MEGABYTES,
) -> None:
    try:
        from otter.generate import main as generate
    except ImportError as error:
        raise GradingError(tr("--otter needs Otter: pip install otter-grader")) from error
    path = assignment_folder.resolve() / "autograder.zip"
    # Otter takes the files that it bundles from the working directory only.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name in "tests", ASSIGNMENT_FOLDER:
            Path(name).mkdir()
        assignment.write(Path(ASSIGNMENT_FOLDER))
        for number, exercise in enumerate(assignment.exercises, start=1):
            test = TEST.format(id=exercise.id, points=exercise.points)
            Path("tests", f"q{number:03}.py").write_text(test)
        _copy_library(Path(LIBRARY_FOLDER))
        pins = [f"{name}=={importlib.metadata.version(name)}" for name in PINNED]
        Path("requirements.txt").write_text("\n".join(pins))
        plugins = [{PLUGIN: {"seconds": seconds, "megabytes": megabytes}}]
        Path("otter_config.json").write_text(json.dumps(CONFIG | {"plugins": plugins}))
        generate(
            output_path="plain.zip",
            files=[LIBRARY_FOLDER, ASSIGNMENT_FOLDER],
            python_version=".".join(platform.python_version_tuple()[:2]),
        )
        _add_preamble(Path("plain.zip"), path)


def _copy_library(target: Path) -> None:
    """Copy the svmlib that is running: no index has it, and its source tree may be absent."""
    # The book is of no use to a grader. exercises.py stands in for a folder that is copied here.
    root = Path(importlib.import_module("svmlib").__path__[0])
    unwanted = {root / "site" / "book", root / "exercises.py", root / "exercises"}

    def ignore(folder: str, names: list[str]) -> list[str]:
        return [name for name in names if name == "__pycache__" or Path(folder, name) in unwanted]

    for package in "svmlib", PACKAGE:
        source = importlib.import_module(package).__path__[0]
        shutil.copytree(source, target.joinpath(*package.split(".")), ignore=ignore)


def _add_preamble(source: Path, target: Path) -> None:
    with zipfile.ZipFile(source) as plain, zipfile.ZipFile(target, "w") as bundle:
        for entry in plain.infolist():
            content = plain.read(entry)
            if entry.filename == "run_autograder":
                content = content.replace(b"\n", b"\n" + PREAMBLE.encode(), 1)
            bundle.writestr(entry, content, zipfile.ZIP_DEFLATED)
