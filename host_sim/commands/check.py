"""`rps check`: what would stop a file on a Pico."""

import argparse
import os
from pathlib import Path

from host_sim.addons import child, finder, imports
from host_sim.addons.outline import outline_of
from host_sim.check import pins, trials, unrun
from host_sim.check.report import Report
from host_sim.common import bundle
from host_sim.common.console import UserError, note, printable
from host_sim.league import contents, handins, lineup, platforms
from host_sim.league.copies import Copies
from host_sim.league.entrant import Entrant


def main(args: argparse.Namespace) -> int:
    for argument in args.paths:
        if not os.path.exists(argument):
            raise UserError(f"there is no file or folder '{argument}'")
    board = None if args.board is None else bundle.load_board(args.board)
    with child.scratch_folder() as scratch:
        copies = Copies(scratch)
        found = [_found_in(Path(one), copies) for one in lineup.whole_folders(args.paths, copies)]
        failed = not all(found)
        everyone = [one for some in found for one in some]
        files = [one.file for one in everyone if one.file]
        shared = {one.file: one.shared for one in everyone if one.file}
        reports = trials.reports(files, trials.THOROUGH_S, shared)
        for one in everyone:
            if not one.file:
                print(printable(f"{one.shown}: {one.fault}"), flush=True)
                failed = True
                continue
            report = next(reports)
            for file in report.passed_over:
                imports.note_passed_over(copies.original_of(Path(file)))
            if board:
                report.remarks += pins.clashes(report.pins, board)
            _tell(Path(one.shown), report)
            failed = failed or report.fatal
    return int(failed)


def _tell(path: Path, report: Report) -> None:
    lines = [trials.told(path, remark) for remark in report.in_order()]
    if report.monotony:
        print(printable(f"{path}: {report.monotony}"))
    but = f", but {unrun.told(report.unrun)}" if report.unrun else ""
    for line in lines or [f"{path}: no fault found{but}"]:
        print(printable(line), flush=True)


def _found_in(path: Path, copies: Copies) -> list[Entrant]:
    """The file itself; a folder's add-ons; or the hand-ins that a league would find."""
    if not contents.is_a_pack(path):
        return [Entrant(path.stem, str(path), path)]
    if path.is_dir() and _is_of_add_ons(path):
        files = finder.files_in(path)
        _note_the_rest(path, files)
        found = [Entrant(one.stem, str(one), one, spare=_spare(one)) for one in files]
    else:
        found = handins.find(path, copies, [], as_a_class=_has_code_side_by_side(path))
    if not found:
        note(f"{path} holds no add-ons")
    return _less_helpers(found)


def _less_helpers(found: list[Entrant]) -> list[Entrant]:
    """A league sees which files its players open. Here, code is a helper only if it is imported."""
    files = {one.file for one in found if one.file and os.access(one.file, os.R_OK)}
    imported = {name for file in files for name in lineup.imported_by(file)}
    for one in found:
        if one.file and one.spare and one.spare.stem not in imported:
            one.spare = None
    return list(lineup.less_helpers(found, files | {one.spare for one in found if one.spare}))


def _is_of_add_ons(folder: Path) -> bool:
    """It is if it has a mode or an effect; or else if no player lies deeper, as a student's may."""
    files = finder.files_in(folder)
    if not files or any(map(platforms.is_sure, files)):
        return False
    if any(_defined_in(file) & {"mode", "EFFECT"} for file in files):
        return True
    others = [
        one for one in contents.entries(folder) if contents.is_a_pack(one) and one.name != "lib"
    ]
    return not any(map(contents.players_in, others))


def _has_code_side_by_side(path: Path) -> bool:
    """Then each gets a verdict, even if few of them can play, as in a class of modes."""
    entries = contents.entries(path) if path.is_dir() else []
    return sum(any(map(contents.is_code, contents.under(one))) for one in entries) > 1


def _spare(file: Path) -> Path | None:
    """The file, if it compiles but is no add-on, and so may be a helper."""
    names = _defined_in(file)
    return file if names and not names & {"play", "mode", "EFFECT"} else None


def _defined_in(file: Path) -> set[str]:
    outline = outline_of(file.read_bytes()) if os.access(file, os.R_OK) else None
    return outline.names if outline else set()


def _note_the_rest(folder: Path, checked: list[Path]) -> None:
    """A league would count each of these as a hand-in."""
    rest = [
        one.name
        for one in sorted(set(folder.iterdir()).difference(checked))
        if not (bundle.is_litter(one.name) or one.name.startswith("test_") or one.name == "lib")
    ]
    if rest:
        note(f"in {folder}, these are no NAME.py, and are not checked: {', '.join(rest)}")
