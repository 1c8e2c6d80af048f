"""Finds out whether running code would catch an exception.

It imports nothing of `rps`, since a file of that may be the code in question.
"""

import ast
import sys
from collections.abc import Callable
from types import FrameType
from typing import NamedTuple


class TryBlock(NamedTuple):
    """The lines and the exceptions of one `try` statement."""

    lines: range  # the lines of its `try` body
    catches: set[str]  # the errors that it names


def find(tree: ast.Module) -> list[TryBlock]:
    """Return all the `try` statements in a file."""
    return [_try_block(node) for node in ast.walk(tree) if isinstance(node, ast.Try)]


def would_catch(error: type[Exception], blocks_in: Callable[[str], list[TryBlock]]) -> bool:
    """Return whether any frame on the stack is inside a `try` that catches `error`.

    `blocks_in` returns the `try` statements of a file, by its path.
    """
    kinds = {kind.__name__ for kind in error.__mro__}
    frame: FrameType | None = sys._getframe()
    while frame:
        for block in blocks_in(frame.f_code.co_filename):
            if frame.f_lineno in block.lines and block.catches & kinds:
                return True
        frame = frame.f_back
    return False


def _try_block(node: ast.Try) -> TryBlock:
    catches: set[str] = set()
    for handler in node.handlers:
        if handler.type:
            catches |= {one.id for one in ast.walk(handler.type) if isinstance(one, ast.Name)}
        else:
            catches.add("BaseException")
    first, last = node.body[0], node.body[-1]
    return TryBlock(range(first.lineno, (last.end_lineno or 0) + 1), catches)
