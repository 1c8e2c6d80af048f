"""Finds names that are defined nowhere, or lack their `global`, even on lines that never ran."""

import ast
import copy
import difflib
import importlib
import sys
from collections.abc import Container

from pyflakes import checker, messages

from host_sim.addons import facts
from host_sim.check.report import Kind, Report
from host_sim.common import source

VIPER_TYPES = ("ptr", "ptr8", "ptr16", "ptr32", "uint")
_BUILT_IN = (*facts.MODULES["builtins"], *VIPER_TYPES, "const", "micropython")


def check(tree: ast.Module, report: Report, ran: Container[int] = ()) -> None:
    """Add a remark for each such name: a fault if a game could reach its line, and else a warning.

    A line that has a remark already gets no other.
    """
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    if used & {"exec", "globals", "builtins"}:  # with these it may define any name
        return
    tree = _WhatRuns().visit(copy.deepcopy(tree))
    in_a_game = [
        range(one.lineno, (one.end_lineno or 0) + 1) for one in source.reachable_definitions(tree)
    ]
    reported = {remark.line for remark in report.remarks}
    for message in checker.Checker(tree, builtins=_BUILT_IN).messages:
        if message.lineno in reported or not (why := _cause(message, tree, ran)):
            continue
        if any(message.lineno in lines for lines in in_a_game):
            report.add(Kind.FAULT, message.lineno, why)
        else:
            report.add(Kind.WARNING, message.lineno, f"if it ran, it would fail, since {why}")


def _cause(message: messages.Message, tree: ast.Module, ran: Container[int]) -> str:
    """Return our wording of a message from pyflakes, or "" if it is about no undefined name."""
    if isinstance(message, messages.UndefinedName):
        name = message.message_args[0]
        why = f"the name {name} is defined nowhere that this line can see"
        near = difflib.get_close_matches(name, sorted(_defined(tree) - {name}), 1)
        return f"{why}: did you mean {near[0]}?" if near else why
    # In a loop, an earlier turn may have set it. So a line that has run is sound.
    if isinstance(message, messages.UndefinedLocal) and message.lineno not in ran:
        name, set_at = message.message_args
        inside = [one for one in tree.body if isinstance(one, ast.FunctionDef | ast.ClassDef)]
        is_local = any(one.lineno <= set_at <= (one.end_lineno or 0) for one in inside)
        word = "nonlocal" if is_local else "global"
        return f"{name} is read here before this function sets it: begin it with '{word} {name}'"
    return ""


def _defined(tree: ast.Module) -> set[str]:
    """Return the names that a file defines, one of which a misspelt name may have been meant
    for."""
    names = {name for name, _ in source.definitions(tree.body)}
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name):
                names.add(name)
    return names


class _WhatRuns(ast.NodeTransformer):
    """Takes out what a Pico never evaluates: annotations, and the bodies of assembler functions."""

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST:
        """Replace a * by the module's names, since after a * pyflakes takes any name for
        defined."""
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
