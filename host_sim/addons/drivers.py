"""Finds a module in the lib/ folder beside an add-on, as MicroPython does in a Pico's lib/."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from host_sim.addons import facts
from host_sim.common import bundle

BUILT_IN = {"rps", *facts.MODULES, *facts.ALIASES}  # no file in lib/ takes the place of these


def home_folders(add_on: Path) -> list[Path]:
    """Return the add-on's folder. If that is addons/, add the one above, which is like a Pico's."""
    own = add_on.absolute().parent
    return [own, own.parent] if own.name == "addons" else [own]


def lib_folders(add_on: Path, shared: Sequence[Path] = ()) -> list[Path]:
    """Return the add-on's own lib/ folders, and then those of the folders that its class shares."""
    # A virtual environment has a lib/ too, which is the PC's.
    return [
        one / "lib" for one in (*home_folders(add_on), *shared) if not (one / "pyvenv.cfg").exists()
    ]


def find(module: str, libs: Sequence[Path]) -> Path | None:
    """Return the file or folder in `libs` that a Pico would import for that name, if any.

    As on a Pico, capitals count, and a folder comes before x.py, which comes before x.mpy.
    """
    parts = module.split(".")
    if parts[0] in BUILT_IN:
        return None
    for part in parts[:-1]:
        libs = _packages(part, libs)
    if packages := _packages(parts[-1], libs):
        return _module_file("__init__", packages) or packages[0]
    return _module_file(parts[-1], libs)


def naming_advice(module: str, libs: Sequence[Path]) -> str:
    """Return advice if a file in `libs` was meant for that module, but `import` passes it over."""
    name = module.partition(".")[0]
    file = _module_file(name, libs)
    if file and name in BUILT_IN:
        return f"'import {name}' never gives lib/{file.name}, so rename it, and import that name"
    if file and _packages(name, libs):
        return f"the folder lib/{name} hides lib/{file.name}, so rename the folder"
    if name not in BUILT_IN and not find(name, libs):
        for entry in filter(os.path.isfile, _entries(libs)):
            if re.split("[. ]", entry.name)[0].lower() == name.lower():  # such as X.py or x.py.txt
                ending = ".mpy" if entry.suffix == ".mpy" else ".py"
                return f"rename lib/{entry.name} to {name}{ending}"
    return ""


def _packages(name: str, parents: Sequence[Path]) -> list[Path]:
    """Return the folders of that name that a Pico would get. An empty one is never sent."""
    return [one for one in _entries(parents) if one.name == name and bundle.files_under(one)]


def _module_file(name: str, parents: Sequence[Path]) -> Path | None:
    """Return NAME.py, or else NAME.mpy, from the first of the folders that has it."""
    names = (f"{name}.py", f"{name}.mpy")
    files = [one for wanted in names for one in _entries(parents) if one.name == wanted]
    return next(filter(os.path.isfile, files), None)


def _entries(parents: Sequence[Path]) -> list[Path]:
    """List the folders. Asking for one path would not do, since Windows ignores capitals."""
    return [entry for one in parents if os.path.isdir(one) for entry in sorted(one.iterdir())]
