"""Finding the answers to written questions in a notebook, without trusting its shape."""

import inspect
import re
from typing import Any

from svmlib.grading.homework.assignment import Assignment
from svmlib.grading.kinds.written import PLACEHOLDER
from svmlib.grading.practice.cells import HEADING
from svmlib.grading.wording import HAN
from svmlib.language import ENGLISH, LANGUAGES, catalogues

_WORTH = re.compile(r"\*\d+ \w+( · [^*]+ \d+[^*]*)?\*")
_PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp")


def written_answers(notebook: dict[str, Any], assignment: Assignment) -> dict[str, str]:
    """By id, the Markdown that stands between each written question and the next question.

    It is "" where there is none. Pass the student's own assignment, from `for_student`.
    The worksheet may be in another language than the assignment.
    """
    saved = notebook.get("cells")
    cells = [(cell, _markdown(cell)) for cell in saved] if isinstance(saved, list) else []
    # Reading a catalogue takes a while, and most classes never need one.
    has_chinese = any(HAN.search(text) for _, text in cells)
    languages = [name for name in LANGUAGES if name != ENGLISH and has_chinese]
    headings = [
        (_pattern("## " + heading.format(number="<<number>>", title=title)), item)
        for item in assignment.questions
        for heading in _in_every(languages, HEADING)
        for title in _in_every(languages, item.original.title)
    ]
    found: dict[str, list[str]] = {item.id: [] for item in assignment.written}
    in_prompt: dict[str, str] = {}
    current = ""
    for cell, text in cells:
        first, *lines = text.lstrip().splitlines() or [""]
        asked = next((item for form, item in headings if form.fullmatch(first.rstrip())), None)
        match cell:
            case {"metadata": {"svmlib": {"exercise": str(current)}}}:
                pass
            case _ if asked:
                current = asked.id
                prompts = _in_every(languages, inspect.cleandoc(asked.original.prompt))
                ours = [_WORTH, *(_pattern(line) for p in prompts for line in p.splitlines())]
                shown = asked.question(assignment.seed).splitlines()
                added = [
                    line
                    for line in lines
                    if line not in shown and not any(form.fullmatch(line) for form in ours)
                ]
                in_prompt[current] = "\n".join(added).strip()
                continue
        if current in found and not text.startswith('<details class="svm-solution">'):
            for placeholder in _in_every(languages, PLACEHOLDER):
                text = text.replace(placeholder, "")
            found[current].append(text.strip())
    # Some students type under the question, in the question's own cell.
    return {
        key: "\n\n".join(filter(None, texts)) or in_prompt.get(key, "")
        for key, texts in found.items()
    }


def _in_every(languages: list[str], english: str) -> set[str]:
    """Threads share the current language, so this does not change it."""
    return {english, *(catalogues.messages(name).get(english, english) for name in languages)}


def _pattern(line: str) -> re.Pattern[str]:
    """What the line becomes with any numbers in it."""
    return re.compile(r"[-\d.,/() ]+".join(map(re.escape, re.split(r"<<\w+>>", line))))


def _markdown(cell: object) -> str:
    if not isinstance(cell, dict):
        return ""
    text = _joined(cell.get("source"))
    if cell.get("cell_type") == "code":
        return f"~~~~~~\n{text}\n~~~~~~" if text.strip() else ""
    attachments = cell.get("attachments")
    for name, forms in attachments.items() if isinstance(attachments, dict) else ():
        for kind in _PICTURES:
            if isinstance(forms, dict) and kind in forms:
                address = f"(data:{kind};base64,{''.join(_joined(forms[kind]).split())})"
                for spelling in name, name.replace(" ", "%20"):
                    text = text.replace(f"(attachment:{spelling})", address, 1)
    return text


def _joined(source: object) -> str:
    return "".join(map(str, source)) if isinstance(source, list | str) else ""
