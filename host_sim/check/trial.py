"""The process that tries one file: it plays it, with a scratch folder for its changes."""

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
from host_sim.check import advice, syntax, tapper, undefined, unplayed, unrun
from host_sim.check.leftovers import Leftovers
from host_sim.check.report import Kind, Report
from host_sim.check.rules import PicoWorld
from host_sim.common import blame, bundle, watchdog
from host_sim.sim.simulator import Simulator
from rps import addons, strategy
from rps.protocols import Entry
from rps.rules import WORDS, beat
from rps.strategy import NonsenseError

MATCHES_A_RIVAL = 8  # 960 moves in all, so that a fault in one move of a hundred shows

BUSY_S = 1.0  # of work on a PC for one move, which would take a Pico minutes
_BLOCKED_S = 5.0
_SLOW_WORK_S = 0.2  # of work on a PC, where a Pico has half a second and is far slower
_SLOW_SLEEP_MS = 1000
_LONG_SLEEP_MS = 10_000  # for a mode
_ENOUGH_S = 0.5  # once it has played this long, no further match begins
_BOARD_ROUNDS, _LEAGUE_ROUNDS = 20, 100
_BETWEEN_MOVES_US = 50_000  # for its handlers and timers

# Whom it meets: each gives a move, from the round's number and the file's own move.
_Rival = Callable[[int, int], int]
_RIVALS: list[_Rival] = [
    lambda number, own: random.randrange(3),
    lambda number, own: 0,
    lambda number, own: number % 3,
    lambda number, own: beat(own),
    lambda number, own: own,
    lambda number, own: beat(beat(own)),
]


class _Moment(NamedTuple):
    steps: int
    clock_s: float
    worked_s: float
    board_ms: int


class Trial:
    def __init__(
        self, original: Path, scratch: Path, answers: TextIO, work_s: float, shared: list[str]
    ) -> None:
        """A mode is left once it has kept this PC working for `work_s`."""
        self._work_s = work_s
        self._scratch = scratch
        self._answers = answers
        self._path = original.name
        self._report = Report()
        self._verdict: Report | None = None  # once that is settled, only its pins still grow
        self._cost = ""  # of a fault, while the trial asks more of the file than a board does
        self._steps = 0  # each load, move or stretch of taps is one, and must end soon
        self._step_began = _Moment(-1, 0, 0, 0)
        self._tree = ast.Module([], [])
        self._moves: list[set[int]] = []  # of each match
        self._turns = tapper.TO_THE_ENDS  # where a knob may be turned
        self._told_slow = False
        self._too_slow = False  # to go on with

        board, changes = scratch / "board", scratch / "changes"  # the first is for the game's log
        board.mkdir()
        changes.mkdir()
        os.chdir(original.parent)
        self._world = PicoWorld(self._path, str(changes), self._report, self._cut_short, shared)
        self._world.on_pin = self._answer  # at once, since the trial may never end
        self._sim = Simulator(bundle.load_board(None), str(board), world=self._world)
        self._leftovers = Leftovers(self._sim, self._world, self._report)

    def run(self) -> NoReturn:
        with watchdog.watching(self._look), self._blamed():
            if why := _name_fault(self._path):
                self._report.tell(Kind.LACK, None, why)  # a league takes it all the same
            elif tree := syntax.tree_of(self._path, self._report):
                syntax.check_drivers(tree, self._world.libs, self._report)
                self._tree = tree
                confine.confine_writes(self._scratch)
                self._play_twice_if_need_be()
        self._finish()

    def _cut_short(self, why: str) -> None:
        if not self._verdict:
            self._report.cut(why)
            self._verdict = self._summed_up()

    def _summed_up(self) -> Report:
        """With what can be told of the lines that have not run."""
        report = self._report
        told = {remark.line for remark in report.remarks if remark.kind == Kind.LACK}
        for line, cause in unplayed.lacks(self._tree, self._world.libs):
            if line not in told:
                report.tell(Kind.LACK, line, cause)
        for line, name in unplayed.wireless_pins(self._tree):
            report.tell(Kind.W_ONLY, line, advice.w_only(name))
        report.unrun = unrun.lines(self._tree, self._world.ran)
        ran = {line for line, _ in self._world.ran}.difference(report.unrun)
        undefined.check(self._tree, report, ran)
        return dataclasses.replace(report, remarks=list(report.remarks))

    def _finish(self) -> NoReturn:
        self._verdict = self._verdict or self._summed_up()
        self._verdict.finished = True
        self._answer()
        os._exit(0)

    def _answer(self) -> None:
        print((self._verdict or self._report).as_json(), file=self._answers, flush=True)

    @contextlib.contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            yield
        except BaseException as error:  # even sys.exit()
            self._blame(error)

    def _blame(self, error: BaseException) -> None:
        line = blame.line_of(error, self._path)
        if isinstance(error, streams.NoKeyboardError):
            self._fault(line, "it asks for input, and a Pico has only its button")
        elif isinstance(error, confine.OutsideError) and self._report.has(Kind.LACK):
            pass  # it has used a library that a Pico lacks, as has been told
        elif isinstance(error, ImportError) and any(r.line == line for r in self._report.remarks):
            pass  # a Pico lacks it, as has been told, and so does this PC
        else:
            self._fault(line, blame.cause_and_advice(error, self._path) + self._knobs())

    def _knobs(self) -> str:
        readings = sorted(self._world.gpio.readings.items())
        return "".join(f"; GP{pin} last read {reading}" for pin, reading in readings)

    def _fault(self, line: int | None, cause: str) -> None:
        if self._cost:
            self._report.tell(Kind.COSTLY, line, f"{cause}; {self._cost}")
        else:
            self._report.tell(Kind.FAULT, line, cause)

    def _play_twice_if_need_be(self) -> None:
        """A sensor seldom reads its very least or most. So a fault there is only a remark, if the
        file gets through a second try without them."""
        report, gpio = self._report, self._world.gpio
        with self._blamed():
            self._play()
        if not (report.has(Kind.FAULT) and {0, 65535} & set(gpio.readings.values())):
            return
        faults = [remark for remark in report.remarks if remark.kind == Kind.FAULT]
        report.remarks = [remark for remark in report.remarks if remark not in faults]
        gpio.knobs.update(dict.fromkeys(gpio.knobs, 0.5))
        self._turns = tapper.SHORT_OF_THE_ENDS
        self._play()
        if not report.has(Kind.FAULT):
            for _, line, cause in faults:
                report.tell(Kind.COSTLY, line, f"{cause}; it failed only at a knob's very end")

    def _play(self) -> None:
        names = self._load()
        has_mode, has_play = callable(names.get("mode")), callable(names.get("play"))
        self._report.has_mode = has_mode
        self._on_the_board(tap=has_mode or not has_play)
        if has_play and not has_mode:
            self._matches()
            if not self._report.remarks:
                self._report.monotony = _monotony(self._moves)
            if not self._report.fatal:
                self._follow(self._leftovers.after("when a match ends"))

    def _load(self) -> dict[str, object]:
        self._steps += 1
        names: dict[str, object] = {}
        self._world.run(self._path, names)
        self._weigh(names)
        return names

    def _on_the_board(self, tap: bool) -> None:
        name = addons.name_of(self._path)
        sim = self._sim
        sim.game.addons.more = {name: self._path}
        self._steps += 1
        addons.load(sim.game)
        sim.game.mode_number = len(sim.game.modes)
        if tap and sim.game.modes[-1][0] == name:
            self._tap()
        self._blame_failures()

    def _tap(self) -> None:
        sim, leftovers = self._sim, self._leftovers
        for _ in self._within_limits(leftovers.taps(self._turns)):
            self._mind_the_hold(_LONG_SLEEP_MS)
        self._mind_the_hold(sim.clock.now_ms // 2)  # a busy loop may have left no time for more
        if leftovers.seen and self._report.has_mode and not self._told_slow:
            self._follow(leftovers.holds(self._turns))

    def _within_limits(self, stretches: Iterator[None]) -> Iterator[None]:
        began = time.process_time()
        for _ in stretches:
            self._steps += 1
            yield
            if self._sim.game.addons.failures or time.process_time() - began > self._work_s:
                return

    def _follow(self, stretches: Iterator[None]) -> None:
        for _ in self._within_limits(stretches):
            pass

    def _mind_the_hold(self, long_ms: int) -> None:
        if not self._told_slow and (place := self._sim.held_up(long_ms)):
            self._told_slow = True
            why = "it goes a long while without a yield, and meanwhile a hold can't end it: "
            self._report.tell(Kind.COSTLY, place.line, why + "yield game.wait(...) in its loop")

    def _blame_failures(self) -> None:
        """Those that the board has played on from."""
        failures = self._sim.game.addons.failures
        while failures:
            self._blame(failures.popitem()[1])

    def _matches(self) -> None:
        """Those of a board first. Only a file that gets through them is asked for more."""
        began = time.process_time()
        for rival in _RIVALS * MATCHES_A_RIVAL:
            self._match("Player2", _BOARD_ROUNDS, rival)
            if self._report.has(Kind.FAULT) or self._too_slow:
                return
            if time.process_time() - began > _ENOUGH_S:
                break
        self._cost = "that was as Player1, so it would forfeit a duel"
        self._match("Player1", _BOARD_ROUNDS, _RIVALS[0])
        self._cost = f"that was with a PC's time and {_LEAGUE_ROUNDS} rounds, "
        self._cost += "so it would forfeit a league"
        clocks.use_pc_dates(self._world.time_functions)
        if time.process_time() - began < 2 * _ENOUGH_S:
            self._match("Player2", _LEAGUE_ROUNDS, _RIVALS[0])

    def _match(self, me: str, rounds: int, rival: _Rival) -> None:
        with self._blamed():
            names = self._load()
            history: list[Entry] = []
            self._moves.append(set())
            for number in range(1, rounds + 1):
                tapper.fiddle(self._world.gpio, self._turns)
                self._world.scheduler.sleep_us(_BETWEEN_MOVES_US)
                own = self._move(names["play"], history, me, number)
                self._blame_failures()
                if self._too_slow:
                    return
                theirs = rival(number, own)
                first, second = (own, theirs) if me == "Player1" else (theirs, own)
                history.append(strategy.entry(number, first, second))
            if not self._cost:
                self._weigh(names)

    def _move(self, play: object, history: list[Entry], me: str, number: int) -> int:
        assert callable(play)
        self._steps += 1
        began_ms, began_s = self._sim.clock.now_ms, time.thread_time()
        answer = play(history, me)
        slept_ms, worked_s = self._sim.clock.now_ms - began_ms, time.thread_time() - began_s
        if slept_ms > _SLOW_SLEEP_MS:
            self._slow(f"{slept_ms / 1000:.1f} s", "the board")
        elif worked_s > _SLOW_WORK_S and not self._report.fatal:  # numpy is slow to import
            self._slow(f"{worked_s:.1f} s even on this PC", "a league")
            self._too_slow = True
        move = strategy.move(answer, number)
        self._moves[-1].add(move)
        return move

    def _slow(self, how_long: str, held_up: str) -> None:
        if not self._told_slow:
            self._told_slow = True
            why = f"a move took {how_long}, and should take under half a second on a Pico: "
            why += f"it would hold up {held_up}"
            self._report.tell(Kind.COSTLY, blame.line_defining("play", self._path), why)

    def _weigh(self, names: dict[str, object]) -> None:
        for name, thing in list(names.items()):
            if name[:2] != "__" and _least_bytes(thing, set()) > facts.HEAP_BYTES:
                why = f"won't run on a Pico: {name} is too large for its memory, so keep less"
                self._report.tell(Kind.LACK, blame.line_defining(name, self._path), why)

    def _look(self, place: watchdog.Place | None) -> None:
        """End the trial, with the line, if one step of it goes on and on."""
        # A mode may take as long as it likes, if the board's time passes meanwhile.
        board_ms = self._sim.clock.now_ms
        steps = self._steps + (board_ms if self._report.has_mode else 0)
        now = _Moment(steps, time.monotonic(), time.process_time(), board_ms)
        began = self._step_began
        if not place or place.importing or now.steps != began.steps:
            self._step_began = now
        elif now.worked_s - began.worked_s > BUSY_S or now.clock_s - began.clock_s > _BLOCKED_S:
            self._give_up_at(place.line, now.board_ms > began.board_ms)

    def _give_up_at(self, line: int, time_passes: bool) -> NoReturn:
        if self._moves and time_passes and self._world.gpio.interrupts:
            why = f"play may be waiting for an irq at line {line}, which would forfeit a league"
            self._cut_short(why)
        else:
            why = "it hangs, or is far too slow: play must return within half a second, and an "
            self._fault(
                line, why + "endless loop belongs in mode(game), with yield game.wait(1) in it"
            )
        self._finish()


def _monotony(matches: list[set[int]]) -> str:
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
    next_order, answers = in_child.connect_to_parent()
    path, scratch, work_s, shared = next_order()
    random.seed(1)
    Trial(Path(path), Path(scratch), answers, work_s, shared).run()
