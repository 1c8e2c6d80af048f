"""`rps wiring`: the pin table and the parts, for any board file."""

import argparse
from collections.abc import Iterator

from host_sim import bundle, output
from host_sim.console import UserError, printable
from host_sim.deploy import power
from host_sim.deploy.pinout import DIGIT, SUPPLY_PIN, Wire, Wires

_BANDS = {330: "orange, orange, brown", 680: "blue, grey, brown"}


def main(args: argparse.Namespace) -> int:
    board = bundle.load_board(args.board)
    wires = Wires(board)
    if args.output is not None:
        from host_sim.deploy import schematic  # schemdraw is slow to import

        if not args.output.lower().endswith(".svg"):
            raise UserError(f"can't write '{args.output}': the schematic's name must end in .svg")
        output.check(args.output, bundle.board_path(args.board))
        output.write(args.output, schematic.draw(wires))
    print(*_table(wires), "", *_parts(wires), "", *power.advice(board), sep="\n")
    if args.output is not None:
        print(f"\nThe schematic is in {printable(args.output)}.")
    return 0


def _table(wires: Wires) -> Iterator[str]:
    def digit_pin(name: str) -> int:
        return DIGIT.index(name) + 1

    lights = {
        "leds": [(wire, f"a resistor, then the long leg of {wire.part}") for wire in wires.leds],
        "segments": [
            (wire, f"a resistor, then segment {wire.part} (the digit's pin {digit_pin(wire.part)})")
            for wire in wires.segments
        ],
    }
    rows = []
    for key in lights:
        feed = [(wire, f"{wire.part} of {_name(wires, key)}") for wire in wires.feeds.get(key, [])]
        rows += feed or lights[key]
    if wires.buzzer:
        rows.append((wires.buzzer, "a 1000 ohm resistor, then the transistor's base"))
    pull_down = ", and through 10,000 ohms to GND" if wires.button_supply else ""
    rows.append((wires.button, f"one leg of the button{pull_down}"))

    common = f"the digit's common pin (its pin {digit_pin('com')})"
    opposite = "the button's diagonally opposite leg"
    supplied = [common] * bool(wires.supply) + [opposite] * bool(wires.button_supply)
    grounded = ["the LEDs' short legs"] * bool(wires.leds) + [opposite] * (not wires.button_supply)
    if wires.buzzer:
        supplied.append("the buzzer's + and the diode's band")
    rows += [(Wire("3V3", SUPPLY_PIN, ""), goal) for goal in supplied]
    rows += [(wires.ground, ", and ".join(grounded))] * bool(grounded)
    rows += [(wires.ground, common)] * (not wires.supply)
    rows += [(wires.ground, "the transistor's emitter")] * bool(wires.buzzer)

    yield from _rows("Pico", rows)
    if wires.buzzer:
        yield "The transistor's collector goes to the buzzer's other leg, and the diode's."
        yield ""
    for key in wires.parts:
        if lights[key]:
            yield f"From {_name(wires, key)} (pin 1 is left of its notch; count anticlockwise):"
            yield from _rows("Name", lights[key])
    yield "With the chip facing you and the USB socket up, pin 1 is top left and pin 40 top right."
    yield "LED 1 is the leftmost. The digit's pins are those of the usual 10-pin part."


def _name(wires: Wires, key: str) -> str:
    owner = "LEDs'" if key == "leds" else "digit's"
    return "the stick" if wires.parts[key] == "ws2812" else f"the {owner} 74HC595"


def _rows(heading: str, rows: list[tuple[Wire, str]]) -> Iterator[str]:
    yield f"{heading}  Pin  Goes to"
    for wire, goal in rows:
        yield f"{wire.signal:<4}  {wire.pin:>3}  {goal}"
    yield ""


def _parts(wires: Wires) -> Iterator[str]:
    kinds = list(wires.parts.values())
    ohms = power.usual_ohms(wires)
    yield "Parts"
    for count, part in (
        (1, "Raspberry Pi Pico with header pins, and a USB cable that carries data"),
        (len(wires.leds), "red LEDs, or an LED bar"),
        (kinds.count("ws2812"), "stick of eight WS2812 LEDs"),
        (1, f"red 0.56-inch 7-segment digit, common {'anode' if wires.supply else 'cathode'}"),
        (kinds.count("74hc595"), "74HC595 shift register"),
        (len(wires.leds + wires.segments), f"resistors of {ohms} ohms ({_BANDS[ohms]})"),
        (bool(wires.buzzer), "passive buzzer, NPN transistor (S8050), diode and 1000 ohm resistor"),
        (
            1,
            "push button"
            + (", and a 10,000 ohm resistor (4,700 on a Pico 2)" if wires.button_supply else ""),
        ),
        (1, "full-size breadboard, and jumper wires"),
    ):
        if count:
            yield f"{count:>4d}  {part}"
