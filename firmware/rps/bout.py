"""A bout is a match as the board plays it: its rounds so far, when it ends, and how it went."""

from rps import glyphs
from rps.rules import FIRST, SECOND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.matchstring import Match

COUNTDOWN_ROUNDS = 3


class Bout:
    def __init__(
        self, match: "Match", most_rounds: int, first_to: int = 0, margin: int = 0
    ) -> None:
        """Make a bout that ends after `most_rounds`, or sooner if a side has won `first_to` of them
        or leads by `margin`. A 0 leaves that rule out."""
        self.match = match
        self.most_rounds = most_rounds
        self.first_to = first_to
        self.margin = margin
        self.unsaved = True  # it has yet to be logged
        self.finished = False  # its last round has been played
        self.gave_up = False  # the player left it early, by a hold or by going away

    def fewest_left(self) -> int:
        """Return the fewest rounds that could end the bout. That is 0 once it is over."""
        score = self.match.score()
        left = self.most_rounds - len(self.match.rounds)
        if self.first_to:
            left = min(left, self.first_to - max(score[FIRST], score[SECOND]))
        if self.margin:
            left = min(left, self.margin - abs(self.match.lead()))
        return left

    def countdown(self) -> int:
        """Return the digit for the rounds left, if just a few are sure to come; or else a dash."""
        left = self.most_rounds - len(self.match.rounds)
        if left <= COUNTDOWN_ROUNDS and left == self.fewest_left():
            return glyphs.DIGITS[left]
        return glyphs.DASH
