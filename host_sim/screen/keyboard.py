"""Reads what is typed, without ever blocking on it.

Blessed's `inkey` can't do this job. It knows a click or a paste only once the terminal has answered
a question, which a silent one never does. Until then it stalls for 0.35 s at each, and gives the
rest as keys; and it does that for any sequence that it doesn't know.
"""

import os
import re
import select
import sys
import time
from typing import NamedTuple

from host_sim.screen.view import DOWN, LEFT, RIGHT, UP

# Much of what a terminal sends is no key, though it may hold an h, p, q, r or s.
_SEQUENCE = re.compile(
    rb"""\x1b (?:
        \[200~ .*? \x1b\[201~                     # a paste
      | \[M ...                                   # the mouse, in the older form
      | \[\[ .                                    # a function key on Linux's console
      | \[ (?!M|200~|\[) [0-?]* [ -/]* [@-~]      # the mouse, an arrow, or a report
      | O [0-9;]* [@-~]                           # a function key
      | [\]P] [0-9>!] .*? (?: \x07 | \x1b\\ )     # a report with text in it
      | [\]P] (?= [^0-9>!] )                      # a key with Alt, which might have begun one
      | [^\[O\]P\x1b]                             # any other key with Alt
    )""",
    re.VERBOSE | re.DOTALL,
)
# The start of one of those, whose rest has yet to come.
_UNFINISHED = re.compile(rb"(?s)\x1b(\[200~.*|\[M.*|\[\[|\[[0-?]*[ -/]*|O[0-9;]*|[\]P].*)?")
_LEFT_CLICK = re.compile(rb"\x1b\[<0;(\d+);(\d+)([Mm])")
_ARROW = re.compile(rb"\x1b[\[O]([A-D])")
_ARROWS = {b"A": UP, b"B": DOWN, b"C": RIGHT, b"D": LEFT}
_ARROWS_ON_WINDOWS = {b"H": b"\x1b[A", b"P": b"\x1b[B", b"M": b"\x1b[C", b"K": b"\x1b[D"}
_ESCAPE = b"\x1b"
_PASTE = b"\x1b[200~"
_PAUSE_S, _PAUSE_IN_A_PASTE_S = 0.1, 0.5  # after this long, a sequence is given up


class Click(NamedTuple):
    down: bool
    column: int  # from 0
    row: int


def wait(timeout_s: float) -> bool:
    """Wait up to that long for input, and return whether any has come."""
    if sys.platform == "win32":
        import msvcrt

        # Unlike a wait on the console, kbhit passes over keys that type nothing, such as Shift.
        if not msvcrt.kbhit():
            time.sleep(timeout_s)
        return msvcrt.kbhit()
    return bool(select.select([0], [], [], timeout_s)[0])


def read() -> str:
    """Return the keys that `wait` has found, in lower case. Raises EOFError if no more can come."""
    return "".join(event for event in events() if isinstance(event, str))


def events() -> list[str | Click]:
    """Return the keys and left clicks that `wait` has found. Raises EOFError if no more can
    come."""
    if sys.platform == "win32":
        import msvcrt

        typed = b""
        while msvcrt.kbhit():
            typed += msvcrt.getch()
        # Older consoles give two bytes for an arrow, a function key and the like.
        typed = re.sub(
            rb"(?s)[\x00\xe0](.)", lambda key: _ARROWS_ON_WINDOWS.get(key[1], b""), typed
        )
    elif not (typed := os.read(0, 4096)):
        raise EOFError
    return _READER.events(typed, time.monotonic())


class Reader:
    """Parses a terminal's input. It keeps the start of an escape sequence until its rest has
    come."""

    def __init__(self) -> None:
        self._start = b""
        self._last_s = 0.0

    def events(self, typed: bytes, now_s: float) -> list[str | Click]:
        """Return the keys and clicks in newly typed bytes, and drop all other escape sequences."""
        timeout_s = _PAUSE_IN_A_PASTE_S if self._start.startswith(_PASTE) else _PAUSE_S
        if now_s - self._last_s < timeout_s:
            typed = self._start + typed
        self._start, self._last_s = b"", now_s

        found: list[str | Click] = []
        while typed:
            keys, escape, rest = typed.partition(_ESCAPE)
            found += keys.decode("ascii", "ignore").lower()
            typed = escape + rest
            if sequence := _SEQUENCE.match(typed):
                found += _events_of(sequence[0])
                typed = typed[sequence.end() :]
            elif _UNFINISHED.fullmatch(typed):
                self._start = typed
                break
            else:  # the Escape key
                typed = rest
        return found


_READER = Reader()


def _events_of(sequence: bytes) -> list[str | Click]:
    """Return the arrow key or the click that an escape sequence means, in a list; or else []."""
    if arrow := _ARROW.fullmatch(sequence):
        return [_ARROWS[arrow[1]]]
    if click := _LEFT_CLICK.fullmatch(sequence):
        return [Click(click[3] == b"M", int(click[1]) - 1, int(click[2]) - 1)]
    if sequence.startswith(b"\x1b[M"):  # and then three numbers, each with 32 added
        button, column, row = (byte - 32 for byte in sequence[3:])
        if button in (0, 3):  # the left one is down, or any is up
            return [Click(button == 0, column - 1, row - 1)]
    return []
