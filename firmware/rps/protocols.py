"""The shapes of things, for mypy and for readers. MicroPython has no `typing`, so the other
files import this one only under TYPE_CHECKING, and quote its names."""

from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any, Protocol, TypeVar

from rps.matchstring import Match

Result = TypeVar("Result")
Scene = Generator[int, int, Result]  # yields the button events it wants, and is sent what came
Frames = Iterable[tuple[int, int, int]]  # LEDs, digit, milliseconds
Mode = Callable[[Any], Scene[None]]  # it is called with the Stage
Effect = tuple[int, tuple[int, ...]]  # milliseconds a frame, and the LEDs of each frame
Effects = Iterator[Effect]
Tune = tuple[tuple[int, int], ...]  # notes, as hertz and milliseconds
Lines = Iterable[bytes]
Matches = Iterable[Match | None]
Chore = Callable[[], object]
Pin = Callable[[int], object]  # calling a pin sets its level
PinClass = Any  # machine.Pin, or a stand-in for it
Machine = Any  # the module `machine`, or a stand-in for it
Names = Any  # a dictionary of what a user's file defines, or one of those things
Entry = dict[str, Any]  # a round of a strategy's history
EntryClass = Callable[..., Entry]
Strategy = Callable[[list[Entry], str], object]


class Clock(Protocol):
    """MicroPython's `time`. Ticks wrap, so they are typed `object`: only ticks_diff subtracts."""

    def ticks_ms(self) -> object: ...
    def ticks_add(self, ticks: Any, ms: int, /) -> object: ...
    def ticks_diff(self, later: Any, earlier: Any, /) -> int: ...
    def sleep_ms(self, ms: int, /) -> None: ...


class Lights(Protocol):
    """A part that shows eight levels, the first in bit 0."""

    def show(self, levels: int) -> None: ...


class Panel(Protocol):
    """All that the loop knows of the hardware."""

    buzzer: Any  # None, or a parts.buzzer.Buzzer

    def pressed(self) -> bool: ...
    def show(self, leds: int, digit: int) -> None: ...
    def off(self) -> None: ...


class Opponent(Protocol):
    def choose(self) -> int: ...
    def observe(self, mine: int, theirs: int) -> None: ...
