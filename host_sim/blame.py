"""Tells in one line where users' code went wrong. It imports nothing of `rps`, which they edit."""

import ast
import difflib
import importlib.util
import os
import re
import traceback
from collections.abc import Mapping
from pathlib import Path

from host_sim import _hints

_SHAPES = {"play": "play(history, me)", "mode": "mode(game)", "EFFECT": "EFFECT"}
_LONGEST_CAUSE = 200


def explain(error: BaseException, path: str) -> str:
    """The file, the line and the cause."""
    return told(path, line_of(error, path), cause(error) + advice(error, path))


def told(path: str, line: int | None, why: str) -> str:
    return f"{path}{f', line {line}' if line else ''}: {why}"


def of_add_on(name: str, failures: Mapping[str, BaseException]) -> str:
    """What is wrong with the add-on of that name, or "" if nothing is known to be."""
    paths = [path for path in failures if Path(path).stem.lower() == name.lower()]
    return explain(failures[paths[0]], paths[0]) if paths else ""


def cause(error: BaseException) -> str:
    if _is_nonsense(error):
        if getattr(error, "answer", "") is None and (number := getattr(error, "round", 0)):
            return f"in round {number}, play {error}"
        return f"play {error}" if str(error).startswith("returned") else str(error)
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    return type(error).__name__ + (f": {_shortened(text)}" if text else "")


def _shortened(text: str) -> str:
    if len(text) <= _LONGEST_CAUSE:
        return text
    return text[:_LONGEST_CAUSE].rsplit(" ", 1)[0] + " ..."


def advice(error: BaseException, path: str) -> str:
    """What to add to the cause, for a common mistake or a function of the wrong shape."""
    name = _culprit(error, path)
    if name and name not in _SHAPES:
        meant = difflib.get_close_matches(name.lower(), ["play", "mode", "effect"], 1, 0.5)
        shape = _SHAPES[meant[0].replace("effect", "EFFECT") if meant else "play"]
        return f"; should {name} be {shape}?"
    if name and isinstance(error, TypeError):
        return f"; write it as {_SHAPES[name]}"
    play = _defined(path).get("play")
    if isinstance(play, ast.FunctionDef) and len(play.args.args) - len(play.args.defaults) < 2:
        return "; the game calls play(history, me)"
    hint = _hints.hint(error, _tree(path), path)
    return f"; {hint}" if hint else ""


def line_of(error: BaseException, path: str) -> int | None:
    """Where in that file it went wrong. For nonsense, that is where its maker is defined."""
    if lines := _lines_in(error, path):
        return lines[-1]
    return line_defining(_culprit(error, path), path)


def line_defining(name: str, path: str) -> int | None:
    node = _defined(path).get(name)
    return node.lineno if node else None


def _lines_in(error: BaseException, path: str) -> list[int | None]:
    return [line for file, line in _places(error) if file == os.path.abspath(path)]


def _culprit(error: BaseException, path: str) -> str:
    """For an error that arose outside the file: which of the file's names it is about."""
    if _lines_in(error, path):
        return ""
    if re.search("defines none of|has no function play", str(error)):
        defined = _defined(path)
        names = {name.lower(): name for name in defined}
        functions = [name for name, node in defined.items() if type(node) is ast.FunctionDef]
        for wanted in ("play", "mode", "effect"):
            if near := difflib.get_close_matches(wanted, names, 1):
                return names[near[0]]
        return functions[-1] if functions else ""
    about = re.match(r"(TypeError: |in round \d+, )?(play|mode|EFFECT)\b", cause(error))
    return about[2] if about else ""


def _tree(path: str) -> ast.Module:
    try:
        return ast.parse(Path(path).read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return ast.Module([], [])


def _defined(path: str) -> dict[str, ast.stmt]:
    """The names that the top of a file defines, each with its statement."""
    names: dict[str, ast.stmt] = {}
    for node in _tree(path).body:
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Assign([ast.Name(name)]):
                names[name] = node
            case ast.ImportFrom():
                names |= {alias.asname or alias.name: node for alias in node.names}
    return names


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
