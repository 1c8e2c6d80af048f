"""Reads text as people really save it, a line at a time."""

import io
from collections.abc import Iterator
from typing import BinaryIO

from host_sim.common.console import UserError, note

LONGEST_LINE = 1024 * 1024  # of match strings
LARGEST_BYTES = 256 * 1024 * 1024

_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def lines(file: BinaryIO, name: str) -> Iterator[str]:
    """Yield a file's lines without their endings. It may be UTF-8, UTF-16, UTF-32 or
    Windows-1252."""
    import chardet  # slow to import, and most commands read no file

    data = file.read(LARGEST_BYTES + 1)
    if len(data) > LARGEST_BYTES:
        raise UserError(f"{name}: the file is over {LARGEST_BYTES >> 20} MiB")
    found = chardet.detect(data, max_bytes=LARGEST_BYTES, include_encodings=_ENCODINGS)
    encoding = found["encoding"]
    if not encoding:
        raise UserError(f"{name}: not a text file (save it as CSV or plain text)")
    if encoding == "Windows-1252" and not data.isascii():
        note(
            f"{name}{_first_bad_line(data)}: not UTF-8, so Windows-1252 was guessed; "
            'if a name looks wrong, save the file as UTF-8 ("CSV UTF-8" in Excel)'
        )
    for line in io.TextIOWrapper(io.BytesIO(data), encoding, "backslashreplace"):
        # DOS ends a file with Ctrl-Z, and files that were joined have a byte-order mark each.
        yield line.rstrip("\n\x1a").lstrip("\ufeff")


def _first_bad_line(data: bytes) -> str:
    """Return ", line N" for the first line that is not UTF-8, or "" if all are."""
    try:
        data.decode("utf-8")
    except UnicodeDecodeError as error:
        return f", line {len(data[: error.start + 1].splitlines())}"
    return ""
