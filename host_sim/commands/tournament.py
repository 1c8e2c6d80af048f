"""`rps tournament` prints match strings round by round, or their standings."""

import argparse
import sys

from host_sim.common.console import note
from host_sim.matches import standings, transcript
from host_sim.matches.sources import Sources


def main(args: argparse.Namespace) -> int:
    if not args.standings:
        return play(args.sources)
    sources = Sources(args.sources)
    for line in standings.table(sources):
        print(line)
    return int(sources.failed)


def play(names: list[str]) -> int:
    """Print the transcript of each match in those sources, and return the exit status."""
    sources = Sources(names)
    played = False
    for match in sources:
        if not played:
            print("Beginning Tournament Simulation...\n")
            played = True
        sys.stdout.write(transcript.of(match))
    if not played and not sources.failed:
        note("there are no matches to play")
    return int(sources.failed)
