"""Players' names: cut to fit so that they still differ, and found again from any part."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from wcwidth import wcswidth

from host_sim.common.console import truncated

_GAP = "..."
_NEIGHBOURS = 15  # on each side, in order of name


def matching(wanted: str, names: Collection[str]) -> list[str]:
    """The names that `wanted` is; or failing that, is a part of. `...` stands for any text.

    Case counts only where it tells two names apart, and so do accents.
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
    """As much of each as fits, picked so that `matching` tells it from those that are most alike."""
    in_order = sorted(names)
    labels = {}
    for at, name in enumerate(in_order):
        near = in_order[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS + 1]
        fitting = (one for one in _abbreviations(name, near, width) if wcswidth(one) <= width)
        labels[name] = next((one for one in fitting if matching(one, near) == [name]), name)
    uses = Counter(labels.values())
    return [labels[name] if uses[labels[name]] == 1 else name for name in names]


def _abbreviations(name: str, near: list[str], width: int) -> Iterator[str]:
    yield name
    yield truncated(name, width - len(_GAP)) + _GAP
    head = truncated(name, width // 4) + _GAP
    room = width - wcswidth(head)
    yield head + truncated(name[::-1], room)[::-1]
    alike = max(_common_length(name, other) for other in ["", *near] if other != name)
    for start in range(max(0, alike - room + len(_GAP) + 1), alike + 1):
        yield head + truncated(name[start:], room - len(_GAP)) + _GAP


def _common_length(one: str, other: str) -> int:
    """For how many characters from the start."""
    return next((at for at, char in enumerate(one) if other[at : at + 1] != char), len(one))
