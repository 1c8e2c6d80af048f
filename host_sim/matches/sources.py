"""Reads the matches of each SOURCE on the command line: standard input, a file or a match
string."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

from host_sim.common import bundle
from host_sim.common.console import UserError, is_closed_pipe, note
from host_sim.matches import logs, reader, textfile
from rps import log, matchstring
from rps.matchstring import Match

SAMPLE = [
    "Rocky,Creed,RP,RS,SP",
    "Barbie,Ken,RR,SP,PS",
    "Maverick,Goose,RS,RP,SS,PR,SP,RR,PS",
    "Computer,Bug,Px,Pz,RS",
]
_MOST_NAMES = 10_000  # no more than this are remembered


class Sources:
    """An iterable of the matches in all the sources. A fault is printed, and sets `failed`."""

    def __init__(self, sources: list[str]) -> None:
        self._sources = sources or SAMPLE
        self.failed = False
        self._names: set[str] = set()
        self._spellings: dict[str, str] = {}

    def __iter__(self) -> Iterator[Match]:
        for source in self._sources:
            try:
                for match in _read(source, self._report_fault):
                    self._note_similar_name(match.first)
                    self._note_similar_name(match.second)
                    yield match
            except UserError as error:
                self._report_fault(str(error))

    def _note_similar_name(self, name: str) -> None:
        """Warn if a new name differs from an earlier one only in case."""
        if name not in self._names and len(self._names) < _MOST_NAMES:
            self._names.add(name)
            first = self._spellings.setdefault(name.casefold(), name)
            if first != name:
                note(f"'{first}' and '{name}' differ only in case, and count as two players")

    def _report_fault(self, message: str) -> None:
        self.failed = True
        note(message)


def _read(source: str, on_fault: Callable[[str], None]) -> Iterator[Match]:
    """Yield the matches of one source. Raises UserError if it can't be read."""
    table = source.lower().endswith((".txt", ".csv", ".tsv", ".json"))
    if "," in source and not table and not os.path.exists(source):
        try:
            match = matchstring.parse(source)
        except matchstring.MatchError as error:
            raise UserError(f"match '{source[:40]}', {error}") from None
        if remark := reader.odd_name_remark(match):
            note(f"match '{source[:40]}': {remark}")
        yield match
        return
    name = "standard input" if source == "-" else source or "''"
    try:
        with _open(source) as file:
            if _is_the_simulators_log(source):
                yield from logs.matches(file.read(), name)
            else:
                yield from reader.matches(textfile.lines(file, name), name, on_fault)
    except OSError as error:
        if is_closed_pipe(error):
            raise
        raise UserError(f"{name}: {error.strerror}") from None


def _is_the_simulators_log(source: str) -> bool:
    path = Path(source).resolve()
    return (
        path.name in (log.OLD, log.CURRENT) and path.parent == bundle.user_data_folder().resolve()
    )


def _open(source: str) -> contextlib.AbstractContextManager[BinaryIO]:
    return contextlib.nullcontext(sys.stdin.buffer) if source == "-" else open(source, "rb")
