"""Checks that a Pico starts the game, and that it would import the drivers that it was sent."""

from collections.abc import Mapping

from host_sim.addons import facts
from host_sim.common.console import UserError, note
from host_sim.pico import bytecode, tracebacks
from host_sim.pico.link import Pico

# This runs main.py as a power-up does, but stops at the game's first tick, and lets an error out.
PROBE = """
from rps import crash
from rps.game import Game

class Started(BaseException):
    pass
def onlooker():
    raise Started
def report(error, machine, clock):
    raise error

run = Game.run
Game.run = lambda game: run(game, onlooker)
crash.report = report
with open("main.py") as file:
    main = compile(file.read(), "main.py", "exec")
try:
    exec(main, dict(globals(), __name__="__main__"))
    raise RuntimeError("main.py has ended without running the game")
except Started:
    pass
"""

# A file can hide a module that has an alias such as utime, and a module that is frozen Python.
_HIDEABLE = {*facts.ALIASES.values(), "dht", "ds18x20", "neopixel", "onewire", "rp2"} - {"sys"}
# These in lib/ are no drivers: a kit's lib/main.py, say, is an example.
_GAMES_OWN_NAMES = ("main", "rps", "lib", "addons")


def check_game_starts(pico: Pico) -> None:
    """Run main.py on the Pico up to the game's first tick. Raises UserError if that fails.

    Warn of the user's files that hide a module of MicroPython's.
    """
    hiding, in_lib = _files_hiding_modules(pico, "/"), _files_hiding_modules(pico, "/lib/")
    traceback = pico.traceback_of(PROBE)
    if traceback:  # otherwise those in lib/ are no fault: most add to the module that they hide
        hiding |= in_lib
    for path, module in hiding.items():
        note(f"the Pico's {path} hides MicroPython's own {module}: rename it there, in Thonny say")
    if traceback:
        raise UserError(f"the game does not start on the Pico: {tracebacks.explain(traceback)}")


def driver_faults(pico: Pico, sources: Mapping[str, bytes]) -> list[str]:
    """Return a line for each driver among `sources` that the Pico would not import as it was given.

    A Pico looks in / before /lib, and in each takes a folder before a file.
    """
    unloadable = bytecode.faults_among(sources, pico.mpy)
    faults = {}
    for path in sources:
        if not path.startswith("lib/") or not path.endswith((".py", ".mpy")) or path in unloadable:
            continue
        module = path.rpartition(".")[0]
        top = module.split("/")[1]
        rivals = [module] if pico.digest(module) == "folder" else []
        if top not in _GAMES_OWN_NAMES:
            rivals += [top] if pico.digest(top) == "folder" else []
            rivals += [name for name in (f"{top}.py", f"{top}.mpy") if pico.digest(name)]
        for rival in rivals:
            how = "rename it there, in Thonny say"
            if any(one.startswith(f"{rival}/") for one in sources):  # it would be sent again
                how = "rename it on this PC, and on the Pico too"
            faults[rival] = f"the Pico's /{rival} hides your driver {path}: {how}"
    return [*unloadable.values(), *faults.values()]


def _files_hiding_modules(pico: Pico, folder: str) -> dict[str, str]:
    """Return the module of MicroPython's that each entry of a folder hides, by the entry's path."""
    modules = {
        name: name.removesuffix(".py").removesuffix(".mpy") for name in pico.names_in(folder)
    }
    return {(folder + name)[1:]: module for name, module in modules.items() if module in _HIDEABLE}
