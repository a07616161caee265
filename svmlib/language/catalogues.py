"""Reading a language's gettext catalogues. A catalogue's name is its path, without the suffix."""

import functools
import json
from pathlib import Path

FOLDER = Path(__file__).parent
# The browser gets `messages` in this one file, which is lighter and quicker to read.
COMPILED = "messages.json"


def path_of(language: str, name: str) -> Path:
    return FOLDER / language / f"{name}.po"


def names(language: str) -> list[str]:
    root = FOLDER / language
    return sorted(path.relative_to(root).with_suffix("").as_posix() for path in root.rglob("*.po"))


def read(language: str, name: str) -> dict[str, str]:
    """The translations that are up to date, under their English."""
    import polib  # English needs only NumPy.

    if not (path := path_of(language, name)).is_file():
        return {}
    entries = polib.pofile(str(path), encoding="utf-8").translated_entries()
    return {entry.msgid: entry.msgstr for entry in entries}


def is_spoken_by_code(name: str) -> bool:
    return name.startswith(("code/", "exercises/"))


@functools.cache
def messages(language: str) -> dict[str, str]:
    """All that `tr` can say."""
    if (compiled := FOLDER / language / COMPILED).is_file():
        return json.loads(compiled.read_bytes())
    spoken = filter(is_spoken_by_code, names(language))
    return {english: text for name in spoken for english, text in read(language, name).items()}
