"""Finds the habits that chance can't explain."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from host_sim.habits.rules import RULES, Last, Rule

# A player's rounds are bytes: 3 times their move plus the other side's, and START before a match.
START = 9
_RISK = 0.05  # of finding any habit in random play; each rule gets its share (Bonferroni)
_SIMPLER_MARGIN = 0.1  # a simpler rule wins, unless the best holds this much more often

Tally = Counter[tuple[Last, int]]  # how often each move followed each kind of round


class Habit(NamedTuple):
    """A rule that a player has followed `hits` times, out of `chances` times that it applied."""

    rule: Rule
    hits: int
    chances: int


def tally(games: Iterable[bytes | bytearray]) -> Tally:
    """Count how often each of the player's moves has followed each kind of round."""
    counts = Tally()
    for game in games:
        for (last, now), times in Counter(zip(game, game[1:], strict=False)).items():
            if now != START:
                counts[None if last == START else divmod(last, 3), now // 3] += times
    return counts


def measure(rule: Rule, counts: Tally) -> Habit:
    """Return how often a rule applied, and how often it was right."""
    hits = sum(counts[last, move] for last, move in rule.moves.items())
    return Habit(rule, hits, sum(counts[last, move] for last in rule.moves for move in range(3)))


def habits(counts: Tally, share: float = 1, known: Iterable[Rule] = ()) -> list[Habit]:
    """Return the habits that stand out, strongest first; of those that fit about as well, the
    simplest.

    Each must stand out among the rounds that those before it don't explain, so that none is another
    in other words. The search takes that `share` of the risk of a false find, and leaves out what
    the `known` rules explain.
    """
    log_risk = math.log(share * _RISK / len(RULES))
    found: list[Habit] = []
    explained = {seen for rule in known for seen in rule.moves.items()}
    while True:
        odds = [_log_odds(rule, counts, explained) for rule in RULES]
        if min(odds) > log_risk:
            return found
        best_first = sorted(range(len(RULES)), key=odds.__getitem__)
        habit = _simplest([measure(RULES[at], counts) for at in best_first if odds[at] <= log_risk])
        rule = habit.rule
        explained |= set(rule.moves.items())
        # It must stand out in all rounds too.
        if _log_tail(habit.hits, habit.chances, 1 / 3) <= log_risk:
            found.append(habit)


def _simplest(best_first: list[Habit]) -> Habit:
    """Return the simplest of the habits that hold nearly as often as the first."""
    best = best_first[0]
    least = best.hits / best.chances - _SIMPLER_MARGIN
    close = [habit for habit in best_first if habit.hits / habit.chances >= least]
    return min(close, key=lambda habit: habit.rule.parts)


def _log_odds(rule: Rule, counts: Tally, explained: set[tuple[Last, int]]) -> float:
    """Return the log of the chance that luck would fit a rule so well, in the rounds not yet
    explained."""
    hits = chances = 0
    expected = 0.0
    for last, move in rule.moves.items():
        free = [one for one in range(3) if (last, one) not in explained]
        if move in free and len(free) > 1:
            rounds = sum(counts[last, one] for one in free)
            hits += counts[last, move]
            chances += rounds
            expected += rounds / len(free)
    return _log_tail(hits, chances, expected / chances) if chances else 0


def _log_tail(hits: int, chances: int, chance: float) -> float:
    """Return the log of the binomial chance of that many hits or more. Up to the mean, return 0."""
    if hits <= chances * chance:
        return 0
    misses = chances - hits
    ways = math.lgamma(chances + 1) - math.lgamma(hits + 1) - math.lgamma(misses + 1)
    total = term = 1.0  # as multiples of the chance of exactly that many
    for more in range(misses):
        term *= (misses - more) / (hits + more + 1) * chance / (1 - chance)
        total += term
        if term < 1e-12:
            break
    return ways + hits * math.log(chance) + misses * math.log(1 - chance) + math.log(total)
