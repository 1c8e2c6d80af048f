"""Kills the program if Ctrl-C or SIGTERM fails to end it, and restores its terminal.

A user's code may catch every KeyboardInterrupt, or sit in one long call during which Python runs no
signal handler. Python still writes each signal's number to a pipe, which a forked process reads.
"""

import contextlib
import os
import signal
import sys
import time
import warnings
from collections.abc import Iterator

GRACE_S = 2.0
_ENDING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
# Turn off the mouse and bracketed paste, show the cursor, and leave the alternate screen.
_RESET_TERMINAL = b"\x1b[?1000l\x1b[?1006l\x1b[?2004l\x1b[?25h\x1b[0m\x1b[?1049l"
_KILLED = b"rps: the game would not stop, so it has been killed\n"


@contextlib.contextmanager
def kill_if_unresponsive(has_screen: bool) -> Iterator[None]:
    """Within this context, kill the process if it outlives a signal to end by GRACE_S."""
    if sys.platform == "win32":  # where Ctrl-Break always kills it
        yield
        return
    signals, wakeup = os.pipe()
    os.set_blocking(wakeup, False)
    with warnings.catch_warnings(action="ignore"):  # about threads, which the child never uses
        killer = os.fork()
    if not killer:
        try:
            os.close(wakeup)
            _run_killer(signals, has_screen)
        finally:
            os._exit(0)
    os.close(signals)
    before = signal.set_wakeup_fd(wakeup, warn_on_full_buffer=False)
    try:
        yield
    finally:
        signal.set_wakeup_fd(before)
        os.close(wakeup)
        os.kill(killer, signal.SIGKILL)
        os.waitpid(killer, 0)


def _run_killer(signals: int, has_screen: bool) -> None:
    """In the forked process, wait for a signal to end, and kill the parent if that lives on."""
    if sys.platform == "win32":
        return
    import termios

    program, modes = os.getppid(), termios.tcgetattr(0) if has_screen else []
    endings = {getattr(signal, name) for name in _ENDING_SIGNALS}
    for number in (*endings, signal.SIGTTOU):
        signal.signal(number, signal.SIG_IGN)
    while (received := os.read(signals, 1)) and received[0] not in endings:
        pass
    if not received:  # the program has gone
        return
    time.sleep(GRACE_S)
    if os.getppid() != program:
        return
    with contextlib.suppress(OSError, termios.error):  # the terminal may have been closed
        if has_screen:
            termios.tcsetattr(0, termios.TCSAFLUSH, modes)
            os.write(1, _RESET_TERMINAL)
        os.write(2, _KILLED)
    os.kill(program, signal.SIGKILL)
