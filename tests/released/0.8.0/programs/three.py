"""A mode that explains itself: the first to win two rounds takes the game."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.protocols import Scene
    from rps.stage import Stage


def mode(game: "Stage") -> "Scene[None]":
    game.say("Best of three. Your move!")
    won, lost, _ = yield from game.match("random", rounds=99, first_to=2)
    game.say(f"You win, {won}-{lost}." if won > lost else f"I win, {lost}-{won}.")
    yield from game.spell(f"{won}-{lost}")
