"""`rps battle` plays a short story, in which the player must get past a troll."""

import argparse

from host_sim.addons.computer import create_opponent
from host_sim.common.console import printable
from host_sim.common.prompts import ask, read_move
from rps.rules import DRAW, FIRST, SECOND, WORDS, judge, leader

OPENING = """\
Dusk. One bridge lies between you and your supper, and a clockwork troll sits on it.
"The toll is {rounds} of rock, paper, scissors," it creaks. "Beat me, and cross."
(Type a move or its first letter. Type quit to take the long way round.)"""
SCENES = (
    "The troll winds itself up and raises a fist.",
    "A heron lands on the railing to watch.",
    "Steam leaks from the troll's left ear. It is thinking.",
    "Under the bridge, the frogs have started taking bets.",
    "The troll oils its knuckles, one by one.",
    "The moon comes up for a better view.",
)
LAST_SCENE = "Even the river holds its breath."
REASONS = ("Rock blunts scissors", "Paper wraps rock", "Scissors cut paper")  # by winning move
REACTIONS = {
    FIRST: (
        "A spring pings into the river.",
        '"Luck," it grinds.',
        "One of its eyebrows drops off.",
    ),
    SECOND: ("It chimes smugly.", "It polishes a rivet.", "A cuckoo pops out of its hat to gloat."),
    DRAW: ("You eye each other.", '"Stop copying me," it says.', "The heron yawns."),
}
ENDINGS = {
    FIRST: "You are the champion! The troll folds itself into a bench, and you cross to supper.",
    SECOND: "The troll is the champion! It lends you a towel. The ford is two miles upstream.",
    DRAW: "The battle is a tie! You cross exactly halfway, and share a sandwich with the troll.",
}


def main(args: argparse.Namespace) -> int:
    troll = create_opponent(args.opponent, args.seed)
    score = [0, 0, 0]
    print(OPENING.format(rounds="one round" if args.rounds == 1 else f"{args.rounds} rounds"))
    for number in range(1, args.rounds + 1):
        theirs = troll.choose()
        scene = LAST_SCENE if number == args.rounds else SCENES[(number - 1) % len(SCENES)]
        print(f"\nRound {number} of {args.rounds}. {scene}")
        mine = _ask_move()
        if mine is None:
            print(
                f"\nYou back away, and take the long way round. Score so far: {_score_text(score)}."
            )
            return 0
        troll.observe(theirs, mine)
        outcome = judge(mine, theirs)
        verdict = {
            FIRST: f"{REASONS[mine]}: you win the round!",
            SECOND: f"{REASONS[theirs]}: the troll wins the round!",
            DRAW: "The same move: a tie.",
        }[outcome]
        reaction = REACTIONS[outcome][score[outcome] % len(REACTIONS[outcome])]
        score[outcome] += 1
        print(f"You throw {WORDS[mine]}. The troll throws {WORDS[theirs]}.")
        print(verdict, reaction)
        print(f"Score: {_score_text(score)}.")
    print(f"\n{ENDINGS[leader(score)]}")
    return 0


def _ask_move() -> int | None:
    """Ask until the player gives a valid move, and return it; or None if the player leaves."""
    while (answer := ask("Your move: ")) is not None and answer.lower() != "quit":
        move = read_move(answer)
        if move is not None:
            return move
        puzzled = f'"{printable(answer[:30])}?" The troll frowns.' if answer else "The troll waits."
        print(puzzled, "Type rock, paper or scissors (r, p or s), or quit.")
    return None


def _score_text(score: list[int]) -> str:
    return f"you {score[FIRST]}, troll {score[SECOND]}, tied {score[DRAW]}"
