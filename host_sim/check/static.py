"""Finds missing modules and names, and used pins, in the source: a trial may not reach every line.

A line counts only if the course of a match could lead to it. So a line under an `if` that tests a
setting, such as `if DEBUG:`, is skipped. So is a missing name inside a `try`, which may catch it.
"""

import ast
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from host_sim.addons import drivers, facts, machine
from host_sim.check import advice, pico_world
from host_sim.check.report import PinUse
from host_sim.common import source

_WAYS_TO_TELL = {"sys.implementation", "sys.platform", "sys.version", "os.uname", "platform"}


def missing_on_a_pico(tree: ast.Module, libs: list[Path]) -> Iterator[tuple[int, str]]:
    """Yield the line and the cause of each module, or name in a module, that a Pico lacks."""
    modules = _modules(tree)
    if _tells_a_pc_from_a_pico(tree, modules):
        return  # some of its lines are for a PC alone, and we can't tell which
    for node, variables in _reachable(tree):
        seen = {name: module for name, module in modules.items() if name not in variables}
        for module, part in _needed_modules(node, seen):
            is_a_driver = drivers.find(module.partition(".")[0], libs)
            if not is_a_driver and (why := _why_missing(module, part, libs)):
                yield getattr(node, "lineno", 0), why


def wireless_pins(tree: ast.Module) -> Iterator[tuple[int, str]]:
    """Yield the line and the name of each pin that only a Pico W has."""
    for node in ast.walk(tree):
        match node:
            case ast.Constant(str(name)) | ast.Attribute(attr=name) if name in machine.W_PINS:
                yield node.lineno, name


def pin_uses(data: bytes) -> Iterator[PinUse]:
    """Yield each use of a pin that a file gives by number, as in `Pin(16, Pin.OUT)`, or by a
    constant."""
    tree = source.tree(data) or _parse_line_by_line(data)
    numbers = {}
    for statement in tree.body:
        match statement:
            case ast.Assign(
                [ast.Name(name)],
                ast.Constant(int(number))
                | ast.Call(ast.Name("const"), [ast.Constant(int(number))]),
            ):
                numbers[name] = number
    for node, variables in _reachable(tree, in_a_try=True):
        seen = {name: number for name, number in numbers.items() if name not in variables}
        if isinstance(node, ast.Call):
            yield from _pins_in(node, seen)


def _pins_in(call: ast.Call, numbers: dict[str, int]) -> Iterator[PinUse]:
    """Yield the pin that a call sets up, and any bare `Pin(n)` that it passes on to a driver."""
    if (pin := _pin_in(call, numbers)) is not None:
        yield PinUse(pin, _use_in(call), call.lineno)
    for given in [*call.args, *(keyword.value for keyword in call.keywords)]:
        match given:
            case ast.Call(args=[_], keywords=[]) if (pin := _pin_in(given, numbers)) is not None:
                yield PinUse(pin, machine.LENDS, given.lineno)  # with no mode: the driver sets that


def _use_in(call: ast.Call) -> str:
    """Return what a call of Pin or PWM does with its pin, such as DRIVES or READS."""
    words = {node.attr for node in ast.walk(call) if isinstance(node, ast.Attribute)}
    if _name_of(call) == "PWM":
        return machine.PULSES
    if words & {"OUT", "OPEN_DRAIN", "ALT"}:
        return machine.DRIVES
    return machine.READS if "IN" in words else machine.NAMES


def _parse_line_by_line(data: bytes) -> ast.Module:
    """Return a tree of just those lines that parse alone. A Pico may run a file that this PC can't
    parse."""
    body = []
    for number, line in enumerate(data.splitlines()):
        plain = re.sub(rb"[\x80-\xff]", b"_", line.strip())  # a Pico takes any such byte in a name
        if tree := source.tree(b"\n" * number + plain):
            body += [statement for statement in tree.body if not isinstance(statement, ast.Return)]
    return ast.Module(body, [])


def _pin_in(call: ast.Call, numbers: dict[str, int]) -> int | None:
    """Return the pin's number in a call of Pin or PWM, if it is a literal or one of the
    `numbers`."""
    if _name_of(call) in ("Pin", "PWM"):
        match call.args:
            case [ast.Constant(int(number)), *_]:
                return number
            case [ast.Name(name), *_]:
                return numbers.get(name)
            case [ast.Call() as inner, *_]:
                return _pin_in(inner, numbers)
    return None


def _name_of(call: ast.Call) -> str:
    return ast.unparse(call.func).removeprefix("machine.")


def _modules(tree: ast.Module) -> dict[str, str]:
    """Return the Pico's modules that the top of a file imports, by the names that it gives them."""
    aliases = [alias for node in tree.body if isinstance(node, ast.Import) for alias in node.names]
    modules = {one.asname or one.name: facts.ALIASES.get(one.name, one.name) for one in aliases}
    return {name: module for name, module in modules.items() if module in facts.MODULES}


def _needed_modules(node: ast.AST, modules: dict[str, str]) -> list[tuple[str, str]]:
    """Return the modules that a node needs, each with the name that it needs from that, or ""."""
    match node:
        case ast.Import():
            return [(alias.name, "") for alias in node.names]
        case ast.ImportFrom(str(module)):
            return [(facts.ALIASES.get(module, module), alias.name) for alias in node.names]
        case ast.Attribute(ast.Name(name), part, ast.Load()) if name in modules:
            return [(modules[name], part)]
    return []


def _tells_a_pc_from_a_pico(tree: ast.Module, modules: dict[str, str]) -> bool:
    """Return whether a file seems to test which kind of Python it runs on."""
    for node in ast.walk(tree):
        for module, part in _needed_modules(node, modules | {"sys": "sys", "os": "os"}):
            if _WAYS_TO_TELL & {module, f"{module}.{part}"}:
                return True
        match node:
            case ast.Call(ast.Name("hasattr" | "getattr"), [ast.Name(name), *_]) if name in modules:
                return True
            case ast.Try(body) if any(isinstance(one, ast.Import | ast.ImportFrom) for one in body):
                return True
    return False


def _why_missing(module: str, part: str, libs: list[Path]) -> str:
    """Return the cause and the advice if a Pico lacks that module, or that name in it; or else
    ""."""
    if not pico_world.has_module(module) and module not in facts.W_MODULES:
        return advice.for_missing_module(module, libs)
    if part[:1] not in ("", "_", "*") and part not in facts.MODULES.get(module, [part]):
        return advice.for_missing_name(f"{module}.{part}", libs)
    return ""


def _reachable(tree: ast.Module, in_a_try: bool = False) -> Iterator[tuple[ast.AST, set[str]]]:
    """Yield the nodes of the file's top level, of `play` and `mode`, and of the functions that they
    use.

    Each comes with the local variables of its function.
    """

    def walk(scope: ast.AST) -> Iterator[ast.AST]:
        body = scope.body if isinstance(scope, ast.Module | ast.FunctionDef) else []
        return _walk(body, _variables(scope), in_a_try)

    for scope in [tree, *source.reachable_definitions(tree, walk, also=walk(tree))]:
        variables = _variables(scope)
        yield from ((node, variables) for node in walk(scope))


def _variables(function: ast.AST) -> set[str]:
    """Return the names of a function's arguments and local variables."""
    if not isinstance(function, ast.FunctionDef):
        return set()
    names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
    stored = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return stored | {argument.arg for argument in function.args.args}


def _walk(nodes: Iterable[ast.AST], variables: set[str], in_a_try: bool) -> Iterator[ast.AST]:
    """Yield the nodes that the course of a match could reach, without entering any function or
    class."""
    for node in nodes:
        if isinstance(node, ast.FunctionDef | ast.ClassDef | ast.Lambda):
            continue
        if isinstance(node, ast.Try):
            yield from _walk(node.body if in_a_try else [], variables, in_a_try)
            continue
        if isinstance(node, ast.If | ast.IfExp | ast.While) and _is_a_setting(node.test, variables):
            continue
        yield node
        if isinstance(node, ast.If):  # a return in one branch leaves the other to be read
            for branch in ([node.test], node.body, node.orelse):
                yield from _walk(branch, variables, in_a_try)
        elif isinstance(node, ast.AnnAssign):  # a Pico never looks at the type
            yield from _walk([node.value] if node.value else [], variables, in_a_try)
        else:
            yield from _walk(ast.iter_child_nodes(node), variables, in_a_try)
        if isinstance(node, ast.Return):
            return


def _is_a_setting(test: ast.expr, variables: set[str]) -> bool:
    """Return whether a test, or a part of it that `and` or `or` joins on, is the same in every
    match."""
    if isinstance(test, ast.BoolOp):
        return any(_is_a_setting(part, variables) for part in test.values)
    if isinstance(test, ast.Constant):
        return not test.value
    return not any(isinstance(one, ast.Name) and one.id in variables for one in ast.walk(test))
