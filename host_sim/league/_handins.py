"""Finds who handed in what, in a folder or a zip as a teacher downloads it."""

import ast
import os
import re
import shutil
import symtable
import sys
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from host_sim.console import UserError, note
from host_sim.league._archive import Scratch

# How each platform names a student's file or folder. `own` is the name that the student gave it.
_PLATFORMS = (
    re.compile(  # Moodle
        r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_(?:file|onlinetext)_?(?P<own>.*)"
    ),
    re.compile(r"(?:LATE_)?(?P<name>anon_(?P<id>[^_]+))_(?:\d+_)?(?P<own>.+)"),  # Canvas, unnamed
    re.compile(  # Canvas
        r"(?P<name>.+?)_(?:LATE_|late_)?(?P<id>\d+)_(?:\d+_|(?=(?:text|link)\.html$))(?P<own>.+)"
    ),
)
_LITTER = ("__macosx", "__pycache__", "thumbs.db", "desktop.ini")


class HandIn(NamedTuple):
    name: str
    player: str  # as strategies.load takes it, or "" if there is nothing to play
    shown: str  # where the teacher finds it
    fault: str = ""
    id: str = ""  # the platform's, which tells two students of one name apart


def find(path: Path, scratch: Scratch, ours: list[str]) -> list[HandIn]:
    """The hand-ins in a class's folder or zip. `ours` are the files that this run writes."""
    try:
        root = path if path.is_dir() else scratch.unpack(path)
    except UserError as error:
        raise UserError(f"{path}: {error}") from None
    folder = root
    while len(inside := _entries(folder)) == 1 and inside[0].is_dir() and not _platform(inside[0]):
        if sum(_Code(file).plays for file in _files(inside[0]) if _is_python(file)) < 2:
            break
        folder = inside[0]  # only a wrapper round the class
    entries = [one for one in inside if os.path.realpath(one) not in map(os.path.realpath, ours)]

    def shown(entry: Path) -> Path:
        return path / entry.relative_to(root)

    students: dict[tuple[str, str], list[Path]] = {}
    plain = [entry for entry in entries if not _platform(entry)]
    for entry in entries:
        if named := _platform(entry):
            students.setdefault((named["name"], named["id"]), []).append(entry)
    found = [
        _hand_in(name, _gathered(own, scratch, shown), shown(own[0]), scratch)._replace(id=number)
        for (name, number), own in students.items()
    ]

    code = [_Code(entry) for entry in plain if _is_python(entry)]
    for entry in plain:
        name = student_of(entry)
        if _is_a_helper(entry, name, code):
            note(f"{shown(entry)} is taken for a helper, and does not play")
        else:
            files = {file: shown(file) for file in _files(entry)}
            found.append(_hand_in(name, files, shown(entry), scratch))
    return sorted(found, key=lambda one: (one.name.lower(), one.name, one.id))


def student_of(entry: Path) -> str:
    """Whose a file or a folder is, by its name."""
    if named := _platform(entry):
        return named["name"]
    name = entry.name if entry.is_dir() else re.sub(r"(?i)(\.py)?\.\w+$", "", entry.name)
    return name.strip() or entry.name


class _Code:
    """What a Python file defines and imports, told without running it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = b""
        self.imports: set[str] = set()
        try:
            self.text = path.read_bytes()
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(self.text)
                table = symtable.symtable(ast.unparse(tree), "", "exec")
        except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
            self.plays = b"def play" in self.text.replace(b"\0", b"")
            return
        self.plays = any(one.get_name() == "play" and one.is_local() for one in table.get_symbols())
        for node in ast.walk(tree):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [getattr(node, "module", None) or "", *[alias.name for alias in node.names]]
                self.imports.update(*[name.split(".") for name in names])


def _is_a_helper(entry: Path, name: str, code: list[_Code]) -> bool:
    """In a folder that has a file for each student: whether this belongs to another file."""
    others = [one for one in code if one.path != entry]
    imported = any(name in one.imports for one in others) and name not in sys.stdlib_module_names
    if entry.is_dir() or _is_python(entry):
        plays = any(_Code(file).plays for file in _files(entry) if _is_python(file))
        return not plays and (imported or name.startswith("test_"))
    return any(one.path.stem == name or os.fsencode(entry.name) in one.text for one in others)


def _gathered(own: list[Path], scratch: Scratch, shown: Callable[[Path], Path]) -> dict[Path, Path]:
    """One student's files, and where the teacher finds each. Those that the platform renamed
    are copied to a folder of their own, under the names by which they import each other."""
    folder = scratch.new_folder()
    files: dict[Path, Path] = {}
    for entry in own:
        if entry.is_file() and (named := _platform(entry)):
            name = re.sub(r"-\d+(?=\.\w+$)", "", named["own"])  # Canvas counts second tries
            files[Path(shutil.copy(entry, folder / (name.strip(".") or "file")))] = shown(entry)
        else:
            files |= {file: shown(file) for file in _files(entry)}
    return files


def _hand_in(name: str, files: dict[Path, Path], whole: Path, scratch: Scratch) -> HandIn:
    """Of a student's files, the one that defines `play` is the player."""
    if not any(map(_is_python, files)):
        for file in [file for file in files if file.suffix.lower() == ".zip"]:
            try:
                folder = scratch.unpack(file)
            except UserError as error:
                return HandIn(name, "", str(files[file]), f"handed in a zip, but {error}")
            files |= {one: files[file] / one.relative_to(folder) for one in _files(folder)}
    code = [_Code(file) for file in files if _is_python(file)]
    if not code:
        kinds = sorted({"".join(file.suffixes[-2:]) or file.name for file in files})
        why = f"handed in {', '.join(kinds[:3])}, and no .py file" if kinds else "handed in nothing"
        return HandIn(name, "", str(whole), why)

    def is_imported(one: _Code) -> bool:
        return any(one.path.stem in other.imports for other in code if other is not one)

    code.sort(key=lambda one: (not one.plays, is_imported(one), one.path.name.startswith("test_")))
    if rivals := [one for one in code[1:] if one.plays and not is_imported(one)]:
        both = f"{code[0].path.name} and {rivals[0].path.name} both define play"
        note(f"{name}: {both}, and the first is the player")
    return HandIn(name, str(code[0].path), str(files[code[0].path]))


def _is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py" and path.is_file()


def _files(entry: Path) -> Iterator[Path]:
    if not entry.is_dir():
        yield entry
        return
    for one in _entries(entry):
        if not (one.is_symlink() and one.is_dir()):  # which could lead round in a circle
            yield from _files(one)


def _entries(folder: Path) -> list[Path]:
    names = [
        one for one in folder.iterdir() if one.name[0] != "." and one.name.lower() not in _LITTER
    ]
    return sorted(
        (one for one in names if not (one / "pyvenv.cfg").exists()),
        key=lambda one: (one.name.lower(), one.name),
    )


def _platform(entry: Path) -> re.Match[str] | None:
    return next(filter(None, (form.fullmatch(entry.name) for form in _PLATFORMS)), None)
