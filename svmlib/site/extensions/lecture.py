"""Sphinx extension: the way into lecture mode, and a page for each figure that others can embed.

Slides and the full screen are made in the browser from the chapter's own page, by lecture.js.
"""

import posixpath
import shutil
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, SoupStrainer
from sphinx.application import Sphinx
from sphinx.util.osutil import relative_uri

from svmlib.language import language_tag, tr
from svmlib.site.extensions import wording
from svmlib.site.translation.layout import way_up

EMBEDS = "embed"
ANCHOR = "figure-"


def setup(app: Sphinx) -> dict[str, Any]:
    app.setup_extension(wording.__name__)
    app.connect("html-page-context", _prepare_page, priority=900)
    app.connect("build-finished", _drop_embeds_of_removed_pages)
    return {"parallel_read_safe": True}


def _prepare_page(app: Sphinx, page: str, _template: str, context: dict, doctree: Any) -> None:
    if doctree is None:
        return
    has_figures = _write_embeds(app, page, context["body"])
    has_slides = context["page_source_suffix"] == ".ipynb" and page != app.config.root_doc
    if has_slides and "header_buttons" in context:
        button = {"type": "link", "url": "?slide=1", "label": "slides", "text": tr("Slides")}
        context["header_buttons"].insert(0, button | {"tooltip": tr("This chapter as slides")})
    if has_figures or has_slides:
        folder: dict[str, Any] = {"data-embeds": f"{context['pathto'](f'{EMBEDS}/{page}', 1)}/"}
        app.add_js_file("svmlib/lecture.js", loading_method="defer", **folder)


def _write_embeds(app: Sphinx, page: str, body: str) -> bool:
    """Write embed/PAGE/NAME.html for each figure, and say if there was any."""
    folder = Path(app.builder.outdir, EMBEDS, page)
    for outdated in folder.glob("*.html"):
        outdated.unlink()
    named = SoupStrainer("div", id=lambda anchor: bool(anchor and anchor.startswith(ANCHOR)))
    figures = BeautifulSoup(body, "html.parser", parse_only=named).select(".svm-figure, .svm-plots")
    for figure in figures:
        name = str(figure["id"]).removeprefix(ANCHOR)
        address = f"{EMBEDS}/{page}/{name}.html"
        plots = figure.select("img.svm-plot")
        for plot in plots:
            source = posixpath.join(posixpath.dirname(page), str(plot["src"]))
            plot["src"] = relative_uri(address, posixpath.normpath(source))
        details = {
            "figure": figure,
            "plots": plots,
            "static": relative_uri(address, f"{way_up()}_static/svmlib/"),
            "chapter": app.env.titles[page].astext(),
            "chapter_address": relative_uri(address, app.builder.get_target_uri(page)),
            "book": app.config.html_title,
            "language": language_tag(),
            "messages": wording.messages_script(),
        }
        folder.mkdir(parents=True, exist_ok=True)
        html = app.builder.templates.render("svm-embed.html", details)
        (folder / f"{name}.html").write_text(html, encoding="utf-8")
    return bool(figures)


def _drop_embeds_of_removed_pages(app: Sphinx, _error: Exception | None) -> None:
    embeds = Path(app.builder.outdir, EMBEDS)
    for folder in {path.parent for path in embeds.rglob("*.html")}:
        if folder.relative_to(embeds).as_posix() not in app.env.found_docs:
            shutil.rmtree(folder, ignore_errors=True)
