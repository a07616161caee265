"""Sphinx extension: turn the exercise cells of a chapter into forms, and fill the progress page."""

import zlib
from functools import partial
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

from svmlib.grading import Choice, Function, catalogue
from svmlib.grading.kinds.exercise import Exercise
from svmlib.grading.practice import cells
from svmlib.site.browser import downloads, exercise_editor
from svmlib.site.extensions import wording

PROGRESS_PAGE = "progress"
PROGRESS_MARK = "<!-- progress by chapter -->"

_html = partial(wording.macro_html, "exercises.html")


def setup(app: Sphinx) -> dict[str, Any]:
    # A book folder keeps the _config.yml that it was made with, which does not name these.
    for extension in ("cells", "icons", "offline", "wording"):
        app.setup_extension(f"{__package__}.{extension}")
    app.connect("builder-inited", _install_editor)
    app.connect("doctree-read", _make_forms)
    app.connect("doctree-resolved", _make_progress)
    app.connect("html-page-context", _add_assets)
    # No notebook holds these, so only a new version makes Sphinx build the forms again.
    template = Path(__file__).with_suffix(".html").read_bytes()
    shown = [(item.steps, getattr(item, "names", ())) for item in catalogue.book().values()]
    return {"parallel_read_safe": True, "env_version": zlib.crc32(template + repr(shown).encode())}


def _editor_folder(app: Sphinx) -> Path:
    return Path(app.outdir) / "_static" / "svmlib" / "codemirror"


def _install_editor(app: Sphinx) -> None:
    if app.builder.format == "html":
        try:
            exercise_editor.install(_editor_folder(app))
        except downloads.DownloadError as error:
            raise ExtensionError(str(error)) from None


def _add_assets(app: Sphinx, _page: str, _template: str, _context: dict, doctree: Any) -> None:
    if doctree is not None and (script := doctree.get("svm_exercise_script")):
        editor = {"data-editor": "yes"} if _editor_folder(app).is_dir() else {}
        app.add_js_file(f"svmlib/{script}", type="module", **editor)  # type: ignore[arg-type]
        app.add_css_file("svmlib/exercises.css")


def _make_forms(app: Sphinx, doctree: nodes.document) -> None:
    for cell in list(doctree.findall(nodes.container)):
        about = cell.get("cell_metadata", {}).get(cells.METADATA_KEY, {})
        if "exercise" not in about:
            continue
        if about["exercise"] not in catalogue.book():
            raise ExtensionError(
                f"{app.env.docname} has the exercise {about['exercise']}, which no longer exists. "
                "Run: python tools/sync_exercises.py chapters/*.ipynb"
            )
        section = cell.parent
        if "svm_exercise_script" not in doctree:
            doctree["svm_exercise_script"] = "exercises.mjs"
            introduction = _html("introduction", PROGRESS_PAGE)
            section.parent.insert(section.parent.index(section), introduction)
        _make_form(catalogue.find(about["exercise"]), cell)


def _make_form(exercise: Exercise, cell: nodes.container) -> None:
    """The cell's section holds a title, the points, the question, the cell and the solution."""
    section = cell.parent
    if isinstance(exercise, Choice):
        options = section[section.index(cell) - 1]
        field = _radio_buttons(exercise, options)
        section.remove(options)
    elif isinstance(exercise, Function):
        field = [_html("code_field", exercise)]
    else:
        wanted = exercise.starter().partition("# ")[2]
        field = [_html("line_field", wanted, getattr(exercise, "names", ()))]
    ending = _html("form_end", exercise, isinstance(exercise, Function))
    section.replace(cell, [_html("form_start"), *field, ending])
    parts = [part.id for part in getattr(exercise, "parts", ())]
    section[1] = _html("card_start", exercise, cells.points([exercise]), parts)
    section += _html("card_end")


def _radio_buttons(exercise: Choice, options: Any) -> list[nodes.Node]:
    field: list[nodes.Node] = [_html("options_start", exercise)]
    for letter, item in zip(exercise.lettered(0), options, strict=True):
        text = nodes.inline("", "", *item[0].children)
        field += [_html("option_start", letter), text, _html("option_end")]
    return [*field, _html("options_end")]


def _make_progress(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for mark in list(doctree.findall(nodes.raw)):
        if mark.astext().strip() != PROGRESS_MARK:
            continue
        titles, address = app.env.titles, partial(app.builder.get_relative_uri, docname)
        chapters = [
            (number, titles[page].astext(), address(page), own)
            for number, (chapter, own) in enumerate(catalogue.chapters().items(), start=1)
            # A folder from an earlier edition has fewer chapters.
            if (page := docname.removesuffix(PROGRESS_PAGE) + chapter) in titles
        ]
        mark.replace_self(_html("progress", chapters))
        doctree["svm_exercise_script"] = "exercise-progress.mjs"
