"""Reaches a Pico over its USB cable, through mpremote."""

import contextlib
import errno
import io
import re
import struct
import threading
from collections.abc import Iterator

import serial
from mpremote.transport import TransportError, TransportExecError
from mpremote.transport_serial import SerialTransport

from host_sim.common.console import UserError, is_closed_pipe
from host_sim.pico import ports, receipt

ANSWER_S = 10
START_TIMEOUT_S = 30  # for the game to start, which from source takes a few seconds
_WRITE_S = 10
CTRL_D = b"\x04"  # MicroPython ends a program's output with one, and then its traceback
CHUNK_BYTES = 2048
DRAFT = "rps-upload.tmp"

_BOOT_PY = "a boot.py that loops, or prints from a timer, is a likely cause (rename it in Thonny)"

# This runs on the Pico. With no path, no file of the user's can hide a module that it needs.
_HELPERS = """
import sys
usual_path = sys.path[:]
sys.path.clear()
import hashlib, io, os
os.chdir("/")
def digest(path):
    try:
        if os.stat(path)[0] & 0x4000:
            return "folder"
    except OSError:
        return ""
    sha = hashlib.sha256()
    with open(path, "rb") as file:
        while chunk := file.read(1024):
            sha.update(chunk)
    return sha.digest().hex()
def refusal(path):
    with open(path, "rb") as file:
        source = file.read()
    try:
        compile(source[3:] if source.startswith(b"\\xef\\xbb\\xbf") else source, path, "exec")
    except Exception as error:
        text = io.StringIO()
        sys.print_exception(error, text)
        return text.getvalue()
    return ""
"""
# If the power was cut in the middle of a rename, the Pico's file system can hide a whole folder
# until it is next asked to change something. This asks, even if no draft has been left.
_TIDY_UP = f"""
try:
    os.remove({DRAFT!r})
except OSError:
    pass
"""


class Pico:
    """A connected Pico, whose files can be read and changed, and on which code can be run."""

    def __init__(self, link: SerialTransport) -> None:
        self._link = link
        self.python, self.version, self.platform = link.eval(
            "(lambda s: (s.implementation.name, s.implementation.version[:3], s.platform))"
            "(__import__('sys'))"
        )
        if self.python != "micropython":
            raise UserError(f"the Pico runs {self.python}: {ports.INSTALL_MICROPYTHON}")
        link.exec(_HELPERS)
        link.exec(_TIDY_UP)
        self.is_a_preview = "preview" in link.eval("sys.implementation.version[3:]")
        # Which bytecode it loads, as bytecode.py reads this; or 0 if it loads none.
        self.mpy = int(link.eval("getattr(sys.implementation, '_mpy', 0)"))

    def digest(self, path: str) -> str:
        """Return a file's SHA-256; or "folder" for a folder; or "" if nothing is there."""
        return str(self._link.eval(f"digest({path!r})"))

    def read(self, path: str) -> bytes:
        """Return a file's contents, or b"" if it is missing."""
        if not self._link.fs_exists(path):
            return b""
        return bytes(self._link.fs_readfile(path, CHUNK_BYTES))

    def files_in(self, folder: str) -> list[str]:
        """Return the paths of the files in a folder, without its folders."""
        if self.digest(folder) != "folder":
            return []
        names = self._link.eval(f"[one[0] for one in os.ilistdir({folder!r}) if one[1] != 0x4000]")
        return [f"{folder}/{name}" for name in names]

    def names_in(self, folder: str) -> list[str]:
        """Return the names of the files and folders in a folder."""
        return self._link.eval(f"os.listdir({folder!r})") if self.digest(folder) == "folder" else []

    def compile_error(self, path: str) -> str:
        """Return why the Pico can't compile a file, as "line 3: SyntaxError: ..."; or "" if it
        can."""
        lines = str(self._link.eval(f"refusal({path!r})")).splitlines()
        where = [line.rpartition(", ")[2] for line in lines if f'File "{path}"' in line]
        return ": ".join(where[-1:] + lines[-1:])

    def start(self, code: str) -> serial.Serial:
        """Set code running, and return the serial port from which its output can be read."""
        self._link.exec_raw_no_follow("sys.path[:] = usual_path\n" + code)
        port: serial.Serial = self._link.serial
        return port

    def traceback_of(self, code: str) -> str:
        """Run code, and return its traceback, or "" if it raises nothing. Code that hangs gets
        Ctrl-C."""
        port = self.start(code)
        if not self._until_ctrl_d(START_TIMEOUT_S).endswith(CTRL_D):  # what it prints
            port.write(b"\x03")
            self._until_ctrl_d(ANSWER_S)
        traceback = self._until_ctrl_d(ANSWER_S)
        if not traceback.endswith(CTRL_D):
            raise TransportError("it does not answer")
        return traceback.removesuffix(CTRL_D).decode(errors="replace")

    def _until_ctrl_d(self, seconds: float) -> bytes:
        """Return what the Pico sends up to its next Ctrl-D, or within that time."""
        return bytes(self._link.read_until(1, CTRL_D, timeout=None, timeout_overall=seconds))

    def stop(self) -> None:
        """Stop what `start` has set running, so that the Pico's files can be reached again."""
        _interrupt(self._link, self._link.serial.port)
        self._link.exec(_HELPERS)

    def upload(self, data: bytes) -> None:
        """Write data to the file DRAFT and verify it. One rename can then put it in its place."""
        self._link.fs_writefile(DRAFT, data, CHUNK_BYTES)
        if self.digest(DRAFT) != receipt.digest(data):
            raise UserError("a file arrived damaged: check the cable, and run this again")

    def rename(self, old: str, new: str) -> None:
        self._link.exec(f"os.rename({old!r}, {new!r})")

    def remove(self, path: str) -> None:
        self._link.fs_rmfile(path)

    def make_folder(self, path: str) -> None:
        self._link.fs_mkdir(path)


@contextlib.contextmanager
def connect(port: str | None) -> Iterator[Pico]:
    """Stop whatever a Pico is running, yield the Pico, and restart it afterwards.

    With no `port`, this searches for one. Any failure of the link becomes a UserError.
    """
    port = ports.find() if port is None else port
    try:
        # pyserial adds this prefix itself where Windows needs it, and mpremote trips over it.
        link = SerialTransport(port.removeprefix("\\\\.\\"), timeout=ANSWER_S)
    except (TransportError, OSError, ValueError, re.error):
        raise UserError(ports.why_unopenable(port)) from None
    link.serial.write_timeout = _WRITE_S
    try:
        _interrupt(link, port)
        yield Pico(link)
    except (SyntaxError, UnicodeError) as error:  # stray prints among its answers
        raise UserError(f"the Pico's answers on {port} are garbled: {_BOOT_PY}") from error
    except (TransportError, OSError, struct.error) as error:
        if isinstance(error, OSError) and is_closed_pipe(error):  # stdout has gone, not the Pico
            raise
        raise UserError(_explain(error, port)) from None
    finally:
        with contextlib.suppress(Exception):  # it may have been unplugged
            link.serial.write(b"\x03\r\x02\x04")  # stop, leave the raw REPL, restart
            _drain(link)
        with contextlib.suppress(OSError):
            link.close()


def _drain(link: SerialTransport) -> None:
    """Wait up to a second for our output to be sent. macOS drops what is unsent when a port
    closes."""

    def flush() -> None:
        with contextlib.suppress(Exception):
            link.serial.flush()

    waiter = threading.Thread(target=flush, daemon=True)
    waiter.start()
    waiter.join(1)


def _interrupt(link: SerialTransport, port: str) -> None:
    """Stop the Pico's program, and enter the raw REPL. Raises UserError after three tries."""
    # The last try skips the reset, which would start a boot.py that never ends all over again.
    for reset in (True, True, False):
        # On failure mpremote prints what it got.
        with contextlib.suppress(TransportError), contextlib.redirect_stdout(io.StringIO()):
            link.enter_raw_repl(soft_reset=reset, timeout_overall=ANSWER_S)
            return
    raise UserError(
        f"no MicroPython answers on {port}: {_BOOT_PY}; or else unplug the Pico and try again; "
        f"if it has no MicroPython yet, {ports.INSTALL_MICROPYTHON}"
    )


def _explain(error: Exception, port: str) -> str:
    """Return the message for a failure of the link or of the Pico, with advice."""
    # mpremote turns most of the Pico's file errors into OSError(number, path).
    refused = isinstance(error, TransportExecError)
    last_line = str(error).splitlines()[-1] if refused else ""
    if getattr(error, "errno", 0) == errno.ENOSPC or last_line == f"OSError: {errno.ENOSPC}":
        return "the Pico's flash is full: delete some of its files, and run this again"
    if refused:
        return f"the Pico failed with {last_line}"
    advice = f"plug it in again, and run this again; if it never left, {_BOOT_PY}"
    return f"lost the Pico on {port} ({error}): {advice}"
