"""The grader's half that runs inside a submission's kernel. It replies through a file."""

import ast
import builtins
import ctypes
import functools
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import Any

from IPython import get_ipython
from IPython.core.error import StdinNotImplementedError, UsageError

import svmlib.grading
from svmlib.grading import catalogue
from svmlib.grading.kinds.exercise import IMPORTS, Exercise
from svmlib.grading.practice.page import Printed
from svmlib.language import use_language

PR_SET_CHILD_SUBREAPER = 36


class _CarryOn(ast.NodeTransformer):
    """Lets a cell go on after a statement that needs what only the student's machine has."""

    NAME = "__svmlib_carry_on__"

    def visit_Module(self, node: ast.Module) -> ast.Module:
        # The last statement stays bare, since its value is the cell's.
        node.body[:-1] = map(self._guarded, node.body[:-1])
        return node

    def _guarded(self, statement: ast.stmt) -> ast.stmt:
        if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
            return statement
        guard = ast.withitem(ast.Name(self.NAME, ast.Load()))
        return ast.copy_location(ast.With([guard], [statement]), statement)

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if not isinstance(error, ImportError | OSError | UsageError | StdinNotImplementedError):
            return False
        _report(error)
        return True


def _report(error: BaseException) -> None:
    get_ipython()._showtraceback(type(error), error, [])


def prepare(largest_file: int) -> None:
    """Make the check cells harmless and the set-up cell unnecessary. Only the answers count."""
    namespace = vars(sys.modules["__main__"])
    exec(IMPORTS, namespace)
    namespace["check"] = vars(svmlib.grading)["check"] = lambda *args, **options: None
    # In a notebook these would end the kernel. sys.exit ends only the cell.
    for scope in namespace, vars(builtins):
        scope.update(exit=sys.exit, quit=sys.exit)
    shell: Any = get_ipython()
    shell.InteractiveTB.set_mode("Minimal")  # nobody reads the traceback, and it is slow to make
    shell.show_usage_error = _report  # or an unknown magic would fail unseen
    vars(builtins)[_CarryOn.NAME] = carry_on = _CarryOn()
    shell.ast_transformers.append(carry_on)
    _confine(largest_file)


def _confine(largest_file: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
        if soft == resource.RLIM_INFINITY or soft > largest_file:
            resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, hard))
    if sys.platform == "linux":
        # An orphan becomes the kernel's child, so that the grader still counts it and ends it.
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))


def survey(reply: str, names: list[str], language: str) -> None:
    """Report whether the cells defined any answer, and whether they loaded the book's."""
    facts = {
        "any_answer": any(name in vars(sys.modules["__main__"]) for name in names),
        "loaded_solutions": catalogue.PACKAGE in sys.modules,
    }
    use_language(language)  # The cells are done, and may have chosen another.
    catalogue.book()  # now, so that loading them does not count against an answer's time
    Path(reply).write_text(json.dumps(facts), encoding="utf-8")


def judge(reply: str, exercise_id: str, seed: int, secret: str, modules: list[str]) -> None:
    exercise = _own(*modules).get(exercise_id) or catalogue.find(exercise_id)
    with redirect_stdout(Printed()), redirect_stderr(Printed()):
        result = exercise.judge_in(vars(sys.modules["__main__"]), seed, secret)
    Path(reply).write_text(json.dumps(asdict(result)), encoding="utf-8")


@functools.cache
def _own(*modules: str) -> dict[str, Exercise]:
    return {exercise.id: exercise for name in modules for exercise in catalogue.load(Path(name))}
