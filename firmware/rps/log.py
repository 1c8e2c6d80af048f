"""The match log: one match string a line, in two files that take turns."""

import os

from rps import matchstring
from rps.matchstring import Match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.protocols import Lines, Matches

CURRENT = "matches.txt"
OLD = "matches.old.txt"
FULL_BYTES = 256 * 1024
_CHUNK_BYTES = 2048
_LONGEST_LINE_BYTES = 4096  # over 1,300 rounds; a longer line could fill the Pico's memory

# The Pico's rename replaces its target in one step. On a PC, that is called replace.
_replace = getattr(os, "replace", os.rename)


def append(folder: str, match: Match) -> bool:
    """Log a match, and say whether that worked.

    The Pico's file system commits a rename, or a file at its close, whole or not at all.
    So a power cut can lose this match, but no earlier one.
    """
    path = folder + "/" + CURRENT
    line = matchstring.write(match).encode() + b"\n"
    try:
        size = _size(path)
        if size >= FULL_BYTES:
            _replace(path, folder + "/" + OLD)
        elif size:
            with open(path, "rb") as file:
                file.seek(size - 1)
                if file.read(1) != b"\n":  # keep a cut-off line from spoiling this one
                    line = b"\n" + line
        with open(path, "ab") as log:
            log.write(line)
    except OSError:
        return False
    return True


def last(folder: str) -> Match | None:
    """The newest match that is not damaged."""
    for match in _newest_first(folder, b""):
        if match:
            return match
    return None


def against(folder: str, name: str) -> "Matches":
    """The board's matches against `name`, newest first, with a None for each step of the search."""
    for match in _newest_first(folder, f"Player,{name},".encode()):
        yield match if match and (match.first, match.second) == ("Player", name) else None


def _newest_first(folder: str, text: bytes) -> "Matches":
    for name in (CURRENT, OLD):
        try:
            for line in _lines_backwards(folder + "/" + name, text):
                yield read_line(line) if line else None
        except OSError:
            pass


def read_line(line: bytes) -> Match | None:
    """The match on one line of the log, or None if the line is damaged."""
    try:
        text = line.decode()
        match = matchstring.parse(text[1:] if text.startswith("\ufeff") else text)
    except ValueError:
        return None
    # The board logs neither of these, so they are what is left of some other line.
    if not match.rounds or any(matchstring.typos(cell) for cell in match.rounds):
        return None
    return match


def _size(path: str) -> int:
    try:
        return int(os.stat(path)[6])
    except OSError:
        return 0


def _lines_backwards(path: str, text: bytes) -> "Lines":
    """A full log is larger than the Pico's memory, so read it from the end, a chunk at a time.
    Gives the lines that hold `text`, and an empty one for each chunk."""
    end = _size(path)
    partial = b""  # the end of a line that starts in an earlier chunk
    with open(path, "rb") as file:
        while end:
            start = (end - 1) // _CHUNK_BYTES * _CHUNK_BYTES
            file.seek(start)
            chunk = file.read(end - start) + partial
            end = start
            if start:
                head = chunk.split(b"\n", 1)[0].split(b"\r", 1)[0]
                partial, chunk = head[: _LONGEST_LINE_BYTES + 1], chunk[len(head) :]
            yield b""
            if text in chunk:
                for line in reversed(chunk.replace(b"\r", b"\n").split(b"\n")):
                    if text in line and len(line) <= _LONGEST_LINE_BYTES:
                        yield line
