"""Replaces `sys`, `print` and `input` for a user's file.

What the file prints can't steer the terminal, and if it replaces a stream, ours stay as they are.
"""

import io
import sys
from types import ModuleType
from typing import Any, NoReturn, TextIO

from host_sim.common.console import printable


class NoKeyboardError(EOFError):
    """The error for a call of input() in a user's file."""


def refuse_input(prompt: object = "") -> NoReturn:
    raise NoKeyboardError("input() would wait for ever, since a Pico has only its button")


class Sys(ModuleType):
    """The module `sys`, but with streams and a platform of its own."""

    stdout: TextIO

    def __init__(self, platform: str) -> None:
        super().__init__("sys")
        vars(self).update(platform=platform)
        vars(self).update(stdin=io.StringIO(), stdout=Stream("stdout"), stderr=Stream("stderr"))

    def __getattr__(self, name: str) -> object:
        if name == "__all__":
            return [name for name in dir(sys) if name[0] != "_"]
        return getattr(sys, name)

    def __setattr__(self, name: str, value: object) -> None:
        vars(self if name in ("stdin", "stdout", "stderr") else sys)[name] = value

    def print(self, *things: object, file: TextIO | None = None, **options: Any) -> None:
        print(*things, file=self.stdout if file is None else file, **options)


class Stream(io.TextIOWrapper):
    """A user's sys.stdout or sys.stderr."""

    def __init__(self, name: str) -> None:
        super().__init__(_Console(name), "utf-8", "backslashreplace", "", write_through=True)


class _Console(io.BytesIO):
    """A byte stream that escapes control characters, and writes to our own stream of that name."""

    def __init__(self, name: str) -> None:
        self.name = name

    def write(self, data: Any) -> int:
        lines = bytes(data).decode(errors="backslashreplace").replace("\r\n", "\n").split("\n")
        safe = ["\t".join(map(printable, line.split("\t"))) for line in lines]
        getattr(sys, self.name).write("\n".join(safe))
        return len(data)

    def flush(self) -> None:
        getattr(sys, self.name).flush()

    def close(self) -> None:
        """Stay open. Python calls this whenever one of the stream's wrappers is freed."""
