"""Turns an exception in a user's code into one line: the file, the line and the cause.

It imports no module of `rps`, since users edit those, and one of them may be what is broken.
"""

import ast
import difflib
import itertools
import os
import traceback
from collections.abc import Mapping
from pathlib import Path

import rps
from host_sim.common import hints, source

_SIGNATURES = {"play": "play(history, me)", "mode": "mode(game)", "EFFECT": "EFFECT"}
_ARGUMENTS = {"play": 2, "mode": 1}  # how many the game gives to each
_LONGEST_TEXT = 200
_MOST_FRAMES = 3
IN_THIS_FUNCTION = "in the function that begins here, "

FIRMWARE = Path(rps.__path__[0]).absolute()

# The full path of each file that has been run, since its code may change the current folder.
FULL_PATHS: dict[str, str] = {}


def explain(error: BaseException, path: str) -> str:
    """Return the file, the line and the cause of an exception in the add-on at `path`."""
    why = cause_and_advice(error, path)
    if isinstance(error, ModuleNotFoundError) and "." not in (error.name or "."):
        why += "; if it is a driver, put it in a folder lib/ beside this file"
    return located(path, line_of(error, path), why)


def cause_and_advice(error: BaseException, path: str) -> str:
    """Return the cause and any advice, worded to fit the line that `line_of` gives."""
    why = cause(error) + advice(error, path)
    answer = getattr(error, "answer", None)
    if answer is not None and not hints.line_returning(answer, _tree(path)):
        return IN_THIS_FUNCTION + why
    return why


def located(path: str, line: int | None, why: str) -> str:
    """Return a message with its file and line in front, as in "Ada.py, line 3: ..."."""
    return f"{path}, line {line}: {why}" if line else f"{path}: {why}"


def explain_add_on(name: str, failures: Mapping[str, BaseException]) -> str:
    """Return the explanation of that add-on's failure, or "" if it has not failed."""
    paths = [path for path in failures if Path(path).stem.lower() == name.lower()]
    return explain(failures[paths[0]], paths[0]) if paths else ""


def cause(error: BaseException) -> str:
    """Return an exception's type and message, or just the message if the game raised it."""
    if type(error).__name__ != "NonsenseError":
        return type(error).__name__ + details(error)
    # The game has refused something, and its message already says why.
    if not hasattr(error, "answer"):
        return str(error)
    if error.answer is None and (number := getattr(error, "round", 0)):
        return f"in round {number}, play {error}"
    return f"play {error}"


def details(error: BaseException) -> str:
    """Return ": " and an exception's message, shortened between words; or "" if it has none."""
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    if text and len(text) > _LONGEST_TEXT:
        text = text[:_LONGEST_TEXT].rsplit(" ", 1)[0] + " ..."
    return f": {text}" if text else ""


def advice(error: BaseException, path: str) -> str:
    """Return "; " and a hint, for a wrong signature or a common mistake; or else ""."""
    name = _name_at_fault(error, path)
    if name and name not in _SIGNATURES:
        return f"; should {name} be {_SIGNATURES[_meant_by(name, _definitions_in(path)[name])]}?"
    if name and isinstance(error, TypeError):
        return f"; write it as {_SIGNATURES[name]}"
    play = _definitions_in(path).get("play")
    if isinstance(play, ast.AsyncFunctionDef) and name == "play":
        return "; leave out the word async"
    if isinstance(play, ast.FunctionDef) and _required_arguments(play) < _ARGUMENTS["play"]:
        return "; the game calls play(history, me)"
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    users_frames = [
        frame for frame in frames if _full_path(frame.f_code.co_filename) == _full_path(path)
    ]
    hint = hints.hint(error, _tree(path), users_frames)
    return f"; {hint}" if hint else ""


def _meant_by(name: str, definition: ast.stmt) -> str:
    """Return which of play, mode and EFFECT a definition was most likely meant to be."""
    if isinstance(definition, ast.FunctionDef):
        # Its name may mislead: `move` is spelt much like `mode`, and is nearly always a play.
        is_a_mode = name.lower() == "mode" or any(
            isinstance(node, ast.Yield | ast.YieldFrom) for node in ast.walk(definition)
        )
        takes_the_game = [one.arg for one in definition.args.args] == ["game"]
        return "mode" if is_a_mode or takes_the_game else "play"
    return "EFFECT"


def line_of(error: BaseException, path: str) -> int | None:
    """Return the line of that file at which an exception arose.

    If the file is not in the traceback, return the line that gave a wrong move, or else the line
    that defines the name at fault.
    """
    if lines := lines_in(error, path):
        return lines[-1]
    returned_at = hints.line_returning(getattr(error, "answer", None), _tree(path))
    return returned_at or line_defining(_name_at_fault(error, path), path)


def line_defining(name: str, path: str) -> int | None:
    """Return the line on which the top level of a file defines `name`, if it does."""
    node = _definitions_in(path).get(name)
    return node.lineno if node else None


def lines_in(error: BaseException, path: str) -> list[int | None]:
    """Return that file's lines in the exception's traceback, outermost first."""
    return [line for file, line in places(error) if file == _full_path(path)]


def _name_at_fault(error: BaseException, path: str) -> str:
    """Return which of the file's names is to blame for an exception that arose outside the file."""
    if lines_in(error, path):
        return ""
    defined = _definitions_in(path)
    if isinstance(error, TypeError):  # from the game's call of one of its functions
        uncallable = [
            name for name, count in _ARGUMENTS.items() if _cannot_take(defined.get(name), count)
        ]
        return uncallable[0] if uncallable else ""
    about = getattr(error, "about", "")
    return _likely_meant(defined) if about is None else str(about)


def _required_arguments(function: ast.FunctionDef) -> int:
    return len(function.args.args) - len(function.args.defaults)


def _cannot_take(function: ast.stmt | None, arguments: int) -> bool:
    """Return whether it is a function that can't be called with that many arguments."""
    if not isinstance(function, ast.FunctionDef):
        return False
    too_many = arguments > len(function.args.args) and not function.args.vararg
    needs_keyword = None in function.args.kw_defaults
    return too_many or needs_keyword or arguments < _required_arguments(function)


def _likely_meant(defined: dict[str, ast.stmt]) -> str:
    """Return the name that was most likely meant for play, mode or EFFECT, in a file with none."""
    functions = [name for name, node in defined.items() if isinstance(node, ast.FunctionDef)]
    variables = [name for name, node in defined.items() if isinstance(node, ast.Assign)]
    for wanted, names in (("play", functions), ("mode", functions), ("effect", variables)):
        by_lower_case = {name.lower(): name for name in names}
        if near := difflib.get_close_matches(wanted, by_lower_case, 1):
            return by_lower_case[near[0]]
    return functions[-1] if functions else ""


def _tree(path: str) -> ast.Module:
    try:
        data = Path(_full_path(path)).read_bytes()
    except OSError:
        data = b""
    return source.tree(data) or ast.Module([], [])


def _definitions_in(path: str) -> dict[str, ast.stmt]:
    """Return the statement that defines each name at the top level of a file."""
    return dict(source.definitions(_tree(path).body))


def explain_in_firmware(error: BaseException, top: Path = FIRMWARE.parent) -> str:
    """Return the file, the line and the cause of an exception in the firmware under `top`; or "" if
    the traceback does not pass through that.

    The line that a user has edited is seldom the innermost, so its callers are named too.
    """
    in_firmware = [
        (Path(file).relative_to(top).as_posix(), line)
        for (file, line), _ in itertools.groupby(places(error))  # a comprehension repeats its line
        if Path(file).is_relative_to(top / "rps") or Path(file) == top / "main.py"
    ]
    if not in_firmware:
        return ""
    *callers, (file, line) = in_firmware[-_MOST_FRAMES:]
    why = cause(error) + advice(error, str(top / file))
    if callers:
        calls = ", from ".join(f"{name}, line {number}" for name, number in reversed(callers))
        why += f" (called from {calls})"
    return located(file, line, why) + (_fraction_hints(top) if isinstance(error, TypeError) else "")


def _fraction_hints(top: Path) -> str:
    """Return a hint for each of the firmware's constants that is not a whole number. Such a time or
    count fails far from where it is set."""
    found = ""
    for file in sorted(top.glob("rps/**/*.py")):
        for name, node in _definitions_in(str(file)).items():
            if isinstance(node, ast.Assign) and _is_a_fraction(node.value):
                why = f"should {name} be a whole number?"
                found += "; " + located(file.relative_to(top).as_posix(), node.lineno, why)
    return found


def _is_a_fraction(value: ast.expr) -> bool:
    match value:
        case ast.Constant(float()) | ast.BinOp(op=ast.Div()):
            return True
        case ast.BinOp(left, _, right):
            return _is_a_fraction(left) or _is_a_fraction(right)
    return False


def places(error: BaseException) -> list[tuple[str, int | None]]:
    """Return the full path and the line of each frame in an exception's traceback."""
    frames = traceback.walk_tb(error.__traceback__)
    places: list[tuple[str, int | None]] = [(one.f_code.co_filename, line) for one, line in frames]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    return [(_full_path(file), line) for file, line in places]


def _full_path(path: str) -> str:
    try:
        return os.path.abspath(FULL_PATHS.get(path, path))
    except OSError:  # the current folder has been removed
        return path
