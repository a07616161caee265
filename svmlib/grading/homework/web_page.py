"""The one page on which a whole class can do an assignment in a browser.

It holds every student's worksheet, and gives it back filled in. It holds no solution.
"""

import base64
import re
import unicodedata
import zlib
from collections import defaultdict
from collections.abc import Hashable
from pathlib import Path
from typing import Any

import jinja2
import numpy as np

from svmlib.grading.homework import markup
from svmlib.grading.homework.assignment import Assignment
from svmlib.grading.homework.worksheet import has_check, origin, worksheet
from svmlib.grading.kinds.choice import Choice
from svmlib.grading.kinds.construction import Construction
from svmlib.grading.kinds.exercise import Exercise
from svmlib.grading.kinds.function import Function
from svmlib.grading.kinds.number import Number
from svmlib.grading.kinds.reading import describe
from svmlib.grading.kinds.written import Written
from svmlib.grading.practice import cells
from svmlib.grading.wording import HAN
from svmlib.language import catalogues, language_tag, tr
from svmlib.language.joining import listed

STATIC = Path(__file__).with_name("static")

_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(STATIC), autoescape=True, undefined=jinja2.StrictUndefined
)
_TEMPLATES.globals |= {"tr": markup.tr_html, "language_tag": language_tag}


def web_page(assignment: Assignment) -> str:
    questions = [_question(item, assignment) for item in assignment.questions]
    # Most cells and many prompts are the same for everyone, and are stored once.
    cell_places: dict[Hashable, int] = {}
    prompt_places: dict[str, int] = {}
    stored_cells: dict[int, object] = {}
    sheets = []
    for student in assignment.sheets or [""]:
        seed = assignment.for_student(student).seed
        notebook = worksheet(
            assignment, assignment.title, solved=False, student=student, named=False
        )
        places = [_place(cell_places, (cell.id, cell.source)) for cell in notebook.cells]
        stored_cells |= dict(zip(places, notebook.pop("cells"), strict=True))
        prompts = [_place(prompt_places, item.question(seed)) for item in assignment.questions]
        sheets.append(
            {
                "tag": assignment.tag(student),
                "initials": _initials(assignment.sheets[student].name) if student else "",
                "notebook": notebook,
                "cells": places,
                "prompts": prompts,
            }
        )
    data = {
        "title": assignment.title,
        "words": catalogues.read(assignment.language, "code/grading.homework.static"),
        "salt": assignment.tag(),
        "directory": _directory(assignment) if assignment.sheets else None,
        "questions": questions,
        "sheets": sheets,
        "cells": list(stored_cells.values()),
        "prompts": [markup.to_html(text) for text in prompt_places],
    }
    return _TEMPLATES.get_template("page.html").render(
        data=data,
        points=cells.points(assignment.questions),
        imports={"imports": dict(map(_inlined, sorted(STATIC.glob("*.mjs"))))},
        mathjax=markup.mathjax(),
    )


def loose_key(text: str) -> str:
    """The same whatever the case, accents, order of words or leading zeros. See sign-in.mjs."""
    letters = unicodedata.normalize("NFKD", text)
    bare = "".join(sign for sign in letters if not unicodedata.category(sign).startswith("M"))
    words = re.findall(r"[^\W_]+", bare.lower())
    return " ".join(sorted(word.lstrip("0") or "0" for word in words))


def _directory(assignment: Assignment) -> dict[int, list[int]]:
    """For the checksum of each id and name, the sheets that it may mean."""
    found = defaultdict(list)
    for place, (student, sheet) in enumerate(assignment.sheets.items()):
        unspaced = "".join(sheet.name.split())
        spellings = [student, *sheet.other_ids, sheet.name, unspaced]
        if HAN.match(sheet.name):  # In China the two are usually given together.
            spellings += [student + unspaced, unspaced + student]
        for key in sorted({f"={student}", *map(loose_key, spellings)} - {""}):
            found[zlib.crc32(f"{assignment.tag()}/{key}".encode())].append(place)
    return found


def _initials(name: str) -> str:
    """Enough for a student to notice that a mistyped id has opened a classmate's worksheet."""
    if HAN.match(name):
        return name[0]
    surname, _, given = name.rpartition(",")
    return " ".join(f"{word[0]}." for word in f"{given} {surname}".split())


def _place(places: dict[Any, int], item: Hashable) -> int:
    return places.setdefault(item, len(places))


def _question(exercise: Exercise, assignment: Assignment) -> dict[str, Any]:
    checked = has_check(exercise, assignment)
    return {
        "id": exercise.id,
        "name": exercise.name,
        "title": exercise.title,
        "worth": cells.points([exercise]) + origin(exercise),
        "checked": checked,
        "steps": list(exercise.steps) if checked else [],
        **_field(exercise),
    }


def _field(exercise: Exercise) -> dict[str, Any]:
    match exercise:
        case Written():
            return {"kind": "written"}
        case Choice():
            return {"kind": "choice"}
        case Function():
            parts = [part.id for part in getattr(exercise, "parts", ())]
            return {"kind": "code", "starter": exercise.starter(), "parts": parts}
        case Number():
            shape: Any = np.shape(exercise.solution(exercise.variant(0)))
        case Construction():
            shape = exercise.shape
        case _:
            return {"kind": "code", "starter": exercise.starter(), "parts": []}
    wanted = describe(shape)
    if exercise.names:
        wanted = tr("{wanted}: {names}", wanted=wanted, names=listed(exercise.names))
    form = {"shape": shape, "names": exercise.names, "units": exercise.units}
    return {"kind": "numbers", "wanted": wanted, "form": form}


def _inlined(module: Path) -> tuple[str, str]:
    """An entry of an import map. A page opened from a file may not fetch modules."""
    source = module.read_text(encoding="utf-8").replace('from "./', 'from "')
    return module.name, f"data:text/javascript;base64,{base64.b64encode(source.encode()).decode()}"
