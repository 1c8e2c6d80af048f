"""A second learner, written slowly and plainly from docs/learner.md, must agree with the first."""

import random
from collections import defaultdict

import pytest

from rps.dice import Dice
from rps.opponents.learner import Learner
from rps.opponents.weights import START


def after_the_echo(history):
    """Return the place of the round that came after the echo."""
    text = "".join(map(str, history))
    for length in range(12, 0, -1):
        if (at := text.rfind(text[-length:], 0, -1)) >= 0 and length < len(text):
            return at + length
    return -1


def two_steps(moves):
    return (moves[-2] - moves[-3]) % 3 * 3 + (moves[-1] - moves[-2]) % 3


class ByThePage:
    def __init__(self, seed):
        self.trust = {name: trust for name, (trust, _) in START.items()}
        self.tallies = {name: list(map(int, rows.split())) for name, (_, rows) in START.items()}
        self.mine, self.theirs = [0, 0, 0], [0, 0, 0]
        self.weights = defaultdict(lambda: [0, 0, 0])
        self.form, self.fiftieths, self.dice = 40, 600, Dice(seed)
        self.vote()
        self.advice = self.dice.roll(3)

    def favourites(self):
        last = self.mine[-1], self.theirs[-1]
        situations = {"their reply": last, "my reply": last}
        situations |= {"my sequel": tuple(self.mine[-2:]), "my follow-up": self.mine[-1]}
        return {name: self.weights[name, situation] for name, situation in situations.items()}

    def clues(self):
        mine, theirs = self.mine[-512:], self.theirs[-512:]
        rounds = [3 * my + their for my, their in zip(mine, theirs, strict=True)]
        outcomes = (theirs[-2] - mine[-2]) % 3 * 3 + (theirs[-1] - mine[-1]) % 3
        hunches = {
            "echo of their moves": theirs[after_the_echo(theirs)],
            "my move at their echo": mine[after_the_echo(theirs)],
            "echo of my moves": mine[after_the_echo(mine)],
            "their echo": theirs[after_the_echo(rounds)],
            "my echo": mine[after_the_echo(rounds)],
            "my last move": mine[-1],
            "both last moves": (mine[-1] + theirs[-1]) % 3,
        } | {name: three.index(max(three)) for name, three in self.favourites().items()}
        return {
            "move": (0, 0),
            "step": (two_steps(theirs) % 3, theirs[-1]),
            "two steps": (two_steps(theirs), theirs[-1]),
            "two steps and outcomes": (9 * two_steps(theirs) + outcomes, theirs[-1]),
            "my two steps": (two_steps(mine), mine[-1]),
            "round": (rounds[-1], 0),
            "two rounds": (9 * rounds[-2] + rounds[-1], 0),
        } | {name: (0, guess) for name, guess in hunches.items()}

    def vote(self):
        self.used, self.leans = self.clues(), {}
        for name, (situation, anchor) in self.used.items():
            row = self.tallies[name][3 * situation :][:3]
            self.leans[name] = [1024 * row[move - anchor] // sum(row) - 341 for move in range(3)]
        self.forecast = [
            341 + sum(self.trust[name] * lean[move] for name, lean in self.leans.items()) // 16384
            for move in range(3)
        ]
        self.advice = max(range(3), key=lambda m: self.forecast[m - 1] - self.forecast[m - 2])

    def choose(self):
        self.following = self.form > 0 and self.fiftieths >= 50
        return self.advice if self.following else self.dice.roll(3)

    def observe(self, mine, theirs):
        won = (self.advice - theirs + 1) % 3 - 1
        self.form = max(-75, min(self.form + {1: 5, 0: 0, -1: -6}[won], 100))
        self.fiftieths = min(self.fiftieths + 50 * won * self.following + 1, 1500)
        surprise = [1024 * (move == theirs) - self.forecast[move] for move in range(3)]
        for name, (situation, anchor) in self.used.items():
            merit = sum(lean * by for lean, by in zip(self.leans[name], surprise, strict=True))
            self.trust[name] = max(-49152, min(self.trust[name] + merit // 1536, 49152))
            tallies, row = self.tallies[name], slice(3 * situation, 3 * situation + 3)
            if sum(tallies[row]) + 12 > 255:
                tallies[row] = [tally * 3 // 4 for tally in tallies[row]]
            tallies[3 * situation + (theirs - anchor) % 3] += 12
        for name, three in self.favourites().items():
            three[:] = [weight - weight // 8 for weight in three]
            three[theirs if name == "their reply" else mine] += 30
        self.mine.append(mine)
        self.theirs.append(theirs)
        self.vote()


PLAYERS = {
    "by chance": lambda luck, page: luck.randrange(3),
    "by habit, and then against its advice": lambda luck, page: (
        page.advice + 1 if len(page.mine) // 150 % 2 else page.theirs[-3] + (luck.random() < 0.2)
    ),
    "losing when that is free": lambda luck, page: page.advice + (1 if page.following else 2),
}


@pytest.mark.parametrize("player", PLAYERS.values(), ids=PLAYERS)
def test_the_learner_does_just_what_its_page_says(player):
    learner, page, luck = Learner(7), ByThePage(7), random.Random(1)
    for number in range(600):
        mine = learner.choose()
        trust = {name: one.trust for name, one in learner.predictors.items()}
        assert (mine, trust) == (page.choose(), page.trust), f"in round {number + 1}"
        theirs = player(luck, page) % 3
        learner.observe(mine, theirs)
        page.observe(mine, theirs)
