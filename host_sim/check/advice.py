"""Says what to use in place of something that a Pico lacks. addons/pico.json lists what it has."""

from collections.abc import Sequence
from pathlib import Path

from host_sim.addons import drivers

INSTEAD = {
    "use random.choice, randrange, randint or random": "random secrets",
    "use random.choice on a list with the likelier moves in it more than once": "random.choices",
    "use random.randrange to pick places in the list": "random.shuffle random.sample",
    "use list.count or dict.get": "collections",
    "use sum, len, max or list.count": "statistics",
    "use list(...) or dict(...) to copy": "copy",
    "use a lambda": "operator",
    "use a loop": "itertools functools bisect reduce",
    "use plain lists and loops": "numpy pandas scipy",
    "use a plain class, or plain numbers": "dataclasses enum abc",
    "write TYPE_CHECKING = False, and import types under 'if TYPE_CHECKING:'": "typing",
    "leave that out": "__future__ sys.stdout.flush sys.stdout.reconfigure io.TextIOWrapper",
    "use time.ticks_ms and time.ticks_diff, or time.localtime for the date": "time datetime",
    "use open, os.listdir and os.stat": "pathlib os",
    "use OSError": "FileNotFoundError PermissionError IOError",
    "use ValueError": "json.JSONDecodeError",
    "use return to leave a function, or else leave that out": "exit quit",
    "use slices, upper, lower or an f-string": "str format",
    "write the letters out in quotes": "string",
    "use print": "logging pprint warnings",
    "that is CircuitPython's, so use machine.Pin": "board digitalio",
}
_BY_NAME = {name: advice for advice, names in INSTEAD.items() for name in names.split()}


def for_missing_name(
    name: str, libs: Sequence[Path], otherwise: str = "write it in plain Python"
) -> str:
    """Return the cause and the advice for a file that uses `name`, such as `random.choices`."""
    advice = _BY_NAME.get(name) or _BY_NAME.get(name.partition(".")[0]) or otherwise
    return (
        f"won't run on a Pico, which has no {name}: {drivers.naming_advice(name, libs) or advice}"
    )


def for_missing_module(name: str, libs: Sequence[Path]) -> str:
    """Return the cause and the advice for a file that imports a module which a Pico lacks."""
    if name.partition(".")[0] in drivers.BUILT_IN:  # no file in lib/ could take its place
        return for_missing_name(name, libs, "check its spelling, or do without it")
    return for_missing_name(
        name, libs, "put MicroPython's version of it in a folder lib/ beside this file"
    )


def not_fully_checked(why: str) -> str:
    """Return the verdict on a file whose trial had to stop early."""
    return f"not fully checked: {why}; try it on a Pico with rps watch"


def w_only(name: str) -> str:
    """Return the remark on a module or a pin that only a Pico with Wi-Fi has."""
    return f"only a Pico W or Pico 2 W has {name}, so it would fail on any other Pico"
