"""The game: its loop, and all that one scene leaves for the next."""

from rps import effects, guard, log, modes, scenes
from rps.addons import AddOns
from rps.hardware import Panel
from rps.loop import Loop
from rps.rules import WORDS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.board import Board
    from rps.bout import Bout
    from rps.matchstring import Match
    from rps.protocols import Chore, Clock, Effect, Hearer, Machine, Mode, Opponent, Reading, Words
    from rps.stage import Stage


class Game:
    def __init__(
        self,
        board: "Board",
        machine: "Machine",
        clock: "Clock",
        bootsel: "Reading",
        folder: str,
        collect: "Chore",
        addons: "AddOns | None" = None,
    ) -> None:
        self.loop = Loop(Panel(board, machine, clock, bootsel), clock, board.gap_ms)
        self.board = board
        self.folder = folder  # where the Pico's files are
        self.short_of_room = True  # as a Pico is, so that its log can't keep every match
        # Scenes collect garbage while presses are being dropped, so the Pico never has to stop
        # for it when one matters.
        self.collect = collect
        self.phase = ""  # what is going on, for onlookers such as the simulator
        self.said = ""  # a mode's latest line, for them too
        self.on_say: Hearer | None = None  # for one that must miss no line
        self.words: Words = WORDS  # what the player's taps are choosing between

        self.mode_number = 1  # its place in `modes`, counted from 1 as the digit shows it
        # Add-ons join these two tables.
        self.modes: list[tuple[str, Mode]] = list(modes.MODES)
        self.effects: list[tuple[str, Effect]] = list(effects.TABLE)
        self.addons = addons or AddOns({}, guard.run)

        self.stage: Stage | None = None  # while an add-on's mode plays
        self.bout: Bout | None = None  # the one under way, or else the latest
        self.climbed: int | None = None  # the rungs so far, if the latest game is the ladder
        self.recording: Match | None = None  # if set, replay shows this and not the log
        self.learner: Opponent | None = None

        scenes.choose_mode(self, board.mode)
        self.loop.start(scenes.main(self, with_self_test=self.loop.button.down))

    def run(self, onlooker: "Chore | None" = None) -> None:
        """Play until Ctrl-C. However that ends, the rounds played are logged."""
        try:
            self.loop.run(onlooker)
        finally:
            self.save()

    def set_bout(self, bout: "Bout | None") -> None:
        self.save()  # the last one, if a fault has cut it short
        self.bout = bout

    def save(self) -> bool:
        """Log the bout under way, if it has a round. Return False if the log can't be written."""
        bout = self.bout
        if not bout or not bout.unsaved:
            return True
        bout.unsaved = False
        return not bout.match.rounds or log.append(self.folder, bout.match, self.short_of_room)
