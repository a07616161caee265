"""Finding exercises: the book's, by chapter or by id, and an instructor's, in a file."""

import difflib
import functools
import hashlib
import importlib
import runpy
import sys
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType

from svmlib.grading.errors import GradingError
from svmlib.grading.kinds.exercise import Exercise
from svmlib.grading.kinds.function import describe_error
from svmlib.grading.kinds.written import Written
from svmlib.grading.translating import E, translated
from svmlib.language import ENGLISH, current_language, speaking, tr
from svmlib.language.joining import sentences

PACKAGE = "svmlib.exercises"


def chapters() -> dict[str, list[Exercise]]:
    """The book's exercises under the names of their chapters, in reading order.

    Like all that is found in the book, they are worded in the current language.
    """
    return _chapters(current_language())


def written() -> dict[str, list[Written]]:
    """The book's written questions, by chapter. They are for homework, so no chapter shows them."""
    return _written(current_language())


def projects() -> dict[str, Exercise]:
    """The appendix's projects, by id. They download their data, so no page can check them."""
    return {item.id: item for item in _listed("projects", current_language())}


def book() -> dict[str, Exercise]:
    return {exercise.id: exercise for exercises in chapters().values() for exercise in exercises}


def find(exercise_id: str) -> Exercise:
    if exercise_id in book():
        return book()[exercise_id]
    if exercise_id in _written_by_id():
        return _written_by_id()[exercise_id]
    if exercise_id in projects():
        return projects()[exercise_id]
    absent = tr("The book has no exercise called {name!r}.", name=exercise_id)
    raise _unknown(absent, exercise_id, [*book(), *_written_by_id(), *projects()])


def select(name: str, with_written: bool = False) -> list[Exercise]:
    """The exercises meant by a chapter's name, number or notebook, or by an exercise's id."""
    numbered = {str(number): chapter for number, chapter in enumerate(chapters(), start=1)}
    key = Path(name).name.removesuffix(".ipynb").replace("_", "-").lower()
    key = numbered.get(key, key)
    if key in chapters():
        return [*chapters()[key], *(written()[key] if with_written else ())]
    if key in (ids := [*book(), *_written_by_id(), *projects()]):
        return [find(key)]
    absent = tr("The book has no chapter or exercise called {name!r}.", name=name)
    raise _unknown(absent, name, [*chapters(), *ids])


def chapter_number(exercise: Exercise) -> int | None:
    """None for an instructor's own exercise, even if it has an id of the book's."""
    for number, (chapter, exercises) in enumerate(_chapters(ENGLISH).items(), start=1):
        candidates = _written(ENGLISH)[chapter] if isinstance(exercise, Written) else exercises
        if any(exercise.original is item for item in candidates):
            return number
    return None


def load(path: Path) -> list[Exercise]:
    """The list called EXERCISES in a Python file.

    Its relative imports find the files kept with it, then those beside it, then the book's.
    """
    if not path.is_file():
        raise GradingError(tr("There is no file {path}.", path=path))
    for name in _submodules(path):
        del sys.modules[name]
    package = sys.modules[_package(path)] = ModuleType(_package(path))
    folders = [imports_folder(path).resolve(), path.resolve().parent]
    package.__path__ = [*map(str, folders), *importlib.import_module(PACKAGE).__path__]
    importlib.invalidate_caches()
    # Cached bytecode would litter the folder, and can hide an edit made within a second.
    writing, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        exercises = runpy.run_path(str(path), run_name=f"{package.__name__}.__file").get(
            "EXERCISES"
        )
    except Exception as error:
        problem = describe_error(error, str(path))
        raise GradingError(tr("{name} raised {error}", name=path, error=problem)) from error
    finally:
        sys.dont_write_bytecode = writing
    if not (isinstance(exercises, list) and all(isinstance(item, Exercise) for item in exercises)):
        raise GradingError(tr("{path} must define EXERCISES, a list of exercises.", path=path))
    # The instructor's own stay as they are written, but the file may list some of the book's.
    return [find(item.id) if chapter_number(item) else item for item in exercises]


def imports_folder(path: Path) -> Path:
    """Where an assignment keeps the files that its copy of a module imports."""
    return path.with_suffix(".imports")


def imported_by(path: Path) -> dict[Path, Path]:
    """The files that a loaded file imported relatively, each under its name in the package."""
    files = {}
    for name in _submodules(path):
        if source := getattr(sys.modules[name], "__file__", None):
            parts = name.split(".")[1:]
            folders = parts if hasattr(sys.modules[name], "__path__") else parts[:-1]
            files[Path(*folders, Path(source).name)] = Path(source)
    return files


@functools.cache
def _chapters(language: str) -> dict[str, list[Exercise]]:
    names = importlib.import_module(PACKAGE).CHAPTERS
    return {chapter: _listed(chapter.replace("-", "_"), language) for chapter in names}


@functools.cache
def _listed(module: str, language: str) -> list[Exercise]:
    return _worded(importlib.import_module(f"{PACKAGE}.{module}").EXERCISES, language)


@functools.cache
def _written(language: str) -> dict[str, list[Written]]:
    questions = importlib.import_module(f"{PACKAGE}.written").QUESTIONS
    return {chapter: _worded(own, language) for chapter, own in questions.items()}


def _worded(exercises: list[E], language: str) -> list[E]:
    with speaking(language):
        return exercises if language == ENGLISH else list(map(translated, exercises))


def _written_by_id() -> dict[str, Written]:
    return {question.id: question for questions in written().values() for question in questions}


def _package(path: Path) -> str:
    return f"own_exercises_{hashlib.sha256(bytes(path.resolve())).hexdigest()[:8]}"


def _submodules(path: Path) -> list[str]:
    prefix = f"{_package(path)}."
    return [name for name in sys.modules if name.startswith(prefix)]


def _unknown(absent: str, name: object, known: Iterable[str]) -> GradingError:
    guesses = difflib.get_close_matches(str(name), list(known), n=1)
    if guesses:
        return GradingError(sentences(absent, tr("Did you mean {guess}?", guess=guesses[0])))
    return GradingError(sentences(absent, tr("`svmlib assign --list` shows them all.")))
