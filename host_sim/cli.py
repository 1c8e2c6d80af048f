"""Runs one `rps` command, and turns its errors into one line and an exit status."""

import importlib
import io
import os
import sys
import threading
from typing import NoReturn

from host_sim import arguments
from host_sim.common import blame, checkout
from host_sim.common.console import UsageError, UserError, is_closed_pipe, note


def main(argv: list[str]) -> int:
    """Run the command that `argv` names, or else the simulator, and return its exit status."""
    if not argv or (argv[0].startswith("-") and argv[0] not in ("-h", "--help", "--version")):
        argv = ["sim", *argv]
    status: int = 1
    try:
        args = arguments.parse(argv)
        command = importlib.import_module(f"host_sim.commands.{args.command}")
        status = int(command.main(args))
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        message = "interrupted"
    except UserError as error:
        message, status = str(error), 2 if isinstance(error, UsageError) else 1
    except OSError as error:
        if is_closed_pipe(error):
            _drop_output()
            return 0
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except Exception as error:
        if type(error).__name__ == "BoardError":  # by name, since `rps` may not import
            message = str(error)
        elif not (message := blame.explain_in_firmware(error)):
            raise
    try:
        sys.stdout.flush()
    except OSError:
        _drop_output()
    note(message)
    return status or 1


def _drop_output() -> None:
    """Send standard output to the null device, so that Python won't fail on it again at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def run() -> NoReturn:
    """Set up the standard streams, run the command line, and exit with its status."""
    sys.stdin = sys.stdin or open(os.devnull)  # noqa: SIM115 (None if the shell closed them)
    sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: SIM115
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write redirected text in a code page that lacks most names.
            utf8 = os.name == "nt" and not stream.isatty()
            stream.reconfigure(encoding="utf-8" if utf8 else None, errors="backslashreplace")
    if folder := checkout.other_checkout():
        note(
            f"this rps was installed from elsewhere, so edits in {folder} have no effect: "
            "there, use 'make run' or 'pip install -e .'"
        )
    status = main(sys.argv[1:])
    if threading.active_count() > 1:
        os._exit(status)  # a duel's hung player can't be stopped, and may hold a lock on a stream
    sys.exit(status)
