"""Gives a hint for each of the mistakes that beginners make most. It imports nothing of `rps`."""

import ast
import itertools
import re
import traceback
from collections.abc import Collection
from types import FrameType

_MOVES = ("rock", "paper", "scissors", "r", "p", "s")
_MOST_KEYS = 6
_ODD_SPACE = "[\u00a0\u2000-\u200d\u202f\u2060\u3000\ufeff]"


def hint(error: BaseException, tree: ast.Module, users_frames: list[FrameType]) -> str:
    """Return a hint for an exception, or "" if none is sure to fit.

    `tree` is that of the user's file, and `users_frames` are the traceback's frames in that file.
    """
    play = _function_named(tree, "play")
    if play and getattr(error, "answer", "") is None:
        return _missing_return_hint(play)
    if isinstance(error, SyntaxError) and re.search("[“”‘’]", error.text or ""):
        return "type plain quotes in place of the curly ones"
    if isinstance(error, SyntaxError) and re.search(_ODD_SPACE, error.text or ""):
        return "it has a space of another kind, as web pages do: type its spaces again"
    if isinstance(error, SyntaxError) and "\ufffd" in error.msg:  # it stands for a bad byte
        return "save the file as UTF-8"
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    if not frames or frames[-1] not in users_frames:
        return ""  # it arose in some other file
    if isinstance(error, SystemExit):
        return "use return to leave a function, or else leave that out"
    if isinstance(error, UnboundLocalError):
        return _global_hint(error, tree)

    variables = frames[-1].f_globals | dict(frames[-1].f_locals)
    name, history = _history(users_frames)
    in_round_1 = _is_empty(history)
    match error, _failed_subscript(error, tree):
        case KeyError(), ast.Name(id=table) if isinstance(variables.get(table), dict):
            return _keys_hint(variables[table])
        case KeyError(), ast.Subscript(slice=ast.Constant("Inputs")):
            return _keys_hint(["Player1", "Player2"])
        case KeyError(), ast.Subscript(ast.Name(id=rounds)) if rounds == name:
            return _keys_hint(["Round", "Winner", "Inputs"])
        case IndexError(), ast.Name(id=moves) if in_round_1 and _is_empty(variables.get(moves)):
            return f"{name} is empty in round 1, so begin with 'if not {name}: return \"rock\"'"
    return ""


def line_returning(answer: object, tree: ast.Module) -> int | None:
    """Return the line of the `return` that has that text in quotes, if there is only one."""
    returns = [node for node in ast.walk(tree) if isinstance(node, ast.Return)]
    texts = [one for node in returns for one in ast.walk(node) if isinstance(one, ast.Constant)]
    lines = {one.lineno for one in texts if isinstance(answer, str) and one.value == answer}
    return lines.pop() if len(lines) == 1 else None


def _keys_hint(table: Collection[object]) -> str:
    """Return a hint that lists the first few keys of a dictionary."""
    keys = [repr(key)[:20] for key in itertools.islice(table, _MOST_KEYS)]
    if len(table) > _MOST_KEYS:
        keys.append("...")
    return f"the keys are {', '.join(keys)}" if keys else ""


def _function_named(tree: ast.Module, name: str) -> ast.FunctionDef | None:
    functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    return functions.get(name)


def _missing_return_hint(play: ast.FunctionDef) -> str:
    """Return a hint for a `play` that has returned None, or "" if it always reaches a return."""
    nodes = list(ast.walk(play))
    returned = [node.value for node in nodes if isinstance(node, ast.Return) and node.value]
    prints = [
        one for one in nodes if isinstance(one, ast.Call) and ast.unparse(one.func) == "print"
    ]
    printed = [ast.unparse(given).strip("'").lower() for call in prints for given in call.args]
    if _always_returns(play.body):
        return ""
    if (prints and not returned) or any(text in _MOVES for text in printed):
        return "it printed its move, and needs return in place of print"
    if all(isinstance(value, ast.Constant | ast.Subscript) for value in returned):
        return "no return was reached, so give every case one"
    return "perhaps no return was reached, so give every case one"  # or a variable held None


def _always_returns(body: list[ast.stmt]) -> bool:
    match body:
        case [*_, ast.If(body=when_true, orelse=otherwise)]:
            return _always_returns(when_true) and _always_returns(otherwise)
        case [*_, ast.Return(value=ast.expr())]:
            return True
    return False


def _global_hint(error: UnboundLocalError, tree: ast.Module) -> str:
    """Return a hint to add `global`, if the unbound variable is set at the top of the file."""
    quoted = re.search(r"'(\w+)'", str(error))  # Python keeps the variable's name nowhere else
    assignments = [node for node in tree.body if isinstance(node, ast.Assign | ast.AnnAssign)]
    names = {one.id for node in assignments for one in ast.walk(node) if isinstance(one, ast.Name)}
    if quoted and quoted[1] in names:
        return f"begin the function with 'global {quoted[1]}'"
    return ""


def _failed_subscript(error: BaseException, tree: ast.Module) -> ast.expr | None:
    """Return the expression x, if the exception arose in some x[...]."""
    failed = traceback.extract_tb(error.__traceback__)[-1]
    place = (failed.lineno, failed.colno, failed.end_colno)
    subscripts = (node for node in ast.walk(tree) if isinstance(node, ast.Subscript))
    for node in subscripts:
        if (node.lineno, node.col_offset, node.end_col_offset) == place:
            return node.value
    return None


def _history(frames: list[FrameType]) -> tuple[str, object]:
    """Return the name and the value of the first argument of the running `play`."""
    for frame in frames:
        if frame.f_code.co_name == "play" and frame.f_code.co_argcount:
            name = frame.f_code.co_varnames[0]
            return name, frame.f_locals.get(name)
    return "", None


def _is_empty(thing: object) -> bool:
    return isinstance(thing, list | tuple | str) and not thing
