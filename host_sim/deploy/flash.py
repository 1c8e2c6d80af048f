"""`rps flash`: puts the game on a Pico, and loses nothing that the user keeps there."""

import argparse
import itertools
import sys
from pathlib import PurePosixPath

from host_sim import addonfiles, bundle
from host_sim.check import findings
from host_sim.console import UserError, note, printable
from host_sim.deploy import bytecode, receipt
from host_sim.deploy.pico import DRAFT, Pico, connect
from host_sim.deploy.ports import INSTALL_MICROPYTHON
from host_sim.deploy.receipt import Receipt
from rps.board import Board, BoardError

BOARD = "board.json"


def main(args: argparse.Namespace) -> int:
    added = addonfiles.find(getattr(args, "addons", []))
    sources = bundle.pico_files(args.board, map(str, added.values()))
    faulty = {finding.path for finding in findings.warn(added.values())}
    warned = [f"addons/{name}.py" for name, path in added.items() if str(path) in faulty]
    files = sources if getattr(args, "source", False) else bytecode.compiled(sources)
    with connect(args.port) as pico:
        _check(pico)
        if files is not sources and pico.bytecode != bytecode.VERSION:
            note("this MicroPython takes other bytecode, so it gets source, which starts slower")
            files = sources
        if args.board is None and pico.digest(BOARD):
            del files[BOARD]
            _check_own_board(pico)
        else:
            name = _ask_which_board() if args.board is None else args.board
            files[BOARD] = bundle.board_path(name).read_bytes()
            print(printable(f"It gets the board {name}."), flush=True)
        theirs = {path: pico.read(path) for path in pico.files_in("addons") if path not in files}
        if BOARD in files:
            addonfiles.check_mode(Board(files[BOARD]), theirs | files)
        _install(pico, files)
        sound = _check_addons(pico, files, theirs | files, warned)
    print("Done: the Pico is restarting into the game.")
    return 0 if sound else 1


def _check(pico: Pico) -> None:
    found = f"MicroPython {'.'.join(map(str, pico.version))}"
    if pico.platform != "rp2":
        raise UserError(f"that is no Pico: it runs {found} for {pico.platform}")
    if pico.version < bundle.OLDEST_MICROPYTHON:
        raise UserError(f"the Pico has {found}, but {bundle.NEEDS_NEWER}: {INSTALL_MICROPYTHON}")
    print(f"Found a Pico with {found}.", flush=True)


def _check_own_board(pico: Pico) -> None:
    try:
        own = vars(Board(pico.read(BOARD)))
    except BoardError as error:
        note(f"the game won't start with the Pico's {BOARD} (replace it with --board): {error}")
    else:
        like = [name for name in bundle.shipped_boards() if vars(bundle.load_board(name)) == own]
        which = f"the board {like[0]}" if like else "a board of your own"
        print(f"Its {BOARD} stays, since --board was not given. That is {which}.")


def _ask_which_board() -> str:
    """A wrong board drives pins that were wired for something else. With nobody to ask: pico."""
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


def _install(pico: Pico, files: dict[str, bytes]) -> None:
    """Cut off at any point, this leaves every file whole, and a second run finishes the job."""
    for folder in sorted({path.rpartition("/")[0] for path in files} - {""}):
        if pico.digest(folder) != "folder":
            _keep(pico, folder)
            pico.make_folder(folder)
    earlier, now = receipt.parse(pico.read(receipt.PATH)), receipt.of(files)
    _put(pico, receipt.PATH, receipt.write(earlier | now), None)
    sources = bundle.firmware()
    ours = earlier | now | receipt.of(sources)  # which may have come through Thonny

    for number, (path, data) in enumerate(files.items(), 1):
        outcome = "copied and verified" if _put(pico, path, data, ours) else "up to date"
        print(f"[{number:>2}/{len(files)}] {path}: {outcome}", flush=True)

    # The board file and the add-ons stay, even if they were not given this time.
    missing = {entry for entry in earlier if entry[0] not in files}
    staying = {entry for entry in missing if entry[0] == BOARD or entry[0].startswith("addons/")}
    unused = {path for path, _ in missing - staying}
    unused |= sources.keys() - files.keys()  # an x.py left there would be loaded in place of x.mpy
    for path in sorted(unused):
        if (path, pico.digest(path)) in ours:
            pico.remove(path)
            print(f"Removed {printable(path)}, which the game no longer uses.")
        else:
            _keep(pico, path)
    _put(pico, receipt.PATH, receipt.write(now | staying), None)


def _check_addons(
    pico: Pico, sent: dict[str, bytes], there: dict[str, bytes], warned: list[str]
) -> bool:
    """Tell of any that the Pico will leave out or can't compile. False if one just sent won't."""
    addonfiles.note_left_out(addonfiles.past_the_menu(addonfiles.among(there)))
    sound = True
    for path in sorted(there):
        if addonfiles.among({path: b""}) and (why := pico.refusal(path)):
            if path not in warned:
                note(f"the Pico's MicroPython can't compile {path}: {why}")
            sound &= path not in sent
    return sound


def _put(pico: Pico, path: str, data: bytes, ours: Receipt | None) -> bool:
    """Say whether the file had to change. One that is not among `ours` is kept aside."""
    found = pico.digest(path)
    if found == receipt.digest(data):
        return False
    pico.upload(data)
    if found and ours is not None and (path, found) not in ours:
        _keep(pico, path)
    pico.rename(DRAFT, path)
    return True


def _keep(pico: Pico, path: str) -> None:
    """Move a file of the user's out of the way, if there is one."""
    if pico.digest(path):
        old = PurePosixPath(path)
        names = (str(old.with_stem(f"{old.stem}_yours{number}")) for number in itertools.count(1))
        name = next(name for name in names if not pico.digest(name))
        pico.rename(path, name)
        print(printable(f"Kept your {path} as {name}."), flush=True)
