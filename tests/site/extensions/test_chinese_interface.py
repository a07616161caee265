"""What the scripts and forms say on Chinese pages, and what the two editions share."""

import base64
import io
import json
import re
import zipfile

import numpy as np
import pytest
from browsing import DESKTOP_PYTHON, NO_PYTHON, PAGES, PATIENCE_MS, PHONE, ROOT
from bs4 import BeautifulSoup
from fontTools.ttLib import TTFont
from PIL import Image
from playwright.sync_api import expect

from svmlib.site.browser import messages
from svmlib.site.translation.originals import CALL

HAN = "[\u4e00-\u9fff]"
FORMULAS = "**/mathjax/**"  # Most of the cost of opening a page.
NAMES = re.compile(
    r"\b(Python|NumPy|JavaScript|Jupyter|Matplotlib|SciPy|scikit-learn|svmlib|Excel|gbk|sqrt"
    r"|Shift|Enter|Tab|Esc|[A-Z]+)\b|svm-progress\.json|figure-[\w.-]+"
)
# Notes all that these parts of a page ever show or announce, apart from code and the reader's data.
LISTEN = """window.heard = new Set();
window.confirm = (question) => heard.add(question);
setInterval(window.listen = () => {
    const ours = `.svm-exercise-meta, .svm-exercise-buttons, .svm-aside, .svm-steps strong,
        .svm-exercise-notice, .svm-feedback, .svm-keys, .svm-cell-bar, .svm-cell-stale, .svm-footer,
        .svm-plot-tools, .svm-loading, .svm-bar button, .svm-export, .svm-progress-total,
        .svm-progress-report, .svm-progress span, .svm-fit`;
    const theirs = `code, pre, textarea, option:not([value=""]), [data-part=file],
        [data-part=columns] *`;
    const roots = [...document.querySelectorAll(ours)];
    const parts = roots.flatMap((root) => [root, ...root.querySelectorAll("*")]);
    for (const part of [...parts, ...document.querySelectorAll(".cm-content")]) {
        for (const name of ["aria-label", "aria-description", "title", "placeholder"]) {
            heard.add(part.getAttribute(name) ?? "");
        }
        if (part.matches(theirs)) continue;
        for (const node of part.childNodes) if (node instanceof Text) heard.add(node.data);
    }
}, 200);"""
EVERY_SLIDE = """() => [...document.querySelectorAll(".svm-bar option")].map(() => {
    const slide = document.querySelector(".svm-slide");
    const seen = {
        heading: slide.querySelector("h1, h2").textContent,
        tags: [...slide.querySelectorAll(".svm-tag")].map((tag) => tag.textContent),
        dangles: [...slide.querySelectorAll("p")].some((p) => /[（“]$/.test(p.textContent.trim())),
        figure: slide.querySelector(".svm-figure, .svm-plots")?.id,
        overflows: [...slide.querySelectorAll(".svm-slide-body, .svm-readout")].some((part) =>
            part.scrollHeight > part.clientHeight + 1 || part.scrollWidth > part.clientWidth + 1),
    };
    document.querySelectorAll(".svm-bar button")[1].click();
    return seen;
})"""


def english_in(texts):
    return sorted({text for text in texts if re.search("[A-Za-z]{2}", NAMES.sub("", text))})


def heard(page):
    return page.evaluate("listen(), [...heard]")


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def card(page, name):
    root = page.locator(f'[data-exercise="{name}"]')
    root.scroll_into_view_if_needed()
    return root


def check(root, text, status):
    root.locator("input, .cm-content").fill(text)
    root.locator("[type=submit]").click()
    expect(root).to_have_attribute("data-status", status, timeout=PATIENCE_MS)
    return root.locator(".svm-feedback").inner_text()


def test_no_script_has_a_sentence_outside_the_catalogue():
    sentence = re.compile(r"""["`](?:[A-Z✓✗][a-z ][^"`\n]* [a-z]+[^"`\n]*|[A-Z][a-z]+[.…])["`]""")
    for script in (ROOT / "svmlib/site/static").glob("*js"):
        code = re.sub(r"/\*.*?\*/|(?<![:\w])// [^\n]*", "", script.read_text("utf-8"), flags=re.S)
        assert sentence.findall(CALL.sub("", code)) == [], script.name


def test_python_s_messages_hold_no_written_solution_and_for_an_exam_no_solution_at_all(monkeypatch):
    monkeypatch.setattr(messages.catalogues, "read", lambda _language, name: {name: ""})

    def sources(**options):
        files = dict(messages.python_files("zh", **options))
        return set(json.loads(files["svmlib/language/zh/messages.json"]))

    assert "exercises/margin" in sources() and "exercises/written" not in sources()
    assert {name.split("/")[0] for name in sources(with_exercises=False)} == {"code"}


def test_every_page_s_forms_are_chinese_and_english_pages_load_no_messages(site_folder):
    ours = ".svm-cell-bar, .svm-exercise-buttons, .svm-exercise-meta, .svm-aside, .svm-fit"
    for name in PAGES:
        assert "/zh/messages" not in (site_folder / f"{name}.html").read_text("utf-8")
        html = (site_folder / f"zh/{name}.html").read_text("utf-8")
        page = BeautifulSoup(html[html.index("<article") : html.index("</article>")], "html.parser")
        texts = [
            re.sub(r"的 \w+|\b(pandas|ipywidgets|threadpoolctl)\b", "", text, flags=re.ASCII)
            for part in page.select(ours)
            for text in part.find_all(string=True)
            if text.parent.name != "code"
        ]
        assert english_in(texts) == [], name
    with zipfile.ZipFile(site_folder / "_static/svmlib/svmlib.zip") as archive:
        assert [name for name in archive.namelist() if "/zh/" in name] == []


def test_a_chapter_with_the_browser_s_python_says_nothing_in_english(site, visit):
    opened = visit(f"{site}zh/chapters/margin.html", script=LISTEN, block=FORMULAS)
    page = opened.page
    figure = page.locator("[data-svm-figure][data-state=live]").first
    press(figure, "复制链接")
    press(figure, "保存或嵌入")
    press(page, "复制代码")
    expect(page.locator(".svm-export [role=status]")).to_contain_text("粘贴")
    heard(page)
    press(page, "完成")

    width = card(page, "margin-width")
    assert re.search(f"还不对.*{HAN}", check(width, "123", "wrong"))
    assert "没看懂" in check(width, "1 +", "unreadable")
    width.locator("input").fill("5")

    cell = page.locator("[data-cell]").filter(has=page.locator("[data-edit]:visible")).first
    cell = page.locator(f'[data-cell="{cell.get_attribute("data-cell")}"]')
    press(cell, "编辑")
    plot = "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.xlabel('true')\nplt.show()"
    cell.locator(".cm-content").fill(f"{plot}\n1 / 0")
    press(cell, "运行")
    error = cell.locator(".svm-cell-error")
    expect(error).to_contain_text("第 5 行：1 / 0\nZeroDivisionError", timeout=PATIENCE_MS)
    expect(cell.locator(".svm-cell-output svg[role=img]")).to_have_count(1)

    said = heard(page)
    assert {"实时计算", "运行出错", "恢复书中"} <= {text[:4] for text in said}
    assert english_in(said) == [] and opened.problems == []


def test_both_editions_keep_one_record_and_each_shows_it_in_its_own_words(site, visit):
    page = visit(f"{site}chapters/margin.html", script=DESKTOP_PYTHON + LISTEN, block=FORMULAS).page
    choice, code = card(page, "margin-why-widest"), page.locator(".svm-exercise:has(textarea)")
    for letter in choice.locator("input").all():
        letter.check()
        choice.locator("[type=submit]").click()
        expect(choice).to_have_attribute("data-status", re.compile("wrong|correct"))
        if choice.get_attribute("data-status") == "correct":
            break
    check(card(page, "margin-width"), "123", "wrong")
    code.locator(".cm-content").fill("pass")
    press(code, "Start again")
    cell = page.locator("[data-cell]").last
    cell.locator("[data-edit]").dispatch_event("click")
    cell.locator(".cm-content").fill("mine = 1")

    page.goto(f"{site}zh/chapters/margin.html")
    expect(choice.locator(".svm-solved")).to_be_visible()
    expect(card(page, "margin-width").locator("input")).to_have_value("123")
    expect(code.locator("textarea")).to_have_value(re.compile(HAN))
    expect(cell.locator(".cm-content")).to_have_text("mine = 1")
    assert english_in(heard(page)) == []

    page.goto(f"{site}zh/chapters/progress.html")
    expect(page.locator(".svm-progress-total")).to_contain_text("你已完成 1 道")
    with page.expect_download() as download:
        press(page, "导出")
    exported = download.value.path().read_bytes()
    assert exported.isascii() and json.loads(exported)["version"] == 2
    report = page.locator(".svm-progress-report")
    press(page, "清除")
    for content, words in (b"[", "内容不是 JSON"), (exported, "已导入 4 个答案"):
        file = {"name": "svm-progress.json", "mimeType": "application/json", "buffer": content}
        page.set_input_files(".svm-progress-file", file)
        expect(report).to_contain_text(words)
    assert english_in(heard(page)) == []


def compose_and_enter(page, *, like_safari, modifiers=0):
    """Type pinyin, and take it as it is with Enter. Safari ends the composition before the key."""
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "pi", "selectionStart": 2, "selectionEnd": 2})
    if like_safari:
        keyboard.send("Input.insertText", {"text": "pi"})
    key = {"key": "Enter", "code": "Enter", "modifiers": modifiers}
    key["windowsVirtualKeyCode"] = 229 if like_safari else 13
    keyboard.send("Input.dispatchKeyEvent", key | {"type": "keyDown", "text": "\r"})
    keyboard.send("Input.dispatchKeyEvent", key | {"type": "keyUp"})
    if not like_safari:
        keyboard.send("Input.insertText", {"text": "pi"})


@pytest.mark.parametrize("has_editor", [True, False])
def test_an_input_method_s_enter_checks_nothing_and_runs_nothing(site, visit, has_editor):
    block = FORMULAS if has_editor else re.compile("mathjax|codemirror")
    page = visit(f"{site}zh/chapters/margin.html", script=NO_PYTHON, block=block).page
    width, cell = card(page, "margin-width"), page.locator("[data-cell]").last
    cell.locator("[data-edit]").dispatch_event("click")
    code = cell.locator(".cm-content" if has_editor else "textarea")
    for like_safari in False, True:
        width.locator("input").fill("")
        compose_and_enter(page, like_safari=like_safari)
        expect(width.locator("input")).to_have_value("pi")
        code.focus()
        compose_and_enter(page, like_safari=like_safari, modifiers=8)  # With Shift.
        assert width.get_attribute("data-status") is None
        assert cell.get_attribute("data-state") == "idle"
    page.wait_for_timeout(150)  # The editor distrusts keys just after a composition.
    code.press("Shift+Enter")
    expect(cell).to_have_attribute("data-state", "waiting")
    width.locator("input").press("Enter")
    expect(width).to_have_attribute("data-status", "waiting")


def test_chinese_slides_hold_what_the_english_do_and_ignore_an_input_method(site, visit):
    page = visit(f"{site}chapters/soft-margin.html?slide=1", script=NO_PYTHON + ";" + LISTEN).page
    page.locator(".svm-slide").wait_for()
    english = page.evaluate(EVERY_SLIDE)
    page.goto(f"{site}zh/chapters/soft-margin.html?slide=1")
    page.locator(".svm-slide").wait_for()
    chinese = page.evaluate(EVERY_SLIDE)
    held = [
        [x for one in deck for x in (one["figure"], *one["tags"]) if x]
        for deck in (english, chinese)
    ]
    assert held[0] == held[1]
    assert abs(len(chinese) - len(english)) <= 0.2 * len(english)
    assert not any(slide["overflows"] or slide["dangles"] for slide in chinese)
    assert all(re.search(HAN, slide["heading"]) for slide in chinese)
    assert english_in(heard(page)) == []

    place = next(k for k, one in enumerate(chinese) if one["figure"] == "figure-soft-margin")
    page.locator(".svm-bar select").select_option(index=place)
    page.locator(".svm-stage .svm-value").first.focus()
    keyboard = page.context.new_cdp_session(page)
    keyboard.send("Input.imeSetComposition", {"text": "yi", "selectionStart": 2, "selectionEnd": 2})
    for key in "PageDown", "Escape":  # These turn the page of candidates, and dismiss it.
        page.keyboard.press(key)
    expect(page.locator(".svm-bar [role=status]")).to_have_text(f"{place + 1} / {len(chinese)}")


def test_a_saved_picture_carries_a_font_for_its_chinese(site, visit):
    opened = visit(f"{site}zh/embed/chapters/soft-margin/soft-margin.html", script=NO_PYTHON)
    expect(opened.page.locator("main > p")).to_contain_text("出自《支持向量机》")
    press(opened.page, "保存或嵌入")
    with opened.page.expect_download() as download:
        press(opened.page, "下载 SVG")
    picture = download.value.path().read_text("utf-8")
    font = TTFont(io.BytesIO(base64.b64decode(re.search('base64,([^"]+)', picture)[1])))
    characters = set(map(ord, re.findall(HAN, picture)))
    assert len(characters) > 10 and characters <= font.getBestCmap().keys()
    with opened.page.expect_download() as download:
        press(opened.page, "下载 PNG")
    grey = np.asarray(Image.open(download.value.path()).convert("L"))
    title = grey[: round(34 * grey.shape[1] / float(re.search('width="([^"]+)', picture)[1]))]
    assert (title < 100).any(axis=0).mean() > 0.04  # More than its one Latin letter.
    assert opened.problems == []


def test_the_fit_page_is_chinese_from_the_file_to_the_report(site, visit):
    page = visit(f"{site}zh/chapters/fit.html", script=LISTEN, **PHONE).page
    status = page.locator("[data-part=training] [role=status]")
    rows = [f"0{1 + k % 9}/0{1 + k % 7}/2026,{k % 2 + k / 50},{'是否'[k % 2]}" for k in range(40)]
    table = "\n".join(["日期,金额,流失", *rows]).encode()
    file = {"name": "客户", "mimeType": "text/csv", "buffer": table}
    page.set_input_files("[data-part=training] [type=file]", file)
    expect(status).to_contain_text("共 40 行、3 列。", timeout=PATIENCE_MS)
    page.select_option("[name=label]", "流失")
    press(page, "拟合并测试")
    # The order of day and month is in doubt, and the advice opens the options.
    page.locator("[data-part=training] details[open]").wait_for()
    page.select_option("[data-part=training] [name=dates]", "dmy")
    expect(status).to_contain_text("共 40 行", timeout=PATIENCE_MS)
    press(page, "拟合并测试")
    expect(status).to_contain_text("完成。", timeout=PATIENCE_MS)
    link = page.frame_locator(".svm-fit iframe").locator("h2 a").first
    assert link.get_attribute("href").startswith(f"{site}zh/chapters/your-")
    assert re.search(HAN, page.locator("[data-part=verdict]").inner_text())
    assert english_in(heard(page)) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
