"""Wires the game to mock pins. This file runs on MicroPython too."""

from host_sim.sim import parts
from host_sim.sim.mock import Clock, Gpio
from rps import guard
from rps.addons import AddOns
from rps.board import Board
from rps.checks import BoardError
from rps.game import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from contextlib import AbstractContextManager
    from typing import Any, Protocol

    from host_sim.common.watchdog import Place
    from host_sim.sim.scheduler import Scheduler

    class _World(Protocol):
        """What the simulator needs of a host_sim.addons.world.World."""

        scheduler: Scheduler

        def attach_to(self, sim: "Simulator", folder: str) -> None: ...
        def machine_for_firmware(self, gpio: Gpio) -> Any: ...  # noqa: ANN401 (a module)
        def run(self, path: str, names: dict[str, object]) -> None: ...
        def needs_scheduler(self) -> bool: ...
        def in_board_folder(self) -> AbstractContextManager[None]: ...


class Simulator:
    """A simulated board, with a button to set and lights that are read from its pins."""

    def __init__(
        self,
        board: Board,
        folder: str,
        start_ticks: int = 0,
        pressed: bool = False,
        addons: dict[str, str] | None = None,
        world: "_World | None" = None,
    ) -> None:
        """Power up a board whose files are in `folder`, and whose add-ons run in `world`.

        With no world, add-ons are plain Python, and the game must keep to the stricter rules of
        mock.Gpio.
        """
        self.board = board
        self.clock = Clock(start_ticks)
        self.gpio = Gpio(self.clock)
        self._leds = self._lights("leds", board.leds)
        self._digit = self._lights("segments", board.segments)
        self._dark = (1 << len(board.segments)) - 1 if board.common_anode else 0
        self.set_button(pressed)
        self.on_phase: Callable[[str], None] = lambda phase: None
        self.leap_ms = 1  # more is quicker: the loop then skips ticks at which nothing is due
        self._extra_us = self._ticked_ms = 0
        self._world = world
        if world:
            world.attach_to(self, folder)
        self.addons = AddOns(addons or {}, world.run if world else guard.run)
        self.game = Game(
            board,
            world.machine_for_firmware(self.gpio) if world else parts.Machine(self.gpio),
            self.clock,
            lambda: self._bootsel,
            folder,
            collect=lambda: None,
            addons=self.addons,
        )
        self.game.short_of_room = False
        self._phase = self.game.phase  # the last that `on_phase` was given

    def _lights(self, key: str, numbers: list[int]) -> "parts.Model":
        """Return the model that decodes the LEDs or the digit from their pins."""
        part = self.board.parts.get(key)
        if not part:
            return parts.Wires(self.gpio, numbers)
        if part["part"] not in parts.MODELS:
            raise BoardError(f"the part {part['part']} needs a model in host_sim/sim/parts.py")
        return parts.MODELS[part["part"]](self.gpio, part)

    def set_button(self, down: bool) -> None:
        """Press the button or let it go. While it is up, only the chip's own pull holds its pin."""
        self._bootsel = bool(down)
        if self.board.button is not None:
            self.gpio.drive(self.board.button, int(self.board.pressed_high) if down else None)

    def run(self, ms: float) -> None:
        """Let `ms` pass, even if the board's code is then in mid-sleep. Fractions add up over
        calls."""
        whole_ms, self._extra_us = divmod(self._extra_us + round(ms * 1000), 1000)
        world = self._world
        if world and world.needs_scheduler():
            with world.in_board_folder():
                world.scheduler.run(whole_ms, self._tick, self._next_tick_ms)
            self._report_the_phase()  # of a tick that is still under way
        else:  # the same, only quicker
            for _ in range(whole_ms):
                self.clock.sleep_ms(1)
                self._tick()

    def _tick(self) -> None:
        self._ticked_ms = self.clock.now_ms
        self.game.loop.tick()
        self._report_the_phase()

    def _next_tick_ms(self) -> int:
        """Return the time on the board's clock at which the loop's next tick is due."""
        return self._ticked_ms + min(self.game.loop.idle_ms(), self.leap_ms)

    def _report_the_phase(self) -> None:
        """Call `on_phase`, if the game's phase has changed."""
        if self.game.phase != self._phase:
            self._phase = self.game.phase
            self.on_phase(self._phase)

    def switch_off(self) -> None:
        """Interrupt an add-on that is in mid-sleep, as Ctrl-C would, so that it closes its
        files."""
        if self._world:
            with self._world.in_board_folder():
                self._world.scheduler.interrupt()

    def has_a_timer(self) -> bool:
        return bool(self._world and self._world.scheduler.alarms)

    def blocked_at(self, ms: int) -> "Place | None":
        """Return an add-on's line, if it has kept the loop from ticking for `ms`; or else None."""
        if self._world and self.clock.now_ms - self._ticked_ms >= ms:
            return self._world.scheduler.paused_at()
        return None

    @property
    def pressed(self) -> bool:
        if self.board.button is None:
            return self._bootsel
        return bool(self.gpio.pins[self.board.button]() == self.board.pressed_high)

    @property
    def leds(self) -> int:
        """The lit LEDs, with the leftmost in bit 0."""
        return self._leds.levels

    @property
    def digit(self) -> int:
        """The lit segments, with a in bit 0."""
        return self._digit.levels ^ self._dark

    @property
    def picture(self) -> tuple[int, int]:
        """The LEDs and the digit. For either that the board lacks, what `rps watch` would show."""
        return (
            self.leds if self.board.leds else self.game.loop.picture() & 0xFF,
            self.digit if self.board.segments else self.game.loop.picture() >> 8,
        )

    @property
    def colours(self) -> list[tuple[int, int, int]] | None:
        """Red, green and blue for each LED from the left, if they are a stick."""
        return getattr(self._leds, "colours", None)

    @property
    def note(self) -> int:
        """The buzzer's pitch in hertz, or 0 for silence."""
        hz, duty = (0, 0) if self.board.buzzer is None else self.gpio.waves[self.board.buzzer]
        return hz if duty else 0
