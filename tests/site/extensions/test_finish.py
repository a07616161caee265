"""The finish of the site: its menus, links, notices and printing."""

from fnmatch import fnmatch
from urllib.parse import unquote, urlsplit

from browsing import NO_PYTHON, PHONE
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from svmlib.site.extensions import notices


def test_the_menus_open_on_a_phone_and_close_on_a_choice(site, visit):
    page = visit(f"{site}chapters/smo.html", script=NO_PYTHON, **PHONE).page
    page.locator("button.secondary-toggle:visible").click()
    link = page.locator("dialog[open] a[href^='#']").nth(2)
    section = page.locator(f"{link.get_attribute('href')} > :is(h2, h3)")
    link.click()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(section).to_be_in_viewport(timeout=30_000)
    page.locator("button.primary-toggle:visible").click()
    expect(page.get_by_role("link", name="5. Kernels")).to_be_in_viewport()


def test_the_contents_stay_beside_a_figure(site, visit):
    page = visit(f"{site}chapters/soft-margin.html", script=NO_PYTHON).page
    page.locator("[data-svm-figure]").evaluate("e => e.scrollIntoView({behavior: 'instant'})")
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert "hide" not in page.locator("div.bd-sidebar-secondary").get_attribute("class").split()


def test_each_bundled_part_has_its_notice(site_folder):
    ours = ["svmlib/frames/*", *(f"svmlib/*.{kind}" for kind in ("js", "mjs", "css", "json"))]
    ours += [f"svmlib/zh/{name}" for name in ("*.js", "*.css", "messages.zip")]
    theirs = [pattern for part in notices.PARTS for pattern in part["files"]]
    static = site_folder / "_static"
    files = [path.relative_to(static) for path in static.rglob("*") if path.is_file()]
    assert [
        path.as_posix()
        for path in files
        if not any(fnmatch(path.as_posix(), pattern) for pattern in theirs)
        and not any(path.match(pattern) for pattern in ours)
    ] == []

    page = BeautifulSoup((site_folder / "licences.html").read_text("utf-8"), "html.parser")
    texts = {part.h2.text: part.select("pre") for part in page.select(".svm-notices section")}
    credited_by_link = ["Breast Cancer Wisconsin (Diagnostic)", "Data sets that cells load"]
    assert [name for name in texts if not texts[name]] == credited_by_link
    assert texts["Pyodide"][0].text.startswith("Mozilla Public License Version 2.0")
    assert "NumPy Developers" in texts["NumPy"][0].text
    assert 'href="../licences.html"' in (site_folder / "chapters/margin.html").read_text("utf-8")


def test_internal_links_resolve(site_folder):
    pages = {
        path: BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
        for path in site_folder.glob("chapters/*.html")
    }
    anchors = {path: {tag["id"] for tag in page.select("[id]")} for path, page in pages.items()}
    checked, broken = 0, []
    for path, page in pages.items():
        for link in page.select("a[href]"):
            address = urlsplit(link["href"])
            if not address.scheme:
                target = (path.parent / address.path).resolve() if address.path else path
                anchor, checked = unquote(address.fragment), checked + 1
                if not target.exists() or (anchor and anchor not in anchors[target]):
                    broken.append((path.name, link["href"]))
    assert broken == [] and checked > 500


def test_a_chapter_prints_cleanly(site, visit):
    a4 = {"width": 718, "height": 1047}  # Less margins of 1 cm.
    opened = visit(
        f"{site}chapters/kernels.html", script=NO_PYTHON, viewport=a4, color_scheme="dark"
    )
    page = opened.page
    page.evaluate("MathJax.startup.promise")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    # The exercises' answer boxes stay, to be filled in with a pen.
    assert (
        page.locator("article :is(button:not([aria-pressed]), [type=range]):visible").count() == 0
    )
    assert page.locator("details.answer:not([open])").count() == 0
    assert page.locator(".bd-sidebar-primary:visible, .bd-header-article:visible").count() == 0
    assert page.locator("article .svm-drawing:visible").count() == 3
    cut_off = """[...document.querySelectorAll("article :is(pre, div.math, table)")]
        .filter(block => block.scrollWidth > block.clientWidth + 1).map(block => block.innerText)"""
    assert page.evaluate(cut_off) == []
    ink = page.locator("article p").first.evaluate("p => getComputedStyle(p).color.match(/\\d+/g)")
    assert max(map(int, ink)) < 80
