"""Where the pins are on a Pico, a digit and a 74HC595, and what they can give."""

from dataclasses import dataclass

from rps.board import Board
from rps.protocols import PartSettings

# The Pico's pins 1 to 40: down the left side from the USB socket, then up the right.
HEADER = (
    *("GP0", "GP1", "GND", "GP2", "GP3", "GP4", "GP5", "GND", "GP6", "GP7"),
    *("GP8", "GP9", "GND", "GP10", "GP11", "GP12", "GP13", "GND", "GP14", "GP15"),
    *("GP16", "GP17", "GND", "GP18", "GP19", "GP20", "GP21", "GND", "GP22", "RUN"),
    *("GP26", "GP27", "AGND", "GP28", "VREF", "3V3", "3V3_EN", "GND", "VSYS", "VBUS"),
)

# The usual digit's pins 1 to 10: left to right along the bottom, then back along the top.
DIGIT = ("e", "d", "com", "c", "dp", "b", "a", "com", "f", "g")
SEGMENTS = ("a", "b", "c", "d", "e", "f", "g", "dp")

SUPPLY_VOLTS = 3.3
LED_VOLTS = 1.8  # a red LED at a low current; other colours drop more, and draw less
LIMIT_MA = 50  # for all of the RP2040's pins together

# The 74HC595's pins 1 to 16: anticlockwise from the left of its notch, with the notch up.
HC595 = (
    *("Q1", "Q2", "Q3", "Q4", "Q5", "Q6", "Q7", "GND"),
    *("Q7S", "MR", "SHCP", "STCP", "OE", "DS", "Q0", "VCC"),
)


# Kept only for programs written against an earlier release. `rps wiring` uses none of it.
GROUND_PIN, SUPPLY_PIN = 38, 36
OHMS = 680
LIGHT_MA = 1000 * (SUPPLY_VOLTS - LED_VOLTS) / OHMS
_PART_INPUTS = {"74hc595": ("DS", "STCP", "SHCP"), "ws2812": ("DIN",)}  # in the order of its pins
_PART_POWER = {
    "74hc595": (("3V3", "VCC"), ("3V3", "MR"), ("GND", "GND"), ("GND", "OE")),
    "ws2812": (("VSYS", "5V"), ("GND", "GND")),
}


@dataclass
class Wire:
    signal: str  # what the Pico, or a 74HC595, calls the pin
    pin: int  # its place there
    part: str

    def __str__(self) -> str:
        return f"{self.signal} (pin {self.pin})"


class Wires:
    """`leds` and `segments` come from the Pico, or from the 74HC595 that `parts` has for them."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.parts: dict[str, str] = {key: part["part"] for key, part in board.parts.items()}
        self.feeds = {key: _feed(part) for key, part in board.parts.items()}  # Pico to part
        self.leds = self._lights("leds", board.leds, [f"LED {n}" for n in range(1, 9)])
        self.segments = self._lights("segments", board.segments, list(SEGMENTS))
        self.button = None if board.button is None else _from_pico(f"GP{board.button}", "button")
        self.button_supply = _from_pico("3V3", "button") if board.pressed_high else None
        self.buzzer = None if board.buzzer is None else _from_pico(f"GP{board.buzzer}", "buzzer")
        self.ground = _from_pico("GND", "ground")
        self.supply = _from_pico("3V3", "digit's com") if board.common_anode else None

    def _lights(self, key: str, numbers: list[int], names: list[str]) -> list[Wire]:
        pairs = list(zip(numbers, names, strict=False))
        if key not in self.parts:
            return [_from_pico(f"GP{number}", name) for number, name in pairs]
        if self.parts[key] == "74hc595":
            return [Wire(f"Q{n}", HC595.index(f"Q{n}") + 1, name) for n, name in pairs]
        return []  # a stick's are built in


def _feed(part: PartSettings) -> list[Wire]:
    kind = part["part"]
    signals = zip([f"GP{number}" for number in part["pins"]], _PART_INPUTS[kind], strict=True)
    return [
        _from_pico(signal, f"{name} (pin {HC595.index(name) + 1})" if kind == "74hc595" else name)
        for signal, name in (*signals, *_PART_POWER[kind])
    ]


def _from_pico(signal: str, part: str) -> Wire:
    return Wire(signal, GROUND_PIN if signal == "GND" else HEADER.index(signal) + 1, part)
