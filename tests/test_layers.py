"""On the PC a command may use any folder. Below the commands, imports run one way."""

import ast
import functools
import graphlib
import re

from host_sim import _arguments
from tests.rig import ROOT

PACKAGE = ROOT / "host_sim"
COMMANDS = {module for group in _arguments._GROUPS.values() for _, module, _ in group}
ENTRIES = sorted(
    path.stem
    for path in PACKAGE.iterdir()
    if path.suffix == ".py" or (path / "__init__.py").exists()
)


def used_by(path):
    """The folders and loose files of host_sim that a file imports, anywhere in it."""
    dotted = []
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            dotted += [f"{node.module}.{alias.name}" for alias in node.names]
        elif isinstance(node, ast.Import):
            dotted += [alias.name for alias in node.names]
    return {name.split(".")[1] for name in dotted if name.startswith("host_sim.")} & set(ENTRIES)


@functools.cache
def graph():
    uses = {entry: set() for entry in ENTRIES}
    for path in PACKAGE.rglob("*.py"):
        names = path.relative_to(PACKAGE).with_suffix("").parts
        if ".".join(names) not in COMMANDS:
            uses[names[0]] |= used_by(path) - {names[0]}
    return uses


def test_no_two_folders_import_each_other():
    order = list(graphlib.TopologicalSorter(graph()).static_order())
    assert order.index("sim") < order.index("world") < order.index("check")


def test_the_architecture_page_has_a_row_for_each_in_an_order_that_is_true():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\|[^|]*\| `(\w+)(?:/|\.py)` \|", page.partition("## The PC's side")[2])
    assert sorted([*rows, "__init__"]) == ENTRIES
    for at, entry in enumerate(rows):
        assert graph()[entry] <= set(rows[at:]), entry
