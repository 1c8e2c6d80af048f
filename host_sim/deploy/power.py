"""What a board's lights draw, and so which resistors they need."""

import math
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from host_sim.deploy.pinout import LED_VOLTS, LIGHT_MA, LIMIT_MA, OHMS, SUPPLY_VOLTS, Wires
from rps.board import Board

_HC595_LIMIT_MA = 70
_BUZZER_MA = 2.6  # into its transistor's base: 3.3 V less 0.7, over 1000 ohms
_STICK_MA = 8 * 20  # one colour of each LED, at full brightness
_KIT_OHMS = (220, 330, 1000)


class _Load(NamedTuple):
    lights: int
    limit_ma: float
    where: str


def _loads(wires: Wires) -> list[_Load]:
    """The Pico has one limit for what its pins give, and another for what they take."""
    counts = {"leds": len(wires.leds), "segments": len(wires.segments)}
    direct = {key: 0 if key in wires.parts else count for key, count in counts.items()}
    taken = direct["segments"] if wires.supply else 0
    loads = [
        _Load(
            sum(direct.values()) - taken,
            LIMIT_MA - _BUZZER_MA * bool(wires.buzzer),
            "from the Pico's pins",
        ),
        _Load(taken, LIMIT_MA, "into the Pico's pins"),
        *[_Load(counts[key], _HC595_LIMIT_MA, "through a 74HC595") for key in wires.parts],
    ]
    return [load for load in loads if load.lights]


def usual_ohms(wires: Wires) -> int:
    """The resistor that the drawing shows. With half the lights, the Pico can give each more."""
    direct = [wire for wire in wires.leds + wires.segments if wire.signal.startswith("GP")]
    return OHMS if len(direct) > 8 else 330


def advice(board: Board) -> Iterator[str]:
    wires = Wires(board)
    ohms = usual_ohms(wires)
    light_ma = LIGHT_MA * OHMS / ohms
    yield f"With {ohms} ohms, each light draws about {light_ma:.1f} mA:"
    for lights, limit_ma, where in _loads(wires):
        drawn = f"{lights} lights draw {lights * light_ma:.0f} mA {where}"
        yield f"  {drawn}; {limit_ma:.0f} mA are allowed"

    millivolts = round(1000 * (SUPPLY_VOLTS - LED_VOLTS))
    smallest = max(math.ceil(millivolts * load.lights / load.limit_ma) for load in _loads(wires))
    yield f"The smallest safe resistor is {smallest} ohms. If your kit has"
    for kit in _KIT_OHMS:
        series = math.ceil(smallest / kit)
        fine = "fine, but dimmer" if kit > ohms else "fine"
        yield f"{kit:>6} ohms: " + (
            f"too small; put {series} in series for each light" if series > 1 else fine
        )

    notes = []
    if wires.parts.get("leds") == "ws2812":
        notes.append(
            "The stick takes its power from VSYS, which USB feeds, and needs no resistors: about "
            f"{_STICK_MA * board.parts['leds']['brightness'] / 100:.0f} mA of light at this "
            "brightness. VSYS is a little under 5 V, so the stick can read the Pico's 3.3 V signal."
        )
    if wires.buzzer:
        notes.append(
            "The buzzer takes its power from 3V3, through the transistor, since its coil may draw "
            "more than a pin can give. With no transistor, wire the pin through the 1000 ohm "
            "resistor to the buzzer's +, and its other leg to GND: that is safe, but quiet."
        )
    for text in notes:
        yield from ("", *textwrap.wrap(text, 88))
