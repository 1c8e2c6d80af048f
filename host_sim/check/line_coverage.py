"""Finds the lines of a game that its trial never ran."""

import ast
from collections.abc import Iterator

from host_sim.common import source

HOOK = "__ran__"
Start = tuple[int, int]  # a statement's line and column, since a line may hold several


def add_hooks(tree: ast.Module) -> None:
    """Have each statement in a function first give its start to HOOK."""
    for function in _functions(tree):
        for block in list(_blocks(function)):
            block[:] = [one for statement in block for one in _with_hook(statement)]


def _functions(node: ast.AST) -> Iterator[ast.FunctionDef]:
    """Less those inside another."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef):
            yield child
        else:
            yield from _functions(child)


def _blocks(node: ast.AST) -> Iterator[list[ast.stmt]]:
    """Its lists of statements, and theirs, less those that a good game need never come to."""
    if isinstance(node, ast.If) and "__name__" in ast.unparse(node.test):
        return
    for name in ("body", "orelse"):
        if block := getattr(node, name, []):
            yield block
            for statement in block:
                yield from _blocks(statement)


def _with_hook(statement: ast.stmt) -> list[ast.stmt]:
    if not _is_tracked(statement):
        return [statement]
    call = ast.Call(ast.Name(HOOK, ast.Load()), [ast.Constant(_start(statement))], [])  # type: ignore[arg-type]
    return [ast.copy_location(ast.Expr(call), statement), statement]


def _start(statement: ast.stmt) -> Start:
    return statement.lineno, statement.col_offset


def _is_tracked(statement: ast.stmt) -> bool:
    is_a_docstring = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return not is_a_docstring and not isinstance(statement, ast.Raise)


def missed_lines(tree: ast.Module, ran: set[Start]) -> list[int]:
    """Those with a statement that never ran: in `play`, `mode` or a function that they name."""
    functions = [
        one for one in source.reachable_definitions(tree) if isinstance(one, ast.FunctionDef)
    ]
    statements = [one for function in functions for block in _blocks(function) for one in block]
    return sorted({one.lineno for one in statements if _is_tracked(one) and _start(one) not in ran})


def describe_missed(numbers: list[int]) -> str:
    *others, last = map(str, numbers)
    return f"lines {', '.join(others)} and {last} never ran" if others else f"line {last} never ran"
