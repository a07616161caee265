"""`svmlib assign`, and the record that it leaves for grading."""

import json
import shutil
from pathlib import Path

import nbformat
import pytest

import svmlib.exercises
from svmlib.cli import main
from svmlib.grading.catalogue import book, chapters
from svmlib.grading.errors import GradingError
from svmlib.grading.homework.assignment import Assignment
from svmlib.grading.marking.batch import find_submissions
from svmlib.grading.marking.submission import Submission

OWN = Path(__file__).with_name("own_exercises.py")
BOOK = Path(svmlib.exercises.__path__[0])


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def assign(*arguments, out="hw"):
    return main(["assign", *map(str, arguments), "--out", out])


def text(folder, part="student"):
    notebook = nbformat.read(Path(folder, part, "worksheet.ipynb"), as_version=4)
    nbformat.validate(notebook)
    return "\n".join(cell.source for cell in notebook.cells)


def test_chapters_and_exercises_are_chosen_once_each_in_order():
    assert assign("kkt-intercept", "2", "chapters/soft-margin.ipynb", "soft_margin") == 0
    expected = [book()["kkt-intercept"], *chapters()["soft-margin"]]
    assert Assignment.read(Path("hw")).exercises == expected


def test_the_seed_fixes_the_worksheet_but_not_the_grading_inputs():
    for out, seed in ("a", 3), ("b", 3), ("c", 4):
        assign("margin", "--seed", seed, out=out)
    assert text("a") == text("b")
    assert book()["margin-width"].question(3) in text("a")
    assert book()["margin-width"].question(3) not in text("c")
    assert Assignment.read(Path("a")).secret != Assignment.read(Path("b")).secret


@pytest.mark.slow
def test_students_get_no_solution_and_no_secret():
    assign(*chapters(), OWN, "--seed", 2)
    assignment = Assignment.read(Path("hw"))
    assert [path.name for path in Path("hw/student").iterdir()] == ["worksheet.ipynb"]
    assert assignment.secret not in Path("hw/student/worksheet.ipynb").read_text(encoding="utf-8")
    student, solution = text("hw"), text("hw", "solution")
    for exercise in assignment.exercises:
        for secret in exercise.solution_code(2), exercise.worked_solution(2):
            assert secret in solution
            assert secret not in student


def test_a_worksheet_says_where_each_exercise_comes_from():
    assign("smo-pair", OWN)
    assert "*2 points · from chapter 8*" in text("hw")
    assert text("hw").count("from chapter") == 1


def test_a_lone_submission_keeps_its_folder_and_earlier_results_are_not_submissions():
    for name in "in/zed/work.ipynb", "in/old.csv", "in/old-feedback/a.html", "in/essay.csv":
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).touch()
    table = Path("new.csv")
    assert list(find_submissions(Path("in/zed/work.ipynb"), table)) == ["zed/work.ipynb"]
    assert list(find_submissions(Path("in"), table)) == ["essay.csv", "zed/work.ipynb"]


def test_a_students_data_folder_is_no_submission_but_a_classmates_file_is():
    for name in "ana/a.ipynb", "ana/data/x.csv", "all/b.ipynb", "all/c.ipynb", "all/d/essay.pdf":
        Path("in", name).parent.mkdir(parents=True, exist_ok=True)
        Path("in", name).touch()
    found = list(find_submissions(Path("in"), Path("new.csv")))
    assert found == ["all/b.ipynb", "all/c.ipynb", "all/d/essay.pdf", "ana/a.ipynb"]


@pytest.mark.parametrize("chapter", ["margin", "six-points", "smo"])
def test_a_module_of_the_book_serves_as_an_example_where_it_lies_or_copied_alone(chapter):
    module = BOOK / f"{chapter.replace('-', '_')}.py"
    for out, path in ("a", module), ("b", shutil.copy(module, "mine.py")):
        assert assign(path, out=out) == 0
        exercises = Assignment.read(Path(out)).exercises
        assert [item.id for item in exercises] == [item.id for item in chapters()[chapter]]


def test_an_assignment_keeps_the_edited_files_that_its_module_imports():
    Path("course").mkdir()
    Path("course/_inputs.py").write_text("LOW = 6")
    source = OWN.read_text().replace(
        "import numpy as np", "import numpy as np\nfrom . import _inputs"
    )
    Path("course/mine.py").write_text(source.replace("array(1, 5, 2)", "array(_inputs.LOW, 6, 2)"))
    assert assign("course/mine.py") == 0
    assert sorted(path.name for path in Path("course").iterdir()) == ["_inputs.py", "mine.py"]
    shutil.rmtree("course")
    assert "(6, 6)" in Assignment.read(Path("hw").rename("moved")).exercises[0].question(1)


def test_an_own_exercise_with_an_id_of_the_book_is_never_checked_as_the_books(capsys):
    Path("mine.py").write_text(OWN.read_text().replace("week1-width", "margin-width"))
    assert assign("mine.py", "kkt-intercept") == 0
    assert Assignment.read(Path("hw")).exercises[0].title == "From w to the width"
    implied = Submission.read(Path("hw/student/worksheet.ipynb")).implied_assignment()
    assert implied.exercises == [book()["kkt-intercept"]]
    assert assign("mine.py", "margin", out="both") == 1
    assert "both called margin-width" in capsys.readouterr().err


def test_an_existing_folder_is_left_alone(capsys):
    assign("margin")
    before = text("hw")
    assert assign("kkt") == 1
    assert "exists already" in capsys.readouterr().err
    assert text("hw") == before


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("EXERCISES =", "MINE =", "must define EXERCISES"),
        ("import numpy as np", "import numpy as", "SyntaxError"),
        ("$w = <<w>>$", "$w = <<weights>>$", "its numbers have no weights"),
        ("week1-width", "week1-errors", "both called week1-errors"),
        ("How wide", r"With $\beta$, how wide", "control character"),
        ("How wide", r"With $2 \times 3$, how wide", "control character"),
        ("week1-width", "Week 1", "lower-case words"),
        ("2 / np.linalg.norm(v.w)", "2 / v.missing", "week1-width: its definition raised"),
        ("np.sum(y * scores <= 0)", "np.sum(y * scores <= 0) * WIDTH.points", "run by itself"),
        ("np.sum(scores <= 0)", "np.sum(scores * y <= 0)", "never gets it"),
    ],
)
def test_a_faulty_module_is_explained_and_nothing_is_written(old, new, said, capsys):
    Path("mine.py").write_text(OWN.read_text().replace(old, new))
    assert assign("mine.py") == 1
    assert said in capsys.readouterr().err
    assert not Path("hw").exists()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["assign", "kernel"], "Did you mean kernels?"),
        (["assign"], "Name a chapter"),
        (["assign", "smo-train", "smo-slopes"], "builds on smo-pair, smo-step"),
        (["check", "work.zip"], "Unpack it"),
        (["assign", "absent.py"], "no file absent.py"),
        (["check", "absent.ipynb"], "no file absent.ipynb"),
        (["grade", "hw/student", "hw/solution"], "has no assignment.json"),
        (["grade", "hw", "absent"], "no folder absent"),
        (["grade", "hw", "empty"], "no submissions"),
        (["grade", "hw", "hw/solution", "--csv", "hw/solution/worksheet.ipynb"], "a .csv file"),
        (["grade", "hw", "hw/solution", "--csv", "work.zip/g.csv"], "work.zip is not a folder"),
        (["grade", "hw", "hw/solution", "--csv", "work.zip/a/g.csv"], "Choose another --csv"),
        (["assign", "margin", "--out", "work.zip/hw"], "not a folder. Choose another --out"),
    ],
)
def test_a_wrong_command_gets_one_line(arguments, said, capsys):
    assign("margin-width")
    Path("empty").mkdir()
    Path("work.zip").write_bytes(b"PK\x05\x06" + bytes(18))
    assert main(arguments) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert said in line


def test_grading_survives_new_wording_but_refuses_new_numbers():
    assign(OWN)
    (copy,) = Path("hw/modules").iterdir()
    copy.write_text(OWN.read_text().replace("How wide is", "What is the width of"))
    assert Assignment.read(Path("hw")).possible == 3
    copy.write_text(OWN.read_text().replace("array(1, 5, 2)", "array(6, 9, 2)"))
    with pytest.raises(GradingError, match="no longer has the numbers"):
        Assignment.read(Path("hw"))


@pytest.mark.parametrize(("record", "said"), [({"version": 4}, "Upgrade"), ([], "damaged")])
def test_an_unknown_record_is_refused(record, said):
    Path("assignment.json").write_text(json.dumps(record))
    with pytest.raises(GradingError, match=said):
        Assignment.read(Path())


def test_the_list_has_every_exercise(capsys):
    assert main(["assign", "--list"]) == 0
    assert set(book()) <= set(capsys.readouterr().out.split())


def test_the_instructors_page_shows_the_module_that_is_tested():
    page = Path(__file__).parents[3] / "chapters" / "instructors.md"
    assert OWN.read_text().partition("\n\n")[2] in page.read_text(encoding="utf-8")
