"""Which of a chapter's cells can run in the browser, worked out by the build from their code."""

import ast
import contextlib
import functools
import inspect
import pkgutil
import sys
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import matplotlib.axes
import numpy as np

from svmlib.data.sets.real import WHEELS
from svmlib.language import tr, translatable
from svmlib.site.browser.cells.imports import DRAWING, stand_in
from svmlib.site.browser.cells.names import Names, dotted, names_in, places
from svmlib.site.browser.cells.stand_ins import data
from svmlib.site.browser.cells.stand_ins.axes import Axes

# Code does not show how long it takes. These, by id, take over ten seconds in a browser.
SLOW = {
    "73cbaa53": "tuning: the validation curve on the spam",
    "63d5933c": "tuning: nested cross-validation",
    "81eb6a7c": "scores: two ways with ten digits",
    "aaea2e9f": "generalisation: real labels against tosses",
    "c6243eef": "neural-networks: networks against their tangent kernels",
    "b8d2d176": "losses: tuning three losses on two sets",
    "f305f5f2": "feature-spaces: ridge against the SVM on three sets",
    "938a2d5c": "your-data: the study of an amount",
}

DOWNLOAD = translatable("a download")
SPEED = translatable("more speed than the browser's Python has")
PRESENT = {"numpy", *sys.stdlib_module_names} - {"multiprocessing", "subprocess", "threading"}
PACKAGES = {"sklearn": "scikit-learn", "matplotlib": "Matplotlib", "scipy": "SciPy"}
FOLLOWED = ("svmlib.data.sets.", "svmlib.figures.plots.")  # The rest needs only NumPy.
UNDRAWN = set(dir(matplotlib.axes.Axes)).difference(
    *map(dir, (Axes(), np, np.ndarray, str, dict, list, set)), {"table", "lines", "images", "name"}
)


@dataclass
class Wants:
    """What some code asks of the browser."""

    lacks: set[str] = field(default_factory=set)  # such as "scikit-learn's Perceptron"
    imitated: set[str] = field(default_factory=set)  # scikit-learn's names that have stand-ins
    files: set[str] = field(default_factory=set)  # of `data.SERVED`

    def include(self, other: "Wants") -> None:
        self.lacks |= other.lacks
        self.imitated |= other.imitated
        self.files |= other.files


@dataclass(frozen=True)
class Verdict:
    needs: list[int]
    wants: Wants
    obstacle: str  # A sentence, or "" if the cell can run.


def survey(sources: Sequence[str], ids: Sequence[str]) -> list[Verdict]:
    readable = [_parses(source) for source in sources]
    cells = [names_in(s) if ok else Names() for s, ok in zip(sources, readable, strict=True)]
    verdicts: list[Verdict] = []
    for k, place in enumerate(places(cells)):
        wants = _wants(sources[k], place.imports) if readable[k] else Wants({"Jupyter"})
        if ids[k] in SLOW and not wants.lacks:
            wants.lacks.add(SPEED)
        obstacle = (
            tr("This cell needs {things}.", things=_listed(wants.lacks)) if wants.lacks else ""
        )
        earlier = set[str]().union(*(verdicts[need].wants.lacks for need in place.needs))
        if earlier and not obstacle:
            obstacle = tr("This cell builds on one that needs {things}.", things=_listed(earlier))
        verdicts.append(Verdict(place.needs, wants, obstacle))
    return verdicts


def _parses(source: str) -> bool:
    with contextlib.suppress(SyntaxError):
        return bool(ast.parse(source))
    return False


def _listed(lacks: set[str]) -> str:
    """A package is named once, with its part if only one is missing."""
    packages = sorted({lack.partition("'s ")[0] for lack in lacks})
    parts = [[lack for lack in lacks if lack.partition("'s ")[0] == name] for name in packages]
    named = [own[0] if len(own) == 1 else name for name, own in zip(packages, parts, strict=True)]
    *others, last = map(_worded, named)
    if not others:
        return last
    start = functools.reduce(lambda a, b: tr("{first}, {second}", first=a, second=b), others)
    return tr("{others} and {last}", others=start, last=last)


def _worded(lack: str) -> str:
    if lack in (DOWNLOAD, SPEED):
        return tr(lack)
    package, _, part = lack.partition("'s ")
    if part.startswith("own "):
        return tr("{package}'s own {part}", package=package, part=part.removeprefix("own "))
    return tr("{package}'s {part}", package=package, part=part) if part else package


def _wants(source: str, imports: Mapping[str, str]) -> Wants:
    wants, tree = Wants(), ast.parse(source)
    for name, call in _uses(tree, imports):
        package = name.partition(".")[0]
        if package == "svmlib":
            wants.include(_wants_of_svmlib(name))
        elif package not in PRESENT:
            wants.include(_wants_of_package(name, call))
    for node in ast.walk(tree):
        match node:
            case ast.Constant(str(path)) if path.partition("/")[0] in WHEELS and "/" in path:
                wants.include(Wants(files={path}) if path in data.SERVED else Wants({DOWNLOAD}))
            case ast.Call(ast.Attribute(ast.Name(owner), method)) if method in UNDRAWN:
                if owner not in imports:
                    wants.lacks.add(f"Matplotlib's {method}")
            case ast.Call(ast.Name("require"), [ast.Constant(str(module)), *_]):
                loaders = [n.attr for n in ast.walk(tree) if isinstance(n, ast.Attribute)]
                if not any(stand_in(f"{module}.{loader}") for loader in loaders):
                    wants.include(_wants_of_package(module, None))
    return wants


def _uses(node: ast.AST, imports: Mapping[str, str]) -> Iterator[tuple[str, ast.Call | None]]:
    """The full name of each imported thing that the code uses, with its call if it is called."""
    call = node if isinstance(node, ast.Call) else None
    first, dot, rest = dotted(call.func if call else node).partition(".")
    if first in imports:
        yield f"{imports[first]}{dot}{rest}", call
    for child in ast.iter_child_nodes(node):
        if not first or (call and child is not call.func):
            yield from _uses(child, imports)


def _wants_of_package(name: str, call: ast.Call | None) -> Wants:
    package, *_, member = [*name.split("."), name.split(".")[-1]]
    found = stand_in(name)
    if found is None and stand_in(name.rpartition(".")[0]) is not None:
        return Wants()  # A method of something that has a stand-in.
    if found is None:
        return Wants({f"{PACKAGES[package]}'s {member}" if package in PACKAGES else package})
    if package in DRAWING:
        return Wants()
    try:
        inspect.signature(found).bind_partial(
            **{k.arg: 0 for k in call.keywords if k.arg} if call else {}
        )
    except TypeError:
        return Wants({f"scikit-learn's own {member}"})
    return Wants(imitated={member})


@functools.cache
def _wants_of_svmlib(name: str) -> Wants:
    if name == "svmlib.data.sets.real._member":  # Its callers name the file.
        return Wants()
    if name == "svmlib.data.sets.downloads.wheel":
        return Wants({DOWNLOAD})
    try:
        function = inspect.unwrap(pkgutil.resolve_name(name))
    except (AttributeError, ImportError):
        return Wants()  # A local name hides the import.
    if not inspect.isfunction(function) or not function.__module__.startswith(FOLLOWED):
        return Wants()
    module = names_in(inspect.getsource(sys.modules[function.__module__]))
    source = textwrap.dedent(inspect.getsource(function))
    siblings = {f: f"{function.__module__}.{f}" for f in module.functions if f != function.__name__}
    local = {
        one.asname or one.name: f"{n.module}.{one.name}"
        for n in ast.walk(ast.parse(source))
        if isinstance(n, ast.ImportFrom)
        for one in n.names
    }
    return _wants(source, siblings | module.imports | local)
