"""Defines a read-only dict, which can be shared without being copied. Its copies are plain
dicts."""

from typing import Any, NoReturn


def _refuse(*_: object, **__: object) -> NoReturn:
    raise TypeError("this is read-only: change a copy, such as dict(entry)")


class Dict(dict[str, Any]):
    __slots__ = ()
    clear = pop = popitem = setdefault = update = _refuse
    __setitem__ = __delitem__ = __ior__ = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)
