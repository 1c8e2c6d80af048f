"""Finds a player's habits: in all their rounds, against each opponent, and in each recent match."""

import unicodedata
from collections.abc import Iterable, Iterator

from host_sim.common.console import note, printable
from host_sim.habits import search
from rps import matchstring
from rps.matchstring import Match
from rps.modes import learner

# A player's matches in order, each with its opponent. A round is one byte: 3 times the player's
# move, plus the opponent's. search.START opens each match.
Played = list[tuple[str, bytes]]

_RECENT_MATCHES = 20  # this many of the latest are each searched alone
_LATEST = "in the latest match"
_SWAP_SIDES = bytes.maketrans(
    bytes(3 * own + other for own in range(3) for other in range(3)),
    bytes(3 * other + own for own in range(3) for other in range(3)),
)


def by_player(matches: Iterable[Match]) -> dict[str, Played]:
    """Return each player's matches, encoded from that player's side. Warn of any invalid rounds."""
    players: dict[str, Played] = {}
    left_out = 0
    for match in matches:
        codes = {cell: _encode_round(cell) for cell in set(match.rounds)}
        rounds = bytes([search.START]) + bytes(map(codes.__getitem__, match.rounds))
        left_out += rounds.count(search.START) - 1
        first, second = (unicodedata.normalize("NFC", name) for name in (match.first, match.second))
        players.setdefault(first, []).append((second, rounds))
        players.setdefault(second, []).append((first, rounds.translate(_SWAP_SIDES)))
    if left_out:
        note(f"rounds with an invalid move are left out: {left_out:,}")
    return players


def _encode_round(cell: str) -> int:
    """Return a round as one number. An invalid one becomes START, so that the next follows
    nothing."""
    if matchstring.typos(cell):
        return search.START
    own, other = matchstring.moves(cell)
    return 3 * own + other


def by_opponent(played: Played) -> dict[str, bytearray]:
    """Return a player's encoded rounds against each opponent, with the matches joined."""
    games: dict[str, bytearray] = {}
    for other, rounds in played:
        games.setdefault(other, bytearray()).extend(rounds)
    return games


def habits_of(played: Played) -> Iterator[tuple[str, search.Habit]]:
    """Yield each of a player's habits, with where it shows: "" for all rounds, or a phrase.

    The searches share one risk of a false find, so that looking more often finds no more by luck.
    Half goes to all the rounds. The opponents, the latest match and the other recent matches have a
    sixth each.
    """
    games = by_opponent(played)
    overall = search.habits(search.tally(games.values()), 1 if len(played) < 2 else 1 / 2)
    for habit in overall:
        yield "", habit
    if len(played) < 2:
        return

    known = {other: [habit.rule for habit in overall] for other in games}
    if len(games) > 1:
        for other, rounds in games.items():
            for habit in search.habits(search.tally([rounds]), 1 / 6 / len(games), known[other]):
                known[other].append(habit.rule)
                yield f"against {other}", habit

    recent = list(reversed(played[-_RECENT_MATCHES:]))
    for ago, (other, match) in enumerate(recent):
        where = f"{ago + 1} matches ago" if ago else _LATEST
        share = 1 / 6 / (len(recent) - 1 if ago else 1)
        for habit in search.habits(search.tally([match]), share, known[other]):
            known[other].append(habit.rule)
            yield where, habit


def sentence(where: str, habit: search.Habit) -> str:
    """Return a habit as a sentence, with how often it has held."""
    rule, hits, chances = habit
    when = printable(f"{where}, {rule.when}" if where else rule.when)
    return f"{when[0].upper()}{when[1:]}, you play {rule.plays}: {hits:,} times in {chances:,}."


def is_against_the_learner(match: Match | None) -> bool:
    return bool(match and match.rounds and match.second == learner.NAME)


def strongest(logged: Iterable[Match]) -> str:
    """Return a sentence about Player's strongest habit in a board's log, or "" if none stands
    out."""
    played = by_player(logged).get("Player", [])
    if not (found := next(habits_of(played), None)):
        return ""
    where, habit = found
    earlier = " That counts earlier matches too." if len(played) > 1 and where != _LATEST else ""
    return sentence(where, habit) + earlier
