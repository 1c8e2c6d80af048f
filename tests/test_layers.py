"""The layout: imports run one way, and what is private to a file stays in it."""

import ast
import re
import sys

import pytest

from tests.rig import ROOT

PACKAGE = ROOT / "host_sim"
FILES = [
    path
    for folder in ("firmware", "host_sim", "tools", "tests")
    for path in (ROOT / folder).rglob("[!.]*.py")
    if not {"released", "node_modules"} & set(path.relative_to(ROOT).parts[:-2])
]


@pytest.fixture(scope="module")
def trees():
    """All the nodes of each file."""
    return {path: list(ast.walk(ast.parse(path.read_bytes()))) for path in FILES}


def imported(tree):
    """The full name of all that a file imports, anywhere in it."""
    for node in tree:
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


def folders_in(folder):
    return {path.parent.name for path in folder.glob("*/*.py")}


def test_each_row_of_the_architecture_page_imports_only_from_the_rows_below_it(trees):
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| `(\w+)(?:/|\.py)` \|", page.partition("## The PC's side")[2])
    for path, tree in trees.items():
        if path.is_relative_to(PACKAGE) and path.name != "__init__.py":
            own = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
            used = {name.split(".")[1] for name in imported(tree) if name.startswith("host_sim.")}
            assert used <= {*rows[rows.index(own) :], "__version__"}, path


def test_each_command_has_a_file_of_its_name(rps):
    names = re.findall(r"(?m)^  (\w+) ", rps("--help").stdout)
    assert sorted(names) == sorted(path.stem for path in PACKAGE.glob("commands/[a-z]*.py"))


def test_no_module_is_private():
    paths = [path.relative_to(ROOT).with_suffix("") for path in FILES]
    assert [path for path in paths if any(map(is_private, path.parts))] == []


def defined(tree):
    names = set()
    for node in tree:
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Name(name, ast.Store()):
                names.add(name)
            case ast.Attribute(ast.Name("self"), name, ast.Store()):
                names.add(name)
    return set(filter(is_private, names))


def test_no_file_uses_anothers_private_name(trees):
    private = set().union(*map(defined, trees.values())) - {"_replace"}  # NamedTuple has it
    for path, tree in trees.items():
        dotted = [ast.unparse(node) for node in tree if is_private(getattr(node, "attr", ""))]
        parts = [name.split(".") for name in [*dotted, *imported(tree)]]
        used = {name[-1] for name in parts if name[0] not in sys.stdlib_module_names}
        assert used & private <= defined(tree), path


@pytest.mark.parametrize(
    ("source", "tests"), [("host_sim", "tests"), ("firmware/rps", "tests/firmware")]
)
def test_each_folder_of_the_source_has_one_of_tests(source, tests):
    assert folders_in(ROOT / source) <= folders_in(ROOT / tests)


def test_no_test_file_imports_another(trees):
    assert [name for tree in trees.values() for name in imported(tree) if ".test_" in name] == []
