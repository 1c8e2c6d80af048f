"""A whole terminal, borrowed: keys and clicks in, changed rows out, and all put back after."""

import contextlib
import locale
import os
import signal
import sys
from collections.abc import Callable, Iterator
from types import FrameType

# Blessed asks the terminal about itself, and would wait 5 s at a time for one that is silent.
os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0.25")

from blessed import Terminal

from host_sim.sim import keyboard, screen

FRAME_S = 1 / 60
_CTRL_Z = "\x1a"
_PAUSES = {"SIGTSTP", "SIGCONT"}

Events = list[str | keyboard.Click]


class _Painter:
    def __init__(self) -> None:
        # Under NO_COLOR, blessed would also stop moving the cursor.
        no_colour = os.environ.pop("NO_COLOR", "")
        self.term = term = Terminal()
        self._colours = {} if no_colour else _palette(term)
        self._ascii = "utf" not in sys.stdout.encoding.lower() or _c_locale()
        self.forget()

    def forget(self) -> None:
        """The next picture is painted whole."""
        self._size = (0, 0)
        self._rows: dict[int, screen.Row] = {}

    def paint(self, rows: list[screen.Row]) -> None:
        term = self.term
        out = ""
        width, height = term.width, term.height
        if (width, height) != self._size:
            self.forget()
            self._size = width, height
            out = term.clear
        if width <= screen.WIDTH or height < screen.HEIGHT:
            rows = [[("Make this window 80x24, or press q."[: width - 1], "")]]
        for y, row in enumerate(rows):
            if row != self._rows.get(y):
                self._rows[y] = row
                out += term.move_xy(0, y) + self._text(row) + term.clear_eol
        if out:
            print(out, end="", file=term.stream, flush=True)

    def _text(self, row: screen.Row) -> str:
        text = "".join(
            self._colours[colour] + text + self.term.normal if colour in self._colours else text
            for text, colour in row
        )
        if self._ascii:
            return text.translate(screen.TO_ASCII).encode("ascii", "replace").decode()
        return text


def _palette(term: Terminal) -> dict[str, str]:
    if term.number_of_colors >= 256:
        return {name: term.color_rgb(*rgb) for name, rgb in screen.COLOURS.items()}
    # Of 8 or 16 colours, the nearest to a grey could be the background, and yellow
    # is lost on white.
    return {"lit": term.red, "hint": term.bold} | dict.fromkeys(
        ("frame", "good", "green"), term.green
    )


def _c_locale() -> bool:
    """Python writes UTF-8 even in the C locale, whose terminal may not read it."""
    if os.name == "nt" or not sys.flags.utf8_mode or "PYTHONUTF8" in os.environ:
        return False
    # Unless LC_ALL is set, Python has swapped that locale for C.UTF-8 in LC_CTYPE.
    swapped = os.environ.get("LC_CTYPE") == "C.UTF-8" and not os.environ.get("LC_ALL")
    return "utf" not in (os.environ.get("LANG", "") if swapped else locale.getencoding()).lower()


class Window:
    def __init__(self, on_signal: Callable[[FrameType | None], None] = lambda frame: None) -> None:
        """`on_signal` is told where the program was when a signal came to end it."""
        self._signals: set[str] = set()
        self._on_signal = on_signal
        self._painter = _Painter()
        self.paint = self._painter.paint
        for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", *_PAUSES):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), self._catch)
        if sys.platform != "win32":
            signal.siginterrupt(signal.SIGCONT, False)  # let the call that was stopped finish

    def _catch(self, number: int, frame: FrameType | None) -> None:
        self._signals.add(name := signal.Signals(number).name)
        if name not in _PAUSES:
            self._on_signal(frame)

    @property
    def ending(self) -> bool:
        return bool(self._signals - _PAUSES)

    def run(self, frame: Callable[[Events | None], None], mouse: bool) -> None:
        """Call `frame` with what is typed, until q, Ctrl-C or a signal. With None, it is about to
        begin, or to go on after a pause."""
        while True:
            last = ""
            with contextlib.suppress(EOFError, KeyboardInterrupt), self._borrowed(mouse):
                frame(None)
                last = self._until_a_last_key(frame)
            if sys.platform == "win32" or self.ending or not (self._signals or last == _CTRL_Z):
                return
            if last == _CTRL_Z:
                os.killpg(0, signal.SIGTSTP)  # as the terminal would have: make must stop too
            if "SIGCONT" not in self._signals:
                os.kill(os.getpid(), signal.SIGSTOP)
            self._signals -= _PAUSES
            self._painter.forget()

    def _until_a_last_key(self, frame: Callable[[Events | None], None]) -> str:
        while not self._signals:
            # After a stop from outside, what is typed is for the shell, and reading would block.
            events = keyboard.events() if keyboard.wait(FRAME_S) and not self._signals else []
            last = next((one for one in events if one in ("q", _CTRL_Z)), None)
            frame(events[: events.index(last)] if last else events)
            if isinstance(last, str):
                return last
        return ""

    @contextlib.contextmanager
    def _borrowed(self, mouse: bool) -> Iterator[None]:
        # The modes are put back last. If make has already handed the terminal to the shell,
        # trying that stops this process, and by then the screen must be the shell's again.
        term = self._painter.term
        with term.cbreak(), term.fullscreen(), term.hidden_cursor():
            _take_ctrl_z_as_a_key()
            # Blessed's own switch for the mouse would first wait for the terminal to answer.
            switch = "\x1b[?1000{0}\x1b[?1006{0}" if mouse else ""
            print(switch.format("h"), end="", file=term.stream, flush=True)
            try:
                yield
            finally:
                print(switch.format("l"), end="", file=term.stream, flush=True)


def _take_ctrl_z_as_a_key() -> None:
    """As a signal it stops make at once, and the shell's prompt lands on our screen and is lost."""
    if sys.platform != "win32":
        import termios

        modes = termios.tcgetattr(0)
        modes[-1][termios.VSUSP] = os.fpathconf(0, "PC_VDISABLE")
        termios.tcsetattr(0, termios.TCSANOW, modes)
