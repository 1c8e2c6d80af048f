"""Runs the firmware's trial, which plays the whole game with only what a Pico has."""

import contextlib
from pathlib import Path

from host_sim.addons import child
from host_sim.check import firmware_input, runner, syntax
from host_sim.check.report import Kind, Report
from host_sim.common import blame
from host_sim.common.console import UserError, note
from host_sim.pico import bytecode


def fault_in(files: dict[str, bytes]) -> str:
    """Return what would go wrong on a Pico that had these files, or "" if nothing is found.

    Lesser remarks are printed at once. Raises UserError if the files would short the button's pin.
    """
    game = {name: data for name, data in files.items() if not name.startswith("addons/")}
    with child.scratch_folder() as scratch:
        # The user's add-ons are left out, since they have trials of their own.
        for name, data in (game | firmware_input.ADD_ONS).items():
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / name).write_bytes(data)
        with child.answers_of("host_sim.check.firmware_trial", str(scratch), scratch) as answers:
            if misread := _first_syntax_fault(game, scratch):
                return f"the game would fail on a Pico: {misread}"
            report = runner.final_report(answers)
    for remark in report.remarks:
        if remark.kind == Kind.SHORT:
            raise UserError(remark.cause)
        if remark.fatal:
            return f"the game would fail on a Pico: {remark.cause}"
        note(remark.cause)
    return ""


def _first_syntax_fault(files: dict[str, bytes], folder: Path) -> str:
    """Return the first line that a PC compiles and a Pico doesn't, with the cause; or else "".

    Lines that a PC refuses too are left to the trial.
    """
    for name in files:
        if name.endswith(".py") and not name.startswith(("lib/", bytecode.PC_ONLY)):
            report = Report()
            with contextlib.suppress(SyntaxError):
                syntax.parse(str(folder / name), report)
            for remark in report.remarks:
                if remark.fatal:
                    return blame.located(name, remark.line, remark.cause)
    return ""
