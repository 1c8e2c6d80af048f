"""`rps watch` shows a real Pico on the simulator's screen."""

import argparse
import contextlib
import signal
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from host_sim.addons import finder
from host_sim.check import pins, runner
from host_sim.common.console import UserError, has_terminal, note, printable
from host_sim.pico import install
from host_sim.pico.link import ANSWER_S, Pico, connect
from host_sim.pico.listener import News
from host_sim.pico.session import Session
from host_sim.screen import closing, draw, plain
from host_sim.screen.printed import LastLine
from host_sim.screen.view import View
from rps import watch
from rps.board import Board
from rps.checks import BoardError

IDLE_S = 0.005


def main(args: argparse.Namespace) -> int:
    added = finder.find(args.addons)
    texts = {name: path.read_bytes() for name, path in finder.files_for_a_pico(added).items()}
    reports = runner.try_and_warn(added.values())
    for ending in (signal.SIGINT, signal.SIGTERM):  # so that the Pico is restarted
        signal.signal(ending, signal.default_int_handler)
    with connect(args.port) as pico:
        board = _board_of(pico)
        runner.check_pins(reports, board)
        if texts:
            with contextlib.redirect_stdout(sys.stderr):  # standard output is for the lights
                install.send_add_ons(pico, texts)
        session = Session(
            pico, View(board, real=True), added, texts, partial(_check_saved_file, board)
        )
        session.start(args.mode or "")
        for fault in session.driver_faults:
            note(fault)
        early = _first_news(session, args.mode)
        with contextlib.suppress(KeyboardInterrupt):
            if has_terminal():
                _draw(session, early)
            else:
                _print(session, early)
    return int(bool(session.listener.faults or session.driver_faults))


def _board_of(pico: Pico) -> Board:
    """Return the Pico's board. Raises UserError unless it has a game that can be watched."""
    if not pico.digest("rps"):
        raise UserError(
            "the Pico has no game on it: run 'rps flash --board pico-bare', or your board"
        )
    if pico.traceback_of(f"from rps import watch; assert watch.VERSION == {watch.VERSION}"):
        raise UserError("the Pico's game is of another release, or won't load: run 'rps flash'")
    try:
        return Board(pico.read(install.BOARD))
    except BoardError as error:
        raise UserError(
            f"the Pico's board.json: {error}; replace it with 'rps flash --board NAME'"
        ) from None


def _check_saved_file(board: Board, path: Path) -> list[str]:
    """Try an add-on, and return its faults and clashes of pins. Raises UserError for a short."""
    [report] = runner.reports([path])
    name = Path(path.name)
    clashes = list(pins.clashes(report.pins, board))
    for remark in clashes:
        if remark.fatal:
            raise UserError(runner.format_remark(name, remark))
    faults = [remark for remark in report.in_order() if remark.fatal]
    return [runner.format_remark(name, remark) for remark in clashes + faults]


def _first_news(session: Session, mode: str | None) -> list[News]:
    """Wait until the game has started, and return what the Pico has sent meanwhile.

    Raises UserError if it does not start, or has no such mode.
    """
    news: list[News] = []
    deadline = time.monotonic() + ANSWER_S
    while not session.view.phase:
        if time.monotonic() > deadline:
            raise UserError(
                "the game does not start: an add-on may hang as it loads (see rps check)"
            )
        news += session.read()
        time.sleep(IDLE_S)
    if mode is not None:
        faults = {Path(path).stem: fault for path, fault in session.listener.faults.items()}
        finder.check_mode_flag(mode, session.view.modes, faults)
    return news


def _draw(session: Session, news: list[News]) -> None:
    """Show the Pico on the screen until the user quits, and then print its faults and the
    result."""
    from host_sim.screen.window import Window  # blessed is slow to import

    view, window, printed = session.view, Window(), LastLine()
    news += [("note", fault) for fault in session.driver_faults]  # the screen hides earlier notes

    def frame(_: object) -> None:
        for kind, text in [*news, *session.read()]:
            if kind == "print":
                printed.write(text)
            elif kind == "note":
                printed.write(f"\n{text}\n")
        news.clear()
        view.printed = printed.line
        window.paint(draw.rows_of(view, window.size))

    window.run(frame, mouse=False)
    for fault in session.listener.faults.values():
        note(fault)
    closing.print_summary(view, [view.match] if view.match else [])


def _print(session: Session, early: list[News]) -> None:
    """Print a line for each change, for ever. An add-on's own lines are marked, so as to stand
    apart."""
    last = unended = ""
    for kind, text in _endless(session, early):
        if kind in ("fault", "note"):
            note(text)
        elif kind == "print":
            *lines, unended = (unended + text).split("\n")
            for line in lines:
                print(printable("print: " + line.removesuffix("\r")), flush=True)
        elif kind == "say":
            if text:
                print(printable(f"say: {text}"), flush=True)
        elif (line := plain.line_of(session.view)) != last:
            print(printable(line), flush=True)
            last = line


def _endless(session: Session, early: list[News]) -> Iterator[News]:
    """Yield the `early` news, and then all that the Pico sends, for ever."""
    yield from early
    while True:
        yield from session.read()
        time.sleep(IDLE_S)
