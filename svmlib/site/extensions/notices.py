"""Sphinx extension: a page of notices for what the site carries of other people's work."""

import importlib.metadata
import re
import tomllib
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from svmlib.language import tr

PAGE = "licences"
LICENCES = Path(__file__).parent / "licences"
PARTS = tomllib.loads((LICENCES / "parts.toml").read_text(encoding="utf-8"))["part"]
LICENCE_FILE = re.compile(r"\.dist-info/(licenses/)?LICEN[CS]E[^/]*$")


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("html-collect-pages", _make_page)
    app.connect("html-page-context", _link_from_footer, priority=900)
    return {"parallel_read_safe": True}


def _make_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    static = Path(app.outdir, "_static")
    parts = [part | {"texts": list(_licence_texts(part, static))} for part in PARTS]
    yield PAGE, {"title": tr("Licences"), "parts": parts}, "svm-licences.html"


def as_text(static: Path) -> str:
    """The notices for those parts that the folder `static` holds."""
    held = [part for part in PARTS if any(any(static.glob(files)) for files in part["files"])]
    notices = (
        [f"{part['name']} ({part['source']})", part["notice"], *_licence_texts(part, static)]
        for part in held
    )
    return "\n\n\n".join("\n\n".join(lines) for lines in notices)


def _licence_texts(part: dict[str, Any], static: Path) -> Iterator[str]:
    for name in part.get("texts", ()):
        yield (LICENCES / f"{name}.txt").read_text(encoding="utf-8")
    if "beside" in part:
        yield (Path(__file__).parents[2] / part["beside"]).read_text(encoding="utf-8")
    for path in (importlib.metadata.files(part["package"]) or ()) if "package" in part else ():
        if LICENCE_FILE.search(path.as_posix()):
            yield path.read_text(encoding="utf-8")
    if "archive" in part and (static / part["archive"]).exists():
        with zipfile.ZipFile(static / part["archive"]) as archive:
            for name in filter(LICENCE_FILE.search, archive.namelist()):
                yield archive.read(name).decode()


def _link_from_footer(_app: Sphinx, _page: str, _template: str, context: dict, _: Any) -> None:
    if items := context.get("theme_footer_content_items"):
        context["theme_footer_content_items"] = [*items, "svm-licences-link.html"]
