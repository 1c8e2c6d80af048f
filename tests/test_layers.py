"""The layout: imports run one way."""

import ast
import graphlib

import pytest

from tests.rig import ROOT


def imported(nodes):
    """Yield the full name of everything that those nodes import."""
    for node in nodes:
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def files_in(folder):
    """Yield the syntax tree of each file in a folder, with the parts of its module's name."""
    for path in (ROOT / folder).rglob("[!.]*.py"):
        parts = path.relative_to(ROOT / folder).with_suffix("").parts
        yield ast.parse(path.read_bytes()), [part for part in parts if part != "__init__"]


def test_no_two_folders_of_the_pcs_side_need_each_other():
    needs = {}
    for tree, parts in files_in("host_sim"):
        names = [name.split(".") for name in imported(ast.walk(tree))]
        used = {name[1] for name in names if name[0] == "host_sim"} - {*parts[:1]}
        needs.setdefault("".join(parts[:1]), set()).update(used)
    order = list(graphlib.TopologicalSorter(needs).static_order())
    assert order.index("common") < order.index("sim") < order.index("commands")


def test_no_import_of_the_firmware_runs_in_a_circle():
    trees = {".".join(parts): tree for tree, parts in files_in("firmware")}
    needs = {
        module: {name if name in trees else name.rpartition(".")[0] for name in imported(tree.body)}
        for module, tree in trees.items()
    }
    order = list(graphlib.TopologicalSorter(needs).static_order())
    assert order.index("rps.button") < order.index("rps.loop") < order.index("rps.game")


@pytest.mark.parametrize(("module", "users"), [("machine", [["main"]]), ("host_sim", [])])
def test_who_in_the_firmware_may_import(module, users):
    def uses(tree):
        return module in [name.partition(".")[0] for name in imported(ast.walk(tree))]

    assert [parts for tree, parts in files_in("firmware") if uses(tree)] == users
