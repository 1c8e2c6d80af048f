"""Writes the build guide's text: its stages, their steps, and what should happen after each."""

import itertools
from typing import NamedTuple

from host_sim.circuit import model, parts
from host_sim.circuit.layout import Hole, Layout, Wire
from host_sim.circuit.model import Circuit, Part
from rps.board import Board

_POWER = {"GND": ("black", "#111111"), "3V3": ("red", "#d81e1e"), "VSYS": ("red", "#d81e1e")}
_SIGNALS = {
    "blue": "#1560d8",
    "yellow": "#e6c200",
    "green": "#149633",
    "orange": "#f57c00",
    "purple": "#8e30c9",
    "white": "#ffffff",
    "brown": "#80491f",
    "grey": "#8c8c8c",
}
_NO_WIRE = "#dddddd"


class Step(NamedTuple):
    number: int
    text: str
    colour: str
    wire: Wire | None


class Stage(NamedTuple):
    title: str
    steps: list[Step]
    expected: str


def stages(board: Board, circuit: Circuit, plan: Layout) -> list[Stage]:
    """Return the guide's stages, each with its parts first and then its wires. Empty ones are left
    out."""
    numbers = itertools.count(1)
    # Each side takes the colours in turn, so that neighbours differ.
    colours = {top: itertools.cycle(_SIGNALS.items()) for top in (True, False)}
    found: list[Stage] = []
    for stage in model.STAGES:
        steps = []
        for part in _parts_of(stage, circuit):
            if part in plan.holes:
                steps.append(
                    Step(next(numbers), _placing_text(part, plan.holes[part]), _NO_WIRE, None)
                )
        for wire in plan.wires:
            if wire.stage == stage:
                name, colour = _POWER.get(wire.joins[0]) or next(colours[wire.start.top])
                steps.append(Step(next(numbers), _wiring_text(wire, name), colour, wire))
        if steps:
            found.append(
                Stage(f"Stage {len(found) + 1}: {stage}", steps, _expected_result(stage, board))
            )
    return found


def _parts_of(stage: str, circuit: Circuit) -> list[Part]:
    """Return the parts to place in a stage, in that order."""
    if stage == model.POWER:
        return [circuit.pico]
    links = [link for link in circuit.links if link.stage == stage]
    # The large parts first, since the rest are found by them.
    found = [link.end.part for link in links] + [part for link in links for part in link.through]
    return [part for part in dict.fromkeys(found) if part is not circuit.pico]


def _placing_text(part: Part, holes: list[Hole]) -> str:
    name, kind = part.name[0].upper() + part.name[1:], part.kind
    if kind.span:
        return f"{name}, {kind.way_round}: pin 1 in {holes[0]}, pin {len(holes)} in {holes[-1]}."
    if part.ohms:
        return f"{name}, {part.ohms} ohms, either way round: {holes[0]} and {holes[1]}."
    if kind is parts.BUTTON:
        return f"{name}, across the gap: {', '.join(map(str, holes[:3]))} and {holes[3]}."
    return f"{name}: {kind.legs[0]} in {holes[0]}, {kind.legs[1]} in {holes[1]}."


def _wiring_text(wire: Wire, colour: str) -> str:
    joins = " to ".join(wire.joins)
    if isinstance(wire.end, Hole):
        return f"{colour.capitalize()} wire: {wire.start} to {wire.end} ({joins})."
    end = f"{wire.end.name} of {wire.end.part.name}"
    return f"{colour.capitalize()} lead: {wire.start} to {end} ({joins})."


def _expected_result(stage: str, board: Board) -> str:
    """Return how to try the board after a stage, and what should then happen."""
    if board.button is None:
        self_test = "Plug it in, and hold BOOTSEL while rps watch starts."
    else:
        self_test = "Hold the button as you plug it in."
    if stage == model.POWER:
        return "Plug it in. The Pico's own LED stays dark, and rps watch shows the game."
    if stage == model.LEDS:
        return "Plug it in. The LEDs part and close again, over and over."
    if stage == model.BUTTON and board.leds:
        return f"{self_test} The LEDs light one at a time, from LED 1 on."
    if stage == model.BUTTON:
        return "Plug it in, and run rps watch. Its button goes down when yours does."
    if stage == model.DIGIT:
        return f"{self_test} After 4 s each segment lights in turn, and then r, P and S."
    return f"{self_test} The buzzer plays three rising notes."
