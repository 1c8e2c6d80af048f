"""Computer players. Moves are 0, 1 and 2 for rock, paper and scissors.

opponent = opponents.create("table", seed=1)
mine = opponent.choose()
opponent.observe(mine, theirs)
"""

from rps.dice import Dice
from rps.rules import FIRST, beat, judge
from rps.sequencer import Sequencer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from rps.protocols import Opponent


class _Random:
    def __init__(self, seed: int) -> None:
        self._dice = Dice(seed)

    def choose(self) -> int:
        return self._dice.roll(3)

    def observe(self, mine: int, theirs: int) -> None:
        pass


class _Cycle:
    """Plays rock, paper, scissors, round and round."""

    def __init__(self, seed: int) -> None:
        self._move = Dice(seed).roll(3)

    def choose(self) -> int:
        return self._move

    def observe(self, mine: int, theirs: int) -> None:
        self._move = beat(mine)


class _Copycat(_Cycle):
    """Plays the other side's last move."""

    def observe(self, mine: int, theirs: int) -> None:
        self._move = theirs


class _WinStay(_Cycle):
    """Repeats a move that has won, and otherwise plays what beats it."""

    def observe(self, mine: int, theirs: int) -> None:
        self._move = mine if judge(mine, theirs) == FIRST else beat(mine)


class _Frequency:
    """Beats the other side's commonest move."""

    def __init__(self, seed: int) -> None:
        self._dice = Dice(seed)
        self._counts = [0, 0, 0]

    def choose(self) -> int:
        commonest = [move for move in range(3) if self._counts[move] == max(self._counts)]
        return beat(commonest[self._dice.roll(len(commonest))])

    def observe(self, mine: int, theirs: int) -> None:
        self._counts[theirs] += 1


def _learner(seed: int) -> "Opponent":
    from rps.opponents.learner import Learner  # large, so loaded only when it is chosen

    return Learner(seed)


_TABLE: "tuple[tuple[str, Callable[[int], Opponent]], ...]" = (
    ("table", Sequencer),
    ("random", _Random),
    ("copycat", _Copycat),
    ("frequency", _Frequency),
    ("learner", _learner),
    ("cycle", _Cycle),
    ("winstay", _WinStay),
)
NAMES = tuple(name for name, _ in _TABLE)


def create(name: str, seed: int = 0) -> "Opponent":
    """Return a new opponent. One seed gives the same moves on MicroPython and CPython."""
    if name not in NAMES:
        raise ValueError(f"no opponent is called '{name}': try " + ", ".join(NAMES))
    return dict(_TABLE)[name](seed)
