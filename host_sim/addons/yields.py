"""Finds a forgotten `yield` or `yield from`. Python takes such a line, and does nothing with it.

It reports one only where that is certain: the call is of the game's own method, or of a generator
that waits on the game, and its result is thrown away or only tested.
"""

import ast
from collections.abc import Callable

HOOK = "__unyielded__"
# The methods of `game` that need a yield.
_WAITS = {"wait", "play", "settle", "spell", "read_move", "match"}
_BRACKETS = " (after if or while, put brackets round both)"


def add_hooks(tree: ast.Module) -> None:
    """Rewrite each call whose result can't reach a yield, so that its function passes HOOK
    first."""
    nodes = list(ast.walk(tree))
    generators = {
        node.name for node in nodes if isinstance(node, ast.FunctionDef) and _yields(node)
    }
    lost = [part for node in nodes for part in _thrown_away_or_tested(node)]

    # `event = game.wait(9)` is lost too, if nothing is done with `event` but to test it.
    reads = {node for node in nodes if isinstance(node, ast.Name) and type(node.ctx) is ast.Load}
    kept = {name.id for name in reads.difference(lost)}
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Attribute(attr=method))):
                if method in _WAITS and name not in kept:
                    lost.append(node.value)
            case ast.Assign([ast.Tuple()], ast.Call(ast.Attribute(attr="match"))):
                lost.append(node.value)

    for call in lost:
        if isinstance(call, ast.Call) and _name_of(call.func) in _WAITS | generators:
            hook = ast.Call(ast.Name(HOOK, ast.Load()), [call.func], [])
            call.func = ast.fix_missing_locations(ast.copy_location(hook, call))


def _yields(function: ast.FunctionDef) -> bool:
    return any(isinstance(node, ast.Yield | ast.YieldFrom) for node in ast.walk(function))


def _thrown_away_or_tested(node: ast.AST) -> list[ast.expr]:
    """Return the expression that a node discards, or only tests, in a list; or else []."""
    match node:
        case ast.Expr(value) | ast.If(value) | ast.While(value) | ast.UnaryOp(ast.Not(), value):
            return [value]
        case ast.Compare(value):
            return [value]
    return []


def _name_of(function: ast.expr) -> str:
    match function:
        case ast.Name(name) | ast.Attribute(attr=name):
            return name
    return ""


def advice(function: Callable[..., object]) -> str:
    """Return which yield a call of `function` needs before it, or "" if it needs none."""
    import inspect  # slow to import, and a league's players have no need of it

    if inspect.ismethod(function) and function.__module__ == "rps.stage":
        word = "yield" if function.__name__ == "wait" else "yield from"
        return f"game.{function.__name__}(...) does nothing without '{word}' before it{_BRACKETS}"
    if inspect.isgeneratorfunction(function) and _WAITS.intersection(function.__code__.co_names):
        return f"{function.__name__}(...) does nothing without 'yield from' before it{_BRACKETS}"
    return ""
