"""Draws a board as rows of (text, colour), knowing nothing of terminals."""

import math
import textwrap

from host_sim.console import fitted, printable
from host_sim.sim import _view, _words
from host_sim.sim._view import View
from host_sim.sim.simulator import Simulator
from rps import matchstring, phases
from rps.rules import DRAW, FIRST, SECOND, judge

Row = list[tuple[str, str]]

WIDTH, HEIGHT = 79, 23
# Each is half-way in brightness, so as to stand out from white as well as from black.
COLOURS = {
    "lit": (235, 15, 15),
    "green": (0, 138, 0),
    "faint": (117, 117, 117),
    "frame": (0, 135, 95),
    "label": (117, 117, 117),
    "good": (0, 138, 0),
    "hint": (185, 92, 0),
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

_BUTTON_LEFT, _BUTTON_TOP = 28, 12  # on the screen


def draw(sim: Simulator, printed: str = "") -> list[Row]:
    """`printed` is the last line that an add-on has printed."""
    return rows_of(_view.of(sim, printed))


def rows_of(view: View) -> list[Row]:
    board = _board(view)
    side = _side(view)
    side += [[]] * (len(board) - len(side))
    if view.waiting:
        side[-2] = [("Waiting ", "label"), (" ".join(view.waiting), "hint")]
    about = "watching a real Pico" if view.real else "rock, paper, scissors with one button"
    return [
        [(" pico-rps", ""), ("  " + about, "label")],
        *[[*left, ("  ", ""), *right] for left, right in zip(board, side, strict=True)],
        *_messages(view),
        [part for key, does in _keys(view) for part in ((f" {key}", ""), (f" {does}  ", "label"))],
    ]


def is_on_the_button(column: int, row: int) -> bool:
    """For a place on the screen, counted from 0."""
    return 0 <= column - _BUTTON_LEFT < len(_BUTTON_UP[0]) and 0 <= row - _BUTTON_TOP < len(
        _BUTTON_UP
    )


def _keys(view: View) -> list[tuple[str, str]]:
    if view.real:
        return [("q", "quit")]
    moves = _view.takes_moves(view.mode_name, view.phase)
    letters = "rock, paper, scissors" if moves else "one, two, three taps"
    return [("space Enter click", "the button"), ("r p s", letters), ("h", "hold"), ("q", "quit")]


def _messages(view: View) -> list[Row]:
    """Three rows: the hint, with an add-on's fault, or else the outcome and what one printed."""
    hint = [(" " + _words.hint(view), "hint")]
    printed = [(" " + fitted(view.printed, WIDTH - 1), "")] if view.printed else []
    if not view.fault:
        return [[(" " + _words.outcome(view), "")], hint, printed]
    lines = textwrap.wrap(printable(view.fault), WIDTH - 1)
    fault = [[(" " + fitted(line, WIDTH - 1), "lit")] for line in lines]
    return [*[*fault, printed or [(" " + _words.outcome(view), "")]][:2], hint]


def _board(view: View) -> list[Row]:
    button = ["", _buzzer(view), "", ""] + list(_BUTTON_DOWN if view.pressed else _BUTTON_UP) + [""]
    colour = "hint" if view.pressed else "label"
    inside: list[Row] = [[], *[_leds(view, line) for line in range(3)], [], []]
    for line, beside in zip(_DIGIT, button, strict=True):
        inside.append(
            [
                (" " * 6, ""),
                *_segments(line, view.digit),
                (" " * 4 + beside, "hint" if "Hz" in beside else colour),
            ]
        )
    lights = {"LEDs": view.board.leds, "digit": view.board.segments}
    lacks = " or ".join(name for name, pins in lights.items() if not pins)
    inside.append([(f" The board itself has no {lacks}.", "label")] if lacks else [])
    return [
        [("╭" + "─" * _BOARD_WIDTH + "╮", "frame")],
        *[[("│", "frame"), *_padded(row), ("│", "frame")] for row in inside],
        [("╰" + "─" * _BOARD_WIDTH + "╯", "frame")],
    ]


def _buzzer(view: View) -> str:
    if view.board.buzzer is None:
        return ""
    if not view.note:
        return "   (quiet)"
    octave, step = divmod(round(12 * math.log2(view.note / 440)) + 57, 12)  # 440 Hz is A4
    return f" {_NOTES[step]}{octave} {view.note} Hz"


def _padded(row: Row) -> Row:
    return [*row, (" " * (_BOARD_WIDTH - sum(len(text) for text, _ in row)), "")]


def _leds(view: View, line: int) -> Row:
    row = []
    for led in range(8):
        row.append(("  " if led == 4 else " ", ""))  # the two sides stand apart
        colour = "green" if view.green >> led & 1 else "lit"
        row.append((_LED_ON[line], colour) if view.leds >> led & 1 else (_LED_OFF[line], "faint"))
    return row


def _segments(line: str, digit: int) -> Row:
    def cell(segment: str) -> tuple[str, str]:
        if segment == " ":
            return " ", ""
        return ("█", "lit") if digit >> "abcdefg.".index(segment) & 1 else ("░", "faint")

    return [cell(segment) for segment in line]


def _side(view: View) -> list[Row]:
    lines = [
        f"{key} {fitted(name, _NAME_WIDTH)}"
        for key, name in zip("123456789AbCdEF", view.modes, strict=False)
    ]
    if view.phase == phases.MENU:
        menu: list[Row] = [[], [("Modes", "label")]]
        for line, name in zip(lines, view.modes, strict=True):
            menu.append([(f"{line:<9} ", ""), (_words.MODES.get(name, "add-on"), "label")])
        return menu
    rows: list[Row] = [[], [("Mode   ", "label"), (lines[view.mode - 1], "")]]
    match = view.match
    if not match or view.phase in (phases.START, phases.SHAKE, phases.THROW, phases.NO_REPLAY):
        return rows

    number = len(match.rounds) + (view.phase in (phases.PROMPT, phases.COUNT, phases.EFFECT))
    over = view.phase == phases.ATTRACT
    total = "" if over or view.mode_name in ("replay", "ladder") else f" of {view.board.rounds}"
    rows += [[("Played " if over else "Round  ", "label"), (f"{number}{total}", "")], []]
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
