"""Works the button, and an add-on's own inputs and knobs, during the add-on's trial."""

import itertools
import random
from collections.abc import Iterator

from host_sim.sim import ownpins
from host_sim.sim.mock import INPUT, KNOB, Gpio
from host_sim.sim.simulator import Simulator
from rps import phases
from rps.modes.match import REVEAL_MS

_LEAP_MS = 20  # between ticks while the mode waits, so that minutes pass in a moment
_STRETCH_MS = 150  # the most of the board's time that is run in one step
_PAUSES_MS = (900, 120, 2500, 400, 120, 120, 3500, 700, 1500, 4000, 300, 900, 6000, 900, 9000)
_IN_A_ROUND = (phases.COUNT, phases.EFFECT, phases.REVEAL)

Positions = tuple[float, ...]
SHORT_OF_THE_ENDS = (0.01, *(step / 20 for step in range(1, 20)), 0.99)
TO_THE_ENDS = (0, *SHORT_OF_THE_ENDS, 1)


def play_in_stretches(sim: Simulator, gpio: Gpio, positions: Positions) -> Iterator[None]:
    """Play the board for as long as three matches of 20 rounds take.

    This yields after each short stretch of the board's time, so that the caller can look at it.
    """
    round_ms = sim.board.gap_ms + REVEAL_MS + 3000  # with the taps and the effect
    sim.leap_ms, end_ms = _LEAP_MS, sim.clock.now_ms + 3 * 20 * round_ms
    steps = _button_steps(sim)
    while sim.clock.now_ms < end_ms:
        down, ms = next(steps)
        sim.set_button(down)
        for left_ms in range(ms, 0, -_STRETCH_MS):
            work_own_parts(gpio, positions)
            sim.run(min(left_ms, _STRETCH_MS))
            yield


def work_own_parts(gpio: Gpio, positions: Positions) -> None:
    """Press or release each of the add-on's inputs at random, and turn each knob to one of
    `positions`."""
    for pin in ownpins.pins_set_up_as(INPUT, gpio):
        pressed = ownpins.is_pressed(gpio, pin)
        if random.random() < (0.6 if pressed else 0.1):  # as a button is, it is mostly up
            ownpins.press(gpio, pin, not pressed)
    for pin in ownpins.pins_set_up_as(KNOB, gpio):
        gpio.knobs[pin] = random.choice(positions)


def _button_steps(sim: Simulator) -> Iterator[tuple[bool, int]]:
    """Yield (down, ms) steps for ever: a move at each prompt, and otherwise taps after varied
    pauses."""
    game, pauses = sim.game, itertools.cycle(_PAUSES_MS)
    while True:
        if game.phase == phases.PROMPT:
            yield from [(True, 80), (False, 120)] * random.randint(1, len(game.words))
        elif game.phase in _IN_A_ROUND:
            yield False, 100
        else:
            yield from [(True, 80), (False, next(pauses))]
