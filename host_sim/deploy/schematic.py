"""Kept only for programs written against an earlier release. The drawing is in _circuit/."""

from host_sim._circuit import parts, schematic
from host_sim.deploy.pinout import Wires

Point = schematic.Point


def draw(wires: Wires) -> bytes:
    return schematic.draw(parts.circuit_of(wires.board))
