"""Bringing a catalogue into step with the English, and naming what a translator must still do."""

import difflib
from collections.abc import Iterator, Sequence

import polib

from svmlib.language import catalogues
from svmlib.site.translation.comparison import faults

QUOTED_LETTERS = 70


def update(language: str, name: str, originals: Sequence[str]) -> None:
    """A changed passage keeps its old translation, marked fuzzy, so that it is not shown."""
    path = catalogues.path_of(language, name)
    old = {entry.msgid: entry for entry in polib.pofile(str(path))} if path.exists() else {}
    wanted = set(originals)
    orphans = [english for english, entry in old.items() if entry.msgstr and english not in wanted]
    elsewhere = catalogues.messages(language) if catalogues.is_spoken_by_code(name) else {}
    updated = polib.POFile(wrapwidth=0)
    updated.metadata = {"Language": language, "Content-Type": "text/plain; charset=UTF-8"}
    for english in originals:
        entry = old.get(english, polib.POEntry(msgid=english))
        entry.msgstr = entry.msgstr or elsewhere.get(english, "")
        if not entry.msgstr and (near := difflib.get_close_matches(english, orphans, n=1)):
            before = old[near[0]]
            entry.msgstr, entry.flags = before.msgstr, ["fuzzy"]
            entry.previous_msgid = before.previous_msgid or before.msgid
        if not entry.fuzzy:
            entry.previous_msgid = None
        updated.append(entry)
    path.parent.mkdir(parents=True, exist_ok=True)
    updated.save(str(path), newline="\n")


def problems(language: str, name: str, originals: Sequence[str]) -> Iterator[str]:
    known, wanted = catalogues.read(language, name), set(originals)
    spoken = catalogues.messages(language) if catalogues.is_spoken_by_code(name) else known

    def about(english: str, problem: str) -> str:
        return f"{language}/{name}.po: “{english[:QUOTED_LETTERS]}” {problem}."

    for english in originals:
        if english not in known:
            yield about(english, "is new or changed, and needs translating")
            continue
        for fault in faults(english, known[english]):
            yield about(english, f"has a translation that {fault}")
        if spoken.get(english, known[english]) != known[english]:
            yield about(english, f"is “{spoken[english][:QUOTED_LETTERS]}” in another catalogue")
    for english in known:
        if english not in wanted:
            yield about(english, "is no longer in the English, so its translation is stale")
