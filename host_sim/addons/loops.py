"""Lets time pass in a loop that waits for a handler, as `while not pressed: pass` does.

Such a loop uses no pin and no clock, so on a PC its handler would never be called.
"""

import ast

HOOK = "__looped__"


def add_hooks(tree: ast.Module) -> None:
    """Insert a call of HOOK at the start of each `while` loop's body."""
    for loop in [node for node in ast.walk(tree) if isinstance(node, ast.While)]:
        call = ast.Expr(ast.Call(ast.Name(HOOK, ast.Load()), [], []))
        loop.body.insert(0, ast.fix_missing_locations(ast.copy_location(call, loop.test)))
