"""Loads the lists of what a Pico's MicroPython has, which tools/ask_pico.py has recorded."""

import json
from pathlib import Path

import rps

_FACTS = json.loads(Path(__file__).with_name("pico.json").read_bytes())

PLATFORM = "rp2"
VERSION: tuple[int, ...] = tuple(_FACTS["version"])
MODULES: dict[str, list[str]] = _FACTS["modules"]  # each with its names
ALIASES: dict[str, str] = {name: name[1:] for name in _FACTS["aliases"]}  # utime is time
TYPES: dict[str, list[str]] = _FACTS["types"]  # each with its methods
CONSOLE: list[str] = _FACTS["console"]  # the methods of sys.stdout
REFUSED_KEYWORDS: list[str] = _FACTS["refused keywords"]  # as "print flush"
HEAP_BYTES: int = _FACTS["heap bytes"]
W_MODULES: list[str] = json.loads(Path(__file__).with_name("pico_w.json").read_bytes())["modules"]
FIRMWARE = {f"rps.{path.stem}" for path in Path(rps.__path__[0]).iterdir()} - {"rps.protocols"}
