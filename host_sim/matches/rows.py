"""Turns a file's lines into rows, without blank lines, comments, or a Python list round the
matches."""

import ast
import itertools
import re
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator

from host_sim.matches import cells

Numbered = Iterator[tuple[int, str]]

_LIST_START = re.compile(r"""\s*([\w.]+\s*(:[^=]+)?=\s*)?\[(?=\s*($|["'#]|\]\s*$))""")
_OPEN_CELL = re.compile(r'(^|[,;\t])"[^",;\t]*+,?[^",;\t]*+$')  # with no room for a whole match
_LONGEST_CELL_LINES = 20


def of(lines: Iterable[str], fault: Callable[[int, object], None]) -> Numbered:
    """Yield each row with the number of its line. A pasted Python list gives a row for each
    string."""
    in_list = False
    for number, line in _with_cells_joined(lines):
        start = _LIST_START.match(line) if "[" in line else None
        if start and not in_list:
            rest = line[start.end() :]
            if _strings(f"[{rest}\n]") is not None or _strings(f"[{rest}") is not None:
                in_list, line = True, rest
        bare = line.strip()
        if not bare or (bare[0] == "#" and (in_list or not _may_be_a_match(bare))):
            continue
        if not in_list:
            yield number, line
            continue
        items = _strings(f"[{bare}\n]")
        if items is None:  # then it may have the list's closing bracket
            items = _strings(f"[{bare}")
            in_list = items is None
        if items is None:
            fault(number, "in a Python list: expected a match string in quotes")
        yield from ((number, item) for item in items or [] if item.strip())


def is_a_comment(row: str) -> bool:
    return row.lstrip().startswith("#")


def _may_be_a_match(comment: str) -> bool:
    """Return whether a line that starts with # could be a match, with a name such as `#1 Fan`.

    After a # and a space, it is always a comment.
    """
    return not comment.startswith("# ") and bool(cells.separator_of(comment))


def _with_cells_joined(lines: Iterable[str]) -> Numbered:
    """Yield each line with its number. Lines that a quoted cell spans are joined with spaces."""
    numbered = enumerate(lines, 1)
    ahead: deque[tuple[int, str]] = deque()
    while row := ahead.popleft() if ahead else next(numbered, None):
        number, line = row
        if _ends_inside_a_cell(line):
            ahead.extend(itertools.islice(numbered, _LONGEST_CELL_LINES - len(ahead)))
            # The cell goes on to the next line with a lone quote. If none has one, it is no cell.
            closes = [text.count('"') % 2 == 1 for _, text in ahead]
            if any(closes):
                for _ in range(closes.index(True) + 1):
                    line += " " + ahead.popleft()[1]
        yield number, line


def _ends_inside_a_cell(line: str) -> bool:
    """Return whether a line seems to end inside a quoted cell."""
    return line.count('"') % 2 == 1 and line[0] != "#" and bool(_OPEN_CELL.search(line))


def _strings(source: str) -> list[str] | None:
    """Return the value of some Python source if that is a list of strings, and else None."""
    with warnings.catch_warnings(action="ignore"):  # of a backslash in a name
        try:
            items = ast.literal_eval(source)
        except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            return None
    return items if isinstance(items, list) and all(isinstance(i, str) for i in items) else None
