"""Draws a layout as it looks from above, with a numbered step for each part and each wire."""

import itertools
from collections.abc import Iterator
from html import escape

from host_sim._circuit import budget, layout, parts
from host_sim._circuit.layout import COLUMNS, RAIL_COLUMNS, ROWS, Hole, Wire
from host_sim._circuit.model import Circuit, Part

Point = tuple[float, float]

_PX = 22  # to a hole
_POWER = {"GND": ("black", "#111111"), "3V3": ("red", "#d81e1e"), "VSYS": ("red", "#d81e1e")}
_SIGNALS = (
    *(("blue", "#1560d8"), ("yellow", "#e6c200"), ("green", "#149633"), ("orange", "#f57c00")),
    *(("purple", "#8e30c9"), ("white", "#ffffff"), ("brown", "#80491f"), ("grey", "#8c8c8c")),
)
_BEFORE_YOU_START = (
    "Unplug the Pico first. The five holes of a column on one side of the middle gap are joined, "
    "and so is each long rail.",
    'A rail\'s hole is named by the nearest column: "top -23" is in the top blue rail. If your '
    "rails lie the other way round, go by their colours.",
    "If a rail's coloured line breaks in the middle, so does the rail: bridge the gap with a wire.",
)
_STICK_AT = (6.0, 22.0)
_STEPS_Y, _LINE = 28.5, 1.0
_SEGMENTS = "M-.9-2h1.8M1.1-1.8v1.6M1.1.2v1.6M-.9 2h1.8M-1.1.2v1.6M-1.1-1.8v1.6M-.9 0h1.8M1.8 2h.01"


def draw(circuit: Circuit) -> bytes:
    plan = layout.of(circuit)
    shapes = list(_board())
    steps, badges = [], []
    for part in sorted(plan.holes, key=lambda part: plan.holes[part][0].column):
        shapes += _part(part, plan.holes[part])
        steps.append((_placing(part, plan.holes[part]), ""))
    for part in circuit.parts:
        if part not in plan.holes:
            shapes += _stick(part)

    signals = {top: itertools.cycle(_SIGNALS) for top in (True, False)}  # so that neighbours differ
    for wire in plan.wires:
        name, colour = _POWER.get(wire.carries) or next(signals[wire.start.top])
        steps.append((_wiring(wire, name), colour))
        shapes += _wire(wire, colour)
        badges += [_badge(end, len(steps), colour) for end in _ends(wire)]

    rows = (len(steps) + 1) // 2
    for line, text in enumerate(_BEFORE_YOU_START):
        shapes.append(_text((-1, _STEPS_Y - 4 + line * _LINE), text, 0.66, side="start"))
    for index, (text, colour) in enumerate(steps):
        x, y = 33 * (index // rows), _STEPS_Y + index % rows * _LINE
        shapes.append(_badge((x - 0.5, y), index + 1, colour or "#dddddd"))
        shapes.append(_text((x + 0.3, y), text, 0.62, side="start", more='class="step"'))
    left, top, width, height = -3, -6, 70, _STEPS_Y + rows * _LINE + 7
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * _PX}" height="{height * _PX:g}" '
        f'viewBox="{left} {top} {width} {height:g}" font-family="sans-serif" '
        'stroke-linecap="round">\n'
        + "\n".join([_box((left, top), (left + width, top + height), "white"), *shapes, *badges])
        + "\n</svg>\n"
    ).encode()


def _placing(part: Part, holes: list[Hole]) -> str:
    name, kind = part.name[0].upper() + part.name[1:], part.kind
    if kind.span:
        return f"{name}, {kind.way_round}: pin 1 in {holes[0]}, pin {len(holes)} in {holes[-1]}."
    if part.ohms:
        return f"{name}, {part.ohms} ohms, either way round: {holes[0]} and {holes[1]}."
    if kind is parts.BUTTON:
        return f"{name}, across the gap: {', '.join(map(str, holes[:3]))} and {holes[3]}."
    return f"{name}: {kind.legs[0]} in {holes[0]}, {kind.legs[1]} in {holes[1]}."


def _wiring(wire: Wire, colour: str) -> str:
    if isinstance(wire.end, Hole):
        return f"{colour.capitalize()} wire: {wire.start} to {wire.end}."
    return f"{colour.capitalize()} lead: {wire.start} to {wire.end.name} of {wire.end.part.name}."


def _at(hole: Hole) -> Point:
    return hole.column, ROWS[hole.row]


def _ends(wire: Wire) -> tuple[Point, Point]:
    if isinstance(wire.end, Hole):
        return _at(wire.start), _at(wire.end)
    return _at(wire.start), (_STICK_AT[0], _STICK_AT[1] + wire.end.pin - 2)


def _board() -> Iterator[str]:
    yield _box((-0.8, -1.3), (64.8, 18.3), "#f3f1ea", 'stroke="#b9b5a8" stroke-width=".06"')
    yield _box((-0.8, 8.1), (64.8, 8.9), "#dedbd0")
    for row, y in ROWS.items():
        if len(row) > 1:
            colour, line_y = ("#d81e1e", y - 0.65) if "+" in row else ("#1560d8", y + 0.65)
            yield _line(f"M2 {line_y:g}H62", colour, 0.08)
            yield from (_text((x, y), row[-1], 1, colour) for x in (0.5, 63.5))
        else:
            yield from (_text((x, y), row, 0.6, "#555555") for x in (-0.2, 64.2))
        dots = "".join(f"M{x} {y}h.01" for x in (COLUMNS if len(row) == 1 else RAIL_COLUMNS))
        yield _line(dots, "#77746b", 0.3)
    for at in itertools.product(COLUMNS, (2.3, 14.75)):
        yield _text(at, str(at[0]), 0.42, "#555555")


def _part(part: Part, holes: list[Hole]) -> Iterator[str]:
    xs, ys = zip(*map(_at, holes), strict=True)
    x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    kind = part.kind
    if part.ohms:
        yield _line(f"M{x} {min(ys)}V{max(ys)}", "#999999", 0.14)
        yield _line(f"M{x} {y - 0.9:g}v1.8", "#d9c39a", 0.75)
        for place, colour in enumerate(budget.bands(part.ohms, 4)):
            colour = colour.replace("brown", "saddlebrown")  # the plain one looks red
            yield _box(
                (x - 0.37, y - 0.85 + 0.45 * place), (x + 0.37, y - 0.6 + 0.45 * place), colour
            )
    elif kind is parts.LED:
        yield _line(f"M{x} {min(ys)}V{max(ys)}", "#999999", 0.2)
        yield _line(f"M{x} {y}h.01", "#e53935", 1.6)
        yield _text((x, y), part.name.split()[1], 0.8, "white")
        yield _text((x, max(ys) + 0.5), "long", 0.45)
    elif kind is parts.BUZZER:
        yield _line(f"M{x} {y}h.01", "#222222", 2 * layout.BUZZER_RADIUS)
        yield _text((xs[0], y - 0.8), "+", 1, "white") + _text((x, y + 1.2), "buzzer", 0.6, "white")
    elif kind is parts.BUTTON:
        yield _box((x - 1.2, y - 1.2), (x + 1.2, y + 1.2), "#9a9a9a")
        yield _line(f"M{x} {y}h.01", "#222222", 1.4)
    else:
        yield from _two_rows(part, holes, x, y)
    yield _line("".join(f"M{a} {b}h.01" for a, b in zip(xs, ys, strict=True)), "#c9b458", 0.36)


def _two_rows(part: Part, holes: list[Hole], x: float, y: float) -> Iterator[str]:
    (left, low), (right, _), (_, high) = _at(holes[0]), _at(max(holes, key=_at)), _at(holes[-1])
    along, across = part.kind.overhang
    yield _box((left - along, high - across), (right + along, low + across), part.kind.colour)
    if "com" in part.kind.legs:
        yield _line(_SEGMENTS, "#e8d9d6", 0.36, f'transform="translate({x:g} {y:g})"')
        return
    if part.kind is parts.PICO:
        yield _box((left - 1.1, y - 1.5), (left + 1.3, y + 1.5), "#c4c4c4")
        yield _text((left + 0.1, y), "USB", 0.6)
        for name, hole in zip(part.kind.legs, holes, strict=True):
            at = hole.column, ROWS[hole.row] + (0.45 if hole.top else -0.45)
            turn = f'transform="rotate(-90 {at[0]} {at[1]:g})"'
            yield _text(at, name, 0.42, "white", "end" if hole.top else "start", turn)
    else:
        yield _line(f"M{left - along + 0.1:g} {y:g}h.01", "#f3f1ea", 0.7)  # its notch
    yield _text((x, y), part.name, 0.62, "white")


def _stick(part: Part) -> Iterator[str]:
    x, y = _STICK_AT
    yield _box((x - 0.7, y - 1.6), (x + 19.5, y + 1.6), "#222222")
    for row, leg in enumerate(part.kind.legs, -1):
        yield _text((x + 0.7, y + row), leg, 0.55, "white", "start")
    for number, place in enumerate(part.lights, 1):
        left = x + 3 + 2 * place
        yield _box((left, y - 0.8), (left + 1.6, y + 0.8), "#81c995" if number <= 4 else "#f28b82")
        yield _text((left + 0.8, y), str(number), 0.8)
    yield _text(
        (x + 20.3, y - 0.5),
        "Go by the marks on your stick, whose pads may be in another order.",
        0.62,
        side="start",
    )
    yield _text((x + 20.3, y + 0.5), f"Join it {part.kind.way_round}.", 0.62, side="start")


def _wire(wire: Wire, colour: str) -> Iterator[str]:
    """Along one side a wire bows outward, the further the longer it is, and so clear of parts."""
    (x1, y1), (x2, y2) = _ends(wire)
    bow = min(1 + abs(x2 - x1) / 5, 7) + x1 % 4 * 0.45
    if not isinstance(wire.end, Hole):
        bends = (
            (x1 - 3, y1 - 3, -5, y2)
            if wire.start.top and x1 < 4
            else (x1 + x1 // 3, y2 - 2, x2 - 4, y2 - x1 // 5)
        )
    elif wire.start.top != wire.end.top:
        aside = 3.5 if x1 == x2 else 0
        bends = (x1 + aside, y1 + 0.6 * (y2 - y1), x2 + aside, y2 - 0.6 * (y2 - y1))
    elif abs(x2 - x1) < 3 and y1 != y2:
        bends = (x1, y1, x2, y2)
    else:
        out = -bow if wire.start.top else bow
        bends = (x1, y1 + out, x2, y2 + out)
    path = f"M{x1} {y1}C{' '.join(f'{number:g}' for number in bends)} {x2:g} {y2:g}"
    yield _line(path, "#444444", 0.3)
    yield _line(path, colour, 0.22)


def _badge(at: Point, number: int, colour: str) -> str:
    ring = _line(f"M{at[0]:g} {at[1]:g}h.01", "#444444", 0.9)
    ink = "black" if colour in ("#ffffff", "#e6c200", "#dddddd", "#f57c00") else "white"
    return ring + _line(f"M{at[0]:g} {at[1]:g}h.01", colour, 0.8) + _text(at, str(number), 0.5, ink)


def _line(path: str, colour: str, width: float, more: str = "") -> str:
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:g}" {more}/>'


def _box(one: Point, other: Point, fill: str, more: str = "") -> str:
    corners = f"M{one[0]:g} {one[1]:g}H{other[0]:g}V{other[1]:g}H{one[0]:g}z"
    return f'<path d="{corners}" fill="{fill}" {more}/>'


def _text(
    at: Point, text: str, size: float, colour: str = "black", side: str = "middle", more: str = ""
) -> str:
    # Drawn large and scaled down, since browsers won't set very small type.
    place = f'transform="translate({at[0]:g} {at[1] + 0.35 * size:g}) scale({size / 20:g})"'
    style = f'font-size="20" fill="{colour}" text-anchor="{side}"'
    return f"<g {more}><text {place} {style}>{escape(text, quote=False)}</text></g>"
