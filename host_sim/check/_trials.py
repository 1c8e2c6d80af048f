"""Has each file tried in a process of its own, where it can hang or crash and harm nothing."""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from host_sim import blame
from host_sim.check import _pins
from host_sim.check._report import Kind, Remark, Report
from host_sim.console import UserError, note
from rps.board import Board

_LONGEST_S = 20  # the trial names a hang much sooner, unless that is in one long call into C
_TRIAL = "import sys; sys.path[:] = sys.argv[3:]; from host_sim.check import _trial; _trial.main()"


def reports(paths: Iterable[Path]) -> Iterator[Report]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        yield from pool.map(_report, paths)


def warn(paths: Iterable[Path]) -> dict[Path, Report]:
    """Tell, on standard error, why any of these files won't run on a Pico."""
    paths = list(paths)
    found = dict(zip(paths, reports(paths), strict=True))
    for path, report in found.items():
        for remark in report.in_order():
            if remark.fatal:
                note(told(path, remark))
    return found


def check_pins(found: dict[Path, Report], board: Board) -> None:
    """Warn of add-ons that take a pin of the board's, and refuse one that would short it."""
    for path, report in found.items():
        for remark in _pins.clashes(report.pins, board):
            if remark.fatal:
                raise UserError(told(path, remark))
            note(told(path, remark))


def told(path: Path, remark: Remark) -> str:
    return blame.told(str(path), remark.line, remark.cause)


def _report(path: Path) -> Report:
    with tempfile.TemporaryDirectory(prefix="pico-rps-", ignore_cleanup_errors=True) as scratch:
        answer = Path(scratch, "report")
        python_path = map(os.path.abspath, sys.path)
        settings = {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:replace", "TMPDIR": scratch}
        try:
            subprocess.run(
                [sys.executable, "-B", "-P", "-c", _TRIAL, path, answer, *python_path],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=os.environ | settings,
                timeout=_LONGEST_S,
            )
        except subprocess.TimeoutExpired:
            return Report([Remark(Kind.FAULT, None, "it hangs")])
        if not answer.exists():
            return Report([Remark(Kind.FAULT, None, "it crashes Python")])
        report: Report = pickle.loads(answer.read_bytes())
        return report
