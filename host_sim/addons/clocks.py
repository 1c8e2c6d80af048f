"""Makes the functions of MicroPython's `time`, on a simulated board's clock or on the PC's.

On the thread that plays, a sleep takes no real time: it only moves the clock on.
"""

import functools
import operator
import time
from collections.abc import Callable
from typing import Any

from host_sim.sim.mock import TICKS_PERIOD, Clock
from host_sim.sim.scheduler import Scheduler

_DATE_FIELDS = 8  # a PC has a ninth, for summer time


class _BoardTime:
    """A simulated board's time and date. Each reading lets a moment of it pass."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._start_us = 1000 * (scheduler.clock.ticks_ms() - scheduler.clock.now_ms)
        self._epoch_ns = time.time_ns() - 1000 * (self._start_us + scheduler.now_us())

    def now_us(self) -> int:
        self._scheduler.sleep_us()
        return self._start_us + self._scheduler.now_us()

    def time_ns(self) -> int:
        return self._epoch_ns + 1000 * self.now_us()

    def seconds(self) -> int:
        return self.time_ns() // 10**9

    def localtime(self, seconds: float | None = None) -> tuple[int, ...]:
        return time.localtime(self.seconds() if seconds is None else seconds)[:_DATE_FIELDS]

    def gmtime(self, seconds: float | None = None) -> tuple[int, ...]:
        return time.gmtime(self.seconds() if seconds is None else seconds)[:_DATE_FIELDS]


class _PcTime:
    """The PC's time, plus all the time that the user's code has slept."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._slept_us = scheduler.now_us

    def now_us(self) -> int:
        return time.monotonic_ns() // 1000 + self._slept_us()

    def seconds(self, clock: Callable[[], float]) -> float:
        return clock() + self._slept_us() / 1e6

    def nanoseconds(self, clock: Callable[[], int]) -> int:
        return clock() + self._slept_us() * 1000


def pc_time_functions(scheduler: Scheduler) -> dict[str, object]:
    """Return the replacements for `time`, by name, for a text game or a league."""
    pc = _PcTime(scheduler)
    names = _tick_and_sleep_functions(pc.now_us, scheduler.sleep_us)
    for name in ("time", "monotonic", "perf_counter"):
        names[name] = functools.partial(pc.seconds, getattr(time, name))
        names[f"{name}_ns"] = functools.partial(pc.nanoseconds, getattr(time, f"{name}_ns"))
    return names


def board_time_functions(scheduler: Scheduler) -> dict[str, object]:
    """Return the replacements for `time`, by name, for a simulated board."""
    board = _BoardTime(scheduler)
    return _tick_and_sleep_functions(board.now_us, scheduler.sleep_us) | {
        "time": board.seconds,
        "time_ns": board.time_ns,
        "localtime": board.localtime,
        "gmtime": board.gmtime,
        "mktime": lambda date: int(time.mktime((*date[:_DATE_FIELDS], -1))),
        # A Pico lacks the rest, but on a PC they must fit the clock above.
        "monotonic": lambda: board.now_us() / 1e6,
        "perf_counter": lambda: board.now_us() / 1e6,
    }


def use_pc_dates(board: dict[str, Any]) -> None:
    """Change a board's time functions, so that time() has a fraction and a date has nine fields, as
    they have in a league."""
    board.update(
        time=lambda: board["time_ns"]() / 1e9, localtime=time.localtime, gmtime=time.gmtime
    )


def _tick_and_sleep_functions(
    now_us: Callable[[], int], sleep_us: Callable[[int], None]
) -> dict[str, object]:
    """Return MicroPython's ticks and sleep functions, by name, for that clock."""
    arithmetic = Clock()
    return {
        "ticks_ms": lambda: now_us() // 1000 % TICKS_PERIOD,
        "ticks_us": lambda: now_us() % TICKS_PERIOD,
        "ticks_add": arithmetic.ticks_add,
        "ticks_diff": arithmetic.ticks_diff,
        # A Pico drops what is less than a whole millisecond.
        "sleep": lambda seconds: sleep_us(round(seconds * 1e6) // 1000 * 1000),
        "sleep_ms": lambda ms: sleep_us(1000 * operator.index(ms)),
        "sleep_us": lambda us: sleep_us(operator.index(us)),
    }
