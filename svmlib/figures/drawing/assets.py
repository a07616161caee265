"""The script and the style sheet that a figure needs, wherever it is shown."""

import functools
from pathlib import Path

from svmlib.language import catalogues

STATIC = Path(__file__).parents[1] / "static"


def module() -> str:
    parts = ("figure", "points", "file", "words", "typed", "widget")
    return "\n".join((STATIC / f"{part}.mjs").read_text(encoding="utf-8") for part in parts)


@functools.cache
def messages(language: str) -> dict[str, str]:
    """The script's words. Each figure carries them, since a notebook's page has no others."""
    return catalogues.read(language, "code/figures.static")


def style() -> str:
    return (STATIC / "figure.css").read_text(encoding="utf-8")
