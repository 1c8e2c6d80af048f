"""Ohm's law: what the lights and the buzzer draw, and so which resistors they need."""

import itertools

from host_sim._circuit.model import Leg, Load, Part
from host_sim.deploy.pinout import LED_VOLTS, SUPPLY_VOLTS

KIT_OHMS = (220, 330, 1000)  # the commonest first
_PIN_LIMIT_MA = 12  # the strongest drive that one of the Pico's pins can be set to
_COIL_OHMS = 16
_COLOURS = ("black", "brown", "red", "orange", "yellow", "green", "blue", "violet", "grey", "white")


def light(output: Leg, resistor: Part, sunk: bool = False) -> Load:
    return Load(output, resistor, SUPPLY_VOLTS - LED_VOLTS, 0, sunk)


def buzzer(output: Leg, resistor: Part) -> Load:
    """Counted as held high, which a wrong board file can do."""
    return Load(output, resistor, SUPPLY_VOLTS, _COIL_OHMS, False)


def groups(loads: list[Load]) -> dict[tuple[Part, bool], list[Load]]:
    """A chip has one limit for what its outputs give, and another for what they take."""
    found: dict[tuple[Part, bool], list[Load]] = {}
    for load in loads:
        found.setdefault((load.output.part, load.sunk), []).append(load)
    return found


def _ohms_for(load: Load, ohms: int) -> int:
    """The board's one value, unless that would overload this pin."""
    return ohms if load.ma(ohms) <= _PIN_LIMIT_MA else KIT_OHMS[-1]


def is_safe(loads: list[Load], ohms: int) -> bool:
    return all(
        sum(load.ma(_ohms_for(load, ohms)) for load in group) <= chip.kind.limit_ma
        for (chip, _), group in groups(loads).items()
    )


def usual_ohms(loads: list[Load]) -> int:
    return next(ohms for ohms in KIT_OHMS if is_safe(loads, ohms))


def smallest_ohms(loads: list[Load]) -> int:
    """For the lights, with the buzzer's resistor left as it is."""

    def drawn_ma(group: list[Load], ohms: int) -> float:
        return sum(load.ma(load.resistor.ohms if load.own_ohms else ohms) for load in group)

    return next(
        ohms
        for ohms in itertools.count(1)
        if all(
            round(drawn_ma(group, ohms), 6) <= chip.kind.limit_ma
            for (chip, _), group in groups(loads).items()
        )
    )


def choose_resistors(loads: list[Load]) -> None:
    ohms = usual_ohms(loads)
    for load in loads:
        load.resistor.ohms = _ohms_for(load, ohms)


def bands(ohms: int, count: int) -> list[str]:
    """A resistor's colours, of 4 or 5 in all: its first digits, its zeros, and its tolerance."""
    digits = str(ohms)
    figures = count - 2
    colours = [_COLOURS[int(digit)] for digit in digits[:figures]]
    return [*colours, _COLOURS[len(digits) - figures], "gold" if count == 4 else "brown"]
