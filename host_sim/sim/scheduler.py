"""Lets a board's time pass for users' code: its sleeps, its timers and its callbacks.

`run` plays the board in a greenlet, which is a call that can be left half-way and taken up again.
So it returns on time even if the board's code is in mid-sleep, and the next `run` goes on there.
"""

import atexit
import contextlib
import math
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from greenlet import getcurrent, greenlet

from host_sim.common import watchdog
from host_sim.sim.mock import Clock
from rps.strategy import NonsenseError

# What a look at the clock or a pin takes, about as on a Pico. So a loop that polls lets time pass.
MOMENT_US = 10
_MOST_WAITING = 8  # callbacks, as on a Pico

Callback = Callable[[], object]

# A board that is dropped in mid-sleep stays here. To free it, Python would raise an error in its
# code, which may catch that and sleep again, for ever.
_ASLEEP: set[greenlet] = set()


@dataclass
class Alarm:
    due_us: int
    period_us: int | None  # None if it rings only once
    callback: Callback


class Scheduler:
    """Moves a virtual clock on, and calls timers and other callbacks when they are due."""

    def __init__(self, clock: Clock) -> None:
        """Make a scheduler for this thread. Any other thread sleeps in real time."""
        self.clock = clock
        self.alarms: dict[object, Alarm] = {}  # by their timers
        self.load_by_ms = math.inf  # outside `run`, nothing else would end a file's endless loop
        self.on_fault: Callable[[BaseException], None] = _raise  # for callbacks made from now on
        self.in_a_callback = False
        self._thread = threading.get_ident()
        self._extra_us = 0  # since the clock's last whole millisecond
        self._waiting: deque[Callback] = deque()
        self._rung_us = 0  # when the last alarm was due: it rings as its millisecond begins
        self._greenlet = greenlet()  # false until it is started, and once an error has ended it
        self._until_ms = 0

    def run(self, ms: int, tick: Callback, next_tick_ms: Callable[[], int]) -> None:
        """Let `ms` pass, and call `tick` when it is due, unless the board's code is busy
        elsewhere."""

        def play() -> None:
            self._run_callbacks()
            while self.clock.now_ms < self._until_ms:
                self._go_towards(min(next_tick_ms(), self._until_ms))
                tick()

        self._until_ms = self.clock.now_ms + ms
        if not self._greenlet or self._thread != threading.get_ident():
            self._greenlet, self._thread = greenlet(_serve), threading.get_ident()
            self._greenlet.switch()
        self._greenlet.switch(play)  # if it is in mid-sleep, it goes on with the last `play`

    def paused_at(self) -> watchdog.Place | None:
        """Return the add-on's line at which `run` has left off, if that was in mid-sleep."""
        return watchdog.add_on_place(self._greenlet.gr_frame)

    def interrupt(self) -> None:
        """Raise KeyboardInterrupt in code that is asleep, so that it can tidy up. It gets no more
        time."""
        if self._greenlet:
            self._extra_us = 0
            with contextlib.suppress(KeyboardInterrupt):
                self._greenlet.throw(KeyboardInterrupt)

    def now_us(self) -> int:
        return 1000 * self.clock.now_ms + self._extra_us

    def sleep_us(self, us: int = 0) -> None:
        """Let that long pass, or MOMENT_US at least, and run the callbacks that come due
        meanwhile."""
        if threading.get_ident() != self._thread:
            time.sleep(max(us, 0) / 1e6)
            return
        ms, extra_us = divmod(self._extra_us + max(us, MOMENT_US), 1000)
        end_ms = self.clock.now_ms + ms
        self._run_callbacks()
        while self.clock.now_ms < end_ms:
            self._sleep_towards(end_ms)
        if self.clock.now_ms == end_ms:  # a callback may have taken longer than the sleep
            self._extra_us = max(self._extra_us, extra_us)

    def set_alarm(self, timer: object, period_us: int, repeats: bool, callback: Callback) -> None:
        """Have `callback` called after that period, once or again and again.

        A timer that its own callback restarts counts from when it was due, so that even a fast one
        gets past that millisecond.
        """
        due_us = max(self.now_us(), self._rung_us) + max(period_us, MOMENT_US)
        self.alarms[timer] = Alarm(due_us, period_us if repeats else None, callback)

    def leap(self, ms: int) -> None:
        """Skip that long. Each timer makes up for all that it has missed with one call."""
        self.clock.sleep_ms(ms)
        for alarm in self.alarms.values():
            alarm.due_us = max(alarm.due_us, self.now_us())

    def _sleep_towards(self, ms: int) -> None:
        """Move the clock towards `ms`. If the time that `run` allows is up, wait for its next
        call."""
        if getcurrent() is not self._greenlet:
            if ms > self.load_by_ms:
                how = "move its loop into mode(game), with yield game.wait(1) in it"
                raise NonsenseError(f"it takes minutes to load: {how}")
            self._go_towards(ms)
        elif self.clock.now_ms < self._until_ms:
            self._go_towards(min(ms, self._until_ms))
        else:
            _ASLEEP.add(self._greenlet)
            try:
                _switch_to_caller()
            finally:
                _ASLEEP.discard(getcurrent())
            self._run_callbacks()

    def _go_towards(self, ms: int) -> None:
        """Move the clock to `ms` or to the next callback, by a millisecond at least, and run what
        is due."""
        if self._waiting and not self.in_a_callback:
            ms = self.clock.now_ms
        for alarm in self.alarms.values():
            ms = min(ms, alarm.due_us // 1000)
        self.clock.sleep_ms(max(ms - self.clock.now_ms, 1))
        self._extra_us = 0
        self._run_callbacks()
        while self._ring_one_alarm():
            self._run_callbacks()

    def _ring_one_alarm(self) -> bool:
        """Queue the callback of the first alarm that is due, and return whether there was one."""
        for timer, alarm in self.alarms.items():
            if alarm.due_us // 1000 <= self.clock.now_ms:
                self._rung_us = alarm.due_us
                if alarm.period_us is None:
                    del self.alarms[timer]
                else:
                    alarm.due_us += alarm.period_us
                self.schedule(alarm.callback)
                return True
        return False

    def callback(self, function: Callable[[Any], object], argument: object) -> Callback:
        """Return a callback that calls `function(argument)`, and passes any exception to
        `on_fault`.

        So the code that it interrupts goes on, as on a Pico.
        """
        on_fault = self.on_fault

        def call() -> None:
            try:
                function(argument)
            except (Exception, SystemExit) as error:
                on_fault(error)

        return call

    def schedule(self, callback: Callback) -> bool:
        """Queue a callback, and return True; or drop it, as a Pico does, if too many are
        waiting."""
        has_room = len(self._waiting) < _MOST_WAITING
        if has_room:
            self._waiting.append(callback)
        return has_room

    def _run_callbacks(self) -> None:
        """Run the callbacks that are waiting, unless one is running already.

        Any that come meanwhile wait for the next turn, so that the rest of the code gets on too.
        """
        if self.in_a_callback or not self._waiting:
            return
        self.in_a_callback = True
        try:
            for _ in range(len(self._waiting)):
                self._waiting.popleft()()
        finally:
            self.in_a_callback = False


@atexit.register
def _keep_sleeping_boards_at_exit() -> None:
    """Leak the boards that are asleep. Python 3.15 would free them at exit, and complain of
    each."""
    if _ASLEEP:
        import ctypes

        ctypes.pythonapi.Py_IncRef(ctypes.py_object(_ASLEEP))


def _switch_to_caller() -> Callback:
    """Make `run` return. At its next call, return the function that it hands over."""
    caller = getcurrent().parent
    assert caller is not None
    play: Callback = caller.switch()
    return play


def _serve() -> None:
    """Run each function that `run` hands over, for ever. This is the greenlet's body.

    A new greenlet for each `run` would halve its speed. Between two, this one holds on to nothing,
    so that a board can be freed.
    """
    while True:
        _switch_to_caller()()


def _raise(error: BaseException) -> None:
    raise error
