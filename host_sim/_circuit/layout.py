"""Finds a hole on a full-size breadboard for every leg, and for both ends of every wire.

Distances are in holes, a tenth of an inch apart. Parts stand in one line across the middle gap.
"""

import contextlib
import itertools
import math
from typing import NamedTuple

from host_sim._circuit import parts
from host_sim._circuit.model import Circuit, Leg, Link, Part
from host_sim.console import UserError

COLUMNS = range(1, 64)
RAIL_COLUMNS = [column for column in range(3, 62) if column % 6 != 2]  # in tens of five
ROWS = {"top +": 0, "top -": 1, "j": 3, "i": 4, "h": 5, "g": 6, "f": 7}
ROWS |= {"e": 10, "d": 11, "c": 12, "b": 13, "a": 14, "bottom +": 16, "bottom -": 17}
BUZZER_RADIUS = 2.4
_STRADDLE = {3: ("e", "f"), 6: ("d", "h"), 7: ("c", "h")}  # the rows for legs that far apart
_SIGNS = {"GND": "-", "3V3": "+"}
_CLEARANCE = 0.3  # a hole this near a part's body can't be reached


class Hole(NamedTuple):
    row: str
    column: int

    @property
    def top(self) -> bool:
        return ROWS[self.row] < ROWS["e"]

    def __str__(self) -> str:
        return f"{self.row}{self.column}"


class Wire(NamedTuple):
    start: Hole
    end: Hole | Leg  # a leg of a part that lies beside the breadboard
    carries: str  # the name of the leg that it comes from, or of its rail


class _FullError(Exception):
    pass


class Layout:
    def __init__(self, circuit: Circuit, gap: int, tight: bool) -> None:
        """Large parts have `gap` free columns before them. If `tight`, other resistors stand
        between the LEDs' own."""
        self.holes: dict[Part, list[Hole]] = {}  # from pin 1 on
        self.wires: list[Wire] = []
        self._circuit = circuit
        self._tight = tight
        self._taken: set[Hole] = set()
        self._edge = 0.0  # of the parts so far
        self._spare: list[int] = []  # columns between LEDs

        self._straddle(circuit.pico)
        self._edge += 0.5
        for target, links in itertools.groupby(circuit.links, lambda link: link.end.part):
            for link in links:
                self._place(link)
            if target.kind.span and target not in self.holes:
                self._edge += gap
                self._straddle(target)
        for link in circuit.links:
            for one, other in link.joins():
                self._join(one, other)
        self._feed_rails()

    def _columns(self, width: int, overhang: float, odd: bool = False) -> int:
        """Take that many columns, and return the first."""
        first = math.ceil(self._edge + overhang)
        if odd and first % 2 == 0:
            first += 1
        self._edge = first + width - 1 + overhang
        if first + width - 1 not in COLUMNS:
            raise _FullError
        return first

    def _put(self, part: Part, *holes: Hole) -> None:
        self.holes[part] = list(holes)
        self._taken.update(holes)

    def _cover(self, left: float, right: float, top: float, bottom: float) -> None:
        self._taken |= {
            Hole(row, column)
            for row, y in ROWS.items()
            for column in COLUMNS
            if left - _CLEARANCE < column < right + _CLEARANCE
            and top - _CLEARANCE < y < bottom + _CLEARANCE
        }

    def _straddle(self, part: Part) -> None:
        """Pin 1 is at the bottom left, and the rest follow anticlockwise."""
        along, across = part.kind.overhang
        low, high = _STRADDLE[part.kind.span]
        width = len(part.kind.legs) // 2
        columns = range(first := self._columns(width, along), first + width)
        self._put(part, *[Hole(low, n) for n in columns], *[Hole(high, n) for n in columns[::-1]])
        self._cover(first - along, columns[-1] + along, ROWS[high] - across, ROWS[low] + across)

    def _place(self, link: Link) -> None:
        """The two-legged parts of a link. A resistor carries it over the middle gap."""
        kinds = [part.kind for part in link.through]
        if kinds == [parts.BUTTON]:
            column = self._columns(3, 0.2)
            legs = [
                Hole("e", column),
                Hole("f", column + 2),
                Hole("f", column),
                Hole("e", column + 2),
            ]
            if self._hole_of(link.start).top:
                legs = legs[2:] + legs[:2]
            self._put(link.through[0], *legs)
            self._cover(column, column + 2, ROWS["f"], ROWS["e"])
        elif kinds == [parts.RESISTOR, parts.LED]:
            column = self._columns(1, 0.45, odd=True)  # every odd column has its hole in the rail
            self._put(link.through[0], Hole("d", column), Hole("f", column))
            self._put(link.through[1], Hole("j", column), Hole("top -", column))
            self._cover(column, column, ROWS["f"], ROWS["d"])
            self._spare.append(self._columns(1, 0.45))
        elif kinds == [parts.RESISTOR, parts.BUZZER]:
            column = self._columns(4, BUZZER_RADIUS - 1.5)
            self._put(link.through[0], Hole("d", column), Hole("f", column))
            self._put(link.through[1], Hole("i", column), Hole("i", column + 3))
            self._cover(column, column, ROWS["f"], ROWS["d"])
            self._cover(column - 0.9, column + 3.9, ROWS["i"] - BUZZER_RADIUS, ROWS["g"])
        elif kinds:
            column = self._spare.pop(0) if self._tight and self._spare else self._columns(1, 0.45)
            legs = [Hole("d", column), Hole("f", column)]
            self._put(link.through[0], *(legs[::-1] if self._hole_of(link.start).top else legs))
            self._cover(column, column, ROWS["f"], ROWS["d"])

    def _hole_of(self, leg: Leg) -> Hole:
        return self.holes[leg.part][leg.pin - 1]

    def _beside(self, hole: Hole) -> Hole:
        """Take a free hole that the breadboard joins to this one, as far out as there is."""
        rows = "jihgf" if hole.top else "abcde"
        free = next(one for row in rows if (one := Hole(row, hole.column)) not in self._taken)
        self._taken.add(free)
        return free

    def _on_rail(self, name: str, top: bool, near: int) -> Hole:
        row = f"{'top' if top else 'bottom'} {_SIGNS[name]}"
        holes = [Hole(row, column) for column in RAIL_COLUMNS]
        free = min(set(holes) - self._taken, key=lambda one: (abs(one.column - near), one.column))
        self._taken.add(free)
        return free

    def _join(self, one: Leg, other: Leg) -> None:
        if self._circuit.is_rail(other):
            one, other = other, one
        if other.part not in self.holes:  # it has leads
            if self._circuit.is_rail(one):
                start = self._on_rail(one.name, False, COLUMNS[0])
            else:
                start = self._beside(self._hole_of(one))
            self.wires.append(Wire(start, other, one.name))
            return
        hole = self._hole_of(other)
        if not self._circuit.is_rail(one):
            first = self._hole_of(one)
            if (first.top, first.column) != (hole.top, hole.column):
                self.wires.append(Wire(self._beside(first), self._beside(hole), one.name))
        elif len(hole.row) == 1:  # else the leg itself stands in the rail
            rail = self._on_rail(one.name, hole.top, hole.column)
            self.wires.append(Wire(rail, self._beside(hole), one.name))

    def _feed_rails(self) -> None:
        """Join each rail that is used to the Pico, which has GND on both sides and 3V3 on one."""
        ends = [end for wire in self.wires for end in wire[:2] if isinstance(end, Hole)]
        used = {hole.row for hole in itertools.chain(ends, *self.holes.values())}
        pins = self.holes[self._circuit.pico]
        feeds = []
        for name, top, pin in (("GND", True, 38), ("GND", False, 13), ("3V3", True, 36)):
            sides = ("top", "bottom") if name == "3V3" else ("top" if top else "bottom",)
            if any(f"{side} {_SIGNS[name]}" in used for side in sides):
                hole = self._beside(pins[pin - 1])
                feeds.append(Wire(hole, self._on_rail(name, top, hole.column), name))
        if "bottom +" in used:
            ends_of_rails = [self._on_rail("3V3", top, COLUMNS[-1]) for top in (True, False)]
            feeds.append(Wire(ends_of_rails[0], ends_of_rails[1], "3V3"))
        self.wires[:0] = feeds


def of(circuit: Circuit) -> Layout:
    for gap, tight in ((2, False), (0, False), (0, True)):
        with contextlib.suppress(_FullError):
            return Layout(circuit, gap, tight)
    raise UserError(
        "these parts won't fit on one full-size breadboard: use a stick for the LEDs, or leave "
        "one part out; or wire two breadboards from the table"
    )
