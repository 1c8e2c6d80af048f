"""Reads a duel's result.json as one match."""

import json
import re
from collections.abc import Iterable

from rps.matchstring import Match, MatchError
from rps.rules import WORDS
from rps.strategy import SEATS

OPENING = re.compile(r'\s*\[\s*\{\s*"(Round|Winner|Inputs)"\s*:')

# Each is in a tuple, which JSON never makes, so that no text in the file can pass for one.
_CELLS = {(a, b): ((a[0] + b[0]).upper(),) for a in WORDS for b in WORDS}


def read(lines: Iterable[str]) -> Match:
    """Return the match in a duel's record. Raises MatchError, with the line or the round."""
    try:
        rounds = json.loads("\n".join(lines), object_hook=_cell)
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise MatchError(f"line {line}, in a duel's record: it is cut off or damaged") from None
    cells = [one[0] if isinstance(one, tuple) else "" for one in rounds]
    if "" in cells:
        number = cells.index("") + 1
        raise MatchError(f"round {number} of a duel's record: expected a move for each side")
    return Match(*SEATS, cells)


def _cell(fields: dict[str, object]) -> object:
    """Reduce each round's JSON object to a tuple such as ("RP",), so that a million fit in
    memory."""
    if "Inputs" in fields:
        return fields["Inputs"]
    first, second = (str(fields.get(seat)).strip().lower() for seat in SEATS)
    return _CELLS.get((first, second))
