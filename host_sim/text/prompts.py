"""What the games at the keyboard share."""

import argparse
import contextlib
import random
import sys
from collections.abc import Iterator

from host_sim.console import UserError
from host_sim.text import strategies
from rps import opponents, strategy
from rps.protocols import Opponent
from rps.rules import WORDS

_LONGEST_ANSWER = 1000
_MOVES = {spelling: move for move, word in enumerate(WORDS) for spelling in (word, word[0])}


def ask(prompt: str) -> str | None:
    """The answer without the spaces around it, or None at the end of input."""
    print(prompt, end="", flush=True)
    answer = sys.stdin.readline(_LONGEST_ANSWER + 1)
    if len(answer.rstrip("\n")) > _LONGEST_ANSWER:
        raise UserError(f"an answer is over {_LONGEST_ANSWER} characters")
    if not answer:
        print()
        return None
    return answer.lstrip("\ufeff").strip()


def read_move(answer: str) -> int | None:
    """A word or its first letter, in any case."""
    return _MOVES.get(answer.lower())


def computer(args: argparse.Namespace) -> Opponent:
    seed = random.getrandbits(48) if args.seed is None else args.seed
    if args.opponent in opponents.NAMES:
        return opponents.create(args.opponent, seed)
    return _Guest(args.opponent, seed)


class _Guest(strategy.Player2):
    """A user's strategy, whose faults are told in one line."""

    def __init__(self, player: str, seed: int) -> None:
        self._player = player
        with self._blamed():
            super().__init__(strategies.load(player, seed))

    def choose(self) -> int:
        with self._blamed():
            return super().choose()

    @contextlib.contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            raise UserError(f"{self._player}: {strategies.describe(error, self._player)}") from None
