"""Finds who handed in what, in a folder or a zip as a teacher downloads it."""

import os
import re
import shutil
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from host_sim.addons.outline import outline_of
from host_sim.common import bundle, output
from host_sim.common.console import UserError, note
from host_sim.league import report
from host_sim.league.copies import Copies, free_name, is_a_venvs
from host_sim.league.entrant import Entrant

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
# Canvas ends a later try's name with a count, and after the seventh with a UUID.
_LATER_TRY = re.compile(r"-(\d+|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.\w+$)")
_MOST_ZIPS_DEEP = 3


class _File(NamedTuple):
    path: Path
    shown: Path  # where the teacher finds it


def find(path: Path, copies: Copies, ours: list[str], one_student: bool = False) -> list[Entrant]:
    """The hand-ins in a class's folder or zip. `ours` are the files that this run writes."""
    try:
        folder = _Class(path, copies, ours)
        return folder.one_students() if one_student else folder.hand_ins()
    except UserError as error:
        raise UserError(f"{path}: {error}") from None


def is_one_students(folder: Path, copies: Copies) -> bool:
    """Whether it holds something, but too little for a class."""
    try:
        files = list(_under(copies.of(folder)))
    except UserError:  # which `find` will tell of
        return False
    return bool(files) and sum(map(_may_play, files)) < 2 and not any(map(_is_a_platforms, files))


def is_a_shared_lib(path: Path) -> bool:
    return path.name == "lib" and path.is_dir() and not any(map(_may_play, _under(path)))


def is_no_hand_in(entry: Path, shown: Path) -> bool:
    """Whether it is what a league has left, or this run is printing into. `entry` may be a copy."""
    if shown.is_file() and output.is_a_stream(str(shown)):
        return True
    loose = entry.is_file() and not _is_code(entry) and not _is_a_platforms(entry)
    if loose and report.are_results(entry.read_bytes()):
        note(f"{shown} reads as a league's results, so it is no hand-in")
        return True
    return False


def student_of(entry: Path) -> str:
    """Whose a file or a folder is, by its name."""
    if (named := _platform(entry)) and _is_sure(named):
        return named["name"]
    name = entry.name if entry.is_dir() else re.sub(r"(?i)(\.py)?\.\w+$", "", entry.name)
    return name.strip() or entry.name


class _Class:
    def __init__(self, path: Path, copies: Copies, ours: list[str]) -> None:
        self._path = path
        self._root = copies.of(path)
        self._copies = copies
        self._ours = set(map(os.path.realpath, ours))

    def hand_ins(self) -> list[Entrant]:
        entries = self._unwrapped(self._root)
        students = _by_student(entries)
        found = []
        for (name, number), theirs in students.items():
            rows = self._rows(name, self._gathered(theirs), self._shown(theirs[0]))
            found += [replace(row, id=number) for row in rows]

        plain = sorted(set(entries).difference(*students.values()))
        playing = [entry for entry in plain if any(map(_may_play, _under(entry)))]
        names = set(map(student_of, playing))
        for entry in plain:
            name, shown = student_of(entry), self._shown(entry)
            if entry not in playing and (_is_a_test(name) or (entry.is_file() and name in names)):
                note_a_helper(str(shown))
            else:
                rows = self._rows(name, _files_of(entry, shown), shown)
                found += [replace(row, spare=None if entry in playing else entry) for row in rows]
        found = [replace(row, top=entries[0].parent) for row in found]
        return sorted(found, key=lambda one: (one.name.lower(), one.name, one.id))

    def one_students(self) -> list[Entrant]:
        return self._rows(student_of(self._root), _files_of(self._root, self._path), self._path)

    def _shown(self, entry: Path) -> Path:
        return self._path / entry.relative_to(self._root)

    def _unwrapped(self, folder: Path) -> list[Path]:
        """A folder's entries; or if all of the class is in one folder inside it, that one's."""
        entries = []
        for entry in _entries(folder):
            if (entry / "pyvenv.cfg").exists() and not _entries(entry):
                note(f"{self._shown(entry)} holds only a virtual environment, so it is no hand-in")
            elif os.path.realpath(self._shown(entry)) in self._ours:
                continue
            elif not is_no_hand_in(entry, self._shown(entry)):
                entries.append(entry)
        work = [one for one in entries if one.is_dir() or _platform(one) or _is_code(one)]
        if len(work) != 1 or not work[0].is_dir() or _platform(work[0]):
            return entries
        if sum(map(_may_play, _under(work[0]))) < 2:
            return entries
        for entry in entries:
            if entry != work[0]:
                note(f"{self._shown(entry)} is outside {work[0].name}, so it is no hand-in")
        return self._unwrapped(work[0])

    def _gathered(self, entries: list[Path]) -> list[_File]:
        """One student's files. Those that the platform renamed are copied to a folder of their
        own, where they also have the names by which they import each other."""
        home = free_name(entries[0].with_name(f"{entries[0].stem} files"), Path.exists)
        home.mkdir()
        files: list[_File] = []
        for entry in entries:
            named = _platform(entry)
            if entry.is_dir() or not named:
                files += _files_of(entry, self._shown(entry))
                continue
            name = named["own"].rstrip(".")
            if name[:1] in ("", "."):  # the platform's part was all of its name
                name = "file" + name
            copy = shutil.copyfile(entry, free_name(home / name, Path.exists))
            files.append(_File(copy, self._shown(entry)))
        for file in reversed(files):  # so that the latest try comes first
            as_saved = home / _LATER_TRY.sub("", file.path.name)
            if file.path.parent == home and not as_saved.exists():
                shutil.copyfile(file.path, as_saved)
        return files

    def _rows(self, name: str, files: list[_File], whole: Path) -> list[Entrant]:
        """A student's: one for each of their files that plays, and never none."""
        files, zip_faults = self._unzipped(files)
        python = [file for file in files if _is_python(file.path)]
        if not python:
            shown, why = zip_faults[0] if zip_faults else (str(whole), _instead(files))
            return [Entrant(name, shown, fault=why)]
        for shown, why in zip_faults:
            note(f"{name} ({shown}) {why}")

        # If none has a play, the first is tried anyway, and its forfeit says what it lacks.
        players = (
            [file for file in python if _defines_play(file.path)]
            or [file for file in python if _imports_play(file.path)]
            or [min(python, key=lambda file: _is_a_test(file.path.stem))]
        )
        names = [name]
        if len(players) > 1:
            names = [f"{name} ({label})" for label in _labels(players)]
            note(f"{name} has several files that define play, so each plays: {', '.join(names)}")
        return [
            Entrant(name, str(file.shown), file.path)
            for name, file in zip(names, players, strict=True)
        ]

    def _unzipped(self, files: list[_File]) -> tuple[list[_File], list[tuple[str, str]]]:
        """With the contents of any zips; and where each zip is that won't unpack, and why."""
        found, faults = list(files), []
        for _ in range(_MOST_ZIPS_DEEP):
            zips = [file for file in files if file.path.suffix.lower() == ".zip"]
            files = []
            for file in zips:
                folder = free_name(file.path.with_name(f"{file.path.stem} files"), Path.exists)
                try:
                    self._copies.unpack(file.path, folder)
                    files += _files_of(folder, file.shown)
                except UserError as error:
                    faults.append((str(file.shown), f"handed in a zip, but {error}"))
            found += files
        return found, faults


def _instead(files: list[_File]) -> str:
    kinds = sorted({"".join(file.path.suffixes[-2:]) or file.path.name for file in files})
    return f"handed in {', '.join(kinds[:3])}, and no .py file" if kinds else "handed in nothing"


def _labels(files: list[_File]) -> list[str]:
    """For each, its name; and its folder too, if another has that name."""
    counts = Counter(file.path.stem for file in files)
    return [
        file.path.stem
        if counts[file.path.stem] == 1
        else f"{file.shown.parent.name}/{file.path.stem}"
        for file in files
    ]


def note_a_helper(shown: str) -> None:
    note(f"{shown} is taken for a helper, and does not play")


def _by_student(entries: list[Path]) -> dict[tuple[str, str], list[Path]]:
    """Those that a platform has named, by their students' names and numbers.

    Anyone may put numbers in a name. So two files that play, and that may have no more in common
    than a group or a date, keep their whole names.
    """
    named = {entry: found for entry in entries if (found := _platform(entry))}
    playing = Counter(named[entry]["name"] for entry in named if _may_play(entry))
    students: dict[tuple[str, str], list[Path]] = {}
    for entry, parts in named.items():
        if _is_sure(parts) or (playing[parts["name"]] < 2 and not parts["name"].isdecimal()):
            students.setdefault((parts["name"], parts["id"]), []).append(entry)
    return students


def _is_sure(named: re.Match[str]) -> bool:
    """Canvas's numbers are long. Moodle has words of its own."""
    long_numbers = r"\D.*_[1-9]\d\d+_([1-9]\d\d+_|(text|link)\.html$)"
    return named.re != _PLATFORMS[-1] or bool(re.match(long_numbers, named[0]))


def _defines_play(file: Path) -> bool:
    text = file.read_bytes()
    if outline := outline_of(text):
        return "play" in outline.defines
    return b"def play" in text.replace(b"\0", b"")  # it won't compile, and its forfeit will say why


def _imports_play(file: Path) -> bool:
    outline = outline_of(file.read_bytes())
    return bool(outline and "play" in outline.names and not _is_a_test(file.stem))


def _is_a_test(name: str) -> bool:
    return bool(re.fullmatch(r"test_.*|.*_tests?|tests?|conftest", name))


def _may_play(file: Path) -> bool:
    return _defines_play(file) or _imports_play(file) if _is_python(file) else _is_code(file)


def _is_a_platforms(entry: Path) -> bool:
    named = _platform(entry)
    return bool(named and _is_sure(named))


def _is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py" and path.is_file()


def _is_code(path: Path) -> bool:
    """Whether it is Python, or may hold some."""
    return path.suffix.lower() in (".py", ".zip") and path.is_file()


def _files_of(entry: Path, shown: Path) -> list[_File]:
    return [_File(one, shown / one.relative_to(entry)) for one in _under(entry)]


def _under(entry: Path) -> Iterator[Path]:
    """The entry itself if it is a file, and else all the files under it."""
    if not entry.is_dir():
        yield entry
        return
    for one in _entries(entry):
        yield from _under(one)


def _entries(folder: Path) -> list[Path]:
    """Less what an editor, a system or a virtual environment has put there."""
    found = [
        one
        for one in folder.iterdir()
        if not (bundle.is_litter(one.name) or is_a_venvs(one) or one.name == "pyvenv.cfg")
    ]
    return sorted(found, key=lambda one: (one.name.lower(), one.name))


def _platform(entry: Path) -> re.Match[str] | None:
    for form in _PLATFORMS:
        if named := form.fullmatch(entry.name):
            return named
    return None
