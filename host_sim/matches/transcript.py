"""Writes a match out in words, round by round."""

import functools

from host_sim.common.console import printable
from rps import matchstring
from rps.matchstring import Match
from rps.rules import DRAW, FIRST, SECOND, WORDS, judge, leader

RULE = "-" * 40


def heading(first: str, second: str) -> str:
    return f"{RULE}\nMatch: {first} vs. {second}\n{RULE}\n"


def result(verdict: str) -> str:
    return f"{RULE}\nMatch Result: {verdict}\n{RULE}\n\n"


def invalid(typed: str) -> str:
    """Return the transcript's line for an invalid move."""
    return f"ERROR: Invalid move '{printable(typed)}' found. Defaulting to Rock.\n"


def of(match: Match) -> str:
    """Return the whole transcript of a match."""
    first, second = printable(match.first), printable(match.second)
    endings = ("Draw\n", f"{first} wins round\n", f"{second} wins round\n")
    parts = [heading(first, second)]
    score = [0, 0, 0]
    for opening, outcome in map(_round, match.rounds):
        parts += opening, endings[outcome]
        score[outcome] += 1
    verdicts = {DRAW: "It's a Draw!", FIRST: f"{first} Wins!", SECOND: f"{second} Wins!"}
    parts.append(result(verdicts[leader(score)]))
    return "".join(parts)


@functools.lru_cache(maxsize=1024)
def _round(cell: str) -> tuple[str, int]:
    """Return a round's text up to its verdict, and its outcome."""
    first, second = matchstring.moves(cell)
    errors = "".join(map(invalid, matchstring.typos(cell)))
    return f"{errors}{WORDS[first][0]} vs {WORDS[second][0]} -> ", judge(first, second)
