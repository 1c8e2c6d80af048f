"""Lists what a folder holds, and reads what its Python files define. None of them is run."""

import os
import re
from collections.abc import Collection, Iterable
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
    """Return whether it is a Python file that defines or imports `play`, or a zip."""
    return defines(file, "play") or imports_play(file) if is_python(file) else is_a_zip(file)


def is_a_mode(file: Path) -> bool:
    """Return whether it is a Python file that defines a mode or an effect, and is no test."""
    if not is_python(file) or is_a_test(file.stem):
        return False
    return defines(file, "EFFECT") or (defines(file, "mode") and b"def mode" in file.read_bytes())


def imported_by(files: Iterable[Path]) -> set[str]:
    return {name for file in filter(is_python, files) for name in source.imported_names(file)}


def named_in(files: Collection[Path]) -> set[str]:
    """Return the names that the Python files import, and each part of any path in quotes."""
    texts = [text for file in filter(is_python, files) for text in source.strings_in(file)]
    return imported_by(files) | {part for text in texts for part in re.split(r"[/\\]", text)}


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
