"""Sphinx extension: give the notebooks' plain Markdown the finish of a book.

The notebooks avoid MyST directives so that they also read well in JupyterLab. The conventions
that stand in for directives are listed in docs/development.md.
"""

import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging

from svmlib.site.extensions import editions, fit_page, lecture, mentions, notices, pdf_link, search
from svmlib.site.translation.anchors import LONG_TABLE_ROWS, row_anchor

# What may not start a line, and what may not end one.
CLOSING = re.compile(r"[，。、；：？！）”]+|[,.:;?)-]")
OPENING = re.compile(r"[（“]+$")
TEMPLATES = Path(__file__).parent / "templates"

logger = logging.getLogger(__name__)


def setup(app: Sphinx) -> dict[str, Any]:
    # A book folder keeps the _config.yml that it was made with, which does not name these.
    for extension in (editions, mentions, search, notices, lecture, pdf_link, fit_page):
        app.setup_extension(extension.__name__)
    app.connect("config-inited", _configure)
    app.add_post_transform(BookFinish)
    app.connect("html-page-context", _drop_thebe)
    app.add_css_file("svmlib/book.css")
    app.add_js_file("svmlib/reading.js", loading_method="defer")
    return {}


def _configure(_app: Sphinx, config: Config) -> None:
    config.templates_path = [*config.templates_path, str(TEMPLATES)]
    # MathJax makes each formula a tab stop for the sake of its menu: hundreds to a chapter.
    config.mathjax3_config = config.mathjax3_config or {}
    menu = config.mathjax3_config.setdefault("options", {}).setdefault("menuOptions", {})
    menu.setdefault("settings", {}).setdefault("inTabOrder", False)


class BookFinish(SphinxPostTransform):
    default_priority = 50  # After myst-nb has chosen which form of each output to show.

    def run(self, **_options: Any) -> None:
        for formula in list(self.document.findall(nodes.math)):
            _keep_with_punctuation(formula)
        for cell in self.document.findall(nodes.container):
            if cell.get("nb_element") == "cell_code":
                self._describe_plots(cell)
        self._mark_captions(self._name_plots())
        self._name_rows()

    def _name_plots(self) -> set[str]:
        """Give each cell's plots an anchor: their caption's number, or else their place."""
        anchors: set[str] = set()
        for output in self.document.findall(nodes.container):
            if output.get("nb_element") != "cell_code_output" or not output.next_node(nodes.image):
                continue
            cell = output
            while cell.get("nb_element") != "cell_code":
                cell = cell.parent
            number = mentions.caption_number(cell.next_node(descend=False, siblings=True))
            anchor = f"figure-{number}" if number else ""
            if not anchor or anchor in anchors:
                anchor = f"figure-plot-{len(anchors) + 1}"
            anchors.add(anchor)
            output["ids"].insert(0, anchor)
            output["classes"].append("svm-plots")
        return anchors

    def _mark_captions(self, taken: set[str]) -> None:
        """A caption's number leads to the output above it, or else to the caption."""
        for paragraph in self.document.findall(nodes.paragraph):
            if not (number := mentions.caption_number(paragraph)):
                continue
            paragraph["classes"].append("svm-caption")
            if (anchor := f"figure-{number}") not in taken:
                taken.add(anchor)
                above = paragraph.previous_sibling()
                parts = above.findall(nodes.container) if isinstance(above, nodes.Element) else ()
                outputs = [part for part in parts if part.get("nb_element") == "cell_code_output"]
                (outputs[0] if outputs else paragraph)["ids"].append(anchor)

    def _name_rows(self) -> None:
        """Give each row of a long table, such as the glossary, an anchor for search to lead to."""
        taken = set(self.document.ids)
        for body in self.document.findall(nodes.tbody):
            for number, row in enumerate(body.children if len(body) >= LONG_TABLE_ROWS else []):
                anchor = row.get("svm_anchor") or row_anchor(row.children[0].astext())
                while anchor in taken:
                    anchor += f"-{number}"
                taken.add(anchor)
                row["ids"].append(anchor)

    def _describe_plots(self, cell: nodes.container) -> None:
        images = list(cell.findall(nodes.image))
        descriptions = cell["cell_metadata"].get("alt", [])
        if len(images) != len(descriptions):
            logger.warning('Give each plot a description in the metadata "alt".', location=cell)
        for image, description in zip(images, descriptions, strict=False):
            image["alt"] = description
            image["classes"].append("svm-plot")


def _keep_with_punctuation(formula: nodes.math) -> None:
    """A browser would happily start a line with the comma that follows a formula."""
    siblings, place = formula.parent, formula.parent.index(formula)
    before, after = _text_at(siblings, place - 1), _text_at(siblings, place + 1)
    joined = nodes.inline("", "", formula.deepcopy(), classes=["svm-unbroken"])
    if opening := OPENING.search(before):
        joined.insert(0, nodes.Text(opening[0]))
        siblings[place - 1] = nodes.Text(before[: opening.start()])
    if closing := CLOSING.match(after):
        joined.append(nodes.Text(closing[0]))
        siblings[place + 1] = nodes.Text(after[closing.end() :])
    if opening or closing:
        siblings[place] = joined


def _text_at(parent: nodes.Element, place: int) -> str:
    is_text = 0 <= place < len(parent) and isinstance(parent[place], nodes.Text)
    return str(parent[place]) if is_text else ""


def _drop_thebe(_app: Sphinx, _page: str, _template: str, context: dict, _doctree: Any) -> None:
    """Jupyter Book always loads sphinx-thebe, which adds its scripts twice, and they throw."""
    context["css_files"][:] = [css for css in context["css_files"] if "thebe" not in css.filename]
    context["script_files"][:] = [
        script
        for script in context["script_files"]
        if "thebe" not in f"{script.filename}{script.attributes.get('body', '')}".lower()
    ]
