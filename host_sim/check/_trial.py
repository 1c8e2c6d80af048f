"""The process that tries one file: it compiles it, plays it, and writes a report."""

import ast
import contextlib
import json
import os
import random
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NoReturn

from host_sim import blame, bundle
from host_sim.check import _unplayed
from host_sim.check._rules import PicoWorld
from host_sim.deploy import bytecode
from host_sim.sim.simulator import Simulator
from host_sim.world import _pico
from rps import addons, modes, strategy
from rps.rules import beat
from rps.strategy import NonsenseError

_BUSY_S = 1.0  # of work on a PC for one move, which would take a Pico minutes
_BLOCKED_S = 5.0
_ENOUGH_S = 0.5  # once it has played this long, no further match begins
_BOARD_ROUNDS, _LEAGUE_ROUNDS = 20, 100
_TAPS_MS = (900, 120, 2500, 400, 120, 120, 3500, 700, 1500, 4000, 300, 900, 6000, 900, 9000)
_exit = os._exit

# Whom it meets: each gives a move, from the round's number and the file's own move.
_RIVALS: list[Callable[[int, int], int]] = [
    lambda number, own: random.randrange(3),
    lambda number, own: 0,
    lambda number, own: number % 3,
    lambda number, own: beat(own),
    lambda number, own: own,
    lambda number, own: beat(beat(own)),
]


class _Trial:
    def __init__(self, path: str, report: Path) -> None:
        self._path, self._report = path, report
        self._found: dict[tuple[int | None, str], bool] = {}
        self._aside = ""  # what is being tried, if it is more than a board asks of the file
        self._steps = 0
        self._world = PicoWorld(path, self._tell)
        folder = report.with_name("board")
        folder.mkdir()
        self._sim = Simulator(bundle.load_board(None), str(folder), world=self._world)

    def _tell(self, line: int | None, cause: str, fatal: bool) -> None:
        self._found.setdefault((line, cause), fatal)

    def run(self) -> NoReturn:
        threading.Thread(target=self._watch, daemon=True).start()
        with self._blamed():
            addons.check_free(addons.name_of(Path(self._path).name) or _misnamed())
            source = Path(self._path).read_bytes()
            if self._compiles(source):
                self._play()
                for line, cause in _unplayed.lacks(ast.parse(source)):
                    self._tell(line, cause, True)
        self._finish()

    def _finish(self) -> NoReturn:
        found = sorted(self._found.items(), key=lambda item: item[0][0] or 0)
        self._report.write_text(json.dumps([(*finding, fatal) for finding, fatal in found]))
        _exit(0)

    @contextlib.contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:  # even sys.exit()
            self._blame(error)

    def _blame(self, error: BaseException) -> None:
        line = blame.line_of(error, self._path)
        cause = blame.cause(error) + blame.advice(error, self._path)
        if isinstance(error, _pico.OnlyOnAPicoError):
            self._tell(line, f"{error}, and the check stops here", False)
        elif isinstance(error, EOFError):
            self._tell(line, "it asks for input, and a Pico has only its button", True)
        elif isinstance(error, ImportError) and any(at == line for at, _ in self._found):
            pass  # a Pico lacks it, as has been told, and so does this PC
        elif (line, cause) not in self._found:
            self._tell(line, cause + self._aside, not self._aside)

    def _compiles(self, source: bytes) -> bool:
        """Tell of what the Pico's compiler refuses, and say whether a PC can go on with it."""
        try:
            bytecode.of(source, "")
            refusal = None
        except bytecode.CompileError as error:
            refusal = error
        try:
            tree = ast.parse(source, self._path)
            compile(tree, self._path, "exec")
        except (SyntaxError, ValueError) as error:
            if b"\0" in source:
                return True  # the loader has the advice for this
            if refusal:
                raise
            line = getattr(error, "lineno", None)
            self._tell(line, f"runs on a Pico, but not on a PC: {blame.cause(error)}", False)
            return False
        if refusal:
            self._tell(refusal.line, _syntax_advice(tree, refusal), True)
        return True

    def _play(self) -> None:
        names = self._load()
        has_mode, has_play = callable(names.get("mode")), callable(names.get("play"))
        self._on_the_board(tap=has_mode or not has_play)
        if has_play and not has_mode:
            began = time.process_time()
            for rival in _RIVALS:
                if time.process_time() - began < _ENOUGH_S:
                    self._match("Player2", _BOARD_ROUNDS, rival, "")
            self._match("Player1", _BOARD_ROUNDS, _RIVALS[0], " (only as Player1, in a duel)")
            if time.process_time() - began < _ENOUGH_S / 5:
                self._match("Player2", _LEAGUE_ROUNDS, _RIVALS[0], " (only in a long match)")

    def _load(self) -> dict[str, object]:
        self._steps += 1
        names: dict[str, object] = {}
        self._world.run(self._path, names)
        self._weigh(names)
        return names

    def _on_the_board(self, tap: bool) -> None:
        name = addons.name_of(Path(self._path).name)
        sim = self._sim
        sim.game.addons = {name: self._path}
        self._steps += 1
        modes.load(sim.game)
        sim.game.mode = len(sim.game.modes)
        if tap and sim.game.modes[-1][0] == name and not sim.game.failures:
            for up_ms in _TAPS_MS:
                for down, ms in ((True, 80), (False, up_ms)):
                    sim.set_button(down)
                    for _ in range(ms // 20):
                        self._steps += 1
                        sim.run(20)
        for error in sim.game.failures.values():
            self._blame(error)

    def _match(self, me: str, rounds: int, rival: Callable[[int, int], int], aside: str) -> None:
        self._aside = aside
        with self._blamed():
            names = self._load()
            play, history = names["play"], list[object]()
            assert callable(play)
            for number in range(1, rounds + 1):
                self._steps += 1
                own = strategy.move(play(history, me))
                moves = (own, rival(number, own))
                history.append(strategy.entry(number, *(moves[::-1] if me == "Player2" else moves)))
            if not aside:
                self._weigh(names)
        self._aside = ""

    def _weigh(self, names: dict[str, object]) -> None:
        for name, thing in names.items():
            if name[:2] != "__" and _least_bytes(thing, set()) > _pico.HEAP_BYTES:
                why = f"won't run on a Pico: {name} is too large for its memory, so keep less"
                self._tell(blame.line_defining(name, self._path), why, True)

    def _watch(self) -> NoReturn:
        """End the trial, with the line, if one step of it goes on and on."""
        steps, began, began_busy = -1, 0.0, 0.0
        while True:
            time.sleep(0.05)
            now, busy = time.monotonic(), time.process_time()
            frame = sys._current_frames()[threading.main_thread().ident or 0]
            stack = list(traceback.walk_stack(frame))
            lines = [line for one, line in stack if one.f_code.co_filename == self._path]
            importing = any("importlib" in one.f_code.co_filename for one, _ in stack)
            if steps != self._steps or importing or not lines:
                steps, began, began_busy = self._steps, now, busy
            elif busy - began_busy > _BUSY_S or now - began > _BLOCKED_S:
                why = "it hangs: play must return, and a mode's loops must yield"
                self._tell(lines[0], why + self._aside, not self._aside)
                self._finish()


def _misnamed() -> NoReturn:
    raise NonsenseError("an add-on is NAME.py, and NAME starts with neither . nor test_")


def _syntax_advice(tree: ast.Module, refusal: bytecode.CompileError) -> str:
    here = [node for node in ast.walk(tree) if getattr(node, "lineno", None) == refusal.line]
    advice = f"write it more plainly ({refusal.cause})"
    if any(isinstance(node, ast.Match) for node in here):
        advice = "use if and elif in place of match"
    elif any(isinstance(node, ast.Starred) for node in here):
        advice = "join lists with + in place of *"
    elif any(isinstance(node, ast.Dict) and None in node.keys for node in here):
        advice = "use dict(...) and update in place of **"
    return f"won't run on a Pico, which can't compile this line: {advice}"


def _least_bytes(thing: object, seen: set[int]) -> int:
    """No more than `thing` would take on a Pico, where each item of a list is four bytes."""
    if id(thing) in seen:
        return 0
    seen.add(id(thing))
    if isinstance(thing, str | bytes | bytearray):
        return len(thing)
    items = [*thing, *thing.values()] if isinstance(thing, dict) else thing
    if not isinstance(items, list | tuple | set):
        return 0
    return 4 * len(items) + sum(_least_bytes(one, seen) for one in items if type(one) is not int)


def main() -> None:
    path, report = sys.argv[1:3]
    random.seed(1)
    _Trial(path, Path(report)).run()
