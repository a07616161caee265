"""Sphinx extension: keep what the notebooks and scenes gave, until the code behind it changes.

Jupyter's cache notices a changed cell, but not a changed svmlib. So each version of svmlib gets a
cache of its own. nbval fills the same cache (see conftest.py), and a build after it runs nothing.
"""

import hashlib
import os
import shutil
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

import svmlib
import svmlib.exercises
from svmlib.language import catalogues, pictures
from svmlib.site.browser import frames

PACKAGE = Path(svmlib.__path__[0])
# A page shows nothing that a notebook computed with these.
NOT_IN_OUTPUTS = {"cli.py", "exercises", "grading", "site"}
LIBRARIES = ("matplotlib", "numpy", "scikit-learn")


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("config-inited", _choose_cache)
    app.connect("env-get-outdated", _reread_if_svmlib_changed)
    return {"parallel_read_safe": True}


def cache_folder(build: Path) -> Path:
    """The cache for today's svmlib, made if need be."""
    caches = build / "outputs"
    if os.environ.get("SVMLIB_KEEP_OUTPUTS") and (kept := sorted(caches.glob("*"))):
        return kept[0]
    current = caches / _digest([*filter(_shapes_outputs, _files(PACKAGE)), Path(frames.__file__)])
    for stale in set(caches.glob("*")) - {current}:
        shutil.rmtree(stale, ignore_errors=True)
    current.mkdir(parents=True, exist_ok=True)
    return current


def _shapes_outputs(path: Path) -> bool:
    """Notebooks run in English, and use no other language's words except in their pictures."""
    if catalogues.FOLDER in path.parents[1:]:
        return path.parent.parent == catalogues.FOLDER and path.stem == pictures.CATALOGUE
    return path.relative_to(PACKAGE).parts[0] not in NOT_IN_OUTPUTS


def _choose_cache(app: Sphinx, config: Config) -> None:
    config.nb_execution_cache_path = str(cache_folder(Path(app.outdir).parent))
    os.environ[pictures.EVERY_LANGUAGE] = "1"  # For the kernels, so that no notebook runs twice.


def _reread_if_svmlib_changed(app: Sphinx, env: Any, *_changes: object) -> set[str]:
    """Sphinx sees only that a page changed, but what it shows depends on svmlib too."""
    digest = _digest([*_files(PACKAGE), *_files(Path(svmlib.exercises.__path__[0]))])
    before, env.svmlib_digest = getattr(env, "svmlib_digest", None), digest
    return set() if before == digest else set(env.found_docs)


def _files(folder: Path) -> list[Path]:
    """All but scripts and styles, which each build copies afresh, and Python's own cache."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return sorted(path for path in files if path.parent.name not in ("static", "__pycache__"))


def _digest(files: Iterable[Path]) -> str:
    digest = hashlib.sha256(" ".join(map(version, LIBRARIES)).encode())
    for path in files:
        is_of_one_page = path.match("chapters/*.po")  # Which notices its changes by itself.
        digest.update(path.name.encode() + (b"" if is_of_one_page else path.read_bytes()))
    return digest.hexdigest()[:12]
