"""Draws the schematic from left to right: the Pico, what it drives, and what that drives."""

from typing import Literal

import schemdraw
from schemdraw import elements as elm
from schemdraw.segments import SegmentPoly, SegmentText, SegmentType

from host_sim.circuit import parts
from host_sim.circuit.model import Circuit, Kind, Leg, Link, Part

Point = tuple[float, float]

_ROW = 1.3  # between one link and the next
_BOX_WIDTH, _LINK_WIDTH, _SYMBOL_WIDTH = 6.5, 7.0, 3.0
_RED, _GREEN = "#f28b82", "#81c995"
_SYMBOLS: dict[Kind, type[elm.Element2Term]] = {
    parts.RESISTOR: elm.Resistor,
    parts.LED: elm.LED,
    parts.BUTTON: elm.Button,
}


class _Sheet(schemdraw.Drawing):
    def text(
        self, at: Point, text: str, side: Literal["left", "center", "right"], size: float = 12
    ) -> None:
        at = at[0], at[1] - 0.08  # schemdraw centres text a little high
        self.shape(SegmentText(at, text, align=(side, "center"), fontsize=size))

    def box(self, x: float, y: float, width: float, height: float, fill: str) -> None:
        """Draw a filled rectangle whose top left corner is at x, y."""
        corners = [(x, y), (x + width, y), (x + width, y - height), (x, y - height)]
        self.shape(SegmentPoly(corners, fill=fill, zorder=1 if width < 1 else 0))

    def shape(self, segment: SegmentType) -> None:
        element = elm.Element()
        element.segments.append(segment)
        self.add(element.at((0, 0)).theta(0))

    def wire(self, left: float, right: float, y: float) -> None:
        self.add(elm.Line().endpoints((left, y), (right, y)))


def draw(circuit: Circuit) -> bytes:
    """Return a circuit's schematic, as an SVG file."""
    sheet = _Sheet(canvas="svg", show=False)
    sheet.config(fontsize=12, bgcolor="white", lw=1.5, margin=0.6)
    bottom = _part(sheet, circuit, circuit.pico, 0, 0, [])
    sheet.text(
        (0, bottom), "All that end at GND are joined, and so are all that end at 3V3.", "left"
    )
    # schemdraw writes a font name that SVG does not define, so some viewers would draw no labels.
    drawing = bytes(sheet.get_imagedata("svg"))
    return drawing.replace(b'font-family="sans"', b'font-family="sans-serif"') + b"\n"


def _part(
    sheet: _Sheet, circuit: Circuit, part: Part, left: float, top: float, inputs: list[Link]
) -> float:
    """Draw a part and all that it drives, and return the y of the first free row below."""
    right = left + _BOX_WIDTH
    for row, link in enumerate(inputs):
        sheet.text((left + 0.2, top - row * _ROW), _label(link.end), "left")

    y = top
    outputs = [one for one in circuit.links if one.start.part is part]
    while outputs := [one for one in outputs if not circuit.is_rail(one.start)]:
        target = outputs[0].end.part
        links = [outputs[0]]
        if target is not circuit.pico:
            links = [one for one in circuit.links if one.end.part is target]
        for row, link in enumerate(links):
            _link(sheet, circuit, link, right, y - row * _ROW)
        if target is circuit.pico:
            y -= _ROW
            for branch in (one for one in circuit.links if one.start.part in links[0].through):
                _branch(sheet, circuit, branch, right, y)
                y -= _ROW
        else:
            y = _part(sheet, circuit, target, right + _LINK_WIDTH, y, links)
        outputs = [one for one in outputs if one not in links]
    for rail in circuit.rails if part is circuit.pico else []:
        _link(sheet, circuit, Link(rail, (), rail), right, y)
        y -= _ROW

    bottom = min(y, top - len(inputs) * _ROW) + _ROW / 2
    fill = "#e3f2e6" if part is circuit.pico else "#eef1f8"
    sheet.box(left, top + _ROW / 2, _BOX_WIDTH, top + _ROW / 2 - bottom, fill)
    common = part.kind.wokwi_attrs.get("common")
    title = part.name + (f", common {common}" if common else "")
    sheet.text((left + _BOX_WIDTH / 2, bottom - 0.4), title[0].upper() + title[1:], "center", 14)
    if common:
        for segment in elm.intcircuits.sevensegdigit(
            top - 6, left + 3.4, decimal=True, segcolor=_RED
        ):
            sheet.shape(segment)
    for number, place in enumerate(part.lights, 1):  # the first is next to DIN
        x = left + 1.5 + 0.6 * place
        sheet.box(x, top + 0.25, 0.5, 0.5, _GREEN if number <= 4 else _RED)
        sheet.text((x + 0.25, top - 0.6), str(number), "center", 10)
    return bottom - 1.5 * _ROW


def _branch(sheet: _Sheet, circuit: Circuit, link: Link, left: float, y: float) -> None:
    """Draw a link that branches off between the two parts in the row above."""
    x = left + _SYMBOL_WIDTH
    sheet.add(elm.Dot().at((x, y + _ROW)))
    sheet.add(elm.Line().endpoints((x, y + _ROW), (x, y)))
    _parts_and_end(sheet, circuit, link, x, left + _LINK_WIDTH, y)


def _link(sheet: _Sheet, circuit: Circuit, link: Link, x: float, y: float) -> None:
    """Draw a link in one row: the label of its start, its parts, and its end."""
    right = x + _LINK_WIDTH
    if circuit.is_rail(link.start) and link.start != link.end:
        x = right - 1.5
        sheet.text((x - 0.15, y), link.start.name, "right")
    else:
        sheet.text((x - 0.2, y), _label(link.start), "right")
    _parts_and_end(sheet, circuit, link, x, right, y)


def _parts_and_end(
    sheet: _Sheet, circuit: Circuit, link: Link, x: float, right: float, y: float
) -> None:
    """Draw the symbols of a link's parts from `x`, and the wire on to its end."""
    width = _SYMBOL_WIDTH if len(link.through) < 3 else _LINK_WIDTH / 3
    for part in link.through:
        middle = x + width / 2
        sheet.add(_SYMBOLS.get(part.kind, elm.Crystal)().endpoints((x, y), (x + width, y)))
        if part.ohms:
            sheet.text((middle, y + 0.4), f"{part.ohms} Ω", "center", 10)
        else:
            sheet.text((middle + 0.75, y + 0.4), part.name.removeprefix("the "), "left", 10)
        if part.kind in (parts.LED, parts.BUZZER):
            sheet.text((middle - 0.7, y + 0.25), "+", "center")
        x += width
    sheet.wire(x, right, y)
    if circuit.is_rail(link.end):
        sheet.text((right + 0.15, y), link.end.name, "left")


def _label(leg: Leg) -> str:
    return f"{leg.name} (pin {leg.pin})" if leg.part.kind.span else leg.name
