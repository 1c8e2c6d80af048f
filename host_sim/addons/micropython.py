"""The module `micropython`, for users' code."""

from collections.abc import Callable
from types import ModuleType

from host_sim.addons import absent
from host_sim.addons.machine import whole
from host_sim.sim.scheduler import Scheduler


def module(stop: absent.Stop, scheduler: Scheduler) -> ModuleType:
    def schedule(function: Callable[[object], object], argument: object, /) -> None:
        if not scheduler.schedule(scheduler.callback(function, argument)):
            raise RuntimeError("schedule queue full")

    return absent.module(
        "micropython",
        stop,
        const=_same,
        native=_same,
        viper=_same,
        asm_thumb=absent.Absent("micropython.asm_thumb", stop),
        alloc_emergency_exception_buf=_set_aside,
        schedule=schedule,
    )


def _same(thing: object) -> object:
    return thing


def _set_aside(size: int, /) -> None:
    """A PC never runs short of room for an error."""
    whole(size)
