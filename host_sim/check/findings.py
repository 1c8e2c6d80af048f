"""What `rps check` finds in some files, for use in a program."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from host_sim import blame
from host_sim.check import _trials
from host_sim.check._report import Report


class Finding(NamedTuple):
    path: str
    line: int | None
    cause: str
    fatal: bool  # the file won't run on a Pico

    def __str__(self) -> str:
        return blame.told(self.path, self.line, self.cause)


def of_each(paths: Iterable[Path]) -> Iterator[list[Finding]]:
    paths = list(paths)
    return map(_findings, paths, _trials.reports(paths))


def warn(paths: Iterable[Path]) -> list[Finding]:
    """Tell, on standard error, why any of these files won't run on a Pico."""
    found = [_findings(path, report) for path, report in _trials.warn(paths).items()]
    return [finding for some in found for finding in some if finding.fatal]


def _findings(path: Path, report: Report) -> list[Finding]:
    return [Finding(str(path), one.line, one.cause, one.fatal) for one in report.in_order()]
