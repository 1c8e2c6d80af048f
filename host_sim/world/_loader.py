"""Runs a user's file with an `import` and an `open` of its own. No real module is patched."""

import ast
import builtins
import io
import os
import random
import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from types import CodeType, ModuleType
from typing import NoReturn

from host_sim import _watchdog, blame
from host_sim.sim.mock import Clock, Gpio, PinError
from host_sim.sim.simulator import Simulator
from host_sim.world import _absent, _clock, _machine, _source, _yields
from host_sim.world._files import Files
from host_sim.world._imports import Imports, stand_in
from rps import phases
from rps.strategy import NonsenseError

_DICE_NAMES = [name for name in random.__all__ if hasattr(random.Random, name)]
_FREE_PINS = (*range(23), 26, 27, 28)  # on a Pico with nothing wired to it


class World:
    """Where files are run. Make it before any of them is, since it settles what paths mean."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._here = os.getcwd()
        self._python_path = list(sys.path)
        self._sim: Simulator | None = None
        self._own_folder = self._here
        self._other_folders: list[str] | None = None  # as Files takes them
        self._originals: list[Path] = []  # if a copy of the file is run: where the file itself is
        self._dice: dict[str, random.Random] = {}
        self._time = _clock.names(None)
        self._machine = _machine.names(Gpio(Clock()), self._claim)
        self._guards: dict[str, list[_source.Guard]] = {}  # by the file
        self._compiled: dict[tuple[str, bytes], CodeType] = {}

    def join(self, sim: Simulator, folder: str) -> None:
        """From now on, files get that board's clock, pins and folder."""
        self._sim = sim
        self._own_folder = os.path.normpath(os.path.join(self._here, folder))
        self._other_folders = [self._here]
        self._time = _clock.names(sim)
        self._machine = _machine.names(sim.gpio, self._claim)

    def run(self, path: str, names: dict[str, object]) -> None:
        """Run a file afresh, and leave what it defines in `names`."""

        def execute(path: str, names: dict[str, object]) -> None:
            file = blame._RUN_FROM[path] = os.path.join(self._here, path)
            code = self._code(path, _source.read(file))
            names.update(__file__=file, __builtins__=given)
            exec(code, names)

        files = Files(self._own_folder, self._other_folders)
        stand_ins = self._stand_ins(path, files)
        file = Path(self._here, path)
        folders = [file.parent, *self._originals]
        imports = Imports(
            file, folders, self._python_path, stand_ins, execute, self._miss, self._stop
        )
        given = self._builtins(imports, files)

        holder = _Holder()
        holder.__dict__ = names
        names["__name__"] = _watchdog.MODULE
        imports.add(_watchdog.MODULE, holder)
        self._latest = imports
        execute(path, names)

    def _in_its_turn(self, function: Callable[..., object]) -> Callable[..., object]:
        """A function of the latest file's, for when another world's code runs between its calls."""
        imports = self._latest

        def call(*args: object) -> object:
            if imports.has_libraries:
                imports.enter()
            return function(*args)

        return call

    def _code(self, path: str, source: bytes) -> CodeType:
        if (path, source) not in self._compiled:
            tree = ast.parse(source, path)
            self._guards[path] = _source.guards(tree)
            self._compiled[path, source] = self._compile(tree, path)
        return self._compiled[path, source]

    def _compile(self, tree: ast.Module, path: str) -> CodeType:
        if self._sim:
            _yields.watch(tree)
        _source.forgive_annotations(tree)
        return compile(tree, path, "exec", dont_inherit=True)

    def _stand_ins(self, path: str, files: Files) -> dict[str, ModuleType]:
        if path not in self._dice:
            self._dice[path] = random.Random(f"{self._seed} {len(self._dice)}")
        dice = {name: getattr(self._dice[path], name) for name in _DICE_NAMES}
        os_path = stand_in(os.path, files.path_names())
        return {
            "random": stand_in(random, dice),
            "time": stand_in(time, self._time),
            "os": stand_in(os, files.os_names() | {"path": os_path}),
            "os.path": os_path,
            "io": stand_in(io, {"open": files.open}),
            "machine": _absent.module("machine", self._stop, **self._machine),
            "micropython": _absent.module(
                "micropython",
                self._stop,
                const=_same,
                native=_same,
                viper=_same,
                asm_thumb=_absent.Absent("micropython.asm_thumb", self._stop),
            ),
        }

    def _builtins(self, imports: Imports, files: Files) -> dict[str, object]:
        return vars(builtins) | {
            "__import__": imports.statement,
            "open": files.open,
            _yields.HOOK: self._unyielded,
            _source.ANNOTATION_HOOK: _source.annotation,
            # The Pico's compiler knows these two without an import.
            "const": _same,
            "micropython": imports.stand_ins["micropython"],
        }

    def _is_ready_for(self, error: type[Exception]) -> bool:
        """Whether the user's code that is running now is inside a `try` that catches `error`."""
        kinds = {kind.__name__ for kind in error.__mro__}
        for frame, line in traceback.walk_stack(sys._getframe()):
            for guard in self._guards.get(frame.f_code.co_filename, ()):
                if line in guard.lines and guard.catches & kinds:
                    return True
        return False

    def _miss(self, name: str) -> None:
        """The file imports something that only a Pico has. If it can do without, it must."""
        if self._is_ready_for(ImportError):
            self._stop(name)

    def _stop(self, name: str) -> NoReturn:
        raise _absent.OnlyOnAPicoError(name)

    def _claim(self, pin: int, use: str) -> None:
        taken = self._sim.board.pins if self._sim else {}
        if pin in taken:
            free = [f"GP{number}" for number in _FREE_PINS if number not in taken]
            raise PinError(
                f"GP{pin} is the board's own, in {taken[pin]}: try {', '.join(free[-3:])}"
            )

    def _unyielded(self, function: Callable[..., object]) -> Callable[..., object]:
        in_a_mode = self._sim and self._sim.game.phase == phases.ADDON
        if in_a_mode and (advice := _yields.advice(function)):
            raise NonsenseError(advice)
        return function


class _Holder:
    """Stands for a module, whose names are its attributes."""


def _same(thing: object) -> object:
    return thing
