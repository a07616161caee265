"""`svmlib build`: run Sphinx as Jupyter Book sets it up, and say in one line why it failed."""

import shutil
import sys
import traceback
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from svmlib.language import ENGLISH, LANGUAGES, current_language, speaking
from svmlib.site.commands import environment
from svmlib.site.commands.folder import find_book, has_other_exercises, quoted
from svmlib.site.errors import BookError
from svmlib.site.translation.layout import folder_of

if TYPE_CHECKING:  # Without the book extra, `require` must get to name the remedy.
    from sphinx.application import Sphinx

SITE = Path("_build", "html")
PDF = "book.pdf"
LOG = Path("_build", "build.log")


def build(folder: Path, strict: bool, pdf: bool = False, language: str | None = None) -> int:
    book = find_book(folder)
    if pdf:
        from svmlib.site.commands.pdf import write_pdf
        from svmlib.site.printing.press import require_browser

        require_browser()
    apps = build_site(book, strict, pdf, language)
    for edition, app in apps.items() if pdf else ():
        print("Printing the PDF, which takes a minute or two.", flush=True)
        with speaking(edition):
            pages = write_pdf(app, book / _pdf(edition))
        print(f"The PDF is {folder / _pdf(edition)} ({pages} pages).")
    print(f"The site is in {folder / SITE}. Read it with: svmlib serve {quoted(folder)}")
    return 0


def build_site(
    book: Path, strict: bool, pdf_follows: bool = False, only: str | None = None
) -> dict[str, "Sphinx"]:
    """Each edition, or `only` one. Those of an earlier build stay."""
    environment.require("jupyter_book")
    if has_other_exercises(book):
        print("Note: exercises/ differs from the installed exercises. The site uses the installed.")
    print("Building the site. The first time, this downloads files and takes minutes.", flush=True)
    wanted = [only] if only else list(LANGUAGES)
    present = [name for name in LANGUAGES if name in wanted or is_built(book, name)]
    (book / LOG).parent.mkdir(exist_ok=True)
    apps = {}
    with (
        environment.own_jupyter(),
        (book / LOG).open("w", encoding="utf-8", buffering=1) as log,
    ):
        for edition in wanted:
            settings = {
                "svm_editions": present,
                "svm_being_built": wanted,
                "svm_has_pdf": pdf_follows or (book / _pdf(edition)).exists(),
            }
            try:
                with speaking(edition):
                    app = apps[edition] = _run_sphinx(book, strict, log, settings)
            except Exception as error:
                traceback.print_exc(file=log)
                raise BookError(_why_it_failed(error, book / LOG)) from None
            if app.statuscode:
                shutil.rmtree(app.doctreedir)  # Or the next build would skip those pages, and pass.
                raise BookError(
                    "The build gave the warnings above. Mend them, or leave out --strict."
                )
    if not pdf_follows and any(_pdf_is_outdated(book, edition) for edition in wanted):
        print(f"Note: pages have changed since {PDF} was made. Renew it with build --pdf.")
    return apps


def is_built(book: Path, edition: str) -> bool:
    return (book / SITE / folder_of(edition) / "search.html").is_file()


def _pdf(edition: str) -> Path:
    return SITE / folder_of(edition) / PDF


def _doctrees(edition: str) -> Path:
    return Path("_build", ".doctrees" if edition == ENGLISH else f".doctrees-{edition}")


def _pdf_is_outdated(book: Path, edition: str) -> bool:
    pages, pdf = (book / _doctrees(edition)).rglob("*.doctree"), book / _pdf(edition)
    return pdf.exists() and any(page.stat().st_mtime > pdf.stat().st_mtime for page in pages)


def _run_sphinx(book: Path, strict: bool, log: TextIO, settings: dict[str, Any]) -> "Sphinx":
    from jupyter_book.config import get_final_config
    from sphinx.application import Sphinx
    from sphinx.util.console import nocolor
    from sphinx.util.docutils import docutils_namespace, patch_docutils

    contents = {"external_toc_path": (book / "_toc.yml").as_posix(), "latex_individualpages": False}
    config, _ = get_final_config(
        user_yaml=book / "_config.yml", cli_config=contents, sourcedir=book
    )
    config["extensions"] = [*config["extensions"], "svmlib.site.extensions.editions"]
    nocolor()
    with patch_docutils(None), docutils_namespace():
        app = Sphinx(
            srcdir=book,
            confdir=None,
            outdir=book / SITE,
            doctreedir=book / _doctrees(current_language()),
            buildername="html",
            confoverrides=config | settings,
            status=log,
            warning=sys.stdout,
            warningiserror=strict,
            keep_going=True,
        )
        if "numbered: true" in (book / "_toc.yml").read_text(encoding="utf-8"):
            app.setup_extension("sphinx_multitoc_numbering")
        _show_progress(app)
        app.build()
    return app


def _show_progress(app: "Sphinx") -> None:
    waiting: list[str] = []
    edition = folder_of(current_language())

    def note_pages(_app: object, _env: object, names: list[str]) -> None:
        waiting[:] = names

    def show_reading(_app: object, name: str, _source: object) -> None:
        if name in waiting and app.config.svm_being_built[0] == current_language():
            print(f"Running [{(waiting.index(name) + 1) / len(waiting):4.0%}] {name}", flush=True)

    def show_writing(_app: object, _doctree: object, name: str) -> None:
        print(f"Writing {edition}{name}", flush=True)

    app.connect("env-before-read-docs", note_pages, priority=900)
    app.connect("source-read", show_reading)
    app.connect("doctree-resolved", show_writing, priority=0)


def _why_it_failed(error: Exception, log: Path) -> str:
    from myst_nb.core.execute import ExecutionError
    from nbclient.exceptions import CellExecutionError
    from sphinx.errors import ConfigError, ExtensionError

    if isinstance(error.__cause__, ExecutionError):  # A translation ran the notebook.
        error = error.__cause__
    if isinstance(cell := error.__cause__, CellExecutionError):
        if cell.ename == "DownloadError":
            return cell.evalue
        return (
            f"A cell of {error} failed ({cell.ename}: {_line(cell.evalue)}). Mend it, or see {log}"
        )
    if isinstance(error, ConfigError | ExtensionError):  # These carry their own remedy.
        return _line(error)
    return f"The build failed ({type(error).__name__}: {_line(error)}). See {log}"


def _line(message: object) -> str:
    return " ".join(str(message).split())
