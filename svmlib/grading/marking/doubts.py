"""Whether an exercise may have lost its points for a reason other than the student's answer."""

import re
from collections.abc import Iterator, Mapping

from svmlib.grading.kinds.exercise import Exercise, Result
from svmlib.grading.kinds.typed.chinese import full_width_advice
from svmlib.grading.marking import names
from svmlib.grading.marking.submission import Cell, Submission
from svmlib.language.phrases import Phrase

# What right code meets on another machine: other modules, versions, files, keyboard and memory.
_CIRCUMSTANCE = re.compile(
    r"\b(ModuleNotFound|Import|OS|FileNotFound|[A-Z]\w+ADirectory|Permission|Connection\w*|URL"
    r"|HTTP|Unicode\w+|StdinNotImplemented|EOF|Usage|Memory)Error\b"
    r"|module '[\w.]+' has no attribute|was removed in|\b(used|wrote) more than \d+ MB"
)
_UNDEFINED = re.compile(r"NameError.*name '(\w+)' is not defined")
_PLACEHOLDER = re.compile(r"""(=|\breturn) *["']?\.\.\.""")


def doubts(
    exercise: Exercise, result: Result, submission: Submission, failures: Mapping[Cell, str]
) -> Iterator[str]:
    """Reasons for a person to look at an answer that did not pass, the likeliest first.

    `failures` has what each failed cell did: "raised …", or the limit that it broke.
    """
    own = [cell.source for cell in failures if exercise.name in names.set_by(cell.source)]
    if any(map(full_width_advice, own)):
        yield Phrase("its code has full-width characters, and may be right apart from them")
    needed = names.needed_for(exercise.name, (cell.source for cell in submission.cells))
    for cell, failure in failures.items():
        matters = names.set_by(cell.source) & needed or names.may_set_anything(cell.source)
        if matters and not _is_own_slip(cell, failure, needed, submission):
            yield Phrase(
                "it may depend on {cell}, which {failure}", cell=cell.label, failure=failure
            )
    if trouble := _CIRCUMSTANCE.search(result.detail):
        what = getattr(result.detail, "values", {}).get("reason", trouble[0])
        yield Phrase(
            "it met something that may differ on the student's machine ({what})", what=what
        )
    if result.status == "unreadable":
        yield Phrase("the answer is in a form that the grader cannot read")
    yield from _not_run(exercise, result, submission, needed)
    setters = [cell for cell in submission.code if exercise.name in names.set_by(cell.source)]
    last_run = max(setters, key=lambda cell: cell.count, default=None)
    if last_run and last_run.count > setters[-1].count:
        yield Phrase(
            "the student last ran {cell}, but {other} replaces it",
            cell=last_run.label,
            other=setters[-1].label,
        )


def _is_own_slip(cell: Cell, failure: str, needed: set[str], submission: Submission) -> bool:
    """Whether the answer's own code raised, as it would have anywhere."""
    if cell.ran_cleanly or not failure.startswith("raised") or _CIRCUMSTANCE.search(failure):
        return False
    if names.may_set_anything(cell.source):
        return False
    undefined = _UNDEFINED.search(failure)
    if undefined and any(undefined[1] in names.set_by(c.source) for c in submission.cells):
        return False
    body = names.statements(cell.source)
    if body is None:
        return len(names.set_by(cell.source) & _top_level_words(cell.source)) == 1
    # Code that the answer does not need must not stand before code that it does.
    is_needed = [bool(names.set_in(statement) & needed) for statement in body]
    return is_needed == sorted(is_needed, reverse=True)


def _top_level_words(source: str) -> set[str]:
    return set(re.findall(r"(?m)^(?:def +)?(\w+)", source))


def _not_run(
    exercise: Exercise, result: Result, submission: Submission, needed: set[str]
) -> Iterator[str]:
    """Work that is written down, but is not what the grader found under the answer's name."""
    in_code = {name for cell in submission.code for name in names.set_by(cell.source)}
    undefined = set(_UNDEFINED.findall(result.detail))
    for cell in submission.cells:
        sets = names.set_by(cell.source)
        holds_answer = exercise.name in sets or cell.exercise == exercise.id
        if not cell.source.strip() or (holds_answer and _is_starter(cell, exercise)):
            continue
        if cell.kind != "code":
            is_code = names.statements(cell.source) is not None
            if holds_answer or sets & (needed - in_code if is_code else undefined):
                yield Phrase(
                    "{cell} seems to hold work on it, but only code cells are run", cell=cell.label
                )
        elif holds_answer and result.status == "unanswered":
            yield Phrase(
                "{cell} seems to answer it, but {name} has no answer at the end",
                cell=cell.label,
                name=exercise.name,
            )


def _is_starter(cell: Cell, exercise: Exercise) -> bool:
    """Whether it is as handed out, by this version or by one with other comments."""
    body, starter = names.statements(cell.source), names.statements(exercise.starter()) or []
    if body is None or not _PLACEHOLDER.search(cell.source):
        return False
    sizes = [[len(getattr(item, "body", ())) for item in items] for items in (body, starter)]
    return sizes[0] == sizes[1]
