"""The interactive figures in Chinese: other words, and the same states and numbers."""

import base64
import html
import json
import re

import pytest
from browsing import settles
from playwright.sync_api import expect

from svmlib.figures import interactive
from svmlib.figures.drawing import markup
from svmlib.figures.scenes import SCENES, upload
from svmlib.figures.toolkit.controls import Draggable, Slider, Switch
from svmlib.language import speaking
from svmlib.site.browser.frames import precompute, precompute_in

# Names, the parameters that a problem tells a programmer to pass, and the word map's own words.
LATIN = {"SVM", "SVR", "SMO", "RBF", "KKT", "CSV", "MB", "GB", "Gram", "Nyström", "JavaScript"}
LATIN |= {"gamma", "lambda", "runs", "predictions", *SCENES["word-map"].state({})["words"]}
GIVEN = {
    "growth": {"runs": [(k, n, n / 1e5, 0.9) for k in range(4) for n in (1000, 3000, 9000)]},
    "threshold": {"predictions": [(k / 20, k % 2 * 2 - 1) for k in range(20)]},
}


@pytest.fixture(autouse=True)
def in_chinese():
    with speaking("zh"):
        yield


def shown(page):
    parts = re.findall(r'>([^<]+)(?=<)|(?:aria-label|aria-valuetext)="([^"]+)"', page)
    return html.unescape(" ".join(map("".join, parts)))


def states(scene):
    """Each control at its ends, and points that are too few or cannot be separated."""
    yield {}
    for control in scene.controls:
        values = ()
        if isinstance(control, Slider):
            values = control.steps[0], control.steps[len(control.steps) // 2], control.steps[-1]
        elif isinstance(control, Switch):
            values = control.options
        elif isinstance(control, Draggable) and control.editable:
            values = [], [(1, 1, label) for label in control.classes]
        yield from ({control.name: value, **GIVEN.get(scene.name, {})} for value in values)


@pytest.mark.slow
@pytest.mark.parametrize("name", SCENES)
def test_no_english_is_left_in_any_state(name):
    scene = SCENES[name]
    for state in states(scene):
        words = shown(markup.figure_html(scene, scene.state(state)))
        assert set(re.findall("[A-Za-zö]{2,}", words)) <= LATIN, state
        assert not re.search("[{}#]", words), state


def test_code_still_reads_a_frame_in_english():
    readout = SCENES["six-points"].frame().readout
    assert readout["optimal b"] == "2.200 to 2.600"


def test_stored_frames_differ_only_in_their_words():
    scene = SCENES["word-map"]
    both = precompute_in(["en", "zh"], scene, scene.state({}))
    assert both["zh"] == precompute(scene, scene.state({}))
    assert json.dumps(both["zh"]["stops"]) == json.dumps(both["en"]["stops"])
    assert "第一主成分" in "".join(both["zh"]["pieces"])
    assert "first component" in "".join(both["en"]["pieces"])


def test_a_readers_own_words_are_not_translated():
    words = ["drag", "origin", "loss"]
    frame = markup.draw({"scene": "word-map", "state": {"words": words}})
    assert set(words) <= set(shown("".join(frame["panels"][1])).split())


def test_a_widget_keeps_the_language_that_it_was_made_in():
    widget = interactive("six-points", C=1)
    with speaking("en"):
        widget.C = 0.2
    assert "2.200 到 2.600" in widget._frame["readout"]


def test_a_files_menus_are_answered_in_chinese_and_its_columns_stay():
    table = 'loss;time;kind\n"1,500";1;a\n"2,500";2;b\n"3,500";4;c\n'
    request = {"name": "a.csv", "base64": base64.b64encode(table.encode()).decode()}
    reply = upload.read(request | {"chosen": {"decimal": "句点，如 1,234.5"}})
    assert reply["message"] == "图中是 a.csv 的全部 3 行。"
    assert reply["state"]["source"]["ranges"][0] == [1500, 3500]
    state = json.loads(json.dumps(reply["state"]))
    assert state["source"]["classes"] == ["c", "the rest"]
    frame = markup.draw({"scene": "playground", "state": state})
    assert "其余各类" in frame["readout"] and ">loss<" in "".join(frame["panels"][0])


def test_a_box_takes_what_an_input_method_types(stage):
    root = stage("xor")
    for label, name, text, value in [
        ("C", "C", "２。５", 2.5),
        ("C", "C", "１、４", 0.25),
        ("色带中的 b", "position", "－０．５", -0.5),
        ("色带中的 b", "position", "最高", 1),
    ]:
        box = root.get_by_label(f"输入数值：{label}", exact=True)
        box.fill(text)
        box.press("Enter")
        settles(root, f"state.{name} === {value}")
    box.fill("９")
    box.press("Enter")
    expect(root.locator(".svm-status")).to_contain_text("只接受 -1 到 1 之间的数")
    root.get_by_role("button", name="重置").click()
    expect(box).to_have_value("中间")


def test_pinyin_is_no_word_until_it_is_chosen(stage):
    root = stage("word-map", link={"words": ["间隔"]})
    box, keyboard = (
        root.get_by_label("单词", exact=True),
        root.page.context.new_cdp_session(root.page),
    )
    box.press("End")
    box.press("Space")
    pinyin = "zhi'chi'xiang'liang"  # As a word, it would be too long.
    composition = {"text": pinyin, "selectionStart": len(pinyin), "selectionEnd": len(pinyin)}
    keyboard.send("Input.imeSetComposition", composition)
    expect(box).to_have_value(f"间隔 {pinyin}")
    expect(box).to_have_attribute("aria-invalid", "false")
    keyboard.send("Input.insertText", {"text": "支持向量"})
    settles(root, "state.words.join() === '间隔,支持向量'")
