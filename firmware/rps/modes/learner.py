"""The learner mode: a match against an opponent that remembers the earlier ones."""

from rps import log, opponents
from rps.matchstring import moves
from rps.modes import match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.game import Game
    from rps.protocols import Opponent, Scene

NAME = "Learner"
RECALLED_ROUNDS = 100


def mode(game: "Game") -> "Scene[None]":
    yield from match.play(game, NAME, (yield from remembering(game)))


def remembering(game: "Game") -> "Scene[Opponent]":
    """Return the one learner of this power-up. A new one first goes through its last rounds in the
    log.

    That takes a Pico about a second. Each wait of 0 ms lets the loop look at the button.
    """
    if game.learner:
        return game.learner
    cells: list[str] = []
    for found in log.against(game.folder, NAME):
        yield game.loop.wait(0)
        if found:
            cells = found.rounds[-RECALLED_ROUNDS:] + cells
        if len(cells) >= RECALLED_ROUNDS:
            break

    yield game.loop.wait(0)
    fresh = opponents.create("learner", game.loop.noise)
    for number, cell in enumerate(cells[-RECALLED_ROUNDS:]):
        if number % 10 == 0:
            yield game.loop.wait(0)
        theirs, mine = moves(cell)
        fresh.observe(mine, theirs)
    game.collect()
    game.learner = fresh  # only now, so that a hold leaves no learner with half a memory
    return fresh
