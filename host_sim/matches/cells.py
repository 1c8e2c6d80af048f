"""Splits a row into cells. The right separator is the one that gives a cell with a round in it."""

import re

from rps import matchstring
from rps.matchstring import MatchError

SEPARATORS = ",;\t"
ROUNDS = {first + second for first in "RPSrps" for second in "RPSrps"}

_SEPARATOR = re.compile(f"[{SEPARATORS}]")
_QUOTED = re.compile(r'"[^"]*"')
_CURLY = re.compile("[“„‘«][^”“’»]*")  # a quote that is opened and not closed


def separator_of(row: str) -> str | None:
    """Return the separator that splits `row` into two names and at least one valid round, if any
    does."""
    for separator in SEPARATORS:
        cells = _split_or_nothing(row, separator)
        if ROUNDS.isdisjoint(cells[2:]) or any(_holds_rounds(row, name) for name in cells[:2]):
            continue
        # In `Ada,Linus;RP;RS` the semicolons would make one name of two, and a name of RP.
        if not (cells[1] in ROUNDS and _SEPARATOR.search(row.split(separator)[0])):
            return separator
    return None


def cut(row: str, usual: str | None) -> list[str]:
    """Return a row's cells. `usual` is the file's separator, if that is known. Raises
    MatchError."""
    if row.lstrip().startswith('"'):  # a whole match in one cell, or an item of a list
        for outer in SEPARATORS:
            cells = _split_or_nothing(row, outer)
            if len(cells) == 1 and (inner := separator_of(cells[0])):
                return matchstring.split(cells[0], inner)

    separator = (
        usual if usual and usual in row else separator_of(row) or usual or _only_separator(row)
    )
    cells = matchstring.split(row, separator)
    for place, name in enumerate(cells[:2] if len(cells) > 1 else [], 1):
        if not name.isalnum():
            padded = name.endswith(tuple(SEPARATORS)) and row.rstrip().endswith(name)  # A,B;;;
            if padded or _holds_rounds(row, name):
                raise MatchError(f"field {place}: '{name[:40]}' mixes separators, or needs quotes")
            closed_later = not set("”“’»").isdisjoint("".join(cells[place:]))
            if _CURLY.fullmatch(name) and closed_later and not ROUNDS.issuperset(cells[2:]):
                raise MatchError(f"field {place}: curly quotes don't hold a name together: use \"")
    return cells


def _only_separator(row: str) -> str:
    """Return the separator that a row has outside quotes, or else a comma. Raises MatchError for
    two."""
    found = [each for each in SEPARATORS if each in _QUOTED.sub("x", row.strip())]
    if len(found) > 1 and _split_or_nothing(row, found[0]):
        raise MatchError(
            f"field 1: both {found[0]!r} and {found[1]!r} could be the separator: "
            "use one, or put the names in quotes"
        )
    return found[0] if found else ","


def _holds_rounds(row: str, name: str) -> bool:
    """Return whether an unquoted name holds rounds behind another separator, and so was split
    wrongly."""
    swallowed = any(piece.strip() in ROUNDS for piece in _SEPARATOR.split(name)[1:])
    return swallowed and name.replace('"', '""') not in "".join(_QUOTED.findall(row))


def _split_or_nothing(row: str, separator: str) -> list[str]:
    """Return a row's cells for that separator, or [] if its quotes don't allow that."""
    try:
        return matchstring.split(row, separator)
    except MatchError:
        return []
