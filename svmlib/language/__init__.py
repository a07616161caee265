"""The language in which svmlib speaks. English is in the code; the others are in folders here."""

from collections.abc import Iterator
from contextlib import contextmanager

from svmlib.language import catalogues

ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "zh": "中文"}
TAGS = {"zh": "zh-CN"}  # For HTML, where the code alone is not enough.

_current = ENGLISH


def use_language(language: str) -> None:
    """From now on, word figures, exercises and reports in `language`: ``"en"`` or ``"zh"``."""
    global _current
    if language not in LANGUAGES:
        raise ValueError(f"svmlib has no language {language!r}. Choose from {list(LANGUAGES)}.")
    _current = language


def current_language() -> str:
    return _current


def language_tag(language: str = "") -> str:
    """As HTML's `lang` has this language, or else the current one."""
    return TAGS.get(language or _current, language or _current)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    before = _current
    use_language(language)
    try:
        yield
    finally:
        use_language(before)


def tr(text: str, /, **values: object) -> str:
    """`text` in the current language, or else in English, with `values` in its {fields}."""
    if _current != ENGLISH:
        text = catalogues.messages(_current).get(text, text)
    return text.format(**values) if values else text


def translatable(text: str) -> str:
    """Marks a constant for the catalogues. Whatever shows it must pass it to `tr`."""
    return text
