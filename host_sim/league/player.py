"""Runs one of a league's players in a subprocess, so that it can't disturb another.

Each order is a match. The player swaps moves with its rival through two pipes, a byte a round. It
keeps up a status in shared memory, which the referee can read even if this process hangs.
"""

import _thread
import builtins
import contextlib
import errno
import functools
import json
import mmap
import os
import random
import sys
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from host_sim.addons import confine, in_child, strategies
from host_sim.addons.world import World
from host_sim.common import watchdog
from rps import opponents, strategy
from rps.protocols import Opponent

# A seat's status is a row of integers: its round, whether the player's own code is running, and
# on which line of its file.
ROUND, BUSY, LINE = range(3)
STATUS_BYTES = 64

_MOVES, _FORFEIT = (b"R", b"P", b"S"), b"x"
_PYTHONS_PATH = tuple(sys.path)


class Order(NamedTuple):
    """What the referee tells a player's subprocess, to start one match."""

    file: str  # or a built-in opponent's name
    function: str
    shared: list[str]  # the class's folders above its own, where a helper may lie
    seed: int
    rounds: int  # with none, it is only loaded
    room: str  # the seat's copy of all that was handed in
    seat: int
    statuses: list[str]  # a file for each seat
    pipes: list[int]  # from the rival, and to it


class Answer(NamedTuple):
    """What a player's subprocess reports back after a match."""

    moves: str = ""
    fault: str = ""
    opened: Sequence[str] = ()
    passed_over: Sequence[str] = ()  # its files that a standard module of that name has hidden
    tidy: bool = False  # it has changed no file, and left no thread running
    hung: bool = False


def main() -> None:
    next_request, answers = in_child.connect_to_parent()
    player = _Player(Order(*next_request()))
    with watchdog.watching(player.record_the_line):
        while True:
            print(json.dumps(player.play()), file=answers, flush=True)
            player.order = Order(*next_request())


class _Player:
    """Plays one match for each order, and tracks the files that the player opens or changes."""

    def __init__(self, order: Order) -> None:
        self.order = order
        self._opened: set[str] = set()
        self._wrote = False
        self._moves = bytearray()
        self._statuses = [status_in(file) for file in order.statuses]  # before writes are confined
        self._status = self._statuses[order.seat]
        self._passed_over: set[Path] = set()
        self._worlds: dict[str, World] = {}  # one for each room, which keeps what it has compiled
        confine.add_audit_hook(self._audit)

    def record_the_line(self, place: watchdog.Place | None) -> None:
        if place:
            self._status[LINE] = place.line

    def _audit(self, event: str, args: tuple[Any, ...]) -> None:
        """Record each file that is opened, and refuse any change outside the class's copy."""
        if event == "open" and not isinstance(args[0], int):
            self._opened.add(os.path.realpath(os.fsdecode(args[0])))
        self._wrote |= event in confine.PROGRAM_EVENTS
        for path in confine.paths_changed_by(event, args):
            real = os.path.realpath(path)
            if (real + os.sep).startswith(self.order.room + os.sep):
                self._wrote = True
            elif not os.path.exists(real) or os.path.isfile(real) or os.path.isdir(real):
                raise OSError(errno.EACCES, "it may change only what was handed in", path)

    def play(self) -> Answer:
        """Play the current order's match. A player that raises an exception forfeits."""
        threads, fault = _thread._count(), ""
        self._status = status = self._statuses[self.order.seat]
        self._from_rival, self._to_rival = map(_descriptor, self.order.pipes)
        self._moves.clear()
        self._opened.clear()
        self._passed_over.clear()
        try:
            with _restoring_python_afterwards(self.order.room):
                status[BUSY] = 1
                self._play_rounds(self._load())
        except BaseException as error:  # even sys.exit()
            fault = self._describe(error)
            if self.order.rounds:
                self._swap_moves(_FORFEIT)
        status[BUSY] = 0
        tidy = not self._wrote and _thread._count() <= threads
        passed_over = [str(file) for file in self._passed_over]
        return Answer(self._moves.decode(), fault, list(self._opened), passed_over, tidy)

    def _load(self) -> Opponent:
        """Load the order's player. A user's strategy is Player2, as it would be on the board."""
        order = self.order
        if order.file in opponents.NAMES:
            return opponents.create(order.file, order.seed)
        os.chdir(os.path.dirname(order.file))
        for name in ("HOME", "USERPROFILE", "TMPDIR"):
            os.environ[name] = order.room
        if order.room not in self._worlds:
            self._worlds[order.room] = World(order.seed, self._passed_over.add, order.shared)
        random.seed(order.seed)  # for libraries, which use Python's shared generator
        player = f"{order.file}:{order.function}"
        return strategy.Player2(strategies.load(player, order.seed, self._worlds[order.room]))

    def _play_rounds(self, player: Opponent) -> None:
        status = self._status
        for number in range(1, self.order.rounds + 1):
            status[ROUND] = number
            mine = player.choose()
            theirs = self._swap_moves(_MOVES[mine])
            if theirs == _FORFEIT:
                return
            player.observe(mine, _MOVES.index(theirs))
            self._moves += _MOVES[mine]

    def _swap_moves(self, mine: bytes) -> bytes:
        """Send this round's move to the rival, and wait for the rival's."""
        os.write(self._to_rival, mine)
        self._status[BUSY] = 0
        theirs = os.read(self._from_rival, 1)
        self._status[BUSY] = 1
        return theirs

    def _describe(self, error: BaseException) -> str:
        file = self.order.file
        message = strategies.describe_fault(error, f"{file}:{self.order.function}")
        for folder in (
            os.path.dirname(file) + os.sep,
            self.order.room,
        ):  # these are scratch folders
            message = message.replace(folder, "").replace(repr(folder)[1:-1], "")
        return message


def status_in(file: str) -> memoryview:
    """Map a seat's status file into memory, as a row of integers."""
    with open(file, "r+b") as status:
        return memoryview(mmap.mmap(status.fileno(), STATUS_BYTES)).cast("i")


@functools.cache
def _descriptor(handle: int) -> int:
    if sys.platform == "win32":
        import msvcrt

        return msvcrt.open_osfhandle(handle, os.O_BINARY)
    return handle


@contextlib.contextmanager
def _restoring_python_afterwards(room: str) -> Iterator[None]:
    """Undo a player's changes to Python afterwards. Only installed libraries stay loaded."""
    modules, depth, folder = dict(sys.modules), sys.getrecursionlimit(), os.getcwd()
    shared = [(names, dict(names)) for names in (vars(builtins), vars(sys))]
    try:
        with warnings.catch_warnings():
            yield
    finally:
        for names, before in shared:
            for name in names.keys() - before.keys():
                del names[name]
            names.update(before)
        sys.setrecursionlimit(depth)
        os.chdir(folder)
        sys.path[:] = _PYTHONS_PATH
        for place in sys.path_importer_cache.keys() - {*_PYTHONS_PATH}:
            del sys.path_importer_cache[place]
        added = sys.modules.keys() - modules.keys()
        for name in [name for name in added if _is_the_players(name, room)]:
            del sys.modules[name]
        sys.modules.update(modules)


def _is_the_players(name: str, room: str) -> bool:
    top = getattr(sys.modules.get(name.partition(".")[0]), "__dict__", {})
    places = [top["__file__"]] if top.get("__file__") else top.get("__path__", [])
    return any(place.startswith(room) or not place.startswith(_PYTHONS_PATH) for place in places)
