"""Adds up matches into standings, and lines tables up in columns."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from host_sim.common.console import note, printable
from rps import matchstring
from rps.matchstring import Match
from rps.rules import DRAW, FIRST, SECOND, WORDS, judge, leader

COUNTS = ("Won", "Drawn", "Lost", "Rounds won", "Rounds lost")
SHARES = tuple(word.title() for word in WORDS)
LEAGUE_COLUMNS = ("place", "player", "won", "drawn", "lost", "net", "luck")  # the first of its CSV


def has_a_leagues_heading(text: str) -> bool:
    """Return whether the text has the heading of a league's table, or of its CSV however saved."""
    lines = [line for line in text.lower().splitlines() if line.strip()]
    top = [set(re.findall("[a-z]+", line)) for line in lines[:10]]  # a title may come first
    is_a_sheet = any(words >= set(LEAGUE_COLUMNS) for words in top)
    return is_a_sheet or bool(re.search("Player +Net +Luck +Won", text))


def table(matches: Iterable[Match]) -> Iterator[str]:
    """Yield the lines of the standings for those matches."""
    records = tally(matches)
    rows = [["Player", *COUNTS, *SHARES]]
    for name in ranked(records):
        record = records[name]
        rounds = sum(record[move] for move in SHARES)
        shares = [f"{record[move] / rounds:.0%}" if rounds else "-" for move in SHARES]
        rows.append([printable(name), *[str(record[count]) for count in COUNTS], *shares])
    return columns(rows)


def ranked(records: dict[str, Counter[str]]) -> list[str]:
    """Return the names, best first: by matches won, then drawn, then the difference in rounds."""

    def rank(name: str) -> tuple[int, int, int, str]:
        record = records[name]
        return -record["Won"], -record["Drawn"], record["Rounds lost"] - record["Rounds won"], name

    return sorted(records, key=rank)


def columns(rows: list[list[str]]) -> Iterator[str]:
    """Yield the rows as lines, with the first column aligned left and the others right."""
    from wcwidth import wcswidth  # slow to import, and a transcript has no need of it

    widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)]
    for name, *cells in rows:
        padding = " " * (widths[0] - wcswidth(name))
        yield "  ".join([name + padding, *map(str.rjust, cells, widths[1:])])


def tally(matches: Iterable[Match]) -> dict[str, Counter[str]]:
    """Return each player's counts of matches, rounds and moves, under the table's headings."""
    records: dict[str, Counter[str]] = defaultdict(Counter)
    typos = 0
    for match in matches:
        # An accent can be saved as part of its letter or after it; the player is the same.
        first = records[unicodedata.normalize("NFC", match.first)]
        second = records[unicodedata.normalize("NFC", match.second)]
        score = [0, 0, 0]
        for cell, times in Counter(match.rounds).items():
            typos += times * len(matchstring.typos(cell))
            moves = matchstring.moves(cell)
            score[judge(*moves)] += times
            for record, move in zip((first, second), moves, strict=True):
                record[SHARES[move]] += times
        for record, mine, theirs in ((first, FIRST, SECOND), (second, SECOND, FIRST)):
            record[{mine: "Won", DRAW: "Drawn", theirs: "Lost"}[leader(score)]] += 1
            record["Rounds won"] += score[mine]
            record["Rounds lost"] += score[theirs]
    if typos:
        note(f"invalid moves played as rock: {typos} (the transcript shows where)")
    return records
