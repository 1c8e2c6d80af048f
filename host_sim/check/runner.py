"""Runs each add-on's trial in a subprocess, where it can hang or crash and harm nothing."""

import contextlib
import os
import queue
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from host_sim.addons import child, imports
from host_sim.check import pins, static
from host_sim.check.report import Kind, Remark, Report
from host_sim.common import blame
from host_sim.common.console import UserError, note
from rps.board import Board

# How much of the PC's time a mode may use. Only one that wakes every few milliseconds needs it all.
THOROUGH_S = 5.0
_QUICK_S = 0.8  # where someone is waiting to play
TIMEOUT_S = 20  # the trial names a hang much sooner, unless that is in one long call into C


def reports(
    paths: Iterable[Path], work_s: float = _QUICK_S, shared: Mapping[Path, list[Path]] = {}
) -> Iterator[Report]:
    """Try each file, and yield its report. As many trials run at once as the PC has cores.

    `shared` gives a file's class folders, in which it may find a helper.
    """
    waiting, cores = list(paths), os.cpu_count() or 1
    for start in range(0, len(waiting), cores):
        some = waiting[start : start + cores]
        with contextlib.ExitStack() as running:
            trials = [
                running.enter_context(_start_trial(path, work_s, shared.get(path, [])))
                for path in some
            ]
            found = [final_report(answers) for answers in trials]
        for path, report in zip(some, found, strict=True):
            with contextlib.suppress(OSError):  # the trial has reported that
                report.pins += static.pin_uses(path.read_bytes())
            yield report


def try_and_warn(paths: Iterable[Path], for_a_pico: bool = True) -> dict[Path, Report]:
    """Try these files, print what is found on standard error, and return the reports.

    Unless they are `for_a_pico`, leave out what the simulator will show as it plays them.
    """
    paths = list(paths)
    found = dict(zip(paths, reports(paths), strict=True))
    for path, report in found.items():
        for file in report.passed_over:
            imports.note_passed_over(Path(file))
        for remark in report.in_order():
            if (
                remark.fatal
                or remark.kind == Kind.W_ONLY
                or (for_a_pico and remark.kind == Kind.WARNING)
            ):
                note(format_remark(path, remark))
    return found


def check_pins(found: dict[Path, Report], board: Board) -> None:
    """Warn of each add-on that takes a pin of the board's. Raises UserError if one would short
    it."""
    for path, report in found.items():
        for remark in pins.clashes(report.pins, board):
            if remark.fatal:
                raise UserError(format_remark(path, remark))
            note(format_remark(path, remark))


def note_unfinished(found: dict[Path, Report]) -> None:
    """Warn of each file whose trial stopped early, since its use of pins is not fully known."""
    for path, report in found.items():
        if report.why_unfinished:
            note(f"{path}: {report.why_unfinished}")


def format_remark(path: Path, remark: Remark) -> str:
    """Return a remark as one line, with its file and its line number."""
    return blame.located(str(path), remark.line, remark.cause)


@contextlib.contextmanager
def _start_trial(
    path: Path, work_s: float, shared: list[Path]
) -> Iterator["queue.SimpleQueue[bytes]"]:
    """Start a file's trial in a subprocess with a scratch folder, and yield its queue of
    answers."""
    with child.scratch_folder() as scratch:
        request = [str(path.absolute()), str(scratch), work_s, list(map(str, shared))]
        with child.answers_of("host_sim.check.add_on_trial", request, scratch) as answers:
            yield answers


def final_report(answers: "queue.SimpleQueue[bytes]") -> Report:
    """Wait for a trial, and return its last report, with a fault added if it has hung or died."""
    report = Report()
    while not report.finished:
        try:
            answer = answers.get(timeout=TIMEOUT_S)
        except queue.Empty:
            report.add(Kind.FAULT, None, "it hangs")
            break
        if not answer:
            report.add(Kind.FAULT, None, "it crashes Python")
            break
        report = Report.from_json(answer)
    return report
