"""Draws the large picture of the board: its LEDs, digit, buzzer and button."""

import math

from wcwidth import center, wcswidth

from host_sim.screen import words
from host_sim.screen.view import Row, View

WIDTH = 42  # inside the frame

LAMP_LIT = (
    "▗▄▄▖",
    "████",
    "▝▀▀▘",
)
LAMP_DARK = (
    "╭──╮",
    "│  │",
    "╰──╯",
)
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
_CAP_UP = (
    "▗▟▓▓▓▙▖",
    "▓▓▓▓▓▓▓",
    "▝▜▓▓▓▛▘",
)
_CAP_DOWN = (
    " ▗▄▄▄▖ ",
    " ▓▓▓▓▓ ",
    " ▝▀▀▀▘ ",
)
_HALF_WIDTH = 19  # of four LEDs
_NOTES = ("C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B")

# Where the button is, with the frame's corner at 0, 0.
BUTTON_COLUMNS, BUTTON_ROWS = range(28, 39), range(10, 15)


def rows(view: View) -> list[Row]:
    """Return the rows of the large picture, inside its frame."""
    inside: list[Row] = [[], *[_lamps(view, line) for line in range(3)], _halves(view), []]
    beside: list[Row] = [[buzzer(view)], [], [], *_button(view)]
    for line, right in zip(_DIGIT, beside, strict=True):
        inside.append([(" " * 6, ""), *_segments(line, view.digit), (" " * 4, ""), *right])
    lights = {"LEDs": view.board.leds, "digit": view.board.segments}
    lacks = " or ".join(name for name, pins in lights.items() if not pins)
    inside.append([(f" The board itself has no {lacks}.", "label")] if lacks else [])
    return framed(inside, WIDTH)


def framed(inside: list[Row], width: int) -> list[Row]:
    return [
        [("╭" + "─" * width + "╮", "frame")],
        *[[("│", "frame"), *padded(row, width), ("│", "frame")] for row in inside],
        [("╰" + "─" * width + "╯", "frame")],
    ]


def padded(row: Row, width: int) -> Row:
    return [*row, (" " * (width - sum(wcswidth(text) for text, _ in row)), "")]


def _halves(view: View) -> Row:
    """Return the row that says whose side each half of the LEDs is."""
    first, second = (center(f" {name} ", _HALF_WIDTH - 2, "─") for name in words.sides(view))
    return [(f" ╰{first}╯  ╰{second}╯", "label")]


def _lamps(view: View, line: int) -> Row:
    """Return one of the three rows that draw the eight LEDs."""
    row = []
    for led in range(8):
        row.append(("  " if led == 4 else " ", ""))  # the two sides stand apart
        if view.leds >> led & 1:
            row.append((LAMP_LIT[line], "green" if view.green >> led & 1 else "lit"))
        else:
            row.append((LAMP_DARK[line], "faint"))
    return row


def _segments(line: str, digit: int) -> Row:
    """Return one row of the digit, in which each segment's letter is drawn lit or dark."""

    def cell(segment: str) -> tuple[str, str]:
        if segment == " ":
            return " ", ""
        return ("█", "lit") if digit >> "abcdefg.".index(segment) & 1 else ("░", "faint")

    return [cell(segment) for segment in line]


def buzzer(view: View) -> tuple[str, str]:
    """Return the text and the colour that show the buzzer's note."""
    if view.board.buzzer is None:
        return "", ""
    if not view.note:
        return "buzzer: off", "label"
    octave, step = divmod(round(12 * math.log2(view.note / 440)) + 57, 12)  # 440 Hz is A4
    return f"{_NOTES[step]}{octave} {view.note} Hz", "hint"


def _button(view: View) -> list[Row]:
    """Return the rows that draw the button from above, and its label."""
    cap, colour = (_CAP_DOWN, "hint") if view.pressed else (_CAP_UP, "")
    return [
        [("╭─────────╮", "label")],
        *[[("│ ", "label"), (line, colour), (" │", "label")] for line in cap],
        [("╰─────────╯", "label")],
        [("BOOTSEL".center(11) if view.board.button is None else "button".center(11), "label")],
    ]
