"""Putting translated pieces together as their language does."""

import re
from collections.abc import Iterable
from typing import Any

from svmlib.language import tr

HAN = re.compile("[\u3400-\u9fff\U00020000-\U0003ffff]")


class Phrase(str):
    """English that a program may go on working with, and that `spoken` translates at the end."""

    template: str
    items: tuple[object, ...]
    values: dict[str, object]

    def __new__(cls, template: str, /, *items: object, **values: object) -> "Phrase":
        text = template.format(*items, **values) if items or values else template
        phrase = super().__new__(cls, text)
        phrase.template, phrase.items, phrase.values = template, items, values
        return phrase


def spoken(text: Any) -> Any:
    """A phrase, and those inside it, in the current language. Anything else stays as it is."""
    if not isinstance(text, Phrase):
        return text
    values = {name: spoken(value) for name, value in text.values.items()}
    return str(Phrase(tr(text.template), *text.items, **values))


def sentences(*texts: str) -> str:
    """One after another. No space follows full-width punctuation."""
    return "".join(t if re.search("[。！？]$", t) else f"{t} " for t in texts if t).rstrip(" ")


def listed(items: Iterable[object]) -> str:
    words = [str(item) for item in items]
    return tr("{item}, {next}", item="", next="").join(words)


def worth(points: object) -> str:
    return tr("{marks} point", marks=1) if points == 1 else tr("{marks} points", marks=points)
