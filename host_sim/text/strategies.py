"""Strategies: the built-in opponents, and users' own functions."""

import os
import sys
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any

from host_sim import blame
from host_sim.console import UserError
from rps import opponents, strategy
from rps.rules import WORDS

History = list[dict[str, Any]]
Strategy = Callable[[History, str], object]

SEATS = strategy.SEATS


def split(player: str) -> tuple[str, str]:
    """The file and the function that FILE.py or FILE.py:FUNCTION means."""
    if player.lower().endswith(".py"):
        return player, "play"
    file, _, name = player.rpartition(":")
    if not file or not name.isidentifier():
        raise UserError(f"expected {', '.join(opponents.NAMES)}, FILE.py or FILE.py:FUNCTION")
    return file, name


def files(players: list[str]) -> list[str]:
    """The files that some players are read from."""
    return [split(one)[0] for one in players if ":" in one or one.lower().endswith(".py")]


def load(player: str, seed: int) -> Strategy:
    """`player` is an opponent's name, FILE.py or FILE.py:FUNCTION."""
    if player in opponents.NAMES:
        return _built_in(player, seed)
    file, name = split(player)
    path = Path(file).absolute()
    if not os.path.isfile(path):
        raise UserError(f"there is no file {file}")

    # Each player gets a module of its own, so two from one file share no variables.
    module = types.ModuleType(f"strategy_{seed}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    if str(path.parent) not in sys.path[-2:]:
        sys.path.append(str(path.parent))  # it may import the files beside it
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    function: Strategy | None = getattr(module, name, None)
    if not callable(function):
        raise UserError(f"{file} has no function {name}")
    return function


def describe(error: BaseException, player: str) -> str:
    """What a strategy did wrong, and on which line."""
    if isinstance(error, UserError) or player in opponents.NAMES:
        return str(error)
    line = blame.line_of(error, split(player)[0])
    if isinstance(error, strategy.NonsenseError):
        return (
            f"{error}; see the function at line {line}"
            if line and split(player)[1] == "play"
            else str(error)
        )
    kind, colon, text = blame.cause(error).partition(": ")
    return f"raised {kind}{f' at line {line}' if line else ''}{colon}{text}"


def _built_in(name: str, seed: int) -> Strategy:
    opponent = opponents.create(name, seed)

    def play(history: History, me: str) -> str:
        if history:
            inputs = history[-1]["Inputs"]
            other = SEATS[1 - SEATS.index(me)]
            opponent.observe(WORDS.index(inputs[me]), WORDS.index(inputs[other]))
        return WORDS[opponent.choose()]

    return play
