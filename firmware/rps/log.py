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
_CHUNK_BYTES = 512
_SEARCH_BYTES = 8192
_LONGEST_LINE_BYTES = 4096  # over 1,300 rounds; a longer line could fill the Pico's memory

# The Pico's rename replaces its target in one step. On a PC, that is called replace.
_replace = getattr(os, "replace", os.rename)


def append(folder: str, match: Match, short_of_room: bool) -> bool:
    """Log a match, and say whether that worked. If `short_of_room`, old ones make way for it.

    The Pico's file system commits a rename, or a file at its close, whole or not at all.
    So a power cut can lose this match, but no earlier one.
    """
    path = folder + "/" + CURRENT
    line = matchstring.write(match).encode() + b"\n"
    try:
        size = _size(path)
        if short_of_room and size >= FULL_BYTES:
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
    """Return the newest match that is not damaged."""
    for name in (CURRENT, OLD):
        try:
            for line in _lines_backwards(folder + "/" + name):
                match = read_line(line)
                if match:
                    return match
        except OSError:
            pass
    return None


def against(folder: str, name: str) -> "Matches":
    """Yield the board's matches against `name`, newest first, and a None for each step of the
    search."""
    for file in (CURRENT, OLD):
        try:
            for line in _lines_starting(folder + "/" + file, f"Player,{name},".encode()):
                yield read_line(line) if line else None
        except OSError:
            pass


def read_line(line: bytes) -> Match | None:
    """Return the match on one line of the log, or None if the line is damaged."""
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


def _lines_backwards(path: str) -> "Lines":
    """Yield a log's lines from last to first. It reads a chunk at a time, since a full log is
    larger than the Pico's memory."""
    end = _size(path)
    partial = b""
    while end:
        start = max(0, end - _CHUNK_BYTES)
        with open(path, "rb") as file:
            file.seek(start)
            lines = (file.read(end - start) + partial).replace(b"\r", b"\n").split(b"\n")
        if start:
            partial = lines.pop(0)[: _LONGEST_LINE_BYTES + 1]
        for line in reversed(lines):
            if len(line) <= _LONGEST_LINE_BYTES:
                yield line
        end = start


def _lines_starting(path: str, text: bytes) -> "Lines":
    """Yield the lines that start with `text`, from last to first.

    An empty line comes before each chunk that is read, so that the caller can let the game run.
    Cutting a full log into lines would take a Pico many seconds; searching it takes a sixth of one.
    """
    with open(path, "rb") as file:
        for start in range(_size(path) // _SEARCH_BYTES * _SEARCH_BYTES, -1, -_SEARCH_BYTES):
            yield b""
            file.seek(start)
            chunk = file.read(_SEARCH_BYTES + len(text) - 1)  # `text` may run over its end
            at = chunk.rfind(text)
            while at >= 0:
                file.seek(max(0, start + at - 1))
                if start + at == 0 or file.read(1) in b"\r\n\xbf":  # a byte-order mark ends so
                    yield file.readline(_LONGEST_LINE_BYTES).split(b"\r")[0]
                at = chunk.rfind(text, 0, at)
