"""Makes placeholders for what only a Pico has. A file may import one on a PC, but not use it."""

from collections.abc import Callable
from types import ModuleType
from typing import NoReturn, Self

from host_sim.addons import facts

# This callback gets each use: a name such as "machine.I2C", and the arguments by place or keyword.
# If it returns, the user's file goes on until it needs a real value from the placeholder.
OnUse = Callable[[str, dict[int | str, object]], None]


# A PC has these too, but they would run in real time, and not on a simulated board's clock.
REAL_TIME_MODULES = ("asyncio", "_asyncio", "_thread")


class OnlyOnAPicoError(ImportError):
    """The error for using something that a PC lacks, or can't simulate."""

    def __init__(self, name: str) -> None:
        self.needs_real_time = name.partition(".")[0] in REAL_TIME_MODULES
        why = "can't be simulated" if self.needs_real_time else "exists only on a Pico"
        super().__init__(f"{name} {why}, so this needs a Pico: try rps watch")


class Placeholder:
    """Stands for a class, function or value that only a Pico has, and reports each use of it."""

    def __init__(self, name: str, on_use: OnUse) -> None:
        self._name = name
        self._on_use = on_use

    def __call__(self, *args: object, **keywords: object) -> Self:
        self._on_use(self._name, dict([*enumerate(args), *keywords.items()]))
        return self

    __setitem__ = __call__

    def __repr__(self) -> str:
        return f"<a Pico's {self._name}>"

    def __getattr__(self, name: str) -> Self:
        if name.startswith("__"):
            raise AttributeError(name)
        self._on_use(self._name, {})
        return self

    def _refuse(self, *_: object) -> NoReturn:
        """Report a use that needs a real value, and raise OnlyOnAPicoError."""
        self._on_use(self._name, {})
        raise OnlyOnAPicoError(self._name)

    # Python's ways to use a class, a register or a number.
    __mro_entries__ = __instancecheck__ = __getitem__ = _refuse
    __index__ = __bool__ = __eq__ = __hash__ = _refuse
    __or__ = __ror__ = __and__ = __rand__ = __rshift__ = _refuse
    __lt__ = __le__ = __gt__ = __ge__ = _refuse
    __add__ = __sub__ = __mul__ = __truediv__ = __floordiv__ = __mod__ = _refuse


def module(name: str, on_use: OnUse, **working: object) -> ModuleType:
    """Return a Pico's module of that name. Each name in it is a placeholder, but for the
    `working`."""

    def any_name(wanted: str) -> object:
        if wanted.startswith("__"):
            raise AttributeError(wanted)
        if wanted.endswith("Error"):  # an `except` clause needs a real class
            return type(wanted, (Exception,), {})
        return Placeholder(f"{name}.{wanted}", on_use)

    made = ModuleType(name)
    if name in facts.MODULES:
        vars(made).update({part: any_name(part) for part in facts.MODULES[name]}, **working)
    else:  # a Pico W's, whose names we have no list of
        vars(made).update(__getattr__=any_name)
    return made
