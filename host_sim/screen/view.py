"""Defines the View: all that the screen shows at one moment, of a mock board or a real one."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rps import modes, phases
from rps.board import Board
from rps.matchstring import Match
from rps.modes import ladder, learner
from rps.rules import WORDS

Row = list[tuple[str, str]]  # pieces of text, each with its colour's name


class Size(NamedTuple):
    columns: int
    rows: int


MODE_KEYS = "123456789AbCdEF"  # as the digit shows them
UP, DOWN, RIGHT, LEFT = "↑", "↓", "→", "←"  # the arrow keys
PREVIEW = "preview"  # the phase of `rps sim --effect`
_IN_A_MATCH = (phases.START, phases.RUNG, phases.PROMPT, phases.COUNT, phases.EFFECT, phases.REVEAL)
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
UNNAMED = "Opponent"  # on a rung that has yet to be climbed


def in_words(count: int) -> str:
    """Return a number under ten as a word, and any other in digits."""
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


class ModeInfo(NamedTuple):
    """What the screen needs to know of a mode."""

    about: str
    opponent: str = "Board"
    takes_moves: bool = True
    takes_a_length: bool = True  # from --rounds and --first-to


_MODE_INFO = {
    "match": ModeInfo("a perfectly fair game"),
    "classic": ModeInfo("throw a real hand", takes_moves=False, takes_a_length=False),
    "replay": ModeInfo("the last match again", takes_moves=False, takes_a_length=False),
    "learner": ModeInfo("it finds your habits", learner.NAME),
    "ladder": ModeInfo(
        f"{in_words(len(ladder.RUNGS))} opponents in turn", UNNAMED, takes_a_length=False
    ),
}


def mode_info(mode: str) -> ModeInfo:
    return _MODE_INFO.get(
        mode, ModeInfo("built in") if mode in modes.NAMES else ModeInfo("add-on", mode)
    )


@dataclass
class View:
    board: Board
    real: bool = False  # its button is on the desk, and no key works it
    leds: int = 0
    digit: int = 0
    green: int = 0  # a bit for each LED that is green
    note: int = 0
    pressed: bool = False
    listening: bool = False
    dropped_press: bool = False

    modes: list[str] = field(default_factory=list)
    mode: int = 1
    phase: str = ""
    match: Match | None = None
    rounds: int = 0  # the most that it may have, or 0 for a replay
    first_to: int = 0  # the wins that end it sooner, or 0
    words: tuple[str, ...] = WORDS  # what the player's taps are choosing between
    under_way: bool = False  # that match has rounds still to come
    finished: bool = False  # it was played to its end
    climbed: int | None = None  # the rungs so far, if the latest game is the ladder

    stuck: bool = False  # some code has stopped the loop
    asleep_at: str = ""  # the file and the line, if an add-on has long been sleeping or polling
    fault: str = ""  # an add-on's latest
    said: str = ""  # the latest line that a mode has given to game.say
    printed: str = ""  # the last line that an add-on has printed
    habit: str = ""  # the player's strongest, after a match against the learner
    waiting: str = ""  # moves that were typed too soon for the board
    own_pins: list[Row] = field(default_factory=list)  # add-ons' parts

    @property
    def mode_name(self) -> str:
        return self.modes[self.mode - 1]


def takes_moves(mode: str, phase: str) -> bool:
    """Return whether that mode takes moves in that phase, or is about to."""
    return (
        phase in _IN_A_MATCH and mode_info(mode).takes_moves and not has_unknown_phase(mode, phase)
    )


def has_unknown_phase(mode: str, phase: str) -> bool:
    """Return whether it is a new built-in mode that has set no phase, and so may be doing
    anything."""
    return phase == phases.START and mode in modes.NAMES and mode not in _MODE_INFO
