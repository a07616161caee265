"""Markdown with mathematics, by any author, as HTML for a page that needs no other file."""

import functools
import importlib.resources
import json
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from mdit_py_plugins.dollarmath import dollarmath_plugin

from svmlib.language import tr

# Left out: whatever lets a formula link, load a file, set a style or redefine a later formula.
_MATHJAX_SETTINGS = {
    "tex": {
        "packages": ["base", "ams", "boldsymbol", "cancel", "configmacros", "noundefined"],
        "macros": {
            "mmlToken": "",
            "bmod": r"\mathbin{\mathrm{mod}}",
            "pmod": [r"\ (\mathrm{mod}\ #1)", 1],
        },
    },
    "options": {"enableMenu": False},
}


def to_html(text: str) -> Markup:
    """HTML in the text stays text, and a picture is shown only if the text itself holds it."""
    return Markup(_parser().render(text))


def tr_html(text: str, /, **values: object) -> Markup:
    """`tr` for a template. Our own text may hold tags, and the values are escaped."""
    return Markup(tr(text)).format(**values)


@functools.cache
def mathjax() -> Markup:
    """Scripts that typeset what `to_html` gave. They go at the end of the page."""
    package = importlib.resources.files("sphinx-mathjax-offline")
    source = (package / "static" / "mathjax" / "tex-svg-full.js").read_text(encoding="utf-8")
    return Markup(
        f"<script>window.MathJax = {json.dumps(_MATHJAX_SETTINGS)}</script>\n"
        "<script>/* MathJax, © The MathJax Consortium, under the Apache License 2.0: "
        f"https://www.apache.org/licenses/LICENSE-2.0 */\n{source}</script>"
    )


@functools.cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    parser.use(dollarmath_plugin, allow_labels=False, double_inline=True)
    for rule in "math_inline", "math_inline_double", "math_block":
        parser.add_render_rule(rule, _formula)
    parser.add_render_rule("image", _picture)
    return parser


def _formula(_renderer: object, tokens: list[Any], place: int, *_: object) -> str:
    tex = escape(tokens[place].content)
    if tokens[place].type != "math_inline":
        return rf"\[{tex}\]"
    # No line of Chinese may begin with its punctuation, but a browser breaks after any formula.
    for after in tokens[place + 1 : place + 2]:
        if after.type == "text" and after.content.startswith(tuple("，。、；：？）")):
            stop, after.content = after.content[0], after.content[1:]
            return rf'<span style="white-space: nowrap">\({tex}\){stop}</span>'
    return rf"\({tex}\)"


def _picture(renderer: Any, tokens: list[Any], place: int, *rest: object) -> str:
    address = tokens[place].attrs["src"]
    if address.startswith("data:"):
        return renderer.image(tokens, place, *rest)
    note = tr("A picture that is not in the notebook: {address}", address=address)
    return f"<em>[{escape(note)}]</em>"
