"""Works the button so as to take the firmware through all that it does, during its trial.

It yields a step for each tick: whether the button is down, and how far the clock leaps. So minutes
of play take only a few thousand ticks, and yet every frame is shown.
"""

import random
from collections.abc import Iterator
from types import ModuleType

from rps import phases
from rps.game import Game

Steps = Iterator[tuple[bool, int]]

TAP_MS = 80  # as long as a person's tap, whatever the firmware expects
_LEAP_MS = 250
_MOST_IDLE_LEAPS = 300  # leaps with no round, after which a mode is taken to have no end
_MOST_ROUNDS = 400
_TO_WATCH = (phases.COUNT, phases.EFFECT, phases.REVEAL, phases.SCORE)
_SKIP_CHANCE = 0.05  # at each leap, of a tap that cuts one of those phases short

# These add-ons make the trial run the firmware's code for add-ons too.
ADD_ONS = {
    "addons/a.py": b"""
EFFECT = (50, (1, 2))
def play(history, me):
    return "rock"
""",
    "addons/b.py": b"""
def mode(game):
    game.sound(((440, 100),))
    game.say((yield from game.read_move(("yes", "no"))))
    yield from game.spell("Hi 5.")
    yield from game.settle()
    yield from game.match(lambda history, me: "paper", first_to=1)
    while True:
        game.show(1, 1)
        yield game.wait(1000)
""",
}


class UnplayableError(Exception):
    """The firmware has been edited so that no person could play it."""


class LostError(Exception):
    """These steps can't find their way through the edited game, though a person might."""


class Playthrough:
    """Makes the steps that play every part of one game."""

    def __init__(self, game: Game, button: ModuleType) -> None:
        """Take the lengths of a hold and of a release from `button`, the firmware's module."""
        if button.HOLD_MS <= TAP_MS:
            raise UnplayableError(f"a tap of {TAP_MS} ms is a hold: see HOLD_MS in rps/button.py")
        self._game = game
        self._hold_ms = 2 * button.HOLD_MS
        self._release_ms = 2 * button.RELEASE_MS
        self._random = random.Random(1)

    def first_power_up(self) -> Steps:
        """Yield the steps for the self-test, the menu, each mode left alone, and each played at
        random."""
        yield from self._play(tapping=False)
        yield from self._press(self._hold_ms)
        yield from self._press(TAP_MS)
        yield from self._play(tapping=False)
        yield from self._each_mode(tapping=False)
        yield from self._each_mode(tapping=True)

    def second_power_up(self) -> Steps:
        """Yield the steps for a match that a hold ends, and then for a short game in each mode.

        Short ones will do, since only the log and the outcomes differ from the first power-up.
        """
        yield from self._press(TAP_MS)
        yield from self._play(tapping=True, most_rounds=1)
        self._game.board.rounds = 3
        yield from self._each_mode(tapping=True)

    def _each_mode(self, tapping: bool) -> Steps:
        """Yield the steps that start each mode in turn and see it through, with taps or without."""
        game, played = self._game, False
        for mode, _ in enumerate(game.modes, 1):  # add-ons join the list at the first tap
            game.mode_number = mode
            yield from self._press(TAP_MS)
            yield from self._play(tapping)
            played = played or bool(game.bout and game.bout.match.rounds)
        if tapping and not played:
            why = f"no tap of {TAP_MS} ms led to a round: look at the times in rps/button.py"
            raise LostError(why)

    def _play(self, tapping: bool, most_rounds: int = _MOST_ROUNDS) -> Steps:
        """Yield steps until the board is back in attract. A mode that goes on and on gets a
        hold."""
        game = self._game
        idle = rounds = 0
        while game.phase != phases.ATTRACT and idle < _MOST_IDLE_LEAPS and rounds < most_rounds:
            before = game.phase
            listening = game.loop.button.quiet and game.loop.listening()
            ready = game.phase not in _TO_WATCH or self._random.random() < _SKIP_CHANCE
            if tapping and listening and ready:
                for _ in range(self._random.randint(1, 3)):
                    yield from self._press(TAP_MS)
            yield False, _LEAP_MS
            idle += 1
            if game.phase == phases.REVEAL != before:
                idle, rounds = 0, rounds + 1
        if game.phase != phases.ATTRACT:
            yield from self._press(self._hold_ms)
        for _ in range(_MOST_IDLE_LEAPS):  # a score may follow
            if game.phase == phases.ATTRACT and game.loop.button.quiet:
                return
            yield False, _LEAP_MS
        raise LostError(f"a hold did not lead back to attract from mode {game.mode_number}")

    def _press(self, down_ms: int) -> Steps:
        """Yield the steps of one press and its release."""
        for down, ms in ((True, down_ms), (False, self._release_ms)):
            yield from [(down, 0)] * 2  # a reading counts only once the next has agreed
            yield from [(down, ms // 3)] * 3
