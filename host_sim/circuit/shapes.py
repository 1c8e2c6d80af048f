"""Draws the breadboard and each part from above, as SVG shapes."""

import math
from collections.abc import Iterator

from host_sim.circuit import budget, layout, parts, svg
from host_sim.circuit.layout import COLUMNS, RAIL_COLUMNS, ROWS, Hole
from host_sim.circuit.model import Part
from host_sim.circuit.routes import point_of
from host_sim.circuit.svg import Point

_PLASTIC, _LEG = "#f3f1ea", "#999999"
_SEGMENTS = "M-.9-2h1.8M1.1-1.8v1.6M1.1.2v1.6M-.9 2h1.8M-1.1.2v1.6M-1.1-1.8v1.6M-.9 0h1.8M1.8 2h.01"
_LED_WIDTH = 1.3  # 3 mm, and a little for its rim
_RING_RADIUS = 2.6
STRIP_HEIGHT = 8  # the room that a stick or a ring needs below the breadboard


def breadboard() -> Iterator[str]:
    yield svg.box((-0.8, -1.3), (64.8, 18.3), _PLASTIC, 'stroke="#b9b5a8" stroke-width=".06"')
    yield svg.box((-0.8, 8.1), (64.8, 8.9), "#dedbd0")
    for row, y in ROWS.items():
        if len(row) > 1:
            colour, line_y = ("#d81e1e", y - 0.65) if "+" in row else ("#1560d8", y + 0.65)
            yield svg.line([(2, line_y), (62, line_y)], colour, 0.08)
            yield from (svg.text((x, y), row[-1], 1, colour) for x in (0.5, 63.5))
        else:
            yield from (svg.text((x, y), row, 0.6, "#555555") for x in (-0.2, 64.2))
        columns = COLUMNS if len(row) == 1 else RAIL_COLUMNS
        yield svg.dots([(x, y) for x in columns], "#77746b", 0.3)


def column_numbers(resistors: list[list[Hole]]) -> Iterator[str]:
    """Draw the numbers of the columns, but not where one would cover a resistor's bands.

    They come last, so that no wire or leg hides one.
    """
    for y in (2.25, 14.75):
        covered = set()
        for one, other in resistors:
            if min(ROWS[one.row], ROWS[other.row]) < y < max(ROWS[one.row], ROWS[other.row]):
                covered |= {one.column, other.column}
        columns = [x for x in COLUMNS if x not in covered]
        yield svg.dots([(x, y) for x in columns], _PLASTIC, 0.58)
        yield from (svg.text((x, y), str(x), 0.42, "#333333") for x in columns)


def part(one: Part, holes: list[Hole]) -> Iterator[str]:
    """Yield the shapes of a part that stands in those holes."""
    legs = [point_of(hole) for hole in holes]
    xs, ys = zip(*legs, strict=True)
    x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    if one.ohms:
        yield svg.line(legs, _LEG, 0.14)
        turn = round(math.degrees(math.atan2(xs[0] - xs[1], ys[1] - ys[0]))) % 180  # from upright
        yield f'<g transform="translate({x:g} {y:g}) rotate({turn})">{_resistor(one.ohms)}</g>'
    elif one.kind is parts.LED:
        yield svg.line(legs, _LEG, 0.2)
        yield svg.dots(legs[:1], "#c9b458", 0.36)
        dome = x, min(ys) + 0.2  # over its short leg, and so clear of the column's number
        yield svg.dots([dome], "#e53935", _LED_WIDTH, 'class="led"')
        yield svg.text(dome, one.name.split()[1], 0.75, "white")
        yield svg.text((x, max(ys) + 0.5), "long", 0.45)
        return
    elif one.kind is parts.BUZZER:
        yield svg.dots([(x, y)], "#222222", 2 * layout.BUZZER_RADIUS)
        yield svg.text((x + 0.7, ys[0]), "+", 1, "white") + svg.text((x, y), "buzzer", 0.6, "white")
    elif one.kind is parts.BUTTON:
        yield svg.box((x - 1.2, y - 1.2), (x + 1.2, y + 1.2), "#9a9a9a")
        yield svg.dots([(x, y)], "#222222", 1.4)
    else:
        along, across = one.kind.overhang
        corner = min(xs) - along, min(ys) - across
        yield svg.box(corner, (max(xs) + along, max(ys) + across), one.kind.colour)
        yield from _markings(one, holes, (x, y), corner[0])
    yield svg.dots(legs, "#c9b458", 0.36)


def _resistor(ohms: int) -> str:
    """Return the shapes of an upright resistor with its bands, centred on 0, 0."""
    drawn = svg.line([(0, -0.9), (0, 0.9)], "#d9c39a", 0.75)
    for place, colour in enumerate(budget.bands(ohms, 4)):
        colour = colour.replace("brown", "saddlebrown")  # the plain one looks red
        top = -0.85 + 0.45 * place
        drawn += svg.box((-0.37, top), (0.37, top + 0.25), colour)
    return drawn


def _markings(one: Part, holes: list[Hole], middle: Point, left: float) -> Iterator[str]:
    """Yield the shapes on top of a digit, a Pico or a chip: its segments, socket, notch or
    labels."""
    x, y = middle
    if "com" in one.kind.legs:
        yield svg.path(_SEGMENTS, "#e8d9d6", 0.36, f'transform="translate({x:g} {y:g})"')
        return
    if one.kind is parts.PICO:
        yield svg.box((left - 0.55, y - 1.5), (left + 1.85, y + 1.5), "#c4c4c4")
        yield svg.text((left + 0.65, y), "USB", 0.6)
        for name, hole in zip(one.kind.legs, holes, strict=True):
            place = hole.column, ROWS[hole.row] + (0.45 if hole.top else -0.45)
            turn = f'transform="rotate(-90 {place[0]} {place[1]:g})"'
            yield svg.text(place, name, 0.42, "white", "end" if hole.top else "start", turn)
    else:
        yield svg.dots([(left + 0.1, y)], _PLASTIC, 0.7)  # its notch
    yield svg.text(middle, one.name, 0.62, "white")


def pad(pin: int, middle: Point) -> Point:
    """Return the point where a lead joins that pin of a stick or a ring, whose middle pad is at
    `middle`."""
    return middle[0], middle[1] + pin - 2


def stick(one: Part, pads: Point) -> Iterator[str]:
    """Yield the SVG shapes of an LED stick whose solder pads are at the point `pads`."""
    x, y = pads
    yield svg.box((x - 0.7, y - 1.6), (x + 19.5, y + 1.6), "#222222")
    yield from _pad_names(list(one.kind.legs), pads)
    for number, place in enumerate(one.lights, 1):
        yield _pixel(number, (x + 3.8 + 2 * place, y))
    notes = ["Go by the marks on your stick, whose pads may be in another order."]
    yield from _notes([*notes, f"Join it {one.kind.way_round}."], (x + 20.3, y - 0.5))


def ring(one: Part, pads: Point) -> Iterator[str]:
    """Yield the SVG shapes of an LED ring whose solder pads are at the point `pads`."""
    x, y = pads
    centre_x = x + 7.2
    yield svg.box((x - 0.7, y - 1.6), (centre_x, y + 1.6), "#222222")
    yield svg.dots([(centre_x, y)], "#222222", 7.8) + svg.dots([(centre_x, y)], "white", 2.8)
    yield from _pad_names(["S (DIN)", "V (5V)", "G (GND)"], pads)
    for number, place in enumerate(one.lights, 1):
        turned = (place + 0.5) * math.tau / 8  # clockwise, from the bottom
        across, down = -math.sin(turned), math.cos(turned)
        yield _pixel(number, (centre_x + _RING_RADIUS * across, y + _RING_RADIUS * down))
    notes = [
        "Join the three pins marked IN, wherever they are on your ring.",
        "Once it lights, turn the ring until its green half, LEDs 1 to 4, is on your left.",
        "If LED 1 is then at the top, your ring runs the other way round, and that is fine.",
    ]
    yield from _notes(notes, (centre_x + 4.8, y - 1))


def _pad_names(names: list[str], pads: Point) -> Iterator[str]:
    """Yield an SVG label for each of a part's solder pads."""
    for pin, name in enumerate(names, 1):
        x, y = pad(pin, pads)
        yield svg.text((x + 0.7, y), name, 0.55, "white", "start")


def _pixel(number: int, middle: Point) -> str:
    """Return the shape of one numbered LED of a stick or a ring."""
    x, y = middle
    colour = "#81c995" if number <= 4 else "#f28b82"
    return svg.box((x - 0.7, y - 0.7), (x + 0.7, y + 0.7), colour) + svg.text(
        middle, str(number), 0.8
    )


def _notes(lines: list[str], start: Point) -> Iterator[str]:
    """Yield the shapes of some lines of text, one under another."""
    for number, line in enumerate(lines):
        yield svg.text((start[0], start[1] + number), line, 0.62, side="start")
