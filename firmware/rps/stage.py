"""What a scene is handed as `game`: the loop, and all that one scene leaves for the next."""

from rps.loop import Loop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.board import Board
    from rps.matchstring import Match
    from rps.protocols import Chore, Clock, Effect, Mode, Opponent, Panel


class Stage(Loop):
    def __init__(self, panel: "Panel", clock: "Clock", board: "Board", folder: str) -> None:
        super().__init__(panel, clock, board.gap_ms)
        self.board = board
        self.folder = folder  # where the Pico's files are
        # Scenes collect garbage while presses are being dropped, so the Pico never has to
        # stop for it when one matters.
        self.collect: Chore = lambda: None
        self.phase = ""  # what is going on, for onlookers such as the simulator

        self.mode = 1  # its place in `modes`, counted from 1 as the digit shows it
        self.modes: list[tuple[str, Mode]] = []
        self.effects: list[tuple[str, Effect]] = []
        self.left_out: list[str] = []  # add-ons that the menu has no room for
        self.failures: dict[str, BaseException] = {}  # each add-on's latest, by its path
        self.failed = False  # an add-on has, and the board has yet to show it

        self.match: Match | None = None  # the rounds shown so far
        self.unsaved: Match | None = None  # the same, until it is logged
        self.gave_up = False  # the player left it early, by a hold or by going away
        self.recording: Match | None = None  # if set, replay shows this and not the log
        self.learner: Opponent | None = None

    def number_of(self, name: str) -> int:
        """A mode's number, or 0 if there is none of that name. Its case counts only in a tie."""
        found = 0
        for number, (known, _) in enumerate(self.modes, 1):
            if known == name or (not found and known.lower() == name.lower()):
                found = number
        return found

    def save(self) -> bool:
        """Log the match under way, if it has a round. False if the log can't be written."""
        match, self.unsaved = self.unsaved, None
        if not match or not match.rounds:
            return True
        from rps import log  # left until now, it doesn't slow the power-up

        return log.append(self.folder, match)
