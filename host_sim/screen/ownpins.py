"""Draws an add-on's own parts, each as one short row, and fits them into lines."""

import math

from host_sim.screen.view import Row

_BAR_CELLS = 8
_GAP = (" " * 2, "")


def lamp(pin: int, lit: bool) -> Row:
    name, _ = _name(pin)
    return [(f"{name}●", "lit") if lit else (f"{name}○", "label")]


def button(pin: int, key: str, pressed: bool, pulled: bool) -> Row:
    row = [_name(pin)]
    if not key:
        row.append(("no key", "label"))
    else:
        row.append((f"[{key.upper()}]", "hint") if pressed else (f"[{key}]", ""))
    if not pulled:  # its resistor, if it has one, is outside
        row.append((" no pull: rests low", "label"))
    return row


def knob(pin: int, keys: str, position: float) -> Row:
    return [_name(pin), *_bar(position, "hint"), (f" {keys or 'knob'}", "")]


def pwm(pin: int, hz: int, duty: float) -> Row:
    """Return the row for a PWM. Its width stays the same from note to note, so the next part stays
    put."""
    return [_name(pin), *_bar(duty, "lit"), (f" {hz:>4} Hz", "lit" if duty else "label")]


def _name(pin: int) -> tuple[str, str]:
    return f"GP{pin} ".rjust(len("GP20 ")), "label"


def _bar(share: float, colour: str) -> Row:
    """Return a bar that is filled to that share, and its percentage."""
    filled = math.ceil(share * _BAR_CELLS)  # so that even a little shows
    return [("█" * filled, colour), ("░" * (_BAR_CELLS - filled), "faint"), (f" {share:4.0%}", "")]


def lines(parts: list[Row], width: int, most: int) -> list[Row]:
    """Return the parts side by side, in `most` lines at most. If some don't fit, the last says how
    many."""
    for count in range(len(parts), -1, -1):
        wanted = parts[:count]
        if count < len(parts):
            wanted.append([(left_out(len(parts) - count), "hint")])
        if len(wrapped := _wrapped(wanted, width)) <= most:
            return wrapped
    return []


def left_out(count: int) -> str:
    """Return the words that say how many parts did not fit."""
    return f"+{count} more in a larger window"


def _wrapped(parts: list[Row], width: int) -> list[Row]:
    """Return the parts in lines of that width. Each line starts with a space, as the messages
    do."""
    wrapped: list[Row] = []
    for part in parts:
        if wrapped and _width([*wrapped[-1], _GAP, *part]) <= 1 + width:
            wrapped[-1] += [_GAP, *part]
        else:
            wrapped.append([(" ", ""), *part])
    return wrapped


def _width(row: Row) -> int:
    return sum(len(text) for text, _ in row)
