"""The Chinese site beside the English: its anchors, links, switch, search and type."""

import json
import re
from collections import Counter
from functools import cache
from urllib.parse import quote, unquote, urlsplit

import nbformat
import pytest
from browsing import NO_PYTHON, PAGES, PHONE, Visit
from bs4 import BeautifulSoup
from playwright.sync_api import expect

HAN = re.compile("[\u4e00-\u9fff]")
LABELS = ("title", "aria-label", "placeholder", "data-bs-title")
SCROLL_TO = "place => place.scrollIntoView({behavior: 'instant'})"
TOO_WIDE = """[...document.querySelectorAll("article table.table, .bd-header-article")]
    .filter((part) => part.scrollWidth > part.parentElement.clientWidth + 1)
    .map((part) => part.innerText.slice(0, 40))"""


@cache
def parsed(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


@cache
def anchors(path):
    return [tag["id"] for tag in parsed(path).find_all(id=True)]


def pairs(site_folder):
    return [(site_folder / f"{page}.html", site_folder / f"zh/{page}.html") for page in PAGES]


@pytest.fixture(scope="module")
def phone(site, browser):
    opened = Visit(browser, f"{site}zh/search.html", script=NO_PYTHON, **PHONE)
    yield opened
    opened.page.context.close()


def test_both_editions_have_the_same_anchors(site_folder):
    for english, chinese in pairs(site_folder):
        assert anchors(chinese) == anchors(english), chinese.name


def test_the_same_equations_and_figures_are_linked_and_captioned(site_folder):
    def mentioned(path):
        links = parsed(path).article.select("a[href*='#equation-'], a[href*='#figure-']")
        return {link["href"] for link in links}

    kinds = Counter()
    for english, chinese in pairs(site_folder):
        assert mentioned(chinese) == mentioned(english), chinese.name
        assert len(parsed(chinese).select(".svm-caption")) == len(
            parsed(english).select(".svm-caption")
        )
        kinds.update(re.sub(r".*#|-.*", "", link) for link in mentioned(chinese))
    assert kinds["equation"] > 50 and kinds["figure"] > 10


def test_nothing_in_the_chinese_site_is_missing_or_copied(site_folder):
    broken = []
    for path in (site_folder / "zh").rglob("*.html"):
        for tag in parsed(path).find_all(["a", "link", "script", "img"]):
            address = urlsplit(tag.get("href") or tag.get("src") or "")
            target = (path.parent / address.path).resolve() if address.path else path
            anchor = unquote(address.fragment)
            if not address.scheme and not (
                target.exists() and (not anchor or anchor in anchors(target))
            ):
                broken.append((path.name, address.geturl()))
    assert broken == []
    assert not (site_folder / "zh/_static").exists()


def test_the_theme_speaks_chinese(site_folder):
    page = BeautifulSoup((site_folder / "zh/chapters/margin.html").read_bytes(), "html.parser")
    assert page.html["lang"] == "zh-CN" and page.title.text == "1. 间隔 — 支持向量机"
    for part in page.select("article, script, style, kbd, .svm-switch"):
        part.extract()
    words = [*page.stripped_strings, *(t[k] for t in page.find_all() for k in LABELS if t.get(k))]
    english = {text for text in words if re.search("[a-z]{3}", text) and not HAN.search(text)}
    assert english == {".ipynb", ".pdf", "svmlib"}
    assert {"理论基础", "打印为 PDF"} <= set(words)


def test_no_link_has_an_english_tooltip_and_no_space_follows_a_full_stop(site_folder):
    for _, path in pairs(site_folder):
        page = parsed(path)
        assert all(HAN.search(link["title"]) for link in page.select("a.headerlink")), path.name
        notes = [note.text for note in page.select(".svm-cell-note, p.svm-caption")]
        assert [note for note in notes if re.search("。 +\\S", note)] == []


def test_dots_stress_words_and_never_a_paragraph_s_opening_aside(site_folder):
    stressed = [em for _, path in pairs(site_folder) for em in parsed(path).select(".svm-stress")]
    assert stressed and [em.text for em in stressed if re.search("跳[过到]|。", em.text)] == []


def test_no_docstring_s_first_letter_is_taken_for_a_list_s(site_folder):
    assert parsed(site_folder / "zh/chapters/reference.html").select("dl.field-list ol") == []


def test_the_download_is_the_chinese_notebook(site_folder):
    page = site_folder / "zh/chapters/margin.html"
    link = parsed(page).select_one(".btn-download-source-button")["href"]
    notebook = nbformat.read(page.parent / link, 4)
    assert notebook.cells[0].source.startswith("# 1. 间隔")
    assert any('use_language("zh")' in cell.source for cell in notebook.cells)


def test_every_chinese_page_fits_a_phone_without_errors(site, phone):
    page, faults = phone.page, []
    page.on("console", lambda said: said.type == "error" and phone.problems.append(said.text))
    for name in [*PAGES, "licences", "genindex"]:
        page.goto(f"{site}zh/{name}.html")
        page.evaluate("window.MathJax?.startup?.promise")
        page.evaluate("document.querySelectorAll('article details').forEach(d => d.open = true)")
        if page.evaluate("document.documentElement.scrollWidth") > 390:
            faults.append((name, "the page"))
        faults += [(name, part) for part in page.evaluate(TOO_WIDE)]
        faults += [(name, text) for text in page.locator("mjx-merror").all_inner_texts()]
    assert faults == [] and phone.problems == []


def test_the_switch_keeps_the_section_being_read(site, phone):
    page = phone.page
    page.goto(f"{site}chapters/soft-margin.html#slack")
    page.evaluate("MathJax.startup.promise")
    page.locator("[id='equation-2.4']").evaluate(SCROLL_TO)
    expect(page.get_by_role("link", name="中文")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="中文").press("Enter")
    page.wait_for_url(f"{site}zh/chapters/soft-margin.html#the-hinge-loss")
    page.evaluate("MathJax.startup.promise")
    expect(page.locator("#the-hinge-loss > h2")).to_be_in_viewport(timeout=30_000)


def test_the_switch_keeps_a_figure_s_state_and_a_query(site, phone):
    page, state = phone.page, f"#figure-your-line={quote(json.dumps({'angle': 20}))}"
    page.goto(f"{site}zh/chapters/margin.html{state}")
    page.evaluate("MathJax.startup.promise")
    expect(page.locator("#figure-your-line")).to_be_in_viewport()
    page.get_by_role("link", name="English").click()
    page.wait_for_url(f"{site}chapters/margin.html{state}")
    page.goto(f"{site}search.html?q=slack")
    page.get_by_role("link", name="中文").click()
    page.wait_for_url(f"{site}zh/search.html?q=slack")


def test_the_switch_needs_no_script_and_no_server(site_folder, visit):
    page = visit((site_folder / "zh/index.html").as_uri(), java_script_enabled=False).page
    page.wait_for_url("**/zh/chapters/index.html")
    page.get_by_role("link", name="English", exact=True).click()
    page.wait_for_url((site_folder / "chapters/index.html").as_uri())
    others = parsed(site_folder / "chapters/index.html").select("link[rel=alternate]")
    assert {link["hreflang"]: link["href"] for link in others} == {
        "en": "../chapters/index.html",
        "zh-CN": "../zh/chapters/index.html",
    }


@pytest.mark.parametrize(
    ("query", "place", "marked"),
    [
        ("软间隔", "soft-margin.html#the-soft-margin", None),
        ("软间隔的对偶问题", "duality.html#", "对偶问题"),
        ("KKT条件", "kkt.html#the-kkt-conditions", "条件"),
        ("为什么要特征缩放？", "tuning.html#", "缩放"),
        ("弛", "", "弛"),
        ("合页损失蛋糕", "", "合页损失"),
    ],
)
def test_chinese_search_needs_no_spaces(site, phone, query, place, marked):
    phone.page.goto(f"{site}zh/search.html?q={quote(query)}")
    results = phone.page.locator("#search-results li")
    assert results.first.locator("a").get_attribute("href").startswith(f"chapters/{place}")
    assert not marked or marked in results.locator("mark").all_inner_texts()
    summary = phone.page.locator("#search-results [role=status]").inner_text()
    assert ("最接近" if "蛋糕" in query else "条结果") in summary


def test_search_works_from_a_file_and_waits_for_the_input_method(site_folder, visit):
    page = visit((site_folder / "zh/search.html").as_uri()).page
    field, keys = page.locator(".bd-search-container input"), page.context.new_cdp_session(page)
    field.focus()
    keys.send("Input.imeSetComposition", {"text": "duiou", "selectionStart": 5, "selectionEnd": 5})
    page.keyboard.press("Enter")
    field.fill("对偶")
    assert "?" not in page.url
    field.press("Enter")
    expect(page.locator("#search-results mark").first).to_have_text("对偶")


def test_the_book_s_font_is_fetched_only_if_the_system_s_are_missing(site, visit):
    page = visit(f"{site}zh/chapters/progress.html", script=NO_PYTHON).page
    fetched = """async () => {
        document.body.getBoundingClientRect();
        await document.fonts.ready;
        return [...document.fonts].find((font) => font.family.includes("svmlib Hans")).status;
    }"""
    tools = page.context.new_cdp_session(page)
    tools.send("DOM.enable"), tools.send("CSS.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    title = tools.send("DOM.querySelector", {"nodeId": root, "selector": "article h1"})

    def uses_ours():
        status, fonts = page.evaluate(fetched), tools.send("CSS.getPlatformFontsForNode", title)
        is_used = any(font["isCustomFont"] for font in fonts["fonts"])
        assert status == ("loaded" if is_used else "unloaded")
        return is_used

    uses_ours()
    page.add_style_tag(content='html:lang(zh) { --svm-chinese: "svmlib Hans" }')
    assert uses_ours()
