"""Holds what the trial of one file has found."""

import enum
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from host_sim.check import advice


class Kind(enum.IntEnum):
    """How serious a remark is. Remarks are printed in this order, so a file's last line is its
    verdict."""

    W_ONLY = 0  # it needs a Pico with Wi-Fi
    WARNING = 1  # a match on a board would get past it
    UNCHECKED = 2  # the trial had to stop early
    PICO_LACKS = 3  # it may run on a PC, and won't on a Pico
    FAULT = 4  # it won't run anywhere
    SHORT = 5  # it would do harm


class Remark(NamedTuple):
    """One finding of a trial. A fatal one gives exit status 1."""

    kind: Kind
    line: int | None
    cause: str

    @property
    def fatal(self) -> bool:
        return self.kind >= Kind.PICO_LACKS


class PinUse(NamedTuple):
    """One use that a file makes of a pin."""

    pin: int
    use: str  # as addons/machine.py names them
    line: int | None


@dataclass
class Report:
    """What the trial of one file has found so far."""

    remarks: list[Remark] = field(default_factory=list)
    pins: list[PinUse] = field(default_factory=list)
    monotony: str = ""  # a remark, if it has kept to one move
    missed_lines: list[int] = field(default_factory=list)  # those that the trial never ran
    why_unfinished: str = ""  # why the file was not played to the end, if that is no fault
    has_mode: bool = False
    passed_over: list[str] = field(default_factory=list)  # files that a standard module has hidden
    finished: bool = False  # no later report of this trial will follow

    def as_json(self) -> str:
        return json.dumps(vars(self))

    @classmethod
    def from_json(cls, text: bytes) -> "Report":
        fields = json.loads(text)
        fields["remarks"] = [Remark(Kind(kind), line, why) for kind, line, why in fields["remarks"]]
        fields["pins"] = [PinUse(*use) for use in fields["pins"]]
        return cls(**fields)

    def add(self, kind: Kind, line: int | None, cause: str) -> None:
        """Add a remark, unless the report has it already."""
        if Remark(kind, line, cause) not in self.remarks:
            self.remarks.append(Remark(kind, line, cause))

    def stop_early(self, why: str) -> None:
        """Record that the file could not be checked to the end, and why."""
        self.why_unfinished = advice.not_fully_checked(why)
        self.add(Kind.UNCHECKED, None, self.why_unfinished)

    def add_passed_over(self, file: Path) -> None:
        """Record a user's file that a standard module's name has hidden."""
        if str(file) not in self.passed_over:
            self.passed_over.append(str(file))

    def has(self, kind: Kind) -> bool:
        return any(remark.kind == kind for remark in self.remarks)

    @property
    def fatal(self) -> bool:
        return any(remark.fatal for remark in self.remarks)

    def in_order(self) -> list[Remark]:
        """Return the remarks to print, with the most serious last.

        Once a file is known to fail, "not fully checked" is left out.
        """
        shown = [one for one in self.remarks if not (self.fatal and one.kind == Kind.UNCHECKED)]
        return sorted(
            shown, key=lambda one: (min(one.kind, Kind.PICO_LACKS), one.line or 0, one.kind)
        )
