"""The `learner` opponent. Its predictors vote on the other side's next move, and it learns how
far to trust each one. docs/learner.md works through an example."""

from rps.dice import Dice
from rps.opponents.clues import Past
from rps.opponents.weights import START
from rps.rules import PAPER, ROCK, SCISSORS, judge

CERTAIN = 1024  # a chance of 1
THIRD = CERTAIN // 3
FULL_TRUST = 16384
MOST_TRUST = 3 * FULL_TRUST  # keeps every sum below 2**30, where the Pico's small integers end
CAUTION = 1536  # the larger, the less one round changes a trust
SIGHTING = 12  # what one round adds to a tally; a row starts at 64 in all

# Form is the running score of its own advice. A loss counts for more than a win, so that
# advice which only breaks even falls out of form.
FORM_POINTS = (0, 5, -6)  # a draw, a win, a loss
WORST_FORM, FIRST_FORM, BEST_FORM = -75, 40, 100

# The bank is its real score on the rounds where it follows its advice, in fiftieths of a win,
# plus one a round. It follows only what it can pay for, so nobody can farm it.
_STAKE = 50
_BANK_POINTS = (0, _STAKE, -_STAKE)  # a draw, a win, a loss
_FIRST_BANK, _FULL_BANK = 12 * _STAKE, 30 * _STAKE


class Predictor:
    """Tallies of what the other side played, three to a situation."""

    def __init__(self, trust: int, tallies: str) -> None:
        self.trust = trust
        self._tallies = bytearray(map(int, tallies.split()))
        self._lean = [0, 0, 0]

    def vote(self, situation: int, anchor: int) -> list[int]:
        """Return how much likelier than a third this predictor finds rock, paper and scissors."""
        self._row = row = 3 * situation
        self._anchor = anchor
        tallies = self._tallies
        total = tallies[row] + tallies[row + 1] + tallies[row + 2]
        lean = self._lean
        lean[anchor] = CERTAIN * tallies[row] // total - THIRD
        lean[(anchor + 1) % 3] = CERTAIN * tallies[row + 1] // total - THIRD
        lean[(anchor + 2) % 3] = CERTAIN * tallies[row + 2] // total - THIRD
        return lean

    def learn(self, theirs: int, surprise: list[int]) -> None:
        """Tally the move that came. Gain trust if the last vote leant towards it, and else lose
        some."""
        lean = self._lean
        merit = lean[0] * surprise[0] + lean[1] * surprise[1] + lean[2] * surprise[2]
        trust = self.trust + merit // CAUTION
        if not -MOST_TRUST < trust < MOST_TRUST:
            trust = MOST_TRUST if trust > 0 else -MOST_TRUST
        self.trust = trust

        tallies, row = self._tallies, self._row
        if tallies[row] + tallies[row + 1] + tallies[row + 2] + SIGHTING > 255:
            for at in range(row, row + 3):  # fade, to stay in a byte and to follow a change
                tallies[at] = tallies[at] * 3 // 4
        tallies[row + (theirs - self._anchor) % 3] += SIGHTING


class Learner:
    def __init__(self, seed: int, start: dict[str, tuple[int, str]] = START) -> None:
        self.predictors = {name: Predictor(*start[name]) for name in start}
        self._past = Past()
        self._dice = Dice(seed)
        self._form = FIRST_FORM
        self._bank = _FIRST_BANK
        self._following = False
        self._think()
        self.advice = self._dice.roll(3)  # or it would open every game alike

    def choose(self) -> int:
        """Return the advised move; or if that is out of form, a random one, which nobody can
        exploit."""
        self._following = self._form > 0 and self._bank >= _STAKE
        return self.advice if self._following else self._dice.roll(3)

    def observe(self, mine: int, theirs: int) -> None:
        outcome = judge(self.advice, theirs)
        if self._following:
            self._bank += _BANK_POINTS[outcome]
        self._bank = min(self._bank + 1, _FULL_BANK)
        self._following = False
        form = self._form + FORM_POINTS[outcome]
        self._form = max(WORST_FORM, min(form, BEST_FORM))
        surprise = [-chance for chance in self._forecast]
        surprise[theirs] += CERTAIN
        for predictor in self.predictors.values():
            predictor.learn(theirs, surprise)
        self._past.add(mine, theirs)
        self._think()

    def _think(self) -> None:
        """Add up the votes by trust, and advise the move with the best chance of win over loss."""
        rock = paper = scissors = 0
        clues = self._past.clues()
        for name, predictor in self.predictors.items():
            situation, anchor = clues[name]
            lean = predictor.vote(situation, anchor)
            rock += predictor.trust * lean[ROCK]
            paper += predictor.trust * lean[PAPER]
            scissors += predictor.trust * lean[SCISSORS]
        self._forecast = [THIRD + votes // FULL_TRUST for votes in (rock, paper, scissors)]
        edges = [scissors - paper, rock - scissors, paper - rock]
        self.advice = edges.index(max(edges))
