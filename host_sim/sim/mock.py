"""Mocks `machine.Pin` and `time` for the firmware. This file runs on MicroPython too."""

from collections import deque

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from host_sim.sim.parts import Stick

TICKS_PERIOD = 1 << 30  # the Pico's ticks wrap here, after 12.4 days
_HALF_PERIOD = TICKS_PERIOD // 2  # two times further apart can't be told from nearer ones
HISTORY_LENGTH = 100_000
INPUT, OUTPUT, PWM, KNOB = "input", "output", "PWM", "knob"  # what an add-on may set a pin up as
KNOB_PINS = (26, 27, 28)


class Clock:
    """A virtual clock. Its time passes only in a sleep, which returns at once."""

    def __init__(self, start_ticks: int = 0) -> None:
        self.now_ms = 0  # since power-up; never wraps
        self._start_ticks = start_ticks
        self._extra_us = 0

    def sleep_ms(self, ms: int) -> None:
        self.now_ms += ms
        self._extra_us = max(self._extra_us - 1000 * ms, 0)  # so that no time is taken back

    def sleep_us(self, us: int) -> None:
        """Let that long pass. The part under a millisecond is kept apart, so that it shifts no
        frame."""
        self.now_ms += us // 1000
        self._extra_us += us % 1000

    def now_us(self) -> int:
        return 1000 * self.now_ms + self._extra_us

    def ticks_ms(self) -> int:
        return (self._start_ticks + self.now_ms) % TICKS_PERIOD

    def ticks_add(self, ticks: int, ms: int) -> int:
        if not isinstance(ms, int):
            raise TypeError(f"the Pico counts whole milliseconds, not {ms!r}")
        if abs(ms) >= _HALF_PERIOD:
            raise OverflowError("the Pico can't count that many milliseconds")
        return (ticks + ms) % TICKS_PERIOD

    def ticks_diff(self, later: int, earlier: int) -> int:
        return (later - earlier + _HALF_PERIOD) % TICKS_PERIOD - _HALF_PERIOD


class PinError(Exception):
    """The code did something that would misbehave, or do harm, on a real board."""


class Gpio:
    """The mock pins of one chip. Call it as you would `machine.Pin`."""

    IN, OUT, PULL_UP, PULL_DOWN = 0, 1, 1, 2

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.pins: dict[int, Pin] = {}
        self.grounded: set[int] = set()  # pins that something outside holds low
        self.raised: set[int] = set()  # and those that something holds high
        self.pulled_down: set[int] = set()  # pins with a resistor to ground outside
        self.listeners: dict[int, Callable[[int], None]] = {}  # called at each write of a pin
        self.interrupts: dict[int, Callable[[int], None]] = {}  # called at a change from outside
        self.waves: dict[int, tuple[int, int]] = {}  # hertz and duty of each PWM
        self.knobs: dict[int, float] = {}  # how far each is turned, from 0 to 1
        self.readings: dict[int, int] = {}  # each knob's last reading
        self.owner = ""  # the path of the add-on that was run last,
        self.own: dict[int, str] = {}  # and what it has set each of its pins up as
        self.earlier: dict[int, str] = {}  # the same, of all the runs before
        self.sticks: dict[int, Stick] = {}  # the WS2812s, by their pins
        # The latest writes, as (milliseconds since power-up, pin number, level).
        self.history: deque[tuple[int, int, int]] = deque((), HISTORY_LENGTH)

    def __call__(
        self, number: int, mode: int, pull: int | None = None, value: int | None = None
    ) -> "Pin":
        """Set up a pin and return it. Raises PinError for a set-up that could misbehave on a real
        board."""
        if number not in range(30):
            raise PinError(f"the chip has no GP{number}")
        if number in self.pins:
            raise PinError(f"GP{number} is set up twice")
        if mode == self.IN and not pull and number not in self.pulled_down:
            raise PinError(f"GP{number} would float: an input needs its pull-up or pull-down")
        if mode == self.OUT and value is None:
            raise PinError(f"GP{number} would start at an unknown level: give it a value")
        pin = self.pins[number] = Pin(self, number, mode == self.OUT, pull)
        if value is not None:
            pin(value)
        return pin

    def set_owner(self, owner: str) -> None:
        """Record that the add-on at that path is now running, and has set up no pin yet."""
        if self.owner:
            self.earlier.update(self.own)
        self.owner, self.own = owner, {}

    def roles(self) -> dict[int, str]:
        """Return what each pin was last set up as, by any add-on."""
        return self.earlier | self.own if self.owner else {}

    def drive(self, number: int, level: int | None) -> None:
        """Hold a pin low or high from outside, or with None let it go."""
        pin = self.pins.get(number)
        before = pin() if pin else 0
        self.grounded.discard(number)
        self.raised.discard(number)
        if level == 0:
            self.grounded.add(number)
        elif level == 1:
            self.raised.add(number)
        if number in self.interrupts and pin and pin() != before:
            self.interrupts[number](pin())


class Pin:
    """A mock pin. As on the Pico, `pin()` reads its level and `pin(level)` sets it."""

    def __init__(
        self, gpio: Gpio, number: int, output: bool, pull: int | None = Gpio.PULL_UP
    ) -> None:
        self._gpio = gpio
        self.number = number
        self.set_up(output, pull)

    def set_up(self, output: bool, pull: int | None) -> None:
        self.output, self.pull = output, pull
        self._level = int(pull == Gpio.PULL_UP)  # until it is written, or held from outside

    def __call__(self, level: int | None = None) -> int:
        grounded = self.number in self._gpio.grounded
        if level is not None:
            if not self.output:
                raise PinError(f"GP{self.number} is an input, and can't be written")
            if level not in (0, 1):
                raise PinError(f"GP{self.number}: {level} is not a level")
            if level and grounded:
                raise PinError(f"GP{self.number} is driven high while held low: a short")
            self._level = level
            self._gpio.history.append((self._gpio.clock.now_ms, self.number, level))
            if self.number in self._gpio.listeners:
                self._gpio.listeners[self.number](level)
        if self.number in self._gpio.raised and not self.output:
            return 1
        return 0 if grounded else self._level
