"""Draws the simulated board as rows of (text, colour), knowing nothing of terminals."""

import math
import os
import textwrap

from host_sim import blame
from host_sim.console import fitted, printable
from host_sim.sim import preview
from host_sim.sim.simulator import Simulator
from rps import matchstring, modes, phases
from rps.game import Game
from rps.rules import DRAW, FIRST, SECOND, judge

Row = list[tuple[str, str]]

WIDTH, HEIGHT = 79, 23
COLOURS = {
    "lit": (255, 60, 40),
    "green": (40, 230, 90),
    "faint": (88, 88, 88),
    "frame": (0, 135, 95),
    "label": (138, 138, 138),
    "good": (0, 175, 95),
    "hint": (215, 135, 0),
}
TO_ASCII = str.maketrans("█▄▀░─│╭╮╰╯", "###.-|++++")

_BOARD_WIDTH = 42
_SIDE_WIDTH = WIDTH - _BOARD_WIDTH - 4
_NAME_WIDTH = _SIDE_WIDTH - 9
_MOVES_A_LINE = 10

_DIGIT = (
    "  aaaaaaaaaa     ",
    "ff          bb   ",
    "ff          bb   ",
    "ff          bb   ",
    "  gggggggggg     ",
    "ee          cc   ",
    "ee          cc   ",
    "ee          cc   ",
    "  dddddddddd   ..",
)
_LED_ON = ("░▄▄░", "████", "░▀▀░")
_LED_OFF = ("╭──╮", "│  │", "╰──╯")
_BUTTON_UP = ("  ╭─────╮  ", "  │     │  ", "╭─╯     ╰─╮", "╰─────────╯")
_BUTTON_DOWN = ("           ", "           ", "╭─▄▄▄▄▄▄▄─╮", "╰─────────╯")

_NOTES = ("C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B")

_HINTS = {
    phases.SELF_TEST: "The self-test: each light in turn.",
    preview.PHASE: "One effect, over and over.",
    phases.ATTRACT: "Press space to start. Hold it, or press h, for the menu.",
    phases.START: "Get ready...",
    phases.PROMPT: "Your move! Tap once for rock, twice for paper, three times for scissors.",
    phases.COUNT: "Tap again to change it, or wait.",
    phases.EFFECT: "Rock, paper, scissors...",
    phases.REVEAL: "Steady LEDs tell the round, blinking ones the lead. Tap your next move.",
    "last reveal": "That was the last round.",
    phases.UNSAVED: "E: the match could not be logged.",
    phases.SCORE: "The score follows the winner's flash: Y you, C board, d draws. A tap skips it.",
    phases.RUNG: "The next rung. Lead by four to climb; trail by four and you fall.",
    phases.CLIMBED: "The ladder is over: the digit shows how many rungs you climbed.",
    phases.MENU: "Tap to step, hold to pick.",
    phases.ADDON: "An add-on's own game. Hold to stop.",
    phases.FAILED: "E: an add-on has failed.",
    phases.SHAKE: "Shake your fist... Hold to stop.",
    phases.THROW: "Throw! Did you beat it? Hold to stop.",
    "replay": "A replay. Tap to skip ahead, hold to stop.",
    phases.NO_REPLAY: "No match is logged yet.",
}
_KEYS = (("space", "the button"), ("r p s", "one, two, three taps"), ("h", "hold"), ("q", "quit"))


def draw(sim: Simulator, printed: str = "") -> list[Row]:
    """`printed` is the last line that an add-on has printed."""
    modes.load(sim.game)  # for their names, which a Pico has no need of in attract
    board = _board(sim)
    side = _side(sim.game)
    side += [[]] * (len(board) - len(side))
    keys = [part for key, does in _KEYS for part in ((f" {key}", ""), (f" {does}   ", "label"))]
    return [
        [(" pico-rps", ""), ("  rock, paper, scissors with one button", "label")],
        *[[*left, ("  ", ""), *right] for left, right in zip(board, side, strict=True)],
        *_messages(sim.game, printed),
        keys,
    ]


def _messages(game: Game, printed: str) -> list[Row]:
    """Three rows: the hint, and the latest fault of an add-on or else what one has printed."""
    hint = [(" " + _hint(game), "hint")]
    if not game.failures:
        return [[], hint, [(" " + fitted(printed, WIDTH - 1), "")] if printed else []]
    path, error = list(game.failures.items())[-1]
    told = os.path.basename(path) + blame.explain(error, path).removeprefix(path)
    lines = [*textwrap.wrap(printable(told), WIDTH - 1), ""]
    return [*[[(" " + fitted(line, WIDTH - 1), "lit")] for line in lines[:2]], hint]


def _board(sim: Simulator) -> list[Row]:
    button = ["", _buzzer(sim), "", ""] + list(_BUTTON_DOWN if sim.pressed else _BUTTON_UP) + [""]
    colour = "hint" if sim.pressed else "label"
    leds, digit = sim.leds, sim.digit
    inside: list[Row] = [[], *[_leds(leds, line, sim.colours) for line in range(3)], [], []]
    for line, beside in zip(_DIGIT, button, strict=True):
        inside.append(
            [
                (" " * 6, ""),
                *_segments(line, digit),
                (" " * 4 + beside, "hint" if "Hz" in beside else colour),
            ]
        )
    inside.append([])
    return [
        [("╭" + "─" * _BOARD_WIDTH + "╮", "frame")],
        *[[("│", "frame"), *_padded(row), ("│", "frame")] for row in inside],
        [("╰" + "─" * _BOARD_WIDTH + "╯", "frame")],
    ]


def _buzzer(sim: Simulator) -> str:
    if sim.board.buzzer is None:
        return ""
    if not sim.note:
        return "   (quiet)"
    octave, step = divmod(round(12 * math.log2(sim.note / 440)) + 57, 12)  # 440 Hz is A4
    return f" {_NOTES[step]}{octave} {sim.note} Hz"


def _padded(row: Row) -> Row:
    return [*row, (" " * (_BOARD_WIDTH - sum(len(text) for text, _ in row)), "")]


def _leds(leds: int, line: int, colours: list[tuple[int, int, int]] | None) -> Row:
    row = []
    for led in range(8):
        row.append(("  " if led == 4 else " ", ""))  # the two sides stand apart
        colour = "green" if colours and colours[led][1] > colours[led][0] else "lit"
        row.append((_LED_ON[line], colour) if leds >> led & 1 else (_LED_OFF[line], "faint"))
    return row


def _segments(line: str, digit: int) -> Row:
    def cell(segment: str) -> tuple[str, str]:
        if segment == " ":
            return " ", ""
        return ("█", "lit") if digit >> "abcdefg.".index(segment) & 1 else ("░", "faint")

    return [cell(segment) for segment in line]


def _side(game: Game) -> list[Row]:
    lines = [
        f"{key} {fitted(name, _NAME_WIDTH)}"
        for key, (name, _) in zip("123456789AbCdEF", game.modes, strict=False)
    ]
    if game.phase == phases.MENU:
        return [[], [("Modes", "label")], *[[(line, "")] for line in lines]]
    rows: list[Row] = [[], [("Mode   ", "label"), (lines[game.mode - 1], "")]]
    mode = game.modes[game.mode - 1][0]
    match = game.match
    if not match or game.phase in (
        phases.START,
        phases.SHAKE,
        phases.THROW,
        phases.NO_REPLAY,
    ):
        return rows

    number = len(match.rounds) + (game.phase in (phases.PROMPT, phases.COUNT, phases.EFFECT))
    total = (
        ""
        if mode in ("replay", "ladder") or game.phase == phases.ATTRACT
        else f" of {game.board.rounds}"
    )
    label = "Played " if game.phase == phases.ATTRACT else "Round  "
    rows += [[(label, "label"), (f"{number}{total}", "")], []]
    score = match.score()
    for name, side in ((match.first, FIRST), (match.second, SECOND), ("Draws", DRAW)):
        rows.append(
            [(f"{score[side]:>3}", _side_colour(side)), ("    " + fitted(name, _NAME_WIDTH), "")]
        )

    first_line = max(0, (len(match.rounds) - 1) // _MOVES_A_LINE - 1)
    for start in range(first_line * _MOVES_A_LINE, len(match.rounds), _MOVES_A_LINE):
        rows += [[], *_moves(match.rounds[start : start + _MOVES_A_LINE])]
    return rows


def _moves(cells: list[str]) -> list[Row]:
    """A column for each round: the player's move, the board's, and + - or = for the outcome."""
    outcomes = [judge(*matchstring.moves(cell)) for cell in cells]
    return [
        [("You    ", "label"), (" ".join(cell[0] for cell in cells), "")],
        [("Board  ", "label"), (" ".join(cell[1] for cell in cells), "")],
        [("       ", ""), *[("=+-"[side] + " ", _side_colour(side)) for side in outcomes]],
    ]


def _side_colour(side: int) -> str:
    return {FIRST: "good", SECOND: "lit", DRAW: "label"}[side]


def _hint(game: Game) -> str:
    if game.modes[game.mode - 1][0] == "replay" and game.phase in (phases.EFFECT, phases.REVEAL):
        return _HINTS["replay"]
    if game.phase == phases.REVEAL and not game.unsaved:  # it is logged as its last reveal begins
        return _HINTS["last reveal"]
    return _HINTS.get(game.phase, "")
