"""A Pico on which running code takes time, with the `machine` that add-ons get."""

import builtins
from types import SimpleNamespace

import pytest

from host_sim.addons.world import World
from host_sim.sim.mock import Clock, Gpio
from tests.faults import MAIN

ON_BOARD_LED = 25
ONE_ROUND = [(100, 180), (1000, 1080)]  # when the button is down: a tap to start, then rock


class BusyClock(Clock):
    """A clock on which running code takes time, as on a chip. It works the button, and ends with
    Ctrl-C."""

    def __init__(self, presses, until_ms):
        super().__init__()
        self.presses, self.until_ms, self.us = presses, until_ms, 0
        self.gpio = Gpio(self)

    def sleep_us(self, us):
        self.us += us
        self.now_ms = self.us // 1000
        down = any(start <= self.us / 1000 < end for start, end in self.presses)
        self.gpio.grounded = {16} if down else set()
        if self.now_ms >= self.until_ms:
            self.until_ms = float("inf")
            raise KeyboardInterrupt

    def sleep_ms(self, ms):
        self.sleep_us(1000 * ms - self.us % 1000 + 20)  # the Pico wakes as its ticks change

    def now_us(self):
        return self.us

    def ticks_ms(self):
        self.sleep_us(70)
        return super().ticks_ms()


class Pico:
    def __init__(self, presses, until_ms):
        self.clock = BusyClock(presses, until_ms)
        self.collections = []
        gpio = self.clock.gpio
        self.machine = World(0).machine_for_firmware(gpio)
        self.modules = {
            "machine": self.machine,
            "rp2": SimpleNamespace(bootsel_button=lambda: int(16 in gpio.grounded)),
            "time": self.clock,
            "gc": SimpleNamespace(collect=lambda: self.collections.append(self.clock.now_ms)),
        }

    def run(self):
        def find(name, *rest):
            return self.modules.get(name) or builtins.__import__(name, *rest)

        # If Ctrl-C ends the exec of a plain string, Python exits with 130, even once it is caught.
        code = compile(MAIN, "main.py", "exec")
        with pytest.raises(KeyboardInterrupt):
            exec(code, {"__builtins__": vars(builtins) | {"__import__": find}})
        return self

    def writes(self, *pins):
        return [(ms, level) for ms, pin, level in self.clock.gpio.history if pin in pins]

    def levels(self):
        """The levels of the lights of the board pico, and of the Pico's own LED."""
        pins = self.clock.gpio.pins
        return {number: pins[number]() for number in (*range(16), ON_BOARD_LED) if number in pins}
