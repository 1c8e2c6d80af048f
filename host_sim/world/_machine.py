"""`machine.Pin` and `machine.PWM` for users' code, on the pins that the board leaves free."""

import re
from collections.abc import Callable
from types import SimpleNamespace

from host_sim.sim import mock
from host_sim.sim.mock import Gpio, PinError

_ON_BOARD_LED = 25


def names(gpio: Gpio, taken: dict[int, str]) -> dict[str, object]:
    """`taken` tells what each of the board's own pins is for."""
    return {
        "Pin": type("Pin", (_Pin,), {"_gpio": gpio, "_taken": taken}),
        "PWM": type("PWM", (_Pwm,), {"_gpio": gpio, "_taken": taken}),
    }


def _number(pin: object, taken: dict[int, str]) -> int:
    if isinstance(pin, _Pin):
        pin = pin._pin.number
    elif pin == "LED":
        pin = _ON_BOARD_LED
    elif isinstance(pin, str) and (named := re.fullmatch(r"GP(?:IO)?(\d+)", pin)):
        pin = int(named[1])
    if not isinstance(pin, int) or pin not in range(30):
        raise ValueError(f"invalid pin: {pin!r}")
    if pin in taken:
        free = [f"GP{n}" for n in (*range(23), 26, 27, 28) if n not in taken]
        raise PinError(f"GP{pin} is the board's own, in {taken[pin]}: try {', '.join(free[-3:])}")
    return pin


class _Pin:
    IN, OUT, OPEN_DRAIN = 0, 1, 2
    PULL_UP, PULL_DOWN = 1, 2
    IRQ_FALLING, IRQ_RISING = 4, 8
    board = SimpleNamespace(LED="LED", **{f"GP{number}": number for number in range(30)})

    _gpio: Gpio
    _taken: dict[int, str]

    def __init__(
        self, name: object, mode: int | None = None, pull: int | None = None, **more: object
    ) -> None:
        number = _number(name, self._taken)
        if number not in self._gpio.pins:
            self._gpio.pins[number] = mock.Pin(self._gpio, number, False, self.PULL_DOWN)
        self._pin = self._gpio.pins[number]
        self._level = self._pin()
        self.init(mode, pull, **more)

    def init(self, mode: int | None = None, pull: int | None = None, **more: object) -> None:
        if mode is not None:
            self._pin.set_up(mode != self.IN, pull)
            self.value(more.get("value", self._level))

    def value(self, level: object = None) -> int | None:
        if level is None:
            return self._pin()
        self._level = int(bool(level))
        if self._pin.output:  # an input keeps the level for later
            self._pin(self._level)
        return None

    def on(self) -> None:
        self.value(1)

    def off(self) -> None:
        self.value(0)

    def toggle(self) -> None:
        self.value(not self._pin())

    def irq(
        self,
        handler: Callable[["_Pin"], object] | None = None,
        trigger: int = IRQ_FALLING | IRQ_RISING,
        hard: bool = False,
    ) -> None:
        def changed(level: int) -> None:
            if handler and trigger & (self.IRQ_RISING if level else self.IRQ_FALLING):
                handler(self)

        self._gpio.interrupts[self._pin.number] = changed

    __call__, high, low = value, on, off


class _Pwm:
    _gpio: Gpio
    _taken: dict[int, str]

    def __init__(self, pin: object, **settings: int) -> None:
        self._number = _number(pin, self._taken)
        self._gpio.waves.setdefault(self._number, (0, 0))
        self.init(**settings)

    def init(self, **settings: int) -> None:
        for setter in (self.freq, self.duty_u16, self.duty_ns):
            setter(settings.get(setter.__name__))

    def freq(self, hz: int | None = None) -> int:
        old_hz, duty = self._gpio.waves[self._number]
        if hz is not None:
            if _whole(hz) < 8:
                raise ValueError("freq too small")
            self._gpio.waves[self._number] = hz, duty
        return old_hz

    def duty_u16(self, duty: int | None = None) -> int:
        hz, old_duty = self._gpio.waves[self._number]
        if duty is not None:
            self._gpio.waves[self._number] = hz, min(_whole(duty), 65535)
        return old_duty

    def duty_ns(self, ns: int | None = None) -> int:
        period_ns = 1e9 / (self.freq() or 1)
        duty = self.duty_u16(None if ns is None else round(65535 * _whole(ns) / period_ns))
        return round(duty * period_ns / 65535)

    def deinit(self) -> None:
        self.duty_u16(0)


def _whole(number: int) -> int:
    if not isinstance(number, int):
        raise TypeError(f"the Pico needs a whole number here, not {number!r}")
    return number
