"""Puts the game together: the board's panel, the loop, the tables and the scenes.

A Pico compiles each file that it imports, which takes some 50 ms. So here, and in a few other
places, an import waits until its file is needed.
"""

from rps import effects, loop
from rps.hardware import Panel
from rps.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.board import Board
    from rps.protocols import Chore, Clock, Names, PinClass

WARN_MS, CATCH_UP_MS = loop.WARN_MS, loop.CATCH_UP_MS


class Game(Stage):
    def __init__(
        self,
        board: "Board",
        pin_class: "PinClass",
        clock: "Clock",
        folder: str,
        collect: "Chore" = lambda: None,
        machine: "Names" = None,
        addons: "Names" = None,
    ) -> None:
        """Parts need `machine`. `addons` maps names to files, for any not in `folder/addons`."""
        super().__init__(Panel(board, pin_class, machine, clock), clock, board.gap_ms)
        self.board = board
        self.folder = folder
        self.collect = collect
        self.addons = addons or {}
        self.failures = {}
        self.effects = list(effects.TABLE)
        # Attract's first frame can show while attract loads. Looking up another mode takes
        # longer, and a board that is lit should be listening.
        if board.mode == "match" and not self.button.down:
            self.show(0b11111111, 0)
        from rps import attract

        self.start(attract.first(self))

    def run(self) -> None:
        """Play until Ctrl-C. However that ends, the rounds played are logged."""
        try:
            super().run()
        finally:
            self.save()
