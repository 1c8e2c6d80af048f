"""Tells in one line where users' code went wrong. It imports nothing of `rps`, which they edit."""

import importlib.util
import os
import re
import traceback
from pathlib import Path


def explain(error: BaseException, path: str) -> str:
    """The file, the line and the cause."""
    line = line_of(error, path)
    return f"{path}{f', line {line}' if line else ''}: {cause(error)}"


def cause(error: BaseException) -> str:
    if _is_nonsense(error):
        return f"play {error}" if str(error).startswith("returned") else str(error)
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    return type(error).__name__ + (f": {text[:200]}" if text else "")


def line_of(error: BaseException, path: str) -> int | None:
    """Where in that file it went wrong. For nonsense, that is where its maker is defined."""
    lines = [line for file, line in _places(error) if file == os.path.abspath(path)]
    if lines or not _is_nonsense(error) or not os.path.isfile(path):
        return lines[-1] if lines else None
    definition = re.compile(rf"(def )?{re.escape(cause(error).split()[0])}\b".encode())
    numbered = enumerate(Path(path).read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines(), 1)
    return next((number for number, line in numbered if definition.match(line)), None)


def firmware_file(error: BaseException) -> str | None:
    """The last file of the firmware that `error` passed through, if any."""
    spec = importlib.util.find_spec("rps")
    folders = [Path(one).absolute() for one in (spec and spec.submodule_search_locations) or []]
    files = [file for file, _ in _places(error) if any(map(Path(file).is_relative_to, folders))]
    return files[-1] if files else None


def _places(error: BaseException) -> list[tuple[str, int | None]]:
    frames = traceback.walk_tb(error.__traceback__)
    places: list[tuple[str, int | None]] = [(one.f_code.co_filename, line) for one, line in frames]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    return [(os.path.abspath(file), line) for file, line in places]


def _is_nonsense(error: BaseException) -> bool:
    return type(error).__name__ == "NonsenseError"
