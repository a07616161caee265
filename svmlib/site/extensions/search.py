"""Sphinx extension: a search that leads to the section, the glossary's row or the function.

Sphinx's own index knows only pages and headings. This one holds the readable text under each
anchor, and search.mjs does the matching.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from bs4 import BeautifulSoup, SoupStrainer, Tag
from docutils.utils.math import MathError
from docutils.utils.math.latex2mathml import tex2mathml
from sphinx.application import Sphinx

from svmlib.language import current_language
from svmlib.site.translation.layout import folder_of

# Controls, what would give an answer away, and formulas too long for an excerpt.
LEFT_OUT = (
    "script, style, form, button, summary, .headerlink, .svm-figure, .svm-solution, "
    ".svm-exercise-meta, .svm-exercise-notice, .svm-cell-bar, .svm-equation, div.math, "
    ".svm-untranslated"
)
BLOCKS = ["p", "pre", "dt", "tr"]
SCRIPTS = {
    "_": str.maketrans("0123456789+−aeijkmnptx", "₀₁₂₃₄₅₆₇₈₉₊₋ₐₑᵢⱼₖₘₙₚₜₓ"),
    "^": str.maketrans("0123456789+−dnp", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵈⁿᵖ"),
}
SPACED = frozenset("=<>≤≥≠≈∈→×")


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("html-page-context", _use_our_page)
    app.connect("build-finished", _write_index)
    return {"parallel_read_safe": True}


def _index(app: Sphinx) -> str:
    return f"svmlib/{folder_of(current_language())}search-index.js"


def _use_our_page(app: Sphinx, page: str, *_: object) -> str | None:
    if page != "search":
        return None
    # Classic scripts, so that a site opened from a file can be searched too.
    for script in ("language_data.js", _index(app), "svmlib/search.mjs"):
        app.add_js_file(script, loading_method="defer")
    return "svm-search.html"


def _write_index(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    places = [
        place
        for page in app.env.collect_relations()  # In reading order.
        for place in places_on(
            Path(app.builder.get_outfilename(page)).read_text("utf-8"),  # type: ignore[attr-defined]
            app.builder.get_target_uri(page),
        )
    ]
    path = Path(app.outdir, "_static", _index(app))
    path.parent.mkdir(parents=True, exist_ok=True)
    index = json.dumps(places, ensure_ascii=False, separators=(",", ":"))
    path.write_text(f"window.svmSearchIndex = {index};\n", encoding="utf-8")


def places_on(html: str, address: str) -> Iterator[dict[str, Any]]:
    """Each place that a link can lead to, with its title and its own paragraphs."""
    article = BeautifulSoup(html, "html.parser", parse_only=SoupStrainer("article"))
    for unwanted in article.select(LEFT_OUT):
        unwanted.extract()
    for formula in article.select("span.math"):
        formula.string = readable(formula.get_text().removeprefix(r"\(").removesuffix(r"\)"))
    page = _words(article.h1) if article.h1 else address
    # Inner places go first, and take their text out of the places around them.
    places = []
    for place in reversed(article.select("section[id], tr[id], dl:has(> dt[id])")):
        heading = place.select_one("h1, h2, h3, h4, h5, h6, td, dt")
        if heading is None:
            continue
        anchor = heading["id"] if place.name == "dl" else place["id"]
        title = anchor if place.name == "dl" else _words(heading)
        if place.name == "tr":
            heading.extract()
        blocks = [place] if place.name == "tr" else place.find_all(BLOCKS)
        texts = [_words(block) for block in blocks if not block.find_parent("tr")]
        places.append({"url": f"{address}#{anchor}", "page": page, "title": title, "texts": texts})
        place.extract()
    return reversed(places)


def _words(tag: Tag) -> str:
    cells = tag.find_all(["td", "th"]) or [tag]
    return " · ".join(filter(None, (" ".join(cell.get_text().split()) for cell in cells)))


def readable(latex: str) -> str:
    r"""A formula as plain text, such as ξᵢ ≥ 0 for ``\xi_i \ge 0``."""
    # docutils would take the 12 of \frac12 for one argument, and knows neither \dots nor \big.
    latex = re.sub(r"(?<=frac)\d\d?", _in_braces, latex).replace(r"\dots", r"\ldots")
    latex = re.sub(r"\\[bB]igg?[lr]?\b", "", latex)
    try:
        mathml = tex2mathml(latex).replace("&ApplyFunction;", "&#160;")  # XML lacks that name.
        text = " ".join(_plain(ElementTree.fromstring(mathml)).split())
    except (MathError, ElementTree.ParseError):  # MathJax knows commands that docutils does not.
        return "…"
    return re.sub(r" (?=[,)])", "", text)


def _in_braces(digits: re.Match[str]) -> str:
    return "".join(f"{{{digit}}}" for digit in digits[0])


def _plain(node: ElementTree.Element) -> str:
    kind, parts = node.tag.rpartition("}")[2], [_plain(child) for child in node]
    if kind == "mfrac":
        if node.get("linethickness") == "0":
            return " choose ".join(parts)
        return "/".join(map(_grouped, parts)) + " "
    if kind == "msqrt":
        return "√" + _grouped("".join(parts))
    if signs := {"msub": "_", "munder": "_", "msup": "^", "msubsup": "_^"}.get(kind):
        return parts[0] + "".join(map(_script, signs, parts[1:]))
    text = "".join(parts) or node.text or ""
    return f" {text} " if text in SPACED else f"{text} " if text == "," else text


def _script(sign: str, text: str) -> str:
    if all(ord(letter) in SCRIPTS[sign] for letter in text):
        return text.translate(SCRIPTS[sign])
    return sign + _grouped(text)


def _grouped(text: str) -> str:
    is_one_piece = len(text) == 1 or text.isdigit() or text[:1] == text[-1:] == "‖"
    return text if is_one_piece else f"({text})"
