"""Sphinx extension: a service worker that keeps the book for reading offline.

Each language has an `offline.json`: the hash of every file that it needs, and the files of each
page. The English one names the others' hashes, and the worker's script names its hash, so a browser
sees from the script that the book has changed. One worker serves all, so Python is stored once.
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

from svmlib.language import ENGLISH, current_language, language_tag, speaking
from svmlib.site.browser.messages import OTHER_LANGUAGES, STATIC
from svmlib.site.extensions.wording import TEMPLATES
from svmlib.site.translation.layout import folder_of

EDITION, WORKER = "offline.json", "offline-worker.js"
OURS = "_static/svmlib/"
LOADED = re.compile(
    r'<(?:script|img|link(?! rel="(?:next|prev|index|search|alternate)"))'
    r'\b[^>]*? (?:src|href)="([^"]+)"'
)
# No page names these: scripts and styles fetch them. {folder} is the language's.
FETCHED_LATER = (
    OURS + "*.*",
    OURS + "{folder}*.*",
    OURS + "codemirror/*",
    "_static/basic.css",
    "_static/mathjax/output/chtml/fonts/woff-v2/*",
    "_static/mathjax/input/tex/extensions/*",
    "_static/vendor/fontawesome/**/fa-solid-900.woff2",
    "{folder}_sources/**/*.ipynb",
    "{folder}*.js*",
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
        folder = folder_of(current_language())
        titles = {f"{folder}{page}.html": title.astext() for page, title in app.env.titles.items()}
        write_edition(Path(app.outdir), titles)


def write_edition(site: Path, titles: dict[str, str]) -> None:
    """Every language's list is renewed, since the files that they share may have changed."""
    translations = {}
    for language in OTHER_LANGUAGES:
        if (site / folder_of(language)).is_dir():
            translations[folder_of(language)] = _write_list(site, language, titles)
    whole = _write_list(site, ENGLISH, titles, translations=translations)
    script = (STATIC / WORKER).read_text(encoding="utf-8")
    (site / WORKER).write_text(script.replace("sha256-…", whole), encoding="utf-8")


def _write_list(site: Path, language: str, titles: dict[str, str], **more: object) -> str:
    """Write one language's offline.json, and return its hash."""
    folder = folder_of(language)
    target = site / folder / EDITION

    def found(*patterns: str) -> list[str]:
        paths = {p for pattern in patterns for p in site.glob(pattern.format(folder=folder))}
        names = {path.relative_to(site).as_posix() for path in paths if path.is_file()}
        return sorted(names - {folder + EDITION, WORKER})

    no_pages = ("_", "embed/", *map(folder_of, OTHER_LANGUAGES))
    names = [
        n for n in found("{folder}**/*.html") if not n.removeprefix(folder).startswith(no_pages)
    ]
    pages = {name: _loaded_by(name, site) for name in names}
    manifest = json.loads((site / OURS / "runtime.json").read_bytes())
    archives = [*manifest["archives"], *([manifest["languages"][language]] if folder else [])]
    python = [*found(*(OURS + pattern for pattern in WITH_PYTHON)), *(OURS + a for a in archives)]
    everything = {*pages, *python, *found(*FETCHED_LATER)}.union(*pages.values())
    paths = sorted({address.partition("?")[0] for address in everything})
    earlier = json.loads(target.read_bytes())["titles"] if target.is_file() else {}
    known = earlier | {name: html.escape(title) for name, title in titles.items()}
    with speaking(language):
        apology = TEMPLATES.get_template("templates/svm-not-saved.html").render(
            tag=language_tag(language)
        )
    edition = {
        "version": 1,
        "hashes": {path: _integrity((site / path).read_bytes()) for path in paths},
        "pages": pages,
        "python": python,
        "titles": {name: title for name, title in known.items() if name in pages},
        "apology": apology,
    }
    target.write_bytes(content := json.dumps(edition | more, separators=(",", ":")).encode())
    return _integrity(content)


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
