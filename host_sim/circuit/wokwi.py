"""Writes a circuit as a project for the simulator Wokwi."""

import json
import re

from host_sim.circuit.model import Circuit, Leg, Part
from host_sim.common.console import UserError

_PROJECT = "[wokwi]\nversion = 1\nfirmware = 'pico-rps.uf2'\n"
_COLOURS = {"GND": "black", "3V3": "red", "VSYS": "orange"}
_LEFT_PX, _ROW_PX = 150, 105


def files(circuit: Circuit) -> dict[str, bytes]:
    """Return the contents of the project's files, by name. Raises UserError if Wokwi lacks a
    part."""
    for part in circuit.parts:
        if not part.kind.wokwi:
            raise UserError(f"Wokwi has no {part.kind.name}")
    diagram = {
        "version": 1,
        "author": "pico-rps",
        "editor": "wokwi",
        "parts": [_part(part, *place) for part, place in _places(circuit).items()],
        "connections": [
            [
                _leg(one),
                _leg(other),
                _COLOURS.get(one.name) or _COLOURS.get(other.name, "green"),
                [],
            ]
            for link in circuit.links
            for one, other in link.joins()
        ],
    }
    text = json.dumps(diagram, indent=2) + "\n"
    return {"diagram.json": text.encode(), "wokwi.toml": _PROJECT.encode()}


def _places(circuit: Circuit) -> dict[Part, tuple[int, int]]:
    """Return each part's position: the Pico on the left, and beside it a row for each kind of
    part."""
    rows: dict[str, list[Part]] = {}
    for part in circuit.parts[1:]:
        rows.setdefault(part.kind.wokwi, []).append(part)
    places = {circuit.pico: (0, 0)}
    for row, parts in enumerate(rows.values()):
        step_px = 120 if parts[0].kind.span else 65
        for column, part in enumerate(parts):
            places[part] = _LEFT_PX + column * step_px, row * _ROW_PX
    return places


def _part(part: Part, left: int, top: int) -> dict[str, object]:
    """Return a part's entry in diagram.json."""
    attrs = {"value": str(part.ohms)} if part.ohms else dict(part.kind.wokwi_attrs)
    return {"type": part.kind.wokwi, "id": _id(part), "left": left, "top": top, "attrs": attrs}


def _id(part: Part) -> str:
    return "_".join(re.findall(r"\w+", re.sub(r"^the |'s", "", part.name).lower()))


def _leg(leg: Leg) -> str:
    """Return a leg's name in diagram.json, such as "pico:GP0"."""
    return f"{_id(leg.part)}:{leg.part.kind.wokwi_legs.get(leg.name, leg.name)}"
