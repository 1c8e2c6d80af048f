"""Kept only for programs written against an earlier release. The sums are in _circuit/."""

from collections.abc import Iterator

from host_sim._circuit import budget, parts, tables
from host_sim.deploy.pinout import Wires
from rps.board import Board


def usual_ohms(wires: Wires) -> int:
    return budget.usual_ohms(parts.circuit_of(wires.board).loads)


def advice(board: Board) -> Iterator[str]:
    return tables.currents(parts.circuit_of(board))
