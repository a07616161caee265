"""The words of Matplotlib pictures, translated after the chapters' code has put them in English.

In their catalogue a number is a field, so "{0} shoppers: m = {1}" serves whatever was computed.
"""

import functools
import itertools
import json
import re

from svmlib.language import ENGLISH, catalogues, current_language
from svmlib.language.phrases import NOTE

CATALOGUE = "pictures"
COMPILED = "pictures.json"  # The browser's copy.
# While this is set, a notebook's picture carries its form in every language, under METADATA_KEY.
EVERY_LANGUAGE = "SVMLIB_DRAW_EVERY_LANGUAGE"
METADATA_KEY = "svmlib"
# A kind of text with entries of its own: "logistic" is a model on an axis, and a loss in a legend.
TICK = f"{NOTE}tick"
FORMULA_OR_NUMBER = re.compile(r"(\$[^$]*\$)|\d+(?:[.,/]\d+)*")


def translated(text: str, kind: str = "") -> str:
    """`text` in the current language, or as it is if the catalogue does not have it."""
    if current_language() == ENGLISH:
        return text
    pattern, numbers = _split(text)
    if (said := _catalogue(current_language()).get(pattern + kind)) is None:
        return text
    return re.sub(r"\$[^$]*\$|\{(\d+)\}", lambda m: numbers[int(m[1])] if m[1] else m[0], said)


def entry_for(text: str, kind: str = "") -> str:
    """What the catalogue needs for `text`: nothing if it has only formulas, numbers and letters."""
    has_words = re.search("[A-Za-z]{2}", FORMULA_OR_NUMBER.sub(" ", text))
    return _split(text)[0] + kind if has_words else ""


def _split(text: str) -> tuple[str, list[str]]:
    count = itertools.count()
    pattern = FORMULA_OR_NUMBER.sub(lambda found: found[1] or f"{{{next(count)}}}", text)
    return pattern, [found[0] for found in FORMULA_OR_NUMBER.finditer(text) if not found[1]]


@functools.cache
def _catalogue(language: str) -> dict[str, str]:
    if (compiled := catalogues.FOLDER / language / COMPILED).is_file():
        return json.loads(compiled.read_bytes())
    return catalogues.read(language, CATALOGUE)
