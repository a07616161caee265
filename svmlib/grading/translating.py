"""The book's exercises in another language. Only the words differ: ids and numbers exist once."""

import copy
import inspect
from dataclasses import replace
from typing import Any, TypeVar

from svmlib.grading.kinds.exercise import Exercise
from svmlib.language import tr

E = TypeVar("E", bound=Exercise)

_TEXTS = ("title", "prompt", "explanation")
# Each list that a kind of exercise may have, and the texts of one item of it.
_LISTS = {
    "options": ("text", "reason"),
    "mistakes": ("hint",),
    "requirements": ("hint",),
    "rubric": ("text",),
}


def translated(exercise: E) -> E:
    """A copy that is worded in the current language, wherever a catalogue has the words."""
    changes: dict[str, Any] = {
        "translated_from": exercise,
        "steps": tuple(map(_said, exercise.steps)),
        **_texts(exercise, _TEXTS),
    }
    for name, texts in _LISTS.items():
        if items := getattr(exercise, name, ()):
            changes[name] = tuple(replace(item, **_texts(item, texts)) for item in items)
    if names := getattr(exercise, "names", ()):
        changes["names"] = tuple(map(tr, names))
    if parts := getattr(exercise, "parts", ()):
        changes["parts"] = tuple(map(translated, parts))
    twin = copy.copy(exercise)
    vars(twin).update(changes)
    return twin


def _texts(owner: object, names: tuple[str, ...]) -> dict[str, Any]:
    return {name: _said(getattr(owner, name)) for name in names}


def _said(text: str) -> str:
    return tr(inspect.cleandoc(text))
