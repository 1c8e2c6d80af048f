"""A row of a league's table: one player, or one hand-in that can't play."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple


@dataclass(eq=False)
class Entrant:
    name: str
    shown: str  # where the teacher finds it; or a built-in opponent's name
    file: Path | None = None  # the copy that plays
    function: str = "play"
    fault: str = ""  # why it forfeits
    id: str = ""  # the platform's, which tells two students of one name apart
    top: Path | None = None  # the copy of the class's folder
    spare: Path | None = None  # its file or folder, if that has no play and may be another's helper
    text: str = ""  # what tells players apart, whatever their names
    # Files beside it may have the names of Python's modules. Those in `pythons` are passed over.
    # Those in `doubtful` may be its helpers, or some other student's broken work.
    pythons: list[str] = field(default_factory=list)
    doubtful: list[str] = field(default_factory=list)
    without: set[str] = field(default_factory=set)  # the doubtful ones that it now does without
    _tries: list[set[str]] = field(default_factory=lambda: [set()])  # each `without`, in turn
    _faults: dict[str, set[str]] = field(default_factory=dict)  # and the first try that met each

    def tries_again(self, fault: str, imported: list[str]) -> bool:
        """It has failed, and any doubtful file that it imported may be to blame. So it is tried
        without each of them, then without each two, and so on."""
        self._faults.setdefault(fault, self.without)
        for name in imported:
            if self.without | {name} not in self._tries:
                self._tries.append(self.without | {name})
        if self.fault or self.without == self._tries[-1]:
            return False
        self.without = self._tries[self._tries.index(self.without) + 1]
        return True

    def forfeit(self, when: str) -> None:
        told = [
            f"and without the class's {', '.join(sorted(without))}: {fault}" if without else fault
            for fault, without in self._faults.items()
        ]
        self.fault = self.fault or "; ".join(told) + when


class Result(NamedTuple):
    players: tuple[Entrant, ...]
    moves: list[str]  # each one's, as letters
