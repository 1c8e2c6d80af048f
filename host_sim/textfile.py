"""Reads text as people really save it, a line at a time."""

import io
import re
from collections.abc import Iterator
from typing import BinaryIO

from host_sim.console import UserError, note

LONGEST_LINE = 1024 * 1024  # of match strings
_LARGEST_BYTES = 256 * 1024 * 1024

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_ENDS_IN_A_ROUND = re.compile(rb"(?im),[rps]{2}\r?$")


def lines(file: BinaryIO, name: str) -> Iterator[str]:
    """The file's lines without their endings: UTF-8, UTF-16, UTF-32 or Windows-1252."""
    import chardet  # slow to import, and most commands read no file

    data = file.read(_LARGEST_BYTES + 1)
    if len(data) > _LARGEST_BYTES:
        raise UserError(f"{name}: the file is over {_LARGEST_BYTES >> 20} MiB")
    found = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=_ENCODINGS)
    encoding = found["encoding"]

    # It names no encoding for a log with a damaged line, which must still open.
    damaged_log = found["mime_type"] != "application/zip" and (
        b"\0" not in data or _ENDS_IN_A_ROUND.search(data, 0, 4096)
    )
    if not (encoding or damaged_log) or data.startswith((b"{\\rtf", b"%PDF")):
        raise UserError(f"{name}: not a text file (save it as CSV or plain text)")
    if encoding == "Windows-1252" and not data.isascii():
        note(
            f"{name}{_first_bad_line(data)}: not UTF-8, so Windows-1252 was guessed; "
            'if a name looks wrong, save the file as UTF-8 ("CSV UTF-8" in Excel)'
        )
    for line in io.TextIOWrapper(io.BytesIO(data), encoding or "utf-8", "backslashreplace"):
        # DOS ends a file with Ctrl-Z, and files that were joined have a byte-order mark each.
        yield line.rstrip("\n\x1a").lstrip("\ufeff")


def _first_bad_line(data: bytes) -> str:
    try:
        data.decode("utf-8")
    except UnicodeDecodeError as error:
        return f", line {len(data[: error.start + 1].splitlines())}"
    return ""
