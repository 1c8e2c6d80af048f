"""Draws the build guide as one page: the parts, the breadboard from above, and the steps in
stages."""

import textwrap
from collections.abc import Iterator

from host_sim.circuit import layout, parts, shapes, steps, svg, tables
from host_sim.circuit.layout import Hole
from host_sim.circuit.routes import Routes
from host_sim.circuit.steps import Stage, Step
from host_sim.circuit.svg import Point
from rps.board import Board

_WITH_A_RING = ("freenove",)  # boards whose eight WS2812s form a ring
_BEFORE_YOU_START = (
    "Put the game on the Pico first. Unplug it before each stage, and try it after.",
    "The five holes of a column on one side of the middle gap are joined. So is each long rail.",
    'A rail\'s hole is named by the nearest column: "top -23" is in the top blue rail. If your '
    "rails lie the other way round, go by their colours.",
    "If a rail's coloured line breaks in the middle, so does the rail: bridge the gap with a wire.",
    "Lead long wires round the edge, as drawn, to keep them off the lights and the button.",
)
_LEFT, _WIDTH, _COLUMN_WIDTH = -4, 71, 34
_PALE = ("#ffffff", "#e6c200", "#dddddd", "#f57c00")  # colours that need a black number
_PROMISE_LETTERS = 84


def draw(board: Board, name: str) -> bytes:
    """Return the build guide for a board, as an SVG file."""
    circuit = parts.circuit_of(board)
    plan = layout.of(circuit)
    routes = Routes(plan.wires)
    strips = [part for part in circuit.parts if part not in plan.holes]  # one at most
    is_a_ring = name in _WITH_A_RING
    for strip in strips:
        strip.name = "the ring" if is_a_ring else strip.name
    stages = steps.stages(board, circuit, plan)

    shopping = [" × ".join(line.split(maxsplit=1)) for line in tables.shopping(circuit)][1:]
    top = routes.top - len(shopping) - 4.5
    drawn = [svg.text((-1, top + 1.6), f"The board {name}", 1.2, side="start")]
    drawn += _lines(shopping, top + 3.2)

    drawn += shapes.breadboard()
    for part, holes in plan.holes.items():
        drawn += shapes.part(part, holes)
    y = routes.bottom + 2
    pads = 2.0, y + shapes.STRIP_HEIGHT / 2
    for strip in strips:
        drawn += shapes.ring(strip, pads) if is_a_ring else shapes.stick(strip, pads)
        y += shapes.STRIP_HEIGHT + 1
    wires, badges = _wires([step for stage in stages for step in stage.steps], routes, pads)
    resistors = [holes for part, holes in plan.holes.items() if part.ohms]
    drawn += [*wires, *shapes.column_numbers(resistors), *badges]

    drawn += _lines(list(_BEFORE_YOU_START), y)
    y += len(_BEFORE_YOU_START) + 1
    bottom = y
    for column, some in enumerate(_two_columns(stages)):
        lines = [line for stage in some for line in _stage_lines(stage)]
        drawn += [
            _stage_line(line, (column * _COLUMN_WIDTH, y + row)) for row, line in enumerate(lines)
        ]
        bottom = max(bottom, y + len(lines))
    return svg.page((_LEFT, top), _WIDTH, bottom - top, drawn)


def _lines(lines: list[str], y: float) -> list[str]:
    """Return the shapes of some lines of text, one under another from `y`."""
    return [svg.text((-1, y + row), line, 0.66, side="start") for row, line in enumerate(lines)]


def _wires(every_step: list[Step], routes: Routes, pads: Point) -> tuple[list[str], list[str]]:
    """Return the shapes of the wires, and those of the numbered badges at their ends."""
    wires, badges = [], []
    for step in every_step:
        if not step.wire:
            continue
        end = step.wire.end
        if isinstance(end, Hole):
            points = routes.of(step.wire)
        else:
            points = routes.of_lead(step.wire, shapes.pad(end.pin, pads), end.pin - 1)
        wires.append(svg.line(points, "#444444", 0.3, 'class="wire"'))
        wires.append(svg.line(points, step.colour, 0.22))
        badges += [_badge(points[0], step), _badge(points[-1], step)]
    return wires, badges


def _badge(at: Point, step: Step) -> str:
    """Return the shape of a step's number, on a disc of its wire's colour."""
    ink = "black" if step.colour in _PALE else "white"
    disc = svg.dots([at], "#444444", 0.9) + svg.dots([at], step.colour, 0.8)
    return disc + svg.text(at, str(step.number), 0.5, ink)


def _two_columns(stages: list[Stage]) -> tuple[list[Stage], list[Stage]]:
    """Split the stages into two columns, so that the longer is as short as can be."""

    def length(some: list[Stage]) -> int:
        return sum(len(stage.steps) + 3 for stage in some)

    cuts = [(stages[:count], stages[count:]) for count in range(1, len(stages) + 1)]
    return min(cuts, key=lambda cut: max(map(length, cut)))


def _stage_lines(stage: Stage) -> Iterator[Step | tuple[str, str]]:
    """Yield a stage's lines. Each is a Step, or else some text and its kind."""
    yield stage.title, "stage"
    yield from stage.steps
    for line in textwrap.wrap(stage.expected, _PROMISE_LETTERS):
        yield line, "promise"
    yield "", "gap"


def _stage_line(line: Step | tuple[str, str], at: Point) -> str:
    """Return the shape of one line of a stage, drawn at that point."""
    x, y = at
    if isinstance(line, Step):
        words = svg.text((x + 0.3, y), line.text, 0.62, side="start", more='class="step"')
        return _badge((x - 0.5, y), line) + words
    text, kind = line
    size, colour = (0.8, "black") if kind == "stage" else (0.62, "#0b6b2b")
    return svg.text((x - 1, y), text, size, colour, "start", f'class="{kind}" font-weight="bold"')
