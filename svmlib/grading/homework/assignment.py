"""An assignment: which exercises, whose numbers, and the record that keeps them for grading."""

import hashlib
import itertools
import json
import re
import secrets
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from svmlib.grading import catalogue
from svmlib.grading.errors import GradingError
from svmlib.grading.homework.traits import Traits
from svmlib.grading.kinds.exercise import Exercise, show
from svmlib.grading.kinds.written import Written
from svmlib.language import ENGLISH, LANGUAGES, current_language, speaking, tr, translatable

RECORD = "assignment.json"
VERSION = 3
"""Version 3 adds the language. An English record does without, and stays version 2."""
TITLE = translatable("Support vector machines")
TRIES_FOR_NEW_NUMBERS = 10

_TAG = re.compile(r"\bsheet-[0-9a-f]{10}\b")


@dataclass(frozen=True)
class Sheet:
    """One student's worksheet."""

    name: str
    seed: int
    fingerprint: str
    other_ids: Sequence[str] = ()
    """Such as a login. Students seldom know the id that a course system keeps for them."""


@dataclass(frozen=True)
class Assignment:
    exercises: list[Exercise]
    """Those that a program marks."""
    seed: int
    secret: str = ""
    """Picks the inputs on which functions are graded, and the tags. No worksheet holds it."""
    modules: tuple[Path, ...] = ()
    """The files that define the instructor's own exercises."""
    written: tuple[Written, ...] = ()
    title: str = TITLE
    exam: bool = False
    sheets: Mapping[str, Sheet] = field(default_factory=dict)
    """By the roster's id. Without a roster there are none, and everyone has `seed`."""
    language: str = field(default_factory=current_language)
    """Of the book's exercises in it, and of all that is written for it."""

    @classmethod
    def choose(
        cls,
        names: Sequence[str],
        seed: int,
        *,
        title: str = TITLE,
        exam: bool = False,
        with_written: bool = False,
    ) -> Self:
        """From chapters, ids of exercises and Python files, in the order given."""
        chosen: dict[int, Exercise] = {}
        modules = {name: Path(name).resolve() for name in names if name.endswith(".py")}
        for name in dict.fromkeys(names):
            if name in modules:
                chosen |= {id(item): item for item in catalogue.load(Path(name))}
            else:
                chosen |= {id(item): item for item in catalogue.select(name, with_written)}
        if not chosen:
            raise GradingError(
                tr("Name a chapter, an exercise or a file that has some. See --list.")
            )
        _refuse_clashes(list(chosen.values()))
        for exercise in chosen.values():
            if left_out := [p.id for p in getattr(exercise, "parts", ()) if id(p) not in chosen]:
                raise GradingError(
                    tr(
                        "{id} builds on {names}. Set them too.",
                        id=exercise.id,
                        names=", ".join(left_out),
                    )
                )
        exercises, written = _split(list(chosen.values()))
        # A seed that someone chose is small enough to be found by trying.
        seed = secrets.randbits(128) if exam else seed
        secret, title = secrets.token_hex(16), tr(TITLE) if title == TITLE else title
        return cls(exercises, seed, secret, tuple(modules.values()), written, title, exam)

    @classmethod
    def read(cls, folder: Path) -> Self:
        with speaking(language_of(folder)):
            return cls._read(folder)

    @classmethod
    def _read(cls, folder: Path) -> Self:
        path = folder / RECORD
        if not path.is_file():
            raise GradingError(
                tr(
                    "{folder} has no {record}. Name the folder that `svmlib assign` wrote "
                    "first, and the submissions second.",
                    folder=folder,
                    record=RECORD,
                )
            )
        try:
            record = json.loads(path.read_bytes())
            if record["version"] == 1:
                record |= {"title": TITLE, "exam": False, "students": {}}
            elif record["version"] not in (2, VERSION):
                raise GradingError(
                    tr(
                        "{path} has version {record}. Upgrade svmlib.",
                        path=path,
                        record=record["version"],
                    )
                )
            modules = tuple(folder.resolve() / name for name in record["modules"])
            seed, secret, fingerprints = record["seed"], record["secret"], dict(record["exercises"])
            sheets = {key: Sheet(**sheet) for key, sheet in dict(record["students"]).items()}
            title, exam = record["title"], record["exam"]
        except (ValueError, KeyError, TypeError) as error:
            raise GradingError(
                tr("{path} is damaged ({error!r}). Restore it.", path=path, error=error)
            ) from error
        if (language := record.get("language", ENGLISH)) != current_language():
            raise GradingError(
                tr(
                    "{path} is in the language {language!r}. Upgrade svmlib.",
                    path=path,
                    language=language,
                )
            )
        own = {exercise.id: exercise for module in modules for exercise in catalogue.load(module)}
        questions = [own.get(key) or catalogue.find(key) for key in fingerprints]
        for exercise in questions:
            if _fingerprint(exercise, seed) != fingerprints[exercise.id]:
                raise _changed(exercise.id)
        exercises, written = _split(questions)
        return cls(exercises, seed, secret, modules, written, title, exam, sheets)

    def write(self, folder: Path) -> None:
        """Write the record, with a copy of each module, so that the folder stands by itself."""
        copies = [f"modules/{n}-{path.name}" for n, path in enumerate(self.modules, start=1)]
        for module, copy in zip(self.modules, copies, strict=True):
            kept = catalogue.imports_folder(folder / copy)
            files = {kept / name: file for name, file in catalogue.imported_by(module).items()}
            for target, source in {folder / copy: module, **files}.items():
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(source.read_bytes())
        (folder / RECORD).write_text(self.record(copies), encoding="utf-8")

    def record(self, modules: list[str]) -> str:
        record = {
            "version": 2 if self.language == ENGLISH else VERSION,
            **({} if self.language == ENGLISH else {"language": self.language}),
            "title": self.title,
            "exam": self.exam,
            "seed": self.seed,
            "secret": self.secret,
            "modules": modules,
            "exercises": {item.id: _fingerprint(item, self.seed) for item in self.questions},
            "students": {key: asdict(sheet) for key, sheet in self.sheets.items()},
        }
        return json.dumps(record, indent=2) + "\n"

    @property
    def questions(self) -> list[Exercise]:
        """Everything in the worksheet, in its order."""
        return [*self.exercises, *self.written]

    @property
    def possible(self) -> int:
        return sum(exercise.points for exercise in self.questions)

    def with_students(
        self, names: Mapping[str, str], other_ids: Mapping[str, Sequence[str]] | None = None
    ) -> Self:
        """With a sheet for each id that has none, unlike the others where the exercises allow."""
        sheets = dict(self.sheets)
        seeds = {sheet.seed for sheet in sheets.values()}
        taken = {sheet.fingerprint for sheet in sheets.values()}
        for key in sorted(names.keys() - sheets.keys()):
            unused = (seed for seed in self._seeds_for(key) if seed not in seeds)
            others = list((other_ids or {}).get(key, ()))
            for seed in itertools.islice(unused, TRIES_FOR_NEW_NUMBERS):
                sheets[key] = Sheet(names[key], seed, self._fingerprint_of_all(seed), others)
                if sheets[key].fingerprint not in taken:
                    break
            seeds.add(sheets[key].seed)
            taken.add(sheets[key].fingerprint)
        return replace(self, sheets=sheets)

    def for_student(self, key: str | None) -> Self:
        """With that student's seed, if they have a sheet."""
        if key is None or key not in self.sheets:
            return self
        sheet = self.sheets[key]
        if self._fingerprint_of_all(sheet.seed) != sheet.fingerprint:
            raise _changed(tr("An exercise of student {key}", key=key))
        return replace(self, seed=sheet.seed)

    def tag(self, key: str = "") -> str:
        """What a worksheet carries to say whose it is. Nothing can be worked out from it."""
        return "sheet-" + _digest(f"{self.secret}/sheet/{key}")[:10]

    def owner_of(self, notebook_text: str) -> str | None:
        """The id of the student for whom this worksheet was made."""
        tags = Counter(tag for tag in _TAG.findall(notebook_text) if tag in self._owners)
        return self._owners[tags.most_common(1)[0][0]] if tags else self._twin_of(notebook_text)

    def is_foreign(self, notebook_text: str) -> bool:
        """Whether its tag shows it to be a worksheet of another assignment."""
        tags = set(_TAG.findall(notebook_text))
        is_unknown = bool(tags) and tags.isdisjoint({self.tag(), *self._owners})
        return is_unknown and self._twin_of(notebook_text) is None

    def _twin_of(self, notebook_text: str) -> str | None:
        """Whose worksheet it translates. Another run of `assign` wrote it, with other tags."""
        traits, ids = Traits.of(notebook_text), {item.id for item in self.questions}
        has_all = all(
            item.id in traits.exercises or item.name in notebook_text for item in self.questions
        )
        if traits.language == self.language or not (has_all and traits.exercises <= ids):
            return None
        return next((key for key, sheet in self.sheets.items() if sheet.seed == traits.seed), None)

    @cached_property
    def _owners(self) -> dict[str, str]:
        return {self.tag(key): key for key in self.sheets}

    def _seeds_for(self, key: str) -> Iterator[int]:
        for attempt in itertools.count():
            number = int(_digest(f"{self.seed}/{key}/{attempt}")[:32], 16)
            yield number if self.exam else 100_000 + number % 900_000

    def _fingerprint_of_all(self, seed: int) -> str:
        return _digest(" ".join(_fingerprint(item, seed) for item in self.questions))[:12]


def language_of(folder: Path) -> str:
    """That of the assignment in `folder`, or English. `Assignment.read` says what is amiss."""
    try:
        language = json.loads((folder / RECORD).read_bytes())["language"]
        return language if language in LANGUAGES else ENGLISH
    except (OSError, ValueError, LookupError, TypeError):
        return ENGLISH


def _split(questions: list[Exercise]) -> tuple[list[Exercise], tuple[Written, ...]]:
    written = tuple(item for item in questions if isinstance(item, Written))
    return [item for item in questions if not isinstance(item, Written)], written


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _fingerprint(exercise: Exercise, seed: int) -> str:
    """Changes with the numbers that the question shows, but not with its wording."""
    numbers, prompt = vars(exercise.variant(seed)), exercise.original.prompt
    shown = [name for name in sorted(numbers) if f"<<{name}>>" in prompt or name == "order"]
    return _digest(" ".join([exercise.name, *(show(numbers[name]) for name in shown)]))[:12]


def _changed(what: str) -> GradingError:
    return GradingError(
        tr(
            "{what} no longer has the numbers that the worksheet showed. Grade with the "
            "versions of svmlib and of your modules that wrote it.",
            what=what,
        )
    )


def _refuse_clashes(exercises: list[Exercise]) -> None:
    for words in [item.id for item in exercises], [item.name for item in exercises]:
        ((word, count),) = Counter(words).most_common(1)
        if count > 1:
            raise GradingError(
                tr("Two exercises are both called {word}. Rename one, or set only one.", word=word)
            )
