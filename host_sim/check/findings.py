"""Has each file tried in a process of its own, where it can hang or crash and harm nothing."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from host_sim import blame
from host_sim.console import note

_LONGEST_S = 20  # the trial names a hang much sooner, unless that is in one long call into C
_TRIAL = "import sys; sys.path[:] = sys.argv[3:]; from host_sim.check import _trial; _trial.main()"


class Finding(NamedTuple):
    path: str
    line: int | None
    cause: str
    fatal: bool  # the file won't run on a Pico

    def __str__(self) -> str:
        return blame.told(self.path, self.line, self.cause)


def of_each(paths: Iterable[Path]) -> Iterator[list[Finding]]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        yield from pool.map(_of, paths)


def warn(paths: Iterable[Path]) -> list[Finding]:
    """Tell, on standard error, why any of these files won't run on a Pico."""
    fatal = [finding for found in of_each(paths) for finding in found if finding.fatal]
    for finding in fatal:
        note(str(finding))
    return fatal


def _of(path: Path) -> list[Finding]:
    with tempfile.TemporaryDirectory(prefix="pico-rps-", ignore_cleanup_errors=True) as folder:
        report = Path(folder, "report")
        report.touch()
        python_path = map(os.path.abspath, sys.path)
        try:
            subprocess.run(
                [sys.executable, "-B", "-P", "-c", _TRIAL, path, report, *python_path],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:replace"},
                timeout=_LONGEST_S,
            )
            cut_short = "it crashes Python"
        except subprocess.TimeoutExpired:
            cut_short = "it hangs"
        told = json.loads(report.read_bytes() or json.dumps([[None, cut_short, True]]))
    return [Finding(str(path), *finding) for finding in told]
