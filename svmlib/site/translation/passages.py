"""The passages of a piece of Markdown: its paragraphs, headings, table rows and formulas' words."""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

Translator = Callable[[str], str]

PARSER = MarkdownIt().enable("table").use(dollarmath_plugin, double_inline=True)
WORDS_IN_FORMULA = re.compile(r"\\text\{[^{}]*[a-z]{2}[^{}]*\}")
WORDS_IN_HTML = re.compile(r"(?<=>)[^<>\n]*[a-z]{2}[^<>\n]*(?=<)")
NOT_WORDS = re.compile(r"`[^`]*`|\$[^$]*\$|\]\([^)]*\)")


def translate_markdown(markdown: str, translate: Translator) -> str:
    """Each passage is replaced where it stands. Code and displayed formulas are never copied."""
    lines = markdown.split("\n")
    replacements, in_table = [], False
    for token in PARSER.parse(markdown):
        in_table = token.type == "table_open" or (in_table and token.type != "table_close")
        if token.map and not (in_table and token.type == "inline"):
            start, end = token.map
            source = "\n".join(lines[start:end])
            if (translated := _translate_block(token, source, translate)) != source:
                replacements.append((start, end, translated))
    for start, end, translated in reversed(replacements):
        lines[start:end] = [translated]
    return "\n".join(lines)


def _translate_block(token: Token, source: str, translate: Translator) -> str:
    if token.type == "math_block":
        return WORDS_IN_FORMULA.sub(lambda found: translate(found[0]), source)
    if token.type == "html_block":
        return WORDS_IN_HTML.sub(lambda found: translate(found[0]), source)
    if token.type not in ("inline", "tr_open"):
        return source
    content = token.content or source.strip()
    # Wrapping a paragraph anew must not make its translation stale.
    passage = " ".join(line.strip() for line in content.split("\n"))
    has_words = re.search("[A-Za-z]{2}", NOT_WORDS.sub("", passage)) or WORDS_IN_FORMULA.search(
        passage
    )
    if not has_words or (translated := translate(passage)) == passage:
        return source
    marker = source[: source.index(content.split("\n")[0])]  # Such as "## ", "> " or "1. ".
    return marker + translated
