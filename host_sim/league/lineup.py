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
from host_sim.common import output, source
from host_sim.common.console import UserError, note, printable
from host_sim.league import contents, handins
from host_sim.league.copies import Copies, TooLargeError
from host_sim.league.entrant import Entrant
from rps import addons, opponents
from rps.strategy import NonsenseError


def whole_folders(arguments: list[str], copies: Copies, only_classes: bool = False) -> list[str]:
    """All that a folder holds means that folder: class/* is class.

    A league wants `only_classes`: any other folder is one student, and named files would lose
    their rows in it.
    """
    arguments = list(arguments)
    paths = {one: Path(one) for one in arguments if one not in opponents.NAMES}
    for folder in {path.parent for path in paths.values()}:
        given = [one for one, path in paths.items() if path.parent == folder]
        is_whole = _are_all_of(folder, [paths[one] for one in given], copies)
        if is_whole and (not only_classes or _is_a_class(folder, copies)):
            arguments[arguments.index(given[0])] = str(folder)
            for one in given[1:]:
                arguments.remove(one)  # only once, so one that is named twice still plays twice
    return arguments


def _are_all_of(folder: Path, paths: list[Path], copies: Copies) -> bool:
    if len(set(paths)) < 2 or not all(map(os.path.lexists, paths)):
        return False
    # The shell makes the file of `> table.txt` only after it has worked out the *.
    rest = set(contents.entries(folder)).difference(paths)
    if not all(one.is_file() and output.is_a_stream(str(one)) for one in rest):
        return False
    # Classes that are typed by name, as in `7a 7b`, may just happen to be all that is here.
    packs = list(filter(contents.is_a_pack, paths))
    return not (folder == Path() and packs and all(_is_a_class(one, copies) for one in packs))


def _is_a_class(path: Path, copies: Copies) -> bool:
    try:
        return contents.is_a_class(copies.of(path))
    except UserError:  # which is told once its hand-ins are looked for
        return False


def entrants(arguments: list[str], copies: Copies, ours: list[str]) -> list[Entrant]:
    return [one for argument in arguments for one in _entrants_in(argument, copies, ours)]


def _entrants_in(argument: str, copies: Copies, ours: list[str]) -> list[Entrant]:
    if argument in opponents.NAMES:
        return [Entrant(argument, argument, text=argument)]
    if os.path.isdir(argument) or contents.is_a_zip(Path(argument)):
        if not (found := handins.find(Path(argument), copies, ours)):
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
    code = filter(contents.is_python, opened)
    named = {name for file in code for name in _names_in(file)}
    for one in entrants:
        if one.spare in used and named & {one.spare.name, one.spare.name.removesuffix(".py")}:
            handins.note_a_helper(one.shown)
        else:
            yield one


def _names_in(file: Path) -> Iterator[str]:
    """Each part of what it imports, and of any path in quotes."""
    nodes = _nodes_of(file)
    yield from _imports_among(nodes)
    for node in nodes:
        match node:
            case ast.Constant(str(text)):
                yield from re.split(r"[/\\]", text)


def imported_by(file: Path) -> Iterator[str]:
    return _imports_among(_nodes_of(file))


def _imports_among(nodes: list[ast.AST]) -> Iterator[str]:
    for node in nodes:
        match node:
            case ast.alias(name) | ast.ImportFrom(str(name)):
                yield from name.split(".")


def _nodes_of(file: Path) -> list[ast.AST]:
    return list(ast.walk(source.tree(file.read_bytes()) or ast.Module([], [])))
