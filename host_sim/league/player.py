"""The process of one of a league's players, so that nothing it does to Python reaches another.

Each order is a match. It swaps moves with its rival through two pipes, a byte a round, and keeps
up a status that the referee can read even if this process hangs.
"""

import _thread
import ast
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
from importlib.machinery import ModuleSpec, PathFinder
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from host_sim.addons import fence, orders, prepare
from host_sim.common import watchdog
from host_sim.league import pico
from rps import opponents, strategy
from rps.protocols import Opponent

# A seat's status is a row of integers: its round, whether the player's own code is running, and
# on which line of its file. Then, for each doubtful file, whether it has been imported.
ROUND, BUSY, LINE, IMPORTED = range(4)
STATUS_BYTES = 4096

_MOVES, _FORFEIT = (b"R", b"P", b"S"), b"x"
_PYTHONS_PATH = tuple(sys.path)
_GLANCES = 50  # at the rival, before it sleeps on the pipe


class Order(NamedTuple):
    file: str  # or a built-in opponent's name
    function: str
    top: str  # the class's folder, if it has one
    pythons: list[str]  # modules that no file beside it may hide
    doubtful: list[str]
    seed: int
    rounds: int  # with none, it is only loaded
    room: str  # the seat's copy of all that was handed in
    seat: int
    statuses: list[str]  # a file for each seat
    pipes: list[int]  # from the rival, and to it


class Answer(NamedTuple):
    moves: str = ""
    fault: str = ""
    opened: Sequence[str] = ()
    tidy: bool = False  # it has changed no file, and left no thread running
    hung: bool = False


def main() -> None:
    next_order, answers = orders.take()
    os._exit = sys.exit  # type: ignore[assignment]  # so that its line can be told
    player = _Player(Order(*next_order()))
    with watchdog.watching(player.note_the_line):
        while True:
            print(json.dumps(player.play()), file=answers, flush=True)
            player.order = Order(*next_order())


class _Player:
    def __init__(self, order: Order) -> None:
        self.order = order
        self._opened: set[str] = set()
        self._wrote = False
        self._moves = bytearray()
        self._statuses = [status_in(file) for file in order.statuses]  # before the fence is up
        self._status = self._statuses[order.seat]
        pico.lend(os.path.dirname(order.room))
        sys.meta_path.insert(0, self)
        fence.watch(self._audit)

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        """Python asks this of each module, before it looks for it."""
        if name in self.order.doubtful:
            self._status[IMPORTED + self.order.doubtful.index(name)] = 1
        return PathFinder.find_spec(name, _PYTHONS_PATH) if name in self.order.pythons else None

    def note_the_line(self, place: watchdog.Place | None) -> None:
        if place:
            self._status[LINE] = place.line

    def _audit(self, event: str, args: tuple[Any, ...]) -> None:
        if event == "open" and not isinstance(args[0], int):
            self._opened.add(os.path.realpath(os.fsdecode(args[0])))
        self._wrote |= event in fence.PROGRAMS
        for path in fence.changed_by(event, args):
            real = os.path.realpath(path)
            if (real + os.sep).startswith(self.order.room + os.sep):
                self._wrote = True
            elif not os.path.exists(real) or os.path.isfile(real) or os.path.isdir(real):
                raise OSError(errno.EACCES, "it may change only what was handed in", path)

    def play(self) -> Answer:
        threads, fault = _thread._count(), ""
        self._status = status = self._statuses[self.order.seat]
        self._from_rival, self._to_rival = map(_descriptor, self.order.pipes)
        self._moves.clear()
        self._opened.clear()
        try:
            with _put_back_afterwards(self.order.room):
                status[BUSY] = 1
                self._rounds(self._load())
        except BaseException as error:  # even sys.exit()
            fault = self._describe(error)
            if self.order.rounds:
                self._swap(_FORFEIT)
        status[BUSY] = 0
        tidy = not self._wrote and _thread._count() <= threads
        return Answer(self._moves.decode(), fault, list(self._opened), tidy)

    def _load(self) -> Opponent:
        """Each sees the match as it would on the board."""
        order = self.order
        if order.file in opponents.NAMES:
            return opponents.create(order.file, order.seed)
        code = _code(order.file)  # now, before her files can hide the modules that this takes
        folder = os.path.dirname(order.file)
        os.chdir(folder)
        for name in ("HOME", "USERPROFILE", "TMPDIR"):
            os.environ[name] = order.room
        sys.argv = [order.file]
        for name in ("stdout", "stderr"):
            vars(sys)[name] = vars(sys)[f"__{name}__"] = orders.nowhere()
        sys.path[:] = [folder, *_PYTHONS_PATH, os.path.join(folder, "lib"), order.top or folder]
        hers = {*_modules_here()} - {*order.pythons, *sys.builtin_module_names}
        for name in [name for name in sys.modules if name.partition(".")[0] in hers]:
            del sys.modules[name]  # ours would hide her rps.py
        random.seed(f"{order.seed} 0")

        module = sys.modules[watchdog.MODULE] = ModuleType(watchdog.MODULE)
        module.__file__ = order.file
        exec(code, vars(module))
        function = vars(module).get(order.function)
        if not callable(function):
            why = f"{os.path.basename(order.file)} has no function {order.function}"
            raise strategy.nonsense(None, why)
        return strategy.Player2(function)

    def _rounds(self, player: Opponent) -> None:
        status = self._status
        for number in range(1, self.order.rounds + 1):
            status[ROUND] = number
            mine = player.choose()
            theirs = self._swap(_MOVES[mine])
            if theirs == _FORFEIT:
                return
            player.observe(mine, _MOVES.index(theirs))
            self._moves += _MOVES[mine]

    def _swap(self, mine: bytes) -> bytes:
        os.write(self._to_rival, mine)
        self._status[BUSY] = 0
        self._linger()
        theirs = os.read(self._from_rival, 1)
        self._status[BUSY] = 1
        return theirs

    def _linger(self) -> None:
        """Stay awake for a quick rival, since waking a process takes longer than most moves."""
        rival, number = self._statuses[1 - self.order.seat], self._status[ROUND]
        for _ in range(_GLANCES):
            if rival[ROUND] > number or (rival[ROUND] == number and not rival[BUSY]):
                return
            if sys.platform != "win32":
                os.sched_yield()

    def _describe(self, error: BaseException) -> str:
        self._status[BUSY] = 0  # these are slow to import, which is no fault of the player's
        from host_sim.addons import strategies
        from host_sim.common import blame

        self._status[BUSY] = 1
        file = self.order.file
        if isinstance(error, EOFError):
            line = blame.line_of(error, file)
            return f"asked for input at line {line}" if line else "asked for input"
        told = strategies.describe(error, f"{file}:{self.order.function}")
        for folder in (os.path.dirname(file) + os.sep, self.order.room):  # which nobody knows of
            told = told.replace(folder, "").replace(repr(folder)[1:-1], "")
        return told


def _modules_here() -> Iterator[str]:
    for name in os.listdir():
        if name.endswith(".py") or os.path.isfile(os.path.join(name, "__init__.py")):
            yield name.removesuffix(".py")


def status_in(file: str) -> memoryview:
    with open(file, "r+b") as status:
        return memoryview(mmap.mmap(status.fileno(), STATUS_BYTES)).cast("i")


@functools.cache
def _descriptor(handle: int) -> int:
    if sys.platform == "win32":
        import msvcrt

        return msvcrt.open_osfhandle(handle, os.O_BINARY)
    return handle


@functools.cache
def _code(file: str) -> CodeType:
    tree = ast.parse(prepare.read(file), file)
    prepare.forgive_annotations(tree)
    return compile(tree, file, "exec", dont_inherit=True)


@contextlib.contextmanager
def _put_back_afterwards(room: str) -> Iterator[None]:
    """So that each match starts as the first did. Only installed libraries stay loaded."""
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
        for name in [name for name in sys.modules.keys() - modules.keys() if _is_hers(name, room)]:
            del sys.modules[name]
        sys.modules.update(modules)


def _is_hers(name: str, room: str) -> bool:
    top = getattr(sys.modules.get(name.partition(".")[0]), "__dict__", {})
    places = [top["__file__"]] if top.get("__file__") else top.get("__path__", [])
    return any(place.startswith(room) or not place.startswith(_PYTHONS_PATH) for place in places)
