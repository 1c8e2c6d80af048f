"""Reads users' Python: what a file defines, and what a game can reach. It needs no `rps`."""

import ast
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path


def text(data: bytes) -> str:
    """A Pico passes over bytes that are not UTF-8, such as an older Notepad's accents."""
    return data.decode("utf-8-sig", "replace")


def tree(data: bytes) -> ast.Module | None:
    """None if this PC's Python can't read it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text(data))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def strings_in(file: Path) -> list[str]:
    """Return the string literals of a Python file."""
    values = [node.value for node in _nodes_of(file) if isinstance(node, ast.Constant)]
    return [value for value in values if isinstance(value, str)]


def imported_names(file: Path) -> Iterator[str]:
    """Yield each part of each name that a file imports: a, b and c for `from a.b import c`."""
    for node in _nodes_of(file):
        match node:
            case ast.alias(name) | ast.ImportFrom(str(name)):
                yield from name.split(".")


def _nodes_of(file: Path) -> Iterator[ast.AST]:
    return ast.walk(tree(file.read_bytes()) or ast.Module([], []))


def definitions(body: list[ast.stmt]) -> Iterator[tuple[str, ast.stmt]]:
    """The names that some statements define, each with its statement."""
    for node in body:
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                yield name, node
            case ast.Assign(targets):
                yield from ((ast.unparse(target), node) for target in targets)
            case ast.ImportFrom():
                yield from ((alias.asname or alias.name, node) for alias in node.names)


def reachable_definitions(
    tree: ast.Module,
    walk: Callable[[ast.AST], Iterable[ast.AST]] = ast.walk,
    also: Iterable[ast.AST] = (),
) -> list[ast.stmt]:
    """The definitions of `play` and `mode`, of the names in `also`, and of all that those name.

    `walk` gives the nodes of a definition that count. A method goes by its name after a dot.
    """
    waiting, found = list(definitions(tree.body)), []
    named = {"play", "mode", ".__init__", *_names_in(also)}
    while due := [node for name, node in waiting if name in named]:
        waiting = [(name, node) for name, node in waiting if name not in named]
        for node in due:
            if isinstance(node, ast.ClassDef):
                waiting += [(f".{name}", method) for name, method in definitions(node.body)]
                named.update(_names_in(node.bases))
            else:
                found.append(node)
                named.update(_names_in(walk(node)))
    return found


def _names_in(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Name):
            yield node.id
        elif isinstance(node, ast.Attribute):
            yield f".{node.attr}"
