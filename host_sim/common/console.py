"""Prints messages safely, and defines the errors that a command shows as one line."""

import errno
import os
import re
import sys

# Control characters, line separators, direction overrides and undecodable bytes.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class UserError(Exception):
    """An error for bad input or a failed job. It is shown as one line, with exit status 1."""


class UsageError(UserError):
    """A wrong call that is found after the arguments are parsed: one line, with exit status 2."""


def printable(text: str) -> str:
    r"""Return `text` with each character that could steer a terminal escaped, as in `\x1b`."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def truncated(text: str, width: int) -> str:
    """Return as much of `text` as fits in that many columns, made printable."""
    from wcwidth import wcswidth  # slow to import, and most commands have no need of it

    text = printable(text[:width])
    while wcswidth(text) > width:
        text = text[:-1]
    return text


def is_closed_pipe(error: OSError) -> bool:
    """Return whether an error means that our output's reader has gone. On Windows that is
    EINVAL."""
    windows = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or windows


def has_terminal() -> bool:
    """Return whether standard input and output are a terminal that can be drawn on."""
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def note(message: str) -> None:
    """Print one line on standard error."""
    sys.stdout.flush()  # keep it in its place among the results
    print(f"rps: {printable(message)}", file=sys.stderr)
