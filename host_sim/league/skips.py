"""Matches the names of files and folders against those that `--skip` gives."""

import fnmatch
import os
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from host_sim.common.console import note
from host_sim.league import platforms

SKIP_HINT = "To leave a file out, add --skip NAME"


class Skips:
    def __init__(self, patterns: Sequence[str] = ()) -> None:
        self._patterns = [_composed(one).rstrip("/\\") for one in patterns]
        self._matched: set[str] = set()

    def match(self, name: str) -> bool:
        name = _composed(name)
        found = {one for one in self._patterns if one == name or fnmatch.fnmatchcase(name, one)}
        self._matched |= found
        return bool(found)

    def match_given_name(self, name: str) -> bool:
        """Return whether a platform's file is skipped. It may be a later try, as Rocky-1.py is."""
        return self.match(platforms.LATER_TRY.sub("", name)) | self.match(name)

    def drop(self, entry: Path) -> bool:
        """Return whether an entry at the top of a class is skipped, and so has no row.

        No pattern is held to a platform's part of a file's name. Otherwise `*_old.py` would drop
        `ann_101_501_old.py`, which Ann called old.py.
        """
        is_renamed = entry.is_file() and platforms.is_sure(entry)
        if is_renamed and _composed(entry.name) not in self._patterns:
            return False
        return os.path.exists(entry) and self.match(entry.name)

    def note_unmatched(self) -> None:
        for pattern in self._patterns:
            if pattern not in self._matched:
                note(f"--skip {pattern}: no file or folder has such a name, so nothing is skipped")


def _composed(name: str) -> str:
    return unicodedata.normalize("NFC", name)  # a Mac stores an accent apart from its letter
