"""Finds a forgotten `yield` or `yield from`. Python takes such a line, and does nothing with it."""

import ast
import inspect
from collections.abc import Callable

from rps.loop import Loop

HOOK = "__unyielded__"
_SCENES = ("play", "settle", "spell")  # the game's own


def watch(tree: ast.Module) -> None:
    """Have each call whose result can't reach a yield hand its function to HOOK first."""
    yielded = {
        name.id
        for node in ast.walk(tree)
        if isinstance(node, ast.Yield | ast.YieldFrom | ast.Return)
        for name in ast.walk(node)
        if isinstance(name, ast.Name)
    }
    generators = {
        node.name
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef)
        and any(isinstance(one, ast.Yield | ast.YieldFrom) for one in ast.walk(node))
    }
    for node in list(ast.walk(tree)):
        for call in _lost(node, yielded):
            if isinstance(call, ast.Call) and _may_wait(call.func, generators, node):
                hook = ast.Call(ast.Name(HOOK, ast.Load()), [call.func], [])
                call.func = ast.fix_missing_locations(ast.copy_location(hook, call))


def _lost(node: ast.AST, yielded: set[str]) -> list[ast.expr]:
    """The parts of `node` whose values are only tested, or thrown away."""
    match node:
        case ast.Expr(value) | ast.If(value) | ast.While(value) | ast.UnaryOp(ast.Not(), value):
            return [value]
        case ast.Compare(value):
            return [value]
        case ast.Assign([ast.Name(name)], value) if name not in yielded:
            return [value]
    return []


def _may_wait(function: ast.expr, generators: set[str], holder: ast.AST) -> bool:
    name = getattr(function, "attr", getattr(function, "id", ""))
    if isinstance(holder, ast.Assign):  # a generator may well be kept for later
        return name == "wait"
    return name in ("wait", *_SCENES, *generators)


def advice(function: Callable[..., object]) -> str:
    """What is missing before a call of `function`, or "" if nothing is."""
    name = getattr(function, "__name__", "")
    if isinstance(getattr(function, "__self__", None), Loop):
        return f"game.{name}(...) does nothing without '{_word(name)}' before it"
    if inspect.isgeneratorfunction(function):
        return f"{name}(...) does nothing without 'yield from' before it"
    return ""


def _word(name: str) -> str:
    return "yield" if name == "wait" else "yield from"
