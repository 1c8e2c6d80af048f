"""The ladder mode: a tug of war against five opponents in turn."""

from rps import effects, frames, glyphs, opponents, phases, tunes
from rps.bout import Bout
from rps.matchstring import Match
from rps.modes import learner, match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.game import Game
    from rps.protocols import Frames, Opponent, Scene

RUNGS = ("cycle", "copycat", "winstay", "frequency", "learner")
MARGIN = 4  # the lead that ends a rung
MOST_ROUNDS = 60  # a rung that lasts this long is lost
RESULT_MS = 2500


def mode(game: "Game") -> "Scene[None]":
    game.climbed = 0
    for name in RUNGS:
        game.phase = phases.RUNG
        game.set_bout(None)
        yield from game.loop.play(_rung(game.climbed + 1))
        bout = yield from against(game, name, MOST_ROUNDS, margin=MARGIN)
        if bout.match.lead() >= MARGIN:
            game.climbed += 1
        if bout.gave_up or bout.match.lead() < MARGIN:
            break

    if game.climbed or bout.match.rounds:
        game.phase = phases.CLIMBED
        game.loop.sound(tunes.END)
        yield from game.loop.play(_result(game.climbed))


def against(
    game: "Game", name: str, most_rounds: int, first_to: int = 0, margin: int = 0
) -> "Scene[Bout]":
    """Play a match against one of the built-in opponents, log it under that name, and return it."""
    opponent: Opponent
    if name == "table":
        opponent = match.Table(game.loop)
    elif name == "learner":
        opponent = yield from learner.remembering(game)
    else:
        opponent = opponents.create(name, game.loop.noise)
    bout = Bout(Match("Player", name[0].upper() + name[1:], []), most_rounds, first_to, margin)
    yield from match.play_out(game, bout, opponent)
    return bout


def _rung(number: int) -> "Frames":
    """Return the frames that spell `L` and the rung's number."""
    return frames.spell(effects.bar(number), [glyphs.LADDER, glyphs.DIGITS[number]])


def _result(climbed: int) -> "Frames":
    digit = glyphs.DIGITS[climbed]
    if climbed == len(RUNGS):
        for _, (frame_ms, pictures) in effects.TABLE:  # a victory gets them all
            for leds in pictures:
                yield leds, digit, frame_ms
    yield effects.bar(climbed), digit, RESULT_MS
