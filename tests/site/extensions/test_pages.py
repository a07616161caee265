"""Every page of the built site, opened once on a phone's screen, where there is least room."""

import json
import tarfile

import pytest
from browsing import DESKTOP_PYTHON, PAGES, PHONE, Visit, missing, redraws

from svmlib.site.browser import downloads

AXE = ("axe-core", "4.14.1", "e6b0ce02b84d892e2e33e403485e7f3d6c29e2be6df65daf44d89ba564139745")

# MathJax's glyphs are most of a chapter's elements, and alike in all formulas. A few formulas keep
# theirs, and the others keep their size.
SIMPLIFY_FORMULAS = """() => {
    const formulas = ["span", "div"]
        .flatMap((tag) => [...document.querySelectorAll(`${tag}.math > mjx-container`)].slice(2))
        .map((formula) => [formula, formula.querySelector("mjx-math").getBoundingClientRect()]);
    for (const [formula, { width, height }] of formulas) {
        formula.replaceChildren("x");
        formula.style = `display: inline-block; min-width: ${width}px; height: ${height}px`;
    }
}"""
# Texts with the same line of ancestors and the same colours have the same contrast: one will do.
KEEP_ONE_TEXT_OF_EACH_STYLE = """() => {
    const seen = new Set(), repeats = [];
    const addsAStyle = (element, above) => {
        const { color, backgroundColor, opacity, fontSize } = getComputedStyle(element);
        const style = [above, element.tagName, element.getAttribute("class"), element.disabled,
            element.checkVisibility(), color, backgroundColor, opacity, fontSize].join();
        const hasText = [...element.childNodes].some((node) => node.data?.trim());
        let isNew = hasText && !seen.has(style) && Boolean(seen.add(style));
        for (const child of element.children) isNew = addsAStyle(child, style) || isNew;
        if (!isNew) repeats.push(element);
        return isNew;
    };
    addsAStyle(document.querySelector("article.bd-article"), "");
    for (const element of repeats) element.replaceChildren();
}"""
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
SERIOUS_VIOLATIONS = """async (rules) => {
    const options = { resultTypes: ["violations"], ...rules };
    const { violations } = await axe.run("article.bd-article", options);
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ id, nodes }) => `${id} (${nodes.length}) ${nodes[0].html}`.slice(0, 200));
}"""
NEEDLESS_TAB_STOPS = """[...document.querySelectorAll("article :is(.math, .math *)[tabindex='0']")]
    .filter((formula) => formula.scrollWidth <= formula.clientWidth).length"""
WIDE_TABLES = """[...document.querySelectorAll("article table.table")]
    .filter((table) => table.scrollWidth > table.parentElement.clientWidth + 1)
    .map((table) => table.rows[0].innerText)"""


@pytest.fixture(scope="module")
def axe():
    try:
        with tarfile.open(downloads.npm_package(*AXE)) as archive:
            return archive.extractfile("package/axe.min.js").read().decode()
    except downloads.NpmMissingError as error:
        missing(str(error))


@pytest.fixture(scope="module")
def phone(site, browser):
    """One tab for all the pages, so that the theme and MathJax are compiled once."""
    opened = Visit(browser, f"{site}genindex.html", script=DESKTOP_PYTHON, **PHONE)
    yield opened
    opened.page.context.close()


def assert_whole(page):
    assert page.locator("article .math:not(:has(mjx-container))").count() == 0
    assert page.locator("mjx-merror, mjx-mtext[style*='color: red']").count() == 0
    prose = page.locator("article p:not(:has(code)), article td:not(:has(code))").all_inner_texts()
    assert [text for text in prose if "$" in text or "\\" in text] == []
    assert page.evaluate("[...document.images].every(image => image.naturalWidth && image.alt)")


def assert_fits(page):
    page.evaluate("document.querySelectorAll('article details').forEach(fold => fold.open = true)")
    page.wait_for_function("document.documentElement.dataset.scrollersReady")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.evaluate(WIDE_TABLES) == []
    assert page.evaluate(NEEDLESS_TAB_STOPS) == 0


def serious_violations(page, axe):
    """What axe finds, by theme. The page is left in pieces."""
    page.add_style_tag(content="* { transition: none !important }")
    page.evaluate(SIMPLIFY_FORMULAS)
    page.evaluate(axe)
    others = {"rules": {rule: {"enabled": False} for rule in COLOUR_RULES}}
    found = {"any": page.evaluate(SERIOUS_VIOLATIONS, others)}
    page.evaluate(KEEP_ONE_TEXT_OF_EACH_STYLE)
    for theme in ("light", "dark"):
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        found[theme] = page.evaluate(SERIOUS_VIOLATIONS, {"runOnly": COLOUR_RULES})
    return {theme: faults for theme, faults in found.items() if faults}


def assert_moves(root):
    assert root.evaluate("root => root.dataset.frames in svmFrames")
    moves = [
        (slider, "ArrowRight" if slider.input_value() == "0" else "ArrowLeft")
        for slider in root.locator("input[type=range]:enabled").all()
    ]
    for selector, key in [(".svm-handles button", "ArrowLeft"), (".svm-words input", "x")]:
        moves += [(control, key) for control in root.locator(selector).all()[:1]]
    for control, key in moves or [(root.locator("[aria-pressed=false]").first, "Enter")]:
        redraws(root, lambda control=control, key=key: control.press(key))
    start = json.loads(root.get_attribute("data-setup"))["start"]
    assert root.evaluate("root => root.svmFrame.state") != start


@pytest.mark.parametrize("name", [*PAGES, "licences"])
def test_a_page_is_whole_fits_is_accessible_and_its_figures_move(site, phone, axe, name):
    phone.problems.clear()
    page = phone.page
    page.goto(f"{site}{name}.html")
    page.evaluate("window.MathJax?.startup?.promise")
    assert_whole(page)
    for root in page.locator("[data-svm-figure]").all():
        assert_moves(phone.figure(root.get_attribute("data-svm-figure")))
    assert_fits(page)
    assert phone.problems == []
    assert serious_violations(page, axe) == {}


def test_editors_whose_long_lines_scroll_are_accessible(site, phone, axe):
    page = phone.page
    page.goto(f"{site}chapters/margin.html")
    page.evaluate("window.MathJax?.startup?.promise")
    cell = page.locator("[data-cell]", has_text="two_clusters")
    cell.locator("[data-edit]").click()
    exercise = page.locator(".svm-exercise:has(textarea)").first
    exercise.scroll_into_view_if_needed()
    for root in cell, exercise:
        root.locator(".cm-content").fill(f"x = {'1 + ' * 50}1")
        assert root.locator(".cm-scroller").evaluate("box => box.scrollWidth > box.clientWidth")
    page.evaluate("localStorage.clear()")  # The other tests share this tab.
    assert serious_violations(page, axe) == {}


def test_the_shortened_audit_still_finds_faults(site, phone, axe):
    phone.page.goto(f"{site}chapters/progress.html")
    faults = """<style>.pale { color: #ccc } .dim { color: #333 }</style><button></button>
        <p>Text</p><p class="pale">Text</p><p class="dim">Text</p>"""
    phone.page.locator("article").evaluate("(e, s) => e.insertAdjacentHTML('beforeend', s)", faults)
    found = serious_violations(phone.page, axe)
    assert "button-name" in found["any"][0]
    assert "pale" in found["light"][0] and "dim" in found["dark"][0]


def test_the_site_s_root_leads_to_the_front_page(site, visit):
    opened = visit(site, script=DESKTOP_PYTHON)
    opened.page.wait_for_url("**/chapters/index.html")
    assert opened.page.locator("article h1").inner_text().startswith("Support Vector Machines")


def test_only_the_book_is_published(site_folder):
    pages = {
        path.relative_to(site_folder).as_posix() for path in site_folder.glob("[!_]*/**/*.html")
    }
    chinese = {page.removeprefix("zh/") for page in pages if page.startswith("zh/")}
    pages = {page for page in pages if not page.startswith("zh/")}
    assert chinese == pages | {path.name for path in site_folder.glob("*.html")}
    embeds = {page for page in pages if page.startswith("embed/")}
    assert pages - embeds == {f"{name}.html" for name in PAGES}
    assert {page.removeprefix("embed/").rpartition("/")[0] for page in embeds} <= set(PAGES)
