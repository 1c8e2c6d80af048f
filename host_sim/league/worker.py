"""The process that plays a league's matches, so that no strategy can harm the referee.

It reads one line of orders, and answers each pair in them with a line. As it goes, it keeps up
a status that the referee can read even if this process hangs or dies.
"""

import _thread
import json
import mmap
import os
import signal
import sys
import threading
import time
import types
from collections.abc import Iterator
from typing import Any, BinaryIO, NoReturn

from host_sim.text import strategies
from host_sim.world import World, _loader
from rps import strategy

# The status is four integers: whose code is running, in which round, on which line of its
# file, and a count of the matches begun.
SEAT, ROUND, LINE, MATCH = range(4)
STATUS_BYTES = 4 * 4

_OWN_THREADS = 2
_exit = os._exit
_PATH = list(sys.path)


def main() -> None:
    # Take the pipes out of the strategies' reach: their prints go nowhere, and input() ends.
    orders, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    for stream in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
    os._exit = sys.exit  # type: ignore[assignment]  # so that its line can be told
    order = json.loads(orders.readline())
    with open(order["status"], "r+b") as file:
        status = memoryview(mmap.mmap(file.fileno(), STATUS_BYTES)).cast("i")
    threading.Thread(target=_die_with_referee, args=[orders], daemon=True).start()
    threading.Thread(target=_follow_lines, args=[status], daemon=True).start()

    for players, seed in order["jobs"]:
        status[MATCH] += 1
        seeds = [seed, seed + 1] if isinstance(seed, int) else seed
        answer = _fresh(players, seeds, order["rounds"], status)
        answer["threads"] = _thread._count() > _OWN_THREADS
        print(json.dumps(answer), file=answers, flush=True)
        if answer["threads"]:
            break
    _exit(0)


def _fresh(players: list[str], seeds: list[int], rounds: int, status: memoryview) -> dict[str, Any]:
    """Play a match, and then forget all that its players have left behind."""
    modules, folder = dict(sys.modules), os.getcwd()
    shared = [(vars(modules[name]), dict(vars(modules[name]))) for name in ("builtins", "sys")]
    faults: dict[int, str] = {}
    moves = "".join(_match(players, seeds, rounds, status, faults))

    for names, before in shared:
        for name in names.keys() - before.keys():
            del names[name]
        names.update(before)
    os.chdir(folder)
    _forget_imports(modules)
    sys.path[:] = _PATH
    return {"moves": moves, "faults": list(faults.items())}


def _match(
    players: list[str], seeds: list[int], rounds: int, status: memoryview, faults: dict[int, str]
) -> Iterator[str]:
    """Each round as a digit: 3 times the first move, plus the second. One player just loads."""
    seats = []
    status[ROUND] = 0
    worlds = [World(seed) for seed in seeds]
    for seat, player in enumerate(players):
        status[SEAT] = seat
        try:  # each sees the match as it would on the board
            seats.append(strategy.Player2(strategies.load(player, seeds[seat], worlds[seat])))
        except BaseException as error:  # even sys.exit()
            faults[seat] = _describe(error, player, 0)

    moves = [0, 0]
    for number in range(1, rounds + 1 if len(seats) == 2 else 0):
        status[ROUND] = number
        for seat, side in enumerate(seats):
            status[SEAT] = seat
            try:
                moves[seat] = side.choose()
            except BaseException as error:
                faults[seat] = _describe(error, players[seat], number)
        if faults:
            return
        seats[0].observe(moves[0], moves[1])
        seats[1].observe(moves[1], moves[0])
        yield "012345678"[3 * moves[0] + moves[1]]


def _forget_imports(before: dict[str, types.ModuleType]) -> None:
    """Of the folders that strategies have put on the path. Python's own modules stay."""
    folders = tuple(os.path.abspath(folder) for folder in sys.path if folder not in _PATH)
    for name in sys.modules.keys() - before.keys():
        if str(getattr(sys.modules[name], "__file__", None)).startswith(folders):
            del sys.modules[name]


def _describe(error: BaseException, player: str, number: int) -> str:
    told = strategies.describe(error, player)
    if isinstance(error, EOFError):
        told = told.replace("raised EOFError", "asked for input").partition(":")[0]
    return f"{told} (in round {number})" if number else told


def _follow_lines(status: memoryview) -> NoReturn:
    while True:
        time.sleep(0.1)
        place = _loader.running(sys._current_frames().get(threading.main_thread().ident or 0))
        status[LINE] = place[1] if place else 0


def _die_with_referee(orders: BinaryIO) -> NoReturn:
    """If the referee is killed outright, an endless loop must not outlive it."""
    orders.read()
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)
    _exit(1)
