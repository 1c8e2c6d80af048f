"""A strategy is a function, `play(history, me)`. The board and a duel call it the same way."""

from rps.rules import WORDS, judge

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.protocols import Entry, Strategy

SEATS = ("Player1", "Player2")
_WINNERS = (None,) + SEATS  # by outcome
_MOVES = {name: move for move, word in enumerate(WORDS) for name in (word, word[0])}


class NonsenseError(ValueError):
    """A user's code gave something that the game can't use."""

    about: str | None = ""  # which of the file's names is at fault; None if it has none that fits
    answer: object  # only if play gave no move: what it gave,
    round: int  # and in which round


def nonsense(about: str | None, why: str) -> NonsenseError:
    error = NonsenseError(why)
    error.about = about
    return error


def entry(number: int, first: int, second: int) -> "Entry":
    """Return one round as an entry of a history."""
    inputs = {"Player1": WORDS[first], "Player2": WORDS[second]}
    return {"Round": number, "Winner": _WINNERS[judge(first, second)], "Inputs": inputs}


def move(answer: object, number: int = 0) -> int:
    """Return the move that a strategy's answer in round `number` names, by its word or its
    letter."""
    word = answer.strip().lower() if isinstance(answer, str) else ""
    if word not in _MOVES:
        why = f"returned {repr(answer)[:40]}, not 'rock', 'paper' or 'scissors'"
        error = nonsense("play", why)
        error.answer, error.round = answer, number
        raise error
    return _MOVES[word]


class Player2:
    """An opponent made from a strategy. The person at the button is Player1."""

    def __init__(self, play: "Strategy") -> None:
        self._play = play
        self._history: list[Entry] = []
        self._played = 0

    def choose(self) -> int:
        return move(self._play(self._history, "Player2"), self._played + 1)

    def observe(self, mine: int, theirs: int) -> None:
        self._played += 1
        self._history.append(entry(self._played, theirs, mine))
