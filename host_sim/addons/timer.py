"""Mocks `machine.Timer`. The calls in tests/addons/calls.py compare it with the chip."""

import errno
import sys
from collections.abc import Callable

from host_sim.addons.machine import require_int
from host_sim.common import watchdog
from host_sim.sim.scheduler import MOMENT_US, Scheduler

_MOST_RUNNING = 16
_WORD = 2**32  # a period is an unsigned 32-bit word, so -1 is the longest


def timer_class(scheduler: Scheduler) -> type:
    """Return a Timer class whose timers run on that scheduler."""
    return type("Timer", (_Timer,), {"_scheduler": scheduler})


def line_of(timer: object) -> int | None:
    """Return the line of the add-on that first started a timer, if that is known."""
    return timer._started_at.line if isinstance(timer, _Timer) and timer._started_at else None


class _Timer:
    """Mocks `machine.Timer`, on the board's virtual time."""

    ONE_SHOT, PERIODIC = 0, 1

    _scheduler: Scheduler
    _mode, _period_us = ONE_SHOT, 0
    _started_at: watchdog.Place | None = None

    def __init__(self, number: int = -1, /, **keywords: object) -> None:
        if require_int(number) != -1:
            raise ValueError("a Pico's timers have no numbers: write Timer()")
        if keywords:
            _Timer.init(self, **keywords)  # type: ignore[arg-type]

    def __repr__(self) -> str:
        mode = "ONE_SHOT" if self._mode == self.ONE_SHOT else "PERIODIC"
        return f"Timer(mode={mode}, tick_hz=1000000, period={self._period_us})"

    def init(
        self,
        *,
        mode: int = PERIODIC,
        callback: Callable[["_Timer"], object] | None = None,
        period: int = -1,
        tick_hz: int = 1000,
        freq: float | None = None,
        hard: bool = False,
    ) -> None:
        _Timer.deinit(self)
        self._mode, self._period_us = require_int(mode), _period_us(period, tick_hz, freq)
        repeats = mode != self.ONE_SHOT
        if repeats and self._period_us < MOMENT_US:
            raise ValueError("a timer that fast would lock a Pico up: give it a period or a freq")
        if len(self._scheduler.alarms) >= _MOST_RUNNING:
            raise OSError(errno.ENOMEM, f"a Pico runs {_MOST_RUNNING} timers at most: deinit each")
        self._started_at = self._started_at or watchdog.add_on_place(sys._getframe())
        call = self._scheduler.callback(callback or _nothing, self)
        self._scheduler.set_alarm(self, self._period_us, repeats, call)

    def deinit(self) -> None:
        self._scheduler.alarms.pop(self, None)


def _nothing(timer: _Timer) -> None:
    pass


def _period_us(period: int, tick_hz: int, freq: float | None) -> int:
    """Return a timer's period in microseconds, from its `freq` or else from its `period`."""
    if abs(require_int(period)) >= _WORD // 2:
        raise OverflowError("the Pico can't count that long a period")
    ticks, hz = (period % _WORD, require_int(tick_hz)) if freq is None else (1, freq)
    return max(int(1_000_000 * ticks / hz) if hz else 0, 1)
