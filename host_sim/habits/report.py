"""Writes a player's habits as text, or as data for JSON."""

import textwrap
from collections.abc import Iterator

from host_sim.common.console import printable
from host_sim.habits import findings, search
from host_sim.habits.findings import Played
from host_sim.habits.rules import Rule
from host_sim.matches import labels, standings
from rps.rules import DRAW, FIRST, ROCK, SECOND, WORDS, beat, judge

_ENOUGH_ROUNDS = 40  # with fewer, even a habit that holds 3 times in 4 is easily missed
_BAR = 20
_STRETCHES, _SHORTEST_STRETCH = 5, 20
_OUTCOME = bytes(judge(*divmod(code, 3)) for code in range(256))


def summary(name: str, played: Played) -> dict[str, object]:
    """Return a player's name, number of rounds and habits, for JSON."""
    habits = [
        {"when": rule.when, "plays": rule.plays, "count": hits, "of": chances}
        | ({"where": where} if where else {})
        for where, (rule, hits, chances) in findings.habits_of(played)
    ]
    return {"player": name, "rounds": _rounds(played), "habits": habits}


def _rounds(played: Played) -> int:
    """Return how many valid rounds a player has played."""
    return sum(len(rounds) - rounds.count(search.START) for _, rounds in played)


def _advice(rule: Rule) -> str:
    """Return a sentence on how an opponent would beat that habit."""
    if rule.plays in WORDS:
        return f"To beat you, they would then play {rule.counter}."
    # The example is a round in which the player's last move was rock.
    last = next(last for last in rule.moves if last and last[0] == ROCK)
    move = rule.moves[last]
    before = f"their {WORDS[last[1]]}" if "their" in rule.plays else f"your {WORDS[last[0]]}"
    answer = WORDS[beat(move)]
    return f"For example, after {before} you play {WORDS[move]}, so they would play {answer}."


def lines(name: str, played: Played) -> Iterator[str]:
    """Yield the lines of a player's report: each habit, and the results against each opponent."""
    habits, rounds = list(findings.habits_of(played)), _rounds(played)
    yield f"{printable(name)}: {rounds:,} round{'' if rounds == 1 else 's'}"
    for number, (where, habit) in enumerate(habits, 1):
        rule, hits, chances = habit
        sentence = f"{number}. {findings.sentence(where, habit)}"
        yield from ("", *textwrap.wrap(sentence, 79, subsequent_indent="   "))
        filled = round(_BAR * hits / chances)
        yield f"   [{'#' * filled:.<{_BAR}}] {hits / chances:.0%}, where luck would give 33%"
        yield f"   {_advice(rule)}"
    if not habits and rounds < _ENOUGH_ROUNDS:
        yield from ("", f"That is too few to tell. Play {_ENOUGH_ROUNDS} or more, and look again.")
    elif not habits:
        yield from ("", "No habit found: luck could explain all that you did.")

    games = findings.by_opponent(played)
    rows = [["Against", "Won", "Lost", "Drawn", "Wins less losses, early to late"]]
    for other, game in zip(labels.fit(list(games), 20), games.values(), strict=True):
        outcomes = game.replace(bytes([search.START]), b"").translate(_OUTCOME)
        totals = [f"{outcomes.count(side):,}" for side in (FIRST, SECOND, DRAW)]
        rows.append([printable(other), *totals, " ".join(_over_time(outcomes))])
    yield from ("", *standings.columns(rows))


def _over_time(outcomes: bytearray) -> Iterator[str]:
    """Yield the wins less the losses, as text, in each of a few equal stretches of rounds."""
    count = max(1, min(_STRETCHES, len(outcomes) // _SHORTEST_STRETCH))
    for number in range(count):
        stretch = outcomes[len(outcomes) * number // count : len(outcomes) * (number + 1) // count]
        yield f"{stretch.count(FIRST) - stretch.count(SECOND):+4}"
