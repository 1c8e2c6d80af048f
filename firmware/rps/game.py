"""Puts the game together: the board's panel, the loop, the tables and the first scene."""

from rps import effects, loop, modes, scenes
from rps.hardware import Panel
from rps.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.board import Board
    from rps.protocols import Chore, Clock, PinClass

WARN_MS, CATCH_UP_MS = loop.WARN_MS, loop.CATCH_UP_MS


class Game(Stage):
    def __init__(
        self,
        board: "Board",
        pin_class: "PinClass",
        clock: "Clock",
        folder: str,
        collect: "Chore" = lambda: None,
    ) -> None:
        super().__init__(Panel(board, pin_class), clock)
        self.board = board
        self.folder = folder
        self.collect = collect
        self.modes = list(modes.TABLE)
        self.effects = list(effects.TABLE)
        self.start(scenes.power_up(self, self.button.down))
