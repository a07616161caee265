"""Checking what a reader typed into the website. This runs in the browser's worker."""

import io
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import asdict
from functools import partial
from typing import Any

from svmlib.grading.catalogue import find
from svmlib.grading.kinds.exercise import Result, fresh_namespace
from svmlib.grading.kinds.function import Function, describe_error
from svmlib.grading.kinds.typed.chinese import full_width_advice
from svmlib.grading.practice.isolation import ReplacedError, may_leave_traces, run_cleanly
from svmlib.language import tr

FILENAME = "<your code>"
MAX_PRINTED = 4000


class Printed(io.StringIO):
    """Keeps the start of what is printed, and drops the rest."""

    def write(self, text: str) -> int:
        room = MAX_PRINTED - self.tell()
        if room >= 0:
            super().write(text if len(text) <= room else text[:room] + "\n" + tr("… and more"))
        return len(text)


def check_typed(request: dict[str, Any]) -> dict[str, Any]:
    """Judge `request["answer"]`, which is source code if the exercise asks for a function.

    `request["others"]` holds the answers to other exercises, by id, and homework gives its
    `request["seed"]`. In the reply, `spoilt` says that this Python should not be used again.
    """
    exercise, answer = find(request["id"]), request["answer"]
    seed = request.get("seed", 0)
    if not isinstance(exercise, Function):
        return _reply(exercise.judge(answer, seed))
    judge = partial(exercise.judge_in, seed=seed)
    others = request.get("others", {})
    # An exercise that builds on earlier ones sees the reader's answers to them, as in a notebook.
    earlier = [
        others[part.id]
        for part in getattr(exercise, "parts", ())
        if others.get(part.id, "").strip() not in ("", part.starter(), part.original.starter())
    ]
    reply = _run_code(answer, earlier, judge, exercise.steps)
    if earlier and reply["status"] == "wrong":  # The fault may lie in anything that they define.
        alone = _run_code(answer, [], judge, exercise.steps)
        reply = alone if alone["status"] == "correct" else reply
    return reply | {"spoilt": any(map(may_leave_traces, [answer, *earlier]))}


def run_typed(source: str, earlier: list[str]) -> dict[str, Any]:
    """Only run the code, after the `earlier` answers. Its status is "ran" if it raised nothing."""
    reply = _run_code(source, earlier, lambda _: Result("correct"), ())
    if reply["status"] == "correct":
        silent = tr("It ran, and printed nothing. To try a function, call it inside print(…).")
        reply |= {"status": "ran", "detail": tr("It printed:") if reply["printed"] else silent}
    return reply | {"spoilt": any(map(may_leave_traces, [source, *earlier]))}


def _reply(result: Result, line: int | None = None, printed: str = "") -> dict[str, Any]:
    return asdict(result) | {"line": line, "printed": printed, "spoilt": False}


def _run_code(
    source: str, earlier: list[str], judge: Callable[[dict], Result], steps: Sequence[str]
) -> dict[str, Any]:
    namespace, printed, line = _namespace(earlier), Printed(), None

    def run() -> Result:
        exec(compile(source, FILENAME, "exec"), namespace)
        return judge(namespace)

    try:
        with redirect_stdout(printed), redirect_stderr(printed):
            result = run_cleanly(run)
    except SyntaxError as error:
        result = Result("unreadable", _syntax_error(error), full_width_advice(source))
        line = error.lineno
    except ReplacedError as error:
        detail = tr(
            "Your code replaces {name}, which the checker needs. It has been put back.", name=error
        )
        result = Result("wrong", detail, tr("Assign only to names of your own."))
    except BaseException as error:  # even KeyboardInterrupt can only be the reader's own here
        detail = tr("Your code raised {error}", error=describe_error(error, FILENAME))
        result = Result("wrong", detail, steps=steps)
    return _reply(result, line, printed.getvalue())


def _namespace(earlier: list[str]) -> dict[str, Any]:
    """What the earlier answers define. One that cannot be run leaves nothing, and is lent."""
    namespace = fresh_namespace() | {"input": _no_input}
    for source in earlier:
        before = dict(namespace)
        try:
            with redirect_stdout(Printed()), redirect_stderr(Printed()):
                run_cleanly(partial(exec, source, namespace))
        except BaseException:
            namespace.clear()
            namespace.update(before)
    return namespace


def _no_input(prompt: str = "") -> str:
    raise RuntimeError(tr("input() has nobody to ask here. Use the function's arguments."))


def _syntax_error(error: SyntaxError) -> str:
    where = tr("{error} on line {line}", error=type(error).__name__, line=error.lineno or 1)
    message = f"{where}: {error.msg}"
    if not error.text:
        return message
    return f"{message}\n{error.text.rstrip()}\n{'^':>{max(error.offset or 1, 1)}}"
