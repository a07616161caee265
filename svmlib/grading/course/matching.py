"""Which student of the roster a file comes from."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection
from pathlib import PurePosixPath

from svmlib.grading.course.roster import Roster, Student, person_key
from svmlib.grading.course.systems import Label
from svmlib.grading.wording import HAN

COPY_NUMBER = re.compile(r"(?: ?[(（](\d{1,2})[)）]|-(\d{1,2}))$")
"""What a browser or Canvas adds to the name of a second file."""
LONGEST_NAME = 6
HOMEWORK_WORDS = (
    "的?(?:第[一二三四五六七八九十\\d]+[次周章])?(?:作业|练习|实验)|支持向量机|学号|姓名"
)


def by_labels(roster: Roster, labels: Collection[Label]) -> dict[str, Student | None]:
    """By the system's id. Its numbers mean nothing in another's roster, so there names go first."""
    senders = {label.id: label for label in labels}
    namesakes = Counter(letters(label.name) for label in senders.values())
    by_letters: dict[str, list[Student]] = {}
    for student in roster.students:
        by_letters.setdefault(letters(student.name), []).append(student)
    found: dict[str, Student | None] = {}
    for key, label in senders.items():
        if label.system == "Blackboard":
            # A first word that all the usernames share was taken for part of the title.
            words = label.prefix.split("_")
            endings = ["_".join(words[start:]) for start in range(1, len(words))]
            known = [roster.with_id(end) for end in endings if len(end) >= len(key)]
            found[key] = next(filter(None, known), None) or roster.known_as(key)
        elif label.system != roster.system and (spelling := letters(label.name)):
            named = by_letters.get(spelling, []) if namesakes[spelling] == 1 else []
            found[key] = named[0] if len(named) == 1 else None
    taken = set(found.values())
    for key in senders:
        if not found.get(key):
            found[key] = None if (by_id := roster.with_id(key)) in taken else by_id
    return found


def by_path(roster: Roster, path: str, title: str, owner: Student | None) -> Student | None:
    """Whom the name of the file or of its folders names, or else the worksheet's `owner`."""
    file = PurePosixPath(unicodedata.normalize("NFC", path))
    parts = [*file.parent.parts, file.stem]
    for names in parts, [COPY_NUMBER.sub("", part) for part in parts]:
        if found := set(filter(None, map(roster.known_as, names))):
            return _single(found, owner)
    found = set()
    for part in parts:
        part = re.sub(rf"(?i)^{re.escape(title)}\b", "", part) if title else part
        part = part.replace(title, " ") if HAN.search(title) else part
        for phrase in _phrases(COPY_NUMBER.sub("", part)):
            student = roster.known_as(phrase)
            # In "week 3.ipynb" the 3 is probably nobody's id.
            is_telling = len(phrase) > 2 or HAN.match(phrase)
            if student and (is_telling or (phrase == student.id and not owner)):
                found.add(student)
    return _single(found, owner) if found else owner


def same_person(student: Student, roster: Roster, others: Roster) -> Student | None:
    """Who in `others` a student of `roster` is. Moodle gives new ids for each assignment."""
    by_id = others.with_id(student.id)
    if by_id and person_key(by_id.name) == person_key(student.name):
        return by_id
    by_name = others.known_as(student.name) if roster.known_as(student.name) == student else None
    return by_name or by_id or next(filter(None, map(others.with_id, student.other_ids)), None)


def _single(found: set[Student], owner: Student | None) -> Student | None:
    return next(iter(found)) if len(found) == 1 else owner if owner in found else None


def _phrases(text: str) -> list[str]:
    """Each run of a few words."""
    text = _spaced(text)
    words = list(re.finditer(r"[^\s,._()-]+", text))
    return [
        text[first.start() : last.end()]
        for place, first in enumerate(words)
        for last in words[place : place + LONGEST_NAME]
    ]


def _spaced(text: str) -> str:
    """2023001张三第一次作业 is parted where its script or its subject changes.

    A name is never looked for inside a longer one: 王明华 may be a stranger, and is not 王明.
    """
    if not HAN.search(text):
        return text
    text = re.sub(f"{HOMEWORK_WORDS}|[+、。—【】《》]", " ", unicodedata.normalize("NFKC", text))
    return re.sub(f"(?:{HAN.pattern}|·)+", r" \g<0> ", text)


def letters(name: str) -> str:
    """Canvas runs the names together, the family name first, so only their letters compare."""
    return "".join(sorted(filter(str.isalpha, person_key(name))))
