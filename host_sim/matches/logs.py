"""Reads a log that the game wrote. That is always UTF-8, so no encoding is guessed."""

from collections.abc import Iterator

from host_sim.common.console import note
from rps import log
from rps.matchstring import Match


def matches(data: bytes, name: str) -> Iterator[Match]:
    """Yield each match in a log. A damaged line gets a warning, and spoils no other."""
    for number, line in enumerate(data.splitlines(), 1):
        if b"\0" not in line and (match := log.read_line(line)):
            yield match
        elif line.strip():
            shown = line[:80].decode(errors="backslashreplace")
            note(f"{name}, line {number}: skipped as damaged: {shown}")
