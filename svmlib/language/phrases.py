"""English that is translated only when it is shown, so that code can still read it."""

from svmlib.language import tr

# Where one English word needs two translations, a note after this mark tells them apart.
NOTE = " ## "


class Phrase(str):
    """An English string that remembers its template and values, for `said`."""

    template: str
    values: dict[str, object]

    def __new__(cls, template: str, **values: object) -> "Phrase":
        phrase = super().__new__(cls, _filled(template, values))
        phrase.template, phrase.values = template, values
        return phrase


def said(text: str) -> str:
    """A phrase in the current language. Any other string, such as a user's, stays as it is."""
    if not isinstance(text, Phrase):
        return text
    values = {k: said(v) if isinstance(v, Phrase) else v for k, v in text.values.items()}
    return _filled(tr(text.template), values)


def _filled(template: str, values: dict[str, object]) -> str:
    words = template.partition(NOTE)[0]
    return words.format(**values) if values else words
