"""Sphinx extension: let the reader run and change a chapter's cells, or say why one cannot run."""

import importlib.resources
import json
import zipfile
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from svmlib.data.sets import real
from svmlib.grading.practice.cells import METADATA_KEY
from svmlib.site.browser.cells.stand_ins import data
from svmlib.site.browser.cells.survey import survey
from svmlib.site.extensions import wording

_html = partial(wording.macro_html, "templates/svm-cells.html")


@dataclass(frozen=True)
class Cell:
    index: int  # in its notebook
    name: str  # under which an edit is saved
    source: str
    is_shown: bool
    needs: list[int]  # by their places among the page's cells
    obstacle: str
    imitates: bool
    files: set[str]


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("doctree-read", _survey_page)
    app.connect("env-purge-doc", lambda _app, env, page: _cells(env).pop(page, None))
    app.connect("doctree-resolved", _mark_cells, priority=800)
    app.connect("html-page-context", _add_assets)
    app.connect("env-updated", _publish_data)
    return {}


def _cells(env: Any) -> dict[str, list[Cell]]:
    return vars(env).setdefault("svm_cells", {})


def cells_of(notebook: Path) -> list[Cell]:
    """The cells that a page shows, those that they need, and those that draw what they give."""
    code = [
        (index, cell)
        for index, cell in enumerate(json.loads(notebook.read_bytes())["cells"])
        if cell["cell_type"] == "code" and METADATA_KEY not in cell["metadata"]
    ]
    ids = [cell.get("id", str(index)) for index, cell in code]
    sources = ["".join(cell["source"]).strip("\n") for _, cell in code]
    tags = [set(cell["metadata"].get("tags", ())) for _, cell in code]
    verdicts = survey(sources, ids)
    shown = {k for k in range(len(code)) if not tags[k] & {"remove-cell", "remove-input"}}
    with_source = shown.union(*(verdicts[k].needs for k in shown))
    # Every cell needs the first, for its imports. A diagram is not outdated by an edit there.
    drawing = {k for k, v in enumerate(verdicts) if "remove-input" in tags[k] and any(v.needs)}
    kept = sorted(with_source | drawing) if shown else []
    cells = []
    for k in kept:
        needs = [need for need in verdicts[k].needs if need in kept]
        cell = Cell(
            index=code[k][0],
            name=f"{notebook.stem}/{ids[k]}",
            source=sources[k],
            is_shown=k in shown,
            needs=[kept.index(need) for need in needs],
            obstacle=verdicts[k].obstacle,
            imitates=any(verdicts[one].wants.imitated for one in (k, *needs)),
            files=verdicts[k].wants.files,
        )
        cells.append(cell if k in with_source else replace(cell, source="", needs=cell.needs[1:]))
    return cells


def _survey_page(app: Sphinx, _doctree: nodes.document) -> None:
    source = Path(app.env.doc2path(app.env.docname))
    if source.suffix == ".ipynb":
        _cells(app.env)[app.env.docname] = cells_of(source)


def _mark_cells(app: Sphinx, doctree: nodes.document, page: str) -> None:
    if app.builder.format != "html":
        return
    containers = doctree.findall(nodes.container)
    found = {c["cell_index"]: c for c in containers if c.get("nb_element") == "cell_code"}
    notebook = f"{'../' * page.count('/')}_sources/{page}.ipynb"
    for place, cell in enumerate(_cells(app.env).get(page, [])):
        start, end = _html("start", cell, place), _html("end")
        if (container := found.get(cell.index)) is None:  # Nothing of it is on the page.
            doctree += [start, end]
            continue
        if cell.is_shown:
            container.insert(1, _html("bar", cell, notebook))
        siblings, at = container.parent, container.parent.index(container)
        siblings[at : at + 1] = [start, container, end]


def _add_assets(app: Sphinx, page: str, _template: str, _context: dict, doctree: Any) -> None:
    if doctree is not None and _cells(app.env).get(page):
        has_editor = Path(app.outdir, "_static", "svmlib", "codemirror").is_dir()
        editor: dict[str, Any] = {"data-editor": "yes"} if has_editor else {}
        app.add_js_file("svmlib/cells.mjs", type="module", **editor)
        if not doctree.get("svm_exercise_script"):
            app.add_css_file("svmlib/exercises.css")
        app.add_css_file("svmlib/cells.css", priority=510)


def _publish_data(app: Sphinx, env: Any) -> None:
    """scikit-learn's small sets, and those downloads that the book's cells ask for."""
    if app.builder.format != "html":
        return
    asked = {path for cells in _cells(env).values() for cell in cells for path in cell.files}
    with zipfile.ZipFile(Path(app.outdir, "_static", "svmlib", f"{data.PACKAGE}.zip"), "w") as to:
        to.writestr(zipfile.ZipInfo(f"{data.PACKAGE}/__init__.py"), "")
        for path in data.SERVED:
            package, _, inner = path.partition("/")
            if package not in real.WHEELS:
                content = (importlib.resources.files(package) / inner).read_bytes()
            elif path in asked:
                content = real._member(path)
            else:
                continue
            to.writestr(zipfile.ZipInfo(f"{data.PACKAGE}/{path}"), content, zipfile.ZIP_DEFLATED)
