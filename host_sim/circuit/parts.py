"""Describes each kind of part, and joins a board file's parts into a circuit."""

import dataclasses

from host_sim.circuit import budget, model
from host_sim.circuit.model import Circuit, Kind, Leg, Part
from host_sim.circuit.pins import DIGIT, HC595, HEADER, LIMIT_MA, MARGIN_MA, SEGMENTS
from host_sim.common.console import UserError
from rps.board import Board
from rps.protocols import PartSettings

PICO = Kind(
    "Raspberry Pi Pico with header pins, and a USB cable that carries data",
    HEADER,
    "wokwi-pi-pico",
    {"GND": "GND.8"},
    span=7,
    overhang=(0.55, 0.6),
    colour="#1b7a43",
    way_round="chip up, USB socket to the left",
    limit_ma=LIMIT_MA - MARGIN_MA,
)
RESISTOR = Kind("resistor", ("1", "2"), "wokwi-resistor")
LED = Kind(
    "red LED, 3 mm: larger ones won't fit side by side",
    ("long leg", "short leg"),
    "wokwi-led",
    {"long leg": "A", "short leg": "C"},
    {"color": "red"},
    advice="An LED bar will do for the LEDs. Its side with the printing is usually the long legs; "
    "if it stays dark, turn it round.",
)
BUTTON = Kind(
    "push button, 6 mm",
    ("one leg", "the diagonally opposite leg"),
    "wokwi-pushbutton",
    {"one leg": "1.l", "the diagonally opposite leg": "2.r"},
    {"color": "green", "key": " "},
)
BUZZER = Kind(
    "passive buzzer",
    ("+ leg", "other leg"),
    "wokwi-buzzer",
    {"+ leg": "2", "other leg": "1"},
    advice="A passive buzzer usually shows a green circuit board between its legs, and an active "
    "one is sealed. To be sure, join it to 3V3 and GND through 220 ohms: a passive one only "
    "clicks. Never leave its resistors out, since its coil may have just 16 ohms.",
)
CATHODE_DIGIT = Kind(
    "red 0.56-inch 7-segment digit, common cathode",
    DIGIT,
    "wokwi-7segment",
    {name: name.upper() for name in SEGMENTS} | {"com": "COM.1"},
    {"common": "cathode"},
    span=6,
    overhang=(0.5, 0.75),
    colour="#1c1c1c",
    way_round="its point at the bottom right",
)
ANODE_DIGIT = dataclasses.replace(
    CATHODE_DIGIT,
    name="red 0.56-inch 7-segment digit, common anode",
    wokwi_attrs={"common": "anode"},
)
REGISTER = Kind(
    "74HC595 shift register",
    HC595,
    "wokwi-74hc595",
    span=3,
    overhang=(0.4, -0.25),
    way_round="its notch to the left",
    limit_ma=70,
    inputs=("DS", "STCP", "SHCP"),
    power=(("3V3", "VCC"), ("3V3", "MR"), ("GND", "GND"), ("GND", "OE")),
)
STICK = Kind(
    "stick or ring of eight WS2812 LEDs, and three leads that fit it",
    ("DIN", "5V", "GND"),
    "wokwi-led-strip",
    {"5V": "VDD", "GND": "VSS"},
    {"pixels": "8"},
    way_round="at the end marked DIN or IN, where a ring may say S, V and G",
    advice="The stick takes its power from VSYS, and needs no resistors. The Pico's 3.3 V signal "
    "is marginal for it. If it flickers, put a silicon diode (1N4001 or 1N4007) into its 5V lead, "
    "with the band towards the stick: on that lower supply it reads 3.3 V well.",
    inputs=("DIN",),
    power=(("VSYS", "5V"), ("GND", "GND")),
)
PULL_DOWN_OHMS = 1000  # a Pico 2 needs 8,200 or less (erratum RP2350-E9), and kits have this one

# By their names in a board file. A chip's outputs are its legs Q0 to Q7.
KINDS = {
    "74hc595": REGISTER,
    "ws2812": STICK,
}


def _add_part(circuit: Circuit, settings: PartSettings, owner: str) -> list[Leg]:
    """Join a board file's stick or register to the Pico, and return its outputs that need
    lights."""
    name, outputs = settings["part"], settings["outputs"]
    if name not in KINDS:
        raise UserError(f"the part {name} needs a row in KINDS, in host_sim/circuit/parts.py")
    kind = KINDS[name]
    if kind is STICK:
        part, legs = Part(kind, "the stick", lights=tuple(outputs)), []
    else:
        part = Part(kind, f"the {owner} {name.upper()}")
        legs = [part[f"Q{output}"] for output in outputs]
    signals = zip([f"GP{number}" for number in settings["pins"]], kind.inputs, strict=True)
    for source, leg in (*signals, *kind.power):
        circuit.link(circuit.pico[source], to=part[leg])
    return legs


def circuit_of(board: Board) -> Circuit:
    """Return the circuit for a board file, with its resistors' values chosen."""
    pico = Part(PICO, "the Pico")
    circuit = Circuit(pico)
    ground, supply = pico["GND"], pico["3V3"]

    def outputs(key: str, numbers: list[int], owner: str) -> list[Leg]:
        if settings := board.parts.get(key):
            return _add_part(circuit, settings, owner)
        return [pico[f"GP{number}"] for number in numbers]

    def resistor(owner: str) -> Part:
        return Part(RESISTOR, f"{owner}'s resistor")

    circuit.stage = model.LEDS
    for number, output in enumerate(outputs("leds", board.leds, "LEDs'"), 1):
        led, its_resistor = Part(LED, f"LED {number}"), resistor(f"LED {number}")
        circuit.loads.append(budget.light(output, its_resistor))
        circuit.link(output, its_resistor, led, to=ground)

    circuit.stage = model.DIGIT
    digit = Part(ANODE_DIGIT if board.common_anode else CATHODE_DIGIT, "the digit")
    for name, output in zip(SEGMENTS, outputs("segments", board.segments, "digit's"), strict=False):
        its_resistor = resistor(f"segment {name}")
        circuit.loads.append(budget.light(output, its_resistor, board.common_anode))
        circuit.link(output, its_resistor, to=digit[name])
    if board.segments:
        circuit.link(supply if board.common_anode else ground, to=digit["com"])

    circuit.stage = model.BUZZER
    if board.buzzer is not None:
        output = pico[f"GP{board.buzzer}"]
        first, second = (
            Part(RESISTOR, f"the buzzer's {which} resistor", ohms)
            for which, ohms in zip(("first", "second"), budget.BUZZER_OHMS, strict=True)
        )
        circuit.loads.append(budget.buzzer(output))
        circuit.link(output, first, second, Part(BUZZER, "the buzzer"), to=ground)

    budget.choose_resistors(circuit.loads)
    circuit.stage = model.BUTTON
    if board.button is not None:
        _join_the_button(circuit, pico[f"GP{board.button}"], board.pressed_high)
    return circuit


def _join_the_button(circuit: Circuit, pin: Leg, pressed_high: bool) -> None:
    """Join the button to its pin through a resistor, and add a pull-down if it leads to 3V3.

    The resistor keeps a press harmless even if some code drives the pin. It has the largest value
    that the board needs anyway.
    """
    ground, supply = circuit.pico["GND"], circuit.pico["3V3"]
    ohms = max(part.ohms for part in circuit.parts) or max(budget.KIT_OHMS)
    resistor, button = Part(RESISTOR, "the button's resistor", ohms), Part(BUTTON, "the button")
    if not pressed_high:
        circuit.link(pin, button, resistor, to=ground)
        return
    # No current of the pull-down's may pass through that resistor, or the two would halve a press.
    circuit.link(pin, resistor, button, to=supply)
    pull_down = Part(RESISTOR, "the pull-down resistor", PULL_DOWN_OHMS)
    circuit.link(button[BUTTON.legs[0]], pull_down, to=ground)
