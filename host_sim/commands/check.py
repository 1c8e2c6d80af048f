"""`rps check` reports what would stop add-ons on a Pico."""

import argparse
import os
from pathlib import Path

from host_sim.addons import child, imports
from host_sim.check import line_coverage, pins, runner
from host_sim.check.report import Kind, Report
from host_sim.common import bundle
from host_sim.common.console import UserError, note, printable
from host_sim.league import contents, lineup, schedule
from host_sim.league.copies import Copies
from host_sim.league.entrant import Entrant
from host_sim.league.handins import Finder
from host_sim.league.skips import Skips
from rps.board import Board


def main(args: argparse.Namespace) -> int:
    for argument in args.paths:
        if not os.path.exists(argument):
            raise UserError(f"there is no file or folder '{argument}'")
    board = None if args.board is None else bundle.load_board(args.board)
    with child.scratch_folder() as scratch:
        finder = Finder(Copies(scratch), Skips(), with_modes=True)
        paths = map(Path, lineup.whole_folders(args.paths, finder))
        classes = [_hand_ins(path, finder) for path in paths if contents.is_a_folder_or_zip(path)]
        hand_ins = [one for some in classes for one in some]
        found = {Path(one.shown) for one in hand_ins}
        named = [path for path in map(Path, args.paths) if not contents.is_a_folder_or_zip(path)]
        files = [Entrant(path.stem, str(path), path) for path in named if path not in found]
        reports = _check_each(hand_ins + files, board, finder.copies)
        if any(len(some) > 1 for some in classes):
            print(_summary({one: reports[one] for one in hand_ins}, finder.copies))
    return int(not all(classes) or any(report.fatal for report in reports.values()))


def _hand_ins(path: Path, finder: Finder) -> list[Entrant]:
    """Return the rows that a league of that folder or zip would have, less its loose files."""
    rows = finder.rows_in(path, is_a_class=True)
    # A league sees which files its players open. Here, code is a helper only if it is imported.
    files = {one.file for one in rows if one.file}
    imported = contents.imported_by(files)
    for one in rows:
        if one.file and one.maybe_helper and one.maybe_helper.stem not in imported:
            one.maybe_helper = None
    helpers = {one.maybe_helper for one in rows if one.maybe_helper}
    rows = list(lineup.without_helpers(rows, files | helpers))

    # A folder with no code is a student's, but only where others play from folders too.
    by_folders = any(one.shared for one in rows)
    no_code = {one: one.maybe_helper for one in rows if one.maybe_helper and not one.file}
    loose = {one: entry.name for one, entry in no_code.items() if entry.is_file() or not by_folders}
    if loose:
        note(f"in {path}, these are no NAME.py, and are not checked: {', '.join(loose.values())}")
    if len(loose) == len(rows):
        note(f"{path} holds no add-ons")
    return [one for one in rows if one not in loose]


def _check_each(
    entrants: list[Entrant], board: Board | None, copies: Copies
) -> dict[Entrant, Report]:
    """Print each entrant's verdict as soon as it is known, and return all the reports."""
    files = [one.file for one in entrants if one.file]
    shared = {one.file: one.shared for one in entrants if one.file}
    tried = runner.reports(files, runner.THOROUGH_S, shared)
    reports = {}
    for one in entrants:
        report = reports[one] = next(tried) if one.file else Report()
        if not one.file:
            report.add(Kind.FAULT, None, one.fault)
        for file in report.passed_over:
            imports.note_passed_over(copies.original_of(Path(file)))
        if board:
            report.remarks += pins.clashes(report.pins, board)
        _print_verdict(Path(one.shown), report)
    return reports


def _print_verdict(path: Path, report: Report) -> None:
    lines = [runner.format_remark(path, remark) for remark in report.in_order()]
    if report.monotony:
        print(printable(f"{path}: {report.monotony}"))
    missed = report.missed_lines
    but = f", but {line_coverage.describe_missed(missed)}" if missed else ""
    for line in lines or [f"{path}: no fault found{but}"]:
        print(printable(line), flush=True)


def _summary(reports: dict[Entrant, Report], copies: Copies) -> str:
    """Return the line that says how many can play a league, and how many would run on a Pico."""
    able = schedule.count_able([one for one in reports if not reports[one].has(Kind.FAULT)], copies)
    passed = [report for report in reports.values() if not report.fatal]
    unsure = sum(report.has(Kind.UNCHECKED) for report in passed)
    line = f"Of {len(reports)} checked, {able} can play a league, and {len(passed) - unsure} would "
    return line + "run on a Pico" + (f" ({unsure} more not fully checked)." if unsure else ".")
