"""MicroPython's `time`: the board's clock where there is a board, and else the PC's."""

import operator
import time
from collections.abc import Callable

from host_sim.sim.mock import TICKS_PERIOD, Clock
from host_sim.sim.simulator import Simulator

_READING_US = 20  # a look at the clock takes time, or a loop that watches it would never end


class _BoardTime:
    def __init__(self, sim: Simulator) -> None:
        self._sim = sim
        self._start_ms = sim.clock.ticks_ms() - sim.clock.now_ms
        self._spare_us = 0

    def now_us(self) -> int:
        self.sleep_us(_READING_US)
        return 1000 * (self._start_ms + self._sim.clock.now_ms) + self._spare_us

    def sleep_us(self, us: int) -> None:
        ms, self._spare_us = divmod(self._spare_us + max(us, 0), 1000)
        self._sim.stall(ms)


def names(sim: Simulator | None) -> dict[str, object]:
    if not sim:
        return _ticks(lambda: time.monotonic_ns() // 1000, lambda us: time.sleep(max(us, 0) / 1e6))
    board = _BoardTime(sim)
    epoch_ns = time.time_ns() - 1000 * board.now_us()
    return _ticks(board.now_us, board.sleep_us) | {
        "time": lambda: (epoch_ns + 1000 * board.now_us()) / 1e9,
        "time_ns": lambda: epoch_ns + 1000 * board.now_us(),
        "monotonic": lambda: board.now_us() / 1e6,
        "perf_counter": lambda: board.now_us() / 1e6,
    }


def _ticks(now_us: Callable[[], int], sleep_us: Callable[[int], None]) -> dict[str, object]:
    sums = Clock()
    return {
        "ticks_ms": lambda: now_us() // 1000 % TICKS_PERIOD,
        "ticks_us": lambda: now_us() % TICKS_PERIOD,
        "ticks_add": sums.ticks_add,
        "ticks_diff": sums.ticks_diff,
        "sleep": lambda seconds: sleep_us(round(seconds * 1e6)),
        "sleep_ms": lambda ms: sleep_us(1000 * operator.index(ms)),
        "sleep_us": lambda us: sleep_us(operator.index(us)),
    }
