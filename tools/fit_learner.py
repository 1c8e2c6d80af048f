"""Fits the learner's starting weights to the first player of each match in a file.

.venv/bin/python tools/fit_learner.py MATCHES.txt
"""

import argparse
import itertools
import statistics
import sys
import textwrap
from collections import defaultdict
from pathlib import Path

from host_sim.common import output
from host_sim.common.console import UserError
from host_sim.matches.sources import Sources
from rps import matchstring
from rps.opponents.clues import Past
from rps.opponents.learner import FULL_TRUST, Learner

Games = list[list[tuple[int, int]]]  # the person's move, then the other side's
Weights = dict[str, tuple[int, str]]

WEIGHTS_FILE = Path(__file__).parent.parent / "firmware/rps/opponents/weights.py"
ROW_TOTAL = 64  # worth about five rounds, so that the player at hand soon counts for more
PADDING = 10  # added to every count, so that a rare situation starts near even
EVEN_TRUST = FULL_TRUST // 9
PASSES = 3

HEADER = '''"""Each predictor's first trust, and its first tallies, three to a situation.

Written by tools/fit_learner.py from {rounds:,} rounds; docs/learner.md credits the data.
"""

'''


def fit_tallies(games: Games) -> dict[str, str]:
    """Return each predictor's tallies of what people played in each situation, scaled to ROW_TOTAL
    a row."""
    counts: defaultdict[tuple[str, int], list[int]] = defaultdict(lambda: [PADDING] * 3)
    for game in games:
        past = Past()
        for theirs, mine in game:
            for name, (situation, anchor) in past.clues().items():
                counts[name, situation][(theirs - anchor) % 3] += 1
            past.add(mine, theirs)
    tallies = {}
    for name, situations in count_situations().items():
        rows = [counts[name, situation] for situation in range(situations)]
        tallies[name] = "  ".join(
            " ".join(f"{ROW_TOTAL * count / sum(row):02.0f}" for count in row) for row in rows
        )
    return tallies


def count_situations() -> dict[str, int]:
    """Return how many situations each predictor has, by trying all runs of three rounds.

    No situation depends on more rounds than that.
    """
    situations: dict[str, int] = {}
    for moves in itertools.product(range(3), repeat=6):
        past = Past()
        for mine, theirs in zip(moves[::2], moves[1::2], strict=True):
            past.add(mine, theirs)
        for name, (situation, _) in past.clues().items():
            situations[name] = max(situations.get(name, 0), situation + 1)
    return situations


def fit(games: Games) -> Weights:
    """Return each predictor's first trust and tallies.

    Trust starts even. Each pass moves it to where, on average, a game has left it.
    """
    weights = {name: (EVEN_TRUST, tallies) for name, tallies in fit_tallies(games).items()}
    for _ in range(PASSES):
        learners = [Learner(0, weights) for _ in games]
        for learner, game in zip(learners, games, strict=True):
            for theirs, mine in game:
                learner.observe(mine, theirs)
        weights = {
            name: (round(statistics.mean(one.predictors[name].trust for one in learners)), tallies)
            for name, (_, tallies) in weights.items()
        }
    return weights


def source(weights: Weights, rounds: int) -> str:
    """Return the text of weights.py for those weights."""
    lines = ["START = {"]
    for name, (trust, tallies) in weights.items():
        wrapped = ' "\n        "'.join(textwrap.wrap(tallies, 88))
        lines += [f'    "{name}": (', f"        {trust},", f'        "{wrapped}",', "    ),"]
    return HEADER.format(rounds=rounds) + "\n".join([*lines, "}\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("matches", help="a file of match strings, the person first")
    parser.add_argument("-o", dest="output", default=str(WEIGHTS_FILE), metavar="FILE")
    args = parser.parse_args()
    matches = Sources([args.matches])
    games = [list(map(matchstring.moves, match.rounds)) for match in matches if match.rounds]
    if matches.failed:
        sys.exit(1)
    if not games:
        sys.exit(f"{args.matches} holds no rounds")
    try:
        output.write(args.output, source(fit(games), sum(map(len, games))).encode())
    except UserError as error:
        sys.exit(str(error))
    print(f"Wrote {args.output}")


if __name__ == "__main__":
    main()
