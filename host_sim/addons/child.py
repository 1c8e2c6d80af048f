"""A second Python for users' code to run in, and a scratch folder, which a kill leaves behind."""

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
    """While it lasts, a signal to end acts as Ctrl-C does, so that the folder is removed."""
    with contextlib.ExitStack() as undo:
        if threading.current_thread() is threading.main_thread():  # no other may set a handler
            for ending in filter(None, (signal.SIGTERM, getattr(signal, "SIGHUP", None))):
                if signal.getsignal(ending) == signal.SIG_DFL:  # nohup has SIGHUP ignored
                    signal.signal(ending, signal.default_int_handler)
                    undo.callback(signal.signal, ending, signal.SIG_DFL)
        with tempfile.TemporaryDirectory(prefix="pico-rps-", ignore_cleanup_errors=True) as folder:
            yield Path(folder).resolve()


class Process:
    """It runs a module's `main`, which calls `orders.take`. Its answers come a line at a time, and
    then an empty one. It also gets the open files with those `handles`."""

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
        assert self._process.stdout
        with self._process.stdout as pipe:
            for line in pipe:
                self.answers.put(line)
        self.answers.put(b"")

    def send(self, request: object) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError):  # if it has died, its answers will tell
            self._process.stdin.write(json.dumps(request).encode() + b"\n")
            self._process.stdin.flush()

    def close(self) -> None:
        """Stop it, and whatever it has started."""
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
    """The answers of one that has just those orders."""
    with contextlib.closing(Process(module, scratch)) as child:
        child.send(request)
        yield child.answers
