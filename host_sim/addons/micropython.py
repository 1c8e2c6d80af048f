"""Mocks the module `micropython`, for users' code."""

from collections.abc import Callable
from types import ModuleType

from host_sim.addons import pico_only
from host_sim.addons.machine import require_int
from host_sim.sim.scheduler import Scheduler


def module(on_use: pico_only.OnUse, scheduler: Scheduler) -> ModuleType:
    """Return the mock module. It has `const`, `schedule` and the like, and placeholders for the
    rest."""

    def schedule(function: Callable[[object], object], argument: object, /) -> None:
        if not scheduler.schedule(scheduler.callback(function, argument)):
            raise RuntimeError("schedule queue full")

    return pico_only.module(
        "micropython",
        on_use,
        const=_identity,
        native=_identity,
        viper=_identity,
        asm_thumb=pico_only.Placeholder("micropython.asm_thumb", on_use),
        alloc_emergency_exception_buf=_alloc_emergency_exception_buf,
        schedule=schedule,
    )


def _identity(thing: object) -> object:
    return thing


def _alloc_emergency_exception_buf(size: int, /) -> None:
    """Check the size, and do nothing else: a PC always has room for an exception."""
    require_int(size)
