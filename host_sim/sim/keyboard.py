"""Reads what is typed, without ever blocking on it."""

import os
import re
import select
import sys
import time

# Arrows, function keys and a terminal's own reports, some of which end in h, p, q, r or s.
_SEQUENCE = re.compile(rb"\x1b(\[\[?[0-?]*[ -/]*[@-~]|O.|[P\]].*?(\x07|\x1b\\))")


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
    if sys.platform == "win32":
        import msvcrt

        typed = b""
        while msvcrt.kbhit():
            typed += msvcrt.getch()
        typed = re.sub(rb"(?s)[\x00\xe0].", b"", typed)  # arrows and such, on older consoles
    elif not (typed := os.read(0, 4096)):
        raise EOFError
    return _SEQUENCE.sub(b"", typed).decode("ascii", "ignore").lower()
