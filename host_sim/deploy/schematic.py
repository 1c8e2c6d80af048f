"""Draws the circuit, and under it where to find each pin on the real parts."""

from typing import Literal

import schemdraw
from schemdraw import elements as elm
from schemdraw.segments import SegmentCircle, SegmentPoly, SegmentText, SegmentType

from host_sim.deploy import power
from host_sim.deploy.pinout import DIGIT, HEADER, SUPPLY_PIN, Wire, Wires

Point = tuple[float, float]

_PICO_WIDTH = 6.5
_ROW = 1.3  # between one LED's wire and the next
_USED, _SPARE = "#b3261e", "#8a8a8a"


class _Sheet(schemdraw.Drawing):
    def text(
        self,
        at: Point,
        text: str,
        side: Literal["left", "center", "right"] = "center",
        colour: str = "black",
        size: float = 12,
    ) -> None:
        at = at[0], at[1] - 0.08  # schemdraw centres text a little high
        self.shape(SegmentText(at, text, align=(side, "center"), color=colour, fontsize=size))

    def box(self, corner: Point, width: float, height: float, fill: str) -> None:
        """`corner` is the top left."""
        x, y = corner
        corners = [(x, y), (x + width, y), (x + width, y - height), (x, y - height)]
        self.shape(SegmentPoly(corners, fill=fill, zorder=0))

    def shape(self, segment: SegmentType) -> None:
        element = elm.Element()
        element.segments.append(segment)
        self.add(element.at((0, 0)).theta(0))

    def wire(self, *points: Point) -> None:
        for start, end in zip(points, points[1:], strict=False):
            self.add(elm.Line().endpoints(start, end))


def draw(wires: Wires) -> bytes:
    sheet = _Sheet(canvas="svg", show=False)
    sheet.config(fontsize=12, bgcolor="white", lw=1.5, margin=0.6)
    rows = 15 if wires.buzzer else 11 if wires.button_supply else 10
    sheet.box((0, 1), _PICO_WIDTH, rows * _ROW + 1, "#e3f2e6")
    sheet.text((_PICO_WIDTH / 2, 1.5), "Raspberry Pi Pico", size=14)
    _button(sheet, wires, _leds(sheet, wires))
    _digit(sheet, wires)
    if wires.buzzer:
        _buzzer(sheet, wires.buzzer, wires.ground)
    _pico_pins(sheet, wires, -2.5, -rows * _ROW - 3.5)
    _part_pins(sheet, wires, 10.5, -rows * _ROW - 4.5)
    return bytes(sheet.get_imagedata("svg")) + b"\n"


def _label(sheet: _Sheet, edge: float, outward: int, row: float, text: object) -> Point:
    """Name a pin just inside a box's edge, and return where its wire starts."""
    sheet.text((edge - 0.2 * outward, -row * _ROW), str(text), "left" if outward < 0 else "right")
    return edge, -row * _ROW


def _source(sheet: _Sheet, wires: Wires, key: str, edge: float, outward: int) -> float:
    """Draw the part for `key`, if it has one. Returns the edge from which its lights are wired."""
    if key not in wires.parts:
        return edge
    stick = wires.parts[key] == "ws2812"
    near, far = edge + 1.5 * outward, edge + (10 if stick else 7.5) * outward
    sheet.box((min(near, far), 0.7), abs(far - near), (3 if stick else 8) * _ROW, "#eef1f8")
    sheet.text(((near + far) / 2, 1.2), "WS2812 stick" if stick else "74HC595", size=14)
    for row, wire in enumerate(wires.feeds[key]):
        sheet.wire(
            _label(sheet, edge, outward, row, wire), _label(sheet, near, -outward, row, wire.part)
        )
    for led in range(8 * stick):
        sheet.box((far + 0.4 + 0.8 * led, -1), 0.6, 0.6, "#f28b82" if led < 4 else "#81c995")
    return far


def _leds(sheet: _Sheet, wires: Wires) -> float:
    """Returns where the ground rail runs."""
    edge = _source(sheet, wires, "leds", 0, -1)
    rail = edge - 7 if wires.leds else -7
    for row, wire in enumerate(wires.leds):
        _, y = start = _label(sheet, edge, -1, row, wire)
        _resistor(sheet, (edge - 3, y), start, power.usual_ohms(wires))
        sheet.add(elm.LED().endpoints((edge - 3, y), (rail, y)).flip().fill("#f28b82"))
        sheet.text((edge - 4.3, y + 0.25), "+")
        sheet.wire((rail, y), (rail, y - _ROW))
        if row:
            sheet.add(elm.Dot().at((rail, y)))
        sheet.text((rail - 0.3, y), wire.part + ("" if row else " (leftmost)"), "right")
    return rail


def _button(sheet: _Sheet, wires: Wires, rail: float) -> None:
    _, y = start = _label(sheet, 0, -1, 8, wires.button_supply or wires.button)
    sheet.add(elm.Button().endpoints((-3, y), start))
    sheet.text((-1.5, y - 0.4), "button", size=10)
    if wires.button_supply:
        _, y = start = _label(sheet, 0, -1, 9, wires.button)
        sheet.wire((-3, y + _ROW), (-3, y), start)
        sheet.add(elm.Dot().at((-3, y)))
        _resistor(sheet, (rail, y), (-3, y), 10_000)
        if wires.leds:
            sheet.wire((rail, y + _ROW), (rail, y))
    else:
        sheet.wire((-3, y), (rail, y))
    _, ground = start = _label(sheet, 0, -1, 9 + bool(wires.button_supply), wires.ground)
    sheet.wire(start, (rail, ground), (rail, y))
    sheet.add(elm.Dot().at((rail, y)))
    sheet.add(elm.Dot().at((rail, ground)))
    sheet.add(elm.Ground().at((rail, ground)))


def _digit(sheet: _Sheet, wires: Wires) -> None:
    edge = _source(sheet, wires, "segments", _PICO_WIDTH, 1)
    left = edge + 3.5
    sheet.box((left, 1), 5.5, 10 * _ROW + 0.4, "#fdf1f0")
    kind = "anode" if wires.supply else "cathode"
    sheet.text((left + 2.75, 1.5), f"Digit, common {kind}", size=14)
    _face(sheet, left + 2.9, -6)

    def leg(row: int, name: str) -> Point:
        return _label(sheet, left, -1, row, f"{name} (pin {DIGIT.index(name) + 1})")

    for row, wire in enumerate(wires.segments):
        _resistor(
            sheet, _label(sheet, edge, 1, row, wire), leg(row, wire.part), power.usual_ohms(wires)
        )
    sheet.wire(_label(sheet, _PICO_WIDTH, 1, 9, wires.supply or wires.ground), leg(9, "com"))


def _buzzer(sheet: _Sheet, signal: Wire, ground: Wire) -> None:
    start = _label(sheet, _PICO_WIDTH, 1, 13, signal)
    base = start[0] + 3.5, start[1]
    _resistor(sheet, start, base, 1000)
    npn = sheet.add(elm.BjtNpn(circle=True).at(base).theta(0))
    x, low = npn.absanchors["collector"]
    sheet.text((x + 0.6, base[1]), "NPN, such as S8050", "left")
    _, y = start = _label(sheet, _PICO_WIDTH, 1, 14, ground)
    sheet.wire(start, (x, y), npn.absanchors["emitter"])

    _, high = start = _label(sheet, _PICO_WIDTH, 1, 10.3, Wire("3V3", SUPPLY_PIN, ""))
    low += 0.3
    middle = x + 2.5, (high + low) / 2
    sheet.wire(npn.absanchors["collector"], (x, low), (x + 2.5, low), (x + 2.5, high), start)
    sheet.add(elm.Diode().endpoints((x, low), (x, high)))
    sheet.shape(SegmentCircle(middle, 0.55, fill="#dddddd", zorder=3))
    sheet.text((x + 2.85, middle[1] + 0.85), "+")
    sheet.text((x + 3.3, middle[1]), "passive buzzer", "left")
    for y in (low, high):
        sheet.add(elm.Dot().at((x, y)))


def _resistor(sheet: _Sheet, start: Point, end: Point, ohms: int) -> None:
    sheet.add(elm.Resistor().endpoints(start, end))
    sheet.text(((start[0] + end[0]) / 2, start[1] + 0.5), f"{ohms:,} Ω", size=10)


def _face(sheet: _Sheet, left: float, bottom: float) -> None:
    for segment in elm.intcircuits.sevensegdigit(bottom, left, decimal=True, segcolor="#f28b82"):
        sheet.shape(segment)


def _pico_pins(sheet: _Sheet, wires: Wires, left: float, top: float) -> None:
    width, pitch = 5.0, 0.55
    every = [*wires.leds, wires.button, wires.buzzer, wires.ground]
    uses = {wire.pin: wire.part for wire in every if wire and wire.signal[0] == "G"}
    uses |= {wire.pin: f"segment {wire.part}" for wire in wires.segments if wire.signal[0] == "G"}
    for key, feed in wires.feeds.items():
        owner = "stick" if wires.parts[key] == "ws2812" else "74HC595"
        uses = {wire.pin: f"{owner} {wire.part.split()[0]}" for wire in feed} | uses
    if wires.supply or wires.button_supply or wires.buzzer or SUPPLY_PIN in uses:
        uses[SUPPLY_PIN] = "supply"
    sheet.text(
        (left + width / 2, top + 1.3), "The Pico's pins, from the side with the chip", size=14
    )
    sheet.box((left, top), width, 21 * pitch, "#e3f2e6")
    sheet.box((left + 1.8, top + 0.4), 1.4, 0.7, "#dddddd")
    sheet.text((left + width / 2, top + 0.05), "USB")
    for pin, signal in enumerate(HEADER, 1):
        x, inward = (left, 1) if pin <= 20 else (left + width, -1)
        y = top - pitch * min(pin, 41 - pin)
        colour = _USED if pin in uses else _SPARE
        sheet.shape(SegmentCircle((x, y), 0.13, color=colour, fill=colour, zorder=3))
        sheet.text((x + 0.45 * inward, y), str(pin), size=10, colour=colour)
        sheet.text((x + 0.85 * inward, y), signal, "left" if inward > 0 else "right", colour, 10)
        if pin in uses:
            sheet.text((x - 0.3 * inward, y), uses[pin], "right" if inward > 0 else "left", size=11)


def _part_pins(sheet: _Sheet, wires: Wires, left: float, top: float) -> None:
    width, height = 4.5, 4.6
    sheet.text((left + width / 2, top + 2.3), "The usual digit, from the front", size=14)
    sheet.box((left, top), width, height, "#fdf1f0")
    _face(sheet, left + 1.2, top - 3.8)
    for pin, name in enumerate(DIGIT, 1):
        x = left + 0.9 * min(pin, 11 - pin) - 0.45
        y, outward = (top - height, -1) if pin <= 5 else (top, 1)
        sheet.wire((x, y), (x, y + 0.4 * outward))
        sheet.text((x, y + 0.7 * outward), str(pin), colour=_USED)
        sheet.text((x, y + 1.2 * outward), name)
    for row, line in enumerate(
        (
            "Either com pin will do. Check your digit's data sheet.",
            "An LED's long leg is +, and faces its resistor."
            if wires.leds
            else "The stick's DIN end is LED 1: put it on the player's left.",
            "On a four-legged button, use diagonally opposite legs.",
            "All of the Pico's GND pins are joined: use any.",
            *["A 74HC595's pin 1 is left of its notch; count anticlockwise."]
            * ("74hc595" in wires.parts.values()),
        )
    ):
        sheet.text((left - 3.6, top - height - 3 - 0.7 * row), line, "left")
