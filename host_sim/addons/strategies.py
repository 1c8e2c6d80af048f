"""Loads the strategy that a player's name stands for: a built-in opponent, or a user's function."""

import contextlib
import os
import sys
from collections.abc import Callable
from typing import Any

from host_sim.addons.streams import NoKeyboardError
from host_sim.addons.world import World
from host_sim.common import blame
from host_sim.common.console import UserError
from rps import opponents, strategy
from rps.rules import WORDS
from rps.strategy import SEATS

MOVE_TIMEOUT_S = 5.0  # for a move, in a duel or a league
POLL_S = 0.05  # the timeout is counted in polls, so that a pause with Ctrl-Z counts as only one

History = list[dict[str, Any]]
Strategy = Callable[[History, str], object]


def split(player: str) -> tuple[str, str]:
    """Return the file and the function that FILE.py or FILE.py:FUNCTION means. Raises UserError."""
    if player.lower().endswith(".py"):
        return player, "play"
    file, _, name = player.rpartition(":")
    if not file or not name.isidentifier():
        raise UserError(f"expected {', '.join(opponents.NAMES)}, FILE.py or FILE.py:FUNCTION")
    return file, name


def files(players: list[str]) -> list[str]:
    """Return the paths of the files that those players are read from."""
    found = []
    for player in players:
        with contextlib.suppress(UserError):  # an opponent's name, or a path such as C:\class
            found.append(split(player)[0])
    return found


def load(player: str, seed: int, world: World) -> Strategy:
    """Return the strategy for an opponent's name, FILE.py or FILE.py:FUNCTION.

    Call this on the thread that will play it.
    """
    if player in opponents.NAMES:
        return _built_in(player, seed)
    file, name = split(player)
    names: dict[str, object] = {}
    sys.argv = [file]  # or its own argparse would read our flags
    world.reset(seed)
    try:
        world.run(file, names)
    except OSError:
        if "__file__" not in names:  # it never began to run
            raise UserError(f"there is no file {file}") from None
        raise
    function = names.get(name)
    if not callable(function):
        raise strategy.nonsense(None, f"{os.path.basename(file)} has no function {name}")
    return world.with_own_imports(function)


def describe_fault(error: BaseException, player: str) -> str:
    """Return what a strategy did wrong and on which line, as in "raised KeyError at line 3"."""
    try:
        file, function = split(player)
    except UserError:  # a built-in opponent, or no player at all
        return str(error)
    is_play = function == "play"  # blame knows nothing of a function with another name
    line = blame.line_of(error, file) if is_play or blame.lines_in(error, file) else None
    if isinstance(error, NoKeyboardError):
        return f"asked for input at line {line}"
    advice = blame.advice(error, file) if is_play else ""
    if isinstance(error, UserError) or getattr(error, "about", "") is None:
        return f"{error}{advice} (line {line})" if line else f"{error}{advice}"
    if isinstance(error, strategy.NonsenseError):
        if hasattr(error, "answer"):
            line = blame.line_defining(function, file)
        if line and is_play:
            return f"{error}; see the function at line {line}{advice}"
        return str(error)
    where = f" at line {line}" if line else ""
    return f"raised {type(error).__name__}{where}{blame.details(error)}{advice}"


def _built_in(name: str, seed: int) -> Strategy:
    """Return a built-in opponent as a function like `play`."""
    opponent = opponents.create(name, seed)

    def play(history: History, me: str) -> str:
        if history:
            inputs = history[-1]["Inputs"]
            other = SEATS[1 - SEATS.index(me)]
            opponent.observe(WORDS.index(inputs[me]), WORDS.index(inputs[other]))
        return WORDS[opponent.choose()]

    return play
