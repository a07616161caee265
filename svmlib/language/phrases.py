"""English that is translated only when it is shown, so that code can still read it."""

from typing import Any

from svmlib.language import tr

# Where one English word needs two translations, a note after this mark tells them apart.
NOTE = " ## "


class Phrase(str):
    """An English string that remembers its template and values, for `said`."""

    template: str
    items: tuple[object, ...]
    values: dict[str, object]

    def __new__(cls, template: str, /, *items: object, **values: object) -> "Phrase":
        words = template.partition(NOTE)[0]
        phrase = super().__new__(cls, words.format(*items, **values) if items or values else words)
        phrase.template, phrase.items, phrase.values = template, items, values
        return phrase


def said(text: Any) -> Any:
    """A phrase in the current language. Anything else, such as a user's text, stays as it is."""
    if not isinstance(text, Phrase):
        return text
    values = {name: said(value) for name, value in text.values.items()}
    return str(Phrase(tr(text.template), *text.items, **values))
