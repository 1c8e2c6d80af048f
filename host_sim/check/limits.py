"""Lists the calls of `time`, `random` and `os` that a PC takes and a Pico refuses.

The calls in tests/addons/calls.py compare these with the chip.
"""

from typing import NamedTuple

MODULES = ("time", "random", "os")
GIVE_PLAIN_TUPLES = ("os.stat",)  # a PC's fields also have names

_WORD_BITS = 32


class Refusal(NamedTuple):
    """The exception that a Pico raises for a call, and the reason."""

    error: type[Exception]
    why: str  # reads on from "whose random.seed"


def refusal(function: str, args: tuple[object, ...], keywords: dict[str, object]) -> Refusal | None:
    """Return the exception and the reason with which a Pico refuses a call, or None if it takes
    it."""
    for keyword in keywords:
        return Refusal(TypeError, f"takes no {keyword}=: give the value alone")
    match function, args:
        case "random.getrandbits", [int(bits)] if bits > _WORD_BITS:
            return Refusal(ValueError, f"gives {_WORD_BITS} bits at most")
        case "random.seed" | "time.localtime" | "time.gmtime", [float() | str() | bytes()]:
            return Refusal(TypeError, "takes only a whole number")
        case "random.randint" | "random.randrange", _:
            if any(isinstance(number, float) for number in args):
                return Refusal(TypeError, "takes only whole numbers")
            if any(isinstance(one, int) and abs(one) >= 2 ** (_WORD_BITS - 1) for one in args):
                return Refusal(OverflowError, f"takes only numbers under 2**{_WORD_BITS - 1}")
        case "os.mkdir", [_, _, *_]:
            return Refusal(TypeError, "takes only a name")
    return None
