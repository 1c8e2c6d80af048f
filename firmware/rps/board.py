"""The board file: which pin does what, checked before any pin is driven."""

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.protocols import Names

_KEYS = "leds segments button common rounds mode gap_ms pressed buzzer"
_LISTS = {"leds": "a list of 8 pins, or a part", "segments": "a list of 7 or 8 pins, or a part"}
_LARGEST_BYTES = 8192


class BoardError(ValueError):
    """The board file can't be used. The message says why."""


class Board:
    """`leds` and `segments` are lists of pins; or, if `parts` has that key, of a part's outputs."""

    def __init__(self, data: bytes) -> None:
        """Check the contents of a board file."""
        if len(data) > _LARGEST_BYTES:
            raise BoardError("too large for a board file")
        try:
            file = json.loads(data)
            if _pieces(json.dumps(file)) == _pieces(data.decode()):  # so it is strict JSON
                self._check(file)
                return
        except Exception:
            pass
        # This reader forgives more, and can say where a slip is. It is slow to load on a Pico.
        from rps import jsonfile

        try:
            self._check(jsonfile.parse(data))
        except ValueError as error:
            raise BoardError(str(error))

    def _check(self, file: "Names") -> None:
        check_keys(file, _KEYS.split(), 3, "")
        self._used: Names = {}
        self.parts: Names = {}
        self.leds = self._lights(file, "leds", 8)
        self.segments = self._lights(file, "segments", 7)  # the point may be left out
        self.button = self._pin("button", file["button"])
        self.buzzer = None if file.get("buzzer") is None else self._pin("buzzer", file["buzzer"])
        self.common_anode = pick(file, "common", "cathode", ("cathode", "anode")) == "anode"
        self.pressed_high = pick(file, "pressed", "low", ("low", "high")) == "high"
        self.rounds: int = pick(file, "rounds", 20, range(1, 100))
        self.gap_ms: int = pick(file, "gap_ms", 600, range(300, 2001))
        self.mode: str = pick(file, "mode", "match", None).strip()

    def _lights(self, file: "Names", key: str, fewest: int) -> "list[int]":
        value = file[key]
        if type(value) is dict:
            from rps import parts

            self.parts[key] = parts.check(key, value, fewest, self._pin)
            return list(value["outputs"])
        if type(value) is not list or not fewest <= len(value) <= 8:
            raise refusal(key, _LISTS[key], value)
        return [self._pin(key, pin) for pin in value]

    def _pin(self, key: str, pin: object) -> int:
        if type(pin) is not int:
            raise ValueError(f"{key}: {json.dumps(pin)} is not a pin number, such as 16 for GP16")
        if not (0 <= pin <= 22 or 26 <= pin <= 28):  # the Pico keeps the others for itself
            raise ValueError(f"{key}: GP{pin} is outside GP0-22 and GP26-28")
        if pin in self._used:
            raise ValueError(f"GP{pin} is used twice: in {self._used[pin]} and in {key}")
        self._used[pin] = key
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


def _pieces(text: str) -> "list[str]":
    """What lies between commas and braces. The Pico's `json` keeps no order of keys."""
    return sorted("".join(text.split()).replace("{", "{,").replace("}", ",}").split(","))


def check_keys(values: "Names", keys: "list[str]", needed: int, where: str) -> None:
    """The first `needed` of `keys` must be there, and no others may."""
    for key in sorted(values):
        if key not in keys:
            raise ValueError(where + 'unknown key "' + key + '": the keys are ' + ", ".join(keys))
    for key in keys[:needed]:
        if key not in values:
            raise ValueError(where + 'the key "' + key + '" is missing')


def pick(values: "Names", key: str, default: object, allowed: "Names") -> "Names":
    """An optional value, which must be like `default` and among `allowed`, if any are given."""
    value = values.get(key, default)
    if type(value) is not type(default) or (allowed and value not in allowed):
        raise refusal(key, allowed or "a name", value)
    return value


def refusal(key: str, wanted: "Names", value: object) -> ValueError:
    from rps import jsonfile

    return ValueError(jsonfile.mismatch(key, wanted, value))
