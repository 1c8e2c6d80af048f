"""Puts the game together: the board's panel, the loop, the tables and the first scene."""

import os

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
        addons: "dict[str, str] | None" = None,
    ) -> None:
        """`addons` maps names to files, for add-ons that are not in the folder's `addons/`."""
        super().__init__(Panel(board, pin_class), clock, board, folder)
        self.collect = collect
        self.modes += modes.TABLE
        self.effects += effects.TABLE
        self._addons: dict[str, str] | None = addons or {}
        if not self.number_of(board.mode):
            self.load_addons()
        self.mode = self.number_of(board.mode) or 1
        if not self.number_of(board.mode):  # its add-on has gone, say: tell, and play on
            from rps import guard

            guard.no_such_mode(self)
        self.start(scenes.power_up(self, self.button.down, self.load_addons))

    def load_addons(self) -> None:
        """Done once, at the first tap or hold, so that add-ons don't slow the power-up."""
        paths, self._addons = self._addons, None
        if paths is not None and (paths or _exists(self.folder + "/addons")):
            from rps import addons

            addons.load(self, paths)

    def run(self) -> None:
        """Play until Ctrl-C. However that ends, the rounds played are logged."""
        try:
            super().run()
        finally:
            self.save()


def _exists(path: str) -> bool:
    try:
        return bool(os.stat(path))
    except OSError:
        return False
