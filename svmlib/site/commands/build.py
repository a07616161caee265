"""`svmlib build`: run Sphinx as Jupyter Book sets it up, and say in one line why it failed."""

import shutil
import sys
import traceback
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

from svmlib.language import ENGLISH, LANGUAGES, current_language, speaking, tr
from svmlib.site.commands import environment
from svmlib.site.commands.folder import find_book, has_other_exercises, language_of, name_of, quoted
from svmlib.site.errors import BookError
from svmlib.site.translation.layout import LOCALES, folder_of

if TYPE_CHECKING:  # Without the book extra, `require` must get to name the remedy.
    from sphinx.application import Sphinx

SITE = Path("_build", "html")
PDF = "book.pdf"
LOG = Path("_build", "build.log")
NAMED_PAGES = 5


def build(folder: Path, strict: bool, pdf: bool = False, language: str | None = None) -> int:
    with speaking(language or language_of(folder)):
        book = find_book(folder)
        if pdf:
            from svmlib.site.commands.pdf import write_pdf
            from svmlib.site.printing.press import require_browser

            require_browser()
        apps = build_site(book, strict, pdf, language)
        for edition, app in apps.items() if pdf else ():
            print(tr("Printing the PDF, which takes a minute or two."), flush=True)
            with speaking(edition):
                pages = write_pdf(app, book / _pdf(edition))
            print(tr("The PDF is {path} ({n} pages).", path=folder / _pdf(edition), n=pages))
        done = tr("The site is in {site}. Read it with: svmlib serve {folder}")
        print(done.format(site=folder / SITE, folder=quoted(folder)))
    return 0


def build_site(
    book: Path, strict: bool, pdf_follows: bool = False, only: str | None = None
) -> dict[str, "Sphinx"]:
    """Each edition, or `only` one. Those of an earlier build stay."""
    environment.require("jupyter_book")
    possible = _editions(book, only)
    wanted = [only] if only else possible
    present = [edition for edition in possible if edition in wanted or is_built(book, edition)]
    if has_other_exercises(book):
        print(
            tr(
                "Note: exercises/ differs from the installed exercises. "
                "The site uses the installed."
            )
        )
    print(
        tr("Building the site. The first time, this downloads files and takes minutes."), flush=True
    )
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
                app = apps[edition] = _run_sphinx(book, edition, strict, log, settings)
            except Exception as error:
                traceback.print_exc(file=log)
                raise BookError(_why_it_failed(error, book / LOG)) from None
            if app.statuscode:
                shutil.rmtree(app.doctreedir)  # Or the next build would skip those pages, and pass.
                raise BookError(
                    tr("The build gave the warnings above. Mend them, or leave out --strict.")
                )
            _note_what_is_english(app, edition)
    if not pdf_follows and any(_pdf_is_outdated(book, edition) for edition in wanted):
        print(tr("Note: pages have changed since book.pdf was made. Renew it with build --pdf."))
    return apps


def _editions(book: Path, asked: str | None) -> list[str]:
    """Only English can be translated."""
    if (own := language_of(book)) == ENGLISH:
        return list(LANGUAGES)
    if asked not in (None, own):
        problem = tr(
            "The chapters in {book} are in {own}, so they make no edition in {asked}. "
            "Write a folder for that with: svmlib init DIR --lang {code}"
        )
        raise BookError(
            problem.format(book=book, own=name_of(own), asked=name_of(asked), code=asked)
        )
    return [own]


def _note_what_is_english(app: "Sphinx", edition: str) -> None:
    from svmlib.site.extensions.editions.translated import partly_english

    if pages := [page.rpartition("/")[2] for page in partly_english(app)]:
        note = tr("Note: in {folder}, what has no translation stays in English: {pages}")
        named = ", ".join(pages[:NAMED_PAGES]) + ", …" * (len(pages) > NAMED_PAGES)
        print(note.format(folder=folder_of(edition), pages=named))


def is_built(book: Path, edition: str) -> bool:
    return (book / SITE / folder_of(edition) / "search.html").is_file()


def _pdf(edition: str) -> Path:
    return SITE / folder_of(edition) / PDF


def _doctrees(edition: str) -> Path:
    return Path("_build", ".doctrees" if edition == ENGLISH else f".doctrees-{edition}")


def _pdf_is_outdated(book: Path, edition: str) -> bool:
    pages, pdf = (book / _doctrees(edition)).rglob("*.doctree"), book / _pdf(edition)
    return pdf.exists() and any(page.stat().st_mtime > pdf.stat().st_mtime for page in pages)


def _run_sphinx(
    book: Path, edition: str, strict: bool, log: TextIO, settings: dict[str, Any]
) -> "Sphinx":
    from jupyter_book.config import get_final_config
    from sphinx.application import Sphinx
    from sphinx.util.console import nocolor
    from sphinx.util.docutils import docutils_namespace, patch_docutils

    contents = {"external_toc_path": (book / "_toc.yml").as_posix(), "latex_individualpages": False}
    config, _ = get_final_config(
        user_yaml=book / "_config.yml", cli_config=contents, sourcedir=book
    )
    config["extensions"] = [*config["extensions"], "svmlib.site.extensions.editions"]
    if edition != ENGLISH:
        config["language"] = LOCALES[edition]
    nocolor()
    voice = current_language()
    with speaking(edition), patch_docutils(None), docutils_namespace():
        app = Sphinx(
            srcdir=book,
            confdir=None,
            outdir=book / SITE,
            doctreedir=book / _doctrees(edition),
            buildername="html",
            confoverrides=config | settings,
            status=log,
            warning=sys.stdout,
            warningiserror=strict,
            keep_going=True,
        )
        if "numbered: true" in (book / "_toc.yml").read_text(encoding="utf-8"):
            app.setup_extension("sphinx_multitoc_numbering")
        with speaking(voice):
            _show_progress(app, edition)
        app.build()
    return app


def _show_progress(app: "Sphinx", edition: str) -> None:
    waiting: list[str] = []
    running, writing = tr("Running [{share:4.0%}] {page}"), tr("Writing {page}")

    def note_pages(_app: object, _env: object, names: list[str]) -> None:
        waiting[:] = names

    def show_reading(_app: object, name: str, _source: object) -> None:
        if name in waiting and app.config.svm_being_built[0] == edition:  # It runs them for all.
            share = (waiting.index(name) + 1) / len(waiting)
            print(running.format(share=share, page=name), flush=True)

    def show_writing(_app: object, _doctree: object, name: str) -> None:
        print(writing.format(page=folder_of(edition) + name), flush=True)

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
        problem = tr("A cell of {page} failed ({error}). Mend it, or see {log}")
        return problem.format(page=error, error=f"{cell.ename}: {_line(cell.evalue)}", log=log)
    if isinstance(error, ConfigError | ExtensionError):  # These carry their own remedy.
        return _line(error)
    return tr(
        "The build failed ({error}). See {log}",
        error=f"{type(error).__name__}: {_line(error)}",
        log=log,
    )


def _line(message: object) -> str:
    return " ".join(str(message).split())
