"""What a scene is handed as `game`: the loop, and all that one scene leaves for the next."""

from rps.loop import Loop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.board import Board
    from rps.matchstring import Match
    from rps.protocols import Chore, Effect, Mode, Opponent


class Stage(Loop):
    board: "Board"
    folder: str  # where the Pico's files are
    # Scenes collect garbage while presses are being dropped, so the Pico never has to stop
    # for it when one matters.
    collect: "Chore"
    phase = ""  # what is going on, for onlookers such as the simulator

    mode = 1  # its place in `modes`, counted from 1 as the digit shows it
    modes: "list[tuple[str, Mode]]"  # once `modes.load` has run
    effects: "list[tuple[str, Effect]]"

    addons: "dict[str, str] | None"  # files to load besides those in addons/; None once loaded
    left_out: "tuple[str, ...]" = ()  # add-ons that the menu has no room for
    failures: "dict[str, BaseException]"  # each add-on's latest, by its path
    failed = False  # an add-on has, and the board has yet to show it

    match: "Match | None" = None  # the rounds shown so far
    unsaved: "Match | None" = None  # the same, until it is logged
    gave_up = False  # the player left it early, by a hold or by going away
    recording: "Match | None" = None  # if set, replay shows this and not the log
    learner: "Opponent | None" = None

    def save(self) -> bool:
        """Log the match under way, if it has a round. False if the log can't be written."""
        match, self.unsaved = self.unsaved, None
        if not match or not match.rounds:
            return True
        from rps import log

        return log.append(self.folder, match)
