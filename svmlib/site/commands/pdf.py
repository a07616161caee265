"""The part of `svmlib build --pdf` that follows the site."""

from collections.abc import Iterator
from pathlib import Path

from sphinx import addnodes
from sphinx.application import Sphinx

from svmlib.language import language_tag
from svmlib.site.printing import press
from svmlib.site.printing.manuscript import Book, manuscript


def write_pdf(app: Sphinx, target: Path) -> int:
    """Print the site that `app` has built, and return the number of pages."""
    config, site = app.config, Path(app.builder.outdir)
    language = language_tag()
    book = Book(config.html_title, config.author, config.copyright, language, _parts(app))
    return press.print_pdf(manuscript(book, site), target)


def _parts(app: Sphinx) -> list[tuple[str, list[str]]]:
    def with_sections(pages: list[str]) -> Iterator[str]:
        for page in pages:
            yield page
            yield from with_sections(app.env.toctree_includes.get(page, []))

    root = app.config.root_doc
    return [("", [root])] + [
        (part.get("caption") or "", list(with_sections(part["includefiles"])))
        for part in app.env.tocs[root].findall(addnodes.toctree)
    ]
