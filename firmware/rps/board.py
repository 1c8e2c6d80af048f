"""The board file: which pin does what, checked before any pin is driven."""

import json

from rps.button import GAP_MS
from rps.settings import parse, word

_KEYS = ("leds", "segments", "button", "common", "rounds", "mode", "gap_ms")
_FREE_PINS = list(range(23)) + [26, 27, 28]  # the Pico keeps GP23-25 and GP29 for itself
_LARGEST_BYTES = 8192


class BoardError(ValueError):
    """The board file can't be used. The message says why."""


class Board:
    def __init__(self, data: bytes) -> None:
        """Check the contents of a board file."""
        settings = _settings(data)
        used: dict[int, str] = {}
        self.leds = _pins("leds", settings["leds"], (8,), used)
        self.segments = _pins("segments", settings["segments"], (7, 8), used)
        self.button = _pins("button", [settings["button"]], (1,), used)[0]

        common = word(settings.get("common", "cathode"))
        if common not in ("cathode", "anode"):
            raise BoardError(f'common must be "cathode" or "anode", not {json.dumps(common)}')
        self.common_anode = common == "anode"

        self.rounds = number(settings, "rounds", 20, 1, 99)
        self.gap_ms = number(settings, "gap_ms", GAP_MS, 300, 2000)
        mode = settings.get("mode", "match")
        if not isinstance(mode, str):
            raise BoardError(f'mode must be a name, such as "ladder", not {json.dumps(mode)}')
        self.mode = mode.strip()


def number(settings: dict[str, object], key: str, default: int, least: int, most: int) -> int:
    value = settings.get(key, default)
    if type(value) is not int or not least <= value <= most:
        raise BoardError(f"{key} must be a number from {least} to {most}, not {json.dumps(value)}")
    return value


def load(path: str) -> Board:
    try:
        with open(path, "rb") as file:
            return Board(file.read(_LARGEST_BYTES + 1))
    except OSError as error:
        why = "the file is missing" if error.errno == 2 else f"can't be read ({error})"
        raise BoardError(f"{path}: {why}")
    except BoardError as error:
        raise BoardError(f"{path}: {error}")


def _settings(data: bytes) -> dict[str, object]:
    if len(data) > _LARGEST_BYTES:
        raise BoardError("too large for a board file")
    try:
        settings = parse(data)
    except ValueError as error:
        raise BoardError(str(error))
    if not isinstance(settings, dict):
        raise BoardError('expected {"leds": [...], "segments": [...], "button": ...}')
    for key in settings:
        if key not in _KEYS:
            raise BoardError(f"unknown key {json.dumps(key)}: the keys are " + ", ".join(_KEYS))
    for key in _KEYS[:3]:
        if key not in settings:
            raise BoardError(f'the key "{key}" is missing')
    return settings


def _pins(key: str, pins: object, lengths: tuple[int, ...], used: dict[int, str]) -> list[int]:
    if not isinstance(pins, list) or len(pins) not in lengths:
        wanted = " or ".join([str(length) for length in lengths])
        raise BoardError(f"{key} must be a list of {wanted} pins, not {json.dumps(pins)}")
    for pin in pins:
        if type(pin) is not int:
            raise BoardError(f"{key}: {json.dumps(pin)} is not a pin number, such as 16 for GP16")
        if pin not in _FREE_PINS:
            raise BoardError(f"{key}: GP{pin} is outside GP0-22 and GP26-28")
        if pin in used:
            raise BoardError(f"GP{pin} is used twice: in {used[pin]} and in {key}")
        used[pin] = key
    return pins
