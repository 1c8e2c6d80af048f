"""A lib/ folder beside an add-on is the Pico's lib/, where MicroPython looks for drivers."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from host_sim.addons import facts


def homes(add_on: Path) -> list[Path]:
    """Its folder. For one in addons/, also the folder above, which is like the top of a Pico."""
    own = add_on.absolute().parent
    return [own, own.parent] if own.name == "addons" else [own]


def folders(add_on: Path, shared: Sequence[Path] = ()) -> list[Path]:
    """Return the add-on's own lib/ folders, and then those of the folders that its class shares."""
    # A virtual environment has a lib/ too, which is the PC's.
    return [
        home / "lib" for home in (*homes(add_on), *shared) if not (home / "pyvenv.cfg").exists()
    ]


def find(module: str, libs: Iterable[Path]) -> Path | None:
    """Return the file or folder in `libs` that a Pico would import for that name, if any."""
    parts = module.split(".")
    if parts[0] in ("rps", *facts.MODULES, *facts.ALIASES):
        return None
    for folder in libs:
        place = folder.joinpath(*parts)
        for ending in ("/__init__.py", ".py", "/__init__.mpy", ".mpy", ""):
            if os.path.exists(path := f"{place}{ending}"):
                return Path(path)
    return None
