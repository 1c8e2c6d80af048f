"""`rps habits`: reads the matches, and writes the report."""

import argparse
import json
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator

from host_sim import bundle
from host_sim.console import UserError, fitted, note, printable
from host_sim.habits import search
from host_sim.text import standings
from host_sim.text.sources import Sources
from rps import log, matchstring
from rps.matchstring import Match
from rps.rules import DRAW, FIRST, SECOND, judge

Games = dict[str, bytearray]  # a player's rounds, by opponent

_ENOUGH_ROUNDS = 40  # with fewer, even a habit that holds 3 times in 4 is easily missed
_BAR = 20
_STRETCHES, _SHORTEST_STRETCH = 5, 20
_OTHER_SIDE = bytes(3 * (code % 3) + code // 3 if code < 9 else code for code in range(256))
_OUTCOME = bytes(judge(*divmod(code, 3)) for code in range(256))


def main(args: argparse.Namespace) -> int:
    sources = Sources(args.sources or _own_log())
    players = _gather(sources, args.player)
    if args.json:
        print(json.dumps([_summary(name, games) for name, games in players.items()]))
    else:
        for number, (name, games) in enumerate(players.items()):
            print(*[""] * bool(number), *_report(name, games), sep="\n")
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


def _gather(matches: Iterable[Match], wanted: str | None) -> dict[str, Games]:
    players: dict[str, Games] = {}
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
            players.setdefault(name, {}).setdefault(other, bytearray()).extend(seen)

    if wanted is None:
        return {"Player": players["Player"]} if "Player" in players else players
    wanted = unicodedata.normalize("NFC", wanted)
    alike = [name for name in players if name.casefold() == wanted.casefold()]
    if not alike:
        names = ", ".join(list(players)[:10]) + ", ..." * (len(players) > 10)
        raise UserError(f"nobody is called '{wanted}' here" + f": try {names}" * bool(players))
    name = wanted if wanted in alike else alike[0]
    return {name: players[name]}


def _summary(name: str, games: Games) -> dict[str, object]:
    counts = search.tally(games.values())
    habits = [
        {"when": rule.when, "plays": rule.plays, "count": hits, "of": chances}
        for rule, hits, chances in search.habits(counts)
    ]
    return {"player": name, "rounds": counts.total(), "habits": habits}


def _report(name: str, games: Games) -> Iterator[str]:
    counts = search.tally(games.values())
    habits, rounds = search.habits(counts), counts.total()
    yield f"{printable(name)}: {rounds:,} round{'s' * (rounds != 1)}"
    for number, (rule, hits, chances) in enumerate(habits, 1):
        told = f"{number}. {rule.when.capitalize()}, you play {rule.plays}: "
        told += f"{hits:,} times in {chances:,}."
        yield from ("", *textwrap.wrap(told, 79, subsequent_indent="   "))
        filled = round(_BAR * hits / chances)
        yield f"   [{'#' * filled:.<{_BAR}}] {hits / chances:.0%}, where luck would give 33%"
        yield f"   To beat you, they would then play {rule.counter}."
    if not habits and rounds < _ENOUGH_ROUNDS:
        yield from ("", f"That is too few to tell. Play {_ENOUGH_ROUNDS} or more, and look again.")
    elif not habits:
        yield from ("", "No habit found: luck could explain all that you did.")

    rows = [["Against", "Won", "Lost", "Drawn", "Wins less losses, early to late"]]
    for other, game in games.items():
        outcomes = game.replace(bytes([search.START]), b"").translate(_OUTCOME)
        totals = [f"{outcomes.count(side):,}" for side in (FIRST, SECOND, DRAW)]
        rows.append([fitted(other, 20), *totals, " ".join(_over_time(outcomes))])
    yield from ("", *standings.columns(rows))


def _over_time(outcomes: bytearray) -> Iterator[str]:
    """The net wins in each of a few equal stretches of rounds."""
    count = max(1, min(_STRETCHES, len(outcomes) // _SHORTEST_STRETCH))
    for number in range(count):
        stretch = outcomes[len(outcomes) * number // count : len(outcomes) * (number + 1) // count]
        yield f"{stretch.count(FIRST) - stretch.count(SECOND):+4}"
