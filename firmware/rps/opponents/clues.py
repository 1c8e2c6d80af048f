"""What the learner remembers, and the clue that each of its predictors takes from that.

A clue is a situation and an anchor. The situation picks a row of the predictor's tallies. The
anchor is the move that the row counts from: the anchor itself, one up from it, and two up.
"""

from rps.rules import ROCK, judge

MEMORY_ROUNDS = 512
LONGEST_ECHO_ROUNDS = 12


class Past:
    def __init__(self) -> None:
        # The histories start at full size: a filler that matches no round, and then three
        # made-up draws of rock, so that there is always something to look back on.
        self._theirs = b"-" * (MEMORY_ROUNDS - 3) + bytes(3)
        self._start = MEMORY_ROUNDS - 3  # where the filler ends
        self._mine = self._theirs
        self._rounds = self._theirs  # each is 3 * mine + theirs
        self._my_reply = _Favourites()  # to the last round
        self._their_reply = _Favourites()
        self._my_sequel = _Favourites()  # to my last two moves
        self._my_follow_up = _Favourites()  # to my last move

    def add(self, mine: int, theirs: int) -> None:
        if self._start:
            self._start -= 1
        before, last = self._rounds[-2:]
        self._my_reply.add(last, mine)
        self._their_reply.add(last, theirs)
        self._my_sequel.add(before // 3 * 3 + last // 3, mine)
        self._my_follow_up.add(last // 3, mine)
        self._mine = self._mine[1:] + bytes([mine])
        self._rounds = self._rounds[1:] + bytes([3 * mine + theirs])
        self._theirs = self._theirs[1:] + bytes([theirs])

    def clues(self) -> dict[str, tuple[int, int]]:
        """Return each predictor's situation and anchor for the coming round."""
        before, last = self._rounds[-2:]
        mine = self._mine[-3:]
        theirs = self._theirs[-3:]
        steps = _steps(theirs[0], theirs[1], theirs[2])
        outcomes = 3 * judge(theirs[1], mine[1]) + judge(theirs[2], mine[2])
        echo = _echo(self._rounds, self._start)
        their_echo = _echo(self._theirs, self._start)
        return {
            # Habits: what they tend to do in a situation like this one.
            "move": (0, ROCK),
            "step": (steps % 3, theirs[2]),
            "two steps": (steps, theirs[2]),
            "two steps and outcomes": (9 * steps + outcomes, theirs[2]),
            "my two steps": (_steps(mine[0], mine[1], mine[2]), mine[2]),
            "round": (last, ROCK),
            "two rounds": (9 * before + last, ROCK),
            # Hunches: a guess at their next move, or at mine, which they may be guessing too.
            "echo of their moves": (0, self._theirs[their_echo]),
            "my move at their echo": (0, self._mine[their_echo]),
            "echo of my moves": (0, self._mine[_echo(self._mine, self._start)]),
            "their echo": (0, self._theirs[echo]),
            "my echo": (0, self._mine[echo]),
            "their reply": (0, self._their_reply.favourite(last)),
            "my reply": (0, self._my_reply.favourite(last)),
            "my sequel": (0, self._my_sequel.favourite(3 * mine[1] + mine[2])),
            "my follow-up": (0, self._my_follow_up.favourite(mine[2])),
            "my last move": (0, mine[2]),
            "both last moves": (0, (mine[2] + theirs[2]) % 3),
        }


def _steps(first: int, second: int, third: int) -> int:
    """Return two steps as one number. A step is 0 to stay, 1 to go up (rock to paper), 2 to go
    down."""
    return 3 * ((second - first) % 3) + (third - second) % 3


def _echo(history: bytes, first: int) -> int:
    """Find the longest earlier stretch that is like the end of `history`, and return the place
    after it."""
    following = len(history) - 1
    for length in range(1, LONGEST_ECHO_ROUNDS + 1):
        # A longer match can end no later than a shorter one, so this is one pass in all.
        start = history.rfind(history[-length:], first, following)
        if start < 0:
            break
        following = start + length
    return following


class _Favourites:
    """The commonest move of late, in each of nine situations."""

    def __init__(self) -> None:
        self._weights = bytearray(27)

    def add(self, situation: int, move: int) -> None:
        for at in range(3 * situation, 3 * situation + 3):
            self._weights[at] -= self._weights[at] // 8
        self._weights[3 * situation + move] += 30  # with that fading, none can pass 240

    def favourite(self, situation: int) -> int:
        rock, paper, scissors = self._weights[3 * situation : 3 * situation + 3]
        return 0 if paper <= rock >= scissors else 1 if paper >= scissors else 2
