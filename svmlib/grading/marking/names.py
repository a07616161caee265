"""Which names a cell sets and reads, judged from its text. In doubt, it names too many."""

import ast
import functools
import re
import warnings
from collections.abc import Iterable

from svmlib.grading.kinds.exercise import fresh_namespace

_MAGIC = re.compile(r"(?m)^([ \t]*)[%!].*")
_DEFINITION = re.compile(r"(?m)^[ \t`]*(?:def[ \u3000]+(\w+) *[(（]|(\w+)[ \u3000]*[=＝](?!=))")
_SETS_ANYTHING = re.compile(r"import +\*|%(run|load|store)\b|\bexec\(|\bglobals\(")
_GIVEN = frozenset(fresh_namespace())


@functools.lru_cache(maxsize=1024)
def statements(source: str) -> list[ast.stmt] | None:
    """The top-level statements, or None if the text is not Python."""
    for text in source, _MAGIC.sub(r"\1pass", source):
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(text.strip()).body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
    return None


@functools.lru_cache(maxsize=1024)
def set_by(source: str) -> frozenset[str]:
    body = statements(source)
    if body is None:
        return frozenset(function or variable for function, variable in _DEFINITION.findall(source))
    return frozenset(name for statement in body for name in set_in(statement))


def may_set_anything(source: str) -> bool:
    return bool(_SETS_ANYTHING.search(source))


def set_in(statement: ast.AST) -> set[str]:
    """The global names that a statement binds, or whose objects it may change in place."""
    found, waiting = set(), [statement]
    while waiting:
        match node := waiting.pop():
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                found.add(name)
                continue
            case ast.alias(name, asname):
                found.add(asname or name.partition(".")[0])
            case ast.Name(name, ast.Store() | ast.Del()):
                found.add(name)
            case (
                ast.Subscript(owner, ctx=ast.Store())
                | ast.Attribute(owner, ctx=ast.Store())
                | ast.Expr(ast.Call(ast.Attribute(owner)))
            ):
                found |= _read_in(owner)
        waiting += ast.iter_child_nodes(node)
    return found - _GIVEN


def needed_for(name: str, sources: Iterable[str]) -> set[str]:
    """The name, and all that its value may be made from."""
    links = [link for source in sources for link in _links(source)]
    needed = {name}
    while more := {item for sets, reads in links if sets & needed for item in reads} - needed:
        needed |= more
    return needed


@functools.lru_cache(maxsize=1024)
def _links(source: str) -> list[tuple[set[str], set[str]]]:
    return [(set_in(statement), _read_in(statement)) for statement in statements(source) or ()]


def _read_in(tree: ast.AST) -> set[str]:
    nodes = list(ast.walk(tree))
    arguments = {node.arg for node in nodes if isinstance(node, ast.arg)}
    return {node.id for node in nodes if isinstance(node, ast.Name)} - arguments
