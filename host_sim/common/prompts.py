"""Reads the player's answers in the text games."""

import sys

from host_sim.common.console import UserError
from rps.rules import WORDS

_LONGEST_ANSWER = 1000
_MOVES = {spelling: move for move, word in enumerate(WORDS) for spelling in (word, word[0])}


def ask(prompt: str) -> str | None:
    """Show a prompt, and return the answer without surrounding spaces, or None at the end of
    input."""
    print(prompt, end="", flush=True)
    answer = sys.stdin.readline(_LONGEST_ANSWER + 1)
    if len(answer.rstrip("\n")) > _LONGEST_ANSWER:
        raise UserError(f"an answer is over {_LONGEST_ANSWER} characters")
    if not answer:
        print()
        return None
    return answer.lstrip("\ufeff").strip()


def read_move(answer: str) -> int | None:
    """Return the move that a word or its first letter names, in any case; or else None."""
    return _MOVES.get(answer.lower())
