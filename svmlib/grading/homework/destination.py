"""Refusing a place to write before any work is done."""

import os
from pathlib import Path

from svmlib.grading.errors import GradingError
from svmlib.language import tr


def require_writable(folder: Path, flag: str) -> None:
    """Raise unless `folder` can be written in, or made. Nothing is made yet."""
    nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    if not nearest.is_dir():
        raise GradingError(
            tr("{nearest} is not a folder. Choose another {flag}.", nearest=nearest, flag=flag)
        )
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise GradingError(
            tr("You may not write in {nearest}. Choose another {flag}.", nearest=nearest, flag=flag)
        )
