"""A board on the bench: the game wired to mock pins. This file runs on MicroPython too."""

from host_sim.sim.mock import Clock, Gpio
from rps.board import Board
from rps.game import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Simulator:
    def __init__(
        self,
        board: Board,
        folder: str,
        start_ticks: int = 0,
        pressed: bool = False,
        addons: dict[str, str] | None = None,
    ) -> None:
        self.board = board
        self.clock = Clock(start_ticks)
        self.gpio = Gpio(self.clock)
        self.set_button(pressed)
        self.game = Game(board, self.gpio, self.clock, folder, addons=addons)
        self.on_phase: Callable[[str], None] = lambda phase: None
        self._spare_us = 0

    def set_button(self, down: bool) -> None:
        self.gpio.grounded = {self.board.button} if down else set()

    def run(self, ms: float) -> None:
        """Let time pass. Fractions of a millisecond add up to the next tick."""
        ticks, self._spare_us = divmod(self._spare_us + round(ms * 1000), 1000)
        game = self.game
        for _ in range(ticks):
            phase = game.phase
            self.clock.sleep_ms(1)
            game.tick()
            if game.phase != phase:
                self.on_phase(game.phase)

    @property
    def pressed(self) -> bool:
        return not self.gpio.pins[self.board.button]()

    @property
    def leds(self) -> int:
        """The lit LEDs, with the leftmost in bit 0."""
        return self._lit(self.board.leds, 1)

    @property
    def digit(self) -> int:
        """The lit segments, with a in bit 0."""
        return self._lit(self.board.segments, 0 if self.board.common_anode else 1)

    def _lit(self, numbers: list[int], level: int) -> int:
        return sum(1 << bit for bit, pin in enumerate(numbers) if self.gpio.pins[pin]() == level)
