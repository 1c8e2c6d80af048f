"""Takes over the whole terminal: reads keys and clicks, paints rows, and restores it afterwards."""

import contextlib
import os
import signal
import sys
from collections.abc import Callable, Iterator
from types import FrameType

from host_sim.screen import keyboard
from host_sim.screen.painter import Painter
from host_sim.screen.view import Size

FRAME_S = 1 / 60
_MOST_KEYS_A_FRAME = 32  # nobody types more, and playing them all would stall the screen
_CTRL_Z = "\x1a"
_MARKED_PASTES, _MOUSE = 2004, (1000, 1006)  # a terminal's modes, by their numbers
_PAUSES = {"SIGTSTP", "SIGCONT"}

Events = list[str | keyboard.Click]


class Window:
    def __init__(self, on_signal: Callable[[], None] = lambda: None) -> None:
        """Install the signal handlers. `on_signal` is called when a signal comes to end the
        program."""
        self._signals: set[str] = set()
        self._on_signal = on_signal
        self._painter = Painter()
        self.paint = self._painter.paint
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", *_PAUSES):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), self._on_signal_received)
        if sys.platform != "win32":
            signal.siginterrupt(signal.SIGCONT, False)  # let the call that was stopped finish

    def _on_signal_received(self, number: int, frame: FrameType | None) -> None:
        self._signals.add(name := signal.Signals(number).name)
        if name not in _PAUSES:
            self._on_signal()

    @property
    def size(self) -> Size:
        return Size(self._painter.term.width, self._painter.term.height)

    @property
    def ending(self) -> bool:
        """Whether a signal has come to end the program."""
        return bool(self._signals - _PAUSES)

    def run(self, frame: Callable[[Events | None], None], mouse: bool) -> None:
        """Call `frame` with what is typed, about 60 times a second, until q, Ctrl-C or a signal.

        It is called with None as the screen opens, and again after each pause with Ctrl-Z.
        """
        while True:
            last = ""
            with contextlib.suppress(EOFError, KeyboardInterrupt), self._terminal_set_up(mouse):
                frame(None)
                last = self._until_a_last_key(frame)
            if sys.platform == "win32" or self.ending or not (self._signals or last == _CTRL_Z):
                return
            if last == _CTRL_Z:
                os.killpg(0, signal.SIGTSTP)  # as the terminal would have: make must stop too
            if "SIGCONT" not in self._signals:
                os.kill(os.getpid(), signal.SIGSTOP)
            self._signals -= _PAUSES
            self._painter.invalidate()

    def _until_a_last_key(self, frame: Callable[[Events | None], None]) -> str:
        """Call `frame` until q or Ctrl-Z, and return that key; or "" after a signal."""
        while not self._signals:
            # After a stop from outside, what is typed is for the shell, and reading would block.
            typed = keyboard.events() if keyboard.wait(FRAME_S) and not self._signals else []
            events: Events = []
            for event in typed:
                if isinstance(event, keyboard.Click):  # count its place from the screen's corner
                    column, row = event.column - self._painter.left, event.row - self._painter.top
                    event = keyboard.Click(event.down, column, row)
                elif event in ("q", _CTRL_Z):
                    frame(events)
                    return event
                if len(events) < _MOST_KEYS_A_FRAME or isinstance(event, keyboard.Click):
                    events.append(event)
            frame(events)
        return ""

    @contextlib.contextmanager
    def _terminal_set_up(self, mouse: bool) -> Iterator[None]:
        """Within this context, use the whole screen, and read single keys and perhaps the mouse."""
        # The modes are put back last. If make has already handed the terminal to the shell,
        # trying that stops this process, and by then the screen must be the shell's again.
        term = self._painter.term
        with term.cbreak(), term.fullscreen(), term.hidden_cursor():
            _take_control_keys_as_keys()
            # Blessed's own switches would first wait for the terminal to answer.
            modes = (_MARKED_PASTES, *_MOUSE) if mouse else (_MARKED_PASTES,)
            self._set_modes(modes, "h")
            try:
                yield
            finally:
                self._set_modes(modes, "l")

    def _set_modes(self, modes: tuple[int, ...], letter: str) -> None:
        """Turn some of the terminal's modes on, with the letter h, or off, with l."""
        sequences = "".join(f"\x1b[?{mode}{letter}" for mode in modes)
        print(sequences, end="", file=self._painter.term.stream, flush=True)


def _take_control_keys_as_keys() -> None:
    """Have the terminal pass Ctrl-S, Ctrl-O, Ctrl-Y and Ctrl-Z to us, and not act on them.

    The first three could freeze the screen. As a signal, Ctrl-Z would stop make at once, and the
    shell's prompt would land on our screen and be lost.
    """
    if sys.platform != "win32":
        import termios
        import tty

        modes = termios.tcgetattr(0)
        modes[tty.IFLAG] &= ~termios.IXON
        modes[tty.LFLAG] &= ~termios.IEXTEN
        modes[tty.CC][termios.VSUSP] = os.fpathconf(0, "PC_VDISABLE")
        termios.tcsetattr(0, termios.TCSANOW, modes)
