"""Sphinx extension: translate the English sources as they are read, with the outputs they gave."""

from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from docutils.utils import new_document
from myst_nb.core.execute import create_client
from myst_nb.core.loggers import SphinxDocLogger
from sphinx.application import Sphinx
from sphinx.config import Config

from svmlib.grading.practice.cells import METADATA_KEY
from svmlib.language import catalogues, current_language, tr
from svmlib.site.translation import pages

SUFFIXES = (".ipynb", ".md")
LACKING = "svm_untranslated"


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("config-inited", _translate_contents, priority=950)  # After _toc.yml is read.
    app.connect("source-read", _translate_source)
    app.connect("doctree-read", _say_what_is_english)
    app.connect("build-finished", _translate_downloads)
    return {}


def _translate_contents(_app: Sphinx, config: Config) -> None:
    translate = pages.Translation(current_language(), "contents")
    config.html_title, config.author = translate(config.html_title), translate(config.author)
    for page in config.external_site_map.values():
        for part in page.subtrees:
            part.caption = part.caption and translate(part.caption)


def _translate_source(app: Sphinx, page: str, source: list[str]) -> None:
    path, language = Path(app.env.doc2path(page)), current_language()
    translate = pages.Translation(language, f"chapters/{path.stem}")
    if (catalogue := catalogues.path_of(language, f"chapters/{path.stem}")).is_file():
        app.env.note_dependency(str(catalogue))
    if path.suffix == ".md":
        source[0] = pages.translated_text(source[0], translate)
    elif path.suffix == ".ipynb":
        english = _with_outputs(app, nbformat.reads(source[0], 4), path)
        source[0] = nbformat.writes(pages.translated_cells(english, path.stem, translate))
    app.env.metadata[page][LACKING] = len(translate.lacking)


def partly_english(app: Sphinx) -> list[str]:
    """The pages with passages that have no translation."""
    return sorted(page for page in app.env.found_docs if app.env.metadata[page].get(LACKING))


def _say_what_is_english(app: Sphinx, doctree: nodes.document) -> None:
    title = doctree.next_node(nodes.title)
    if title and app.env.metadata[app.env.docname].get(LACKING):
        note = tr("What has no translation on this page is shown in English.")
        title.parent.insert(1, nodes.paragraph(note, note, classes=["svm-untranslated"]))


def _with_outputs(app: Sphinx, notebook: Any, path: Path) -> Any:
    """The English notebook's outputs, from the cache, with each picture's translation."""
    env: Any = app.env
    own_settings = notebook.metadata.setdefault("mystnb", {})
    document = new_document(str(path))
    document.settings.env = env
    settings = env.mystnb_config.copy(**own_settings)
    with create_client(notebook, str(path), settings, SphinxDocLogger(document)) as client:
        ran = client.notebook
    for cell, done in zip(notebook.cells, ran.cells, strict=True):
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = done.outputs, done.execution_count
            for output in cell.outputs:
                forms = output.get("metadata", {}).pop(METADATA_KEY, {})
                if current_language() in forms:
                    output.data = forms[current_language()]
    notebook.metadata = ran.metadata
    notebook.metadata["mystnb"] = {**own_settings, "execution_mode": "off"}
    return notebook


def _translate_downloads(app: Sphinx, error: Exception | None) -> None:
    """Sphinx has copied the English source of each page that it wrote."""
    for page in () if error else app.env.found_docs:
        source = Path(app.env.doc2path(page))
        copy = Path(app.builder.outdir, "_sources", page + source.suffix)
        if (
            source.suffix in SUFFIXES
            and copy.is_file()
            and copy.read_bytes() == source.read_bytes()
        ):
            copy.write_bytes(pages.translated_page(source, current_language()).encode())
