"""`rps check`."""

import argparse
import os
from pathlib import Path

from host_sim import addonfiles
from host_sim.check import findings
from host_sim.console import UserError, printable


def main(args: argparse.Namespace) -> int:
    paths = [path for argument in args.paths for path in _files(argument)]
    failed = False
    for path, found in zip(paths, findings.of_each(paths), strict=True):
        for finding in found:
            print(printable(str(finding)))
        if any(finding.fatal for finding in found):
            failed = True
        else:
            print(printable(f"{path}: {'no other' if found else 'no'} fault found"), flush=True)
    return int(failed)


def _files(argument: str) -> list[Path]:
    if not os.path.exists(argument):
        raise UserError(f"there is no file or folder '{argument}'")
    path = Path(argument)
    files = addonfiles.files_in(path) if path.is_dir() else [path]
    if not files:
        raise UserError(f"{path} holds no add-ons")
    return files
