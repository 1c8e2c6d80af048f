"""`rps live` plays a match against the computer, for as long as the player likes."""

import argparse

from host_sim.addons.computer import create_opponent
from host_sim.common.console import printable
from host_sim.common.prompts import ask, read_move
from host_sim.matches.transcript import heading, invalid, result
from rps.matchstring import Match
from rps.rules import DRAW, FIRST, ROCK, SECOND, WORDS, judge, leader

COMPUTER = "RPS 5,000,000 Computer"


def main(args: argparse.Namespace) -> int:
    opponent = create_opponent(args.opponent, args.seed)
    name = printable(ask("Enter your name: ") or "Player")
    winners = {FIRST: name, SECOND: COMPUTER, DRAW: "No one"}
    match = Match(name, COMPUTER, [])
    print(heading(name, COMPUTER), end="")

    while True:
        theirs = opponent.choose()
        print(f"\nRound {len(match.rounds) + 1}")
        answer = ask(f"{name}, enter your move (R/P/S): ")
        if answer is None:
            break
        mine = read_move(answer)
        if mine is None:
            print(invalid(answer), end="")
            mine = ROCK
        opponent.observe(theirs, mine)
        match.add(mine, theirs)
        left, right = WORDS[mine][0], WORDS[theirs][0]
        winner = winners[judge(mine, theirs)]
        print(f"{COMPUTER} chose: {right}")
        print(f"{name}: {left} vs {COMPUTER}: {right} -> {winner} wins the round!")
        if not (ask("Do you want to play another round? (y/n): ") or "").startswith(("y", "Y")):
            break

    print("\n" + result(f"{winners[leader(match.score())]} Wins!"), end="")
    print("Match History:", [list(cell.lower()) for cell in match.rounds])
    return 0
