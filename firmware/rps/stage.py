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
    modes: "list[tuple[str, Mode]]"
    effects: "list[tuple[str, Effect]]"

    mode = 1  # its place in `modes`, counted from 1 as the digit shows it
    phase = ""  # what is going on, for onlookers such as the simulator
    match: "Match | None" = None  # the rounds shown so far
    recording: "Match | None" = None  # if set, replay shows this and not the log
    learner: "Opponent | None" = None
