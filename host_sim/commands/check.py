"""`rps check`: what would stop a file on a Pico."""

import argparse
import os
from pathlib import Path

from host_sim.addons import finder
from host_sim.check import pins, trials, unrun
from host_sim.common import bundle
from host_sim.common.console import UserError, note, printable


def main(args: argparse.Namespace) -> int:
    paths = [path for argument in args.paths for path in _files(argument)]
    board = None if args.board is None else bundle.load_board(args.board)
    failed = False
    for path, report in zip(paths, trials.reports(paths, trials.THOROUGH_S), strict=True):
        trials.note_passed_over(report)
        if board:
            report.remarks += pins.clashes(report.pins, board)
        lines = [trials.told(path, remark) for remark in report.in_order()]
        if report.monotony:
            print(printable(f"{path}: {report.monotony}"))
        but = f", but {unrun.told(report.unrun)}" if report.unrun else ""
        for line in lines or [f"{path}: no fault found{but}"]:
            print(printable(line), flush=True)
        failed = failed or report.fatal
    return int(failed)


def _files(argument: str) -> list[Path]:
    if not os.path.exists(argument):
        raise UserError(f"there is no file or folder '{argument}'")
    path = Path(argument)
    files = finder.files_in(path) if path.is_dir() else [path]
    if path.is_dir():
        _note_the_rest(path, files)
    if not files:
        raise UserError(f"{path} holds no add-ons")
    return files


def _note_the_rest(folder: Path, checked: list[Path]) -> None:
    """A league would count each of these as a hand-in."""
    rest = [
        one.name
        for one in sorted(set(folder.iterdir()).difference(checked))
        if not (bundle.is_litter(one.name) or one.name.startswith("test_") or one.name == "lib")
    ]
    if rest:
        note(f"in {folder}, these are no NAME.py, and are not checked: {', '.join(rest)}")
