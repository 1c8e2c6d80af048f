"""Reads a duel's result.json as one match, a line at a time, however it is laid out."""

import re
from collections.abc import Iterable

from rps.matchstring import Match, MatchError
from rps.rules import WORDS
from rps.strategy import SEATS

OPENING = re.compile(r'\s*\[\s*\{\s*"(Round|Winner|Inputs)"\s*:')

_MOVE = re.compile(r'"(Player[12])"\s*:\s*"? *(\w*)')
_CELLS = {(a, b): (a[0] + b[0]).upper() for a in WORDS for b in WORDS}


def read(lines: Iterable[str]) -> Match:
    """Raises MatchError, with the line."""
    match = Match(*SEATS, [])
    moves: dict[str, str] = {}
    number, last = 0, ""
    for number, line in enumerate(lines, 1):
        last = line.strip() or last
        for seat, typed in _MOVE.findall(line):
            word = typed.lower()
            if word not in WORDS or seat in moves:
                raise MatchError(
                    f"line {number}, in a duel's record: expected a move for each side"
                )
            moves[seat] = word
            if len(moves) == 2:
                match.rounds.append(_CELLS[moves.pop(SEATS[0]), moves.pop(SEATS[1])])
    if moves or not last.endswith("]"):
        raise MatchError(f"line {number}, in a duel's record: it is cut off")
    return match
