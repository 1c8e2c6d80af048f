"""What an add-on's mode is handed as `game`. docs/modes.md describes each method."""

from rps import frames, glyphs, opponents, phases
from rps.bout import Bout
from rps.button import Held
from rps.matchstring import Match
from rps.modes import ladder, match
from rps.rules import DRAW, FIRST, SECOND, WORDS
from rps.strategy import NonsenseError, Player2

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.game import Game
    from rps.protocols import Frames, Glyphs, Scene, Strategy, Tune, Words

_MOST_WORDS = 8  # an LED lights for each tap


class Stage:
    """The `game` of an add-on's mode. A new one is made for each play, so a mode can't harm the
    next.

    A timer or an irq may outlive its mode. Its stage then no longer shows, sounds or says anything.
    """

    def __init__(self, game: "Game", name: str) -> None:
        self._game = game
        self._name = name  # of the add-on
        self._loop = game.loop

    def show(self, leds: int, digit: int) -> None:
        if self._game.stage is self:
            self._loop.show(leds, digit)

    def sound(self, tune: "Tune") -> None:
        if self._game.stage is self:
            self._loop.sound(tune)

    def say(self, text: object) -> None:
        game = self._game
        if game.stage is self:
            game.said = str(text)
            if game.on_say:
                game.on_say(game.said)

    def wait(self, ms: int, events: int = 0) -> int:
        self._loop.count_from_now()  # the mode may have slept since its last wait
        return self._loop.wait(ms, events)

    def play(self, frames: "Frames", events: int = 0) -> "Scene[bool]":
        self._loop.count_from_now()
        return (yield from self._loop.play(frames, events))

    def spell(self, text: str, events: int = 0) -> "Scene[bool]":
        return self.play(frames.spell(0, [glyphs.of(char) for char in str(text)]), events)

    def settle(self) -> "Scene[None]":
        return self._loop.settle()

    def read_move(self, words: "Words" = WORDS) -> "Scene[str | None]":
        game, letters = self._game, _first_letters(words)
        game.set_bout(None)
        game.words = words
        self._loop.count_from_now()
        word = None
        try:
            if (yield from match.prompt(game, 0, glyphs.DASH)):
                word = words[(yield from match.count_taps(game, letters))]
        finally:
            game.phase, game.words = phases.ADDON, WORDS
        return word

    def match(
        self, opponent: "Strategy | str", rounds: int = 20, first_to: int = 0
    ) -> "Scene[tuple[int, int, int]]":
        game = self._game
        _check_count("rounds", rounds, 1)
        _check_count("first_to", first_to, 0)
        self._loop.count_from_now()
        if callable(opponent):
            bout = Bout(Match("Player", self._name, []), rounds, first_to)
            yield from match.play_out(game, bout, Player2(opponent))
        elif opponent in opponents.NAMES:
            bout = yield from ladder.against(game, opponent, rounds, first_to)
        else:
            wanted = "a function like play, or one of " + ", ".join(opponents.NAMES)
            raise _wrong("match", "opponent", wanted, opponent)
        if bout.gave_up:  # the player has gone away, and half a match is no result to build on
            raise Held
        game.phase = phases.ADDON
        score = bout.match.score()
        return score[FIRST], score[SECOND], score[DRAW]


def _check_count(name: str, count: int, least: int) -> None:
    if type(count) is not int or not least <= count <= 99:
        raise _wrong("match", name, f"a whole number from {least} to 99", count)


def _first_letters(words: "Words") -> "Glyphs":
    if words == WORDS:
        return glyphs.LETTERS
    if type(words) not in (tuple, list) or not 0 < len(words) <= _MOST_WORDS:
        raise _wrong("read_move", "words", f"a list of 1 to {_MOST_WORDS} words", words)
    for word in words:
        if type(word) is not str or not word:
            raise _wrong("read_move", "words", "text in quotes", word)
    return [glyphs.of(word[0]) for word in words]


def _wrong(method: str, name: str, wanted: str, given: object) -> NonsenseError:
    return NonsenseError(f"game.{method}: {name} must be {wanted}, not {repr(given)[:40]}")
