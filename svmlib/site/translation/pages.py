"""A page of the book in another language. What has no translation stays in English."""

import copy
import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from svmlib.grading.catalogue import chapters
from svmlib.grading.kinds.exercise import Result
from svmlib.grading.practice.cells import METADATA_KEY, chapter_cells
from svmlib.language import ENGLISH, catalogues, speaking
from svmlib.site.translation.anchors import Anchors
from svmlib.site.translation.layout import LOCALES
from svmlib.site.translation.passages import Translator, translate_markdown

NAMES = re.compile(r"(?m)^(title: |author: | *- caption: )(.+)")


class Translation:
    """Translates by one catalogue, and keeps the passages that the catalogue lacks."""

    def __init__(self, language: str, name: str) -> None:
        self.language, self.lacking = language, set[str]()
        self._known = catalogues.read(language, name)

    def __call__(self, passage: str) -> str:
        if passage not in self._known:
            self.lacking.add(passage)
        return self._known.get(passage, passage)


def translated_page(page: Path, language: str) -> str:
    """The text of a notebook or a Markdown file."""
    if page.suffix == ".ipynb":
        notebook = translated_notebook(nbformat.read(page, 4), page.stem, language)
        return nbformat.writes(notebook) + "\n"
    translate = Translation(language, f"chapters/{page.stem}")
    return translated_text(page.read_text(encoding="utf-8"), translate)


def translated_text(english: str, translate: Translator) -> str:
    return Anchors().carry(english, translate_markdown(english, translate))


def translated_notebook(english: NotebookNode, stem: str, language: str) -> NotebookNode:
    """The code is the English notebook's, after one more cell that chooses the language."""
    notebook = translated_cells(english, stem, Translation(language, f"chapters/{stem}"))
    kinds = [cell.cell_type for cell in notebook.cells]
    if "code" in kinds:
        cell = _language_cell(language)
        if notebook.nbformat_minor < 5:  # Cells had no ids then.
            del cell["id"]
        notebook.cells.insert(kinds.index("code"), cell)
    return notebook


def translated_cells(english: NotebookNode, stem: str, translate: Translation) -> NotebookNode:
    """A copy of the notebook with each cell in its place."""
    notebook, language, anchors = copy.deepcopy(english), translate.language, Anchors()
    pairs = zip(_exercise_cells(stem, ENGLISH), _exercise_cells(stem, language), strict=True)
    exercises = {(cell.id, cell.source): translated.source for cell, translated in pairs}
    blank_verdicts = {_blank_verdict(ENGLISH): _blank_verdict(language)}
    for cell in notebook.cells:
        source = cell.source
        if (key := (cell.get("id"), source)) in exercises:
            cell.source = exercises[key]
            for output in cell.get("outputs", ()):
                if output.output_type == "stream":
                    output.text = blank_verdicts.get(output.text, output.text)
        else:
            _translate_cell(cell, translate)
        if cell.cell_type == "markdown" and "remove-cell" not in cell.metadata.get("tags", ()):
            cell.source = anchors.carry(source, cell.source)
    return notebook


def translated_settings(settings: str, language: str) -> str:
    """_config.yml or _toc.yml for a folder of translated pages. Its comments stay."""
    translate = Translation(language, "contents")
    settings = NAMES.sub(lambda line: line[1] + translate(line[2]), settings)
    own = rf"\1language: {LOCALES[language]}\n\1svm_written_in: {language}"
    return re.sub(rf"(?m)^( +)language: {ENGLISH}$", own, settings)


def passages_of(page: Path) -> list[str]:
    """What the page's catalogue must hold, in reading order. Exercises have their own."""
    found: list[str] = []

    def note(passage: str) -> str:
        found.append(passage)
        return passage

    if page.suffix == ".ipynb":
        generated = {cell.id for cell in _exercise_cells(page.stem, ENGLISH)}
        for cell in nbformat.read(page, 4).cells:
            if cell.get("id") not in generated:
                _translate_cell(cell, note)
    else:
        translate_markdown(page.read_text(encoding="utf-8"), note)
    return found


def _translate_cell(cell: NotebookNode, translate: Translator) -> None:
    if cell.cell_type == "markdown":
        cell.source = translate_markdown(cell.source, translate)
    if "alt" in cell.metadata:
        cell.metadata.alt = [translate(description) for description in cell.metadata.alt]
    options = cell.metadata.get("mystnb", {})
    for prompt in ("code_prompt_show", "code_prompt_hide"):
        if prompt in options:
            options[prompt] = translate(options[prompt])


def _exercise_cells(stem: str, language: str) -> list[NotebookNode]:
    with speaking(language):
        return chapter_cells(stem) if stem in chapters() else []


def _blank_verdict(language: str) -> str:
    with speaking(language):
        return f"{Result('unanswered')}\n"


def _language_cell(language: str) -> NotebookNode:
    code = f'from svmlib import use_language\n\nuse_language("{language}")'
    metadata = {"tags": ["remove-cell"], METADATA_KEY: {"language": language}}
    return nbformat.v4.new_code_cell(code, id="language", metadata=metadata)
