"""Lists what a folder holds, and reads what its Python files define. None of them is run."""

import ast
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from host_sim.addons.outline import outline_of
from host_sim.common import bundle, source
from host_sim.league.copies import is_in_a_venv


def entries(folder: Path) -> list[Path]:
    """Return a folder's entries by name, less what editors, systems and venvs have put there."""
    found = [
        one
        for one in folder.iterdir()
        if not (bundle.is_litter(one.name) or is_in_a_venv(one) or one.name == "pyvenv.cfg")
    ]
    return sorted(found, key=lambda one: (one.name.lower(), one.name))


def defines(file: Path, name: str) -> bool:
    text = file.read_bytes()
    if outline := outline_of(text):
        return name in outline.defines
    # It won't compile, and its forfeit will say why.
    return f"def {name}".encode() in text.replace(b"\0", b"")


def imports_play(file: Path) -> bool:
    outline = outline_of(file.read_bytes())
    return bool(outline and "play" in outline.names and not is_a_test(file.stem))


def may_play(file: Path) -> bool:
    return defines(file, "play") or imports_play(file) if is_python(file) else is_a_zip(file)


def is_a_mode(file: Path) -> bool:
    """Return whether it is a Python file that defines a mode or an effect, and is no test."""
    if not is_python(file) or is_a_test(file.stem):
        return False
    return defines(file, "EFFECT") or (defines(file, "mode") and b"def mode" in file.read_bytes())


def imported_by(files: Iterable[Path]) -> set[str]:
    """Return each part of each name that the files import: a, b and c for `from a.b import c`."""
    names: set[str] = set()
    for node in _nodes_in(files):
        match node:
            case ast.alias(name) | ast.ImportFrom(str(name)):
                names.update(name.split("."))
    return names


def quoted_in(files: Iterable[Path]) -> set[str]:
    """Return each part of each string in the files, as if it were a path."""
    values = [node.value for node in _nodes_in(files) if isinstance(node, ast.Constant)]
    return {part for text in values if isinstance(text, str) for part in re.split(r"[/\\]", text)}


def _nodes_in(files: Iterable[Path]) -> Iterator[ast.AST]:
    for file in filter(is_python, files):
        yield from ast.walk(source.tree(file.read_bytes()) or ast.Module([], []))


def is_a_test(name: str) -> bool:
    return bool(re.fullmatch(r"test_.*|.*_tests?|tests?|conftest", name))


def is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py" and path.is_file()


def is_a_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and os.path.isfile(path)


def is_a_folder_or_zip(path: Path) -> bool:
    return os.path.isdir(path) or is_a_zip(path)


def is_code(path: Path) -> bool:
    """Return whether it is a Python file, or a zip, which may hold some."""
    return is_python(path) or is_a_zip(path)
