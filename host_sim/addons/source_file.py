"""Reads the source of a user's file."""

from pathlib import Path

from host_sim.common import source
from rps.strategy import NonsenseError


def read(file: str) -> str:
    """Return a file's text. Raises NonsenseError, with advice, if it is UTF-16."""
    data = Path(file).read_bytes()
    if b"\0" in data:
        raise NonsenseError("this is not UTF-8 text: save it as UTF-8, and not as UTF-16")
    return source.text(data)
