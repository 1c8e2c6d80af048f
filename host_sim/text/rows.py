"""Turns a file's lines into rows: no blanks or comments, and no wrapping round the matches."""

import ast
import re
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator

Numbered = Iterator[tuple[int, str]]

_LIST_START = re.compile(r"""\s*([\w.]+\s*(:[^=]+)?=\s*)?\[(?=\s*($|["'#]|\]\s*$))""")
_OPEN_CELL = re.compile(r'(^|[,;\t])"[^",;\t]*+,?[^",;\t]*+$')  # with no room for a whole match
_LONGEST_CELL_LINES = 20


def of(lines: Iterable[str], fault: Callable[[int, object], None]) -> Numbered:
    """Each row with the number of its line. A pasted Python list gives a row for each string."""
    in_list = False
    for number, line in _whole(lines):
        if "[" in line and not in_list and (start := _LIST_START.match(line)):
            rest = line[start.end() :]
            if _strings(f"[{rest}\n]") is not None or _strings(f"[{rest}") is not None:
                in_list, line = True, rest
        bare = line.strip()
        if not bare or bare[0] == "#":
            continue
        if not in_list:
            yield number, line
            continue
        items = _strings(f"[{bare}\n]")
        if items is None and (items := _strings(f"[{bare}")) is not None:
            in_list = False
        if items is None:
            fault(number, "in a Python list: expected a match string in quotes")
        yield from ((number, item) for item in items or [] if item.strip())


def _whole(lines: Iterable[str]) -> Numbered:
    """A spreadsheet's cell may hold a line break, inside its quotes. That becomes a space."""
    numbered = enumerate(lines, 1)
    ahead: deque[tuple[int, str]] = deque()
    while row := ahead.popleft() if ahead else next(numbered, None):
        number, line = row
        if '"' in line and line.count('"') % 2 and line[0] != "#" and _OPEN_CELL.search(line):
            while len(ahead) < _LONGEST_CELL_LINES and (more := next(numbered, None)):
                ahead.append(more)
            closing = [at for at, (_, text) in enumerate(ahead, 1) if text.count('"') % 2]
            for _ in range(closing[0] if closing else 0):
                line += " " + ahead.popleft()[1]
        yield number, line


def _strings(source: str) -> list[str] | None:
    with warnings.catch_warnings(action="ignore"):  # of a backslash in a name
        try:
            items = ast.literal_eval(source)
        except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            return None
    return items if isinstance(items, list) and all(isinstance(i, str) for i in items) else None
