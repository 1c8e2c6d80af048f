"""`rps league` plays every strategy against every other."""

import argparse
import os
import random
from collections.abc import Sized
from pathlib import Path

from host_sim.addons import child, strategies
from host_sim.common import output
from host_sim.common.console import UserError, note
from host_sim.league import lineup, report, schedule
from host_sim.league.copies import Copies
from host_sim.league.handins import Finder
from host_sim.league.skips import Skips


def main(args: argparse.Namespace) -> int:
    output_files = [name for name in (args.output, args.csv) if name is not None]
    if len(set(map(os.path.realpath, output_files))) < len(output_files):
        raise UserError("-o and --csv each need a file of their own")
    seed = random.randrange(1_000_000) if args.seed is None else args.seed
    with child.scratch_folder() as scratch:
        copies = Copies(scratch)
        finder = Finder(copies, Skips(args.skip), output_files)
        players = lineup.whole_folders(args.players, finder)
        for name in output_files:
            _check_output(name, players)
        entrants = []
        for player in players:
            is_a_class = len(players) == 1 or player not in args.players  # as class/* is
            entrants += lineup.entrants_in(player, finder, is_a_class)
        finder.skips.note_unmatched()
        _check_count(entrants)
        lineup.give_names(entrants, players)
        lineup.compare_code(entrants)
        results, opened = schedule.play(entrants, args.rounds, seed, copies)
        entrants = list(lineup.without_helpers(entrants, opened))

    _check_count(entrants)
    if args.seed is None:
        note(f"to play this very league again, add --seed {seed}")
    outputs = {}
    if args.output is not None and results:
        outputs[args.output] = report.match_lines(results)
    elif args.output is not None:
        note(f"no match was finished, so {args.output} was not written")
    if args.csv is not None:
        outputs[args.csv] = report.csv_bytes(entrants, results)
    # The files first, since a closed pipe may cut the table short.
    read = [copies.original_of(path) for path in opened]
    written = [_write(name, data, read) for name, data in outputs.items()]
    print(*report.lines(entrants, results), sep="\n")
    return int(not all(written) or any(one.fault for one in entrants))


def _check_output(name: str, players: list[str]) -> None:
    """Raise UserError if an output file would replace something that the league reads.

    An earlier league's results at the top of a class's folder may be replaced: they are no hand-in.
    """
    output.check(name, *strategies.files(players))
    at_the_top = os.path.realpath(Path(name).parent) in map(os.path.realpath, players)
    earlier = output.existing_bytes(name)
    if not at_the_top or (earlier and not report.are_results(earlier)):
        output.check(name, *players)


def _check_count(players: Sized) -> None:
    if len(players) < 2:
        raise UserError(f"a league needs two players or more, and this has {len(players)}")


def _write(name: str, data: bytes, read: list[Path]) -> bool:
    """Write an output file, and return whether that worked.

    A failure is only a warning, since the league has been played and its table must still be shown.
    """
    try:
        output.check(name, *read)
        output.write_with_backup(name, data)
    except (UserError, OSError) as error:
        note(str(error))
        return False
    return True
