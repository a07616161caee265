"""A chapter's cells in the reader's own Python. The page calls `plan`, then `run` for each cell.

A cell starts from copies of what the cells that it needs left behind. So it gives the same result
whatever ran in between, as if the notebook had been run from the top.
"""

import ast
import builtins
import contextlib
import copy
import functools
import io
import linecache
import sys
import traceback
import warnings
from types import ModuleType
from typing import Any

from svmlib.language import tr
from svmlib.site.browser.cells import imports
from svmlib.site.browser.cells.names import Names, Place, names_in, places
from svmlib.site.browser.cells.stand_ins import pyplot

MOST_LETTERS, MOST_LINES, MOST_PICTURES = 20_000, 500, 24

_main = ModuleType("__main__")  # One namespace for all, since functions remember theirs.
_left: dict[int, tuple[list[str], dict[str, Any]]] = {}  # For each cell: the code, and its names.


class Output(io.TextIOBase):
    """Text and pictures in the order of their making, up to a limit."""

    def __init__(self) -> None:
        self.parts: list[dict[str, str]] = []
        self._letters = self._lines = self._pictures = 0
        self._is_full = False

    def write(self, text: str) -> int:
        if text and not self._is_full:
            kept = text[: MOST_LETTERS - self._letters]
            kept = "\n".join(kept.split("\n")[: MOST_LINES - self._lines + 1])
            self._letters, self._lines = self._letters + len(kept), self._lines + kept.count("\n")
            self._add_text(kept)
            if kept != text:
                self._cut()
        return len(text)

    def draw(self, picture: str) -> None:
        self._pictures += 1
        if self._pictures > MOST_PICTURES and not self._is_full:
            self._cut()
        if not self._is_full:
            self.parts.append({"picture": picture})

    def _cut(self) -> None:
        self._add_text(f"\n{tr('… The rest of the output is left out.')}\n")
        self._is_full = True

    def _add_text(self, text: str) -> None:
        if not self.parts or "text" not in self.parts[-1]:
            self.parts.append({"text": ""})
        self.parts[-1]["text"] += text
        if page := sys.modules.get("svm_page"):
            page.printed(text)


def plan(request: dict[str, Any]) -> dict[str, Any]:
    """What each cell needs as they now stand, and which must run for `request["cell"]`."""
    sources, found = request["sources"], _places(request)
    needs = found[request["cell"]].needs
    outdated = [k for k in needs if k not in _left or _left[k][0] != _code(k, sources, found)]
    edited = [k for k, source in enumerate(sources) if source != request["originals"][k]]
    return {
        "needs": [place.needs for place in found],
        "run": [*outdated, request["cell"]],
        # Once such code is changed again, only a new Python is rid of what it did.
        "spoiling": [k for k in edited if _may_change_a_module(sources[k], found[k])],
    }


def run(request: dict[str, Any]) -> dict[str, Any]:
    """Run one cell, whose needs have run. `sources` are the page's, and `originals` the book's."""
    _prepare()
    cell, sources, found = request["cell"], request["sources"], _places(request)
    tolerated = {name.partition(".")[0] for name in _book_imports(tuple(request["originals"]))}
    own = {"__import__": imports.importer(tolerated), "input": _no_input, "display": _display}
    namespace = vars(_main)
    namespace.clear()
    namespace |= {"__name__": "__main__", "__builtins__": vars(builtins) | own}
    namespace |= _copied({k: v for need in found[cell].needs for k, v in _left[need][1].items()})
    before, output = dict(namespace), Output()
    _left.pop(cell, None)
    reply: dict[str, Any] = {"output": output.parts}
    filename = f"<cell {cell + 1}>"
    with (
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(output),
        warnings.catch_warnings(),
        pyplot.showing(output.draw),
    ):
        warnings.showwarning = lambda message, kind, *_: print(f"{kind.__name__}: {message}")
        try:
            _execute(sources[cell], filename, namespace)
        except BaseException as error:  # Even SystemExit can only be the reader's own.
            if _can_be_fetched(error):
                raise
            return reply | _describe(error, filename)
    changed = found[cell].writes | {k for k, v in namespace.items() if before.get(k, own) is not v}
    _left[cell] = _code(cell, sources, found), {k: namespace[k] for k in changed & namespace.keys()}
    return reply


@functools.cache
def _prepare() -> None:
    imports.install()
    sys.modules["__main__"] = _main


@functools.lru_cache(maxsize=256)
def _names(source: str, original: str) -> Names:
    """A cell that cannot be read keeps its place, so that it fails the cells that need it."""
    for text in (source, original):
        with contextlib.suppress(SyntaxError, ValueError, RecursionError):
            return names_in(text)
    return Names()


def _places(request: dict[str, Any]) -> list[Place]:
    return places(list(map(_names, request["sources"], request["originals"])))


def _may_change_a_module(source: str, place: Place) -> bool:
    return bool(_names(source, "").may_change & place.imports.keys()) or "setattr" in source


def _book_imports(originals: tuple[str, ...]) -> list[str]:
    return [name for source in originals for name in _names(source, source).imports.values()]


def _code(cell: int, sources: list[str], found: list[Place]) -> list[str]:
    return [sources[k] for k in (*found[cell].needs, cell)]


def _copied(values: dict[str, Any]) -> dict[str, Any]:
    memo: dict[int, Any] = {id(module): module for module in sys.modules.values()}
    for name, value in values.items():
        with contextlib.suppress(Exception):  # A generator or an open file is shared instead.
            values[name] = copy.deepcopy(value, memo)
    return values


def _execute(source: str, filename: str, namespace: dict[str, Any]) -> None:
    """As in a notebook, a last expression is shown, and so are the plots that are still open."""
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    tree = ast.parse(source, filename)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, filename, "exec"), namespace)
    if isinstance(last, ast.Expr):
        value = eval(compile(ast.Expression(last.value), filename, "eval"), namespace)
        if value is not None and not source.rstrip().endswith(";"):
            _display(value)
    pyplot.show()


def _display(*values: object) -> None:
    for value in values:
        print(repr(value))


def _no_input(prompt: str = "") -> str:
    raise RuntimeError(tr("input() has nobody to ask here. Put the value in the code."))


def _can_be_fetched(error: BaseException) -> bool:
    """If so, the worker fetches the package and makes the call again."""
    page = sys.modules.get("svm_page")
    return isinstance(error, ImportError) and page is not None and page.can_fetch(str(error))


def _describe(error: BaseException, filename: str) -> dict[str, Any]:
    """The error with the reader's own lines that led to it, and the last of those in this cell."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename[:6] == "<cell "]
    line = next((f.lineno for f in reversed(frames) if f.filename == filename), None)
    steps = [
        tr("Line {number}: {code}", number=f.lineno, code=f.line)
        if f.filename == filename
        else tr("In an earlier cell, line {number}: {code}", number=f.lineno, code=f.line)
        for f in frames[:2] + frames[2:][-2:]
    ]
    *where, message = traceback.format_exception_only(error)
    if isinstance(error, SyntaxError) and error.filename == filename:
        line = error.lineno
        steps = [tr("Line {number}:", number=line), "".join(where[1:]).rstrip()]
    elif where:  # Notes follow the message, such as Pyodide's on installing packages.
        message = "".join([*where, message]) if isinstance(error, SyntaxError) else where[0]
    message = message.replace(f"{type(error).__module__}.", "", 1).strip()
    if isinstance(error, ModuleNotFoundError):
        message = tr(
            "{error}. The browser has NumPy and svmlib; for more, use the chapter's notebook.",
            error=message,
        )
    return {"error": "\n".join([*steps, message[:2000]]), "line": line}
