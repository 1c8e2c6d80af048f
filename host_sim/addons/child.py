"""Starts Python subprocesses for users' code to run in, and makes their scratch folders."""

import contextlib
import json
import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

# -P keeps the current folder off the path, where a student's random.py would hide Python's.
START = (
    "import importlib, sys; sys.path[:] = sys.argv[2:]; importlib.import_module(sys.argv[1]).main()"
)


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    """Yield a temporary folder, and remove it afterwards.

    Meanwhile SIGTERM and SIGHUP raise KeyboardInterrupt, so that only SIGKILL leaves it behind.
    """
    with contextlib.ExitStack() as undo:
        if threading.current_thread() is threading.main_thread():  # no other may set a handler
            for ending in filter(None, (signal.SIGTERM, getattr(signal, "SIGHUP", None))):
                if signal.getsignal(ending) == signal.SIG_DFL:  # nohup has SIGHUP ignored
                    signal.signal(ending, signal.default_int_handler)
                    undo.callback(signal.signal, ending, signal.SIG_DFL)
        with tempfile.TemporaryDirectory(prefix="pico-rps-", ignore_cleanup_errors=True) as folder:
            yield Path(folder).resolve()


class Process:
    """A Python subprocess that runs a module's `main`, which calls `in_child.connect_to_parent`.

    Each line that it sends arrives in the queue `answers`, and b"" arrives once it has ended. It
    inherits the open files in `handles`.
    """

    def __init__(self, module: str, scratch: Path, handles: Sequence[int] = ()) -> None:
        passing: dict[str, Any] = {"pass_fds": handles}
        if sys.platform == "win32":
            listed = {"handle_list": list(handles)}
            passing = {"startupinfo": subprocess.STARTUPINFO(lpAttributeList=listed)}
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", START, module, *map(os.path.abspath, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # Without that seed, a set of words would be in a new order each run.
            env=os.environ | {"PYTHONHASHSEED": "0", "TMPDIR": str(scratch)},
            start_new_session=True,
            **passing,
        )
        self.answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def _listen(self) -> None:
        """Move the subprocess's lines into `answers`, until it ends."""
        assert self._process.stdout
        with self._process.stdout as pipe:
            for line in pipe:
                self.answers.put(line)
        self.answers.put(b"")

    def send(self, request: object) -> None:
        """Send the subprocess one request, as a line of JSON."""
        assert self._process.stdin
        with contextlib.suppress(OSError):  # if it has died, `answers` will show that
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()

    def close(self) -> None:
        """Kill the subprocess, and any processes that it has started."""
        assert self._process.stdin
        with contextlib.suppress(OSError):
            if sys.platform != "win32":
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        with contextlib.suppress(OSError):
            self._process.stdin.close()
        self._listener.join(1)


@contextlib.contextmanager
def answers_of(module: str, request: object, scratch: Path) -> Iterator["queue.SimpleQueue[bytes]"]:
    """Start a subprocess, send it one request, and yield its queue of answers. Then kill it."""
    with contextlib.closing(Process(module, scratch)) as child:
        child.send(request)
        yield child.answers
