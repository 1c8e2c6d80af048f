"""Reads a traceback as MicroPython prints it."""

import re

from host_sim.common import blame
from rps.checks import BoardError

_LONGEST_ERROR = 300


def explain(traceback: str) -> str:
    """Return a traceback's file, line and cause, as one line."""
    kind, text = error_in(traceback)
    if kind == BoardError.__name__:
        return text
    cause = "it hangs here" if kind.startswith("KeyboardInterrupt") else joined(kind, text)
    found = places(traceback)
    return blame.located(*found[-1], cause) if found else cause


def places(traceback: str) -> list[tuple[str, int]]:
    """Return a traceback's files and lines, less those of code that was sent down the cable."""
    found = re.findall(r'File "(.*)", line (\d+)', traceback)
    return [(file, int(line)) for file, line in found if file != "<stdin>"]


def error_in(traceback: str) -> tuple[str, str]:
    """Return the name of the exception's type, and its message."""
    lines = [line for line in traceback.splitlines() if not line.startswith(("Traceback", "  "))]
    kind, _, text = " ".join(lines).strip()[:_LONGEST_ERROR].partition(": ")
    return kind, text


def joined(kind: str, text: str) -> str:
    """Return an exception's type and message as one text."""
    return f"{kind}: {text}" if text else kind or "no reason was given"
