"""Models each part from its data sheet, as its wires see it. This file runs on MicroPython too."""

from host_sim.sim.mock import Gpio, Pin, PinError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    from rps.protocols import PartSettings

    class Model(Protocol):
        levels: int  # a bit for each light, set if its output is high or lit


class Wires:
    """Tracks the levels of lights that each have a pin of their own."""

    def __init__(self, gpio: Gpio, numbers: list[int]) -> None:
        self.levels = 0
        for place, number in enumerate(numbers):
            gpio.listeners[number] = self._listener(1 << place)

    def _listener(self, bit: int) -> "Callable[[int], None]":
        def written(level: int) -> None:
            self.levels = self.levels | bit if level else self.levels & ~bit

        return written


class ShiftRegister:
    """Models a 74HC595, with its output enable tied low and its reset high."""

    def __init__(self, gpio: Gpio, part: "PartSettings") -> None:
        self._gpio = gpio
        self._outputs = part["outputs"]
        self._data, latch, clock = part["pins"]
        self._latch = self._clock = 0
        self._shifted = 0b10110010  # it powers up with anything
        self._show()
        gpio.listeners[latch] = self._on_latch
        gpio.listeners[clock] = self._on_clock

    def _on_clock(self, level: int) -> None:
        if level > self._clock:
            if self._data not in self._gpio.pins:
                raise PinError(f"the 74HC595 is clocked while its data pin, GP{self._data}, floats")
            self._shifted = (self._shifted << 1 | self._gpio.pins[self._data]()) & 0xFF
        self._clock = level

    def _on_latch(self, level: int) -> None:
        if level > self._latch:
            self._show()
        self._latch = level

    def _show(self) -> None:
        """Set the lights' levels from the bits that have been shifted in."""
        self.levels = sum(
            (self._shifted >> q & 1) << place for place, q in enumerate(self._outputs)
        )


class Stick:
    """Models eight WS2812s. `colours` holds red, green and blue for each, from the left."""

    # High and low for a 0, then for a 1: the first WS2812B's limits, and the newer ones' 380.
    _LIMITS_NS = ((250, 380), (700, 1000), (650, 950), (300, 600))
    _RESET_US = 280  # what the newer ones need; the first needed 50

    def __init__(self, gpio: Gpio, part: "PartSettings") -> None:
        self._clock = gpio.clock
        self._outputs = part["outputs"]
        self._places = [part.get("order", "grb").index(colour) for colour in "rgb"]
        self._bytes = bytearray(24)
        self._ready_us = 0
        self.levels = 0
        self.colours = [(0, 0, 0)] * 8
        gpio.sticks[part["pins"][0]] = self

    def receive(self, timing_ns: tuple[int, ...], data: bytes | bytearray) -> None:
        """Take the bytes of one picture. Raises PinError if a real stick could misread them."""
        if not all(low <= timing_ns[at] <= high for at, (low, high) in enumerate(self._LIMITS_NS)):
            raise PinError(f"a WS2812 can't read pulses of {timing_ns} ns")
        if len(data) % 3:
            raise PinError(f"a WS2812 takes 3 bytes, and {len(data)} leave one short")
        if self._clock.now_us() < self._ready_us:
            raise PinError(f"a WS2812 needs {self._RESET_US} us of rest between pictures")
        self._ready_us = self._clock.now_us() + self._RESET_US
        self._bytes[: min(len(data), 24)] = data[:24]  # the rest passes through
        (red, green, blue), got = self._places, self._bytes
        self.colours = [
            (got[3 * n + red], got[3 * n + green], got[3 * n + blue]) for n in self._outputs
        ]
        self.levels = sum(1 << place for place, colour in enumerate(self.colours) if any(colour))


MODELS: "dict[str, Callable[[Gpio, PartSettings], Model]]" = {
    "74hc595": ShiftRegister,
    "ws2812": Stick,
}


class Machine:
    """Stands in for the module `machine`, and refuses bad habits that the chip would take."""

    def __init__(self, gpio: Gpio) -> None:
        self._gpio = gpio
        self.Pin = gpio

    def bitstream(
        self, pin: Pin, encoding: int, timing_ns: tuple[int, ...], data: bytes | bytearray
    ) -> None:
        if encoding or pin.number not in self._gpio.sticks or pin():
            raise PinError(f"GP{pin.number} has no WS2812 on it, or does not rest low")
        self._gpio.sticks[pin.number].receive(timing_ns, data)

    def PWM(self, pin: Pin, freq: int, duty_u16: int) -> "Pwm":  # noqa: N802
        return Pwm(self._gpio.waves, pin.number, freq, duty_u16)


class Pwm:
    """Models a pin's PWM, and refuses what would harm the passive buzzer on it."""

    def __init__(self, waves: dict[int, tuple[int, int]], pin: int, freq: int, duty: int) -> None:
        self._waves, self._pin = waves, pin
        self._set(freq, duty)

    def freq(self, hz: int) -> None:
        self._set(hz, self._waves[self._pin][1])

    def duty_u16(self, duty: int) -> None:
        self._set(self._waves[self._pin][0], duty)

    def _set(self, hz: int, duty: int) -> None:
        if not 8 <= hz <= 62_500_000:
            raise PinError(f"the chip's PWM can't make {hz} Hz")
        if not 0 <= duty < 65535:
            raise PinError("a buzzer held high is silent, and its coil heats up")
        self._waves[self._pin] = hz, duty
