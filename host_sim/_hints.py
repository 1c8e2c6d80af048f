"""A hint for each of the mistakes that beginners make most. Like blame.py, it needs no `rps`."""

import ast
import itertools
import re
import traceback
from types import FrameType, TracebackType

_DATA = (dict, list, tuple, str, int)
_MOVES = ("rock", "paper", "scissors", "r", "p", "s")
_MOST_KEYS = 6


def hint(error: BaseException, tree: ast.Module, theirs: list[FrameType]) -> str:
    """`tree` is that of the user's file, and `theirs` are the error's frames in that file."""
    play = _function(tree, "play")
    if play and getattr(error, "answer", "") is None:
        return _no_return(play)
    if isinstance(error, SyntaxError) and re.search("[“”‘’]", error.text or ""):
        return "type plain quotes in place of the curly ones"
    if not error.__traceback__ or _innermost(error.__traceback__) not in theirs:
        return ""  # it arose in some other file
    if isinstance(error, UnboundLocalError):
        return _needs_global(error, tree)
    indexed = _indexed(error.__traceback__, tree)
    if isinstance(error, KeyError) and isinstance(indexed, dict) and indexed:
        keys = ", ".join(repr(key)[:20] for key in itertools.islice(indexed, _MOST_KEYS))
        return f"the keys are {keys}" + (", ..." if len(indexed) > _MOST_KEYS else "")
    if isinstance(error, IndexError) and not indexed and (name := _empty_history(theirs)):
        return f"{name} is empty in round 1, so begin with 'if not {name}:'"
    return ""


def _function(tree: ast.Module, name: str) -> ast.FunctionDef | None:
    functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    return functions.get(name)


def _no_return(play: ast.FunctionDef) -> str:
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


def _needs_global(error: UnboundLocalError, tree: ast.Module) -> str:
    quoted = re.search(r"'(\w+)'", str(error))  # Python keeps the variable's name nowhere else
    assignments = [node for node in tree.body if isinstance(node, ast.Assign | ast.AnnAssign)]
    names = {one.id for node in assignments for one in ast.walk(node) if isinstance(one, ast.Name)}
    if quoted and quoted[1] in names:
        return f"begin the function with 'global {quoted[1]}'"
    return ""


def _indexed(trace: TracebackType, tree: ast.Module) -> object:
    """The x of the x[...] that has failed, or None if only the user's code could work it out."""
    summary = traceback.extract_tb(trace)[-1]
    frame = _innermost(trace)
    data = {
        name: value
        for name, value in {**frame.f_globals, **frame.f_locals}.items()
        if isinstance(value, _DATA)
    }
    place = (summary.lineno, summary.colno, summary.end_colno)
    for node in ast.walk(tree):
        if not isinstance(node, ast.Subscript):
            continue
        has_methods = any(isinstance(one, ast.Attribute) for one in ast.walk(node.value))
        if (node.lineno, node.col_offset, node.end_col_offset) == place and not has_methods:
            try:
                return eval(ast.unparse(node.value), data | {"__builtins__": {"len": len}})
            except Exception:
                return None
    return None


def _empty_history(frames: list[FrameType]) -> str:
    """What `play` calls its history, if that was empty."""
    for frame in frames:
        if frame.f_code.co_name == "play" and frame.f_code.co_argcount:
            name = frame.f_code.co_varnames[0]
            return name if frame.f_locals.get(name) == [] else ""
    return ""


def _innermost(trace: TracebackType) -> FrameType:
    while trace.tb_next:
        trace = trace.tb_next
    return trace.tb_frame
