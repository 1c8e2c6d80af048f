"""Defines what a circuit is made of: parts, their legs, and the links that join them."""

import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

RAILS = ("GND", "3V3")  # the Pico's legs that many parts share
# A board is built in these stages, and can be tried after each.
STAGES = POWER, LEDS, BUTTON, DIGIT, BUZZER = (
    "power",
    "the LEDs",
    "the button",
    "the digit",
    "the buzzer",
)


@dataclass(frozen=True, eq=False)
class Kind:
    """A kind of part, such as a resistor. A link passes through a two-legged part, and ends at
    others."""

    name: str  # as one would ask for it in a shop
    legs: tuple[str, ...]  # from pin 1 on
    wokwi: str = ""  # its type there, if Wokwi has it
    wokwi_legs: Mapping[str, str] = field(default_factory=dict)  # those that have other names
    wokwi_attrs: Mapping[str, str] = field(default_factory=dict)
    # Its two rows of legs are this many holes apart. With 0, it is joined by leads.
    span: int = 0
    overhang: tuple[float, float] = (0.45, 0.3)  # of its body past its legs: along, and across
    colour: str = "#333333"
    way_round: str = ""
    advice: str = ""
    limit_ma: float = 0  # for all of its outputs together
    # For a part that a board file can name: the leg for each of its pins, and those for power.
    inputs: tuple[str, ...] = ()
    power: tuple[tuple[str, str], ...] = ()  # each is the Pico's leg, and then its own


@dataclass(eq=False)
class Part:
    kind: Kind
    name: str  # no other part has it
    ohms: int = 0
    lights: tuple[int, ...] = ()  # on a stick: which of its own LEDs is LED 1, LED 2 and so on

    def __getitem__(self, leg: str) -> "Leg":
        return Leg(self, leg)


class Leg(NamedTuple):
    part: Part
    name: str

    @property
    def pin(self) -> int:
        """The leg's number on its part. For the Pico's many GND pins, that of the one beside
        VSYS."""
        pins = [pin for pin, name in enumerate(self.part.kind.legs, 1) if name == self.name]
        return pins[-1] if self.name == "GND" else pins[0]


class Link(NamedTuple):
    """A path from one leg to another, through two-legged parts that it enters by their first
    legs."""

    start: Leg
    through: tuple[Part, ...]
    end: Leg
    stage: str = POWER

    def joins(self) -> Iterator[tuple[Leg, Leg]]:
        """Yield each pair of legs that must be joined along the link."""
        inner = [part[leg] for part in self.through for leg in part.kind.legs]
        legs = [self.start, *inner, self.end]
        return zip(legs[::2], legs[1::2], strict=True)


class Load(NamedTuple):
    """A light or a buzzer, which draws current from an output or lets current into one."""

    output: Leg
    resistor: Part | None  # a light's, whose value is chosen for the whole board
    volts: float  # what is left to push the current
    fixed_ohms: int  # the buzzer's coil and resistors
    sunk: bool  # the current flows into the output

    def ma(self, light_ohms: int) -> float:
        """Return the current in milliamps, if a light's resistor has that many ohms."""
        return 1000 * self.volts / (light_ohms if self.resistor else self.fixed_ohms)


@dataclass
class Circuit:
    pico: Part
    links: list[Link] = field(default_factory=list)
    loads: list[Load] = field(default_factory=list)
    stage: str = POWER  # of the links that are added from now on

    def link(self, start: Leg, *through: Part, to: Leg) -> None:
        """Add a link from `start`, through some two-legged parts, to another leg."""
        self.links.append(Link(start, through, to, self.stage))

    def is_rail(self, leg: Leg) -> bool:
        """Return whether a leg is the Pico's GND or 3V3, which go to the breadboard's rails."""
        return leg.part is self.pico and leg.name in RAILS

    @property
    def parts(self) -> list[Part]:
        """Each part of the circuit once, with the Pico first."""
        each = ((link.start.part, *link.through, link.end.part) for link in self.links)
        return list(dict.fromkeys(itertools.chain([self.pico], *each)))

    @property
    def rails(self) -> list[Leg]:
        """The Pico's GND and 3V3 legs, if a link uses them."""
        used = {leg for link in self.links for leg in (link.start, link.end)}
        return [self.pico[name] for name in RAILS if self.pico[name] in used]
