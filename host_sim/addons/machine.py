"""`machine.Pin`, `PWM` and `ADC` for users' code. tests/addons/calls.py holds them to the chip."""

import functools
import re
from collections.abc import Callable
from typing import Any

from host_sim.sim import mock
from host_sim.sim.mock import Gpio
from host_sim.sim.scheduler import Scheduler

# What a file can do with a pin.
NAMES, DRIVES, PULSES = "names", "drives", "pulses"
Claim = Callable[[int, str], None]  # is told a pin's number and one of those, and may refuse it

_ON_BOARD_LED = 25
_LOWEST_HZ = 9  # on a Pico 2, whose clock is the faster
_FULL_DUTY = 65535
KNOB_PINS = (26, 27, 28)
_ADC_PINS = (*KNOB_PINS, 29)  # by channel. The last is the board's own, on its supply.
_AT_27_DEGREES = 0.706 / 3.3  # the thermometer's volts, as a share of the ADC's range
_NOT_GIVEN: Any = object()  # since None is a value too, for a pin: it means low


def names(gpio: Gpio, claim: Claim, scheduler: Scheduler) -> dict[str, object]:
    chip = {"_gpio": gpio, "_claim": staticmethod(claim), "_scheduler": scheduler}
    chip |= {"_latches": {}, "_irqs": {}}
    pin = type("Pin", (_Pin,), chip)
    pin.board = pin.cpu = _NamedPins(pin)  # type: ignore[attr-defined]
    return {"Pin": pin, "PWM": type("PWM", (_Pwm,), chip), "ADC": type("ADC", (_Adc,), chip)}


def _number(pin: object) -> int:
    if isinstance(pin, _Pin):
        return pin._pin.number
    if pin == "LED":
        return _ON_BOARD_LED
    if isinstance(pin, str) and (named := re.fullmatch(r"GP(?:IO)?(\d+)", pin)):
        pin = int(named[1])
    if not isinstance(pin, int) or pin not in range(30):
        raise ValueError(f"invalid pin: {pin!r}")
    return pin


def _whole(number: object) -> int:
    if not isinstance(number, int):
        raise TypeError(f"the Pico needs a whole number here, not {number!r}")
    return number


class _NamedPins:
    """As in `Pin.board.GP20`."""

    def __init__(self, pin_class: type) -> None:
        self._pin_class = pin_class

    def __getattr__(self, name: str) -> object:
        try:
            return self._pin_class(name)
        except ValueError:
            raise AttributeError(f"the Pico has no pin called {name}") from None


class _Irq:
    """What `pin.irq()` gives."""

    def __init__(self) -> None:
        self._flags = self._trigger = 0

    def flags(self) -> int:
        return self._flags

    def trigger(self) -> int:
        return self._trigger


class _Pin:
    IN, OUT, OPEN_DRAIN, ALT = range(4)
    ALT_SPI, ALT_UART, ALT_I2C, ALT_PWM, ALT_SIO = range(1, 6)
    ALT_PIO0, ALT_PIO1, ALT_GPCK, ALT_USB = range(6, 10)
    PULL_UP, PULL_DOWN = 1, 2
    IRQ_FALLING, IRQ_RISING = 4, 8

    _gpio: Gpio
    _claim: Claim
    _scheduler: Scheduler
    _latches: dict[int, int]  # the level last written to each pin, which an input keeps for later
    _irqs: dict[int, _Irq]

    def __init__(self, name: object, /, *args: Any, **keywords: Any) -> None:
        number = _number(name)
        self._claim(number, NAMES)
        if number not in self._gpio.pins:
            self._gpio.pins[number] = mock.Pin(self._gpio, number, False, self.PULL_DOWN)
        self._pin = self._gpio.pins[number]
        if args or keywords:
            _Pin.init(self, *args, **keywords)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Pin) and other._pin is self._pin

    def __hash__(self) -> int:
        return self._pin.number

    def init(
        self,
        mode: int | None = None,
        pull: int | None = None,
        *,
        value: object = None,
        alt: int = ALT_SIO,
    ) -> None:
        output = self._pin.output if mode is None else _whole(mode) in (self.OUT, self.OPEN_DRAIN)
        if output:
            self._claim(self._pin.number, DRIVES)
        if mode is not None:
            self._gpio.own[self._pin.number] = mock.OUTPUT if output else mock.INPUT
        self._pin.set_up(output, None if pull is None else _whole(pull))
        self._write(self._latches.get(self._pin.number) if value is None else value)

    def _write(self, level: object) -> None:
        self._latches[self._pin.number] = 1 if level else 0
        if self._pin.output:
            self._pin(1 if level else 0)
        self._scheduler.sleep_us()

    def value(self, level: object = _NOT_GIVEN, /) -> int | None:
        if level is _NOT_GIVEN:
            self._scheduler.sleep_us()
            return self._pin()
        self._write(level)
        return None

    def on(self) -> None:
        self._write(1)

    def off(self) -> None:
        self._write(0)

    def toggle(self) -> None:
        self._write(not self._latches.get(self._pin.number))

    def irq(self, *args: Any, **keywords: Any) -> _Irq:
        irq = self._irqs.setdefault(self._pin.number, _Irq())
        if args or keywords:  # with none, it leaves the handler as it is
            self._listen(irq, *args, **keywords)
        return irq

    def _listen(
        self,
        irq: _Irq,
        /,
        handler: Callable[["_Pin"], object] | None = None,
        trigger: int = IRQ_FALLING | IRQ_RISING,
        hard: bool = False,
    ) -> None:
        def changed(level: int) -> None:
            edge = self.IRQ_RISING if level else self.IRQ_FALLING
            if handler and trigger & edge:
                irq._flags = edge
                self._scheduler.schedule(functools.partial(handler, self))

        irq._flags, irq._trigger = 0, _whole(trigger)
        self._gpio.interrupts[self._pin.number] = changed

    __call__, high, low = value, on, off


class _Pwm:
    _gpio: Gpio
    _claim: Claim
    _scheduler: Scheduler

    def __init__(self, pin: object, /, *args: Any, **keywords: Any) -> None:
        self._number = _number(pin)
        self._claim(self._number, PULSES)
        self._gpio.waves.setdefault(self._number, (0, 0))
        self._gpio.own[self._number] = mock.PWM
        _Pwm.init(self, *args, **keywords)

    def init(
        self,
        freq: int = _NOT_GIVEN,
        *,
        duty_u16: int = _NOT_GIVEN,
        duty_ns: int = _NOT_GIVEN,
        invert: int = 0,
    ) -> None:
        self.freq(freq)
        self.duty_u16(duty_u16)
        self.duty_ns(duty_ns)

    def freq(self, hz: int = _NOT_GIVEN, /) -> int | None:
        self._scheduler.sleep_us()
        old_hz, duty = self._gpio.waves[self._number]
        if hz is _NOT_GIVEN:
            return old_hz
        if _whole(hz) < _LOWEST_HZ:
            raise ValueError(f"freq too small: a Pico 2 needs {_LOWEST_HZ} Hz or more")
        self._gpio.waves[self._number] = hz, duty
        return None

    def duty_u16(self, duty: int = _NOT_GIVEN, /) -> int | None:
        self._scheduler.sleep_us()
        hz, old_duty = self._gpio.waves[self._number]
        if duty is _NOT_GIVEN:
            return old_duty
        self._gpio.waves[self._number] = hz, min(_whole(duty), _FULL_DUTY)
        return None

    def duty_ns(self, ns: int = _NOT_GIVEN, /) -> int | None:
        hz, duty = self._gpio.waves[self._number]
        period_ns = 1e9 / (hz or 1)
        if ns is _NOT_GIVEN:
            return round(period_ns * duty / _FULL_DUTY)
        return self.duty_u16(round(_FULL_DUTY * _whole(ns) / period_ns))

    def deinit(self) -> None:
        self.duty_u16(0)


class _Adc:
    CORE_TEMP = 4

    _gpio: Gpio
    _claim: Claim
    _scheduler: Scheduler

    def __init__(self, source: object, /) -> None:
        self._number: int | None = None  # for the thermometer, which has no pin
        if isinstance(source, int) and source == self.CORE_TEMP:
            return
        is_a_channel = isinstance(source, int) and 0 <= source < len(_ADC_PINS)
        self._number = _ADC_PINS[_whole(source)] if is_a_channel else _number(source)
        if self._number not in _ADC_PINS:
            raise ValueError(f"GP{self._number} has no ADC: use GP26, GP27 or GP28")
        self._claim(self._number, NAMES)
        self._gpio.knobs.setdefault(self._number, 0.5)
        if self._number in KNOB_PINS:
            self._gpio.own[self._number] = mock.KNOB

    def read_u16(self) -> int:
        self._scheduler.sleep_us()
        share = _AT_27_DEGREES if self._number is None else self._gpio.knobs[self._number]
        twelve_bits = round(share * 4095)
        return twelve_bits << 4 | twelve_bits >> 8  # spread over 0 to 65535
