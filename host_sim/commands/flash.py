"""`rps flash` puts the game on a Pico, and loses nothing that the user keeps there."""

import argparse
import sys

from host_sim.addons import finder
from host_sim.check import firmware, runner, tables
from host_sim.common import bundle
from host_sim.common.console import UserError, note, printable
from host_sim.pico import bytecode, install, startup, versions
from host_sim.pico.install import BOARD
from host_sim.pico.link import Pico, connect
from host_sim.pico.ports import INSTALL_MICROPYTHON
from rps import addons
from rps.board import Board
from rps.checks import BoardError


def main(args: argparse.Namespace) -> int:
    added = finder.find(args.addons)
    sources = bundle.pico_files(args.board, finder.files_for_a_pico(added))
    tables.check()
    reports = runner.try_and_warn(added.values())
    runner.note_unfinished(reports)
    warned = [f"addons/{name}.py" for name, path in added.items() if reports[path].fatal]
    files = sources if args.source else bytecode.compiled_if_possible(sources)
    with connect(args.port) as pico:
        _check_micropython(pico)
        files = bytecode.loadable(files, sources, pico.mpy)
        board = _choose_board(pico, args.board, files)
        on_the_pico = {
            path: pico.read(path) for path in pico.files_in("addons") if path not in files
        }
        unwanted = _paths_to_remove(args.remove, on_the_pico, files)
        afterwards = {
            path: data for path, data in (on_the_pico | files).items() if path not in unwanted
        }
        if board:
            versions.check_bootsel(board, pico.version, pico.is_a_preview)
            runner.check_pins(reports, board)
            if BOARD in files or unwanted:
                finder.check_boards_mode(board, afterwards)
        wiring = files.get(BOARD) or (pico.read(BOARD) if board else sources[BOARD])
        if fault := firmware.fault_in(sources | {BOARD: wiring}):
            note(fault)
        install.send_game(pico, files, unwanted)
        all_compile = _check_addons(pico, files, afterwards, warned)
        driver_faults = startup.driver_faults(pico, sources)
        for line in driver_faults:
            note(line)
        startup.check_game_starts(pico)
    if fault or driver_faults:
        raise UserError("the game was sent, and starts; but mend that fault, and flash it again")
    print("Done: the Pico is restarting into the game.")
    if board and not (board.leds and board.segments):
        print("To see it, run: rps watch")
    return 0 if all_compile else 1


def _check_micropython(pico: Pico) -> None:
    """Print the device's version. Raises UserError if it is no Pico, or its MicroPython is too
    old."""
    found = f"MicroPython {'.'.join(map(str, pico.version))}"
    if pico.platform != "rp2":
        raise UserError(f"that is no Pico: it runs {found} for {pico.platform}")
    if pico.version < versions.OLDEST:
        raise UserError(f"the Pico has {found}, but {versions.NEEDS_NEWER}: {INSTALL_MICROPYTHON}")
    print(f"Found a Pico with {found}.", flush=True)


def _choose_board(pico: Pico, name: str | None, files: dict[str, bytes]) -> Board | None:
    """Return the board that the Pico will have, or None if its own board file is bad.

    This puts the chosen board file among `files`, or takes it out if the Pico's own stays.
    """
    if name is None and pico.digest(BOARD):
        del files[BOARD]
        return _own_board(pico)
    name = _ask_which_board() if name is None else name
    files[BOARD] = bundle.board_path(name).read_bytes()
    print(printable(f"It gets the board {name}."), flush=True)
    return bundle.load_board(name)


def _own_board(pico: Pico) -> Board | None:
    """Print and return the board in the Pico's own board file. If that is bad, warn and return
    None."""
    try:
        own = Board(pico.read(BOARD))
    except BoardError as error:
        note(
            f"the game won't start with the Pico's {BOARD} (replace it with --board NAME): {error}"
        )
        return None
    matching = [
        name for name in bundle.shipped_boards() if vars(bundle.load_board(name)) == vars(own)
    ]
    which = f"the board {matching[0]}" if matching else "a board of your own"
    print(f"Its {BOARD} stays, since --board was not given. That is {which}.")
    return own


def _ask_which_board() -> str:
    """Ask which board is wired, and return its name; or "pico" if there is no terminal.

    A wrong board would drive pins that are wired for something else.
    """
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return "pico"
    names = list(bundle.shipped_boards())
    while True:
        try:
            answer = input(f"Which board have you wired? ({', '.join(names)}) ").strip().lower()
        except EOFError:
            raise UserError(
                "no board was picked, so nothing was sent: name one with --board"
            ) from None
        if answer in names:
            return answer


def _paths_to_remove(
    names: list[str], afterwards: dict[str, bytes], sent: dict[str, bytes]
) -> list[str]:
    """Return the Pico's paths of the add-ons that --remove names. Raises UserError."""
    known = {
        addons.name_of(path.removeprefix("addons/")): path
        for path in afterwards | sent
        if path.startswith("addons/")
    }
    known.pop("", None)
    paths = []
    for name in names:
        name = addons.name_of(name) or name
        matching = [known[one] for one in known if one.lower() == name.lower()]
        if not matching:
            has = ", ".join(known) or "none"
            raise UserError(f"--remove: the Pico has no add-on called '{name}' (it has {has})")
        paths.append(known.get(name, matching[0]))
        if paths[-1] in sent:
            raise UserError(f"{name} is given to both --addons and --remove")
    return paths


def _check_addons(
    pico: Pico, sent: dict[str, bytes], afterwards: dict[str, bytes], warned: list[str]
) -> bool:
    """Warn of each add-on that the Pico's menu will leave out, or that the Pico can't compile.

    Return False if one that was just sent won't compile.
    """
    finder.note_left_out(finder.beyond_the_menu(finder.add_ons_among(afterwards)))
    all_compile = True
    for path in sorted(afterwards):
        is_an_add_on = bool(finder.add_ons_among({path: afterwards[path]}))
        if is_an_add_on and (why := pico.compile_error(path)):
            if path not in warned:
                note(f"the Pico's MicroPython can't compile {path}: {why}")
            if path in sent:
                all_compile = False
    return all_compile
