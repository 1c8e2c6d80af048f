"""`rps league`: who plays, under which names, and in which order."""

import argparse
import contextlib
import itertools
import os
import random
import sys
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path

from host_sim import addonfiles, output
from host_sim.console import UserError, note, printable
from host_sim.league import referee, report
from host_sim.text import strategies
from rps import addons, matchstring, opponents
from rps.strategy import NonsenseError


def main(args: argparse.Namespace) -> int:
    players = [player for argument in args.players for player in _players(argument)]
    if len(players) < 2:
        raise UserError(f"a league needs two players or more, and this has {len(players)}")
    if args.output is not None:
        output.check(args.output, *strategies.files(players))
    names = _names(players)
    results, faults = _play(players, names, args.rounds, random.Random(args.seed))

    for player, why in sorted(faults.items()):
        note(f"{names[player]} ({players[player]}) forfeits: {why}")
    if args.output is not None:  # first, since a closed pipe may cut the table short
        lines = (matchstring.write(match) + "\n" for match in report.matches(names, results))
        output.write(args.output, "".join(lines).encode())
    print(*report.lines(names, results), sep="\n")
    return int(bool(faults))


def _players(argument: str) -> list[str]:
    if argument in opponents.NAMES:
        return [argument]
    if os.path.isdir(argument):
        return [str(path) for path in addonfiles.files_in(Path(argument))]
    try:
        file, _ = strategies.split(argument)
    except UserError as error:
        raise UserError(f"'{argument}': {error}, or a folder") from None
    if not os.path.isfile(file):
        raise UserError(f"there is no file {file}")
    return [argument]


def _names(players: list[str]) -> list[str]:
    """As add-ons would have them, but no two alike."""
    names: list[str] = []
    for player in players:
        file, function = (player, "") if player in opponents.NAMES else strategies.split(player)
        plain = addons.name_of(Path(file).name) or Path(file).name
        plain = unicodedata.normalize("NFC", printable(plain))
        spelt_out = [f"{plain}:{function}"] if function not in ("", "play") else []
        numbered = (f"{plain} ({number})" for number in itertools.count(2))
        taken = [name.casefold() for name in names]
        choices = itertools.chain([plain], spelt_out, numbered)
        names.append(next(name for name in choices if name.casefold() not in taken))
        if names[-1] != plain:
            note(f"two players are called {plain}, so {player} plays as {names[-1]}")
    return names


def _play(
    players: list[str], names: list[str], rounds: int, luck: random.Random
) -> tuple[list[referee.Result], dict[int, str]]:
    """Every match's result, and each player's first fault."""
    out: dict[int, str] = {}
    for player, name in enumerate(names):
        try:
            addons.check_name(name)
        except NonsenseError as error:
            out[player] = str(error)
    everyone = range(len(players))
    jobs = [(pair, luck.getrandbits(48)) for pair in itertools.combinations(everyone, 2)]

    # Load each alone first. Those that won't load are out before they can spoil a match.
    for result in list(referee.play(players, [((one,), 0) for one in everyone], 0, out)):
        out |= result.faults
    results, faults = [], dict(out)
    with (
        _progress(len(jobs)) as show,
        contextlib.closing(referee.play(players, list(jobs), rounds, out)) as played,
    ):
        for result in played:
            results.append(result)
            faults = result.faults | faults
            show(len(results))
    return results, faults


@contextlib.contextmanager
def _progress(total: int) -> Iterator[Callable[[int], None]]:
    def draw(text: str) -> None:
        if sys.stderr.isatty():
            print(f"\r{text:<40}\r", end="", file=sys.stderr, flush=True)

    def show(done: int) -> None:
        draw(f"Played {done} of {total} matches")

    try:
        show(0)
        yield show
    finally:
        draw("")
