"""Matches the names of files and folders against those that `--skip` gives."""

import fnmatch
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from host_sim.common.console import note
from host_sim.league import platforms

SKIP_HINT = "To leave one out, add --skip with its file's name"


class Skips:
    def __init__(self, patterns: Sequence[str] = ()) -> None:
        self._patterns = [_plain(Path(pattern)) for pattern in patterns]
        self._matched: set[str] = set()

    def match(self, path: Path, exactly: bool = False) -> bool:
        """Return whether a path ends in one of the names. Unless `exactly`, those are patterns."""
        found = set()
        for pattern in self._patterns:
            ending = "/".join(_plain(path).split("/")[-1 - pattern.count("/") :])
            if ending == pattern or (not exactly and fnmatch.fnmatchcase(ending, pattern)):
                found.add(pattern)
        self._matched |= found
        return bool(found)

    def match_renamed(self, file: Path) -> bool:
        """Return whether a platform's file is skipped, by the name that its student gave."""
        given = platforms.given_name(file)
        first_try = platforms.LATER_TRY.sub("", given)  # Rocky.py, for Canvas's Rocky-1.py
        return self.match(Path(given)) | self.match(Path(first_try))

    def drop(self, entry: Path, shown: Path) -> bool:
        """Return whether an entry at the top of a class is skipped, and so has no row.

        A platform's file must be named exactly. Otherwise `*_old.py` would drop
        `ann_101_501_old.py`, which Ann called old.py.
        """
        return self.match(shown, exactly=entry.is_file() and platforms.is_certain(entry))

    def note_unmatched(self) -> None:
        for pattern in self._patterns:
            if pattern not in self._matched:
                note(f"--skip {pattern}: no file or folder has such a name, so nothing is skipped")


def _plain(path: Path) -> str:
    """Return a path with forward slashes, and with accents joined to letters, unlike a Mac's."""
    return unicodedata.normalize("NFC", path.as_posix())
