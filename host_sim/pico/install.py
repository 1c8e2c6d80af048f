"""Changes a Pico's files, and loses nothing that the user keeps there.

Cut off at any point, each job leaves every file whole, and a second run finishes it.
"""

import itertools
import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from host_sim.common import bundle
from host_sim.common.console import printable
from host_sim.pico import bytecode, receipt
from host_sim.pico.link import DRAFT, Pico
from host_sim.pico.receipt import Receipt
from rps import crash

BOARD = "board.json"


def send_game(pico: Pico, files: dict[str, bytes], unwanted: Iterable[str]) -> None:
    """Send all of the game. Remove the `unwanted` add-ons, and the files that the game no longer
    uses."""
    # The board file, the add-ons and their drivers stay, even if they were not given this time.
    earlier = {
        path for path, _ in receipt.parse(pico.read(receipt.PATH)) if not _is_the_users(path)
    }
    unused = (earlier | bundle.firmware().keys()) - files.keys()
    _sync(pico, files, {*unused, *unwanted})


def send_add_ons(pico: Pico, sources: dict[str, bytes]) -> None:
    """Send only add-ons and drivers, the drivers as bytecode if the Pico can take that."""
    files = bytecode.compiled_if_possible(sources)
    _sync(pico, bytecode.loadable(files, sources, pico.mpy), set())


def _sync(pico: Pico, files: dict[str, bytes], unused: set[str]) -> None:
    """Send those of the `files` that differ from the Pico's, and remove the `unused`.

    A file of the user's that is in the way is renamed. The receipt is kept up to date.
    """
    # An x.py that is left there would be loaded in place of x.mpy.
    other_forms = {
        bytecode.other_form(path) for path in files if path.startswith("lib/")
    } - files.keys()
    unwanted = sorted(unused | other_forms)
    for folder in sorted({str(up) for path in files for up in PurePosixPath(path).parents[:-1]}):
        if pico.digest(folder) != "folder":
            _move_aside(pico, folder)
            pico.make_folder(folder)
    found = {path: pico.digest(path) for path in [*files, *unwanted]}
    earlier, now = receipt.parse(pico.read(receipt.PATH)), receipt.of(files)
    wanted = dict(now)
    _forget_errors(pico, [path for path in found if found[path] != wanted.get(path, "")])
    _write(pico, receipt.PATH, receipt.write(earlier | now))
    sent_by_us: Receipt = earlier | now | receipt.of(bundle.firmware())  # Thonny leaves no receipt

    changed = [path for path in files if found[path] != wanted[path]]
    for number, path in enumerate(changed, 1):
        pico.upload(files[path])
        if (path, found[path]) not in sent_by_us:
            _move_aside(pico, path)
        pico.rename(DRAFT, path)
        _report(f"[{number:>2}/{len(changed)}] {path}: copied and verified")

    going = [path for path in unwanted if found[path]]
    for path in going:
        if (path, found[path]) in sent_by_us:
            pico.remove(path)
        else:
            # It leaves addons/, so that it is not run.
            _move_aside(pico, path, path.removeprefix("addons/"))
        if path.startswith("addons/"):
            _report(f"Removed the add-on {PurePosixPath(path).stem}, as you asked.")
        elif path in other_forms:
            _report(f"{bytecode.other_form(path)} has taken the place of {path}.")
        elif (path, found[path]) in sent_by_us:
            _report(f"Removed {path}, which the game no longer uses.")
    if not changed and not going:
        _report("The Pico's files were up to date.")
    staying = {entry for entry in earlier if entry[0] not in found}
    _write(pico, receipt.PATH, receipt.write(now | staying))


def _is_the_users(path: str) -> bool:
    """Return whether a path on the Pico is the board file, an add-on or a driver."""
    return path == BOARD or path.startswith(("addons/", "lib/"))


def _forget_errors(pico: Pico, changing: list[str]) -> None:
    """Remove from error.txt the tracebacks of files that are about to change."""

    def is_mended(traceback: bytes) -> bool:
        if add_on := re.match(rb"\./(addons/.*) failed:", traceback):
            new_driver = any(path.startswith("lib/") for path in changing)
            return new_driver or add_on[1].decode(errors="replace") in changing
        if traceback.startswith(BOARD.encode()):  # an unknown mode, which any change may mend
            return True
        return any(not _is_the_users(path) for path in changing)  # the firmware's own

    old = pico.read(crash.FILE) if changing else b""
    tracebacks = re.split(rb"(?m)^(?=\./addons/.* failed:$)", old)
    new = b"".join(one for one in tracebacks if not is_mended(one))
    if new:
        _write(pico, crash.FILE, new)
    elif old:
        pico.remove(crash.FILE)


def _write(pico: Pico, path: str, data: bytes) -> None:
    """Put a file on the Pico atomically, unless it has those contents already."""
    if pico.digest(path) != receipt.digest(data):
        pico.upload(data)
        pico.rename(DRAFT, path)


def _move_aside(pico: Pico, path: str, like: str = "") -> None:
    """Rename the user's file at `path`, if there is one, to a free name like `like` or its own."""
    if pico.digest(path):
        old = PurePosixPath(like or path)
        names = (str(old.with_stem(f"{old.stem}_yours{number}")) for number in itertools.count(1))
        name = next(name for name in names if not pico.digest(name))
        pico.rename(path, name)
        _report(f"Kept your {path} as {name}.")


def _report(line: str) -> None:
    """Print a line of progress at once."""
    print(printable(line), flush=True)
