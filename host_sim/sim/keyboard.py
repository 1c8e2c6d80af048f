"""Reads what is typed, without ever blocking on it."""

import os
import re
import select
import sys
import time

# Arrows, function keys and a terminal's own reports, some of which end in h, p, q, r or s.
_SEQUENCE = re.compile(rb"\x1b(\[\[?[0-?]*[ -/]*[@-~]|O.|[P\]].*?(\x07|\x1b\\))")


def read(timeout_s: float) -> str:
    """The keys that come within that time, in lower case. Raises EOFError if none ever can."""
    return _SEQUENCE.sub(b"", _bytes(timeout_s)).decode("ascii", "ignore").lower()


def _bytes(timeout_s: float) -> bytes:
    if sys.platform == "win32":
        import msvcrt

        # Unlike a wait on the console, kbhit passes over keys that type nothing, such as Shift.
        if not msvcrt.kbhit():
            time.sleep(timeout_s)
        typed = b""
        while msvcrt.kbhit():
            typed += msvcrt.getch()
        return re.sub(rb"(?s)[\x00\xe0].", b"", typed)  # arrows and such, on older consoles
    if not select.select([0], [], [], timeout_s)[0]:
        return b""
    if not (typed := os.read(0, 4096)):
        raise EOFError
    return typed
