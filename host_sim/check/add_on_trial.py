"""The subprocess that tries one add-on: it plays the file, and reports what would stop a Pico."""

import ast
import contextlib
import dataclasses
import os
import random
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, NoReturn, TextIO

from host_sim.addons import clocks, confine, facts, in_child, streams
from host_sim.check import add_on_input, advice, line_coverage, static, syntax, undefined
from host_sim.check.leftovers import Leftovers
from host_sim.check.pico_world import PicoWorld
from host_sim.check.report import Kind, Report
from host_sim.common import blame, bundle, watchdog
from host_sim.sim.simulator import Simulator
from rps import addons, strategy
from rps.protocols import Entry
from rps.rules import WORDS, beat
from rps.strategy import NonsenseError

MATCHES_A_RIVAL = 8  # 960 moves in all, so that a fault in one move of a hundred shows

BUSY_S = 1.0  # of work on a PC for one move, which would take a Pico minutes
_BLOCKED_S = 5.0
_SLOW_WORK_S = 0.2  # for a move on a PC. A Pico gets half a second, and is far slower.
_SLOW_SLEEP_MS = 1000
_LONG_SLEEP_MS = 10_000  # a mode gets a warning if it ignores the button for this long
_ENOUGH_S = 0.5  # of playing, after which no further match begins
_BOARD_ROUNDS, _LEAGUE_ROUNDS = 20, 100
_BETWEEN_MOVES_US = 50_000  # so that its handlers and timers get to run

# The file's rivals. Each picks a move from the round's number and the file's own move.
_Rival = Callable[[int, int], int]
_RIVALS: list[_Rival] = [
    lambda number, own: random.randrange(3),
    lambda number, own: 0,
    lambda number, own: number % 3,
    lambda number, own: beat(own),
    lambda number, own: own,
    lambda number, own: beat(beat(own)),
]


class _Sample(NamedTuple):
    """How far a trial had got at one moment, and how much time it had used."""

    steps: int
    clock_s: float
    worked_s: float
    board_ms: int


class Trial:
    """The trial of one add-on. Whatever the file changes lands in a scratch folder."""

    def __init__(
        self, original: Path, scratch: Path, answers: TextIO, work_s: float, shared: list[str]
    ) -> None:
        """Set up the trial. It stops playing a mode once that has used `work_s` of this PC's
        time."""
        self._work_s = work_s
        self._scratch = scratch
        self._answers = answers
        self._path = original.name
        self._report = Report()
        self._verdict: Report | None = None  # once this is set, only its list of pins grows
        self._consequence = ""  # what a fault would cost, in a match that no board plays
        self._steps = 0  # each load, move or stretch of taps is one, and must end soon
        self._step_began = _Sample(-1, 0, 0, 0)
        self._tree = ast.Module([], [])
        self._moves: list[set[int]] = []  # the moves that it has used, in each match
        self._turns = add_on_input.TO_THE_ENDS  # the positions to which a knob may be turned
        self._warned_of_slowness = False
        self._too_slow = False  # a move took so long that no more are asked for

        board, changes = scratch / "board", scratch / "changes"  # the first is for the game's log
        board.mkdir()
        changes.mkdir()
        os.chdir(original.parent)
        self._world = PicoWorld(self._path, str(changes), self._report, self._stop_early, shared)
        self._world.on_pin = self._send_report  # at once, since the trial may never end
        self._sim = Simulator(bundle.load_board(None), str(board), world=self._world)
        self._leftovers = Leftovers(self._sim, self._world, self._report)

    def run(self) -> NoReturn:
        """Check and play the file, send the final report, and end the process."""
        with watchdog.watching(self._check_for_a_hang), self._reporting_errors():
            if why := _name_fault(self._path):
                self._report.add(Kind.PICO_LACKS, None, why)  # a league takes it all the same
            elif tree := syntax.parse(self._path, self._report):
                syntax.check_drivers(tree, self._world.libs, self._report)
                self._tree = tree
                confine.confine_writes(self._scratch)
                self._play_twice_if_need_be()
        self._finish()

    def _stop_early(self, why: str) -> None:
        """Settle the verdict as "not fully checked". The file plays on, but only to show its
        pins."""
        if not self._verdict:
            self._report.stop_early(why)
            self._verdict = self._report_with_static_checks()

    def _report_with_static_checks(self) -> Report:
        """Return a copy of the report, with what the source shows about lines that have not run."""
        report = self._report
        reported_lines = {
            remark.line for remark in report.remarks if remark.kind == Kind.PICO_LACKS
        }
        for line, cause in static.missing_on_a_pico(self._tree, self._world.libs):
            if line not in reported_lines:
                report.add(Kind.PICO_LACKS, line, cause)
        for line, name in static.wireless_pins(self._tree):
            report.add(Kind.W_ONLY, line, advice.w_only(name))
        report.missed_lines = line_coverage.missed_lines(self._tree, self._world.ran)
        ran = {line for line, _ in self._world.ran}.difference(report.missed_lines)
        undefined.check(self._tree, report, ran)
        return dataclasses.replace(report, remarks=list(report.remarks))

    def _finish(self) -> NoReturn:
        """Send the final report, and end the process."""
        self._verdict = self._verdict or self._report_with_static_checks()
        self._verdict.finished = True
        self._send_report()
        os._exit(0)

    def _send_report(self) -> None:
        print((self._verdict or self._report).as_json(), file=self._answers, flush=True)

    @contextlib.contextmanager
    def _reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:  # even sys.exit()
            self._report_error(error)

    def _report_error(self, error: BaseException) -> None:
        line = blame.line_of(error, self._path)
        if isinstance(error, streams.NoKeyboardError):
            self._report_fault(line, "it asks for input, and a Pico has only its button")
        elif isinstance(error, confine.OutsideError) and self._report.has(Kind.PICO_LACKS):
            pass  # it has used a library that a Pico lacks, which is reported already
        elif isinstance(error, ImportError) and any(r.line == line for r in self._report.remarks):
            pass  # this PC lacks the module too, and that line is reported already
        else:
            self._report_fault(
                line, blame.cause_and_advice(error, self._path) + self._knob_readings()
            )

    def _knob_readings(self) -> str:
        """Return the last reading of each knob, as text to add to a fault."""
        readings = sorted(self._world.gpio.readings.items())
        return "".join(f"; GP{pin} last read {reading}" for pin, reading in readings)

    def _report_fault(self, line: int | None, cause: str) -> None:
        """Add a fault to the report; or only a warning, if a match on a board would not have met
        it."""
        if self._consequence:
            self._report.add(Kind.WARNING, line, f"{cause}; {self._consequence}")
        else:
            self._report.add(Kind.FAULT, line, cause)

    def _play_twice_if_need_be(self) -> None:
        """Play the file. If it fails with a knob at its very end, play it again without the ends.

        A sensor seldom reads its least or its most, so a fault that comes only there is just a
        warning.
        """
        report, gpio = self._report, self._world.gpio
        with self._reporting_errors():
            self._play()
        if not (report.has(Kind.FAULT) and {0, 65535} & set(gpio.readings.values())):
            return
        faults = [remark for remark in report.remarks if remark.kind == Kind.FAULT]
        report.remarks = [remark for remark in report.remarks if remark not in faults]
        gpio.knobs.update(dict.fromkeys(gpio.knobs, 0.5))
        self._turns = add_on_input.SHORT_OF_THE_ENDS
        self._play()
        if not report.has(Kind.FAULT):
            for _, line, cause in faults:
                report.add(Kind.WARNING, line, f"{cause}; it failed only at a knob's very end")

    def _play(self) -> None:
        """Play the file as a mode, or else as an opponent, and report what is found."""
        names = self._load()
        has_mode, has_play = callable(names.get("mode")), callable(names.get("play"))
        self._report.has_mode = has_mode
        self._play_on_the_board(tap=has_mode or not has_play)
        if has_play and not has_mode:
            self._play_matches()
            if not self._report.remarks:
                self._report.monotony = _monotony_remark(self._moves)
            if not self._report.fatal:
                self._run_within_limits(self._leftovers.report_running("when a match ends"))

    def _load(self) -> dict[str, object]:
        """Run the file from the top, check the size of its variables, and return its names."""
        self._steps += 1
        names: dict[str, object] = {}
        self._world.run(self._path, names)
        self._check_memory(names)
        return names

    def _play_on_the_board(self, tap: bool) -> None:
        """Load the file as the game does, and report any failure. If `tap`, play its mode too."""
        name = addons.name_of(self._path)
        sim = self._sim
        sim.game.addons.more = {name: self._path}
        self._steps += 1
        addons.load(sim.game)
        sim.game.mode_number = len(sim.game.modes)
        if tap and sim.game.modes[-1][0] == name:
            self._play_the_mode()
        self._report_board_failures()

    def _play_the_mode(self) -> None:
        """Play the mode with taps. If it has started a PWM or a timer, try holds too."""
        sim, leftovers = self._sim, self._leftovers
        for _ in self._within_limits(leftovers.play_with_taps(self._turns)):
            self._warn_if_button_ignored(_LONG_SLEEP_MS)
        # A busy loop may have used up the trial's time before it reached _LONG_SLEEP_MS.
        self._warn_if_button_ignored(sim.clock.now_ms // 2)
        if leftovers.has_seen_any and self._report.has_mode and not self._warned_of_slowness:
            self._run_within_limits(leftovers.play_with_holds(self._turns))

    def _within_limits(self, stretches: Iterator[None]) -> Iterator[None]:
        """Yield after each stretch, until the add-on fails or has used up its time."""
        began = time.process_time()
        for _ in stretches:
            self._steps += 1
            yield
            if self._sim.game.addons.failures or time.process_time() - began > self._work_s:
                return

    def _run_within_limits(self, stretches: Iterator[None]) -> None:
        for _ in self._within_limits(stretches):
            pass

    def _warn_if_button_ignored(self, long_ms: int) -> None:
        """Warn, once, if the mode has gone `long_ms` without a yield."""
        if not self._warned_of_slowness and (place := self._sim.blocked_at(long_ms)):
            self._warned_of_slowness = True
            why = "it goes a long while without a yield, and meanwhile a hold can't end it: "
            self._report.add(Kind.WARNING, place.line, why + "yield game.wait(...) in its loop")

    def _report_board_failures(self) -> None:
        """Report the add-on's exceptions that the game has caught and recorded."""
        failures = self._sim.game.addons.failures
        while failures:
            self._report_error(failures.popitem()[1])

    def _play_matches(self) -> None:
        """Play a board's matches against each rival. If they pass, play a duel's and a league's."""
        began = time.process_time()
        for rival in _RIVALS * MATCHES_A_RIVAL:
            self._play_match("Player2", _BOARD_ROUNDS, rival)
            if self._report.has(Kind.FAULT) or self._too_slow:
                return
            if time.process_time() - began > _ENOUGH_S:
                break
        self._consequence = "that was as Player1, so it would forfeit a duel"
        self._play_match("Player1", _BOARD_ROUNDS, _RIVALS[0])
        self._consequence = f"that was with a PC's time and {_LEAGUE_ROUNDS} rounds, "
        self._consequence += "so it would forfeit a league"
        clocks.use_pc_dates(self._world.time_functions)
        if time.process_time() - began < 2 * _ENOUGH_S:
            self._play_match("Player2", _LEAGUE_ROUNDS, _RIVALS[0])

    def _play_match(self, me: str, rounds: int, rival: _Rival) -> None:
        """Load the file afresh, play one match as `me`, and report any exception."""
        with self._reporting_errors():
            names = self._load()
            history: list[Entry] = []
            self._moves.append(set())
            for number in range(1, rounds + 1):
                add_on_input.work_own_parts(self._world.gpio, self._turns)
                self._world.scheduler.sleep_us(_BETWEEN_MOVES_US)
                own = self._move(names["play"], history, me, number)
                self._report_board_failures()
                if self._too_slow:
                    return
                theirs = rival(number, own)
                first, second = (own, theirs) if me == "Player1" else (theirs, own)
                history.append(strategy.entry(number, first, second))
            if not self._consequence:
                self._check_memory(names)

    def _move(self, play: object, history: list[Entry], me: str, number: int) -> int:
        """Ask `play` for a move, warn if that was slow, and return the move."""
        assert callable(play)
        self._steps += 1
        began_ms, began_s = self._sim.clock.now_ms, time.thread_time()
        answer = play(history, me)
        slept_ms, worked_s = self._sim.clock.now_ms - began_ms, time.thread_time() - began_s
        if slept_ms > _SLOW_SLEEP_MS:
            self._warn_of_slow_move(f"{slept_ms / 1000:.1f} s", "the board")
        elif worked_s > _SLOW_WORK_S and not self._report.fatal:  # numpy is slow to import
            self._warn_of_slow_move(f"{worked_s:.1f} s even on this PC", "a league")
            self._too_slow = True
        move = strategy.move(answer, number)
        self._moves[-1].add(move)
        return move

    def _warn_of_slow_move(self, how_long: str, what_waits: str) -> None:
        if not self._warned_of_slowness:
            self._warned_of_slowness = True
            why = f"a move took {how_long}, and should take under half a second on a Pico: "
            why += f"it would hold up {what_waits}"
            self._report.add(Kind.WARNING, blame.line_defining("play", self._path), why)

    def _check_memory(self, names: dict[str, object]) -> None:
        """Report each of the file's variables that is larger than all of a Pico's memory."""
        for name, thing in list(names.items()):
            if name[:2] != "__" and _least_size_bytes(thing, set()) > facts.HEAP_BYTES:
                why = f"won't run on a Pico: {name} is too large for its memory, so keep less"
                self._report.add(Kind.PICO_LACKS, blame.line_defining(name, self._path), why)

    def _check_for_a_hang(self, place: watchdog.Place | None) -> None:
        """End the trial, and name the line, if one step of it has gone on for too long."""
        # A mode may take as long as it likes, if the board's time passes meanwhile.
        board_ms = self._sim.clock.now_ms
        steps = self._steps + (board_ms if self._report.has_mode else 0)
        now = _Sample(steps, time.monotonic(), time.process_time(), board_ms)
        began = self._step_began
        if not place or place.importing or now.steps != began.steps:
            self._step_began = now
        elif now.worked_s - began.worked_s > BUSY_S or now.clock_s - began.clock_s > _BLOCKED_S:
            self._end_as_hung(place.line, now.board_ms > began.board_ms)

    def _end_as_hung(self, line: int, time_passes: bool) -> NoReturn:
        """End the trial with a hang at that line, or as unfinished if `play` may be waiting for an
        irq."""
        if self._moves and time_passes and self._world.gpio.interrupts:
            why = f"play may be waiting for an irq at line {line}, which would forfeit a league"
            self._stop_early(why)
        else:
            why = "it hangs, or is far too slow: play must return within half a second, and an "
            self._report_fault(
                line, why + "endless loop belongs in mode(game), with yield game.wait(1) in it"
            )
        self._finish()


def _monotony_remark(matches: list[set[int]]) -> str:
    """Return a remark if the file never changed its move within a match, and else ""."""
    if any(len(moves) > 1 for moves in matches):
        return ""
    first, *others = set().union(*matches)
    if others:
        return "played one move throughout each match: is its move picked outside play?"
    return f"played {WORDS[first]} in every round"


def _name_fault(file: str) -> str:
    """Return why a Pico would not play a file of that name, or "" if it would."""
    if not (name := addons.name_of(file)):
        return "an add-on is NAME.py, and NAME starts with neither . nor test_"
    try:
        addons.check_free(name)
    except NonsenseError as error:
        return str(error)
    return ""


def _least_size_bytes(thing: object, seen: set[int]) -> int:
    """Return a lower bound for an object's size on a Pico, where each item of a list is four
    bytes."""
    if id(thing) in seen:
        return 0
    seen.add(id(thing))
    if isinstance(thing, str | bytes | bytearray):
        return len(thing)
    items = [*thing, *thing.values()] if isinstance(thing, dict) else thing
    if not isinstance(items, list | tuple | set):
        return 0
    return 4 * len(items) + sum(
        _least_size_bytes(one, seen) for one in items if type(one) is not int
    )


def main() -> None:
    """Run the trial that the parent process asks for."""
    next_request, answers = in_child.connect_to_parent()
    path, scratch, work_s, shared = next_request()
    random.seed(1)
    Trial(Path(path), Path(scratch), answers, work_s, shared).run()
