"""Checks the tables that people edit: effects, letters, moves, rungs and tunes.

In play, a mistake in one would show late, and in some other file. Here its own line is named.
"""

import contextlib
import string
from collections.abc import Iterator
from types import ModuleType

from host_sim.common import blame
from host_sim.common.console import UserError
from rps import addons, effects, glyphs, opponents, sequencer, tunes
from rps.modes import ladder


def check() -> None:
    """Raise UserError, with the file and the line, at the first mistake in a table."""
    with _reported_as(effects, "TABLE", 'must be like (("run", RUN), ("flash", FLASH))'):
        listed = {name.lower(): effect for name, effect in effects.TABLE}
        _require(listed)
    for name, effect in (listed | {"attract": effects.ATTRACT}).items():
        with _reported_as(effects, _name_of(effect) or name.upper(), addons.EFFECT_RULE):
            _require(addons.as_an_effect(effect))

    for module, name, count in (
        (effects, "SIDES", 3),
        (glyphs, "LETTERS", 3),
        (glyphs, "SIDES", 3),
        (glyphs, "DIGITS", addons.MOST_MODES + 1),
    ):
        with _reported_as(module, name, f"must have {count} numbers from 0 to 255"):
            _require(len(bytes(getattr(module, name))) >= count)
    for char in string.ascii_letters + "-":
        with _reported_as(glyphs, "ALPHABET", f"must give {char} its segments, from a to g"):
            _require(glyphs.of(char))

    with _reported_as(sequencer, "TABLE", "must be the letters R, P and S, and nothing else"):
        table = sequencer.Sequencer(0)
        for _ in sequencer.TABLE:
            table.choose()

    with _reported_as(
        ladder, "RUNGS", f"must be a list of names from {', '.join(opponents.NAMES)}"
    ):
        _require(ladder.RUNGS and set(ladder.RUNGS) <= set(opponents.NAMES))

    for name in ("CLICK", "DRAWN", "WON", "LOST", "END", "SELF_TEST"):
        shape = "must be like ((440, 100), (880, 200)): notes of 20 to 20000 Hz or 0, and whole ms"
        with _reported_as(tunes, name, shape):
            tunes.checked(getattr(tunes, name))


def _name_of(effect: object) -> str:
    """Return the name of the variable in effects.py that holds that effect, or ""."""
    return next((name for name, value in vars(effects).items() if value is effect), "")


def _require(fact: object) -> None:
    """Raise ValueError unless `fact` is true."""
    if not fact:
        raise ValueError


@contextlib.contextmanager
def _reported_as(module: ModuleType, name: str, rule: str) -> Iterator[None]:
    """Within this context, turn an exception into a UserError that gives the table's line and
    rule."""
    try:
        yield
    except (ArithmeticError, AttributeError, TypeError, ValueError):
        file = str(module.__file__)
        raise UserError(
            blame.located(file, blame.line_defining(name, file), f"{name} {rule}")
        ) from None
