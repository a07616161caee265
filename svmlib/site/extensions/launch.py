"""Sphinx extension: Binder and Colab buttons, once _config.yml has the repository's address.

Binder installs the repository. Colab opens a lone notebook from GitHub, so it is given copies
that install svmlib first. The publishing workflow pushes them to a branch of their own.
"""

import posixpath
import re
from pathlib import Path
from typing import Any

import nbformat
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ConfigError

from svmlib.language import ENGLISH, LANGUAGES, current_language, tr
from svmlib.site.translation import pages
from svmlib.site.translation.layout import folder_of

BINDER = "https://mybinder.org"
COLAB = "https://colab.research.google.com"
COLAB_BRANCH = "colab-notebooks"
# Not the book extra, which would replace the ipywidgets that Colab's own front end relies on.
COLAB_PACKAGES = "anywidget matplotlib openpyxl scikit-learn"
JUPYTER_BOOK_DEFAULT = "https://github.com/executablebooks/jupyter-book"
ADDRESS = re.compile(r"(https://github\.com/[\w-]+/[\w.-]+?)(?:\.git)?/?")
PAGE_LINK = re.compile(r"\]\(([\w./-]+\.(?:ipynb|md))(?=[#)])")
# Left as a plain link, the download button shows the notebook's JSON in a new tab.
SAVE_NOTEBOOK = (
    'addEventListener("DOMContentLoaded", () => document'
    '.querySelector(".btn-download-source-button")?.setAttribute("download", ""));'
)


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("config-inited", _configure_buttons)
    app.connect("html-page-context", _point_at_copies, priority=900)
    app.connect("build-finished", _write_colab_copies)
    app.add_js_file(None, body=SAVE_NOTEBOOK)
    return {"parallel_read_safe": True}


def _configure_buttons(_app: Sphinx, config: Config) -> None:
    theme = config.html_theme_options
    if theme.get("repository_url") in (None, "", JUPYTER_BOOK_DEFAULT):
        theme["repository_url"] = ""
        return
    if not (found := ADDRESS.fullmatch(str(theme["repository_url"]))):
        raise ConfigError(
            "In _config.yml, the repository's url must be empty or of the form "
            f"https://github.com/OWNER/NAME, not {theme['repository_url']!r}."
        )
    if not re.fullmatch(r"\w[\w./-]*", str(theme["repository_branch"] or "")):
        raise ConfigError("In _config.yml, the repository's branch must be a name such as main.")
    theme["repository_url"] = found[1]
    theme["launch_buttons"] |= {
        "binderhub_url": BINDER,
        "colab_url": COLAB,
        "notebook_interface": "jupyterlab",
    }


def _colab_address(repository: str, path: str) -> str:
    owner_and_name = repository.removeprefix("https://github.com/")
    return f"{COLAB}/github/{owner_and_name}/blob/{COLAB_BRANCH}/{path}"


def _point_at_copies(app: Sphinx, page: str, _template: str, context: dict, _: Any) -> None:
    repository, folder = app.config.html_theme_options["repository_url"], _copies(app)
    # That script writes the translated notebooks. Without it, Binder has only the English.
    is_on_binder = Path(app.srcdir, "binder", "postBuild").is_file()
    for group in context.get("header_buttons", []):
        for button in group.get("buttons", []):
            if button.get("url", "").startswith((BINDER, COLAB)):
                button["tooltip"] = tr("Launch on {service}", service=button["text"])
            if button.get("url", "").startswith(COLAB):
                button["url"] = _colab_address(repository, f"{folder}{page}.ipynb")
            elif button.get("url", "").startswith(BINDER) and is_on_binder:
                tree = "lab/tree/"
                button["url"] = button["url"].replace(
                    f"{tree}chapters/", f"{tree}{folder}chapters/"
                )


def _copies(app: Sphinx) -> str:
    """The folder of the translated notebooks, or none if the repository's own will do."""
    written_in = getattr(app.config, "svm_written_in", ENGLISH)
    return "" if current_language() == written_in else folder_of(current_language())


def _write_colab_copies(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    theme, branch = app.config.html_theme_options, Path(app.doctreedir).parent / COLAB_BRANCH
    folder = branch / _copies(app)
    for outdated in list(folder.rglob("*.ipynb")):
        if outdated.relative_to(folder).parts[0] not in LANGUAGES:  # Not another edition's.
            outdated.unlink()
    for page in app.env.found_docs if theme["repository_url"] else ():
        source = Path(app.env.doc2path(page))
        if source.suffix == ".ipynb":
            notebook = nbformat.read(source, 4)
            if _copies(app):
                notebook = pages.translated_notebook(notebook, source.stem, current_language())
            _adapt(
                notebook, page, theme["repository_url"], theme["repository_branch"], _copies(app)
            )
            target = folder / f"{page}.ipynb"
            target.parent.mkdir(parents=True, exist_ok=True)
            nbformat.write(notebook, target)


def _adapt(notebook: Any, page: str, repository: str, branch: str, folder: str) -> None:
    def absolute(link: re.Match[str]) -> str:
        path = posixpath.normpath(posixpath.join(posixpath.dirname(page), link[1]))
        if path.endswith(".ipynb"):
            return f"]({_colab_address(repository, folder + path)}"
        return f"]({repository}/blob/{branch}/{path}"

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = PAGE_LINK.sub(absolute, cell.source)
    advice = tr("Run this first. It installs svmlib from the book's repository.")
    install = f'# {advice}\n%pip install --quiet "git+{repository}@{branch}" {COLAB_PACKAGES}'
    notebook.cells.insert(0, nbformat.v4.new_code_cell(install, id="install-svmlib"))
