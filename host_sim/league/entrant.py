"""Defines a row of a league's table, which is one player or one hand-in that can't play."""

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
    label: str = ""  # such as " (bot)", which tells one student's players apart
    shared: list[Path] = field(default_factory=list)  # the class's folders above its own
    maybe_helper: Path | None = None  # its file or folder, if that holds no player
    code_hash: str = ""  # tells players apart whatever their names


class Result(NamedTuple):
    players: tuple[Entrant, ...]
    moves: list[str]  # each player's, as letters
