"""Bring the catalogues of pictures into step with the last build, and list what is left to do.

make html && python tools/update_picture_words.py
"""

import sys
from pathlib import Path

from svmlib.language import ENGLISH, LANGUAGES
from svmlib.language.pictures import CATALOGUE
from svmlib.site.extensions.outputs import cache_folder
from svmlib.site.translation import upkeep
from svmlib.site.translation.pictures import picture_originals


def main(book: Path) -> int:
    try:
        texts = picture_originals(book, cache_folder(book / "_build"))
    except LookupError as error:
        sys.exit(str(error))
    left: list[str] = []
    for language in LANGUAGES.keys() - {ENGLISH}:
        upkeep.update(language, CATALOGUE, texts)
        left += upkeep.problems(language, CATALOGUE, texts)
    print("\n".join(left) or "Nothing is left to translate.")
    return 1 if left else 0


if __name__ == "__main__":
    sys.exit(main(Path(__file__).parents[1]))
