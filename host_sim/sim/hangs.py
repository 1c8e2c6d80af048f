"""Ends a run that has no screen, if the board's code is stuck: nobody is there to press q."""

import _thread
import contextlib
import faulthandler
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator

from host_sim.common import blame, watchdog
from host_sim.common.console import UserError, note

CLEANUP_S = 1.0
ONE_CALL_S = 10.0


@contextlib.contextmanager
def stop_if_stuck(
    progress: Callable[[], int], save: Callable[[], object] = lambda: None
) -> Iterator[None]:
    """Within this context, stop the running code if the value of `progress` stops changing.

    Call `save`, and raise a UserError that names the line of code that is stuck. If that code
    catches the interrupt, print the message and end the whole program.
    """
    stuck, finished = "", threading.Event()

    def stop(place: watchdog.Place) -> None:
        nonlocal stuck
        stuck = blame.located(place.path, place.line, watchdog.NEVER_RETURNS)
        save()
        _thread.interrupt_main(signal.SIGTERM)  # a job in the background ignores SIGINT
        if not finished.wait(CLEANUP_S):  # the code has caught the interrupt, or never got it
            note(stuck)
            os._exit(1)

    def poll() -> int:
        # One long call, such as sum(range(10**15)), keeps every other thread from running. Then
        # this timeout is not renewed, and Python itself prints the stack and exits with status 1.
        faulthandler.dump_traceback_later(ONE_CALL_S, exit=True, file=2)
        return progress()

    try:
        with _pausing_on_ctrl_z(), watchdog.when_stuck(poll, stop, blame.FIRMWARE):
            try:
                poll()
                yield
            finally:
                finished.set()
    except KeyboardInterrupt:
        if not stuck:
            raise
    finally:
        faulthandler.cancel_dump_traceback_later()
    if stuck:
        raise UserError(stuck)


@contextlib.contextmanager
def _pausing_on_ctrl_z() -> Iterator[None]:
    """Within this context, have Ctrl-Z cancel faulthandler's timeout, so that a pause is no
    hang."""
    if sys.platform == "win32":
        yield
        return

    def pause(*_: object) -> None:
        faulthandler.cancel_dump_traceback_later()
        os.kill(os.getpid(), signal.SIGSTOP)

    before = signal.signal(signal.SIGTSTP, pause)
    try:
        yield
    finally:
        signal.signal(signal.SIGTSTP, before)
