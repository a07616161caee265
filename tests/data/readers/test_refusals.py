"""What cannot be read is refused, with its place and its cause."""

import gzip
import io
import subprocess
import sys
import zipfile

import openpyxl
import pytest

from svmlib.data import read_libsvm, read_table
from svmlib.data.readers import files
from svmlib.data.readers.wording import row_list
from svmlib.language import speaking

GOOD = "x,y\n1.5,a\n2.5,b\n3.5,a\n"


def archive(member, content):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as opened:
        opened.writestr(member, content)
    return packed.getvalue()


REFUSED = [
    ("", "is empty"),
    ("x,y\n", "no data below row 1"),
    ("x,z\n1,a\n", "no column 'y'. Its columns are 'x', 'z'"),
    ("y\na\nb\n", "no column left"),
    ("x,x,y\n1,2,a\n", "2 columns called 'x'"),
    ("1,a\n2,b\n", "row 1 looks like data"),
    (GOOD + "\n,b\n", "row 6, column 'x' is empty"),
    (GOOD + "4\n", "row 5, column 'y' is empty"),
    *[
        (f"{GOOD}{gap},b\n", "missing.*row 5, column 'x'")
        for gap in ["NA", "nan", "?", "-", "#N/A", "#DIV/0!"]
    ],
    *[
        (f"{GOOD}{value},b\n", "row 5, column 'x' holds .* not a number")
        for value in ["inf", "1e999", "1_000", "1O", "10²", "<5", "1.2.3", "4 5", "--4"]
    ],
    (GOOD + '"4,5",b\n', "row 5, column 'x' holds '4,5', but the decimal mark is '.'"),
    (GOOD + "4,5,b\n", "row 5 has 'b' in column 3"),
    ("x,y\n1,5,a\n2,5,b\n", "row 2 has 'a' in column 3"),
    (GOOD + "4%,b\n", "row 5, column 'x' holds '4%'"),
    ("x,y\n$1,a\n$2,b\n€3,a\n", "row 4, column 'x' holds '€3'"),
    ("x,y\n5 kg,a\n7 kg,b\n", "row 2, column 'x' holds '5 kg'"),
    ("x,y\n2024-01-05,a\n2024-01-06,b\n", "row 2, column 'x' holds '2024-01-05'"),
    ("x,y\nJan 5 2024,a\nMay 6 2024,b\n", "row 2, column 'x' holds 'Jan 5 2024'"),
    ("x,y\nUSD 5,a\nUSD 7,b\n", "row 2, column 'x' holds 'USD 5'"),
    ("x,y\nlow,a\nlow,b\n7,a\n", "row 4, column 'x' holds '7', a number among words"),
    ("x,y\n1,0\n2,1\n3,l\n", "row 4, column 'y' holds 'l'"),
    ("y,x\na,1\nb,2\nTotal,3\n", "row 4 begins with 'Total'"),
    ('x,y\n1,a\n2,"b\n3,a\n4,b\n', "row 3: a quotation mark"),
    ('x,y\n1,"a\n2,b\n3,"a"\n', "row 2: a quotation mark"),
    ("x,y\n1,a\0\n2,b\n3,a\n", "line 2 has a zero byte"),
    ('[{"x": 1, "y": "a"}]', "JSON"),
    (gzip.compress(GOOD.encode()), "compressed"),
    (b"\xd0\xcf\x11\xe0" + bytes(50), "old or a password-protected Excel"),
    (archive("a.csv", GOOD), "not an .xlsx workbook"),
    (archive("xl/workbook.xml", "<"), "damaged"),
    (archive("xl/workbook.xml", "<")[:40], "damaged"),
]


@pytest.mark.parametrize(("content", "message"), REFUSED, ids=range(len(REFUSED)))
def test_a_table_s_fault_is_named(content, message, save):
    with pytest.raises(ValueError, match=f"a.csv.*{message}"):
        read_table(save(content), label="y")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"label": None}, "label= with one of 'x', 'y'"),
        ({"label": -1}, "by name"),
        ({"features": ["x", "y"]}, "chosen twice"),
        ({"ignore": ["z"]}, "no column 'z'"),
        ({"missing": "mean"}, "'error', 'drop'"),
        ({"separator": "tab"}, "one character"),
        ({"encoding": "ansi?x"}, "no encoding"),
        ({"header_row": 9}, "nothing in row 9"),
        ({"like": "a.csv"}, "a table that read_table returned"),
    ],
)
def test_a_wrong_option_is_named(options, message, save):
    with pytest.raises(ValueError, match=message):
        read_table(save(GOOD), **{"label": "y"} | options)


@pytest.mark.parametrize("read", [read_table, read_libsvm])
def test_both_readers_refuse_what_is_absent_or_too_large(read, save, tmp_path):
    with pytest.raises(FileNotFoundError, match="no file at"):
        read(tmp_path)
    with pytest.raises(ValueError, match="limit is 2,000,000"):
        read(save("1\n" * (files.MAX_ROWS + 1)))
    with (path := save("")).open("wb") as file:
        file.truncate(files.MAX_BYTES + 1)
    with pytest.raises(ValueError, match="limit is 250 MB"):
        read(path)


def test_a_stray_byte_in_utf8_is_shown_by_its_effect_or_its_line(save):
    path = save("x,y\n1,café\n2,thé\n".encode() + b"3,caf\xe9\n")
    with pytest.warns(UserWarning, match="not in UTF-8, and was taken to say 'caf.©'"):
        read_table(path, label="y")
    with pytest.raises(ValueError, match="line 4 is not valid utf-8"):
        read_table(path, label="y", encoding="utf-8")


def test_one_hot_columns_count_towards_the_limit(save):
    rows = "".join(f"{i},a\n" for i in range(8000))
    with pytest.raises(ValueError, match="8,000 rows of 8,000 columns"):
        read_table(save("x,y\n" + rows), label="y", categorical=["x"])


def test_a_workbook_is_measured_unpacked(save, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 10_000)
    with pytest.raises(ValueError, match="unpacked"):
        read_table(save(archive("xl/workbook.xml", " " * 20_000)), label="y")


def test_text_files_need_numpy_only_and_workbooks_say_what_they_need(save, tmp_path):
    openpyxl.Workbook().save(tmp_path / "a.xlsx")
    save(GOOD)
    script = (
        "import sys; sys.modules.update(dict.fromkeys(['openpyxl', 'scipy', 'sklearn']))\n"
        "from svmlib.data import read_table\n"
        "print(read_table('a.csv', 'y').X.sum()); read_table('a.xlsx', 'y')"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.stdout.strip() == b"7.5"
    assert b"pip install openpyxl" in done.stderr


def test_a_long_list_of_rows_is_cut_short_in_either_language():
    assert row_list(range(1, 11)) == "rows 1, 2, 3, 4, 5, 6, 7, 8 and 2 more"
    with speaking("zh"):
        assert row_list(range(1, 11)) == "第 1、2、3、4、5、6、7、8 行（另有 2 个）"
