"""`rps watch`."""

import argparse
import contextlib
import signal
import sys
import time
from collections.abc import Iterator

import serial

from host_sim import addonfiles
from host_sim.check import _trials
from host_sim.console import UsageError, UserError, has_terminal, note, printable
from host_sim.deploy import _install
from host_sim.deploy.pico import ANSWER_S, Pico, connect
from host_sim.sim import _closing, narrator, preview, screen
from host_sim.sim._printed import Printed
from host_sim.sim._view import View
from host_sim.watch._listener import Listener, News
from rps import _watch, glyphs, phases
from rps.board import Board, BoardError

_START = """
import machine, rp2, time
from rps import _watch
_watch.run(machine, time, rp2.bootsel_button, {mark!r}, {mode!r})
"""
_IDLE_S = 0.005
_NAMES = {glyphs.of(char): char for char in "ALUHoFEdCbY-rP 0123456789"}
_WITH_MOVES = (phases.COUNT, phases.EFFECT, phases.REVEAL, phases.THROW)


def main(args: argparse.Namespace) -> int:
    added = addonfiles.find(args.addons)
    files = {f"addons/{name}.py": path.read_bytes() for name, path in added.items()}
    reports = _trials.warn(added.values())
    for ending in (signal.SIGINT, signal.SIGTERM):  # so that the Pico is restarted
        signal.signal(ending, signal.default_int_handler)
    with connect(args.port) as pico:
        listener = Listener(View(_board_of(pico), real=True), added)
        _trials.check_pins(reports, listener.view.board)
        if files:
            with contextlib.redirect_stdout(sys.stderr):  # standard output is for the lights
                _install.change(pico, files, [])
        port = pico.start(_START.format(mark=listener.mark, mode=args.mode or ""))
        early = _first_news(listener, port, args.mode)
        with contextlib.suppress(KeyboardInterrupt):
            (_draw if has_terminal() else _print)(listener, port, early)
    return int(bool(listener.faults))


def _board_of(pico: Pico) -> Board:
    """Its board, once it is known to have a game that can be watched."""
    if not pico.digest("rps"):
        raise UserError(
            "the Pico has no game on it: run 'rps flash --board pico-bare', or your board"
        )
    if pico.value_of("__import__('rps._watch')._watch.VERSION") != _watch.VERSION:
        raise UserError("the Pico's game is of another release, or won't load: run 'rps flash'")
    try:
        return Board(pico.read(_install.BOARD))
    except BoardError as error:
        raise UserError(
            f"the Pico's board.json: {error}; replace it with 'rps flash --board'"
        ) from None


def _first_news(listener: Listener, port: serial.Serial, mode: str | None) -> list[News]:
    """All that comes while the add-ons load."""
    news: list[News] = []
    deadline = time.monotonic() + ANSWER_S
    while not listener.view.modes:
        if time.monotonic() > deadline:
            raise UserError(
                "the game does not start: an add-on may hang as it loads (see rps check)"
            )
        news += listener.hear(port)
        time.sleep(_IDLE_S)
    names = listener.view.modes
    if mode is not None and mode.lower() not in map(str.lower, names):
        for fault in listener.faults.values():
            if fault.lower().startswith(f"{mode.lower()}.py"):
                raise UserError(fault)
        raise UsageError(
            f"argument --mode: invalid choice: '{mode}' (choose from {', '.join(names)})"
        )
    return news


def _draw(listener: Listener, port: serial.Serial, news: list[News]) -> None:
    from host_sim.sim._window import Window  # blessed is slow to import

    window, printed = Window(), Printed()

    def frame(_: object) -> None:
        for kind, text in [*news, *listener.hear(port)]:
            if kind == "print":
                printed.write(text)
        news.clear()
        listener.view.printed = printed.line
        window.paint(screen.rows_of(listener.view))

    window.run(frame, mouse=False)
    for fault in listener.faults.values():
        note(fault)
    view = listener.view
    _closing.tell(view, [view.match] if view.match else [])


def _print(listener: Listener, port: serial.Serial, early: list[News]) -> None:
    """A line for each change. An add-on's own lines are marked, so none can pass for one."""
    view, last, unended = listener.view, "", ""
    for kind, text in _endless(listener, port, early):
        if kind == "fault":
            note(text)
        elif kind == "print":
            *lines, unended = (unended + text).split("\n")
            for line in lines:
                print(printable("print: " + line.removesuffix("\r")), flush=True)
        elif (line := _line(view)) != last:
            print(printable(last := line), flush=True)


def _endless(listener: Listener, port: serial.Serial, early: list[News]) -> Iterator[News]:
    yield from early
    while True:
        yield from listener.hear(port)
        time.sleep(_IDLE_S)


def _line(view: View) -> str:
    glyph = view.digit & ~glyphs.POINT
    name = "S" if view.phase in _WITH_MOVES and glyph == glyphs.of("S") else _NAMES.get(glyph, "?")
    line = (
        f"{preview.dots(view.leds)} {name}{'.' if view.digit & glyphs.POINT else ' '} {view.phase}"
    )
    if view.phase == phases.REVEAL and view.match and view.match.rounds:
        line += "  " + narrator.last_round(view.match)
    return line
