"""Decides who plays in a league, and under which names."""

import contextlib
import hashlib
import itertools
import os
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from host_sim.addons import strategies
from host_sim.common import output
from host_sim.common.console import UserError, note, printable
from host_sim.league import contents, handins
from host_sim.league.entrant import Entrant
from host_sim.league.handins import Finder
from host_sim.league.skips import SKIP_HINT
from rps import addons, opponents
from rps.strategy import NonsenseError


def whole_folders(arguments: list[str], finder: Finder) -> list[str]:
    """Return the arguments with a folder in place of all that it holds: class/* becomes class."""
    arguments = list(arguments)
    paths = {one: Path(one) for one in arguments if one not in opponents.NAMES}
    for folder in {path.parent for path in paths.values()}:
        given = [one for one, path in paths.items() if path.parent == folder]
        if _are_all_of(folder, [paths[one] for one in given], finder):
            # The slash at its end keeps a folder called `random` apart from that opponent.
            arguments[arguments.index(given[0])] = os.path.join(folder, "")
            for one in given[1:]:
                arguments.remove(one)  # only once, so one that is named twice still plays twice
    return arguments


def _are_all_of(folder: Path, paths: list[Path], finder: Finder) -> bool:
    """Return whether `paths` are all that a folder holds, as the shell expands `folder/*`."""
    if len(set(paths)) < 2 or not all(map(os.path.lexists, paths)):
        return False
    # The shell makes the file of `> table.txt` only after it has worked out the *.
    rest = set(contents.entries(folder)).difference(paths)
    if not all(one.is_file() and output.is_a_stream(str(one)) for one in rest):
        return False
    # Classes that are typed by name, as in `7a 7b`, may just happen to be all that is here.
    packs = list(filter(contents.is_a_folder_or_zip, paths))
    with contextlib.suppress(UserError):  # which is reported once the hand-ins are looked for
        return not (folder == Path() and packs and all(map(finder.is_a_class, packs)))
    return True


def entrants_in(argument: str, finder: Finder, is_a_class: bool) -> list[Entrant]:
    """Return the rows that one argument gives. Unless `is_a_class`, a folder may be one student."""
    path = Path(argument)
    if argument in opponents.NAMES:
        return [Entrant(argument, argument, code_hash=argument)]
    if contents.is_a_folder_or_zip(path):
        if not (found := finder.rows_in(path, is_a_class)):
            note(f"{argument} holds no hand-in")
        return found
    if finder.skips.match(path):
        return []
    if os.path.isfile(argument) and not argument.lower().endswith(".py"):
        return [Entrant(path.name, argument, fault="it is no .py file")]
    try:
        file, function = strategies.split(argument)
    except UserError as error:
        raise UserError(f"'{argument}': {error}, a folder or a zip") from None
    if not os.path.isfile(file):
        raise UserError(f"there is no file {file}")
    copy = finder.copies.with_its_folder(Path(file))
    return [Entrant(handins.student_of(Path(file)), argument, copy, function)]


def give_names(entrants: list[Entrant], arguments: list[str]) -> None:
    """Give each entrant a name that no other has, by adding a folder, an id or a number."""
    _name_by_folders([one for one in entrants if one.file and one.shown in arguments], entrants)
    ids: dict[str, set[str]] = {}
    for one in entrants:
        one.name = unicodedata.normalize("NFC", one.name)
        ids.setdefault(one.name, set()).add(one.id)
    taken: set[str] = set()
    for one in entrants:
        name = printable(one.name + one.label)
        choices = _choices(one, needs_its_id=len(ids[one.name]) > 1)
        one.name = next(choice for choice in choices if choice.casefold() not in taken)
        taken.add(one.name.casefold())
        if one.name != name:
            note(f"two players are called {name}, so {one.shown} plays as {one.name}")
        try:
            addons.check_name(one.name)
        except NonsenseError as error:
            one.fault = str(error)


def _name_by_folders(files: list[Entrant], everyone: list[Entrant]) -> None:
    """Name files of one name, as in class/*/bot.py, by their folders if each has one to itself."""
    folders = {one: Path(one.shown).absolute().parent for one in files}
    files_per_folder, names = Counter(folders.values()), Counter(one.name for one in everyone)
    for one, folder in folders.items():
        is_a_namesake = names[one.name] > 1 and one.name == Path(one.shown).stem
        if is_a_namesake and files_per_folder[folder] == 1:
            one.name = handins.student_of(folder)


def _choices(one: Entrant, needs_its_id: bool) -> Iterator[str]:
    """Yield the names to try for an entrant, until one is free."""
    name = printable(one.name + (f" ({one.id})" if one.id and needs_its_id else "") + one.label)
    yield name
    if one.function != "play":
        yield f"{name}:{one.function}"
    for number in itertools.count(2):
        yield f"{name} ({number})"


def compare_code(entrants: list[Entrant]) -> None:
    """Set each entrant's `code_hash`, and warn of identical files."""
    owners: dict[str, list[str]] = {}
    for one in entrants:
        if one.file:
            lines = one.file.read_bytes().splitlines() if os.access(one.file, os.R_OK) else []
            one.code_hash = one.function + hashlib.sha256(b"\n".join(lines)).hexdigest()
            owners.setdefault(one.code_hash, []).append(one.name)
    for *others, last in owners.values():
        if others:
            note(f"the files of {', '.join(others)} and {last} have the same text. {SKIP_HINT}")


def without_helpers(entrants: list[Entrant], opened: set[Path]) -> Iterator[Entrant]:
    """Leave out each entrant that can't play, if a player has asked for it by name and has opened
    it. So a player that opens every file takes nobody's row."""
    used = {place for path in opened for place in (path, *path.parents)}
    named = contents.named_in(opened) if any(one.maybe_helper for one in entrants) else set()
    for one in entrants:
        helper = one.maybe_helper
        if helper in used and named & {helper.name, helper.name.removesuffix(".py")}:
            handins.note_a_helper(one.shown)
        else:
            yield one
