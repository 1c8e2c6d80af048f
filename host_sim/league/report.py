"""A league's table, and who beat whom, in 80 columns."""

import math
import textwrap
from collections import Counter
from collections.abc import Iterator

from host_sim.console import fitted
from host_sim.league.referee import Result
from host_sim.text import standings
from rps.matchstring import Match

_CELLS = {str(3 * a + b): "RPS"[a] + "RPS"[b] for a in range(3) for b in range(3)}
_SURE = 2.58  # standard errors: two equal players are this far apart once in a hundred times
_NAME_WIDTH = 24
_GRID_COLUMNS = 25
_KEY = (
    "Read along a row: W won and L lost, by more than luck would give; w won and l lost, but it "
    "could be luck; = drew; F forfeited; + won by forfeit."
)


def matches(names: list[str], results: list[Result]) -> Iterator[Match]:
    """Those that were finished."""
    for (first, second), moves, faults in results:
        if not faults:
            yield Match(names[first], names[second], [_CELLS[digit] for digit in moves])


def lines(names: list[str], results: list[Result]) -> Iterator[str]:
    records = {name: Counter[str]() for name in names} | standings.tally(matches(names, results))
    marks = {}
    for (first, second), moves, faults in results:
        won, lost = (sum(map(moves.count, digits)) for digits in ("237", "156"))
        for one, other, lead in ((first, second, won - lost), (second, first, lost - won)):
            if faults:
                records[names[one]]["Lost" if one in faults else "Won"] += 1
            mark = "F" if one in faults else "+" if faults else _mark(lead, won + lost)
            marks[names[one], names[other]] = mark

    ranked = standings.ranked(records)
    labels = [f"{place:>2} {fitted(name, _NAME_WIDTH)}" for place, name in enumerate(ranked, 1)]
    rows = [["   Player", "Won", "Drawn", "Lost", "Net wins a round", "Luck"]]
    for label, name in zip(labels, ranked, strict=True):
        net, luck = _net(records[name])
        figures = [f"{net:+.2f}", f"{luck:.2f}"] if math.isfinite(luck) else ["-", "-"]
        rows.append([label, *[str(records[name][count]) for count in rows[0][1:4]], *figures])
    yield from standings.columns(rows)
    yield from ("", *textwrap.wrap(_verdict(ranked, records), 79))

    for start in range(0, len(ranked), _GRID_COLUMNS):
        places = range(start, min(start + _GRID_COLUMNS, len(ranked)))
        grid = [["", " ".join(str((place + 1) // 10 % 10 or " ") for place in places)]] * (
            places[-1] > 8
        )
        grid.append(["Who beat whom", " ".join(str((place + 1) % 10) for place in places)])
        for label, name in zip(labels, ranked, strict=True):
            grid.append(
                [label, " ".join(marks.get((name, ranked[place]), ".") for place in places)]
            )
        yield from ("", *standings.columns(grid))
    yield from ("", *textwrap.wrap(_KEY, 79))


def _mark(lead: int, decided: int) -> str:
    mark = "w" if lead > 0 else "l" if lead else "="
    return mark.upper() if abs(lead) > _SURE * math.sqrt(decided) else mark


def _net(record: Counter[str]) -> tuple[float, float]:
    """Net wins a round, and how far luck alone could move that."""
    won, lost = record["Rounds won"], record["Rounds lost"]
    rounds = sum(record[move] for move in standings.SHARES)
    return (
        ((won - lost) / rounds, _SURE * math.sqrt(won + lost) / rounds) if rounds else (0, math.inf)
    )


def _verdict(ranked: list[str], records: dict[str, Counter[str]]) -> str:
    """The first player's net wins, beside the best of the rest."""
    nets = {name: _net(record) for name, record in records.items()}
    rivals = [name for name in ranked[1:] if math.isfinite(nets[name][1])]
    if not rivals or not math.isfinite(nets[ranked[0]][1]):
        return "Too few matches were finished to tell a real lead from luck."
    rival = max(rivals, key=lambda name: nets[name][0])
    (net, luck), (rival_net, rival_luck) = nets[ranked[0]], nets[rival]
    first, other = fitted(ranked[0], _NAME_WIDTH), fitted(rival, _NAME_WIDTH)
    if net - rival_net > luck + rival_luck:
        return f"{first} comes first, and its lead is real: luck can't explain the gap to {other}."
    if rival_net - net > luck + rival_luck:
        return f"{first} comes first, but {other} wins more rounds, by more than luck."
    return f"{first} comes first, but the gap to {other} could be luck. More --rounds would tell."
