"""Putting translated pieces together as their language does."""

import re
from collections.abc import Iterable

from svmlib.language import tr


def sentences(*texts: str) -> str:
    """One after another. No space follows full-width punctuation."""
    return "".join(t if re.search("[。！？]$", t) else f"{t} " for t in texts if t).rstrip(" ")


def listed(items: Iterable[object]) -> str:
    words = [str(item) for item in items]
    return tr("{item}, {next}", item="", next="").join(words)


def worth(points: object) -> str:
    return tr("{marks} point", marks=1) if points == 1 else tr("{marks} points", marks=points)
