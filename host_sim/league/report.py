"""Writes a league's results: a table in 80 columns, match strings, and CSV."""

import csv
import io
import itertools
import math
import operator
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from wcwidth import wcswidth, wrap

from host_sim.common.console import printable
from host_sim.league.entrant import Entrant, Result
from host_sim.matches import standings
from host_sim.matches.labels import fit
from rps import log, matchstring
from rps.matchstring import Match
from rps.rules import FIRST, SECOND, WORDS, judge

_STANDARD_ERRORS = 2.58  # two equal players are this far apart once in a hundred times
_WIDTH, _NAME_WIDTH = 79, 22
_GRID_COLUMNS = 25
_RANKING = (
    "Ranked by Net: rounds won less rounds lost, over rounds played. Luck is how far chance could "
    "move that figure."
)
_KEY = (
    "Read along a row: W won and L lost, by more than luck would give; w won and l lost, but it "
    "could be luck; = drew."
)


@dataclass
class _Standing:
    player: Entrant
    marks: dict[Entrant, str]  # by the other player
    lead: int = 0
    spread: int = 0  # the variance of the lead, were it all luck
    place: int = 1
    moves: Counter[str] = field(default_factory=Counter)

    @property
    def rounds(self) -> int:
        return self.moves.total()

    @property
    def rank(self) -> tuple[bool, Fraction]:
        return bool(self.player.fault), -self.net

    @property
    def net(self) -> Fraction:
        """The player's wins less losses, per round."""
        return Fraction(self.lead, self.rounds or 1)

    @property
    def luck(self) -> float:
        """The margin of error of `net`."""
        return _STANDARD_ERRORS * math.sqrt(self.spread) / (self.rounds or 1)

    @property
    def matches(self) -> list[int]:
        """The numbers of matches won, drawn and lost."""
        counts = Counter(mark.lower() for mark in self.marks.values())
        return [counts[mark] for mark in "w=l"]

    @property
    def shares(self) -> list[float]:
        """The shares of rock, paper and scissors among its moves."""
        return [self.moves[move] / self.rounds for move in "RPS"]


def match_lines(results: list[Result]) -> bytes:
    lines = []
    for (first, second), moves in results:
        match = Match(first.name, second.name, list(map(operator.add, *moves)))
        lines.append(matchstring.write(match) + "\n")
    return "".join(lines).encode()


def _ranked(entrants: list[Entrant], results: list[Result]) -> list[_Standing]:
    """Return each entrant's standing, best first, with those that forfeit last."""
    copies = Counter(one.code_hash for one in entrants)
    table = {one: _Standing(one, {}) for one in entrants}
    for (first, second), moves in results:
        score = [0, 0, 0]
        for cell, times in Counter(map(operator.add, *moves)).items():
            score[judge(*matchstring.moves(cell))] += times
            table[first].moves[cell[0]] += times
            table[second].moves[cell[1]] += times
        won, lost = score[FIRST], score[SECOND]
        for one, other, lead in ((first, second, won - lost), (second, first, lost - won)):
            table[one].marks[other] = _mark(lead, won + lost)
            table[one].lead += lead
            # Copies of one file are met with the same seed, so luck against them adds up.
            table[one].spread += (won + lost) * copies[other.code_hash]
    ranked = sorted(table.values(), key=lambda one: (one.rank, one.player.name.casefold()))
    for place, (above, below) in enumerate(itertools.pairwise(ranked), 2):
        below.place = above.place if below.rank == above.rank else place
    return ranked


def _mark(lead: int, decided: int) -> str:
    """Return a match's letter for the grid: w, l or =, as a capital if luck can't explain it."""
    if not lead:
        return "="
    mark = "w" if lead > 0 else "l"
    return mark.upper() if abs(lead) > _STANDARD_ERRORS * math.sqrt(decided) else mark


def lines(entrants: list[Entrant], results: list[Result]) -> Iterator[str]:
    """Yield the grid's lines, and then the standings', last so that they stay on the screen."""
    table = _ranked(entrants, results)
    playing = [one for one in table if one.rounds]
    labels = dict(zip(entrants, fit([one.name for one in entrants], _NAME_WIDTH), strict=True))
    if playing:
        yield from _grid(playing, labels)
        yield from textwrap.wrap(_KEY, _WIDTH)
        yield ""

    yield from textwrap.wrap(_RANKING, _WIDTH)
    rows = [["   Player", "Net", "Luck", *standings.COUNTS[:3], *standings.SHARES]]
    for one in table:
        figures = [""] * (len(rows[0]) - 1)
        if one.rounds:
            figures = [f"{float(one.net):+z.2f}", f"{one.luck:.2f}", *map(str, one.matches)]
            figures += [f"{share:.0%}" for share in one.shares]
        rows.append([f"{one.place:>2} {labels[one.player]}", *figures])
    heading, *body = standings.columns(rows)
    matches_at, moves_at = heading.index("Won"), heading.index("Rock")
    groups = " Matches ".center(moves_at - matches_at - 2, "-") + "  "
    yield " " * matches_at + groups + " Moves ".center(len(heading) - moves_at, "-")
    yield heading
    for one, line in zip(table, body, strict=True):
        if one.player.fault:
            start = line[: -len(heading[heading.index("Net") :])]
            yield from _forfeit(start, one.player)
        else:
            yield line.rstrip()
    yield from textwrap.wrap(_verdict(playing, labels), _WIDTH)


def _forfeit(start: str, player: Entrant) -> Iterator[str]:
    """Yield the lines of a forfeit: its whole cause, and its file unless the name shows that."""
    indent = min(wcswidth(start), _WIDTH // 2)
    message = printable(f"forfeits: {player.fault}")
    first, *rest = wrap(message, _WIDTH - indent, break_on_hyphens=False)
    if Path(player.shown).stem != player.name:
        rest.append(printable(f"in {player.shown}"))
    yield start + first
    for line in rest:
        yield " " * indent + line


def _grid(playing: list[_Standing], labels: dict[Entrant, str]) -> Iterator[str]:
    """Yield the grid of who beat whom. Above each column is a player's number, tens over units."""
    for start in range(0, len(playing), _GRID_COLUMNS):
        others = playing[start : start + _GRID_COLUMNS]
        numbers = [f"{number:>2}"[-2:] for number in range(start + 1, start + len(others) + 1)]
        tens = " ".join(number[0] for number in numbers)
        units = " ".join(number[1] for number in numbers)
        grid = [["", tens]] if tens.strip() else []
        grid.append(["Who beat whom", units])
        for place, one in enumerate(playing, 1):
            marks = " ".join(one.marks.get(other.player, ".") for other in others)
            grid.append([f"{place:>2} {labels[one.player]}", marks])
        yield from standings.columns(grid)
        yield ""


def _verdict(playing: list[_Standing], labels: dict[Entrant, str]) -> str:
    """Return a sentence that says who comes first, and whether that could be luck."""
    if not playing:
        return "Too few matches were finished to tell a real lead from luck."
    one, two = playing[:2]
    first, second = labels[one.player], labels[two.player]
    if one.net == two.net:
        return f"{first} and {second} are level."
    if one.net - two.net > one.luck + two.luck:
        return f"{first} comes first, and its lead is real: luck can't explain the gap to {second}."
    return f"{first} comes first, but the gap to {second} could be luck. More --rounds would tell."


def csv_bytes(entrants: list[Entrant], results: list[Result]) -> bytes:
    """Return the standings as CSV, with the byte-order mark that Excel needs for UTF-8."""
    text = io.StringIO()
    sheet = csv.writer(text)
    sheet.writerow([*standings.LEAGUE_COLUMNS, "fault", "file", *WORDS])
    for one in _ranked(entrants, results):
        figures = [f"{float(one.net):.4f}", f"{one.luck:.4f}"] if one.rounds else ["", ""]
        shares = [f"{share:.4f}" for share in one.shares] if one.rounds else [""] * 3
        player = one.player
        name, fault, file = map(_escaped_cell, (player.name, player.fault, player.shown))
        sheet.writerow([one.place, name, *one.matches, *figures, fault, file, *shares])
    return text.getvalue().encode("utf-8-sig")


def are_results(data: bytes) -> bool:
    """Return whether a file reads as a league's table, its matches, or its CSV."""
    if standings.has_a_leagues_heading(data.replace(b"\0", b"").decode("latin-1")):  # even UTF-16
        return True
    lines = [line for line in data.splitlines() if line.strip()]
    return bool(lines) and all(map(log.read_line, lines))


def _escaped_cell(cell: str) -> str:
    """Return a cell with an apostrophe, if a spreadsheet could take it for a formula or a value."""
    cell = printable(cell).strip()
    is_a_formula = cell.startswith(("=", "+", "-", "@"))
    is_a_value = cell[:1].isdigit() or cell.upper() in ("TRUE", "FALSE")
    return "'" + cell if is_a_formula or is_a_value else cell
