"""Shows an add-on's own pins, and works them from the keys."""

from collections import deque

from host_sim.screen import ownpins as drawn
from host_sim.screen.view import DOWN, LEFT, RIGHT, UP, Row
from host_sim.sim.mock import INPUT, KNOB, OUTPUT, PWM, Gpio
from host_sim.sim.simulator import Simulator
from rps import modes, phases

TAP_KEYS = ("z", "x", "c", "v")  # for the inputs, in the order of their numbers
_TURN_KEYS = (LEFT + RIGHT, DOWN + UP)  # and for the knobs
_TURN_STEPS = 20  # from end to end, so that each of sixteen places can be dialled
_TAP = ((True, 80), (False, 40))  # whether it is pressed, and for how many milliseconds
_MOST_WAITING_STEPS = 3 * len(_TAP)  # a key that is held must not queue up minutes of them
_NOT_IN_PLAY = (phases.ATTRACT, phases.MENU, phases.START, phases.FAILED)


def pins_set_up_as(role: str, gpio: Gpio) -> list[int]:
    return sorted(pin for pin in gpio.own if gpio.own[pin] == role)


def is_pressed(gpio: Gpio, pin: int) -> bool:
    return pin in gpio.grounded or pin in gpio.raised


def press(gpio: Gpio, pin: int, pressed: bool) -> None:
    """Drive an input away from its resting level, or let it go back."""
    gpio.drive(pin, None)
    if pressed:
        gpio.drive(pin, 1 - gpio.pins[pin]())


def _in_play(sim: Simulator) -> bool:
    """Return whether an add-on's game is under way. Merely loading an add-on does not count."""
    return sim.game.mode_number > len(modes.MODES) and sim.game.phase not in _NOT_IN_PLAY


def is_on(gpio: Gpio, pin: int, role: str) -> bool:
    """Return whether a pin is an output that is high, or a PWM that is running."""
    if role == PWM:
        return all(gpio.waves[pin])  # it starts once it has both its hertz and its duty
    return role == OUTPUT and gpio.pins[pin]() == 1


def rows(sim: Simulator) -> list[Row]:
    """Return a row for each part of the add-on in play, and for any other part that has been left
    on."""
    gpio, in_play = sim.gpio, _in_play(sim)
    rows = []
    for pin, role in sorted(gpio.roles().items()):
        # A lamp that a timer blinks would otherwise come and go.
        may_blink = role in (OUTPUT, PWM) and sim.has_a_timer()
        if is_on(gpio, pin, role) or (pin in gpio.own and (in_play or may_blink)):
            rows.append(_row_for(gpio, pin, role))
    if rows and not in_play:
        rows[0].insert(0, ("Left on: ", "hint"))
    return rows


def _row_for(gpio: Gpio, pin: int, role: str) -> Row:
    """Return the screen's row for an add-on's pin: a lamp, a PWM's bar, a knob or a button."""
    if role == OUTPUT:
        return drawn.lamp(pin, is_on(gpio, pin, role))
    if role == PWM:
        hz, duty = gpio.waves[pin]
        return drawn.pwm(pin, hz, duty / 65535)
    if role == KNOB:
        keys = dict(zip(pins_set_up_as(KNOB, gpio), _TURN_KEYS, strict=False))
        return drawn.knob(pin, keys.get(pin, ""), gpio.knobs[pin])
    keys = dict(zip(pins_set_up_as(INPUT, gpio), TAP_KEYS, strict=False))
    return drawn.button(pin, keys.get(pin, ""), is_pressed(gpio, pin), bool(gpio.pins[pin].pull))


def input_for(key: str, sim: Simulator) -> int | None:
    """Return the number of the add-on's input pin whose button this key presses now, or None."""
    inputs = dict(zip(TAP_KEYS, pins_set_up_as(INPUT, sim.gpio), strict=False))
    return inputs.get(key) if _in_play(sim) else None


class PinKeys:
    """Works an add-on's inputs and knobs from the keys."""

    def __init__(self, sim: Simulator) -> None:
        self._sim = sim
        self._steps: dict[
            int, deque[tuple[bool, int]]
        ] = {}  # the steps still to come, keyed by pin
        self._due_ms: dict[int, int] = {}  # when the one under way is over

    def handle(self, key: str) -> bool:
        """Act on a key, and return whether it was meant for these pins."""
        gpio, in_play = self._sim.gpio, _in_play(self._sim)
        if (tapped := input_for(key, self._sim)) is not None:
            steps = self._steps.setdefault(tapped, deque())
            if len(steps) < _MOST_WAITING_STEPS:
                steps += _TAP
            return True
        for (less, more), pin in zip(
            map(tuple, _TURN_KEYS), pins_set_up_as(KNOB, gpio), strict=False
        ):
            if in_play and key in (less, more):
                step = round(_TURN_STEPS * gpio.knobs[pin]) + (1 if key == more else -1)
                gpio.knobs[pin] = max(0, min(step, _TURN_STEPS)) / _TURN_STEPS
        return key in (LEFT, RIGHT, UP, DOWN)

    def advance(self) -> None:
        """Press or release each input whose next step is due on the board's clock."""
        now_ms = self._sim.clock.now_ms
        for pin, steps in self._steps.items():
            if steps and now_ms >= self._due_ms.get(pin, 0):
                pressed, ms = steps.popleft()
                self._due_ms[pin] = now_ms + ms
                press(self._sim.gpio, pin, pressed)
