"""A player who can climb the ladder."""

from rps import frames
from rps.button import RELEASE_MS
from rps.modes import ladder
from rps.opponents.learner import Learner
from tests.rig import LADDER, NUMERALS, Rig, net


class Climber:
    """A player who knows the manual's spoilers and the learner's page, and sees only the lights."""

    def __init__(self, rig):
        self.rig = rig
        self.copy = Learner(0)

    def guess(self, name, seen):
        """Return that opponent's next move, worked out from the rounds of this rung."""
        own, other = seen[-1]
        return {
            "cycle": other + 1,
            "copycat": own,
            "winstay": other if (other - own) % 3 == 1 else other + 1,
            "frequency": max(range(3), key=[own for own, _ in seen].count) + 1,
            "learner": self.copy.advice,
        }[name]

    def play(self, rung, offset):
        """Play a rung out: an offset of 1 tries to win each round, 0 to draw and -1 to lose."""
        rig, name, seen, lead = self.rig, ladder.RUNGS[rung - 1], [], 0
        rig.until(lambda: rig.digit == LADDER)
        rig.until(
            lambda: rig.digit == NUMERALS[rung], 2 * frames.GLYPH_MS + frames.BETWEEN_GLYPHS_MS
        )
        while abs(lead) < ladder.MARGIN and len(seen) < ladder.MOST_ROUNDS:
            cell = rig.play((self.guess(name, seen) + offset) % 3 if seen else 0)
            seen.append(tuple(map("RPS".index, cell)))
            lead += net(*seen[-1])
            if name == "learner":
                self.copy.observe(*reversed(seen[-1]))
        return lead


def climb(folder, rungs):
    rig = Rig(folder, mode="ladder")
    rig.press(80, RELEASE_MS)
    climber = Climber(rig)
    assert [climber.play(rung, 1) for rung in range(1, rungs + 1)] == [ladder.MARGIN] * rungs
    return rig, climber
