"""Reads what is typed, without ever blocking on it."""

import os
import re
import select
import sys
import time
from typing import NamedTuple

# Arrows, function keys and a terminal's own reports, some of which end in h, p, q, r or s.
_SEQUENCE = re.compile(rb"\x1b(\[\[?[0-?]*[ -/]*[@-~]|O.|[P\]].*?(\x07|\x1b\\))")
_LEFT_CLICK = re.compile(rb"\x1b\[<0;(\d+);(\d+)([Mm])")


class Click(NamedTuple):
    down: bool
    column: int  # from 0
    row: int


def wait(timeout_s: float) -> bool:
    """Whether a key has come, within that time."""
    if sys.platform == "win32":
        import msvcrt

        # Unlike a wait on the console, kbhit passes over keys that type nothing, such as Shift.
        if not msvcrt.kbhit():
            time.sleep(timeout_s)
        return msvcrt.kbhit()
    return bool(select.select([0], [], [], timeout_s)[0])


def read() -> str:
    """The keys that `wait` has found, in lower case. Raises EOFError if no more can come."""
    return "".join(event for event in events() if isinstance(event, str))


def events() -> list[str | Click]:
    """As `read`, a key at a time, with the mouse's left button among them."""
    if sys.platform == "win32":
        import msvcrt

        typed = b""
        while msvcrt.kbhit():
            typed += msvcrt.getch()
        typed = re.sub(rb"(?s)[\x00\xe0].", b"", typed)  # arrows and such, on older consoles
    elif not (typed := os.read(0, 4096)):
        raise EOFError
    found: list[str | Click] = []
    while click := _LEFT_CLICK.search(typed):
        found += _keys(typed[: click.start()])
        found.append(Click(click[3] == b"M", int(click[1]) - 1, int(click[2]) - 1))
        typed = typed[click.end() :]
    return [*found, *_keys(typed)]


def _keys(typed: bytes) -> str:
    return _SEQUENCE.sub(b"", typed).decode("ascii", "ignore").lower()
