"""Fills in the screen's view from a simulated board."""

import functools
import os
from pathlib import Path

from host_sim.common import blame
from host_sim.habits import findings
from host_sim.screen.view import View
from host_sim.sim import flash, ownpins
from host_sim.sim.simulator import Simulator
from rps import addons, phases
from rps.matchstring import Match

_AFTER_A_MATCH = (phases.SCORE, phases.CLIMBED, phases.ATTRACT)
_LONG_SLEEP_MS = 500  # the hint would flicker for shorter ones


def view_of(sim: Simulator, printed: str = "", waiting: str = "") -> View:
    """Return all that the screen needs to show of a simulated board at this moment."""
    game = sim.game
    addons.load(game)  # for their names, which a Pico has no need of in attract
    faults = [
        (path, error)
        for path, error in game.addons.failures.items()
        if path not in game.addons.mended
    ]
    leds, digit = sim.picture
    view = View(
        board=sim.board,
        leds=leds,
        digit=digit,
        green=_green_leds(sim),
        note=0 if sim.board.buzzer is None else sim.note,
        pressed=sim.pressed,
        listening=game.loop.listening(),
        dropped_press=game.loop.dropped_press,
        modes=[name for name, _ in game.modes],
        mode=game.mode_number,
        phase=game.phase,
        words=tuple(game.words),
        climbed=game.climbed,
        fault=_fault(*faults[-1]) if faults else "",
        asleep_at=_asleep_at(sim),
        said=game.said,
        printed=printed,
        waiting=waiting,
        own_pins=ownpins.rows(sim),
    )
    if bout := game.bout:
        view.match, view.rounds, view.first_to = bout.match, bout.most_rounds, bout.first_to
        view.under_way = bout.unsaved  # it is logged as its last reveal begins
        view.finished = bout.finished
        view.habit = _habit(game.folder, bout.match) if game.phase in _AFTER_A_MATCH else ""
    return view


@functools.lru_cache(maxsize=1)  # so that the log is searched once, and not for each frame
def _habit(folder: str, match: Match) -> str:
    """Return the player's strongest habit after a match against the learner, and else ""."""
    if not findings.is_against_the_learner(match):
        return ""
    return findings.strongest(flash.logged_matches(Path(folder)))


def _asleep_at(sim: Simulator) -> str:
    """Return the file and the line of an add-on that has long gone without a yield, or ""."""
    place = sim.blocked_at(_LONG_SLEEP_MS)
    return f"{os.path.basename(place.path)}, line {place.line}" if place else ""


def _green_leds(sim: Simulator) -> int:
    """Return a bit for each LED that shows more green than red."""
    colours = sim.colours or []  # only a stick has any
    return sum(1 << led for led, (red, green, _) in enumerate(colours) if green > red)


def _fault(path: str, error: BaseException) -> str:
    """Return an add-on's fault as one line, with its file's name and not its path."""
    return os.path.basename(path) + blame.explain(error, path).removeprefix(path)
