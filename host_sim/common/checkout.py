"""Detects that the user is in one copy of the project, while `rps` runs the code of another."""

import os
from pathlib import Path

import rps


def other_checkout() -> Path | None:
    """Return the copy of this project that holds the current folder, unless that copy is
    running."""
    try:
        here = Path.cwd()
    except OSError:  # it has been removed
        return None
    for folder in (here, *here.parents):
        its_firmware = folder / "firmware" / "rps"
        if os.path.isdir(its_firmware) and os.path.isdir(folder / "host_sim"):
            return None if its_firmware.samefile(rps.__path__[0]) else folder
    return None
