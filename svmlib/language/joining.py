"""Putting translated pieces together as their language does."""

from collections.abc import Iterable

from svmlib.language import tr


def sentences(*texts: str) -> str:
    """One after another. No space follows full-width punctuation."""
    return "".join(t if t[-1] in "。！？" else f"{t} " for t in texts if t).rstrip(" ")


def listed(items: Iterable[object]) -> str:
    return tr("{item}, {next}", item="", next="").join(map(str, items))
