"""The wheel in a clean environment, with no extra."""

import subprocess
import zipfile

import pytest
from browsing import ROOT


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and not {"__pycache__", ".ipynb_checkpoints"} & set(path.parts)
    }


def test_the_wheel_has_every_file_of_the_package(wheel):
    wanted = {f"svmlib/{name}" for name in contents(ROOT / "svmlib")} - {"svmlib/exercises.py"}
    wanted |= {f"svmlib/exercises/{name}" for name in contents(ROOT / "exercises")}
    with zipfile.ZipFile(wheel) as archive:
        assert wanted - set(archive.namelist()) == set()


def test_it_brings_only_numpy_chardet_and_polib_and_fits_a_model(base):
    installed = {path.name.split("-")[0] for path in base.packages.glob("*.dist-info")}
    assert installed == {"chardet", "numpy", "polib", "svmlib"}
    program = """
from svmlib import SVC, data
print(round(SVC(kernel="linear", C=100).fit([[0, 0], [3, 4]], [-1, 1]).margin_, 6))
print(data.tumours()[0].shape)
"""
    assert subprocess.check_output([base.python, "-Ic", program], text=True) == "5.0\n(569, 2)\n"


@pytest.mark.parametrize(
    "command",
    ["init", "lab", "build", "serve", "check", "assign", "grade", "mark", "fit", "predict"],
)
def test_help_needs_no_extra(base, command):
    assert base.run(command, "--help").stdout.startswith(f"usage: svmlib {command} ")


def test_init_writes_the_book_and_its_exercises(base, tmp_path):
    book = tmp_path / "my böok"
    assert base.run("init", book).returncode == 0
    assert contents(book / "chapters") == contents(ROOT / "chapters")
    assert contents(ROOT / "exercises").items() < contents(book / "exercises").items()
    for name in "_config.yml", "_toc.yml":
        assert (book / name).read_bytes() == (ROOT / name).read_bytes()


def test_init_restores_what_is_missing_and_changes_nothing_else(base, tmp_path):
    base.run("init", tmp_path)
    for name in "chapters/margin.ipynb", "exercises/xor.py", "_toc.yml", "notes.txt":
        (tmp_path / name).write_text("my work")
    before = contents(tmp_path)
    (tmp_path / "chapters/kkt.ipynb").unlink()
    assert "Wrote 1 of" in base.run("init", tmp_path).stdout
    assert contents(tmp_path) == before
    assert "is a file" in base.refusal("init", tmp_path / "notes.txt")
    assert contents(tmp_path) == before


@pytest.mark.parametrize("command", [["lab"], ["build"], ["serve", "--port", "0"]])
def test_a_missing_book_or_extra_gets_its_remedy(base, wheel, tmp_path, command):
    assert "svmlib init DIR" in base.refusal(*command, cwd=tmp_path)
    base.run("init", tmp_path)
    remedy = f'{base.python} -m pip install "svmlib[book] @ {wheel.as_uri()}"'
    assert remedy in base.refusal(*command, cwd=tmp_path)
