"""`rps habits` reads matches, and reports how their players could be beaten."""

import argparse
import json
import unicodedata
from collections.abc import Iterable

from host_sim.common import bundle
from host_sim.common.console import UserError, note
from host_sim.habits import findings, report
from host_sim.habits.findings import Played
from host_sim.matches import labels
from host_sim.matches.sources import Sources
from rps import log
from rps.matchstring import Match

_MOST_CHOICES = 10


def main(args: argparse.Namespace) -> int:
    sources = Sources(args.sources or _own_log())
    players = _matches_by_player(sources, args.player)
    if args.last:
        players = {name: played[-args.last :] for name, played in players.items()}
    if args.json:
        print(json.dumps([report.summary(name, played) for name, played in players.items()]))
    else:
        for number, (name, played) in enumerate(players.items()):
            if number:
                print()
            print(*report.lines(name, played), sep="\n")
    if not players and not sources.failed:
        note("there are no matches to look at")
    return int(sources.failed)


def _own_log() -> list[str]:
    """Return the paths of the simulator's log files. Raises UserError if there are none."""
    paths = [bundle.user_data_folder() / name for name in (log.OLD, log.CURRENT)]
    if not (found := [str(path) for path in paths if path.exists()]):
        raise UserError(
            "the simulator has logged no match yet: play one in 'rps sim', or name a file"
        )
    return found


def _matches_by_player(matches: Iterable[Match], wanted: str | None) -> dict[str, Played]:
    """Return the matches of the `wanted` player; or if that is None, of Player, or else of
    everyone."""
    players = findings.by_player(matches)
    if wanted is None:
        return {"Player": players["Player"]} if "Player" in players else players
    alike = labels.matching(unicodedata.normalize("NFC", wanted), players)
    if len(alike) == 1:
        return {alike[0]: players[alike[0]]}
    choices = alike or list(players)
    if len(choices) > _MOST_CHOICES:
        choices[_MOST_CHOICES:] = ["..."]
    advice = f": try {', '.join(choices)}" if choices else ""
    who = "several players are" if alike else "nobody is"
    why = "" if alike else " (a player that forfeits a league has no matches)"
    raise UserError(f"{who} called '{wanted}' here{advice}{why}")
