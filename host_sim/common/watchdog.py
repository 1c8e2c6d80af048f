"""Keeps an eye on users' code from a second thread, since that code may never return."""

import contextlib
import gc
import sys
import threading
from collections.abc import Callable, Iterator
from types import FrameType
from typing import NamedTuple

MODULE = "addon"  # the __name__ of a user's file, as on a Pico
_GLANCE_S = 0.05


class Place(NamedTuple):
    path: str
    line: int
    importing: bool  # that line is loading a library, which may well take a while


def running(frame: FrameType | None) -> Place | None:
    """Where in a user's file, if one is running in that frame or has led to it."""
    importing = False
    while frame:
        if frame.f_globals.get("__name__") == MODULE:
            return Place(frame.f_code.co_filename, frame.f_lineno or 0, importing)
        importing = importing or "importlib" in frame.f_code.co_filename
        frame = frame.f_back
    return None


def _place_of(thread: int) -> Place | None:
    """Python 3.11 can hang or crash if it collects garbage while it reads a thread's frames."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        return running(sys._current_frames().get(thread))
    finally:
        if collecting:
            gc.enable()


@contextlib.contextmanager
def watching(look: Callable[[Place | None], None]) -> Iterator[None]:
    """Meanwhile `look` is told where the calling thread is, twenty times a second."""
    watched, done = threading.get_ident(), threading.Event()

    def watch() -> None:
        while not done.wait(_GLANCE_S):
            look(_place_of(watched))

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()
