"""Finds which errors a running file is ready for. It needs no `rps`, which may be that file."""

import ast
import sys
from collections.abc import Callable
from types import FrameType
from typing import NamedTuple


class TryBlock(NamedTuple):
    """A `try` statement."""

    lines: range  # of the code that it tries
    catches: set[str]  # the errors that it names


def find(tree: ast.Module) -> list[TryBlock]:
    return [_try_block(node) for node in ast.walk(tree) if isinstance(node, ast.Try)]


def would_catch(error: type[Exception], blocks_in: Callable[[str], list[TryBlock]]) -> bool:
    """Whether a file that is running now is inside a `try` that catches `error`."""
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
