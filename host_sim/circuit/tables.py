"""Describes a circuit in text: where each wire goes, the parts to buy, and the current they
draw."""

import math
import textwrap
from collections import Counter
from collections.abc import Iterator

from host_sim.circuit import budget, parts, pins
from host_sim.circuit.model import Circuit, Leg, Link, Part
from rps.board import Board


def wires(circuit: Circuit) -> Iterator[str]:
    """Yield the lines of the table that says where each pin's wire goes."""
    if not circuit.links:
        yield "There is nothing to wire: BOOTSEL is the button, and 'rps watch' the display."
        return
    rows: dict[str, list[str]] = {}
    for link in circuit.links:
        start, destination = link.start, _destination(circuit, link)
        if circuit.is_rail(start):
            rows.setdefault("Rail  Goes to", []).append(f"{start.name:<4}  {destination}")
        elif start.part.kind is parts.BUTTON:
            rows[f"From {start.name} of the button, where its resistor ends:"] = [destination]
        else:
            heading = f"From {start.part.name}:\nName" if start.part is not circuit.pico else "Pico"
            rows.setdefault(f"{heading}  Pin  Goes to", []).append(_row(start, destination))
    rows["Pico  Pin  Goes to"] += [_row(rail, f"the {rail.name} rail") for rail in circuit.rails]
    for heading, lines in rows.items():
        yield from (heading, *lines, "")
    yield "With the chip facing you and the USB socket up, pin 1 is top left and pin 40 top right."
    yield "A rail is one of a breadboard's long rows. LED 1 is the leftmost."
    for part in {part.kind: part for part in circuit.parts[1:] if part.kind.span}.values():
        way = part.kind.way_round
        yield f"On {part.name}, with {way}, pins count anticlockwise from the bottom left."


def _row(start: Leg, destination: str) -> str:
    return f"{start.name:<4}  {start.pin:>3}  {destination}"


def _destination(circuit: Circuit, link: Link) -> str:
    """Return the words for a link's path after its start, as in "330 ohms, then the GND rail"."""
    end = link.end
    if circuit.is_rail(end):
        last = f"the {end.name} rail"
    else:
        last = f"{end.name} of {end.part.name}"
        if end.part.kind.span:
            last += f" (pin {end.pin})"
    text = ""
    for part in link.through:
        if part.ohms:
            text += f"{part.ohms} ohms, then "
        else:
            text += f"{part.kind.legs[0]} of {part.name}; {part.kind.legs[1]} to "
    return text + last


def free_pins(board: Board) -> str:
    """Return the line that lists the pins which a board leaves free."""
    free = [f"GP{number}" for number in pins.GP_NUMBERS if number not in board.pins]
    return f"Free for parts of your own: {' '.join(free)}" if free else "No pin is free."


def shopping(circuit: Circuit) -> Iterator[str]:
    """Yield the lines of the list of parts, with how many of each are needed."""
    yield "Parts"
    for name, count in Counter(map(_shop_name, circuit.parts)).items():
        yield f"{count:>4d}  {name}"
    if circuit.links:
        yield "   1  full-size breadboard, and jumper wires"


def _shop_name(part: Part) -> str:
    if not part.ohms:
        return part.kind.name
    four, five = (", ".join(budget.bands(part.ohms, count)) for count in (4, 5))
    return f"resistor of {part.ohms} ohms: {four}; or {five}"


def currents(circuit: Circuit) -> Iterator[str]:
    """Yield the lines about the current drawn and which resistors are safe, and any part's
    advice."""
    loads = circuit.loads
    if loads:
        yield "With everything on at once:"
    usual = budget.usual_ohms(loads)
    for (chip, sunk), group in budget.groups(loads).items():
        lights = len([load for load in group if load.resistor])
        what = [f"{lights} lights"] if lights else []
        if lights < len(group):
            what.append("the buzzer")
        drawn_ma = budget.drawn_ma(group, usual)
        way = "into" if sunk else "from"
        allowed = f"{chip.kind.limit_ma:.0f} mA are allowed"
        yield f"  {' and '.join(what)}: {drawn_ma:.0f} mA {way} {chip.name}; {allowed}"
    if any(load.output.part is circuit.pico for load in loads):
        yield f"That keeps {pins.MARGIN_MA} of the Pico's {pins.LIMIT_MA} mA for its flash chip."

    if any(load.resistor for load in loads):
        smallest = budget.smallest_ohms(loads)
        yield f"The smallest safe resistor is {smallest} ohms for each light. If your kit has"
        for ohms in budget.KIT_OHMS:
            if ohms < smallest:
                verdict = f"too small; put {math.ceil(smallest / ohms)} in series for each light"
            else:
                verdict = "fine, but dimmer" if ohms > usual else "fine"
            yield f"{ohms:>6} ohms: {verdict}"
    for advice in dict.fromkeys(part.kind.advice for part in circuit.parts if part.kind.advice):
        yield from ("", *textwrap.wrap(advice, 88))
