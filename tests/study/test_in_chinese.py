"""`svmlib fit --lang zh`, on a table as Chinese Excel saves it."""

import re

import pytest
from bs4 import BeautifulSoup
from study.customers import write

from svmlib import cli
from svmlib.language import current_language

HEADER = ["学号", "出勤", "作业", "专业", "结果"]
ROWS = [
    [
        f"{20260000 + 7 * k}",
        k % 11,
        "缺考" if k == 5 else 3 * k % 7,
        "文理"[k % 2],
        "否是"[k % 11 > 5],
    ]
    for k in range(60)
]
QUICKLY = ["--model", "linear", "--C", "1", "--test", "fifth"]


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return str(write("成绩.csv", [HEADER, *ROWS], "gbk"))


def english_in(text):
    return re.findall(r"[A-Za-z]{2,} [a-z]{2,}", re.sub(r"--[\w-]+|svmlib \w+.*", "", text))


def test_the_words_are_chinese_and_the_model_is_the_same(table, tmp_path, capsys):
    assert cli.main(["fit", table, "--label", "结果", "--out", "中", "--lang", "zh", *QUICKLY]) == 0
    assert cli.main(["predict", "中", table, "--csv", "中.csv", "--lang", "zh"]) == 0
    said = "".join(capsys.readouterr())
    assert "当作标识符，不参与拟合：“学号”。" in said and english_in(said) == []
    assert current_language() == "en"

    report = BeautifulSoup((tmp_path / "中" / "report.html").read_bytes(), "html.parser")
    assert report.html["lang"] == "zh-CN"
    assert all(":8000/zh/chapters/" in link["href"] for link in report.select("a"))
    for code in report.select("style, pre"):
        code.extract()
    assert english_in(report.get_text("\n")) == []

    assert cli.main(["fit", table, "--label", "结果", "--out", "en", *QUICKLY]) == 0
    assert cli.main(["predict", "en", table, "--csv", "en.csv"]) == 0
    assert (tmp_path / "en.csv").read_bytes() == (tmp_path / "中.csv").read_bytes()


def test_a_refusal_gives_its_cause_and_remedy_in_chinese(table, capsys):
    assert cli.main(["fit", table, "--label", "成绩", "--out", "中", "--lang", "zh"]) == 1
    said = capsys.readouterr().err
    assert "中没有“成绩”列。现有的列是“学号”、“出勤”" in said and "可以试试：--header-row。" in said
