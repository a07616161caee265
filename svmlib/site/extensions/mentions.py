"""Sphinx extension: number the equations, and make each mention of one, or of a figure, a link."""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging

from svmlib.language import current_language

EQUATION_TAG = re.compile(r"\\tag\{(\w+\.\d+)\}")
NUMBER = r"(?:[A-Z]|[1-9]\d?)\.\d+"
MENTION = re.compile(
    rf"[(（](?P<equation>{NUMBER})[)）]|(?:\bFigure\s|图\s?)(?P<figure>(?:0\.\d+|{NUMBER}))(?!\.?\d)"
)
CAPTION = re.compile(r"Figure (\w+\.\d+)\.|图 (\w+\.\d+)$")

logger = logging.getLogger(__name__)


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("doctree-read", _number_equations)
    app.connect("doctree-read", _note_captions)
    app.connect("env-purge-doc", _forget_page)
    app.add_post_transform(LinkMentions)
    return {}


def caption_number(node: nodes.Node | None) -> str:
    """Empty if this is no caption. Only its bold type tells a Chinese one from a mention."""
    if not (isinstance(node, nodes.paragraph) and node.astext()):
        return ""
    first = next(child for child in node.children if child.astext())
    if not (found := CAPTION.match(first.astext())):
        return ""
    return found[1] or (found[2] if isinstance(first, nodes.strong) else "")


def _pages(env: Any) -> dict[str, str]:
    """The page of each anchor, such as equation-2.1 or figure-2.1."""
    return vars(env).setdefault("svm_numbered", {})


def _forget_page(_app: Sphinx, env: Any, docname: str) -> None:
    env.svm_numbered = {anchor: page for anchor, page in _pages(env).items() if page != docname}


def _number_equations(app: Sphinx, doctree: nodes.document) -> None:
    """Set the number beside the formula. Inside it, it would scroll out of sight on a phone."""
    for block in list(doctree.findall(nodes.math_block)):
        if not (found := EQUATION_TAG.search(block.astext())):
            continue
        tag, anchor = found[1], f"equation-{found[1]}"
        if anchor in _pages(app.env):
            logger.warning(f"Two equations are numbered ({tag}).", location=block)
        _pages(app.env)[anchor] = app.env.docname
        formula = EQUATION_TAG.sub("", block.astext()).strip()
        row = nodes.container(classes=["svm-equation"], ids=[anchor], is_div=True)
        row += nodes.math_block(formula, formula, **block.attributes)
        link = nodes.reference("", f"({tag})", refuri=f"#{anchor}", classes=["svm-tag"])
        row += nodes.inline("", "", link)
        block.replace_self(row)


def _note_captions(app: Sphinx, doctree: nodes.document) -> None:
    for number in filter(None, map(caption_number, doctree.findall(nodes.paragraph))):
        _pages(app.env).setdefault(f"figure-{number}", app.env.docname)


class LinkMentions(SphinxPostTransform):
    default_priority = 45

    def run(self, **_options: Any) -> None:
        for paragraph in list(self.document.findall(nodes.paragraph)):
            own = f"figure-{caption_number(paragraph)}"
            paragraph[:] = [
                part
                for child in paragraph.children
                for part in (self._linked(child, own) if isinstance(child, nodes.Text) else [child])
            ]

    def _linked(self, text: nodes.Text, own: str) -> list[nodes.Node]:
        parts: list[nodes.Node] = []
        done = 0
        for mention in MENTION.finditer(text):
            kind = mention.lastgroup or ""
            anchor = f"{kind}-{mention[kind]}"
            if anchor != own and (page := _pages(self.env).get(anchor)):
                address = self.app.builder.get_relative_uri(self.env.docname, page)
                link = nodes.reference("", mention[0], refuri=f"{address}#{anchor}")
                parts += [nodes.Text(text[done : mention.start()]), link]
                done = mention.end()
            # A figure may be another book's. A translation's reader cannot mend its numbers.
            elif kind == "equation" and self.config.svm_written_in == current_language():
                logger.warning(f"No equation is numbered ({mention[kind]}).", location=text.parent)
        return [*parts, nodes.Text(text[done:])] if parts else [text]
