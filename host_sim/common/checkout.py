"""Notices when the code that runs is not the code that its user is likely to be editing."""

import os
from pathlib import Path

import rps


def other_checkout() -> Path | None:
    """The copy of this project that the current folder is in, unless that is what runs."""
    try:
        here = Path.cwd()
    except OSError:  # it has been removed
        return None
    for folder in (here, *here.parents):
        its_firmware = folder / "firmware" / "rps"
        if os.path.isdir(its_firmware) and os.path.isdir(folder / "host_sim"):
            return None if its_firmware.samefile(rps.__path__[0]) else folder
    return None
