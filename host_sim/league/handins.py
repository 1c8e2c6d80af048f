"""Finds who handed in what, in a folder or a zip as a teacher downloads it."""

import os
import re
import shutil
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from host_sim.addons import finder
from host_sim.common import output
from host_sim.common.console import UserError, note
from host_sim.league import contents, platforms, report
from host_sim.league.copies import Copies, free_name
from host_sim.league.entrant import Entrant

_MOST_ZIPS_DEEP = 3


class _File(NamedTuple):
    path: Path
    shown: Path  # where the teacher finds it


def find(path: Path, copies: Copies, ours: list[str], as_a_class: bool = False) -> list[Entrant]:
    """The hand-ins in a folder or a zip. It is a class if it holds two players or a platform's
    files, and else one student's. `ours` are the files that this run writes."""
    try:
        root = copies.of(path)
        folder = _Folder(root, path, copies, ours)
        is_a_class = as_a_class or contents.is_a_class(root)
        found = folder.a_class() if is_a_class else folder.one_students()
    except UserError as error:
        raise UserError(f"{path}: {error}") from None
    for one in found:
        if one.file:
            one.shared = [above for above in one.file.parents[1:] if above.is_relative_to(root)]
    return found


def _is_no_hand_in(entry: Path, shown: Path) -> bool:
    """Whether it is what a league has left, or this run is printing into. `entry` may be a copy."""
    if shown.is_file() and output.is_a_stream(str(shown)):
        return True
    loose = entry.is_file() and not contents.is_code(entry) and not platforms.is_sure(entry)
    if loose and report.are_results(entry.read_bytes()):
        note(f"{shown} reads as a league's results, so it is no hand-in")
        return True
    return False


def student_of(entry: Path) -> str:
    """Whose a file or a folder is, by its name."""
    if (named := platforms.parts_of(entry)) and platforms.is_sure(entry):
        return named["name"]
    name = entry.name if entry.is_dir() else re.sub(r"(?i)(\.py)?\.\w+$", "", entry.name)
    return name.strip() or entry.name


class _Folder:
    def __init__(self, root: Path, path: Path, copies: Copies, ours: list[str]) -> None:
        """`root` is the copy of `path`."""
        self._root = root
        self._path = path
        self._copies = copies
        self._ours = list(map(os.path.realpath, ours))

    def a_class(self) -> list[Entrant]:
        entries = self._unwrapped(self._root)
        students = _by_student(entries)
        found = []
        for (name, number), theirs in students.items():
            rows = self._rows(name, self._gathered(theirs), self._shown(theirs[0]))
            found += [replace(row, id=number) for row in rows]

        plain = sorted(set(entries).difference(*students.values()))
        playing = [entry for entry in plain if contents.players_in(entry)]
        names = set(map(student_of, playing))
        for entry in plain:
            name, shown = student_of(entry), self._shown(entry)
            goes_with_a_player = name in names if entry.is_file() else name == "lib"
            if contents.is_a_download(entry):
                found += self._download(entry)
            elif entry not in playing and (contents.is_a_test(name) or goes_with_a_player):
                note_a_helper(str(shown))
            else:
                rows = self._rows(name, _files_of(entry, shown), shown)
                found += [replace(row, spare=None if entry in playing else entry) for row in rows]
        return sorted(found, key=lambda one: (one.name.lower(), one.name, one.id))

    def one_students(self) -> list[Entrant]:
        entries = self._unwrapped(self._root)
        name = student_of(Path(os.path.abspath(self._path)))
        if len(entries) > 1:
            note(f"{self._path} holds fewer than two players, so all of it is taken for {name}'s")
        files = [file for entry in entries for file in _files_of(entry, self._shown(entry))]
        return self._rows(name, files, self._path) if files else []

    def _download(self, entry: Path) -> list[Entrant]:
        """A platform's is a class, whatever lies beside it."""
        shown = self._shown(entry)
        note(f"{shown} holds files that are named as a platform's, so it is taken for a class")
        root = self._unpacked(entry) if contents.is_a_zip(entry) else entry
        return _Folder(root, shown, self._copies, self._ours).a_class()

    def _unpacked(self, file: Path) -> Path:
        """A new folder beside a zip, with its contents. Raises UserError."""
        folder = free_name(file.with_name(f"{file.stem} files"), Path.exists)
        self._copies.unpack(file, folder)
        return folder

    def _shown(self, entry: Path) -> Path:
        return self._path / entry.relative_to(self._root)

    def _unwrapped(self, folder: Path) -> list[Path]:
        """A folder's entries; or if all of the class is in one folder inside it, that one's."""
        entries = []
        for entry in contents.entries(folder):
            if (entry / "pyvenv.cfg").exists() and not contents.entries(entry):
                note(f"{self._shown(entry)} holds only a virtual environment, so it is no hand-in")
            elif os.path.realpath(self._shown(entry)) in self._ours:
                continue
            elif not _is_no_hand_in(entry, self._shown(entry)):
                entries.append(entry)
        work = list(filter(_may_be_work, entries))
        if len(work) != 1 or not work[0].is_dir() or platforms.parts_of(work[0]):
            return entries
        if contents.players_in(work[0]) < 2:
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
            named = platforms.parts_of(entry)
            if entry.is_dir() or not named:
                files += _files_of(entry, self._shown(entry))
                continue
            name = named["own"].rstrip(".")
            if name[:1] in ("", "."):  # the platform's part was all of its name
                name = "file" + name
            copy = shutil.copyfile(entry, free_name(home / name, Path.exists))
            files.append(_File(copy, self._shown(entry)))
        for file in reversed(files):  # so that the latest try comes first
            as_saved = home / platforms.LATER_TRY.sub("", file.path.name)
            if file.path.parent == home and not as_saved.exists():
                shutil.copyfile(file.path, as_saved)
        return files

    def _rows(self, name: str, files: list[_File], whole: Path) -> list[Entrant]:
        """A student's: one for each of their files that plays, and never none."""
        files, zip_faults = self._unzipped(files)
        python = [file for file in files if contents.is_python(file.path)]
        if not python:
            shown, why = zip_faults[0] if zip_faults else (str(whole), _instead(files))
            return [Entrant(name, shown, fault=why)]
        for shown, why in zip_faults:
            note(f"{name} ({shown}) {why}")

        # If none has a play, one is tried anyway, and its forfeit says what it lacks.
        players = (
            [file for file in python if contents.defines_play(file.path)]
            or [file for file in python if contents.imports_play(file.path)]
            or [max(python, key=_likelihood)]
        )
        names = [name]
        if len(players) > 1:
            names = [f"{name} ({label})" for label in _labels(players)]
            note(f"{name} has several files that define play, so each plays: {', '.join(names)}")
            _note_the_rest(name, whole, files, players)
        return [
            Entrant(name, str(file.shown), file.path)
            for name, file in zip(names, players, strict=True)
        ]

    def _unzipped(self, files: list[_File]) -> tuple[list[_File], list[tuple[str, str]]]:
        """With the contents of any zips; and where each zip is that won't unpack, and why."""
        found, faults = list(files), []
        for _ in range(_MOST_ZIPS_DEEP):
            zips = [file for file in files if contents.is_a_zip(file.path)]
            files = []
            for file in zips:
                try:
                    files += _files_of(self._unpacked(file.path), file.shown)
                except UserError as error:
                    faults.append((str(file.shown), f"handed in a zip, but {error}"))
            found += files
        return found, faults


def _may_be_work(entry: Path) -> bool:
    return entry.is_dir() or bool(platforms.parts_of(entry)) or contents.is_code(entry)


def _likelihood(file: _File) -> tuple[bool, bool]:
    return not contents.is_a_test(file.path.stem), finder.takes_a_place(file.path.read_bytes())


def _note_the_rest(name: str, whole: Path, files: list[_File], players: list[_File]) -> None:
    """A folder with several players may be a class, where each of these would have a row."""

    def tops(some: list[_File]) -> set[str]:
        inside = [file.shown for file in some if whole in file.shown.parents]
        return {shown.relative_to(whole).parts[0] for shown in inside}

    if rest := sorted(tops(files) - tops(players)):
        note(f"{name} is taken for one student, so these have no row: {', '.join(rest)}")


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
    named = {entry: found for entry in entries if (found := platforms.parts_of(entry))}
    playing = Counter(named[entry]["name"] for entry in named if contents.may_play(entry))
    students: dict[tuple[str, str], list[Path]] = {}
    for entry, parts in named.items():
        is_likely = playing[parts["name"]] < 2 and not parts["name"].isdecimal()
        if platforms.is_sure(entry) or is_likely:
            students.setdefault((parts["name"], parts["id"]), []).append(entry)
    return students


def _files_of(entry: Path, shown: Path) -> list[_File]:
    return [_File(one, shown / one.relative_to(entry)) for one in contents.under(entry)]
