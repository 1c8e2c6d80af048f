"""Runs the simulator in real time, in a terminal."""

import _thread
import contextlib
import threading
import time
from collections.abc import Iterator
from pathlib import Path

from host_sim.common import blame, watchdog
from host_sim.screen import draw, keyboard, window
from host_sim.screen.printed import LastLine
from host_sim.sim import button_keys, ownpins, script
from host_sim.sim.simulator import Simulator
from host_sim.sim.snapshot import view_of

_STUCK_S = 0.5
_LONGEST_FRAME_S = 0.1  # if this PC can't keep up, the board slows down, and the keys still work


class _Session:
    """One run of the simulator on the screen."""

    def __init__(self, sim: Simulator, steps: Iterator[script.Step], speed: float) -> None:
        self._sim = sim
        self._button_keys = button_keys.ButtonKeys(sim, steps, speed)
        self._pin_keys = ownpins.PinKeys(sim)
        self._window = window.Window(self._interrupt)
        self.printed = LastLine()
        self.stuck = ""  # the file and the line, while the game does not return
        self._leaving = False  # q was pressed meanwhile
        self._last_frame_s = time.monotonic()
        self._seen_ms = 0  # the board's time at the watcher's last look
        self._view = view_of(sim)
        self._terminal = threading.Lock()  # the watcher has it while the game is stuck

    def run(self) -> None:
        with (
            watchdog.watching(self._on_sample, blame.FIRMWARE),
            contextlib.redirect_stdout(self.printed),
        ):
            self._window.run(self._frame, mouse=True)

    def _frame(self, events: window.Events | None) -> None:
        """Pass keys and clicks to the board, run it up to now, and paint the screen."""
        if events is None:
            self._last_frame_s = time.monotonic()
        for event in events or [""]:
            now = time.monotonic()
            seconds, self._last_frame_s = min(now - self._last_frame_s, _LONGEST_FRAME_S), now
            is_for_the_button = isinstance(event, str) and not self._pin_keys.handle(event)
            self._button_keys.feed(str(event) if is_for_the_button else "", seconds)
            self._pin_keys.advance()
            if isinstance(event, keyboard.Click):
                on_it = draw.is_on_the_button(event.column, event.row, self._window.size)
                self._button_keys.click(event.down and on_it)
        with self._terminal:
            self.stuck = ""
            self._view = view_of(self._sim, self.printed.line, self._button_keys.waiting)
            self._window.paint(draw.rows_of(self._view, self._window.size))

    def _is_late(self) -> bool:
        """Return whether the last frame began so long ago that the game seems stuck."""
        return time.monotonic() - self._last_frame_s >= _STUCK_S

    def _interrupt(self) -> None:
        """Raise KeyboardInterrupt if the game seems stuck. This is called for a signal to end."""
        if self._is_late():  # else the frame will soon be over, and the add-on is left in peace
            raise KeyboardInterrupt

    def _on_sample(self, place: watchdog.Place | None) -> None:
        """While an add-on or the firmware keeps the main thread busy, listen for q.

        If the board's time stands still too, show `place`, the line of code that is running.
        """
        before_ms, self._seen_ms = self._seen_ms, self._sim.clock.now_ms
        with self._terminal:
            if not place or not self._is_late():
                return
            if self._seen_ms == before_ms:
                self._show_stuck(place)
            with contextlib.suppress(EOFError):
                if not self._leaving and keyboard.wait(0):
                    self._leaving = "q" in keyboard.read()
        if self._leaving or self._window.ending:  # again and again, in case it catches that
            self._sim.game.save()  # and in case it has to be killed
            _thread.interrupt_main()

    def _show_stuck(self, place: watchdog.Place) -> None:
        self.stuck = blame.located(place.path, place.line, watchdog.NEVER_RETURNS)
        self._view.fault = blame.located(Path(place.path).name, place.line, watchdog.NEVER_RETURNS)
        self._view.stuck = True
        self._view.printed = self.printed.line
        self._window.paint(draw.rows_of(self._view, self._window.size))


def show(sim: Simulator, steps: Iterator[script.Step], speed: float, message: str = "") -> str:
    """Play until q, Ctrl-C or a signal, and leave the terminal as it was.

    `message` shows until an add-on prints. Return the file and the line if the game was stuck, and
    else "".
    """
    session = _Session(sim, steps, speed)
    print(message, file=session.printed)
    session.run()
    return session.stuck
