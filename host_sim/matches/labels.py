"""Shortens players' names so that they still differ, and finds a name again from any part of it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from wcwidth import wcswidth

from host_sim.common.console import truncated

_GAP = "..."
_NEIGHBOURS = 15  # on each side, in order of name


def matching(wanted: str, names: Collection[str]) -> list[str]:
    """Return the names that equal `wanted`; or if none does, those that contain it.

    `...` stands for any text. Case and accents count only where they tell two names apart.
    """
    if wanted in names:
        return [wanted]
    for fits in (re.fullmatch, re.search):
        for plain in (str.casefold, _without_accents):
            form = "(?s)" + ".*".join(map(re.escape, plain(wanted).split(_GAP)))
            if found := [name for name in names if fits(form, plain(name))]:
                return found
    return []


def _without_accents(name: str) -> str:
    letters = unicodedata.normalize("NFD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def fit(names: Sequence[str], width: int) -> list[str]:
    """Return the names, each shortened to `width` so that `matching` still tells it from similar
    ones.

    A name that can't be is left whole.
    """
    in_order = sorted(names)
    labels = {}
    for at, name in enumerate(in_order):
        near = in_order[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS + 1]
        fitting = (one for one in _abbreviations(name, near, width) if wcswidth(one) <= width)
        labels[name] = next((one for one in fitting if matching(one, near) == [name]), name)
    uses = Counter(labels.values())
    return [labels[name] if uses[labels[name]] == 1 else name for name in names]


def _abbreviations(name: str, near: list[str], width: int) -> Iterator[str]:
    """Yield a name, and then ways to shorten it with `...`, the plainest first."""
    yield name
    yield truncated(name, width - len(_GAP)) + _GAP
    head = truncated(name, width // 4) + _GAP
    room = width - wcswidth(head)
    yield head + truncated(name[::-1], room)[::-1]
    alike = max(_common_length(name, other) for other in ["", *near] if other != name)
    for start in range(max(0, alike - room + len(_GAP) + 1), alike + 1):
        yield head + truncated(name[start:], room - len(_GAP)) + _GAP


def _common_length(one: str, other: str) -> int:
    """Return the length of the two names' common prefix."""
    return next((at for at, char in enumerate(one) if other[at : at + 1] != char), len(one))
