"""Finds a hole on a full-size breadboard for every leg, and for both ends of every wire.

Distances are in holes, a tenth of an inch apart. Parts stand in one line across the middle gap.
"""

import contextlib
import itertools
import math
from typing import NamedTuple

from host_sim.circuit import model, parts
from host_sim.circuit.model import Circuit, Leg, Link, Part
from host_sim.common.console import UserError

COLUMNS = range(1, 64)
# A rail has ten groups of five holes.
RAIL_COLUMNS = [column for column in range(3, 62) if column % 6 != 2]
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
        """Whether the hole is above the middle gap."""
        return ROWS[self.row] < ROWS["e"]

    def __str__(self) -> str:
        return f"{self.row}{self.column}"


class Wire(NamedTuple):
    start: Hole
    end: Hole | Leg  # a leg of a part that lies beside the breadboard
    joins: tuple[str, str]  # what is at each end, such as GP0 and DS
    stage: str


class _FullError(Exception):
    """The parts don't fit on the breadboard with this spacing."""


class _Spacing(NamedTuple):
    """How closely the parts are packed on the breadboard."""

    gap: int  # free columns before each large part
    halves: bool  # there is a gap between the two halves of the LEDs
    tight: bool  # other resistors stand between the LEDs' own


_SPACINGS = [  # the roomiest first
    _Spacing(2, True, False),
    _Spacing(1, True, False),
    _Spacing(0, True, False),
    _Spacing(0, False, False),
    _Spacing(0, False, True),
]


class Layout:
    """The holes of each part and wire.

    From the left stand the Pico, any chips, the digit, the LEDs, the buzzer and the button. So the
    wires that must cross the middle gap do so near the Pico, clear of all that is watched or
    pressed. Past that, each wire keeps to one side, and only resistors cross.
    """

    def __init__(self, circuit: Circuit, spacing: _Spacing) -> None:
        self.holes: dict[Part, list[Hole]] = {}  # from pin 1 on
        self.wires: list[Wire] = []
        self._circuit = circuit
        self._spacing = spacing
        self._taken: set[Hole] = set()
        self._edge = 0.0  # the right-hand edge of the parts so far

        self._straddle(circuit.pico)
        self._edge += 0.5
        for part in circuit.parts:
            if part.kind.inputs and part.kind.span:
                self._edge += spacing.gap
                self._straddle(part)
        to_place = {stage: self._links_with_parts(stage) for stage in model.STAGES}
        if spacing.tight:
            free_columns = self._place_leds(to_place[model.LEDS])
            self._place_digit(to_place[model.DIGIT], free_columns)
        else:
            self._place_digit(to_place[model.DIGIT], [])
            self._place_leds(to_place[model.LEDS])
        for link in to_place[model.BUZZER]:
            self._place_buzzer(link)
        match to_place[model.BUTTON]:
            case [link]:
                self._place_button_to_ground(link)
            case [link, pull_down]:
                self._place_button_to_3v3(link, pull_down)

        for link in circuit.links:
            for one, other in link.joins():
                self._join(one, other, link.stage)
        self._feed_rails()

    def _links_with_parts(self, stage: str) -> list[Link]:
        """Return the links of a stage that pass through a part, such as a resistor."""
        return [link for link in self._circuit.links if link.stage == stage and link.through]

    def _take_columns(self, width: int, overhang: float, odd: bool = False) -> int:
        """Reserve the next `width` columns, and return the first. Raises _FullError."""
        first = math.ceil(self._edge + overhang)
        if odd and first % 2 == 0:
            first += 1
        self._edge = first + width - 1 + overhang
        if first + width - 1 not in COLUMNS:
            raise _FullError
        return first

    def _put(self, part: Part, *holes: Hole) -> None:
        """Put a part's legs into those holes."""
        self.holes[part] = list(holes)
        self._taken.update(holes)

    def _cover(self, left: float, right: float, top: float, bottom: float) -> None:
        """Mark the holes under a part's body as taken."""
        self._taken |= {
            Hole(row, column)
            for row, y in ROWS.items()
            for column in COLUMNS
            if left - _CLEARANCE < column < right + _CLEARANCE
            and top - _CLEARANCE < y < bottom + _CLEARANCE
        }

    def _straddle(self, part: Part) -> None:
        """Place a part with two rows of legs across the middle gap, with pin 1 at the bottom
        left."""
        along, across = part.kind.overhang
        low, high = _STRADDLE[part.kind.span]
        width = len(part.kind.legs) // 2
        columns = range(first := self._take_columns(width, along), first + width)
        self._put(part, *[Hole(low, n) for n in columns], *[Hole(high, n) for n in columns[::-1]])
        self._cover(first - along, columns[-1] + along, ROWS[high] - across, ROWS[low] + across)

    def _place_across_the_gap(self, resistor: Part, column: int, to_the_top: bool) -> None:
        """Place a resistor across the middle gap in that column, leading up or else down."""
        legs = [Hole("d", column), Hole("f", column)]
        self._put(resistor, *(legs if to_the_top else reversed(legs)))
        self._cover(column, column, ROWS["f"], ROWS["d"])

    def _place_digit(self, links: list[Link], spare_columns: list[int]) -> None:
        """Place the digit and its resistors.

        Each resistor ends on the side of its segment's leg. Any whose wire must first cross to the
        other side stands furthest from the digit.
        """
        if not links:
            return

        def ends_on_top(link: Link) -> bool:
            return link.end.pin > len(link.end.part.kind.legs) // 2

        self._edge += self._spacing.gap / 2
        for link in sorted(links, key=lambda one: self._hole_of(one.start).top != ends_on_top(one)):
            column = spare_columns.pop(0) if spare_columns else self._take_columns(1, 0.45)
            self._place_across_the_gap(link.through[0], column, ends_on_top(link))
        self._edge += self._spacing.gap
        self._straddle(links[0].end.part)
        self._edge += self._spacing.gap

    def _place_leds(self, links: list[Link]) -> list[int]:
        """Place the LEDs and their resistors, and return the free columns between them."""
        free_columns = []
        for number, link in enumerate(links):
            resistor, led = link.through
            if number == len(links) // 2 and self._spacing.halves:
                self._edge += 2
            # Every odd column has a hole in the rail.
            column = self._take_columns(1, 0.45, odd=True)
            self._place_across_the_gap(resistor, column, to_the_top=True)
            self._put(led, Hole("j", column), Hole("top -", column))
            free_columns.append(self._take_columns(1, 0.45))
        return free_columns

    def _place_buzzer(self, link: Link) -> None:
        """Place the buzzer and its two resistors.

        One resistor crosses the gap, the other lies along the outer row, and the buzzer crosses
        back.
        """
        first, second, buzzer = link.through
        from_the_top = self._hole_of(link.start).top
        column = self._take_columns(1, 0.45)
        self._place_across_the_gap(first, column, to_the_top=not from_the_top)
        self._edge += 1
        middle = self._take_columns(1, BUZZER_RADIUS)
        outer, near, far = ("a", "e", "f") if from_the_top else ("j", "f", "e")
        self._put(second, Hole(outer, column), Hole(outer, middle))
        self._put(buzzer, Hole(near, middle), Hole(far, middle))
        self._cover(middle - BUZZER_RADIUS, middle + BUZZER_RADIUS, ROWS["g"], ROWS["d"])

    def _place_button_to_ground(self, link: Link) -> None:
        """Place a button that leads to GND. Its resistor goes straight to the rail, and takes no
        column."""
        button, resistor = link.through
        self._edge += self._spacing.gap
        far = self._place_button(button, link)
        rail = self._take_rail_hole("GND", far.top, far.column)
        self._put(resistor, Hole("i" if far.top else "a", far.column), rail)

    def _place_button_to_3v3(self, link: Link, pull_down: Link) -> None:
        """Place a button that leads to 3V3, and its pull-down.

        Its own resistor lies along a row, clear of a finger, and ends in the button's column.
        """
        resistor, button = link.through
        from_the_top = self._hole_of(link.start).top
        self._place_across_the_gap(
            pull_down.through[0], self._take_columns(1, 0.45), to_the_top=not from_the_top
        )
        first = self._take_columns(1, 0.45)
        self._edge += 2
        self._place_button(button, link)
        row, last = "i" if from_the_top else "b", self.holes[button][0].column
        self._put(resistor, Hole(row, first), Hole(row, last))
        self._cover(first, last, ROWS[row], ROWS[row])

    def _place_button(self, button: Part, link: Link) -> Hole:
        """Place the button across the gap, and return the hole of the leg that leads on to a
        rail."""
        column = self._take_columns(3, 0.2)
        # Its two legs in one column are joined inside it. Only the top has a rail for 3V3.
        near, far = ("f", "e") if self._hole_of(link.start).top else ("e", "f")
        to_rail = "f" if link.end.name == "3V3" else far
        [unused] = {"e", "f"} - {to_rail}
        legs = [(near, column), (to_rail, column + 2), (far, column), (unused, column + 2)]
        self._put(button, *[Hole(*leg) for leg in legs])
        self._cover(column, column + 2, ROWS["f"], ROWS["e"])
        return Hole(to_rail, column + 2)

    def _hole_of(self, leg: Leg) -> Hole:
        return self.holes[leg.part][leg.pin - 1]

    def _take_hole_beside(self, hole: Hole) -> Hole:
        """Take and return the outermost free hole that the breadboard joins to this one."""
        rows = "jihgf" if hole.top else "abcde"
        free = next(one for row in rows if (one := Hole(row, hole.column)) not in self._taken)
        self._taken.add(free)
        return free

    def _take_rail_hole(self, name: str, top: bool, near: int) -> Hole:
        """Take and return the free hole of a rail that is nearest to that column."""
        row = f"{'top' if top else 'bottom'} {_SIGNS[name]}"
        holes = [Hole(row, column) for column in RAIL_COLUMNS]
        free = min(set(holes) - self._taken, key=lambda one: (abs(one.column - near), one.column))
        self._taken.add(free)
        return free

    def _join(self, one: Leg, other: Leg, stage: str) -> None:
        """Add the wire that joins two legs, unless the breadboard joins them already."""
        if self._circuit.is_rail(other):
            one, other = other, one
        joins = _name_in_a_step(one), _name_in_a_step(other)
        if other.part not in self.holes:  # it has leads
            if self._circuit.is_rail(one):
                start = self._take_rail_hole(one.name, False, COLUMNS[0])
            else:
                start = self._take_hole_beside(self._hole_of(one))
            self.wires.append(Wire(start, other, joins, stage))
            return

        hole = self._hole_of(other)
        if not self._circuit.is_rail(one):
            first = self._hole_of(one)
            if (first.top, first.column) != (hole.top, hole.column):
                self.wires.append(
                    Wire(self._take_hole_beside(first), self._take_hole_beside(hole), joins, stage)
                )
        elif len(hole.row) == 1:  # else the leg itself stands in the rail
            top = hole.top or one.name == "3V3"  # only the top has a rail for that
            if top and not hole.top:  # a digit has a common leg on each side
                legs = zip(other.part.kind.legs, self.holes[other.part], strict=False)
                hole = next((its for name, its in legs if name == other.name and its.top), hole)
            rail = self._take_rail_hole(one.name, top, hole.column)
            self.wires.append(Wire(rail, self._take_hole_beside(hole), joins, stage))

    def _feed_rails(self) -> None:
        """Join each rail that is used to the Pico, which has GND on both sides and 3V3 on top."""
        ends = [end for wire in self.wires for end in wire[:2] if isinstance(end, Hole)]
        used = {hole.row for hole in itertools.chain(ends, *self.holes.values())}
        feeds = []
        for name, rail, pin in (
            ("GND", "top -", 38),
            ("GND", "bottom -", 13),
            ("3V3", "top +", 36),
        ):
            if rail in used:
                hole = self._take_hole_beside(self.holes[self._circuit.pico][pin - 1])
                end = self._take_rail_hole(name, hole.top, hole.column)
                feeds.append(Wire(hole, end, (name, "its rail"), model.POWER))
        self.wires[:0] = feeds


def _name_in_a_step(leg: Leg) -> str:
    """Return what the guide's steps call a leg."""
    part = leg.part
    if part.kind in (parts.RESISTOR, parts.BUTTON, parts.BUZZER):
        return part.name
    return f"the digit's {leg.name}" if "com" in part.kind.legs else leg.name


def of(circuit: Circuit) -> Layout:
    """Return the roomiest layout in which a circuit fits. Raises UserError if none does."""
    for spacing in _SPACINGS:
        with contextlib.suppress(_FullError):
            return Layout(circuit, spacing)
    raise UserError(
        "these parts won't fit on one full-size breadboard: use a stick for the LEDs, or leave "
        "one part out; or wire two breadboards from the table"
    )
