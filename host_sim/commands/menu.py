"""`rps menu` asks whether to run a tournament or live play, and runs that."""

import argparse

from host_sim.commands import live, tournament
from host_sim.common.console import UserError
from host_sim.common.prompts import ask


def main(args: argparse.Namespace) -> int:
    if "-" in args.sources:
        raise UserError("the menu reads its answer from standard input: use 'rps tournament -'")
    print("Welcome to the Rock-Paper-Scissors Tournament!")
    print("Would you like to watch a simulated match or play live against the computer?")
    print("1) Simulated match")
    print("2) Play live")
    while (answer := ask("? ")) is not None:
        if answer == "1":
            return tournament.play(args.sources)
        if answer == "2":
            return live.main(args)
    return 0
