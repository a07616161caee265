"""The Python that runs in the reader's browser: Pyodide, NumPy and a copy of svmlib."""

import hashlib
import io
import json
import re
import tarfile
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from sphinx.util import logging

import svmlib
import svmlib.exercises
from svmlib.site.browser import bytecode, downloads, extras, messages
from svmlib.site.browser.cells.stand_ins.data import PACKAGE as DATA

PYODIDE_VERSION = "314.0.8"
PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
PYODIDE_CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
PYODIDE_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
PYODIDE_BYTES = 12_200_000  # Roughly, of its WebAssembly and its standard library.
NUMPY_WHEEL = "numpy-2.6.0rc1-cp314-cp314-pyemscripten_2026_0_wasm32.whl"
NUMPY_SHA256 = "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"
CHARDET_WHEEL = "chardet-7.8.0-py3-none-any.whl"
CHARDET_SHA256 = "e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11"
# Tools for a terminal, a server or a compiler, twins of built-in modules, and NumPy's own tests.
UNUSED = re.compile(
    r"(_pyrepl/(?!pager|__init__)|multiprocessing/|xmlrpc/|wsgiref/|dbm/|numpy/f2py/).*"
    r"|(pdb|doctest|pickletools|imaplib|smtplib|ftplib|poplib|mailbox|trace|optparse|_pyio|_pydatetime)\.py"
    r"|.*(/tests/.*|(_tests|/lapack_lite)\..*\.so|/RECORD|\.(pyi|h|pxd|a)|/)"
)
NEEDS_BLAS = ("svmlib/solver/blanks.py", "svmlib/solver/lazy.py")
DESKTOP_ONLY = ("svmlib/site/", "svmlib/grading/marking/", "svmlib/grading/otter/", *NEEDS_BLAS)
CELLS = ("svmlib/site/__init__", "svmlib/site/browser/__init__", "svmlib/site/browser/cells/")

logger = logging.getLogger(__name__)


def install(folder: Path) -> None:
    """Fill `folder` with the runtime, and with runtime.json, which tells the worker where it is."""
    folder.mkdir(parents=True, exist_ok=True)
    chardet = downloads.wheel(CHARDET_WHEEL, CHARDET_SHA256).read_bytes()
    pyodide, numpy, ours = _install_pyodide(folder), list(_numpy_files()), list(_svmlib_files())
    code = {} if pyodide == PYODIDE_CDN else _precompile(folder / pyodide, [numpy, ours])
    archives = {
        "numpy": _zip(bytecode.in_place_of_source(numpy, code)),
        "svmlib": _zip(bytecode.in_place_of_source(ours, code)),
    }
    manifest = {
        "pyodide": pyodide,
        "archives": [_publish(folder, name, content) for name, content in archives.items()],
        "bytes": PYODIDE_BYTES + sum(map(len, archives.values())),  # For showing progress.
        # The worker fetches each of these when Python first asks for it.
        "on_demand": {"chardet": _publish(folder, "chardet", chardet), DATA: f"{DATA}.zip"}
        | {name: _publish(folder, name, _zip(files)) for name, files in extras.archives().items()},
        "languages": {
            language: install_language(folder, language) for language in messages.OTHER_LANGUAGES
        },
    }
    (folder / "runtime.json").write_text(json.dumps(manifest), encoding="utf-8")


def install_language(folder: Path, language: str, with_exercises: bool = True) -> str:
    """Write what only that language's pages fetch, and return the address of Python's part."""
    messages.write_script(folder, language)
    files = messages.python_files(language, with_exercises)
    return _publish(folder, f"{language}/messages", _zip(files))


def _publish(folder: Path, name: str, content: bytes) -> str:
    (folder / f"{name}.zip").write_bytes(content)
    # A changed address keeps a returning reader's cache from serving old code.
    return f"{name}.zip?v={hashlib.sha256(content).hexdigest()[:12]}"


def _install_pyodide(folder: Path) -> str:
    try:
        tarball = downloads.npm_package("pyodide", PYODIDE_VERSION, PYODIDE_SHA256)
    except downloads.NpmMissingError as missing:
        # Not a warning: the book is built with warnings as errors, and this site works.
        logger.info(f"{missing}. Pages will load it from {PYODIDE_CDN}; install npm to self-host.")
        return PYODIDE_CDN
    target = folder / f"pyodide-{PYODIDE_VERSION}"
    target.mkdir(exist_ok=True)
    with tarfile.open(tarball) as archive:
        for name in PYODIDE_FILES:
            member = archive.extractfile(f"package/{name}")
            assert member
            (target / name).write_bytes(member.read())
    return f"{target.name}/"


def _precompile(pyodide: Path, packages: list[list[tuple[str, bytes]]]) -> dict[str, bytes]:
    """Put bytecode into the standard library, and return it with that of the packages."""
    code = bytecode.compiled(pyodide, [_zip(files, zipfile.ZIP_STORED) for files in packages])
    library = pyodide / "python_stdlib.zip"
    library.write_bytes(_zip(bytecode.in_place_of_source(_useful_files(library), code)))
    return code


def _numpy_files() -> Iterator[tuple[str, bytes]]:
    return _useful_files(downloads.wheel(NUMPY_WHEEL, NUMPY_SHA256))


def _useful_files(path: Path) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            if not UNUSED.fullmatch(name):
                yield name, archive.read(name)


def _svmlib_files() -> Iterator[tuple[str, bytes]]:
    sources = {}
    for package in (svmlib, svmlib.exercises):
        root = Path(package.__path__[0])
        for path in [*root.rglob("*.py"), *root.rglob("*.csv"), *root.rglob("*.json")]:
            name = "/".join([*package.__name__.split("."), *path.relative_to(root).parts])
            sources[name] = path
    for name in sorted(sources):
        if not name.startswith(DESKTOP_ONLY) or name.startswith(CELLS):
            yield name, sources[name].read_bytes()


def _zip(files: Iterable[tuple[str, bytes]], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files:
            # ZipInfo's fixed date makes equal contents give equal bytes.
            archive.writestr(zipfile.ZipInfo(name), content, method, 9)
    return buffer.getvalue()
