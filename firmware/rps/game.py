"""Puts the game together: the board's panel, the loop, and the scene that it starts with."""

from rps import guard, loop, scenes
from rps.hardware import Panel
from rps.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.board import Board
    from rps.protocols import Chore, Clock, Loader, Machine, PinClass, Reading


class Game(Stage):
    def __init__(
        self,
        board: "Board",
        pin_class: "PinClass",
        clock: "Clock",
        folder: str,
        collect: "Chore" = lambda: None,
        machine: "Machine | None" = None,
        addons: "dict[str, str] | None" = None,
        loader: "Loader" = guard.run,
        bootsel: "Reading | None" = None,
    ) -> None:
        """Parts need `machine`. `addons` maps names to files, for any not in `folder/addons`."""
        panel = Panel(board, pin_class, machine, clock, bootsel)
        super().__init__(panel, clock, board.gap_ms, board, folder, collect, addons, loader)
        self.start(scenes.main(self))

    def run(self) -> None:
        """Play until Ctrl-C. However that ends, the rounds played are logged."""
        try:
            super().run()
        finally:
            self.save()


# Kept only for programs written against an earlier release. The game uses none of it.
WARN_MS, CATCH_UP_MS = loop.WARN_MS, loop.CATCH_UP_MS
