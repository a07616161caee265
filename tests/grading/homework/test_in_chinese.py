"""A week of homework in Chinese, with the files that Chinese Excel and Windows write."""

import csv
import json
import re
import shutil
import threading
import zipfile
from pathlib import Path

import nbformat
import pytest
from browsing import PATIENCE_MS, PHONE, served
from playwright.sync_api import expect

from svmlib.cli import main
from svmlib.grading import catalogue
from svmlib.grading.course.matching import by_path
from svmlib.grading.course.roster import read_roster
from svmlib.grading.homework.answers import written_answers
from svmlib.grading.homework.assignment import Assignment
from svmlib.grading.marking.desk import Desk
from svmlib.grading.marking.handins import by_file
from svmlib.grading.marking.inbox import File
from svmlib.language import current_language, speaking

OWN = str(Path(__file__).with_name("own_exercises.py"))
CLASS = "机器学习选课名单\n序号,学号,姓名,班级\n1,2023001,张三,一班\n2,2023002,李\u3000四,一班\n"
CLASS += "3,2023003,王明,二班\n4,2023004,欧阳小月,二班\n"
WIDTH, LINE, PROOF = "margin-width", "margin-any-line", "margin-why-one"
ENGLISH = re.compile(r"(?i)\b(the|and|is|of|with|your|points?)\b")


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("名单.csv").write_text(CLASS, encoding="gbk")


def assign(language, *arguments):
    options = [*arguments, "--lang", language, "--out", language]
    assert main(["assign", WIDTH, LINE, PROOF, *options]) == 0
    assert current_language() == "en"
    return Assignment.read(Path(language))


def notebook(path, **answers):
    saved = nbformat.read(path, 4)
    for cell in saved.cells:
        key = cell.metadata.get("svmlib", {}).get("exercise", "")
        cell.source = answers.get(key.replace("-", "_"), cell.source)
    return saved


def marks(table):
    return list(csv.DictReader(Path(table).read_text("utf-8-sig").splitlines()))


def words_of(page):
    html = re.sub(r"(?s)<(style|script|math|pre|code)\b.*?</\1>", "", page)
    return re.sub(r"<[^>]*>", " ", html)


class NamedInGbk(zipfile.ZipInfo):
    def _encodeFilenameFlags(self):
        return self.filename.encode("gbk"), self.flag_bits


@pytest.mark.parametrize(
    ("path", "student"),
    [
        ("2023001张三.ipynb", "2023001"),
        ("张三2023001（1）.ipynb", "2023001"),
        ("一班＋张三＋第一次作业.ipynb", "2023001"),
        ("李四的作业.ipynb", "2023002"),
        ("２０２３００３.ipynb", "2023003"),
        ("间隔小测欧阳小月/hw.ipynb", "2023004"),
        ("王明华.ipynb", None),
        ("2023001王明.ipynb", None),
    ],
)
def test_a_chinese_file_name_says_whose_it_is(path, student):
    found = by_path(read_roster(Path("名单.csv")), path, "间隔小测", None)
    assert (found and found.id) == student


@pytest.mark.slow
def test_the_language_changes_no_number_and_is_kept_when_a_student_is_added(capsys):
    english, chinese = (assign(language, OWN, "--roster", "名单.csv") for language in ("en", "zh"))
    assert chinese.sheets == english.sheets
    assert "language" not in json.loads(Path("en/assignment.json").read_bytes())
    own = [item.title for item in catalogue.load(Path(OWN))]
    assert [item.title for item in chinese.questions if item.title in own] == own
    Path("名单.csv").write_text(CLASS + "5,2023005,赵六,二班\n", encoding="gbk")
    add = ["assign", "--add", "--roster", "名单.csv", "--out", "zh"]
    assert main([*add, "--lang", "en"]) == 1
    assert "不会改动作业本身" in capsys.readouterr().err
    assert main(add) == 0
    assert Assignment.read(Path("zh")).language == "zh"
    assert notebook("zh/student/2023005.ipynb").cells[0].source.startswith("# 支持向量机")


@pytest.mark.slow
@pytest.mark.parametrize(("set_in", "done_in"), [("zh", "zh"), ("zh", "en"), ("en", "zh")])
def test_written_answers_are_found_in_either_language_without_metadata(set_in, done_in):
    assignments = {language: assign(language) for language in {set_in, done_in}}
    saved = notebook(f"{done_in}/student/worksheet.ipynb")
    for cell in saved.cells:
        cell.metadata = {}
    assert written_answers(saved, assignments[set_in]) == {PROOF: ""}
    saved.cells[-2].source += "\n\n写在题目下面。"
    assert written_answers(saved, assignments[set_in]) == {PROOF: "写在题目下面。"}
    saved.cells[-1].source += "\n缩放即可。"
    assert written_answers(saved, assignments[set_in]) == {PROOF: "缩放即可。"}


@pytest.mark.slow
def test_the_same_work_has_the_same_marks_and_statuses_in_both_languages(capsys):
    Path("in").mkdir()
    for language in "en", "zh":
        assign(language)
        solved = f"{language}/solution/worksheet.ipynb"
        nbformat.write(notebook(solved), f"in/{language}-right.ipynb")
    slips = {
        "slip": {"margin_width": "margin_width = 1 / 0"},
        "wide": {"margin_width": "margin_width = （1＋2）"},
        "greedy": {"margin_any_line": "def empty_street(*_):\n    np.ones(10**8)[0] / input()"},
    }
    for name, answers in slips.items():
        nbformat.write(notebook(solved, **answers), f"in/{name}.ipynb")
    for language in "en", "zh":
        capsys.readouterr()
        assert main(["grade", language, "in", "--csv", f"{language}.csv", "--memory", "400"]) == 0
    assert not ENGLISH.search(capsys.readouterr().out)
    assert marks("zh.csv") == marks("en.csv")
    assert [(row["status"], row[WIDTH], row[LINE]) for row in marks("zh.csv")] == [
        ("to mark", "2", "2"),
        ("needs review; to mark", "2", "0"),
        ("to mark", "0", "2"),
        ("needs review; to mark", "0", "2"),
        ("to mark", "2", "2"),
    ]
    for page in [*Path("zh-feedback").iterdir(), Path("zh-class.html")]:
        assert not ENGLISH.search(words_of(page.read_text("utf-8"))), page
    assert "“（”改成“(”" in Path("zh-feedback/wide.ipynb.html").read_text("utf-8")
    assert "第 1 章“街道" in Path("zh-class.html").read_text("utf-8")
    assert main(["check", "in/slip.ipynb"]) == 0
    assert "成绩：2 分，满分 4 分" in capsys.readouterr().out


@pytest.mark.slow
def test_a_mixed_class_is_graded_against_one_folder(set_in="zh", done_in="en"):
    for language in set_in, done_in:
        assign(language, "--roster", "名单.csv")
    Path("in").mkdir()
    sent = {"2023001": (set_in, 1), "unnamed": (done_in, 2), "2023003": (done_in, 4)}
    for name, (language, number) in sent.items():
        shutil.copy(f"{language}/solution/202300{number}.ipynb", f"in/{name}.ipynb")
    assert main(["grade", set_in, "in", "--roster", "名单.csv", "--jobs", "1"]) == 0
    rows = marks("grades.csv")
    assert {(row["status"], row[WIDTH], row[LINE]) for row in rows[:2]} == {("to mark", "2", "2")}
    assert rows[1]["file"] == "unnamed.ipynb"
    assert rows[2]["status"] == "someone else's; to mark"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "owner"),
    [
        ([WIDTH, LINE], "2023002"),
        ([WIDTH], None),
        ([WIDTH, LINE, "margin-two-points"], None),
        ([WIDTH, LINE, "--seed", "2"], None),
        ([WIDTH, LINE, "--exam"], None),
    ],
)
def test_only_the_same_worksheet_counts_as_a_translation(arguments, owner):
    english = Assignment.choose([WIDTH, LINE], 1).with_students({"2023001": "", "2023002": ""})
    assert main(["assign", *arguments, "--roster", "名单.csv", "--lang", "zh", "--out", "zh"]) == 0
    saved = notebook("zh/student/2023002.ipynb")
    assert english.owner_of(nbformat.writes(saved)) == owner
    entry = by_file(english, [File("a", Path("zh/student/2023002.ipynb"), Path("zh"))])[0].entry
    assert ("the folder that it came from" in " ".join(entry.notes)) == (owner is None)
    for part in saved, *saved.cells:
        part.metadata = {}
    assert english.owner_of(json.dumps(saved)) == owner


def test_from_the_page_in_a_zip_to_the_desk_and_the_gradebook(visit):
    seed = assign("zh", "--roster", "名单.csv", "--with-python").for_student("2023002").seed
    width = catalogue.find(WIDTH).solution_code(seed).partition(" = ")[2].replace(".", "。")
    with served(Path("zh/browser").resolve()) as address:
        seen = visit(address, **PHONE)
        page = seen.page
        page.fill("[name=who]", "2023002李四")
        # As Safari sends the Enter that ends a composition.
        keys = page.context.new_cdp_session(page)
        enter = {"type": "keyDown", "key": "Enter", "text": "\r", "windowsVirtualKeyCode": 229}
        keys.send("Input.dispatchKeyEvent", enter)
        expect(page.locator("#sheet")).to_be_hidden()
        page.keyboard.press("Enter")
        card = page.locator(f'[data-exercise="{WIDTH}"]')
        card.locator("input").fill(f"宽度是{width}")
        card.get_by_role("button", name="检查").click()
        expect(card.locator(".feedback")).to_contain_text("✓ 正确", timeout=PATIENCE_MS)
        card.locator("input").fill("一千")
        card.get_by_role("button", name="检查").click()
        expect(card.locator(".feedback")).to_contain_text("你的答案识别为 1000")
        card.locator("input").fill(width)
        page.locator(f'[data-exercise="{PROOF}"] textarea').fill("缩放即可。")
        assert not ENGLISH.search(page.inner_text("body"))
        with page.expect_download() as event:
            page.locator("footer button").click()
        with zipfile.ZipFile("作业.zip", "w") as bundle:
            bundle.writestr(NamedInGbk("李四.ipynb"), event.value.path().read_bytes())
    assert seen.problems == []
    assert main(["grade", "zh", "作业.zip", "--roster", "名单.csv", "--column", "作业一"]) == 0
    row = marks("grades.csv")[1]
    assert (row["file"], row["status"], row[WIDTH]) == ("李四.ipynb", "to mark", "2")
    with speaking("zh"), Desk(Path("grades.csv"), 0) as desk:
        threading.Thread(target=desk.serve_forever, daemon=True).start()
        page = visit(desk.address).page
        assert not ENGLISH.search(page.inner_text("body"))
        page.fill("[name=value]", "１。５")
        page.click("#write")
        expect(page.locator("#said")).to_contain_text("已写入")
        desk.shutdown()
    assert "2,2023002,李\u3000四,一班,3.5" in Path("grades-upload.csv").read_text("gbk")


@pytest.mark.slow
def test_otter_answers_in_chinese():
    from otter.run import main as otter_run

    assign("zh", "--otter")
    nbformat.write(notebook("zh/solution/worksheet.ipynb", margin_width=""), "work.ipynb")
    results = otter_run("work.ipynb", autograder="zh/autograder.zip")
    assert results.total == 2
    assert "请保留题目给的名字" in results.summary()
