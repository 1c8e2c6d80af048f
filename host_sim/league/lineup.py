"""Who plays in a league, and under which names."""

import ast
import hashlib
import itertools
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from host_sim.addons import strategies
from host_sim.common import source
from host_sim.common.console import UserError, note, printable
from host_sim.league import handins
from host_sim.league.copies import Copies, TooLargeError
from host_sim.league.entrant import Entrant
from rps import addons, opponents
from rps.strategy import NonsenseError


def less_leftovers(arguments: list[str]) -> list[str]:
    """Less what class/* brings along, and the class's folder would pass over."""

    def is_left_over(path: Path) -> bool:
        if path.name.startswith("~$") or path.name == "__pycache__":
            return True
        return handins.is_a_shared_lib(path) or handins.is_no_hand_in(path, path)

    return [one for one in arguments if one in opponents.NAMES or not is_left_over(Path(one))]


def entrants(arguments: list[str], copies: Copies, ours: list[str]) -> list[Entrant]:
    """A folder is a class. But those of class/* are students: they lie beside other players, and
    most of them hold too little for a class."""
    places = [Path(one) for one in arguments if one not in opponents.NAMES and os.path.exists(one)]
    parents = Counter(place.resolve().parent for place in places)
    folders = [one for one in places if one.is_dir() and parents[one.resolve().parent] > 1]
    small = [folder for folder in folders if handins.is_one_students(folder, copies)]
    students = folders if 2 * len(small) > len(folders) else []
    return [
        one
        for given in arguments
        for one in _entrants_in(given, copies, ours, Path(given) in students)
    ]


def _entrants_in(
    argument: str, copies: Copies, ours: list[str], one_student: bool
) -> list[Entrant]:
    if argument in opponents.NAMES:
        return [Entrant(argument, argument, text=argument)]
    if os.path.isdir(argument) or (argument.lower().endswith(".zip") and os.path.isfile(argument)):
        if not (found := handins.find(Path(argument), copies, ours, one_student)):
            note(f"{argument} holds no hand-in")
        return found
    if os.path.isfile(argument) and not argument.lower().endswith(".py"):
        return [Entrant(Path(argument).name, argument, fault="it is no .py file")]
    try:
        file, function = strategies.split(argument)
    except UserError as error:
        raise UserError(f"'{argument}': {error}, a folder or a zip") from None
    if not os.path.isfile(file):
        raise UserError(f"there is no file {file}")
    path = Path(file)
    try:
        copy = copies.of(path.parent) / path.name
    except TooLargeError as error:  # a home folder, say
        note(f"{file} may not find or change the files in its folder, since {error}")
        copy = copies.of(path)
    return [Entrant(handins.student_of(path), argument, copy, function)]


def give_names(entrants: list[Entrant]) -> None:
    """No two alike."""
    _name_by_folders(entrants)
    plain = [unicodedata.normalize("NFC", printable(one.name)) for one in entrants]
    counts = Counter(plain)
    taken: set[str] = set()
    for one, name in zip(entrants, plain, strict=True):
        choices = _choices(one, name, is_shared=counts[name] > 1)
        one.name = next(choice for choice in choices if choice.casefold() not in taken)
        taken.add(one.name.casefold())
        if one.name != name:
            note(f"two players are called {name}, so {one.shown} plays as {one.name}")
        try:
            addons.check_name(one.name)
        except NonsenseError as error:
            one.fault = str(error)


def _name_by_folders(entrants: list[Entrant]) -> None:
    """Files of one name, as in class/*/bot.py, go by their folders if each has one to itself."""
    folders = {one: Path(one.shown).absolute().parent for one in entrants if one.file}
    crowds, names = Counter(folders.values()), Counter(one.name for one in entrants)
    for one, folder in folders.items():
        if names[one.name] > 1 and crowds[folder] == 1 and one.name == Path(one.shown).stem:
            one.name = handins.student_of(folder)


def _choices(one: Entrant, name: str, is_shared: bool) -> Iterator[str]:
    yield f"{name} ({one.id})" if one.id and is_shared else name
    if one.function != "play":
        yield f"{name}:{one.function}"
    for number in itertools.count(2):
        yield f"{name} ({number})"


def compare_texts(entrants: list[Entrant]) -> None:
    owners: dict[str, list[str]] = {}
    for one in entrants:
        if one.file:
            lines = one.file.read_bytes().splitlines() if os.access(one.file, os.R_OK) else []
            one.text = one.function + hashlib.sha256(b"\n".join(lines)).hexdigest()
            owners.setdefault(one.text, []).append(one.name)
    for *others, last in owners.values():
        if others:
            note(f"the files of {', '.join(others)} and {last} have the same text")


def less_helpers(entrants: list[Entrant], opened: set[Path]) -> Iterator[Entrant]:
    """One that can't play was a helper if a player has opened it, and has asked for it by name.
    A player that opens every file takes nobody's row."""
    used = {place for path in opened for place in (path, *path.parents)}
    code = [file for file in opened if file.suffix.lower() == ".py" and file.is_file()]
    named = {"lib"}.union(*map(_names_in, code))  # import looks in lib/ unasked
    for one in entrants:
        if one.spare in used and named & {one.spare.name, one.spare.name.removesuffix(".py")}:
            handins.note_a_helper(one.shown)
        else:
            yield one


def _names_in(file: Path) -> Iterator[str]:
    """Each part of what it imports, and of any path in quotes."""
    for node in ast.walk(source.tree(file.read_bytes()) or ast.Module([], [])):
        match node:
            case ast.alias(name) | ast.ImportFrom(str(name)):
                yield from name.split(".")
            case ast.Constant(str(text)):
                yield from re.split(r"[/\\]", text)
