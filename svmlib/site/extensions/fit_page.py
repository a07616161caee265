"""Sphinx extension: the form in which a reader fits a file of their own."""

import zlib
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from svmlib.site.extensions import wording
from svmlib.study import page

MARK = "<!-- fit your own file -->"


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("doctree-read", _make_form)
    app.connect("html-page-context", _add_assets)
    return {"parallel_read_safe": True, "env_version": zlib.crc32(form().encode())}


def form() -> str:
    return wording.TEMPLATES.get_template("fit_page.html").render(page=page)


def _make_form(_app: Sphinx, doctree: nodes.document) -> None:
    for mark in list(doctree.findall(nodes.raw)):
        if mark.astext().strip() == MARK:
            mark.replace_self(nodes.raw("", form(), format="html"))
            doctree["svm_fit"] = True


def _add_assets(app: Sphinx, _page: str, _template: str, _context: dict, doctree: Any) -> None:
    if doctree is not None and doctree.get("svm_fit"):
        app.add_js_file("svmlib/fit.mjs", type="module")
        app.add_css_file("svmlib/fit.css")
