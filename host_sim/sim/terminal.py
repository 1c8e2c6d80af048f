"""Runs the simulator in real time: keys in, changed rows out."""

import contextlib
import io
import locale
import os
import signal
import sys
import time
import traceback
from collections.abc import Iterator
from types import FrameType

# Blessed asks the terminal about itself, and would wait 5 s at a time for one that is silent.
os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0.25")

from blessed import Terminal

from host_sim.sim import finger, keyboard, screen, script
from host_sim.sim.simulator import Simulator

FRAME_S = 1 / 60
KEYS = finger.KEYS
LONGEST_FRAME_MS, MOST_WAITING_STEPS = finger.LONGEST_FRAME_MS, finger.MOST_WAITING_STEPS


class _Printed(io.StringIO):
    """Takes what add-ons print, which would scribble on the screen, and keeps the last line."""

    line = ""
    _ended = False

    def write(self, text: str) -> int:
        if text:
            lines = (text if self._ended else self.line + text).splitlines()
            self.line, self._ended = lines[-1][: screen.WIDTH], text.endswith("\n")
        return len(text)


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
    # Of 8 or 16 colours, the nearest to a grey could be the background.
    return {"lit": term.red, "hint": term.yellow} | dict.fromkeys(
        ("frame", "good", "green"), term.green
    )


def _c_locale() -> bool:
    """Python writes UTF-8 even in the C locale, whose terminal may not read it."""
    if os.name == "nt" or not sys.flags.utf8_mode or "PYTHONUTF8" in os.environ:
        return False
    # Unless LC_ALL is set, Python has swapped that locale for C.UTF-8 in LC_CTYPE.
    swapped = os.environ.get("LC_CTYPE") == "C.UTF-8" and not os.environ.get("LC_ALL")
    return "utf" not in (os.environ.get("LANG", "") if swapped else locale.getencoding()).lower()


def show(sim: Simulator, steps: Iterator[script.Step], speed: float) -> None:
    """Run until q, Ctrl-C or a signal, and leave the terminal as it was."""
    signals = _catch_signals()
    painter = _Painter()
    button = finger.Finger(sim, steps, speed)
    printed = _Printed()
    term = painter.term
    while True:
        # The modes are put back last. If make has already handed the terminal to the shell,
        # trying that stops this process, and by then the screen must be the shell's again.
        with (
            contextlib.suppress(EOFError, KeyboardInterrupt),
            term.cbreak(),
            term.fullscreen(),
            term.hidden_cursor(),
            contextlib.redirect_stdout(printed),
        ):
            then = time.monotonic()
            while not signals:
                # After Ctrl-Z, what is typed is for the shell, and reading it would block.
                typed = keyboard.read() if keyboard.wait(FRAME_S) and not signals else ""
                keys, quitting, _ = typed.partition("q")
                for key in keys or [""]:
                    now = time.monotonic()
                    button.feed(key, now - then)
                    then = now
                if quitting:
                    return
                painter.paint(screen.draw(sim, printed.line))
        if not signals or signals - {"SIGTSTP", "SIGCONT"}:
            return
        if "SIGCONT" not in signals:  # Ctrl-Z: stop with the terminal restored, until fg
            os.kill(os.getpid(), signal.SIGSTOP)
        signals -= {"SIGTSTP", "SIGCONT"}
        painter.forget()


def _catch_signals() -> set[str]:
    """A set that gains each signal's name as it comes."""
    signals: set[str] = set()
    pauses = ("SIGTSTP", "SIGCONT")

    def catch(number: int, frame: FrameType | None) -> None:
        name = signal.Signals(number).name
        signals.add(name)
        running = [one.f_globals.get("__name__") for one, _ in traceback.walk_stack(frame)]
        if name not in pauses and "addon" in running:  # which might never return
            raise KeyboardInterrupt

    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", *pauses):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), catch)
    if sys.platform != "win32":
        signal.siginterrupt(signal.SIGCONT, False)  # let the call that was stopped finish
    return signals
