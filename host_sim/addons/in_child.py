"""The other end of a child.Python: its orders in, and its answers out."""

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
    """A function that waits for the next order, and the pipe for answers.

    Users' code can reach neither. What it prints goes nowhere, and its input() ends at once.
    """
    sys.dont_write_bytecode = True  # which would leave a __pycache__ among the user's files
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
    return open(os.devnull, "w", encoding="utf-8", errors="replace")
