"""One side of a league's table: a copy of all that was handed in, a pipe, and a status."""

import os
import shutil
import sys
import tempfile
from pathlib import Path

from host_sim.league import player


class Seat:
    def __init__(self, handed_in: Path, number: int) -> None:
        self._handed_in = handed_in
        self.status_file = str(handed_in.with_name(f"status {number}"))
        Path(self.status_file).write_bytes(bytes(player.STATUS_BYTES))
        self.status = player.status_in(self.status_file)
        self._pipe = os.pipe()  # for its moves
        self.reading, self.writing = map(_handle, self._pipe)
        self._lay()

    def _lay(self) -> None:
        self.room = Path(tempfile.mkdtemp(dir=self._handed_in.parent))
        shutil.copytree(self._handed_in, self.room, symlinks=True, dirs_exist_ok=True)

    def put_right(self) -> None:
        os.write(self._pipe[1], b".")  # so that the read, which takes any move left over, ends
        os.read(self._pipe[0], 100)
        shutil.rmtree(self.room, ignore_errors=True)
        self._lay()

    def here(self, path: Path) -> str:
        """This seat's copy of something that was handed in."""
        return str(self.room / path.relative_to(self._handed_in))

    def as_handed_in(self, path: str) -> Path:
        inside = Path(path).is_relative_to(self.room)
        return self._handed_in / Path(path).relative_to(self.room) if inside else Path(path)

    def close(self) -> None:
        self.status.release()
        for end in self._pipe:
            os.close(end)


def _handle(descriptor: int) -> int:
    """By which a child process knows it."""
    if sys.platform == "win32":
        import msvcrt

        os.set_inheritable(descriptor, True)
        return msvcrt.get_osfhandle(descriptor)
    return descriptor
