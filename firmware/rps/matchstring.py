"""A match, and the line of text that records it: `Ada,Linus,RP,RS`."""

from rps.rules import FIRST, ROCK, SECOND, judge

MOVES = {"R": 0, "P": 1, "S": 2, "r": 0, "p": 1, "s": 2}
_LONGEST_NAME = 1000


class MatchError(ValueError):
    """The text is not a match string. The message names the field."""


class Match:
    """Two names, and the rounds as typed: two characters each, the first player's first."""

    def __init__(self, first: str, second: str, rounds: list[str]) -> None:
        self.first = first
        self.second = second
        self.rounds = rounds

    def add(self, first: int, second: int) -> None:
        self.rounds.append("RPS"[first] + "RPS"[second])

    def score(self) -> list[int]:
        """Return the draws, the first player's wins and the second's."""
        score = [0, 0, 0]
        for cell in self.rounds:
            score[judge(*moves(cell))] += 1
        return score

    def lead(self) -> int:
        """Return the first player's wins, less the second's."""
        score = self.score()
        return score[FIRST] - score[SECOND]


def moves(cell: str) -> tuple[int, int]:
    """Return a round's two moves. A character that is no move plays as rock."""
    return MOVES.get(cell[0], ROCK), MOVES.get(cell[1], ROCK)


def typos(cell: str) -> list[str]:
    """Return the characters of a round that are no move."""
    return [char for char in cell if char not in MOVES]


def write(match: Match) -> str:
    return ",".join([_quote(field) for field in [match.first, match.second] + match.rounds])


def parse(line: str) -> Match:
    """Return the match on one line. Raises MatchError, and nothing else."""
    if line.lstrip().startswith("#"):
        raise MatchError("field 1: a name that starts with # needs quotes")
    return of(split(line, ","))


def of(fields: list[str]) -> Match:
    """Return the match that a line's fields make. Raises MatchError."""
    for index in (0, 1):
        if index >= len(fields) or not fields[index]:
            raise MatchError(f"field {index + 1}: a name is missing")
        if len(fields[index]) > _LONGEST_NAME:
            raise MatchError(f"field {index + 1}: a name is over {_LONGEST_NAME} characters")
    rounds = fields[2:]
    for cell in rounds:
        if len(cell) != 2:
            found = f"'{cell[:20]}'" if cell else "an empty cell"
            place = rounds.index(cell) + 3
            raise MatchError(f"field {place}: a round is two characters, like RP, not {found}")
    return Match(fields[0], fields[1], rounds)


def split(line: str, separator: str) -> list[str]:
    """Return a line's fields, without their quotes, the spaces around them or empty ones at the
    end."""
    fields = line.split(separator)
    if '"' in line:
        fields = _unquote(fields, separator)
    fields = [field.strip() for field in fields]
    while fields and not fields[-1]:
        fields.pop()
    return fields


def _quote(field: str) -> str:
    if field.startswith("#") or any(char in field for char in ',;\t"'):
        return '"' + field.replace('"', '""') + '"'
    return field


def _unquote(pieces: list[str], separator: str) -> list[str]:
    fields: list[str] = []
    quoted: list[str] = []  # the pieces of a field that has separators inside its quotes
    quotes = 0
    for piece in pieces:
        if not quoted and not piece.lstrip().startswith('"'):
            fields.append(piece)
            continue
        quoted.append(piece)
        quotes += piece.count('"')
        if quotes % 2 == 0:
            inside = separator.join(quoted).strip()[1:-1]
            if '"' in inside.replace('""', ""):
                raise MatchError(f"field {len(fields) + 1}: text follows the closing quote")
            fields.append(inside.replace('""', '"'))
            quoted = []
    if quoted:
        raise MatchError(f"field {len(fields) + 1}: a quote is never closed")
    return fields
