"""`rps habits`: reads the matches, and writes the report."""

import argparse
import json
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator

from host_sim import _names, bundle
from host_sim._flags import with_defaults
from host_sim.console import UserError, note, printable
from host_sim.habits import search
from host_sim.habits.rules import Rule
from host_sim.text import standings
from host_sim.text.sources import Sources
from rps import log, matchstring
from rps.matchstring import Match
from rps.rules import DRAW, FIRST, SECOND, WORDS, beat, judge

Games = dict[str, bytearray]  # a player's rounds, by opponent
_Played = list[tuple[str, bytes]]  # a player's matches in order, each with its opponent

_ENOUGH_ROUNDS = 40  # with fewer, even a habit that holds 3 times in 4 is easily missed
_RECENT_MATCHES = 20  # that are each searched alone
_BAR = 20
_STRETCHES, _SHORTEST_STRETCH = 5, 20
_OTHER_SIDE = bytes(3 * (code % 3) + code // 3 if code < 9 else code for code in range(256))
_OUTCOME = bytes(judge(*divmod(code, 3)) for code in range(256))


def main(args: argparse.Namespace) -> int:
    args = with_defaults(args, last=None)
    sources = Sources(args.sources or _own_log())
    players = _gather(sources, args.player)
    if args.last:
        players = {name: played[-args.last :] for name, played in players.items()}
    if args.json:
        print(json.dumps([_summary(name, games) for name, games in players.items()]))
    else:
        for number, (name, games) in enumerate(players.items()):
            print("\n" if number else "", end="")
            print(*_report(name, games), sep="\n")
    if not players and not sources.failed:
        note("there are no matches to look at")
    return int(sources.failed)


def _own_log() -> list[str]:
    paths = [bundle.data_folder() / name for name in (log.OLD, log.CURRENT)]
    if not (found := [str(path) for path in paths if path.exists()]):
        raise UserError(
            "the simulator has logged no match yet: play one in 'rps sim', or name a file"
        )
    return found


def _gather(matches: Iterable[Match], wanted: str | None) -> dict[str, _Played]:
    players: dict[str, _Played] = {}
    for match in matches:
        codes = {
            cell: 3 * own + other
            for cell in set(match.rounds)
            for own, other in [matchstring.moves(cell)]
        }
        rounds = bytes([search.START]) + bytes(map(codes.__getitem__, match.rounds))
        first, second = (unicodedata.normalize("NFC", name) for name in (match.first, match.second))
        for name, other, seen in (
            (first, second, rounds),
            (second, first, rounds.translate(_OTHER_SIDE)),
        ):
            players.setdefault(name, []).append((other, seen))

    if wanted is None:
        return {"Player": players["Player"]} if "Player" in players else players
    alike = _names.like(unicodedata.normalize("NFC", wanted), players)
    if len(alike) == 1:
        return {alike[0]: players[alike[0]]}
    choices = alike or list(players)
    advice = f": try {', '.join(choices[:10])}{', ...' if choices[10:] else ''}" if choices else ""
    who = "several players are" if alike else "nobody is"
    raise UserError(f"{who} called '{wanted}' here{advice}")


def _by_opponent(played: _Played) -> Games:
    games: Games = {}
    for other, rounds in played:
        games.setdefault(other, bytearray()).extend(rounds)
    return games


def _habits(played: _Played) -> Iterator[tuple[str, search.Habit]]:
    """Those of all the rounds, and then those that show only in some, each with where that is.

    The searches share one risk between them, so that looking more often finds no more by luck.
    """
    games = _by_opponent(played)
    overall = search.habits(search.tally(games.values()), 1 if len(played) < 2 else 1 / 2)
    yield from (("", habit) for habit in overall)
    if len(played) < 2:
        return
    known = {other: [habit.rule for habit in overall] for other in games}
    for other, rounds in games.items() if len(games) > 1 else ():
        for habit in search.habits(search.tally([rounds]), 1 / 6 / len(games), known[other]):
            known[other].append(habit.rule)
            yield f"against {other}", habit
    recent = played[: -_RECENT_MATCHES - 1 : -1]
    for ago, (other, match) in enumerate(recent):
        where = f"{ago + 1} matches ago" if ago else "in the latest match"
        share = 1 / 6 / (len(recent) - 1 if ago else 1)
        for habit in search.habits(search.tally([match]), share, known[other]):
            known[other].append(habit.rule)
            yield where, habit


def _summary(name: str, played: _Played) -> dict[str, object]:
    habits = [
        {"when": rule.when, "plays": rule.plays, "count": hits, "of": chances}
        | ({"where": where} if where else {})
        for where, (rule, hits, chances) in _habits(played)
    ]
    return {"player": name, "rounds": _rounds(played), "habits": habits}


def _rounds(played: _Played) -> int:
    return sum(len(rounds) - 1 for _, rounds in played)


def _advice(rule: Rule) -> str:
    if rule.plays in WORDS:
        return f"To beat you, they would then play {rule.counter}."
    last, move = next((last, move) for last, move in rule.moves.items() if last and last[0] == 0)
    before = f"their {WORDS[last[1]]}" if "their" in rule.plays else f"your {WORDS[last[0]]}"
    answer = WORDS[beat(move)]
    return f"For example, after {before} you play {WORDS[move]}, so they would play {answer}."


def _report(name: str, played: _Played) -> Iterator[str]:
    habits, rounds = list(_habits(played)), _rounds(played)
    yield f"{printable(name)}: {rounds:,} round{'' if rounds == 1 else 's'}"
    for number, (where, (rule, hits, chances)) in enumerate(habits, 1):
        when = printable(f"{where}, {rule.when}" if where else rule.when)
        told = f"{number}. {when[0].upper()}{when[1:]}, you play {rule.plays}: "
        told += f"{hits:,} times in {chances:,}."
        yield from ("", *textwrap.wrap(told, 79, subsequent_indent="   "))
        filled = round(_BAR * hits / chances)
        yield f"   [{'#' * filled:.<{_BAR}}] {hits / chances:.0%}, where luck would give 33%"
        yield f"   {_advice(rule)}"
    if not habits and rounds < _ENOUGH_ROUNDS:
        yield from ("", f"That is too few to tell. Play {_ENOUGH_ROUNDS} or more, and look again.")
    elif not habits:
        yield from ("", "No habit found: luck could explain all that you did.")

    games = _by_opponent(played)
    rows = [["Against", "Won", "Lost", "Drawn", "Wins less losses, early to late"]]
    for other, game in games.items():
        outcomes = game.replace(bytes([search.START]), b"").translate(_OUTCOME)
        totals = [f"{outcomes.count(side):,}" for side in (FIRST, SECOND, DRAW)]
        rows.append(
            [printable(_names.cut(other, games, 20)), *totals, " ".join(_over_time(outcomes))]
        )
    yield from ("", *standings.columns(rows))


def _over_time(outcomes: bytearray) -> Iterator[str]:
    """The net wins in each of a few equal stretches of rounds."""
    count = max(1, min(_STRETCHES, len(outcomes) // _SHORTEST_STRETCH))
    for number in range(count):
        stretch = outcomes[len(outcomes) * number // count : len(outcomes) * (number + 1) // count]
        yield f"{stretch.count(FIRST) - stretch.count(SECOND):+4}"
