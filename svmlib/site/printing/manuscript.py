"""The site's pages as one HTML document for paper, with the exercises' solutions at the back."""

import base64
import json
import posixpath
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote, urlsplit

import jinja2
from bs4 import BeautifulSoup, SoupStrainer, Tag

from svmlib.language import fonts, tr
from svmlib.site.translation.layout import way_up

HEADINGS = "h1, h2, h3, h4, h5"
# What only works on a screen, and pages that hold nothing else.
SCREEN_ONLY = (
    "script, button, input, select, textarea, .headerlink, .toctree-wrapper, .svm-footer, "
    ".svm-file, .svm-player, .svm-choice:has([name=tool]), .svm-exercise-notice, .svm-solved, "
    ".svm-cell-bar, details.hide > summary"
)
SCREEN_PAGE = ".svm-progress-total, .svm-fit"

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__, "."),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
)
_TEMPLATES.globals["tr"] = tr
# For text within a style element, where HTML's escapes mean nothing.
_TEMPLATES.filters["css"] = lambda text: json.dumps(text, ensure_ascii=False).replace("<", r"\3c ")


@dataclass(frozen=True)
class Book:
    """`parts` gives each part's caption, which may be empty, and the names of its pages."""

    title: str
    author: str
    year: str
    language: str
    parts: Sequence[tuple[str, Sequence[str]]]


@dataclass(frozen=True)
class Solution:
    exercise: str  # Its anchor.
    title: str
    html: str


@dataclass
class Chapter:
    article: Tag
    anchor: str
    title: str
    part: str = ""  # Only for the first chapter of a part.
    sections: list[tuple[str, str]] = field(default_factory=list)
    solutions: list[Solution] = field(default_factory=list)


def manuscript(book: Book, site: Path) -> str:
    """`site` is the folder of the current language's edition."""
    pages = {
        name: BeautifulSoup(
            (site / f"{name}.html").read_text(encoding="utf-8"),
            "html.parser",
            parse_only=SoupStrainer(["article", "script"]),
        )
        for _, names in book.parts
        for name in names
    }
    mathjax = next(filter(None, (_mathjax(page, site / name) for name, page in pages.items())), "")
    articles = {
        name: page.article
        for name, page in pages.items()
        if page.article and not page.select_one(SCREEN_PAGE)
    }
    prefixes = {name: f"p{number}" for number, name in enumerate(articles)}
    chapters = []
    for caption, names in book.parts:
        for place, name in enumerate(name for name in names if name in articles):
            _join_links(articles[name], name, prefixes, site)
            chapters.append(_chapter(articles[name], prefixes[name], "" if place else caption))
    return _TEMPLATES.get_template("manuscript.html").render(
        book=book,
        chapters=chapters,
        mathjax=mathjax,
        static=(site / way_up() / "_static").resolve().as_uri(),
        font=base64.b64encode(fonts.FILE.read_bytes()).decode(),
    )


def _mathjax(page: Tag, path: Path) -> str:
    """The page's MathJax with its settings, if it has formulas."""
    loader = page.select_one("script[src*=mathjax]")
    if loader is None:
        return ""
    if not urlsplit(source := str(loader["src"])).scheme:
        loader["src"] = (path.parent / urlsplit(source).path).resolve().as_uri()
    settings = [tag for tag in page.find_all("script") if tag.text.startswith("window.MathJax")]
    return "".join(map(str, [*settings, loader]))


def _join_links(article: Tag, name: str, prefixes: Mapping[str, str], site: Path) -> None:
    """Make anchors unique in the whole book, and point the links between pages at them."""
    for tag in article.select("[id]"):
        tag["id"] = f"{prefixes[name]}-{tag['id']}"
    folder = posixpath.dirname(name)
    for link in article.select("a[href]"):
        address = urlsplit(str(link["href"]))
        if address.scheme:
            continue
        path = posixpath.normpath(posixpath.join(folder, unquote(address.path)))
        if prefix := prefixes.get(path.removesuffix(".html") if address.path else name):
            anchor = address.fragment.partition("=")[0]  # A figure's link goes on to its state.
            link["href"] = f"#{prefix}-{anchor}" if anchor else f"#{prefix}"
        else:
            del link["href"]
    for image in article.select("img[src]"):
        if not urlsplit(source := str(image["src"])).scheme:
            image["src"] = (site / folder / unquote(source)).resolve().as_uri()


def _chapter(article: Tag, anchor: str, part: str) -> Chapter:
    _write_out_controls(article)
    for unwanted in article.select(SCREEN_ONLY):
        unwanted.extract()
    for fold in article.find_all("details"):
        fold.name = "div"
    for summary in article.find_all("summary"):
        summary.name, summary["class"] = "p", "summary"
    chapter = Chapter(article, anchor, article.h1.get_text() if article.h1 else "", part)
    chapter.solutions = [_take_solution(card) for card in article.select(".svm-exercise")]
    for heading in article.select("section[id] > h2"):
        assert heading.parent
        chapter.sections.append((str(heading.parent["id"]), heading.decode_contents()))
    if first := article.select_one("section:has(> .svm-exercise)"):
        # The website's advice on typing answers.
        for advice in first.find_previous_siblings("p"):
            if advice.select_one("a:not([href])"):
                advice.extract()
    # The bookmarks follow the headings' ranks, and a part ranks above its chapters.
    for heading in article.select(HEADINGS):
        heading.name = f"h{int(heading.name[1]) + 1}"
    return chapter


def _write_out_controls(article: Tag) -> None:
    """A control that holds something to read becomes text."""
    for box in article.select(".svm-figure input[type=text]"):
        box.name, box.string = "span", str(box["value"])
        box.attrs = {"class": "unused" if box.has_attr("disabled") else "setting"}
    for chosen in article.select(".svm-figure [aria-pressed=true]:not([name=tool])"):
        chosen.name, chosen.attrs = "span", {"class": "setting"}
    for form in article.select(".svm-exercise form"):
        for starter in form.select("textarea"):
            starter.name, starter.attrs = "pre", {}
        for other in form.find_all(recursive=False):
            if other.name not in ("pre", "label", "fieldset"):
                other.extract()
    for group in article.select("fieldset, form"):
        group.name = "div"


def _take_solution(card: Tag) -> Solution:
    anchor = str(card["id"])
    heading, meta = card.find_previous_sibling("h3"), card.select_one(".svm-exercise-meta")
    solution = card.select_one(".svm-solution")
    assert heading and meta and solution
    for summary in solution.extract().select(":scope > .summary"):
        summary.extract()
    pointer = _TEMPLATES.get_template("pointer.html").render(exercise=anchor)
    meta.append(BeautifulSoup(pointer, "html.parser"))
    return Solution(anchor, heading.decode_contents(), solution.decode_contents())
