"""The board file: which pin does what, checked before any pin is driven."""

import json

from rps import jsonfile, parts
from rps.button import GAP_MS
from rps.checks import BoardError, check_keys, pick, refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.protocols import PartSettings

_KEYS = "leds segments button common rounds first_to mode gap_ms pressed buzzer"
_LISTS = {
    "leds": "a list of 8 pins, or a part, or null",
    "segments": "a list of 7 or 8 pins, or a part, or null",
}
_LARGEST_BYTES = 8192


class Board:
    """A board file's settings.

    `leds` and `segments` are lists of pins; or, if `parts` has that key, of a part's outputs. Each
    is empty if the board has none. `button` is None for the Pico's own, BOOTSEL.
    """

    def __init__(self, data: bytes) -> None:
        """Check the contents of a board file."""
        if len(data) > _LARGEST_BYTES:
            raise BoardError("too large for a board file")
        try:
            self._check(jsonfile.parse(data))
        except ValueError as error:
            raise BoardError(str(error))

    def _check(self, file: "dict[str, object]") -> None:
        check_keys(file, _KEYS.split(), 3, "")
        self.pins: dict[int, str] = {}  # each that is used, with its key
        self.parts: dict[str, PartSettings] = {}
        self.leds = self._lights(file, "leds", 8)
        self.segments = self._lights(file, "segments", 7)  # the point may be left out
        self.button = None if file["button"] == "bootsel" else self._pin("button", file["button"])
        self.buzzer = None if file.get("buzzer") is None else self._pin("buzzer", file["buzzer"])
        self.common_anode = pick(file, "common", "cathode", ("cathode", "anode")) == "anode"
        self.pressed_high = pick(file, "pressed", "low", ("low", "high")) == "high"
        if self.pressed_high and self.button is None:
            raise ValueError('BOOTSEL is wired already: leave "pressed" out')
        self.rounds = pick(file, "rounds", 20, range(1, 100))
        self.first_to = pick(file, "first_to", 0, range(1, 100))
        self.gap_ms = pick(file, "gap_ms", GAP_MS, range(300, 2001))
        self.mode = pick(file, "mode", "match", None).strip()

    def _lights(self, file: "dict[str, object]", key: str, fewest: int) -> "list[int]":
        value = file[key]
        if value is None:
            return []
        if type(value) is dict and ("part" in value or "data" in value):
            self.parts[key] = parts.check(key, value, fewest, self._pin)
            return list(self.parts[key]["outputs"])
        if type(value) is not list or not fewest <= len(value) <= 8:
            raise refusal(key, _LISTS[key], value)
        return [self._pin(key, pin) for pin in value]

    def _pin(self, key: str, pin: object) -> int:
        if type(pin) is not int:
            raise ValueError(f"{key}: {json.dumps(pin)} is not a pin number, such as 16 for GP16")
        if not (0 <= pin <= 22 or 26 <= pin <= 28):  # the Pico keeps the others for itself
            raise ValueError(f"{key}: GP{pin} is outside GP0-22 and GP26-28")
        if pin in self.pins:
            raise ValueError(f"GP{pin} is used twice: in {self.pins[pin]} and in {key}")
        self.pins[pin] = key
        return pin


def load(path: str) -> Board:
    try:
        with open(path, "rb") as file:
            return Board(file.read(_LARGEST_BYTES + 1))
    except OSError as error:
        why = "the file is missing" if error.errno == 2 else f"can't be read ({error})"
    except BoardError as error:
        why = str(error)
    raise BoardError(path + ": " + why)
