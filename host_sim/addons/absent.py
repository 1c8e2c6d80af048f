"""Things that only a Pico has. A file may import one on a PC, and stops when it uses it."""

from collections.abc import Callable
from types import ModuleType
from typing import NoReturn

from host_sim.addons import facts

Stop = Callable[[str], NoReturn]  # called with the thing's name, such as "machine.ADC"


class OnlyOnAPicoError(ImportError):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} exists only on a Pico, so this can't be played on a PC")


class Absent:
    """Holds the place of one such thing."""

    def __init__(self, name: str, stop: Stop) -> None:
        self._name = name
        self._stop = stop

    def _used(self, *args: object, **keywords: object) -> NoReturn:
        self._stop(self._name)

    # Python's ways to use a class, a function, a register or a number.
    __call__ = __getattr__ = __mro_entries__ = __instancecheck__ = _used
    __getitem__ = __setitem__ = __index__ = __bool__ = __eq__ = __hash__ = _used
    __or__ = __ror__ = __and__ = __rand__ = _used


def module(name: str, stop: Stop, **ours: object) -> ModuleType:
    """A Pico's module of that name. All that is in it is absent, but for `ours`."""

    def any_name(wanted: str) -> Absent:
        if wanted.startswith("__"):
            raise AttributeError(wanted)
        return Absent(f"{name}.{wanted}", stop)

    made = ModuleType(name)
    if name in facts.MODULES:
        vars(made).update({part: any_name(part) for part in facts.MODULES[name]}, **ours)
    else:  # a Pico W's, whose names we have no list of
        vars(made).update(__getattr__=any_name)
    return made
