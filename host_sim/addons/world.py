"""Runs a user's file with an `import` and an `open` of its own, and stand-ins for some modules.

The real `time` and the rest stay as they are. But `sys.modules` and `sys.meta_path` do gain the
file and its helpers. And whatever the file sets in `sys`, apart from streams, is set for everyone.
"""

import __future__

import ast
import builtins
import contextlib
import io
import math
import os
import random
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from types import CodeType, ModuleType
from typing import TYPE_CHECKING, Any

from host_sim.addons import (
    clocks,
    drivers,
    facts,
    loops,
    machine,
    micropython,
    pico_only,
    source_file,
    streams,
    timer,
    try_blocks,
    yields,
)
from host_sim.addons.files import Files
from host_sim.addons.imports import Imports, stand_in
from host_sim.circuit.pins import GP_NUMBERS
from host_sim.common import blame, watchdog
from host_sim.sim import parts
from host_sim.sim.mock import Clock, Gpio, PinError
from host_sim.sim.scheduler import Scheduler
from rps import phases
from rps.strategy import NonsenseError

if TYPE_CHECKING:  # a league's players have no board, and start quicker without it
    from host_sim.sim.simulator import Simulator
    from rps.addons import AddOns

_DICE_NAMES = [name for name in random.__all__ if hasattr(random.Random, name)]
_NO_ANNOTATIONS = __future__.annotations.compiler_flag  # a Pico never evaluates them
_LONGEST_LOAD_MS = 120_000


class _SeededRandom(random.Random):
    """A file's own random generator. Even after a bare seed(), it follows from the game's seed."""

    def __init__(self, seed: str) -> None:
        self._seeds = random.Random(f"{seed} again")
        super().__init__(seed)

    def seed(self, a: Any = None, version: int = 2) -> None:
        super().seed(self._seeds.getrandbits(64) if a is None else a, version)


class World:
    """The surroundings in which users' files run: a clock, pins, a folder and stand-in modules."""

    def __init__(
        self,
        seed: int,
        on_passed_over: Callable[[Path], None] = lambda file: None,
        shared: Sequence[str] = (),
    ) -> None:
        """Make a world. Do so before any file runs, since this records the current folder and
        sys.path.

        `on_passed_over` gets each file that is ignored because it has a standard module's name.
        `shared` are the folders that a league's students share, nearest first.
        """
        self.shared = list(map(Path, shared))
        self.here = os.getcwd()
        self._on_passed_over = on_passed_over
        self._python_path = list(sys.path)
        self._sim: Simulator | None = None
        self._own_folder = self.here
        self._try_blocks: dict[str, list[try_blocks.TryBlock]] = {}  # keyed by file
        self._compiled: dict[tuple[str, str], CodeType] = {}
        self.reset(seed)

    def reset(self, seed: int) -> None:
        """Start again with a new seed, and with a clock and pins that belong to no board.

        Call this on the thread that will play.
        """
        self._seed = seed
        self._random_by_file: dict[str, random.Random] = {}
        self.scheduler = Scheduler(Clock())
        self.time_functions = clocks.pc_time_functions(self.scheduler)
        self.use_pins(Gpio(Clock()))

    def attach_to(self, sim: "Simulator", folder: str) -> None:
        """Give all files that are run from now on that board's clock, pins and folder."""
        self._sim = sim
        self._own_folder = os.path.normpath(os.path.join(self.here, folder))
        self._files = self.new_files([self.here])  # until a file is run
        self.scheduler = Scheduler(sim.clock)
        self.time_functions = clocks.board_time_functions(self.scheduler)
        self.use_pins(sim.gpio)

    def use_pins(self, gpio: Gpio) -> None:
        """Make the mock classes of `machine` for those pins."""
        self.gpio = gpio
        self.machine_classes = machine.classes_for(
            gpio, self.claim_pin, self.scheduler, self.scheduler.sleep_us
        )
        self.machine_classes["Timer"] = timer.timer_class(self.scheduler)

    def machine_for_firmware(self, gpio: Gpio) -> ModuleType:
        """Return the `machine` module for the game itself.

        It is an add-on's, plus `bitstream` for a stick of LEDs. It refuses no pin, and takes no
        time.
        """

        def bitstream(pin: object, *given: Any) -> None:
            parts.Machine(gpio).bitstream(gpio.pins[machine.number_of(pin)], *given)

        names = machine.classes_for(gpio, lambda pin, use: None, self.scheduler, lambda: None)
        names.update(Timer=timer.timer_class(self.scheduler), bitstream=bitstream)
        return pico_only.module("machine", self.on_pico_use, **names)

    def run(self, path: str, names: dict[str, object]) -> None:
        """Run a file from the top, and leave what it defines in `names`."""
        imports = self._latest_imports = self.imports_for(path)
        self.gpio.set_owner(path)
        if self._sim:
            self.scheduler.on_fault = _first_fault_recorder(self._sim.addons, path, names)
        names["__name__"] = watchdog.ADD_ON_MODULE
        imports.add(watchdog.ADD_ON_MODULE, _module_of(names))
        self.scheduler.load_by_ms = self.scheduler.clock.now_ms + _LONGEST_LOAD_MS
        try:
            with self.in_board_folder():
                imports.execute(path, names)
        finally:
            self.scheduler.load_by_ms = math.inf

    def imports_for(self, path: str) -> Imports:
        """Return a new import system for one run of that file."""

        def execute(path: str, names: dict[str, object]) -> None:
            file = blame.FULL_PATHS[path] = os.path.join(self.here, path)
            code = self._code(path, source_file.read(file))
            names.update(__file__=file, __builtins__=given)
            exec(code, names)

        file = Path(os.path.normpath(Path(self.here, path)))
        files = self._files = self.new_files([self.here, *map(str, drivers.home_folders(file))])
        files.shared = self.shared
        stand_ins = self.stand_ins_for(path, files)
        imports = Imports(
            file,
            self.shared,
            self._python_path,
            stand_ins,
            execute,
            self.on_pico_import,
            self.on_pico_use,
            self._on_passed_over,
        )
        if self._sim:
            imports.withheld = pico_only.REAL_TIME_MODULES
        given = self.builtins_for(imports, files)
        imports.stand_ins["builtins"] = _module_of(given)
        return imports

    def needs_scheduler(self) -> bool:
        """Return whether add-ons or timers may run on the board. If not, it does nothing but
        tick."""
        assert self._sim
        addons = self._sim.addons
        if self.gpio.owner or self.scheduler.alarms or addons.more:
            return True
        return not addons.loaded and os.path.isdir(f"{self._own_folder}/addons")

    def in_board_folder(self) -> contextlib.AbstractContextManager[None]:
        """Return a context in which the board's folder is the current one, so that the files of any
        library land there."""
        if self._sim and os.path.isdir(self._files.here):
            return contextlib.chdir(self._files.here)
        return contextlib.nullcontext()

    def new_files(self, others: list[str]) -> Files:
        """Return the path mapping for one run of a file, which may also read from the `others`."""
        return Files(self._own_folder, others, confined=bool(self._sim))

    def with_own_imports(self, function: Callable[..., object]) -> Callable[..., object]:
        """Wrap a function of the latest file, so that its imports are activated before each call.
        That is needed if another world's code runs between the calls."""
        imports = self._latest_imports

        def call(*args: object) -> object:
            imports.activate()
            return function(*args)

        return call

    def _code(self, path: str, source: str) -> CodeType:
        """Return a file's compiled code, from the cache if it can.

        On a simulated board, the code gets the hooks of yields.py and loops.py.
        """
        if (path, source) not in self._compiled:
            tree = ast.parse(source, path)
            self._try_blocks[path] = try_blocks.find(tree)
            if self._sim:
                yields.add_hooks(tree)
                loops.add_hooks(tree)
            self._compiled[path, source] = self.compile(tree, path)
        return self._compiled[path, source]

    def compile(self, tree: ast.Module, path: str) -> CodeType:
        code: CodeType = compile(tree, path, "exec", _NO_ANNOTATIONS, dont_inherit=True)
        return code

    def stand_ins_for(self, path: str, files: Files) -> dict[str, ModuleType]:
        """Return the modules that a file gets in place of the real ones, by name."""
        if path not in self._random_by_file:
            self._random_by_file[path] = _SeededRandom(f"{self._seed} {len(self._random_by_file)}")
        random_functions = {name: getattr(self._random_by_file[path], name) for name in _DICE_NAMES}
        os_path = stand_in(os.path, files.path_functions())
        return {
            "random": stand_in(random, random_functions),
            "time": stand_in(time, self.time_functions),
            "os": stand_in(os, files.os_functions() | {"path": os_path, "_exit": sys.exit}),
            "os.path": os_path,
            "sys": streams.Sys(facts.PLATFORM if self._sim else sys.platform),
            "io": stand_in(io, {"open": files.open}),
            "machine": pico_only.module("machine", self.on_pico_use, **self.machine_classes),
            "micropython": micropython.module(self.on_pico_use, self.scheduler),
        }

    def builtins_for(self, imports: Imports, files: Files) -> dict[str, object]:
        """Return the built-in names for a file, with our `import`, `open`, `print` and hooks."""
        return vars(builtins) | {
            "__import__": imports.import_statement,
            "open": files.open,
            "input": streams.refuse_input,
            "exit": sys.exit,  # Python's own exit() and quit() would close our keyboard
            "quit": sys.exit,
            "print": imports.stand_ins["sys"].print,
            yields.HOOK: self.check_for_missing_yield,
            loops.HOOK: self._on_loop_turn,
            # The Pico's compiler knows these two without an import.
            "const": imports.stand_ins["micropython"].const,
            "micropython": imports.stand_ins["micropython"],
        }

    def would_catch(self, error: type[Exception]) -> bool:
        """Return whether the user's running code is inside a `try` that catches `error`."""
        return try_blocks.would_catch(error, lambda file: self._try_blocks.get(file, []))

    def on_pico_import(self, name: str) -> None:
        """Raise ImportError for something that only a Pico has, if the file would catch that. It
        then does without."""
        if self.would_catch(ImportError):
            raise pico_only.OnlyOnAPicoError(name)

    def on_pico_use(self, name: str, given: dict[int | str, object]) -> None:
        """Raise OnlyOnAPicoError, since the file has used something that only a Pico has."""
        error = pico_only.OnlyOnAPicoError(name)
        # Many a program runs all its tasks inside a `try`, which would hide the error.
        if error.needs_real_time:
            self.scheduler.on_fault(error)
        raise error

    def claim_pin(self, pin: int, use: str) -> None:
        """Raise PinError if the board itself uses that pin."""
        taken = self._sim.board.pins if self._sim else {}
        if pin in taken:
            free = [f"GP{number}" for number in GP_NUMBERS if number not in taken]
            instead = "play a tune with game.sound, or " if taken[pin] == "buzzer" else ""
            instead += f"try {', '.join(free[-3:])}"
            raise PinError(f"GP{pin} is the board's own, in {taken[pin]}: {instead}")

    def _on_loop_turn(self) -> None:
        """Let a moment pass in a `while` loop, if a timer or an irq could end the loop."""
        scheduler = self.scheduler
        if (scheduler.alarms or self.gpio.interrupts) and not scheduler.in_a_callback:
            scheduler.sleep_us()

    def check_for_missing_yield(self, function: Callable[..., object]) -> Callable[..., object]:
        """Return the function, unless a mode calls it without its `yield`: then raise
        NonsenseError."""
        in_a_mode = self._sim and self._sim.game.phase == phases.ADDON
        if in_a_mode and (advice := yields.advice(function)):
            raise NonsenseError(advice)
        return function


def _first_fault_recorder(
    addons: "AddOns", path: str, names: dict[str, object]
) -> Callable[[BaseException], None]:
    """Return a function that records only the first exception in a file's callbacks. A timer would
    fail again and again."""
    recorded = False

    def record(error: BaseException) -> None:
        nonlocal recorded
        # The game empties the names of a file that it has run only to see what it defines. A timer
        # from that run then fails, on a Pico too, and that is no fault of the file's.
        if "__name__" in names and not recorded:
            recorded = True
            addons.failed(path, error)

    return record


def _module_of(names: dict[str, object]) -> Any:
    """Return an object that acts as a module, and whose attributes are that very dictionary."""
    module = type("Module", (), {})()
    module.__dict__ = names
    return module
