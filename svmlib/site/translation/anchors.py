"""Anchors come from words, so a translation carries those of its English, as empty links.

JupyterLab follows them as they are. On the site they become the ids of sections and rows.
"""

import re
from collections.abc import Iterator

from docutils.nodes import make_id
from markdown_it.token import Token
from mdit_py_plugins.anchors.index import slugify, unique_slug

from svmlib.site.translation.passages import PARSER

ANCHOR = re.compile(r'<a id="([^"]+)"></a>')
LONG_TABLE_ROWS = 20
WORDS = ("text", "code_inline")


def row_anchor(first_cell: str) -> str:
    return make_id(f"entry {first_cell}")


class Anchors:
    """Those of one page, whose pieces of Markdown must be given in order."""

    def __init__(self) -> None:
        self._slugs: set[str] = set()
        self._ids: set[str] = set()
        self._unnamed = 0

    def carry(self, english: str, translated: str) -> str:
        theirs, ours = list(_places(english)), list(_places(translated))
        if [kind for kind, _ in theirs] != [kind for kind, _ in ours]:
            return translated
        lines = translated.split("\n")
        for (kind, original), (_, place) in zip(theirs, ours, strict=True):
            names = self._of_heading(original) if kind == "heading" else _of_row(original)
            if place.map and (words := place.content.split("\n")[0]):
                marks = "".join(f'<a id="{name}"></a>' for name in names if name)
                before, found, after = lines[place.map[0]].partition(words)
                lines[place.map[0]] = before + found + marks * bool(found) + after
        return "\n".join(lines)

    def _of_heading(self, heading: Token) -> list[str]:
        """MyST's slug, which links in the sources name, and then docutils' id, if it differs."""
        slug = unique_slug(slugify(_text(heading, WORDS)), self._slugs)
        name = make_id(_text(heading, (*WORDS, "math_inline")))
        if not name or name in self._ids:
            self._unnamed += 1
            name = f"id{self._unnamed}"
        self._ids.add(name)
        return list(dict.fromkeys([slug, name]))


def _of_row(first_cell: Token) -> list[str]:
    # As the site sees the cell: with its tags, and its apostrophes curled.
    return [row_anchor(_text(first_cell, (*WORDS, "math_inline", "html_inline")).replace("'", "’"))]


def _places(markdown: str) -> Iterator[tuple[str, Token]]:
    """The words of each heading, and the first cell of each row of a long table."""
    tokens = PARSER.parse(markdown)
    rows: list[Token] = []
    for k, token in enumerate(tokens):
        if token.type == "heading_open" and token.level == 0:
            yield "heading", tokens[k + 1]
        elif token.type == "td_open" and tokens[k - 1].type == "tr_open":
            rows.append(tokens[k + 1])
        elif token.type == "table_close":
            yield from (("row", row) for row in rows if len(rows) >= LONG_TABLE_ROWS)
            rows = []


def _text(inline: Token, kinds: tuple[str, ...]) -> str:
    return "".join(span.content for span in inline.children or () if span.type in kinds)
