"""Mocks `machine.Pin`, `PWM` and `ADC`. The calls in tests/addons/calls.py compare them with the
chip."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Self

from host_sim.sim import mock
from host_sim.sim.mock import KNOB_PINS, Gpio
from host_sim.sim.scheduler import Scheduler

# What a file can do with a pin.
NAMES, READS, DRIVES, PULSES = "names", "reads", "drives", "pulses"
LENDS = "lends"  # the pin is given to a driver that only a Pico has
Claim = Callable[[int, str], None]  # takes a pin's number and one of those uses, and may raise

_ON_BOARD_LED = 25
# A Pico W has these on its radio chip. Here each borrows a pin that a plain Pico keeps for itself.
W_PINS = {"WL_GPIO0": _ON_BOARD_LED, "WL_GPIO1": 23, "WL_GPIO2": 24}
# UART, I2C and SPI take a pin's number under these keywords.
_PIN_KEYWORDS = ("tx", "rx", "cts", "rts", "scl", "sda", "sck", "mosi", "miso")
_LOWEST_HZ = 9  # a Pico 2's slowest PWM. A Pico's is slower still.
_FULL_DUTY = 65535
_ADC_PINS = (*KNOB_PINS, 29)  # by channel. The last is the board's own, on its supply.
_AT_27_DEGREES = 0.706 / 3.3  # the thermometer's volts, as a share of the ADC's range
_NOT_GIVEN: Any = object()  # marks a missing argument. None would not do: it sets a pin low.

# The words that a pin's repr() uses.
_MODES = ("IN", "OUT", "OPEN_DRAIN")
_PULLS = ("", ", pull=PULL_UP", ", pull=PULL_DOWN", ", pull=PULL_UP|PULL_DOWN")
_ALTS = {1: "SPI", 2: "UART", 3: "I2C", 4: "PWM", 6: "PIO0", 7: "PIO1", 8: "GPCK", 9: "USB"}
_NO_ALT = 31  # at power-up, and for an ADC


def classes_for(
    gpio: Gpio, claim: Claim, scheduler: Scheduler, on_use: Callable[[], None]
) -> dict[str, object]:
    """Return the classes Pin, PWM and ADC for one mock chip, by name.

    `claim` hears how each pin is set up, and `on_use` is called at each read or write.
    """
    chip = {"_gpio": gpio, "_claim": staticmethod(claim), "_scheduler": scheduler}
    chip |= {"_on_use": staticmethod(on_use), "_states": defaultdict(_State), "_made": {}}
    pin = type("Pin", (_Pin,), chip)
    pin.board = pin.cpu = _NamedPins(pin)  # type: ignore[attr-defined]
    return {"Pin": pin, "PWM": type("PWM", (_Pwm,), chip), "ADC": type("ADC", (_Adc,), chip)}


def pins_among(given: dict[int | str, object]) -> list[int]:
    """Return the numbers of the pins among a call's arguments, which are keyed by place or
    keyword."""
    pins = [one._pin.number for one in given.values() if isinstance(one, _Pin)]
    return pins + [one for key, one in given.items() if key in _PIN_KEYWORDS and type(one) is int]


def number_of(pin: object) -> int:
    """Return the GP number that a Pin, a number or a name stands for. Raises ValueError."""
    if isinstance(pin, _Pin):
        return pin._pin.number
    if pin == "LED":
        return _ON_BOARD_LED
    if isinstance(pin, str) and pin in W_PINS:
        return W_PINS[pin]
    if isinstance(pin, str) and (named := re.fullmatch(r"GP(?:IO)?(\d+)", pin)):
        pin = int(named[1])
    if not isinstance(pin, int) or pin not in range(30):
        raise ValueError(f"invalid pin: {pin!r}")
    return pin


def require_int(number: object) -> int:
    """Return the number if it is an int, and else raise TypeError, as a Pico does."""
    if not isinstance(number, int):
        raise TypeError(f"the Pico needs a whole number here, not {number!r}")
    return number


class _NamedPins:
    """The object behind `Pin.board` and `Pin.cpu`, whose attributes are pins."""

    def __init__(self, pin_class: type) -> None:
        self._pin_class = pin_class

    def __getattr__(self, name: str) -> object:
        try:
            return self._pin_class(name)
        except ValueError:
            raise AttributeError(f"the Pico has no pin called {name}") from None


class _Irq:
    """The object that `pin.irq()` returns."""

    def __init__(self) -> None:
        self._flags = self._trigger = 0

    def flags(self) -> int:
        return self._flags

    def trigger(self) -> int:
        return self._trigger


@dataclass
class _State:
    """The settings that the chip keeps for a pin."""

    mode: int = 0
    pull: int = Gpio.PULL_DOWN
    alt: int = _NO_ALT  # which peripheral controls it
    latch: int = 0  # the level last written, which an input keeps for later
    irq: _Irq = field(default_factory=_Irq)


class _Peripheral:
    """The base of the mock classes. `classes_for` fills in these attributes for one chip."""

    _gpio: Gpio
    _claim: Claim
    _scheduler: Scheduler
    _on_use: Callable[[], None]
    _states: dict[int, _State]


class _Pin(_Peripheral):
    """Mocks `machine.Pin`. Its public methods do what MicroPython's do."""

    IN, OUT, OPEN_DRAIN, ALT = range(4)
    ALT_SPI, ALT_UART, ALT_I2C, ALT_PWM, ALT_SIO = range(1, 6)
    ALT_PIO0, ALT_PIO1, ALT_GPCK, ALT_USB = range(6, 10)
    PULL_UP, PULL_DOWN = 1, 2
    IRQ_FALLING, IRQ_RISING = 4, 8

    _made: dict[int, Self]

    def __new__(cls, *args: Any, **keywords: Any) -> Self:
        """Return the pin's only object, as the chip does. A user's subclass gets a new one each
        time."""
        new = super().__new__(cls)
        if args and cls.__base__ is _Pin:
            return cls._made.setdefault(number_of(args[0]), new)
        return new

    def __init__(self, name: object, /, *args: Any, **keywords: Any) -> None:
        number = number_of(name)
        self._claim(number, NAMES)
        if number not in self._gpio.pins:
            self._gpio.pins[number] = mock.Pin(self._gpio, number, False, self.PULL_DOWN)
        self._pin, self._state = self._gpio.pins[number], self._states[number]
        if args or keywords:
            _Pin.init(self, *args, **keywords)

    def __repr__(self) -> str:
        state, name = self._state, f"GPIO{self._pin.number}"
        pull = _PULLS[state.pull]
        if state.alt == self.ALT_SIO:
            return f"Pin({name}, mode={_MODES[state.mode]}{pull})"
        return f"Pin({name}, mode=ALT{pull}, alt={_ALTS.get(state.alt, state.alt)})"

    def init(
        self,
        mode: int | None = None,
        pull: int | None = None,
        *,
        value: object = None,
        alt: int = ALT_SIO,
    ) -> None:
        state = self._state
        state.pull = 0 if pull is None else require_int(pull) & (self.PULL_UP | self.PULL_DOWN)
        if mode is not None and require_int(mode) in range(self.ALT):
            state.mode, state.alt = mode, self.ALT_SIO
        elif mode is not None:
            state.mode, state.alt = self.IN, require_int(alt)
        output = state.mode != self.IN
        if mode is not None:
            self._claim(self._pin.number, READS if mode == self.IN else DRIVES)
            self._gpio.own[self._pin.number] = mock.OUTPUT if output else mock.INPUT
        self._pin.set_up(output, state.pull)
        self._write(state.latch if value is None else value)

    def _write(self, level: object) -> None:
        """Set the pin's output latch, and its level too if it is an output."""
        self._state.latch = 1 if level else 0
        if self._pin.output:
            self._pin(self._state.latch)
        self._on_use()

    def value(self, level: object = _NOT_GIVEN, /) -> int | None:
        if level is _NOT_GIVEN:
            self._on_use()
            return self._pin()
        self._write(level)
        return None

    def on(self) -> None:
        self._write(1)

    def off(self) -> None:
        self._write(0)

    def toggle(self) -> None:
        self._write(not self._state.latch)

    def irq(self, *args: Any, **keywords: Any) -> _Irq:
        irq = self._state.irq
        if args or keywords:  # with none, it leaves the handler as it is
            self._set_handler(irq, *args, **keywords)
        return irq

    def _set_handler(
        self,
        irq: _Irq,
        /,
        handler: Callable[["_Pin"], object] | None = None,
        trigger: int = IRQ_FALLING | IRQ_RISING,
        hard: bool = False,
    ) -> None:
        """Set or remove the function that is scheduled when the pin's level changes."""
        irq._flags, irq._trigger = 0, require_int(trigger)
        if not (handler and trigger):
            self._gpio.interrupts.pop(self._pin.number, None)
            return
        call = self._scheduler.callback(handler, self)

        def changed(level: int) -> None:
            edge = self.IRQ_RISING if level else self.IRQ_FALLING
            if trigger & edge:
                irq._flags = edge
                self._scheduler.schedule(call)

        self._gpio.interrupts[self._pin.number] = changed

    __call__, high, low = value, on, off


class _Pwm(_Peripheral):
    """Mocks `machine.PWM`. Its public methods do what MicroPython's do."""

    def __init__(self, pin: object, /, *args: Any, **keywords: Any) -> None:
        self._number = number_of(pin)
        self._claim(self._number, PULSES)
        self._states[self._number].alt = _Pin.ALT_PWM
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
        self._on_use()
        old_hz, duty = self._gpio.waves[self._number]
        if hz is _NOT_GIVEN:
            return old_hz
        if require_int(hz) < _LOWEST_HZ:
            raise ValueError(f"freq too small: a Pico 2 needs {_LOWEST_HZ} Hz or more")
        self._gpio.waves[self._number] = hz, duty
        return None

    def duty_u16(self, duty: int = _NOT_GIVEN, /) -> int | None:
        self._on_use()
        hz, old_duty = self._gpio.waves[self._number]
        if duty is _NOT_GIVEN:
            return old_duty
        self._gpio.waves[self._number] = hz, min(require_int(duty), _FULL_DUTY)
        return None

    def duty_ns(self, ns: int = _NOT_GIVEN, /) -> int | None:
        hz, duty = self._gpio.waves[self._number]
        period_ns = 1e9 / (hz or 1)
        if ns is _NOT_GIVEN:
            return round(period_ns * duty / _FULL_DUTY)
        return self.duty_u16(round(_FULL_DUTY * require_int(ns) / period_ns))

    def deinit(self) -> None:
        self.duty_u16(0)


class _Adc(_Peripheral):
    """Mocks `machine.ADC`, which reads a knob on the screen or the chip's thermometer."""

    CORE_TEMP = 4

    def __init__(self, source: object, /) -> None:
        self._number: int | None = None  # for the thermometer, which has no pin
        if isinstance(source, int) and source == self.CORE_TEMP:
            return
        is_a_channel = isinstance(source, int) and 0 <= source < len(_ADC_PINS)
        self._number = _ADC_PINS[require_int(source)] if is_a_channel else number_of(source)
        if self._number not in _ADC_PINS:
            raise ValueError(f"GP{self._number} has no ADC: use GP26, GP27 or GP28")
        self._claim(self._number, NAMES)
        self._states[self._number].alt, self._states[self._number].pull = _NO_ALT, 0
        self._gpio.knobs.setdefault(self._number, 0.5)
        if self._number in KNOB_PINS:
            self._gpio.own[self._number] = mock.KNOB

    def read_u16(self) -> int:
        self._on_use()
        if self._number is None:
            return _adc_reading(_AT_27_DEGREES)
        reading = self._gpio.readings[self._number] = _adc_reading(self._gpio.knobs[self._number])
        return reading


def _adc_reading(share: float) -> int:
    """Return what read_u16 gives for a share of the full voltage, from 0 to 1."""
    twelve_bits = round(share * 4095)
    return twelve_bits << 4 | twelve_bits >> 8  # spread over 0 to 65535
