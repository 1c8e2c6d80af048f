"""Finds the matches in a file, among the titles and headers that people put round them.

A row with a round in it is a match. Any other is a title or a header if it stands above the
first match, unless it looks like a mistyped one, or its names play further down.
"""

import contextlib
import itertools
import re
from collections.abc import Callable, Iterable, Iterator

from host_sim.common.console import UserError, note
from host_sim.matches import cells, record, rows, standings, textfile
from host_sim.matches.cells import ROUNDS
from rps import matchstring
from rps.matchstring import Match, MatchError
from rps.rules import WORDS

_LOOK_AHEAD_LINES = 100
_MOST_MESSAGES = 10  # of a file's faults, and of its notes
_A_MATCH = "a line like Ada,Linus,RP,SP"
_MOVES = {name for word in WORDS for name in (word, word[0])}
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\s]*', re.IGNORECASE)
_ROUND_WORD = re.compile(r"\b[rps]{2}\b", re.IGNORECASE)
# Two characters, move letters with at most one stray, or moves in words.
_TRY_AT_A_ROUND = re.compile(
    r"..|.?[rps]{2}|[rps].[rps]|[rps][rps\W]*.?|(rock|paper|scissors).*", re.I
)


def matches(lines: Iterable[str], name: str, on_fault: Callable[[str], None]) -> Iterator[Match]:
    """Yield each match in a file's lines. A bad line goes to `on_fault`, and the rest are still
    read."""
    lines = iter(lines)
    head = list(itertools.islice(lines, 5))
    if record.OPENING.match("".join(head)):
        try:
            yield record.read(itertools.chain(head, lines))
        except MatchError as error:
            on_fault(f"{name}, {error}")
    else:
        yield from _in_rows(_not_too_long(itertools.chain(head, lines), name), name, on_fault)


def _not_too_long(lines: Iterable[str], name: str) -> Iterator[str]:
    """Yield the lines, but raise UserError at one that is over 1 MiB."""
    for number, line in enumerate(lines, 1):
        if len(line) > textfile.LONGEST_LINE:
            raise UserError(f"{name}, line {number}: the line is over 1 MiB")
        yield line


def _in_rows(lines: Iterable[str], name: str, on_fault: Callable[[str], None]) -> Iterator[Match]:
    """Yield the matches of a file that has one on each row, and report the first few faults and
    notes."""
    faults = remarks = 0

    def fault(number: int, error: object) -> None:
        nonlocal faults
        faults += 1
        if faults <= _MOST_MESSAGES:
            on_fault(f"{name}, line {number}, {error}")

    sheet = _Sheet(rows.of(lines, fault))
    if sheet.is_a_league_table:
        on_fault(f"{name}: this has a league's marks, not its matches: save those with -o FILE")
        return
    if sheet.each_row_is:
        on_fault(f"{name}: this has {sheet.each_row_is} a row, and a match is {_A_MATCH}")
        return
    notes: list[str] = []  # held back until the file is seen to be one of matches
    for number, row in sheet.rows:
        try:
            match, remark = sheet.read(row)
        except MatchError as error:
            fault(number, error)
            continue
        if remark:
            remarks += 1
            if remarks <= _MOST_MESSAGES:
                notes.append(f"{name}, line {number}: {remark}")
        while notes and sheet.started and faults < _MOST_MESSAGES:
            note(notes.pop(0))
        if match:
            yield match
    if faults > _MOST_MESSAGES:
        on_fault(
            f"{name}: {faults - _MOST_MESSAGES:,} more lines are no match, which is {_A_MATCH}"
        )
    elif notes and not sheet.started:
        on_fault(f"{name}: found no match, which is {_A_MATCH}")
    elif remarks > _MOST_MESSAGES:
        note(f"{name}: {remarks - _MOST_MESSAGES:,} more lines have such notes")


def odd_name_remark(match: Match) -> str:
    """Return a remark if a name looks like a round, as if a name or a comma were missing; or else
    ""."""
    for name in (match.second, match.first):
        if name in ROUNDS:
            return f"the name '{name}' looks like a round: is a name or a comma missing?"
    return ""


class _Sheet:
    """A file's rows, with the separator, margin and players that its first hundred show."""

    def __init__(self, numbered: rows.Numbered) -> None:
        first = list(itertools.islice(numbered, _LOOK_AHEAD_LINES))
        ahead = [(number, row) for number, row in first if not rows.is_a_comment(row)]
        self._separator: str | None
        if ahead and (stated := _SEP_LINE.fullmatch(ahead[0][1])):
            self._separator = stated[1]
            first.remove(ahead.pop(0))
        else:
            found = (cells.separator_of(row) for _, row in ahead)
            self._separator = next(filter(None, found), None)
        self.rows = itertools.chain(first, numbered)
        self.started = False  # a row has been taken for a match
        self.headers: list[list[str]] = []

        table = []
        for _, row in ahead:
            with contextlib.suppress(MatchError):
                table.append(cells.cut(row, self._separator))
        margins, names = [], set()
        for fields in table:
            round_columns = [at for at in range(2, len(fields)) if fields[at] in ROUNDS]
            if round_columns:
                # Two names come before the first round.
                margin = min(_leading_blanks(fields), round_columns[0] - 2)
                margins.append(margin)
                names.update(fields[margin : margin + 2])
        self._has_rounds = bool(margins)
        self._margin = min(margins, default=0)  # empty columns, as when a table starts at B2
        self._players = names - {"Player"}  # which is the board's name for you, and a heading too
        text = "" if self._has_rounds else "\n".join(row for _, row in ahead)
        self.is_a_league_table = standings.has_a_leagues_heading(text)
        self.each_row_is = "" if self._has_rounds else _what_each_row_is(table, len(ahead))

    def read(self, row: str) -> tuple[Match | None, str]:
        """Return a row's match, or None; and a remark, such as why it is skipped, or ""."""
        if rows.is_a_comment(row):
            return None, "skipped as a comment, though it reads as a match: quote a name with #"
        fields = cells.cut(row, self._separator)
        if self._margin:
            del fields[: min(self._margin, _leading_blanks(fields))]
        if not fields or (len(fields) == 1 and fields[0].startswith("#")):
            return None, ""
        if ROUNDS.isdisjoint(fields[2:]) and (skipped := self._why_skipped(fields)):
            return None, skipped
        self.started = True
        if len(fields) == 1 and _ROUND_WORD.search(fields[0]):
            raise MatchError("field 2: a name is missing; the separator must be a comma, ; or tab")
        match = matchstring.of(fields)
        if self._has_rounds and not match.rounds:
            return match, "has no rounds, and counts as a drawn match"
        return match, odd_name_remark(match)

    def _why_skipped(self, fields: list[str]) -> str:
        """Return why a row with no valid round is skipped, or "" if it is to be read as a match."""
        has_one_cell = len(fields) - _leading_blanks(fields) == 1
        if has_one_cell and (len(fields) == 1 or self._has_rounds):
            is_a_title = not self.started and not _ROUND_WORD.search(fields[-1])
            return "skipped as a title" if is_a_title else ""
        if len(fields) <= 2:
            return self._why_two_names_skipped(fields)
        if not self._is_a_header(fields[:2], fields[2:]):
            return ""
        self.headers = [*self.headers[-9:], fields[:2]]
        return "skipped as a header"

    def _why_two_names_skipped(self, names: list[str]) -> str:
        """Return why a row of just two cells is skipped, or "" if it is a match with no rounds."""
        if not self._has_rounds or self._players & set(names):
            return ""
        if not self.started or names in self.headers:
            return "skipped as a title, since it has no rounds"
        is_a_sum = names[0].isalpha() and len(names[0]) > 2 and names[1].isdecimal()  # Total,12
        return "has no rounds, so it is skipped" if is_a_sum else ""

    def _is_a_header(self, names: list[str], rest: list[str]) -> bool:
        """Return whether a row with no valid round is a table's header, and not a mistyped
        match."""
        if self._players >= set(names):
            return False
        counts = [re.sub(r"\D", "", cell).lstrip("0") for cell in rest[:2]]  # 1 and 2, for R1,R2
        if self.started:
            return names in self.headers or counts == ["1", "2"]
        return counts[0] == "1" or not any(map(_TRY_AT_A_ROUND.fullmatch, rest))


def _what_each_row_is(table: list[list[str]], row_count: int) -> str:
    """Return "a round" or "a move" if at least half the rows hold just that, and else ""."""
    rounds = moves = 0
    for fields in table:
        if sum(field.lower() in _MOVES for field in fields) >= 2:
            rounds += 1
        elif any(field.lower() in WORDS for field in fields[2:]):
            moves += 1
    if not table or 2 * max(rounds, moves) < row_count:
        return ""
    return "a round" if rounds >= moves else "a move"


def _leading_blanks(fields: list[str]) -> int:
    return next((at for at, field in enumerate(fields) if field), 0)
