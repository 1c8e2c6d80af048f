"""Works out, by Ohm's law, what the lights and the buzzer draw, and so which resistors they
need."""

import itertools

from host_sim.circuit.model import Leg, Load, Part
from host_sim.circuit.pins import LED_VOLTS, SUPPLY_VOLTS

KIT_OHMS = (220, 330, 1000)  # the commonest first
BUZZER_OHMS = (220, 220)  # in series. That gives 7 mA, and every kit has them.
_COIL_OHMS = 16
_COLOURS = ("black", "brown", "red", "orange", "yellow", "green", "blue", "violet", "grey", "white")


def light(output: Leg, resistor: Part, sunk: bool = False) -> Load:
    """Return the load of one LED or segment, behind that resistor."""
    return Load(output, resistor, SUPPLY_VOLTS - LED_VOLTS, 0, sunk)


def buzzer(output: Leg) -> Load:
    """Return the load of a buzzer whose pin is held high, which a wrong board file can cause."""
    return Load(output, None, SUPPLY_VOLTS, sum(BUZZER_OHMS) + _COIL_OHMS, False)


def groups(loads: list[Load]) -> dict[tuple[Part, bool], list[Load]]:
    """Group loads by their chip, and by whether it sinks their current. Each way has its own
    limit."""
    found: dict[tuple[Part, bool], list[Load]] = {}
    for load in loads:
        found.setdefault((load.output.part, load.sunk), []).append(load)
    return found


def drawn_ma(loads: list[Load], light_ohms: int) -> float:
    """Return the loads' total current, if each light has a resistor of `light_ohms`."""
    return round(sum(load.ma(light_ohms) for load in loads), 6)


def _is_safe(loads: list[Load], light_ohms: int) -> bool:
    """Return whether every chip stays within its limit, if each light has a resistor of
    `light_ohms`."""
    return all(
        drawn_ma(group, light_ohms) <= chip.kind.limit_ma
        for (chip, _), group in groups(loads).items()
    )


def usual_ohms(loads: list[Load]) -> int:
    """Return the commonest resistor in kits that is safe for each light."""
    return next(ohms for ohms in KIT_OHMS if _is_safe(loads, ohms))


def smallest_ohms(loads: list[Load]) -> int:
    """Return the smallest resistance that is safe for each light."""
    return next(ohms for ohms in itertools.count(1) if _is_safe(loads, ohms))


def choose_resistors(loads: list[Load]) -> None:
    """Give each light's resistor the usual value."""
    ohms = usual_ohms(loads)
    for load in loads:
        if load.resistor:
            load.resistor.ohms = ohms


def bands(ohms: int, count: int) -> list[str]:
    """Return a resistor's colours, 4 or 5 in all: its first digits, its zeros, and its
    tolerance."""
    digits = str(ohms)
    figures = count - 2
    colours = [_COLOURS[int(digit)] for digit in digits[:figures]]
    return [*colours, _COLOURS[len(digits) - figures], "gold" if count == 4 else "brown"]
