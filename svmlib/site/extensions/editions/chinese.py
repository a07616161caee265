"""Sphinx extension: set Chinese text as Chinese books do, in a font that is sure to be there."""

import hashlib
import logging
import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from svmlib.language import catalogues, fonts

STYLES = Path(__file__).parent / "static" / "chinese.css"
FONT = "svmlib-hans.woff"
HAN = "\u4e00-\u9fff"
STOPS = "\u3000-\u303f\uff00-\uffef"  # Full-width punctuation, which has its own space.
# Markdown makes a space of each line break, and needs one after bold that ends in punctuation.
STRAY_SPACE = re.compile(rf"(?<=[{STOPS}])\s+|\s+(?=[{STOPS}])|(?<=[{HAN}”…])\n(?=[{HAN}“])")


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("builder-inited", _install)
    app.connect("doctree-read", _set_text)
    app.add_css_file(f"svmlib/zh/{STYLES.name}", priority=520)
    return {"parallel_read_safe": True}


def _install(app: Sphinx) -> None:
    (folder := Path(app.outdir, "_static", "svmlib", "zh")).mkdir(parents=True, exist_ok=True)
    (folder / STYLES.name).write_bytes(STYLES.read_bytes())
    # Cutting the font takes seconds, which a rebuild should not spend again.
    sources = [fonts.FILE, *(catalogues.path_of("zh", name) for name in catalogues.names("zh"))]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()
    stamp = Path(app.doctreedir, "font.sha256")
    if not ((folder / FONT).is_file() and stamp.is_file() and stamp.read_text() == digest):
        logging.getLogger("fontTools").setLevel(logging.WARNING)  # It would report each table.
        (folder / FONT).write_bytes(fonts.for_the_web())
        stamp.parent.mkdir(parents=True, exist_ok=True)
        stamp.write_text(digest)


def _set_text(_app: Sphinx, doctree: nodes.document) -> None:
    for paragraph in doctree.findall(nodes.paragraph):
        close_up(paragraph)
    for stress in doctree.findall(nodes.emphasis):
        if re.search(f"[{HAN}]", stress.astext()):
            stress["classes"].append("svm-stress")


def close_up(paragraph: nodes.paragraph) -> None:
    """Drop the spaces that only Markdown wanted. Code and formulas keep theirs."""
    texts = list(paragraph.findall(nodes.Text))
    found = STRAY_SPACE.finditer("".join(texts))
    stray = {place for space in found for place in range(*space.span())}
    start = 0
    for text in texts:
        kept = "".join(letter for k, letter in enumerate(text, start) if k not in stray)
        start += len(text)
        if kept != text and not isinstance(text.parent, nodes.literal | nodes.math | nodes.raw):
            # `replace` would take the first text that is equal.
            place = next(k for k, child in enumerate(text.parent.children) if child is text)
            text.parent[place] = nodes.Text(kept)
