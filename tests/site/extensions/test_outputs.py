"""A notebook runs when its code or what lies behind it has changed, and at no other time."""

import os
import shutil
import subprocess
import sys

import nbformat
import pytest
from browsing import ROOT
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from svmlib.language import catalogues
from svmlib.site.extensions import outputs

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def write_chapter(book, name, prose="Prose.", number=1):
    code = f"print({name!r}, file=open('../runs.txt', 'a'), flush=True)\nprint(1000 + {number})"
    cells = [new_markdown_cell(f"# {name}\n\n## Section\n\n{prose}"), new_code_cell(code)]
    notebook = new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    nbformat.write(notebook, book / "chapters" / f"{name}.ipynb")


def chapters_run_by(book, *command):
    (book / "runs.txt").write_text("")
    variables = {name: value for name, value in os.environ.items() if name != "SVMLIB_KEEP_OUTPUTS"}
    subprocess.run([sys.executable, "-m", *command], cwd=book, env=variables, check=True)
    return sorted((book / "runs.txt").read_text().split())


@pytest.mark.slow
def test_each_notebook_runs_once_until_its_code_or_svmlib_changes(tmp_path):
    (tmp_path / "chapters").mkdir()
    for package in "svmlib", "exercises":  # `python -m` finds these copies first.
        shutil.copytree(ROOT / package, tmp_path / package)
    for name in "_config.yml", "conftest.py", "pyproject.toml":
        shutil.copy(ROOT / name, tmp_path)
    toc = "format: jb-book\nroot: chapters/one\nchapters:\n  - file: chapters/two\n"
    (tmp_path / "_toc.yml").write_text(toc)
    for name in "one", "two":
        write_chapter(tmp_path, name)
    build, pages = ("svmlib", "build", "--strict"), tmp_path / "_build/html/chapters"

    assert chapters_run_by(tmp_path, "pytest", "chapters/one.ipynb") == ["one"]
    assert chapters_run_by(tmp_path, *build) == ["two"]
    assert "1001" in (pages / "one.html").read_text("utf-8")

    write_chapter(tmp_path, "one", prose="Other words.")
    write_chapter(tmp_path, "two", number=2)
    assert chapters_run_by(tmp_path, *build) == ["two"]
    assert "Other words." in (pages / "one.html").read_text("utf-8")
    assert "1002" in (pages / "two.html").read_text("utf-8")

    with (tmp_path / "svmlib/models/svc.py").open("a") as source:
        source.write("# A change.\n")
    assert chapters_run_by(tmp_path, *build) == ["one", "two"]


def test_only_the_catalogue_of_pictures_makes_notebooks_run_again(tmp_path, monkeypatch):
    package = tmp_path / "svmlib"
    monkeypatch.delenv("SVMLIB_KEEP_OUTPUTS", raising=False)
    monkeypatch.setattr(outputs, "PACKAGE", package)
    monkeypatch.setattr(catalogues, "FOLDER", package / "language")

    def runs_again(name):
        before = outputs.cache_folder(tmp_path)
        (package / name).parent.mkdir(parents=True, exist_ok=True)
        (package / name).write_text("changed")
        return outputs.cache_folder(tmp_path) != before

    for name in "chapters/margin", "exercises/margin", "code/site.static", "contents":
        assert not runs_again(f"language/zh/{name}.po")
    assert runs_again("language/zh/pictures.po")
    assert runs_again("language/catalogues.py")
