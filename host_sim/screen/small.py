"""Draws a small picture of the board, for a window with few rows."""

from wcwidth import center

from host_sim.common.console import truncated
from host_sim.screen import picture, words
from host_sim.screen.view import Row, View

WIDTH = 47  # inside the frame
# Where the button is, with the frame's corner at 0, 0.
BUTTON_COLUMNS, BUTTON_ROWS = range(41, 46), range(2, 5)

# Each square is lit by any of its segments, so that a glyph's corners are joined up.
_DIGIT = (
    ("af", "a", "ab", "", ""),
    ("f", "", "b", "", ""),
    ("efg", "g", "bcg", "", ""),
    ("e", "", "c", "", ""),
    ("de", "d", "cd", "", "."),
)
_HALF_WIDTH = 11  # of four LEDs
_LEFT_WIDTH = 28  # of all that is to the left of the digit


def rows(view: View) -> list[Row]:
    """Return the rows of the small picture, inside its frame."""
    names = [center(truncated(name, _HALF_WIDTH), _HALF_WIDTH) for name in words.sides(view)]
    text, colour = picture.buzzer(view)
    left: list[Row] = [[], _lamps(view), [(" " + "  ".join(names), "label")], []]
    left.append([(" " + text, colour)])
    cap = (" ▓ ", "hint") if view.pressed else ("▓▓▓", "")
    button: list[Row] = [[("╭───╮", "label")], [("│", "label"), cap, ("│", "label")]]
    right: list[Row] = [[], *button, [("╰───╯", "label")], []]
    inside = [
        [*picture.padded(one, _LEFT_WIDTH), *_squares(line, view.digit), ("  ", ""), *other]
        for one, line, other in zip(left, _DIGIT, right, strict=True)
    ]
    return picture.framed(inside, WIDTH)


def _lamps(view: View) -> Row:
    row = []
    for led in range(8):
        row.append(("  " if led == 4 else " ", ""))  # the two sides stand apart
        if view.leds >> led & 1:
            row.append(("██", "green" if view.green >> led & 1 else "lit"))
        else:
            row.append(("░░", "faint"))
    return row


def _squares(line: tuple[str, ...], digit: int) -> Row:
    """Return one row of the small digit. A square is lit if any of its segments is."""
    lit = {segment for bit, segment in enumerate("abcdefg.") if digit >> bit & 1}
    row = []
    for segments in line:
        if lit.intersection(segments):
            row.append(("██", "lit"))
        else:
            row.append(("░░" if segments else "  ", "faint"))
    return row
