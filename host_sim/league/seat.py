"""Keeps one side of a league's matches: a copy of the class, a pipe for moves, and a status."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from host_sim.league import player

_Stamp = tuple[int, ...]
_FOLDER: _Stamp = ()


class Seat:
    def __init__(self, handed_in: Path, number: int) -> None:
        self._handed_in = handed_in
        self.status_file = str(handed_in.with_name(f"status {number}"))
        Path(self.status_file).write_bytes(bytes(player.STATUS_BYTES))
        self.status = player.status_in(self.status_file)
        self._pipe = os.pipe()  # for its moves
        self.reading, self.writing = map(_handle, self._pipe)
        self._make_room()

    def _make_room(self) -> None:
        self.room = Path(tempfile.mkdtemp(dir=self._handed_in.parent))
        shutil.copytree(self._handed_in, self.room, dirs_exist_ok=True)
        self._clean_stamps = dict(_stamps_under(str(self.room)))

    def restore(self) -> None:
        """Empty the pipe, and undo whatever a player has changed in this seat's copy."""
        os.write(self._pipe[1], b".")  # so that the read, which takes any move left over, ends
        os.read(self._pipe[0], 100)
        try:
            self._undo_changes()
        except OSError:  # a player has locked something
            self._make_room()

    def _undo_changes(self) -> None:
        """Restore each file whose stamp has changed. An audit hook would miss writes by C code."""
        now = dict(_stamps_under(str(self.room)))
        for path in reversed(now):  # so that a folder is empty when its turn comes
            if now[path] != self._clean_stamps.get(path):
                (os.rmdir if now[path] == _FOLDER else os.remove)(path)
        for path, stamp in self._clean_stamps.items():
            if stamp == now.get(path):
                continue
            if stamp == _FOLDER:
                os.mkdir(path)
            else:
                shutil.copy2(self.original_of(path), path)
                self._clean_stamps[path] = _stamp(os.lstat(path))

    def path_of(self, path: Path) -> str:
        """Return the path of this seat's copy of something that was handed in."""
        return str(self.room / path.relative_to(self._handed_in))

    def original_of(self, path: str) -> Path:
        inside = Path(path).is_relative_to(self.room)
        return self._handed_in / Path(path).relative_to(self.room) if inside else Path(path)

    def close(self) -> None:
        self.status.release()
        for end in self._pipe:
            os.close(end)


def _stamps_under(folder: str) -> Iterator[tuple[str, _Stamp]]:
    """Yield each path under a folder with its stamp, which a write changes. Parents come first."""
    for entry in os.scandir(folder):
        if entry.is_dir(follow_symlinks=False):
            yield entry.path, _FOLDER
            yield from _stamps_under(entry.path)
        else:
            yield entry.path, _stamp(os.lstat(entry))


def _stamp(facts: os.stat_result) -> _Stamp:
    return facts.st_mode, facts.st_ino, facts.st_size, facts.st_mtime_ns


def _handle(descriptor: int) -> int:
    """Return the number by which a subprocess knows a file descriptor."""
    if sys.platform == "win32":
        import msvcrt

        os.set_inheritable(descriptor, True)
        return msvcrt.get_osfhandle(descriptor)
    return descriptor
