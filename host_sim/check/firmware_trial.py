"""The subprocess that tries the firmware: it runs main.py with only what a Pico has, and plays it.

An edit that it can't drive or follow is no fault, and is reported as not fully checked.
"""

import ast
import contextlib
import gc
import os
import sys
import time
import traceback
import types
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn, TextIO

from host_sim.addons import clocks, confine, in_child, machine, pico_only, streams
from host_sim.addons.files import Files
from host_sim.addons.imports import stand_in
from host_sim.check import firmware_input, pins, static
from host_sim.check.pico_world import PicoWorld
from host_sim.check.report import Kind, PinUse, Report
from host_sim.common import blame, source, watchdog
from rps import board
from rps.rules import beat

_STEPS_A_HEARTBEAT = 500
_WAYS_TO_WAIT = {"time", "utime", "machine", "rp2"}
_PANEL = "rps/hardware.py"  # which sets up the board's own pins


class _SwitchedOff(BaseException):
    """Raised inside the game's loop, to end one power-up."""


class _Pico(PicoWorld):
    """A mock Pico whose flash is the current folder, and whose button a Playthrough works."""

    def __init__(self, answers: TextIO) -> None:
        super().__init__("main.py", os.getcwd(), Report(), self.give_up)
        self.steps = 0  # each file that is compiled is one, and so is each tick
        self._answers = answers
        self._board = board.load("board.json")
        self._down = self._winning = False
        self._rps_can_wait = False  # unedited, it imports no clock or pins, and only yields
        self._playthrough: firmware_input.Steps | None = None
        self._uses: dict[str, list[PinUse]] = defaultdict(list)  # by the file
        self.time_functions = clocks.board_time_functions(self.scheduler)
        self.machine_classes["bitstream"] = lambda *given: None
        self._imports = self.imports_for("main.py")
        self._imports.firmware = Path("rps").absolute()

    def play(self) -> None:
        """Power up and play twice. The second time every round is won, so that every rung is
        reached."""
        self._hook("rps.crash", "report", _raise)
        self._hook("rps.crash", "traceback", _raise)
        self._hook("rps.game", "Game.__init__", self._make_the_game)
        self._hook("rps.loop", "Loop.tick", self._tick)
        self._hook("rps.matchstring", "Match.add", self._add_a_round)
        self._set_button(True)  # for the self-test
        self._power_up(firmware_input.Playthrough.first_power_up)
        self._winning = True
        self._power_up(firmware_input.Playthrough.second_power_up)

    def _hook(self, module: str, name: str, hook: Callable[..., object]) -> None:
        """Wrap a function of the firmware, so that `hook` gets the real function and each call's
        arguments."""
        with contextlib.suppress(Exception):  # if the module is broken, main.py will meet that too
            *classes, function = name.split(".")
            owner = self._imports.import_module(module)
            for one in classes:
                owner = getattr(owner, one)
            real = getattr(owner, function)
            setattr(owner, function, lambda *args, **keywords: hook(real, *args, **keywords))

    def _power_up(
        self, steps_of: Callable[[firmware_input.Playthrough], firmware_input.Steps]
    ) -> None:
        """Run main.py until those steps are used up. End the trial if it returns sooner."""

        def steps() -> firmware_input.Steps:
            yield from steps_of(
                firmware_input.Playthrough(self._game, self._imports.import_module("rps.button"))
            )

        self._playthrough = steps()
        self.scheduler.alarms.clear()
        with contextlib.suppress(_SwitchedOff, SystemExit):
            self._imports.execute(os.path.abspath("main.py"), {"__name__": "__main__"})
        if self._playthrough and _may_run_the_game(Path("main.py")):
            self.give_up("main.py ended before the trial had played the game through")
        if self._playthrough:
            self.end(Kind.FAULT, "main.py has ended without running the game")

    def _make_the_game(self, init: Any, game: Any, *args: object, **keywords: object) -> None:
        """Initialise the firmware's Game, and keep hold of it. This wraps Game.__init__."""
        init(game, *args, **keywords)
        self._game = game

    def _tick(self, tick: Any, *args: object, **keywords: object) -> object:
        """Run one tick of the game, and then apply the next step to the button and the clock."""
        result = tick(*args, **keywords)
        if not self._playthrough:
            self.give_up("main.py plays on when it is stopped")
        if not (step := self._next_step(self._playthrough)):
            self._playthrough = None
            raise _SwitchedOff
        down, ms = step
        self._set_button(down)
        self.scheduler.leap(ms)
        self.steps += 1
        if not self.steps % _STEPS_A_HEARTBEAT:
            print(Report().as_json(), file=self._answers, flush=True)
        return result

    def _next_step(self, steps: firmware_input.Steps) -> tuple[bool, int] | None:
        """Return the next step, or None after the last. End the trial if the steps can't go on."""
        try:
            return next(steps, None)
        except firmware_input.UnplayableError as error:
            self.end(Kind.FAULT, f"its trial could not play, since {error}")
        except firmware_input.LostError as error:
            self.give_up(f"in the firmware's trial, {error}")
        except Exception as error:
            if blame.explain_in_firmware(error, Path(self.here)):
                raise
            self.give_up("the firmware's trial can't follow the game as it has been changed")

    def _add_a_round(self, add: Any, *args: object, **keywords: object) -> object:
        """Record a round, as a win for the player if every round is to be won. This wraps
        Match.add."""
        match args:
            case (match, int(), int(other), *more) if self._winning:
                args = (match, beat(other), other, *more)
        return add(*args, **keywords)

    def _set_button(self, down: bool) -> None:
        self._down = down
        if self._board.button is not None:
            self.gpio.drive(self._board.button, int(self._board.pressed_high) if down else None)

    def _bootsel(self) -> int:
        self.scheduler.sleep_us()
        return int(self._down)

    def on_stuck(self, place: watchdog.Place) -> NoReturn:
        """End the trial, since the game's loop has stood still at that place.

        That is a fault, unless the code has a clock or a pin, and so may be waiting for something.
        """
        file = self._name_of(place.path)
        before_us = self.scheduler.now_us()
        time.sleep(0.1)
        moving = (
            self.scheduler.now_us() > before_us or self.scheduler.alarms or self.gpio.interrupts
        )
        if moving and (self._rps_can_wait or not file.startswith("rps/")):
            self.give_up(blame.located(file, place.line, "the game's loop stands still here"))
        self.end(Kind.FAULT, blame.located(file, place.line, watchdog.NEVER_RETURNS))

    def give_up(self, why: str) -> NoReturn:
        """End the trial as "not fully checked"."""
        self.end(Kind.UNCHECKED, f"not fully checked: {why}; only a Pico can tell")

    def end(self, kind: Kind | None = None, cause: str = "") -> NoReturn:
        """Send the final report, with any clashes of pins, and end the process.

        It raises nothing, since main.py might catch any exception.
        """
        report = Report(finished=True)
        if kind == Kind.UNCHECKED:
            self._add_static_pin_uses()
        panels = {use.pin for use in self._uses[_PANEL]}
        freed = self._board.pins.keys() - panels if panels else set()  # by main.py's own changes
        for file, uses in self._uses.items():
            if file == _PANEL:  # the board's pins are its to take, but the button's only to read
                button = self._board.button
                uses = [use for use in uses if use.pin == button and use.use != machine.READS]
            for remark in pins.clashes([use for use in uses if use.pin not in freed], self._board):
                report.add(remark.kind, None, blame.located(file, remark.line, remark.cause))
        if kind:
            report.add(kind, None, cause)
        print(report.as_json(), file=self._answers, flush=True)
        os._exit(0)

    def _add_static_pin_uses(self) -> None:
        """Record each line that drives the button's pin, even if it has not run."""
        for path in [Path(self.here, "main.py"), *Path(self.here, "rps").rglob("*.py")]:
            for use in static.pin_uses(path.read_bytes()):
                if use.pin == self._board.button and use.use in (machine.DRIVES, machine.PULSES):
                    self._uses[self._name_of(str(path))].append(use)

    def _name_of(self, path: str) -> str:
        """Return a file's path on the Pico."""
        return Path(os.path.relpath(path, self.here)).as_posix()

    def claim_pin(self, pin: int, use: str) -> None:
        """Record the use of a pin, under the file and the line that made it."""
        stack = traceback.walk_stack(sys._getframe())
        calls = [(frame.f_code.co_filename, line) for frame, line in stack]
        places = [(self._name_of(path), line) for path, line in calls if path.startswith(self.here)]
        file, line = next((place for place in places if place[0] == _PANEL), places[0])
        if pin == self._board.button and use == machine.NAMES:
            use = machine.READS  # the game has set it up as an input, and the firmware may look
        self._uses[file].append(PinUse(pin, use, line))

    def on_pico_use(self, name: str, given: dict[int | str, object]) -> None:
        for pin in machine.pins_among(given):
            self.claim_pin(pin, machine.LENDS)
        self.give_up(f"the firmware uses {name}, which only a Pico has")

    def new_files(self, others: list[str]) -> Files:
        """Return a path mapping to the flash alone. The `others` are ignored: a Pico has none."""
        return Files(self.here, [], confined=True)

    def is_checked(self, path: str) -> bool:
        return True

    def compile(self, tree: ast.Module, path: str) -> types.CodeType:
        self.steps += 1
        if self._name_of(path).startswith("rps/") and _WAYS_TO_WAIT & _imported(tree):
            self._rps_can_wait = True
        return super().compile(tree, path)

    def stand_ins_for(self, path: str, files: Files) -> dict[str, types.ModuleType]:
        return super().stand_ins_for(path, files) | {
            "gc": stand_in(gc, {"collect": lambda: None}),  # the PC's own is slow
            "rp2": pico_only.module("rp2", self.on_pico_use, bootsel_button=self._bootsel),
            "select": pico_only.module("select", self.on_pico_use),  # the PC's waits for input
        }

    def refuse(self, error: type[Exception], cause: str) -> NoReturn:
        """Raise the error at once, since the first one would stop a Pico."""
        raise error(cause)


def _raise(_: object, error: BaseException, *args: object, **keywords: object) -> NoReturn:
    raise error


def _imported(tree: ast.Module) -> set[str | None]:
    """Return the names of all the modules that a file imports."""
    nodes = list(ast.walk(tree))
    whole = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    return whole | {node.module for node in nodes if isinstance(node, ast.ImportFrom)}


def _may_run_the_game(main: Path) -> bool:
    """Return whether main.py calls some `.run` or `.tick`, or passes one on, anywhere.

    If so it might run the game with a switch set the other way, or from a timer.
    """
    nodes = list(ast.walk(source.tree(main.read_bytes()) or ast.Module([], [])))
    uncalled = [node.value for node in nodes if isinstance(node, ast.Expr)]
    named = [node for node in nodes if isinstance(node, ast.Attribute) and node not in uncalled]
    return any(node.attr in ("run", "tick") for node in named)


def main() -> None:
    """Try the firmware in the folder that the parent process names."""
    next_request, answers = in_child.connect_to_parent()
    scratch = Path(next_request())
    os.chdir(scratch)
    confine.confine_writes(scratch)
    pico = _Pico(answers)
    try:
        with watchdog.when_stuck(lambda: pico.steps, pico.on_stuck, scratch):
            pico.play()
    except streams.NoKeyboardError:
        pico.give_up("the firmware asks for input")
    except BaseException as error:
        pico.end(Kind.FAULT, blame.explain_in_firmware(error, scratch) or blame.cause(error))
    pico.end()
