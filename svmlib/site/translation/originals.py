"""The English that each catalogue must translate, gathered from a checkout."""

import ast
import inspect
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import yaml

from svmlib.grading import catalogue
from svmlib.grading.kinds.exercise import Exercise
from svmlib.grading.kinds.function import Function, remarks
from svmlib.grading.kinds.numeric import Numeric
from svmlib.site.translation.pages import passages_of

MARKERS = ("tr", "translatable")
WORD = re.compile("[a-z ]{2,}")
STRING = r'"(?:[^"\\\n]|\\.)*"'
# In a script or a template: tr("…"), or tr("…" + "…").
CALL = re.compile(rf"\b(?:{'|'.join(MARKERS)})\(\s*({STRING}(?:\s*\+\s*{STRING})*)")


def originals(book: Path) -> dict[str, list[str]]:
    """Each catalogue's name, and its English in reading order."""
    found: dict[str, list[str]] = defaultdict(list)
    found["contents"] = _contents(book)
    for page in sorted([*book.glob("chapters/*.ipynb"), *book.glob("chapters/*.md")]):
        found[f"chapters/{page.stem}"] = passages_of(page)
    written = [question for own in catalogue.written().values() for question in own]
    groups: dict[str, Iterable[Exercise]] = {
        **catalogue.chapters(),
        "written": written,
        "projects": catalogue.projects().values(),
    }
    for group, exercises in groups.items():
        found[f"exercises/{group}"] = [text for item in exercises for text in _texts(item)]
    for path in sorted(book.glob("exercises/**/*.py")):
        found["exercises/shared"] += marked_in(path)
    for exercises in groups.values():
        found["exercises/shared"] += [text for item in exercises for text in _asides(item)]
    for path in sorted(book.glob("svmlib/**/*.*")):
        folder = ".".join(path.parent.relative_to(book / "svmlib").parts) or "cli"
        if path.parent != Path(__file__).parent:
            found[f"code/{folder}"] += marked_in(path)
    return {name: list(dict.fromkeys(texts)) for name, texts in found.items() if texts}


def marked_in(path: Path) -> Iterator[str]:
    if path.suffix in (".js", ".mjs", ".html"):
        for call in CALL.finditer(path.read_text(encoding="utf-8")):
            yield "".join(map(json.loads, re.findall(STRING, call[1])))
    elif path.suffix == ".py":
        calls = [
            node
            for node in ast.walk(ast.parse(path.read_bytes()))
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in (*MARKERS, "Phrase")
        ]
        for node in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
            if isinstance(text := node.args[0], ast.JoinedStr):
                raise ValueError(
                    f"{path}, line {node.lineno}: an f-string cannot be looked up. "
                    'Write tr("… {name} …", name=value).'
                )
            if isinstance(text, ast.Constant) and isinstance(text.value, str):
                yield text.value


def _contents(book: Path) -> list[str]:
    config, contents = (
        yaml.safe_load((book / f).read_bytes()) for f in ("_config.yml", "_toc.yml")
    )
    return [config["title"], config["author"], *(part["caption"] for part in contents["parts"])]


def _asides(exercise: Exercise) -> list[str]:
    """Words that need no marking: a function's docstring and comments, and an answer's names."""
    if isinstance(exercise, Function):
        return remarks(exercise.solution)
    if isinstance(exercise, Numeric):
        return [name for name in exercise.names if WORD.fullmatch(name)]
    return []


def _texts(exercise: Exercise) -> list[str]:
    options, rubric = getattr(exercise, "options", ()), getattr(exercise, "rubric", ())
    hinted = [*getattr(exercise, "mistakes", ()), *getattr(exercise, "requirements", ())]
    texts = [
        exercise.title,
        exercise.prompt,
        *(text for option in options for text in (option.text, option.reason)),
        *(item.hint for item in hinted),
        *exercise.steps,
        exercise.explanation,
        *(criterion.text for criterion in rubric),
    ]
    return [inspect.cleandoc(text) for text in texts if text]
