"""The learner beside two champions of the International RoShamBo Programming Competitions."""

import ctypes
import math
import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import cache

import pyspiel

from rps import matchstring, opponents
from tests.rig import net

PLAYERS = ("learner", "greenberg", "iocainebot")
FIRST_SEED = 900_000  # far from any seed that it was tuned on
THROWS = 1000


@cache
def game():
    return pyspiel.load_game(f"repeated_game(stage_game=matrix_rps(),num_repetitions={THROWS})")


class Bot:
    """A competition bot, behind the interface of an opponent."""

    def __init__(self, name):
        self.bot = pyspiel.make_roshambo_bot(0, name, THROWS)
        self.state = game().new_initial_state()

    def choose(self):
        return self.bot.step(self.state)

    def observe(self, mine, theirs):
        self.state.apply_actions([mine, theirs])


def create(name, seed):
    ctypes.CDLL(None).srandom(seed)  # the bots' only source of luck
    return opponents.create(name, seed) if name == "learner" else Bot(name)


def match(name, rival, seed):
    one, two = create(name, seed), create(rival, seed)
    total = 0
    for _ in range(THROWS):
        mine, theirs = one.choose(), two.choose()
        one.observe(mine, theirs)
        two.observe(theirs, mine)
        total += net(mine, theirs)
    return total


def matches(name, rivals, count, first_seed):
    """Return, for each rival, the net wins in each of `count` matches."""
    jobs = [rival for rival in rivals for _ in range(count)]
    seeds = range(first_seed, first_seed + len(jobs))
    with ProcessPoolExecutor() as pool:
        nets = list(pool.map(match, [name] * len(jobs), jobs, seeds, chunksize=5))
    return {rival: nets[count * n : count * (n + 1)] for n, rival in enumerate(rivals)}


def mean_and_error(values):
    return statistics.mean(values), statistics.stdev(values) / math.sqrt(len(values))


def test_against_the_bots(report):
    figures = {}
    for name in PLAYERS:
        results = matches(name, pyspiel.roshambo_bot_names(), 20, FIRST_SEED)
        passes = [statistics.mean(one) for one in zip(*results.values(), strict=True)]
        mean, error = mean_and_error(passes)
        # Any bot that it didn't clearly beat gets 100 new matches, so that bad luck in the
        # first 20 neither picks the worst opponent nor counts towards its figure.
        hard = [rival for rival, nets in results.items() if statistics.mean(nets) < 25]
        again = matches(name, hard, 100, FIRST_SEED + 10_000)
        worst, worst_error, rival = min((*mean_and_error(again[one]), one) for one in hard)
        report(
            f"{name}, net wins in {THROWS} throws: {mean:.1f} ± {error:.1f} over {len(results)} "
            f"bots; {worst:.1f} ± {worst_error:.1f} against its worst, {rival}"
        )
        figures[name] = mean, worst, error
    (ours, _, our_error), (theirs, _, their_error) = figures["learner"], figures["greenberg"]
    errors = (ours - theirs) / math.hypot(our_error, their_error)
    report(f"the learner leads greenberg by {ours - theirs:.1f}, or {errors:.1f} standard errors")
    assert errors >= 3
    assert figures["learner"][1] >= -25


def net_a_round(name, rounds, span, seed):
    """Score each pick against the person's move, then show it the round as it was played."""
    total = 0
    for number, (theirs, recorded) in enumerate(rounds):
        if number % span == 0:
            player = create(name, seed + number)
        total += net(player.choose(), theirs)
        player.observe(recorded, theirs)
    return total / len(rounds)


def test_against_recorded_people(given_file, report):
    lines = given_file("PEOPLE").read_text().splitlines()
    games = [list(map(matchstring.moves, matchstring.parse(line).rounds)) for line in lines]
    figures = {}
    for name in PLAYERS:
        for span, label in ((20, "fresh for each 20 rounds"), (THROWS, "over whole games")):
            mean, error = mean_and_error(
                [
                    net_a_round(name, one, span, FIRST_SEED + THROWS * n)
                    for n, one in enumerate(games)
                ]
            )
            report(f"{name}, {len(games)} people, {label}: {mean:.3f} ± {error:.3f} a round")
            figures[name, span] = mean
    assert figures["learner", 20] >= 0.4365  # both as they were with 13 predictors
    assert figures["learner", THROWS] >= 0.5685
