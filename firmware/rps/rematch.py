"""The learner mode: a match against an opponent that remembers the earlier ones."""

from rps import match
from rps.learner import Learner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.protocols import Scene
    from rps.stage import Stage


def mode(game: "Stage") -> "Scene[None]":
    game.learner = game.learner or Learner(game.noise)
    yield from match.play(game, "Learner", game.learner)
