"""Finds names that are defined nowhere, even on lines that a trial never reaches."""

import ast
import copy
import difflib
import importlib
import sys

from pyflakes import checker, messages

from host_sim.addons import facts
from host_sim.check.report import Kind, Report

VIPER_TYPES = ("ptr", "ptr8", "ptr16", "ptr32", "uint")
_BUILT_IN = (*facts.MODULES["builtins"], *VIPER_TYPES, "const", "micropython")


def check(tree: ast.Module, report: Report) -> None:
    """One is a fault if a game could lead to it. Lines that have a remark already get no more."""
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    if used & {"exec", "globals"}:  # by which it may define any name
        return
    tree = _WhatRuns().visit(copy.deepcopy(tree))
    known = _defined(tree)
    in_a_game, told = _lines_of_a_game(tree), {remark.line for remark in report.remarks}
    for message in checker.Checker(tree, builtins=_BUILT_IN).messages:
        if isinstance(message, messages.UndefinedName) and message.lineno not in told:
            name = message.message_args[0]
            why = f"the name {name} is defined nowhere that this line can see"
            if near := difflib.get_close_matches(name, sorted(known - {name}), 1):
                why += f": did you mean {near[0]}?"
            if message.lineno in in_a_game:
                report.tell(Kind.FAULT, message.lineno, why)
            else:
                report.tell(Kind.COSTLY, message.lineno, f"if it ran, it would fail, since {why}")


def _defined(tree: ast.Module) -> set[str]:
    """The names that a misspelt one may have been meant for."""
    names = set(_bindings(tree))
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name):
                names.add(name)
    return names


def _bindings(tree: ast.Module) -> dict[str, list[ast.stmt]]:
    """The statements at the top of the file that give each name its meaning."""
    found: dict[str, list[ast.stmt]] = {}
    for statement in tree.body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            found.setdefault(statement.name, []).append(statement)
        elif isinstance(statement, ast.Assign):
            for target in statement.targets:
                found.setdefault(ast.unparse(target), []).append(statement)
    return found


def _lines_of_a_game(tree: ast.Module) -> set[int]:
    """Those of `play` and `mode`, and of all that they name."""
    bindings, waiting = _bindings(tree), ["play", "mode"]
    lines: set[int] = set()
    while waiting:
        for statement in bindings.pop(waiting.pop(), []):
            lines.update(range(statement.lineno, (statement.end_lineno or 0) + 1))
            waiting += [node.id for node in ast.walk(statement) if isinstance(node, ast.Name)]
    return lines


class _WhatRuns(ast.NodeTransformer):
    """A Pico never works out an annotation, and an assembler's function has words of its own."""

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        """Spell out a *, since after one pyflakes takes any name for defined."""
        module = facts.ALIASES.get(node.module or "", node.module)
        if node.names[0].name == "*" and not node.level and module in facts.MODULES:
            names = set(facts.MODULES[module])
            if module in sys.stdlib_module_names:  # a line may be meant for a PC alone
                names.update(dir(importlib.import_module(module)))
            node.names = [ast.copy_location(ast.alias(name), node) for name in names]
        return node

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        node.annotation = ast.copy_location(ast.Constant(None), node)
        return self.generic_visit(node)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        if any("asm_" in ast.unparse(decorator) for decorator in node.decorator_list):
            node.body = [ast.copy_location(ast.Pass(), node)]
        return self.generic_visit(node)
