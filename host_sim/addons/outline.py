"""Lists the names that a Python file defines, without running it."""

import ast
import symtable
import warnings
from typing import NamedTuple

from host_sim.common import source


class Outline(NamedTuple):
    names: set[str]  # every name that the top level defines or imports
    defines: set[str]  # only the names that it defines


def outline_of(data: bytes) -> Outline | None:
    """Return the names at the top level of a source file, or None if it won't compile."""
    if not (tree := source.tree(data)):
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            table = symtable.symtable(ast.unparse(tree), "", "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    symbols = [one for one in table.get_symbols() if one.is_local() or one.is_declared_global()]
    return Outline(
        names={one.get_name() for one in symbols},
        defines={one.get_name() for one in symbols if one.is_assigned() or not one.is_imported()},
    )
