"""Finds imports and modules' names that a Pico lacks, in lines that a trial may never reach.

A line counts only if the way a match goes could lead to it. Any under a `try`, or under an `if`
that may be there to tell a PC from a Pico, is passed over.
"""

import ast
from collections.abc import Iterator

from host_sim.check import _advice, _rules
from host_sim.world import _pico

_WAYS_TO_TELL = ("implementation", "platform", "hasattr", "uname")


def lacks(tree: ast.Module) -> Iterator[tuple[int, str]]:
    """Each lack's line and cause."""
    text = ast.unparse(tree)
    if any(way in text for way in _WAYS_TO_TELL):
        return
    modules = {
        alias.asname or alias.name: _pico.ALIASES.get(alias.name, alias.name)
        for node in tree.body
        if isinstance(node, ast.Import)
        for alias in node.names
    }
    functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    waiting = [functions.pop(name) for name in ("play", "mode") if name in functions]
    while waiting:
        function = waiting.pop()
        own = _variables(function)
        for node in _reachable(function.body, own):
            wanted = []
            match node:
                case ast.Name(name) if name in functions:
                    waiting.append(functions.pop(name))
                case ast.Import():
                    wanted = [(alias.name, "") for alias in node.names]
                case ast.ImportFrom(str(module)):
                    wanted = [(module, alias.name) for alias in node.names]
                case ast.Attribute(ast.Name(name), part, ast.Load()) if (
                    name in modules.keys() - own
                ):
                    wanted = [(modules[name], part)] if modules[name] in _pico.MODULES else []
            for module, part in wanted:
                if lack := _lacking(module, part):
                    yield getattr(node, "lineno", 0), _advice.lacks(lack)


def _lacking(module: str, part: str) -> str:
    if not _rules.has_module(module) and module not in _pico.W_MODULES:
        return module
    if part[:1] not in ("", "_") and part not in _pico.MODULES.get(module, [part]):
        return f"{module}.{part}"
    return ""


def _variables(function: ast.FunctionDef) -> set[str]:
    names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
    stored = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return stored | {argument.arg for argument in function.args.args}


def _reachable(nodes: list[ast.stmt] | list[ast.AST], variables: set[str]) -> Iterator[ast.AST]:
    for node in nodes:
        if isinstance(node, ast.If | ast.IfExp | ast.While):
            tested = {name.id for name in ast.walk(node.test) if isinstance(name, ast.Name)}
            if tested - variables and not tested & variables:
                continue
        if not isinstance(node, ast.Try | ast.FunctionDef | ast.ClassDef | ast.Lambda):
            yield node
            children = [one for one in ast.iter_child_nodes(node) if not _is_type(one, node)]
            yield from _reachable(children, variables)
        if isinstance(node, ast.Return):
            return


def _is_type(child: ast.AST, node: ast.AST) -> bool:
    return isinstance(node, ast.AnnAssign) and child is node.annotation
