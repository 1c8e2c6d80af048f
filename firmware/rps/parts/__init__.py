"""The parts that a board file may name in place of a list of pins. Each has a file here, which
only a board that has the part loads."""

from rps.board import BoardError, check_keys, pick, refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.protocols import Names

# Each part's file, its pins, and its numbers with their defaults and ranges.
_PARTS: "Names" = {
    "ws2812": ("ws2812", ["data"], {"brightness": (10, range(1, 101))}),
    "74hc595": ("hc595", ["data", "latch", "clock"], {}),
}
_FITTING = {"leds": ("74hc595", "ws2812"), "segments": ("74hc595",)}


def check(key: str, part: "Names", fewest: int, take_pin: "Names") -> "Names":
    """Check the part under a board file's `key`, and fill in its defaults. Raises ValueError."""
    if part.get("part") not in _FITTING[key]:
        raise refusal(key + ": part", _FITTING[key], part.get("part"))
    file, pins, numbers = _PARTS[part["part"]]
    check_keys(part, ["part"] + pins + ["outputs"] + list(numbers), 1 + len(pins), key + ": ")
    for name in numbers:
        part[name] = pick(part, name, *numbers[name])

    outputs = part.setdefault("outputs", [0, 1, 2, 3, 4, 5, 6, 7])
    good = type(outputs) is list and set(map(repr, outputs)) & set("01234567")
    if not good or not fewest <= len(good) == len(outputs):
        raise refusal(key + ": outputs", "a different one of 0 to 7 for each light", outputs)
    part["module"] = "rps.parts." + file
    part["pins"] = [take_pin(key + " " + name, part[name]) for name in pins]
    return part


def build(part: "Names", dark: int, machine: "Names", clock: "Names") -> "Names":
    pins = [output(number, machine) for number in part["pins"]]
    made = __import__(part["module"], None, None, ["Part"]).Part(pins, part, machine, clock)
    made.show(dark)  # it powers up showing anything
    return made


def output(number: int, machine: "Names") -> "Names":
    if not machine:
        raise BoardError("this board's parts need a newer main.py: run rps flash")
    return machine.Pin(number, machine.Pin.OUT, value=0)
