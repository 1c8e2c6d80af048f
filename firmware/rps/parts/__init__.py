"""The parts that a board file may name in place of a list of pins. Each has a file here, which
only a board that has the part loads."""

from rps.board import BoardError, check_keys, pick, refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.protocols import Clock, Lights, Machine, Names, Pin

# Its file, the keys that it is for, its pins, and its numbers with their defaults and ranges.
_PARTS: "Names" = {
    "ws2812": ("ws2812", ("leds",), ["data"], {"brightness": (10, range(1, 101))}),
    "74hc595": ("hc595", ("leds", "segments"), ["data", "latch", "clock"], {}),
}


def check(key: str, given: "Names", fewest: int, take_pin: "Names") -> "Names":
    """The part under a board file's `key`, with its defaults filled in. Raises ValueError."""
    try:
        fitting = sorted([name for name in _PARTS if key in _PARTS[name][1]])
        if given.get("part") not in fitting:
            raise refusal("part", fitting, given.get("part"))
        file, _, pins, numbers = _PARTS[given["part"]]
        check_keys(given, ["part"] + pins + ["outputs"] + list(numbers), 1 + len(pins))
        part = {name: pick(given, name, *numbers[name]) for name in numbers}

        outputs = given.get("outputs", list(range(8)))
        whole = type(outputs) is list and all(type(one) is int for one in outputs)
        if not (whole and fewest <= len(outputs) == len(set(outputs) & set(range(8)))):
            raise refusal(
                "outputs", "a list with a different one of 0 to 7 for each light", outputs
            )
    except ValueError as error:
        raise ValueError(f"{key}: {error}")
    pins = [take_pin(key + " " + name, given[name]) for name in pins]
    part.update(part=given["part"], module="rps.parts." + file, pins=pins, outputs=outputs)
    return part


def build(part: "Names", dark: int, machine: "Machine", clock: "Clock") -> "Lights":
    pins = [output(number, machine) for number in part["pins"]]
    module = __import__(part["module"], None, None, ["Part"])
    made: Lights = module.Part(pins, part, machine, clock)
    made.show(dark)  # it powers up showing anything
    return made


def output(number: int, machine: "Machine") -> "Pin":
    if not machine:
        raise BoardError("this board's parts need a newer main.py: run rps flash")
    pin: Pin = machine.Pin(number, machine.Pin.OUT, value=0)
    return pin
