"""Players' names: cut to fit so that they still differ, and found again from any part."""

import re
from collections.abc import Collection, Iterator

from wcwidth import wcswidth

from host_sim.console import fitted

_GAP = "..."


def like(wanted: str, names: Collection[str]) -> list[str]:
    """The names that `wanted` is; or failing that, is a part of. `...` stands for any text."""
    form = re.compile(".*".join(map(re.escape, wanted.casefold().split(_GAP))), re.DOTALL)
    return (
        [name for name in names if name == wanted]
        or [name for name in names if form.fullmatch(name.casefold())]
        or [name for name in names if form.search(name.casefold())]
    )


def cut(name: str, names: Collection[str], width: int) -> str:
    """As much of `name` as fits, picked so that `like` finds it alone among `names`."""
    fitting = (one for one in _cuts(name, width) if wcswidth(one) <= width)
    return next((one for one in fitting if like(one, names) == [name]), name)


def _cuts(name: str, width: int) -> Iterator[str]:
    yield name
    yield fitted(name, width - len(_GAP)) + _GAP
    head = fitted(name, width // 4) + _GAP
    room = width - wcswidth(head)
    yield head + fitted(name[::-1], room)[::-1]
    for start in range(len(name)):
        yield head + fitted(name[start:], room - len(_GAP)) + _GAP
