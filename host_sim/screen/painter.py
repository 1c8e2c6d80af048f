"""Puts the screen's rows on a terminal, with as much colour as that has."""

import locale
import os
import sys

# Blessed asks the terminal about itself, and would wait 5 s at a time for one that is silent.
os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0.25")

from blessed import Terminal

from host_sim.screen import draw, picture
from host_sim.screen.view import Row, Size

# With 256 colours or more, the board is painted solid, and looks the same on any background.
_BOARD = (28, 28, 28)
_ON_THE_BOARD = {
    "lit": (255, 20, 20),
    "green": (40, 230, 80),
    "faint": (58, 58, 58),
    "label": (168, 168, 168),
    "hint": (255, 175, 0),
    "": (95, 135, 215),  # the button's cap
}
# Outlines and shading are needed only where there is no colour to tell dark from lit.
_SOLID_LAMP = dict(zip(picture.LAMP_DARK, picture.LAMP_LIT, strict=True))
_SOLID = str.maketrans("░▓", "██")
_TOP_EDGE, _BOTTOM_EDGE = str.maketrans("╭─╮", "▗▄▖"), str.maketrans("╰─╯", "▝▀▘")


class Painter:
    def __init__(self) -> None:
        # Under NO_COLOR, blessed would also stop moving the cursor.
        no_colour = os.environ.pop("NO_COLOR", "")
        self.term = term = Terminal()
        self._ascii = "utf" not in sys.stdout.encoding.lower() or _is_in_the_c_locale()
        self._colours = {} if no_colour else _palette(term)
        self._on_the_board: dict[str, str] = {}
        if not no_colour and not self._ascii and term.number_of_colors >= 256:
            self._edge = term.color_rgb(*_BOARD)
            for name, rgb in _ON_THE_BOARD.items():
                self._on_the_board[name] = term.on_color_rgb(*_BOARD) + term.color_rgb(*rgb)
        self.left = self.top = 0  # the margins that centre the screen in a larger window
        self.invalidate()

    def invalidate(self) -> None:
        """Have the next picture painted whole."""
        self._size = (0, 0, 0)  # the window's columns and rows, and the picture's rows
        self._rows: dict[int, Row] = {}

    def paint(self, rows: list[Row]) -> None:
        """Paint the rows that have changed, centred in the window."""
        term = self.term
        out = ""
        width, height = term.width, term.height
        if (width, height, len(rows)) != self._size:
            self.invalidate()
            self._size = width, height, len(rows)
            out = term.clear
        self.left = (width - draw.width_in(Size(width, height))) // 2
        self.top = (height - len(rows)) // 2
        for y, row in enumerate(rows):
            if row != self._rows.get(y):
                self._rows[y] = row
                out += term.move_xy(self.left, self.top + y) + self._text(row) + term.clear_eol
        if out:
            print(out, end="", file=term.stream, flush=True)

    def _text(self, row: Row) -> str:
        """Return a row as text with the terminal's colour codes."""
        frame = [at for at, (_, colour) in enumerate(row) if colour == "frame"]
        if frame and self._on_the_board:
            end = frame[-1] + 1
            return self._solid(row[:end]) + self._plain(row[end:])
        return self._plain(row)

    def _plain(self, row: Row) -> str:
        """Return a row in colours on the terminal's own background, and in ASCII if need be."""
        out = ""
        for text, colour in row:
            if colour in self._colours:
                text = self._colours[colour] + text + self.term.normal
            out += text
        if self._ascii:
            return out.translate(draw.TO_ASCII).encode("ascii", "replace").decode()
        return out

    def _solid(self, row: Row) -> str:
        """Return a row of the board, from one side of its frame to the other, on a solid
        background."""
        if len(row) == 1:
            edge = row[0][0]
            blocks = edge.translate(_TOP_EDGE if edge.startswith("╭") else _BOTTOM_EDGE)
            return self._edge + blocks + self.term.normal
        out = ""
        for text, colour in row:
            if colour == "frame":
                text, colour = " ", ""
            out += self._on_the_board[colour] + _SOLID_LAMP.get(text, text).translate(_SOLID)
        return out + self.term.normal


def _palette(term: Terminal) -> dict[str, str]:
    """Return the terminal's code for each of our colours, by name."""
    if term.number_of_colors >= 256:
        return {name: term.color_rgb(*rgb) for name, rgb in draw.COLOURS.items()}
    # Of 8 or 16 colours, the nearest to a grey could be the background, and yellow
    # is lost on white.
    return {"lit": term.red, "hint": term.bold} | dict.fromkeys(
        ("frame", "good", "green"), term.green
    )


def _is_in_the_c_locale() -> bool:
    """Return whether the user's locale is not UTF-8, though Python writes UTF-8 all the same."""
    if os.name == "nt" or not sys.flags.utf8_mode or "PYTHONUTF8" in os.environ:
        return False
    # Unless LC_ALL is set, Python has swapped that locale for C.UTF-8 in LC_CTYPE.
    swapped = os.environ.get("LC_CTYPE") == "C.UTF-8" and not os.environ.get("LC_ALL")
    return "utf" not in (os.environ.get("LANG", "") if swapped else locale.getencoding()).lower()
