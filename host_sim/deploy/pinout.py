"""Kept only for programs written against an earlier release. The circuit is in _circuit/."""

from dataclasses import dataclass

from host_sim._circuit import pins
from rps.board import Board
from rps.protocols import PartSettings

HEADER, DIGIT, SEGMENTS, HC595 = pins.HEADER, pins.DIGIT, pins.SEGMENTS, pins.HC595
SUPPLY_VOLTS, LED_VOLTS, LIMIT_MA = pins.SUPPLY_VOLTS, pins.LED_VOLTS, pins.LIMIT_MA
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
