"""Sphinx extension: a link to the whole book as a PDF, if the site has one."""

from typing import Any

from sphinx.application import Sphinx

from svmlib.language import tr

PDF = "book.pdf"


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_config_value("svm_has_pdf", False, "html", bool)  # `svmlib build` sets it.
    app.connect("html-page-context", _add_button, priority=900)
    return {"parallel_read_safe": True}


def _add_button(app: Sphinx, _page: str, _template: str, context: dict, _doctree: Any) -> None:
    if app.config.svm_has_pdf and "header_buttons" in context:
        button = {"type": "link", "url": context["pathto"](PDF, 1), "label": "book-pdf"}
        button |= {"text": "PDF", "tooltip": tr("The whole book")}
        context["header_buttons"].insert(0, button)
