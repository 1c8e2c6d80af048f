"""Finds the lines of an add-on that its trial never ran."""

import ast
from collections.abc import Iterator

from host_sim.common import source

HOOK = "__ran__"
Start = tuple[int, int]  # a statement's line and column, since a line may hold several


def add_hooks(tree: ast.Module) -> None:
    """Insert a call of HOOK before each statement in a function, with that statement's position."""
    for function in _functions(tree):
        for block in list(_blocks(function)):
            block[:] = [one for statement in block for one in _with_hook(statement)]


def _functions(node: ast.AST) -> Iterator[ast.FunctionDef]:
    """Yield the functions and methods under a node, but none that is inside another function."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef):
            yield child
        else:
            yield from _functions(child)


def _blocks(node: ast.AST) -> Iterator[list[ast.stmt]]:
    """Yield each list of statements under a node.

    That leaves out `except` and `finally` blocks, and `if __name__`, which a good game need not
    reach.
    """
    if isinstance(node, ast.If) and "__name__" in ast.unparse(node.test):
        return
    for name in ("body", "orelse"):
        if block := getattr(node, name, []):
            yield block
            for statement in block:
                yield from _blocks(statement)


def _with_hook(statement: ast.stmt) -> list[ast.stmt]:
    """Return a statement in a list, after a call of HOOK if it is tracked."""
    if not _is_tracked(statement):
        return [statement]
    call = ast.Call(ast.Name(HOOK, ast.Load()), [ast.Constant(_start(statement))], [])  # type: ignore[arg-type]
    return [ast.copy_location(ast.Expr(call), statement), statement]


def _start(statement: ast.stmt) -> Start:
    return statement.lineno, statement.col_offset


def _is_tracked(statement: ast.stmt) -> bool:
    """Return whether a statement should have run. A docstring and a `raise` need not."""
    is_a_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return not is_a_docstring and not isinstance(statement, ast.Raise)


def missed_lines(tree: ast.Module, ran: set[Start]) -> list[int]:
    """Return the lines that never ran, in `play`, `mode` and the functions that those use."""
    functions = [
        one for one in source.reachable_definitions(tree) if isinstance(one, ast.FunctionDef)
    ]
    statements = [one for function in functions for block in _blocks(function) for one in block]
    return sorted({one.lineno for one in statements if _is_tracked(one) and _start(one) not in ran})


def describe_missed(numbers: list[int]) -> str:
    """Return a phrase such as "lines 6 and 9 never ran"."""
    *others, last = map(str, numbers)
    return f"lines {', '.join(others)} and {last} never ran" if others else f"line {last} never ran"
