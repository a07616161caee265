"""Bring the catalogues into step with the English, and list what is left to translate.

python tools/update_translations.py                    # all of them
python tools/update_translations.py chapters/margin    # those whose names begin so
"""

import sys
from pathlib import Path

from svmlib.language import ENGLISH, LANGUAGES
from svmlib.site.translation import upkeep
from svmlib.site.translation.originals import originals


def main(beginnings: tuple[str, ...]) -> int:
    everything = originals(Path(__file__).parents[1])
    chosen = {name: texts for name, texts in everything.items() if name.startswith(beginnings)}
    if not chosen:
        sys.exit(f"No catalogue's name begins so. They are: {', '.join(everything)}")
    left: list[str] = []
    for language in LANGUAGES.keys() - {ENGLISH}:
        for name, texts in chosen.items():
            upkeep.update(language, name, texts)
            left += upkeep.problems(language, name, texts)
    print("\n".join(left) or "Nothing is left to translate.")
    return 1 if left else 0


if __name__ == "__main__":
    sys.exit(main(tuple(sys.argv[1:]) or ("",)))
