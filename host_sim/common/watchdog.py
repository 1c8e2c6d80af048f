"""Samples the stack of a user's code from a second thread, since that code may never return."""

import contextlib
import gc
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from types import FrameType
from typing import NamedTuple

from host_sim.common import blame

ADD_ON_MODULE = "addon"  # the __name__ of a user's file, as on a Pico
_POLL_S = 0.05
STUCK_S = 2.0
_IDLE_S = 0.001  # a thread that works less than this between two samples is waiting
NEVER_RETURNS = "it does not return"


class Place(NamedTuple):
    """A line of a user's code that is running."""

    path: str
    line: int
    importing: bool = False  # that line is loading a library, which may well take a while
    in_our_code: bool = False  # it has called a part of host_sim, as a print does


def add_on_place(frame: FrameType | None) -> Place | None:
    """Return the innermost line of an add-on in that frame's stack, or None if there is none."""
    importing = False
    in_host_sim = bool(frame and str(frame.f_globals.get("__name__")).startswith("host_sim."))
    while frame:
        if frame.f_globals.get("__name__") == ADD_ON_MODULE:
            return Place(frame.f_code.co_filename, frame.f_lineno or 0, importing, in_host_sim)
        importing = importing or "importlib" in frame.f_code.co_filename
        frame = frame.f_back
    return None


def _frames_of(thread: int) -> list[FrameType]:
    """Return a thread's frames, innermost first.

    Garbage collection is off meanwhile, since with it Python 3.11 can hang or crash here.
    """
    collecting = gc.isenabled()
    gc.disable()
    try:
        innermost = sys._current_frames().get(thread)
        return [frame for frame, _ in traceback.walk_stack(innermost)] if innermost else []
    finally:
        if collecting:
            gc.enable()


def _long_running_call(
    frames: list[FrameType], before: list[FrameType], folder: Path
) -> Place | None:
    """Return the innermost call, in that folder or a user's file, that is in both samples.

    In an endless loop, that is the function with the loop, and not whatever it has just called.
    """
    for frame in frames:
        file = frame.f_code.co_filename
        if frame in before and (file.startswith(f"{folder}{os.sep}") or file in blame.FULL_PATHS):
            return Place(file, frame.f_lineno or 0)
    return None


@contextlib.contextmanager
def watching(
    on_sample: Callable[[Place | None], None], firmware: Path | None = None
) -> Iterator[None]:
    """Within this context, pass the calling thread's place to `on_sample` twenty times a second.

    That is its line in an add-on; or, if `firmware` is given, in that folder or a driver; or None.
    """
    watched, done = threading.get_ident(), threading.Event()

    def watch() -> None:
        frames: list[FrameType] = []
        while not done.wait(_POLL_S):
            before, frames = frames, _frames_of(watched)
            place = add_on_place(frames[0]) if frames else None
            on_sample(place or (_long_running_call(frames, before, firmware) if firmware else None))

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()


def when_stuck(
    progress: Callable[[], int], on_stuck: Callable[[Place], None], firmware: Path
) -> contextlib.AbstractContextManager[None]:
    """Return a context in which `on_stuck` gets the calling thread's place, whenever `progress` has
    not changed for STUCK_S."""
    last, still_s, worked_s = (0, ""), 0.0, 0.0

    def on_sample(place: Place | None) -> None:
        nonlocal last, still_s, worked_s
        before_s, worked_s = worked_s, time.process_time() - time.thread_time()
        # A print that blocks on a full pipe is no hang.
        printing = place and place.in_our_code and worked_s - before_s < _IDLE_S
        now = (progress(), place.path if place else "")
        if now != last:
            last, still_s = now, 0
        elif place and not (place.importing or printing):
            still_s += _POLL_S
        if place and still_s > STUCK_S:
            still_s = 0
            on_stuck(place)

    return watching(on_sample, firmware)
