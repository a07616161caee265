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

from svmlib.site.extensions import anchors, editions, fit_page, lecture, notices, pdf_link, search
from svmlib.site.translation.anchors import LONG_TABLE_ROWS, row_anchor

EQUATION_TAG = re.compile(r"\\tag\{(\w+\.\d+)\}")
EQUATION_MENTION = re.compile(r"([(（](?:[A-Z]|[1-9]\d?)\.\d+[)）])")
CAPTION = re.compile(r"(?:Figure|图) (\w+\.\d+)(?:\.|(?<=图 ...) |(?<=图 ....) )")
TEMPLATES = Path(__file__).parent / "templates"

logger = logging.getLogger(__name__)


def setup(app: Sphinx) -> dict[str, Any]:
    # A book folder keeps the _config.yml that it was made with, which does not name these.
    for extension in (anchors, editions, search, notices, lecture, pdf_link, fit_page):
        app.setup_extension(extension.__name__)
    app.connect("config-inited", _configure)
    app.connect("doctree-read", _number_equations)
    app.connect("env-purge-doc", _forget_equations)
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


def _equations(env: Any) -> dict[str, str]:
    """The page of each numbered equation."""
    return vars(env).setdefault("svm_equations", {})


def _forget_equations(_app: Sphinx, env: Any, docname: str) -> None:
    env.svm_equations = {tag: page for tag, page in _equations(env).items() if page != docname}


def _number_equations(app: Sphinx, doctree: nodes.document) -> None:
    """Set the number beside the formula. Inside it, it would scroll out of sight on a phone."""
    for block in list(doctree.findall(nodes.math_block)):
        if not (found := EQUATION_TAG.search(block.astext())):
            continue
        tag = found[1]
        if tag in _equations(app.env):
            logger.warning(f"Two equations are numbered ({tag}).", location=block)
        _equations(app.env)[tag] = app.env.docname
        formula = EQUATION_TAG.sub("", block.astext()).strip()
        row = nodes.container(classes=["svm-equation"], ids=[f"equation-{tag}"], is_div=True)
        row += nodes.math_block(formula, formula, **block.attributes)
        link = nodes.reference("", f"({tag})", refuri=f"#equation-{tag}", classes=["svm-tag"])
        row += nodes.inline("", "", link)
        block.replace_self(row)


class BookFinish(SphinxPostTransform):
    default_priority = 50  # After myst-nb has chosen which form of each output to show.

    def run(self, **_options: Any) -> None:
        for paragraph in self.document.findall(nodes.paragraph):
            if CAPTION.match(paragraph.astext()):
                paragraph["classes"].append("svm-caption")
        for text in list(self.document.findall(nodes.Text)):
            if isinstance(text.parent, nodes.paragraph) and EQUATION_MENTION.search(text):
                text.parent.replace(text, self._link_equations(text))
        for formula in list(self.document.findall(nodes.math)):
            _keep_with_punctuation(formula)
        for cell in self.document.findall(nodes.container):
            if cell.get("nb_element") == "cell_code":
                self._describe_plots(cell)
        self._name_plots()
        self._name_rows()

    def _name_plots(self) -> None:
        """Give each cell's plots an anchor: their caption's number, or else their place."""
        anchors: set[str] = set()
        for output in self.document.findall(nodes.container):
            if output.get("nb_element") != "cell_code_output" or not output.next_node(nodes.image):
                continue
            cell = output
            while cell.get("nb_element") != "cell_code":
                cell = cell.parent
            after = cell.next_node(descend=False, siblings=True)
            caption = CAPTION.match(after.astext()) if after else None
            anchor = f"figure-{caption[1]}" if caption else ""
            if not anchor or anchor in anchors:
                anchor = f"figure-plot-{len(anchors) + 1}"
            anchors.add(anchor)
            output["ids"].insert(0, anchor)
            output["classes"].append("svm-plots")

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

    def _link_equations(self, text: nodes.Text) -> list[nodes.Node]:
        linked: list[nodes.Node] = []
        for k, part in enumerate(EQUATION_MENTION.split(text)):
            if k % 2 == 0:
                linked.append(nodes.Text(part))
            elif page := _equations(self.env).get(tag := part[1:-1]):
                address = self.app.builder.get_relative_uri(self.env.docname, page)
                linked.append(nodes.reference("", part, refuri=f"{address}#equation-{tag}"))
            else:
                logger.warning(f"No equation is numbered ({tag}).", location=text.parent)
        return linked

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
    after = formula.next_node(descend=False, siblings=True)
    if isinstance(after, nodes.Text) and after.parent is formula.parent and after[:1] in ",.:;?)":
        joined = nodes.inline("", "", formula.deepcopy(), nodes.Text(after[:1]))
        joined["classes"].append("svm-unbroken")
        siblings, place = formula.parent, formula.parent.index(formula)
        siblings[place : place + 2] = [joined, nodes.Text(after[1:])]


def _drop_thebe(_app: Sphinx, _page: str, _template: str, context: dict, _doctree: Any) -> None:
    """Jupyter Book always loads sphinx-thebe, which adds its scripts twice, and they throw."""
    context["css_files"][:] = [css for css in context["css_files"] if "thebe" not in css.filename]
    context["script_files"][:] = [
        script
        for script in context["script_files"]
        if "thebe" not in f"{script.filename}{script.attributes.get('body', '')}".lower()
    ]
