"""Reads text as people really save it, a line at a time."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import BinaryIO, cast

from host_sim.console import UserError, note

LONGEST_LINE = 1024 * 1024
_HEAD_BYTES = 4096

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Zip (as in .xlsx and .ods), old Office, PDF, RTF, gzip, PNG and JPEG.
_OTHER_FORMATS = (
    *(b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-", b"{\\rtf"),
    *(b"\x1f\x8b", b"\x89PNG", b"\xff\xd8\xff"),
)
_CONTROLS = re.compile(rb"[\x00-\x06\x0e-\x19\x1c-\x1f]")
_LINE_WITH_ROUNDS = re.compile(rb"(?im),[rps]{2}\r?$")
_UNDECODED = re.compile("[\udc80-\udcff]")


def lines(file: BinaryIO, name: str) -> Iterator[str]:
    """The file's lines without their endings: UTF-8, UTF-16, UTF-32 or Windows-1252."""
    encoding = _encoding(cast(io.BufferedReader, file).peek(_HEAD_BYTES)[:_HEAD_BYTES], name)
    errors = "surrogateescape" if encoding == "utf-8" else "strict"
    text = io.TextIOWrapper(file, encoding, errors)
    guessed = False
    try:
        for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE + 1), ""), 1):
            line = line.rstrip("\n\x1a")  # DOS ends a file with Ctrl-Z
            plain = line.isascii()
            if len(line if plain else line.encode("utf-8", "replace")) > LONGEST_LINE:
                raise UserError(f"{name}, line {number}: the line is over 1 MiB")
            if not plain:
                line = line.lstrip("\ufeff")  # joined files have one of these each
                if _UNDECODED.search(line):
                    line = line.encode("utf-8", errors).decode("cp1252", "backslashreplace")
                    if not guessed and "\0" not in line:
                        guessed = True
                        note(
                            f"{name}, line {number}: not UTF-8, so Windows-1252 was guessed; "
                            'if a name looks wrong, save the file as UTF-8 ("CSV UTF-8" in Excel)'
                        )
            yield line
    except UnicodeError:
        raise UserError(f"{name}: damaged or cut-off {encoding.upper()} text") from None
    finally:
        if not file.closed:
            text.detach()  # closing the file is the caller's business


def _encoding(head: bytes, name: str) -> str:
    for bom, encoding in _BOMS:
        if head.startswith(bom):
            return encoding
    if head.startswith(_OTHER_FORMATS):
        raise UserError(f"{name}: not a text file (save it as CSV or plain text)")
    # UTF-16 with no mark: every ASCII character has a zero, and all on the same side.
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(2, len(head) / 8, 8 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    # A log with one damaged line is still text.
    binary = b"\0" in head or len(_CONTROLS.findall(head)) > len(head) / 20
    if binary and not _LINE_WITH_ROUNDS.search(head):
        raise UserError(f"{name}: not a text file")
    return "utf-8"
