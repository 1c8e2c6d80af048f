"""Parses users' Python files, and lists what they define and use. It imports nothing of `rps`."""

import ast
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path


def text(data: bytes) -> str:
    """Decode a source file as UTF-8, replacing bad bytes. A Pico lets those pass too, such as the
    accents that an older Notepad saves."""
    return data.decode("utf-8-sig", "replace")


def tree(data: bytes) -> ast.Module | None:
    """Return a file's syntax tree, or None if this PC's Python can't parse it."""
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
    """Yield each name that some statements define, with the statement that defines it."""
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
    """Return the definitions of `play`, `mode` and the names in `also`, and of all that those use.

    `walk` yields the nodes of a definition that count as uses. A method counts as used if any
    attribute has its name.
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
    """Yield each variable's name among the nodes, and each attribute's with a dot before it."""
    for node in nodes:
        if isinstance(node, ast.Name):
            yield node.id
        elif isinstance(node, ast.Attribute):
            yield f".{node.attr}"
