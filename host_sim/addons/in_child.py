"""Connects a subprocess that child.Process has started to its parent."""

import json
import os
import queue
import signal
import sys
import threading
from collections.abc import Callable
from typing import Any, NoReturn, TextIO

_exit = os._exit  # before anything can replace it


def connect_to_parent() -> tuple[Callable[[], Any], TextIO]:
    """Return a function that waits for the parent's next request, and the stream for answers.

    The user's code can reach neither: its output is discarded, and its input() ends at once.
    """
    sys.dont_write_bytecode = True  # so that no __pycache__ is left among the user's files
    pipe, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    for stream in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    sys.stdout = sys.stderr = null_stream()
    requests: queue.SimpleQueue[object] = queue.SimpleQueue()

    def listen() -> NoReturn:
        for line in pipe:
            requests.put(json.loads(line))
        # The parent has been killed outright, and an endless loop must not outlive it.
        if sys.platform != "win32":
            os.killpg(0, signal.SIGKILL)
        _exit(1)

    threading.Thread(target=listen, daemon=True).start()
    return requests.get, answers


def null_stream() -> TextIO:
    """Return a text stream that discards what is written to it."""
    return open(os.devnull, "w", encoding="utf-8", errors="replace")
