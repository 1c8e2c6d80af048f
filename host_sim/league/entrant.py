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
    first_try: str = ""  # its fault while it had the doubtful ones

    def try_without_doubtful(self, fault: str) -> None:
        self.pythons, self.doubtful, self.first_try = self.pythons + self.doubtful, [], fault

    def forfeit(self, fault: str, when: str) -> None:
        if self.first_try not in ("", fault):
            fault = f"{self.first_try}; and without the class's {', '.join(self.pythons)}: {fault}"
        self.fault = self.fault or fault + when


class Result(NamedTuple):
    players: tuple[Entrant, ...]
    moves: list[str]  # each one's, as letters
