"""An add-on's own pins: how they are shown, and how keys work them."""

from collections import deque

from host_sim.screen.view import DOWN, LEFT, RIGHT, UP, Row
from host_sim.sim.mock import INPUT, KNOB, OUTPUT, PWM, Gpio
from host_sim.sim.simulator import Simulator
from rps import modes, phases

_TAP_KEYS = "zxcv"  # for the inputs, in the order of their numbers
_TURN_KEYS = (LEFT + RIGHT, DOWN + UP)  # and for the knobs
_TURN_STEPS = 20  # from end to end, so that each of sixteen places can be dialled
_TAP = ((True, 80), (False, 40))  # whether it is pressed, and for how many milliseconds
_MOST_WAITING_STEPS = 3 * len(_TAP)  # a key that is held must not queue up minutes of them
_NOT_IN_PLAY = (phases.ATTRACT, phases.MENU, phases.START, phases.FAILED)


def set_up_as(role: str, gpio: Gpio) -> list[int]:
    return sorted(pin for pin in gpio.own if gpio.own[pin] == role)


def is_pressed(gpio: Gpio, pin: int) -> bool:
    return pin in gpio.grounded or pin in gpio.raised


def press(gpio: Gpio, pin: int, pressed: bool) -> None:
    """Take an input away from its resting level, or let it go back."""
    gpio.drive(pin, None)
    if pressed:
        gpio.drive(pin, 1 - gpio.pins[pin]())


def _in_play(sim: Simulator) -> bool:
    """Each add-on has been run once, to see what it defines. Only the one that plays counts."""
    return sim.game.mode_number > len(modes.MODES) and sim.game.phase not in _NOT_IN_PLAY


def shown(sim: Simulator) -> Row:
    """A few words for each pin, with their colour."""
    gpio = sim.gpio
    keys = dict(zip(set_up_as(INPUT, gpio), _TAP_KEYS, strict=False))
    keys |= dict(zip(set_up_as(KNOB, gpio), _TURN_KEYS, strict=False))
    row = []
    for pin, role in sorted(gpio.own.items()) if _in_play(sim) else []:
        if role == OUTPUT:
            text, colour = ("●", "lit") if gpio.pins[pin]() else ("○", "")
        elif role == PWM:
            duty = gpio.waves[pin][1] / 65535
            text, colour = f"PWM {duty:.0%}", "lit" if duty else ""
        elif role == KNOB:
            text, colour = f"{keys.get(pin, 'knob')} {gpio.knobs[pin]:.0%}", ""
        elif pin not in keys:
            text, colour = "no key", "label"
        elif is_pressed(gpio, pin):
            text, colour = f"[{keys[pin].upper()}]", "hint"
        else:
            text, colour = f"[{keys[pin]}]", ""
        if role == INPUT and not gpio.pins[pin].pull:  # its resistor, if it has one, is outside
            text += " no pull: rests low"
        row.append((f"GP{pin} {text}", colour))
    return row


class Hand:
    """Works them from the keys."""

    def __init__(self, sim: Simulator) -> None:
        self._sim = sim
        self._steps: dict[int, deque[tuple[bool, int]]] = {}  # that are still to come, by the pin
        self._due_ms: dict[int, int] = {}  # when the one under way is over

    def takes(self, key: str) -> bool:
        """Act on a key, and say whether it was for these pins."""
        gpio, in_play = self._sim.gpio, _in_play(self._sim)
        inputs = dict(zip(_TAP_KEYS, set_up_as(INPUT, gpio), strict=False))
        if in_play and key in inputs:
            steps = self._steps.setdefault(inputs[key], deque())
            if len(steps) < _MOST_WAITING_STEPS:
                steps += _TAP
            return True
        for (less, more), pin in zip(map(tuple, _TURN_KEYS), set_up_as(KNOB, gpio), strict=False):
            if in_play and key in (less, more):
                step = round(_TURN_STEPS * gpio.knobs[pin]) + (1 if key == more else -1)
                gpio.knobs[pin] = max(0, min(step, _TURN_STEPS)) / _TURN_STEPS
        return key in (LEFT, RIGHT, UP, DOWN)

    def move(self) -> None:
        """Take each tap on by a step, if the board's clock has come to that."""
        now_ms = self._sim.clock.now_ms
        for pin, steps in self._steps.items():
            if steps and now_ms >= self._due_ms.get(pin, 0):
                pressed, ms = steps.popleft()
                self._due_ms[pin] = now_ms + ms
                press(self._sim.gpio, pin, pressed)
