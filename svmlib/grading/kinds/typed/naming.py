"""Answers that name their numbers, as in `b = -3.4, w = (0.4, 0.8)`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from svmlib.grading.kinds.typed.arithmetic import WORDS
from svmlib.grading.kinds.typed.chinese import NAMES
from svmlib.grading.kinds.typed.spelling import plain

_GREEK = {"alpha": "α", "beta": "β", "gamma": "γ", "lambda": "λ", "rho": "ρ", "xi": "ξ"}


@dataclass(frozen=True)
class Piece:
    """`label = text`. The label may be empty."""

    label: str
    text: str


def split(text: str) -> list[Piece]:
    """A tidied text as its named values. Of `m = 19/5 = 3.8`, the last form counts."""
    if "=" in text and 0 not in _depths(text)[:-1]:
        text = text[1:-1]
    first, *links = text.split("=")
    pieces: list[Piece] = []
    labels: list[str] = []
    for place, link in enumerate([first, *links[:-1]] if links else []):
        value, label = _value_and_label(link)
        if value and (place or not _is_name(value)):
            pieces += _shared(labels, value)
            labels = [label]
        else:
            labels.append(link.strip())
    return pieces + _shared(labels, links[-1] if links else first)


def places(pieces: list[Piece], counts: list[int], names: Sequence[str]) -> list[int] | None:
    """The place in the answer of each number as written, or None if the labels leave doubt."""
    keys, everywhere = [_key(name) for name in names], list(range(sum(counts)))
    if len(keys) != len(everywhere):
        keys = []
    found = [_places_of(piece.label, keys) for piece in pieces]
    known = [
        where if len(where) == count else [] for where, count in zip(found, counts, strict=True)
    ]
    if known.count([]) <= 1 < len(known) or all(known):
        rest = [place for place in everywhere if not any(place in where for where in known)]
        order = [place for where in known for place in where or rest]
        return order if sorted(order) == everywhere else None
    if len(pieces) == 1:  # Its label may name only the first numbers, or the answer as a whole.
        is_a_list = bool(keys) and "," in pieces[0].label
        labels = pieces[0].label.strip("()[] ").split(",")
        is_in_order = _ascend(labels) if is_a_list else found[0] == everywhere[: len(found[0])]
        return everywhere if is_in_order else None
    return everywhere if _ascend([piece.label for piece in pieces]) else None


def _depths(text: str) -> list[int]:
    return list(accumulate((character in "([") - (character in ")]") for character in text))


def _value_and_label(link: str) -> tuple[str, str]:
    """Part what stands between two equals signs, at the last separator that precedes a name."""
    depths = _depths(link)
    for separator in "[,;]", r"(?<=[\d.)\]%]) ":
        for match in reversed(list(re.finditer(separator, link))):
            value, label = link[: match.start()].strip(), link[match.end() :].strip()
            if depths[match.start()] == 0 and _is_name(label):
                return value, label
    return "", link


def _is_name(text: str) -> bool:
    word = re.match(r"[(\[|‖ ]*([^\W\d_]+)", text)
    return word is not None and word[1] not in WORDS


def _shared(labels: list[str], text: str) -> list[Piece]:
    """α₂ = α₃ = 4 gives two entries. Other labels in a chain only restate the first."""
    keys = [_key(label) for label in labels]
    is_numbered = all(re.fullmatch(r"[^\W\d]+\d+", key) for key in keys)
    if len(set(keys)) > 1 and is_numbered and len(set(map(_stem, keys))) == 1:
        return [Piece(label, text) for label in labels]
    return [Piece(next(filter(_is_name, labels), ""), text)]


def _key(name: str) -> str:
    name = re.sub("|".join(_GREEK), lambda match: _GREEK[match[0]], plain(name))
    for words, english in NAMES.items():
        name = re.sub(words, english, name)
    return re.sub(r"[_ ()\[\]*]", "", name)


def _stem(key: str) -> str:
    return key.rstrip("0123456789")


def _places_of(label: str, keys: list[str]) -> list[int]:
    """The entries that a label names: w names w₁ and w₂, and b_min names min."""
    found = [
        [
            place
            for place, key in enumerate(keys)
            if name in (key, _stem(key)) or (len(key) > 2 and name.endswith(key))
        ]
        for name in map(_key, label.split(","))
    ]
    return [place for where in found for place in where] if all(found) else []


def _ascend(labels: list[str]) -> bool:
    """Whether the labels say no more than their order does: C, C or C₁, C₂ or x, y."""
    keys = [_key(label) for label in labels]
    if len(set(map(_stem, keys))) == 1:
        return keys == sorted(keys, key=lambda key: (len(key), key))
    return keys == list("xyz")[: len(keys)]
