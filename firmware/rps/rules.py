"""Who wins a round, and who wins a match."""

ROCK, PAPER, SCISSORS = 0, 1, 2
WORDS = ("rock", "paper", "scissors")

# Outcomes. A score is three counts in this order, so an outcome is also an index into it.
DRAW, FIRST, SECOND = 0, 1, 2


def beat(move: int) -> int:
    """Return the move that beats `move`."""
    return (move + 1) % 3


def judge(first: int, second: int) -> int:
    """Return a round's outcome: `judge(PAPER, ROCK)` is FIRST."""
    return (first - second) % 3


def leader(score: list[int]) -> int:
    """Return a match's outcome: the side with more round wins takes it."""
    if score[FIRST] == score[SECOND]:
        return DRAW
    return FIRST if score[FIRST] > score[SECOND] else SECOND
