"""The trial of the firmware itself: it is held to what a Pico has, and is played to the end."""

import ast
import contextlib
import gc
import os
import sys
import types
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn, TextIO

from host_sim.addons import absent, child, clocks, fence, orders
from host_sim.addons.files import Files
from host_sim.addons.imports import stand_in
from host_sim.check import advice, syntax, tour, trials
from host_sim.check.report import Kind, Remark, Report
from host_sim.check.rules import PicoWorld
from host_sim.common import blame, watchdog
from host_sim.common.console import note
from host_sim.pico import bytecode
from rps import board
from rps.game import Game
from rps.rules import beat


def fault_in(files: dict[str, bytes]) -> str:
    """What would go wrong on a Pico that had these files, or "" if nothing is found."""
    game = {name: data for name, data in files.items() if not name.startswith("addons/")}
    with child.scratch_folder() as scratch:
        for name, data in (game | tour.ADD_ONS).items():  # users' add-ons have trials of their own
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / name).write_bytes(data)
        with child.python(__name__, str(scratch), scratch) as answers:
            if misread := _misread(game, scratch):
                return f"the game would fail on a Pico: {misread}"
            report = trials.report_in(answers)
    for remark in report.remarks:
        if remark.fatal:
            return f"the game would fail on a Pico: {remark.cause}"
        note(remark.cause)
    return ""


def _misread(files: dict[str, bytes], folder: Path) -> str:
    """The first line that a PC compiles and a Pico doesn't. The trial tells of any others."""
    for name in files:
        if name.endswith(".py") and not name.startswith(("lib/", bytecode.PC_ONLY)):
            report = Report()
            with contextlib.suppress(SyntaxError):
                syntax.tree_of(str(folder / name), report)
            for remark in report.remarks:
                if remark.fatal:
                    return blame.told(name, remark.line, remark.cause)
    return ""


class _UncheckedError(BaseException):
    """The firmware has used something that only a Pico has. It is none of its errors to catch."""


class _SwitchedOff(BaseException):
    pass


class _Pico(PicoWorld):
    """One whose flash is the current folder, and whose button a tour works."""

    def __init__(self) -> None:
        super().__init__("main.py", os.getcwd(), Report(), sys.exit)
        self.steps = 0  # each file that is compiled is one, and so is each tick
        self._clock, self._board = self.scheduler.clock, board.load("board.json")
        self._down = False
        self.time_names = clocks.of_a_board(self.scheduler)
        self.machine_names["bitstream"] = lambda *given: None

    def play(self, between_tours: Callable[[], None]) -> None:
        """Power up twice. The second time every round is won, so that every rung is reached."""
        imports = self.imports_for("main.py")
        imports.firmware = Path("rps").absolute()
        vars(imports.module("rps.crash")).update(report=_raise, traceback=_raise)
        game_class, button = imports.module("rps.game").Game, imports.module("rps.button")
        match_class = imports.module("rps.matchstring").Match
        run, add = game_class.run, match_class.add

        def power_up(steps_of: Callable[[tour.Tour], tour.Steps]) -> None:
            def toured(game: Game) -> None:
                steps = steps_of(tour.Tour(game, button))
                run(game, lambda: self._take_one_of(steps))

            between_tours()
            game_class.run = toured
            with contextlib.suppress(_SwitchedOff):
                imports.execute("main.py", {"__name__": "__main__"})
                raise tour.CouldNotPlayError("main.py has ended without running the game")

        self._set_button(True)  # for the self-test
        power_up(tour.Tour.of_a_new_pico)
        match_class.add = lambda match, own, other: add(match, beat(other), other)
        power_up(tour.Tour.of_a_used_pico)

    def _take_one_of(self, steps: tour.Steps) -> None:
        if not (step := next(steps, None)):
            raise _SwitchedOff
        down, ms = step
        self._set_button(down)
        self._clock.sleep_ms(ms)
        self.steps += 1

    def _set_button(self, down: bool) -> None:
        self._down = down
        if self._board.button is not None:
            self.gpio.drive(self._board.button, int(self._board.pressed_high) if down else None)

    def new_files(self, others: list[str]) -> Files:
        return Files(self.here, [], walled=True)

    def holds(self, path: str) -> bool:
        return True

    def compile(self, tree: ast.Module, path: str) -> types.CodeType:
        self.steps += 1
        return super().compile(tree, path)

    def stand_ins_for(self, path: str, files: Files) -> dict[str, types.ModuleType]:
        return super().stand_ins_for(path, files) | {
            "gc": stand_in(gc, {"collect": lambda: None}),  # the PC's own is slow
            "rp2": absent.module("rp2", self.stop, bootsel_button=lambda: self._down),
        }

    def refuse(self, error: type[Exception], cause: str) -> NoReturn:
        """The first error is the one that would stop a Pico, so there is no going on."""
        raise error(cause)

    def stop(self, name: str, given: dict[int | str, object]) -> NoReturn:
        raise _UncheckedError(name)


def _raise(error: BaseException, *_: object) -> NoReturn:
    raise error


def main() -> None:
    next_order, answers = orders.take()
    scratch = Path(next_order())
    os.chdir(scratch)
    fence.put_round(scratch)
    pico = _Pico()

    def hang(place: watchdog.Place) -> None:
        file = Path(os.path.relpath(place.path, scratch)).as_posix()
        _end(answers, Kind.FAULT, blame.told(file, place.line, watchdog.ENDLESS))

    try:
        with watchdog.when_stuck(lambda: pico.steps, hang, scratch):
            pico.play(lambda: print(Report().as_json(), file=answers, flush=True))  # a sign of life
    except _UncheckedError as error:
        why = f"the firmware uses {error}, which only a Pico has"
        _end(answers, Kind.UNCHECKED, advice.unchecked(why))
    except tour.CouldNotPlayError as error:
        _end(answers, Kind.FAULT, f"its trial could not play, since {error}")
    except BaseException as error:
        _end(answers, Kind.FAULT, blame.in_the_firmware(error, scratch) or blame.cause(error))
    print(Report(finished=True).as_json(), file=answers, flush=True)


def _end(answers: TextIO, kind: Kind, cause: str) -> NoReturn:
    print(Report([Remark(kind, None, cause)], finished=True).as_json(), file=answers, flush=True)
    os._exit(0)
