"""Keeps a user's code from changing files outside a scratch folder, whichever library it uses.

Python calls an audit hook before each change to a file. This guards well-meant code from accidents,
and is no sandbox.
"""

import errno
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

# For each audit event, which of its arguments are paths that it changes.
_PATHS = {
    "open": [0],
    "os.chmod": [0],
    "os.chown": [0],
    "os.link": [0, 1],
    "os.mkdir": [0],
    "os.remove": [0],
    "os.rename": [0, 1],
    "os.rmdir": [0],
    "os.symlink": [1],
    "os.truncate": [0],
    "os.utime": [0],
    "shutil.rmtree": [0],
    "sqlite3.connect": [0],
    "_winapi.CopyFile2": [1],
}
WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
PROGRAM_EVENTS = ("os.exec", "os.posix_spawn", "os.spawn", "os.system", "subprocess.Popen")


class OutsideError(FileNotFoundError):
    """The error for a write outside the scratch folder. On a Pico, that path would be missing."""


def confine_writes(scratch: Path) -> None:
    """Install an audit hook that refuses writes outside `scratch`, and refuses to start programs.
    It can't be removed."""
    scratch = scratch.resolve()

    def audit(event: str, args: tuple[Any, ...]) -> None:
        if event in PROGRAM_EVENTS:
            raise OSError("a Pico can't start another program")
        for path in paths_changed_by(event, args):
            if not Path(path).resolve().is_relative_to(scratch):
                raise OutsideError(errno.ENOENT, "a Pico can't change the files of your PC", path)

    add_audit_hook(audit)


def add_audit_hook(audit: Callable[[str, tuple[Any, ...]], None]) -> None:
    """Install an audit hook, and disable the modules that could write files behind its back."""
    # These raise no audit event. Without them, `shelve` falls back to plain files.
    sys.modules.update(dict.fromkeys(("_dbm", "_gdbm")))  # type: ignore[arg-type]
    sys.addaudithook(audit)


def paths_changed_by(event: str, args: tuple[Any, ...]) -> list[str]:
    """Return the paths that an audit event is about to change."""
    if event not in _PATHS or (event == "open" and not args[2] & WRITE_FLAGS):
        return []
    paths = [os.fsdecode(args[at]) for at in _PATHS[event] if not isinstance(args[at], int)]
    return [path for path in paths if path not in (os.devnull, ":memory:")]
