"""Telling the user things, safely."""

import errno
import os
import re
import sys

# Control characters, line separators, direction overrides and undecodable bytes.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class UserError(Exception):
    """Bad input or a failed job: shown as one line, with exit status 1."""


class UsageError(UserError):
    """A wrong call, found only after the arguments were read: exit status 2."""


def printable(text: str) -> str:
    r"""`text` with whatever could steer a terminal spelt out, as in `\x1b`."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def truncated(text: str, width: int) -> str:
    """As much of `text` as takes that many columns, made printable."""
    from wcwidth import wcswidth  # slow to import, and most commands have no need of it

    text = printable(text[:width])
    while wcswidth(text) > width:
        text = text[:-1]
    return text


def is_closed_pipe(error: OSError) -> bool:
    """Whether whoever was reading our output has gone. Windows calls that an invalid argument."""
    windows = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or windows


def has_terminal() -> bool:
    """Whether someone is at the keys, with a screen that we can draw on."""
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def note(message: str) -> None:
    """One line on standard error."""
    sys.stdout.flush()  # keep it in its place among the results
    print(f"rps: {printable(message)}", file=sys.stderr)
