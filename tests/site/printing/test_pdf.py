"""The PDF of a few pages of the built site, read back with pypdf; and every page's fit on paper."""

import io
import re
from types import SimpleNamespace

import pytest
from browsing import PAGES
from pypdf import PdfReader

from svmlib.grading import catalogue
from svmlib.language import speaking
from svmlib.site.errors import BookError
from svmlib.site.printing import press
from svmlib.site.printing.manuscript import Book, manuscript

pytestmark = pytest.mark.xdist_group("pdf")  # They share one printing.

PARTS = [
    ("The theory", ["chapters/soft-margin"]),
    ("The <rest>", ["chapters/progress", "chapters/smo"]),
]
BEYOND_THE_MARGIN = """[...document.querySelectorAll("article *:not(svg *, mjx-math *)")]
    .filter((part) => {
        const { left, right, width } = part.getBoundingClientRect();
        return width && (left < -1 || right > document.body.clientWidth + 1);
    }).map((part) => part.outerHTML.slice(0, 150))"""


def book(parts):
    return Book("Title & more", "An author", "2026", "en", parts)


@pytest.fixture(scope="module")
def printed(site_folder, browser, tmp_path_factory):
    source = tmp_path_factory.mktemp("print") / "book.html"
    source.write_text(manuscript(book(PARTS), site_folder), encoding="utf-8")
    page = press.opened(browser, source)
    source.with_suffix(".pdf").write_bytes(press.printed(page)[0])
    page.close()
    reader = PdfReader(source.with_suffix(".pdf"))
    texts = [" ".join(page.extract_text().split()) for page in reader.pages]
    return SimpleNamespace(reader=reader, texts=texts)


def page_with(printed, words, after=2):
    return next(k for k, text in enumerate(printed.texts, start=1) if k > after and words in text)


def test_the_contents_give_the_pages_on_which_the_headings_are_printed(printed):
    assert printed.texts[0].startswith("Title & more An author")
    contents = printed.texts[1]
    assert "The <rest>" in contents and "Your progress" not in contents
    for heading in ["2. The soft margin", "What C buys", "8. How the solver works", "Clipping"]:
        number = int(re.search(rf"{heading} (\d+)", contents)[1])
        assert number == page_with(printed, heading)
        assert printed.texts[number - 1].startswith(str(number))  # The footer is drawn first.


def test_the_bookmarks_go_from_parts_to_sections(printed):
    contents, part, (chapter, sections), *_, solutions, _ = printed.reader.outline
    titles = [mark.title for mark in (contents, part, chapter, sections[0], solutions)]
    assert titles == ["Contents", "The theory", "2. The soft margin", "Slack", "Solutions"]
    number = printed.reader.get_destination_page_number(sections[1]) + 1
    assert number == page_with(printed, "What C buys")


def test_each_exercise_is_in_place_and_names_the_page_of_its_solution(printed):
    back = page_with(printed, "Solutions")
    for number, chapter in (2, "soft-margin"), (8, "smo"):
        for place in range(1, len(catalogue.chapters()[chapter]) + 1):
            label = f"Exercise {number}.{place}:"
            asked, solved = page_with(printed, label), page_with(printed, label, after=back - 1)
            assert asked < back <= solved
            for here, there in (asked, solved), (solved, asked):
                assert int(re.search(rf"{label}.*?page (\d+)", printed.texts[here - 1])[1]) == there
    assert page_with(printed, "D. Lower") < back <= page_with(printed, "D is right")
    assert page_with(printed, "def primal_objective") < back


def test_formulas_are_set_figures_are_vectors_and_no_control_is_printed(printed):
    whole = " ".join(printed.texts)
    assert "\\(" not in whole and "\\[" not in whole and "ξ" in whole
    assert "What does C buy?" in whole and "C = 1" in whole
    for control in [
        "Check",
        "Start again",
        "Run Edit",
        "rewind",
        "Show the",
        "JavaScript",
        "Solved",
    ]:
        assert not re.search(rf"\b{control}\b(?! [a-z])|Show the imports", whole), control
    assert b"/Subtype /Image" not in printed.reader.stream.getvalue()
    notes = [note.get_object() for page in printed.reader.pages for note in page.get("/Annots", [])]
    assert [note for note in notes if "file:" in str(note.get("/A"))] == [] and len(notes) > 50


def test_nothing_in_the_whole_book_passes_a_margin(site_folder, browser, tmp_path):
    html = manuscript(book([("", PAGES)]), site_folder)
    assert not re.search("<(button|input|select|textarea|details)", html)
    assert "svm-cell-bar" not in html and "Run it in the notebook" not in html
    # Formulas in running text are most of the cost, and the printed pages above have them.
    html = re.sub(r'<span class="math[^>]*>[^<]{,60}</span>', "x", html)
    too_wide = "+".join(["x"] * 60)
    html = html.replace("</article>", rf'<div class="math">\[{too_wide}\]</div></article>', 1)
    (tmp_path / "book.html").write_text(html, encoding="utf-8")
    page = press.opened(browser, tmp_path / "book.html")
    assert page.evaluate(BEYOND_THE_MARGIN) == []
    page.close()


def test_a_chinese_chapter_is_printed_in_chinese_with_the_package_s_font(
    site_folder, browser, tmp_path
):
    parts = [("理论基础", ["chapters/soft-margin"])]
    with speaking("zh"):
        html = manuscript(Book("支持向量机", "作者", "2026", "zh-CN", parts), site_folder / "zh")
    (tmp_path / "book.html").write_text(html, encoding="utf-8")
    page = press.opened(browser, tmp_path / "book.html")
    assert page.evaluate(BEYOND_THE_MARGIN) == []
    reader = PdfReader(io.BytesIO(press.printed(page)[0]))
    page.close()
    contents, part, (chapter, _), solutions, _ = reader.outline
    titles = [mark.title for mark in (contents, part, chapter, solutions)]
    assert titles == ["目录", "理论基础", "2. 软间隔", "解答"]

    fonts = set()

    def note_font(text, _matrix, _place, font, _size):
        if re.search("[\u3000-\u9fff\uff00-\uffef]", text):
            fonts.add(str(font.get("/BaseFont") or font["/FontDescriptor"]["/FontName"]))

    texts = ["".join(sheet.extract_text(visitor_text=note_font).split()) for sheet in reader.pages]
    assert fonts and all("svmlib" in name for name in fonts), fonts
    assert "解答集中在书末" in texts[0] and "2.软间隔" in texts[3] and "解答" in texts[-1]
    number = int(re.search(r"解答见第(\d+)页", "".join(texts))[1])
    assert "练习2.1" in texts[number - 1] and number > 5


@pytest.mark.parametrize("body", ['<img src="absent.svg">', '<div class="math">x^2</div>'])
def test_a_missing_picture_or_an_unset_formula_is_never_printed(browser, tmp_path, body):
    (tmp_path / "book.html").write_text(body)
    with pytest.raises(BookError, match=r"No PDF was made: the .*(absent\.svg|x\^2) could not"):
        press.opened(browser, tmp_path / "book.html")
