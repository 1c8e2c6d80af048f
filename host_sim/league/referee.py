"""Has a worker play the matches, and starts another whenever a strategy hangs or kills it, or
leaves a thread running."""

import contextlib
import json
import mmap
import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Generator, Iterator
from typing import IO, NamedTuple

from host_sim.console import UserError
from host_sim.league.worker import LINE, MATCH, ROUND, SEAT, STATUS_BYTES
from host_sim.text import duel

Job = tuple[tuple[int, ...], int | tuple[int, ...]]  # which players, and a seed or one for each

# -P keeps the current folder off the path, where a student's random.py would hide Python's.
_WORKER = (
    "import sys; sys.path[:] = sys.argv[1:]; from host_sim.league import worker; worker.main()"
)


class Result(NamedTuple):
    seats: tuple[int, ...]
    moves: str  # a digit a round, as the worker gives them
    faults: dict[int, str]  # by player; with any, the match was not finished


def play(
    players: list[str], jobs: list[Job], rounds: int, out: dict[int, str]
) -> Generator[Result, None, None]:
    """A result for each job. Players in `out` forfeit at once, and those that hang join them."""
    left = deque(jobs)
    while left:
        runnable = [job for job in left if not out.keys() & set(job[0])]
        with contextlib.closing(_run(players, runnable, rounds, out)) as results:
            gone = dict(out)
            while left and out == gone:
                seats, _ = left[0]
                faults = {player: out[player] for player in seats if player in out}
                result = Result(seats, "", faults) if faults else next(results, None)
                if result is None:
                    break
                left.popleft()
                yield result


def _run(
    players: list[str], jobs: list[Job], rounds: int, out: dict[int, str]
) -> Generator[Result, None, None]:
    """One worker's life."""
    with tempfile.TemporaryDirectory(prefix="pico-rps-", ignore_cleanup_errors=True) as folder:
        path = os.path.join(folder, "status")
        named = [([players[player] for player in seats], seed) for seats, seed in jobs]
        with open(path, "w+b", buffering=0) as file:
            file.write(bytes(STATUS_BYTES))
            with (
                mmap.mmap(file.fileno(), STATUS_BYTES) as shared,
                memoryview(shared).cast("i") as status,
                _worker({"status": path, "jobs": named, "rounds": rounds}) as answers,
            ):
                for seats, _ in jobs:
                    answer = _wait(answers, status)
                    if isinstance(answer, str):
                        player = seats[min(status[SEAT], len(seats) - 1)]
                        out[player] = answer
                        yield Result(seats, "", {player: answer})
                    else:
                        told = json.loads(answer)
                        faults = {seats[seat]: why for seat, why in told["faults"]}
                        yield Result(seats, told["moves"], faults)
                        if told["threads"]:  # which would slow every match from here on
                            return


def _wait(answers: "queue.SimpleQueue[bytes]", status: memoryview) -> bytes | str:
    """The worker's next answer, or else why there will be none."""
    seen, still_s = None, 0.0
    while True:
        try:
            answer = answers.get(timeout=0.05)
        except queue.Empty:
            now = status[MATCH], status[ROUND], status[SEAT]
            seen, still_s = now, (still_s + 0.05 if now == seen and status[MATCH] else 0)
            if still_s <= duel.PATIENCE_S:
                continue
            why = f"took more than {duel.PATIENCE_S:g} s"
            why += f" at line {status[LINE]}" if status[LINE] else ""
        else:
            if answer:
                return answer
            if not status[MATCH]:
                raise UserError("the process that plays the matches would not start")
            why = "crashed Python"
        return f"{why} (in round {status[ROUND]})" if status[ROUND] else why


@contextlib.contextmanager
def _worker(orders: object) -> Iterator["queue.SimpleQueue[bytes]"]:
    def listen(pipe: IO[bytes]) -> None:
        with pipe:
            for line in pipe:
                answers.put(line)
        answers.put(b"")

    answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    process = subprocess.Popen(
        [sys.executable, "-B", "-P", "-c", _WORKER, *map(os.path.abspath, sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ
        | {"PYTHONHASHSEED": "0"},  # or a set of words would be in a new order each run
        start_new_session=True,  # so that whatever it starts can be stopped with it
    )
    assert process.stdin and process.stdout
    listener = threading.Thread(target=listen, args=[process.stdout], daemon=True)
    try:
        listener.start()
        with contextlib.suppress(OSError):  # if it has died, the listener will tell
            process.stdin.write(json.dumps(orders).encode() + b"\n")
            process.stdin.flush()
        yield answers
    finally:
        with contextlib.suppress(OSError):
            if sys.platform != "win32":
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
        with contextlib.suppress(OSError):
            process.stdin.close()
        listener.join(1)
