"""Lists the habits that are looked for, each in words and as the moves that it predicts."""

from collections.abc import Iterator
from typing import NamedTuple

from rps.rules import DRAW, FIRST, SECOND, WORDS, beat, judge

Last = tuple[int, int] | None  # the round before: the player's move and the other side's

_ROUNDS = [(own, other) for own in range(3) for other in range(3)]
_OUTCOMES = {FIRST: "after a win", SECOND: "after a loss", DRAW: "after a draw"}
# By how far each is from the move that it speaks of: the same, one up and two up.
_OWN = ("your last move again", "what beats your last move", "what your last move beats")
_OTHER = ("their last move", "what beats their last move", "what their last move beats")
_AGAINST_OWN = ("what beats your last move", "what your last move beats", "your last move")
_AGAINST_OTHER = (
    "what beats their own last move",
    "what their own last move beats",
    "their own last move again",
)


class Rule(NamedTuple):
    when: str
    plays: str
    counter: str  # what an opponent would play against it
    moves: dict[Last, int]  # what it predicts, wherever it applies

    @property
    def parts(self) -> int:
        """How complex the rule is: 1 for a fixed move, 2 for a step from the last round, 3 with a
        condition."""
        if len(self.moves) < len(_ROUNDS):
            return 3
        return 1 if self.plays in WORDS else 2


def _rules() -> Iterator[Rule]:
    """Yield every rule, the plainest first. Of two that fit equally well, the earlier is
    reported."""

    def fixed(when: str, lasts: list[Last]) -> Iterator[Rule]:
        for move, word in enumerate(WORDS):
            yield Rule(when, word, WORDS[beat(move)], dict.fromkeys(lasts, move))

    def stepping(when: str, lasts: list[tuple[int, int]], side: int) -> Iterator[Rule]:
        """Yield the rules that step from the player's own last move, or if `side` is 1 from the
        other's."""
        plays, counters = (_OTHER, _AGAINST_OTHER) if side else (_OWN, _AGAINST_OWN)
        for step in range(3):
            moves: dict[Last, int] = {last: (last[side] + step) % 3 for last in lasts}
            yield Rule(when, plays[step], counters[step], moves)

    yield from fixed("in any round", [None, *_ROUNDS])
    for side in (0, 1):
        yield from stepping("after any round", _ROUNDS, side)
    for outcome, when in _OUTCOMES.items():
        lasts = [one for one in _ROUNDS if judge(*one) == outcome]
        yield from stepping(when, lasts, 0)  # a step from their move would say the same
        yield from fixed(when, list(lasts))
    for side, who in enumerate(("you", "they")):
        for move, word in enumerate(WORDS):
            yield from fixed(
                f"after {who} play {word}", [one for one in _ROUNDS if one[side] == move]
            )


RULES = list(_rules())
