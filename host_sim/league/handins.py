"""Finds who handed in what, in a folder or a zip as a teacher downloads it."""

import os
import re
import shutil
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple

from host_sim.addons import finder
from host_sim.common import output
from host_sim.common.console import UserError, note
from host_sim.league import contents, platforms, report
from host_sim.league.copies import Copies, TooLargeError, free_name
from host_sim.league.entrant import Entrant
from host_sim.league.skips import SKIP_HINT, Skips

_MOST_ZIPS_DEEP = 3


class _Entry(NamedTuple):
    path: Path  # the copy of a file or a folder that was handed in
    shown: Path  # where the teacher finds it
    skipped: bool = False


class Finder:
    """Finds the students of a class, and the files that each of them plays with."""

    def __init__(
        self, copies: Copies, skips: Skips, outputs: Sequence[str] = (), with_modes: bool = False
    ) -> None:
        """Make a finder that ignores `outputs`, the files that this run writes. If `with_modes`,
        a file with a mode or an effect counts as a player too."""
        self.copies, self.skips = copies, skips
        self._outputs = list(map(os.path.realpath, outputs))
        self._with_modes = with_modes

    def is_a_class(self, path: Path) -> bool:
        whole = _Entry(self.copies.of(path), path)
        return sum(map(self._count_players, self._top(whole))) > 1 or self._is_a_download(whole)

    def rows_in(self, path: Path, is_a_class: bool) -> list[Entrant]:
        """Return the rows that a folder or a zip gives. Unless `is_a_class`, it may be one
        student's, and then shares the folder that holds it."""
        try:
            root = self.copies.of(path)
            if is_a_class or self.is_a_class(path):
                rows = self._class(_Entry(root, path))
            else:
                name = student_of(Path(os.path.abspath(path)))
                if len(contents.entries(root)) > 1:
                    note(f"{path} holds fewer than two players, so all of it is taken for {name}'s")
                copy = self.copies.with_its_folder(path)
                root, files = copy.parent, self._files(_Entry(copy, path))
                rows = self._rows(name, files, path) if files and not self.skips.match(path) else []
        except UserError as error:
            raise UserError(f"{path}: {error}") from None
        for row in rows:
            if row.file:
                row.shared = [above for above in row.file.parents[1:] if above.is_relative_to(root)]
        return rows

    def _class(self, folder: _Entry) -> list[Entrant]:
        """Return the rows of each student in a class's folder, in order of name."""
        entries = self._unwrapped(folder)
        students = self._by_student(entries)
        found = []
        for (name, number), hand_in in students.items():
            rows = self._rows(name, self._gathered(hand_in), hand_in[0].shown)
            # A loose file may just look like a platform's, as a photo with a date in its name does.
            is_loose = not any(
                platforms.is_certain(one.path) or self._has_code(one) for one in hand_in
            )
            helper = hand_in[0].path if is_loose else None
            found += [replace(row, id=number, maybe_helper=helper) for row in rows]

        plain = sorted(set(entries).difference(*students.values()))
        playing = [entry for entry in plain if any(map(self._may_play, self._files(entry)))]
        names = {student_of(entry.path) for entry in playing}
        for entry in plain:
            name = student_of(entry.path)
            goes_with_a_player = entry.path.is_file() and name in names
            if self._is_a_download(entry):
                note(f"{entry.shown} holds files that are named as a platform's, so it is a class")
                found += self._class(self._opened(entry))
            elif entry not in playing and (contents.is_a_test(name) or goes_with_a_player):
                note_a_helper(str(entry.shown))
            else:
                rows = self._rows(name, self._files(entry), entry.shown)
                helper = None if entry in playing else entry.path
                found += [replace(row, maybe_helper=helper) for row in rows]
        return sorted(found, key=lambda one: (one.name.lower(), one.name, one.id))

    def _is_a_download(self, entry: _Entry, may_wrap: bool = True) -> bool:
        """Return whether a platform has named every player at the top of a folder or a zip, and
        the files of two students or more. One wrapping folder or zip is looked through."""
        try:
            top = self._top(self._opened(entry)) if contents.is_a_folder_or_zip(entry.path) else []
        except UserError:  # which the zip's row will report
            return False
        code = list(filter(self._has_code, top))
        players = list(filter(self._count_players, code)) or code
        if len({student_of(one.path) for one in top if platforms.is_certain(one.path)}) > 1:
            return bool(players) and all(platforms.is_certain(one.path) for one in players)
        return may_wrap and len(code) == 1 and self._is_a_download(code[0], may_wrap=False)

    def _top(self, folder: _Entry) -> list[_Entry]:
        """Return the entries of a class's folder, less its lib/ and those that are skipped."""
        entries = [_Entry(one, folder.shown / one.name) for one in contents.entries(folder.path)]
        kept = [one for one in entries if not self.skips.drop(one.path, one.shown)]
        return [one for one in kept if one.path.name != "lib"]

    def _unwrapped(self, folder: _Entry) -> list[_Entry]:
        """Return a class's hand-ins. If one folder wraps the class, return what it holds."""
        self._note_unused_players(folder)
        entries = list(filter(self._is_a_hand_in, self._top(folder)))
        work = [one for one in entries if _may_be_work(one.path)]
        if len(work) != 1 or not work[0].path.is_dir() or platforms.parts_of(work[0].path):
            return entries
        if len(entries) > 1 and self._count_players(work[0]) < 2:
            return entries
        for entry in entries:
            if entry != work[0]:
                note(f"{entry.shown} is outside {work[0].path.name}, so it is no hand-in")
        return self._unwrapped(work[0])

    def _note_unused_players(self, folder: _Entry) -> None:
        """Warn of each player in a class's lib/ that no file of the class imports."""
        lib = _Entry(folder.path / "lib", folder.shown / "lib")
        for file in filter(self._count_players, self._files(lib)):
            module = file.path.parent if file.path.stem == "__init__" else file.path
            if module.stem not in contents.imported_by(folder.path.rglob("*.py")):
                note(f"{file.shown} could play, but nobody imports it, and lib/ is no student")

    def _is_a_hand_in(self, entry: _Entry) -> bool:
        """Return False for a bare virtual environment, and for a league's own output."""
        path, shown = entry.path, str(entry.shown)
        if (path / "pyvenv.cfg").exists() and not contents.entries(path):
            note(f"{shown} holds only a virtual environment, so it is no hand-in")
            return False
        is_redirected_to = path.is_file() and output.is_a_stream(shown)
        if is_redirected_to or os.path.realpath(shown) in self._outputs:
            return False
        is_loose = path.is_file() and not contents.is_code(path) and not platforms.is_certain(path)
        if is_loose and report.are_results(path.read_bytes()):
            note(f"{shown} reads as a league's results, so it is no hand-in")
            return False
        return True

    def _by_student(self, entries: list[_Entry]) -> dict[tuple[str, str], list[_Entry]]:
        """Group the entries that a platform has named, by their students' names and numbers.

        Anyone may put numbers in a name. So two folders or players that may have no more in common
        than a group or a date are left out, and keep their whole names.
        """
        named = {entry: found for entry in entries if (found := platforms.parts_of(entry.path))}
        work = [entry for entry in named if entry.path.is_dir() or self._may_play(entry)]
        count = Counter(named[entry]["name"] for entry in work)
        students: dict[tuple[str, str], list[_Entry]] = {}
        for entry, parts in named.items():
            is_likely = count[parts["name"]] < 2 and not parts["name"].isdecimal()
            if platforms.is_certain(entry.path) or is_likely:
                students.setdefault((parts["name"], parts["id"]), []).append(entry)
        return students

    def _gathered(self, entries: list[_Entry]) -> list[_Entry]:
        """Return one student's files from a download, ready to import each other.

        Those that the platform renamed are copied to a new folder, under the names that the student
        gave. The latest try, such as `bot-2.py`, is copied as `bot.py` too, if that name is free.
        """
        home = free_name(entries[0].path.with_name(".files"), Path.exists)
        home.mkdir()
        files: list[_Entry] = []
        for entry in entries:
            if entry.path.is_dir():
                files += self._files(entry)
                continue
            name = platforms.given_name(entry.path)
            copy = shutil.copyfile(entry.path, free_name(home / name, Path.exists))
            files.append(_Entry(copy, entry.shown, self.skips.match_renamed(entry.path)))
        for file in reversed(files):  # so that the latest try comes first
            as_saved = home / platforms.LATER_TRY.sub("", file.path.name)
            if file.path.parent == home and not as_saved.exists():
                shutil.copyfile(file.path, as_saved)
        return files

    def _rows(self, name: str, handed_in: list[_Entry], whole: Path) -> list[Entrant]:
        """Return a student's rows: one for each file that plays, and always at least one."""
        handed_in, zip_faults = self._unzipped(handed_in)
        files = [file for file in handed_in if not file.skipped]
        python = [file for file in files if contents.is_python(file.path)]
        players = [file for file in python if contents.defines(file.path, "play")]
        players = players or [file for file in python if contents.imports_play(file.path)]
        if self._with_modes:
            players = [one for one in python if one in players or contents.is_a_mode(one.path)]
        skipped = [one.path.name for one in handed_in if one.skipped and self._may_play(one)]
        if players or skipped:
            # A folder of several players may be a class, in which even an essay would have a row.
            _note_unused_files(name, files if len(players) > 1 else python, players)
        if skipped and not players:
            why = f"has no player left: --skip takes out {', '.join(skipped)}"
            return [Entrant(name, str(whole), fault=why)]
        if not python:
            shown, why = zip_faults[0] if zip_faults else (str(whole), _describe_files(handed_in))
            return [Entrant(name, shown, fault=why)]
        for shown, why in zip_faults:
            note(f"{name} ({shown}) {why}")
        if len(players) < 2:  # if none has a play, one is tried, and its forfeit says what it lacks
            file = max(players or python, key=_likelihood)
            return [Entrant(name, str(file.shown), file.path)]
        rows = [
            Entrant(name, str(file.shown), file.path, label=f" ({_label(file, players)})")
            for file in players
        ]
        if not self._with_modes:
            each = ", ".join(name + row.label for row in rows)
            note(f"{name} has several files that define play, so each plays: {each}. {SKIP_HINT}")
        return rows

    def _files(self, entry: _Entry) -> list[_Entry]:
        """Return all the files under a folder, or a file by itself."""
        if not entry.path.is_dir():
            return [entry]
        files = []
        for path in contents.entries(entry.path):
            shown = entry.shown / path.name
            files += self._files(_Entry(path, shown, self.skips.match(shown) or entry.skipped))
        return files

    def _unzipped(self, files: list[_Entry]) -> tuple[list[_Entry], list[tuple[str, str]]]:
        """Return the files with their zips' contents, and the fault of each zip that won't open."""
        found, faults = list(files), []
        for _ in range(_MOST_ZIPS_DEEP):
            zips = [file for file in files if contents.is_a_zip(file.path) and not file.skipped]
            files = []
            for file in zips:
                try:
                    files += self._files(self._opened(file))
                except TooLargeError:  # the whole class is, which is no one student's fault
                    raise
                except UserError as error:
                    faults.append((str(file.shown), f"handed in a zip, but {error}"))
            found += files
        return found, faults

    def _opened(self, entry: _Entry) -> _Entry:
        """Return a folder with a zip's contents, or any other entry as it is. Raises UserError."""
        is_a_zip = contents.is_a_zip(entry.path)
        return entry._replace(path=self.copies.unpacked(entry.path)) if is_a_zip else entry

    def _may_play(self, file: _Entry) -> bool:
        return contents.may_play(file.path) or (self._with_modes and contents.is_a_mode(file.path))

    def _has_code(self, entry: _Entry) -> bool:
        return any(contents.is_code(file.path) for file in self._files(entry))

    def _count_players(self, entry: _Entry) -> int:
        return sum(self._may_play(file) for file in self._files(entry) if not file.skipped)


def student_of(entry: Path) -> str:
    """Return the name of the student whose file or folder this is."""
    if (named := platforms.parts_of(entry)) and platforms.is_certain(entry):
        return named["name"]
    name = entry.name if entry.is_dir() else re.sub(r"(?i)(\.py)?\.\w+$", "", entry.name)
    return name.strip() or entry.name


def note_a_helper(shown: str) -> None:
    note(f"{shown} is taken for a helper, and does not play")


def _may_be_work(entry: Path) -> bool:
    return entry.is_dir() or bool(platforms.parts_of(entry)) or contents.is_code(entry)


def _likelihood(file: _Entry) -> tuple[bool, bool]:
    """Return a sort key that is greatest for the file that was most likely meant to play."""
    return not contents.is_a_test(file.path.stem), finder.needs_a_menu_place(file.path.read_bytes())


def _note_unused_files(name: str, files: list[_Entry], players: list[_Entry]) -> None:
    """Warn of files that neither play nor are used by another, since `play` may be misspelt."""
    paths = [file.path for file in files if not contents.is_a_zip(file.path)]
    named = contents.named_in(paths)
    unused = []
    for path in sorted(set(paths).difference(file.path for file in players)):
        saved = Path(platforms.LATER_TRY.sub("", path.name))
        is_named = named & {saved.name, saved.stem, path.parent.name}
        if not is_named and not contents.is_a_test(path.stem):
            unused.append(path.name)
    if unused:
        note(f"{name} has files with no play, which get no row: {shorten(', '.join(unused), 99)}")


def _describe_files(files: list[_Entry]) -> str:
    kinds = sorted({"".join(file.path.suffixes[-2:]) or file.path.name for file in files})
    return f"handed in {', '.join(kinds[:3])}, and no .py file" if kinds else "handed in nothing"


def _label(file: _Entry, players: list[_Entry]) -> str:
    """Return a player's file name, with its folder if another of the `players` has that name."""
    is_unique = [one.path.stem for one in players].count(file.path.stem) == 1
    return file.path.stem if is_unique else f"{file.shown.parent.name}/{file.path.stem}"
