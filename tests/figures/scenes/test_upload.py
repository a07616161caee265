import base64
import warnings

import numpy as np
import pytest

from svmlib.figures import display
from svmlib.figures.drawing import markup
from svmlib.figures.plots import reports
from svmlib.figures.scenes import playground, upload

CLEAN = "id,height,mass,kind\n1,1.5,50,cat\n2,1.75,62.5,dog\n3,2,100,dog\n4,1.6,55,cat\n"


def read(text, encoding="utf-8", /, **chosen):
    content = base64.b64encode(text.encode(encoding)).decode()
    return upload.read({"name": "pets.csv", "base64": content, "chosen": chosen})


def test_the_first_guess_skips_the_id_and_fills_the_view():
    reply = read(CLEAN)
    assert reply["chosen"] == {"across": "height", "up": "mass", "label": "kind", "positive": "dog"}
    assert reply["state"]["points"][:3] == [[-2.8, -2.8, -1], [0, -1.4, 1], [2.8, 2.8, 1]]
    assert reply["message"] == "Showing all 4 rows of pets.csv."


def test_a_european_file_gives_the_same_points():
    european = "Pets\n\n" + CLEAN.replace(",", ";").replace(".", ",")
    assert read(european, "utf-16")["state"] == read(CLEAN)["state"]


def test_a_large_file_is_sampled_with_its_rare_class_and_says_so():
    rows = [f"{k % 97},{k % 89},{'rare' if k == 7 else 'usual'}" for k in range(5000)]
    reply = read("\n".join(["a,b,kind", *rows]), positive="rare")
    assert np.array(reply["state"]["points"])[:, 2].sum() == 1 - 299
    assert "random sample of 300 of the 5,000 rows" in reply["message"]


def test_a_skipped_row_is_reported():
    reply = read(CLEAN + "5,,70,cat\n")
    assert len(reply["state"]["points"]) == 4
    assert "row 6" in reply["message"] and "height" in reply["message"]


@pytest.mark.parametrize(
    ("text", "chosen", "message"),
    [
        ("", {}, "empty"),
        ("a,kind\n1,x\n2,y\n", {}, "two columns of numbers"),
        ("a,b,kind\n1,7,x\n2,7,y\n", {}, "numbers that vary"),
        ("a,b,kind\n1,2,x\n2,7,x\n", {"label": "kind", "across": "a", "up": "b"}, "1 different"),
        (CLEAN, {"up": "height"}, "chosen twice"),
        ("PK\x03\x04", {}, "Save it as CSV"),
    ],
)
def test_a_file_that_cannot_be_drawn_says_why(text, chosen, message):
    reply = read(text, **chosen)
    assert message in reply["message"] and "state" not in reply


def test_names_from_the_file_stay_text():
    state = read(CLEAN.replace("height", "<i>height</i>").replace("dog", "<b>dog"))["state"]
    frame = markup.draw({"scene": "playground", "state": state})
    drawn = "".join(frame["panels"][0]) + frame["readout"]
    assert "&lt;i&gt;height" in drawn and "&lt;b&gt;dog" in drawn and "<i>" not in drawn


def test_reports_count_correctly_and_keep_dollar_signs():
    truth, predicted = ["$^$", "$^$", "b"], ["$^$", "b", "b"]
    ax = reports.confusion(truth, predicted)
    assert [text.get_text() for text in ax.texts] == ["1", "1", "0", "1"]
    for drawn in (ax, reports.projection([[0], [1], [2]], truth)):
        drawn.figure.canvas.draw()  # As a formula, the label would raise here.


def test_a_label_in_another_script_borrows_an_installed_font(monkeypatch):
    labels = ["\N{MATHEMATICAL SCRIPT CAPITAL A}", "plain"]  # STIX has it, and DejaVu does not.
    monkeypatch.setattr(display, "INSTALLED_FONTS", ())
    with pytest.warns(UserWarning, match="missing from font"):
        reports.confusion(labels, labels).figure.canvas.draw()
    monkeypatch.setattr(display, "INSTALLED_FONTS", ("Not Installed", "STIXGeneral"))
    with warnings.catch_warnings(action="error"):
        reports.confusion(labels, labels).figure.canvas.draw()
        reports.projection([[0], [1]], labels).figure.canvas.draw()


def test_saved_predictions_replace_nothing_and_stay_text(tmp_path):
    first = reports.save_predictions(tmp_path / "new.xlsx", [2, 3], ["=1+1", "恶性"])
    second = reports.save_predictions(tmp_path / "new.xlsx", [2], [-1])
    assert first.read_text("utf-8-sig").split() == ["row,prediction", "2,'=1+1", "3,恶性"]
    assert (second.name, second.read_text().split()[1]) == ("new-predictions-2.csv", "2,-1")


@pytest.mark.parametrize("name", ["PassengerId", "Customer ID", "No", "", "ticket"])
def test_a_column_that_numbers_the_rows_is_no_axis(name):
    chosen = read(f"{name},age,income,y\n1,30,50,p\n2,40,20,q\n3,35,70,p\n4,50,10,q\n")["chosen"]
    assert (chosen["across"], chosen["up"], chosen["label"]) == ("age", "income", "y")


@pytest.mark.parametrize(
    ("text", "menu", "choice", "lowest"),
    [
        ("a;b;y\n50.761;1;p\n12.345;2;q\n", "decimal", "comma, as in 1.234,5", 12345),
        ("a;b;y\n50.761;1;p\n12.345;2;q\n", "decimal", "point, as in 1,234.5", 12.345),
        ('a,b,y\n"$94,606",1,p\n"$12,345",2,q\n', "decimal", "point, as in 1,234.5", 12345),
        ("5,1,p\n7,2,q\n", "header_row", "none", 5),
    ],
)
def test_what_is_in_doubt_is_asked_on_the_page(text, menu, choice, lowest):
    reply = read(text)
    assert choice in reply["options"][menu] and "state" not in reply
    assert "=" not in reply["message"] and upload.CHOICES[menu] in reply["message"]
    reply = read(text, **reply["chosen"] | {menu: choice})
    assert reply["state"]["source"]["ranges"][0][0] == lowest and reply["chosen"][menu] == choice


def test_a_code_page_is_guessed_and_can_be_changed():
    text = "甲,b,y\n170,65,男\n160,50,女\n"
    reply = read(text, "gbk")
    assert set(reply["state"]["source"]["classes"]) == {"男", "女"} and "=" not in reply["message"]
    other = read(text, "gbk", **reply["chosen"] | {"encoding": "Cyrillic"})
    assert "男".encode("gbk").decode("cp1251") in other["state"]["source"]["classes"]


def test_a_separator_inside_a_value_is_blamed():
    assert "quotation marks" in read("a,b,y\n$94,606,1,p\n$12,345,2,q\n")["message"]


def test_classes_are_named_as_in_the_file():
    assert read("a,b,y\n1,5,+1\n4,2,-1\n")["state"]["source"]["classes"] == ["+1", "-1"]


@pytest.mark.parametrize(
    ("low", "high", "title", "first"),
    [
        (1.5, 2, "b", "1.5"),
        (1990, 2020, "b", "1990"),
        (125_000, 480_000, "b, in units of 1000", "200"),
        (0.00011, 0.00015, "b, in units of 1e−06", "110"),
        (1e15, 1e15 + 2, "b − 1e+15", "0"),
        (1_000_001, 1_000_005, "b − 1,000,001", "0"),
    ],
)
def test_ticks_are_short_and_different(low, high, title, first):
    name, ticks = playground._axis("b", [low, high])
    assert (name, next(iter(ticks.values()))) == (title, first)
    assert len(set(ticks.values())) == len(ticks) > 2
