"""Finds the add-ons that `--addons` names and their drivers, and checks them against the menu."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from host_sim.addons import drivers
from host_sim.addons.outline import outline_of
from host_sim.common import bundle
from host_sim.common.console import UsageError, UserError, note, printable
from rps import addons, modes
from rps.board import Board
from rps.strategy import NonsenseError

_TAKES = "--addons takes a file NAME.py, or a folder of them"


def files_in(folder: Path) -> list[Path]:
    """Return a folder's .py files in order of name, less the hidden ones and the tests."""
    files = [path for path in folder.iterdir() if addons.name_of(path.name) and not path.is_dir()]
    return sorted(files, key=lambda path: (path.name.lower(), path.name))


def in_board_folder(folder: Path) -> dict[str, Path]:
    """Return the add-ons in a simulated board's own addons/ folder, by name."""
    own = folder / "addons"
    return {addons.name_of(path.name): path for path in files_in(own)} if own.is_dir() else {}


def find(arguments: Iterable[str], *, strict: bool = False) -> dict[str, Path]:
    """Return the files that some `--addons` arguments mean, by their add-ons' names.

    A folder with no add-on gets a warning, or if `strict` raises UserError.
    """
    found: dict[str, Path] = {}
    for argument in arguments:
        for path in _files(argument, strict):
            name = addons.name_of(path.name)
            try:
                addons.check_free(name)
                if printable(name) != name:
                    raise NonsenseError("rename it: its name holds a control character")
            except NonsenseError as error:
                raise UserError(f"{path}: {error}") from None
            found.setdefault(name, path)
            if not path.samefile(found[name]):
                raise UserError(f"two add-ons are called {name}: {found[name]} and {path}")
    return found


def _files(argument: str, strict: bool) -> list[Path]:
    """Return the add-on files that one `--addons` argument means. Raises UserError."""
    path = Path(argument)
    if not argument or not os.path.exists(path):
        raise UserError(f"--addons: there is no file or folder '{argument}'")
    if not path.is_dir():
        if path.suffix.lower() == ".zip":
            raise UserError(f"{path} is a zip, and {_TAKES}: unpack it first")
        if not addons.name_of(path.name):
            raise UserError(
                f"{path}: an add-on is NAME.py, and NAME starts with neither . nor test_"
            )
        return [path]
    if not (files := files_in(path)):
        why = f"{path} holds no add-ons: {_TAKES}, and looks in no folder inside that"
        if strict:
            raise UserError(why)
        note(why)
    return files


def driver_files(add_ons: Iterable[Path]) -> dict[str, Path]:
    """Return the files in these add-ons' lib/ folders, by their paths on a Pico."""
    found: dict[str, Path] = {}
    for folder in sorted({folder for add_on in add_ons for folder in drivers.lib_folders(add_on)}):
        for file in bundle.files_under(folder):
            name = file.relative_to(folder.parent).as_posix()
            first = found.setdefault(name, file)
            if first != file and first.read_bytes() != file.read_bytes():
                raise UserError(f"a Pico has room for only one {name}: {first} and {file} differ")
    # A Pico takes x.py before x.mpy, so that one is not sent in the other's place.
    hidden = {name.removesuffix(".py") + ".mpy" for name in found if name.endswith(".py")}
    return {name: file for name, file in found.items() if name not in hidden}


def files_for_a_pico(found: Mapping[str, Path]) -> dict[str, Path]:
    """Return those add-ons' drivers, and then the add-ons themselves, by their paths on a Pico."""
    return driver_files(found.values()) | {f"addons/{name}.py": found[name] for name in found}


def note_left_out(names: Sequence[str]) -> None:
    """Warn that the menu has no room for those add-ons, if there are any."""
    if names:
        note(
            f"the menu has room for {addons.MOST_MODES} modes, so it leaves out {', '.join(names)}"
        )


def add_ons_among(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return the source of each add-on among a Pico's files, by name."""
    found = {}
    for path, data in files.items():
        if path.startswith("addons/") and (name := addons.name_of(path.removeprefix("addons/"))):
            found[name] = data
    return found


def check_boards_mode(board: Board, files: Mapping[str, bytes]) -> None:
    """Raise UserError if the board file's mode is one that a Pico with these files lacks."""
    sources = add_ons_among(files)
    left_out = beyond_the_menu(sources)
    added = [name for name in sources if name not in left_out and needs_a_menu_place(sources[name])]
    names = [*modes.NAMES, *added]
    if board.mode.lower() not in map(str.lower, names):
        raise UserError(f'board.json: mode "{board.mode}" is none of {", ".join(names)}')


def check_mode_flag(wanted: str, names: Sequence[str], faults: Mapping[str, str]) -> None:
    """Raise an error if `--mode` is none of `names`. `faults` says why add-ons have failed, by
    name."""
    if wanted.lower() in map(str.lower, names):
        return
    for name, fault in faults.items():
        if name.lower() == wanted.lower():
            raise UserError(fault)
    raise UsageError(
        f"argument --mode: invalid choice: '{wanted}' (choose from {', '.join(names)})"
    )


def beyond_the_menu(sources: Mapping[str, bytes]) -> list[str]:
    """Return the add-ons that a Pico's menu has no room for. None is run, since it may need a
    Pico."""
    names = [name for name in addons.in_order(list(sources)) if needs_a_menu_place(sources[name])]
    return names[addons.MOST_MODES - len(modes.MODES) :]


def needs_a_menu_place(source: bytes) -> bool:
    """Return whether an add-on has a `play` or a `mode`. One that won't compile keeps a place
    too."""
    outline = outline_of(source)
    return not outline or "play" in outline.names or "mode" in outline.names
