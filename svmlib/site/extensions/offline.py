"""Sphinx extension: a service worker that keeps the book for reading offline.

`offline.json` describes one edition: the hash of every file, and the files of each page. The
worker's script names that file's hash, so a browser sees from the script that the book has changed.
"""

import base64
import hashlib
import html
import json
import posixpath
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from sphinx.application import Sphinx

from svmlib.language import current_language
from svmlib.site.translation.layout import folder_of

EDITION, WORKER = "offline.json", "offline-worker.js"
OURS = "_static/svmlib/"
LOADED = re.compile(
    r'<(?:script|img|link(?! rel="(?:next|prev|index|search|alternate)"))'
    r'\b[^>]*? (?:src|href)="([^"]+)"'
)
# No page names these: scripts and styles fetch them.
FETCHED_LATER = (
    f"{OURS}*.*",
    f"{OURS}codemirror/*",
    "_static/basic.css",
    "_static/mathjax/output/chtml/fonts/woff-v2/*",
    "_static/mathjax/input/tex/extensions/*",
    "_static/vendor/fontawesome/**/fa-solid-900.woff2",
    "_sources/**/*.ipynb",
    "*.js*",
)
# Kept as soon as Python has loaded, so that cells and exercises work on the pages that were seen.
WITH_PYTHON = (
    "runtime.json",
    "pyodide-*/*",
    "language.mjs",
    "python.mjs",
    "worker.mjs",
    "cell*.mjs",
    "exercise*.mjs",
)


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("build-finished", _write_edition, priority=990)  # After all that write files.
    app.add_js_file("svmlib/loading.mjs", type="module")
    app.add_js_file("svmlib/offline.mjs", type="module")
    app.add_css_file("svmlib/offline.css")
    return {"parallel_read_safe": True}


def _write_edition(app: Sphinx, error: Exception | None) -> None:
    if not error and app.builder.format == "html":
        site, folder = Path(app.outdir), folder_of(current_language())
        titles = {f"{folder}{page}.html": title.astext() for page, title in app.env.titles.items()}
        if (site / EDITION).is_file():  # It has the titles of the other languages' pages.
            known = json.loads((site / EDITION).read_bytes())["titles"]
            titles = {name: html.unescape(title) for name, title in known.items()} | titles
        write_edition(site, titles)


def write_edition(site: Path, titles: dict[str, str]) -> None:
    def found(*patterns: str) -> list[str]:
        paths = {path for pattern in patterns for path in site.glob(pattern) if path.is_file()}
        return sorted({path.relative_to(site).as_posix() for path in paths} - {EDITION, WORKER})

    names = [name for name in found("**/*.html") if not name.startswith(("_", "embed/"))]
    pages = {name: _loaded_by(name, site) for name in names}
    archives = json.loads((site / OURS / "runtime.json").read_bytes())["archives"]
    python = [*found(*(OURS + pattern for pattern in WITH_PYTHON)), *(OURS + a for a in archives)]
    everything = {*pages, *python, *found(*FETCHED_LATER)}.union(*pages.values())
    paths = sorted({address.partition("?")[0] for address in everything})
    edition = {
        "version": 1,
        "hashes": {path: _integrity((site / path).read_bytes()) for path in paths},
        "pages": pages,
        "python": python,
        "titles": {name: html.escape(title) for name, title in titles.items() if name in pages},
    }
    (site / EDITION).write_bytes(content := json.dumps(edition, separators=(",", ":")).encode())
    script = (Path(__file__).parents[1] / "static" / WORKER).read_text(encoding="utf-8")
    (site / WORKER).write_text(script.replace("sha256-…", _integrity(content)), encoding="utf-8")


def _loaded_by(page: str, site: Path) -> list[str]:
    """Addresses keep their query, so that the browser's cache can answer for them."""
    loaded = set()
    for address in LOADED.findall((site / page).read_text(encoding="utf-8")):
        parts = urlsplit(html.unescape(address))
        path = posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(parts.path)))
        if not (parts.scheme or parts.netloc or path[0] in "/.") and (site / path).is_file():
            loaded.add(f"{path}?{parts.query}".rstrip("?"))
    return sorted(loaded)


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
