"""Sphinx extension: `tr` for the site's templates and scripts."""

from pathlib import Path
from typing import Any

import jinja2
from docutils import nodes
from sphinx.application import Sphinx

from svmlib.language import ENGLISH, current_language, tr
from svmlib.language.joining import sentences
from svmlib.site.browser import messages

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
# For a message with tags, write (tr("…") | safe).format(…), which escapes only the values.
TEMPLATES.globals.update(tr=tr, sentences=sentences)
CLASSIC_SCRIPTS = ("lecture.js", "reading.js", "search.mjs")


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("builder-inited", _install, priority=600)  # After the scripts have been copied.
    return {"parallel_read_safe": True}


def macro_html(template: str, macro: str, *arguments: object) -> nodes.raw:
    macros = TEMPLATES.get_template(template).module
    return nodes.raw("", str(getattr(macros, macro)(*arguments)), format="html")


def messages_script() -> str:
    """Its address within _static/svmlib, or "" in English."""
    return "" if current_language() == ENGLISH else f"{current_language()}/{messages.SCRIPT}"


def _install(app: Sphinx) -> None:
    if app.builder.format != "html":
        return
    app.builder.templates.environment.globals["tr"] = tr
    (folder := Path(app.outdir, "_static", "svmlib")).mkdir(parents=True, exist_ok=True)
    for name in CLASSIC_SCRIPTS:
        source = (messages.STATIC / name).read_text(encoding="utf-8")
        (folder / name).write_text(messages.classic_script(source), encoding="utf-8")
    if script := messages_script():
        messages.write_script(folder, current_language())
        app.add_js_file(f"svmlib/{script}", priority=50, loading_method="defer")
