"""Holds a running file to what a Pico's MicroPython has.

The file is rewritten so that each attribute, slice and call passes a hook here first. Where it
is ready for the Pico's error, that error is raised. Elsewhere the lack is noted, and the PC's
own thing is used, so that one run finds every lack.
"""

import ast
import builtins
import collections
import functools
import sys
import traceback
import types
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import rps
from host_sim.check import _advice
from host_sim.sim.mock import Clock, Gpio
from host_sim.sim.simulator import Simulator
from host_sim.world import World, _machine, _pico, _yields
from host_sim.world._loader import Imports

DEEPEST_CALLS = 27  # even at the top of main.py, a Pico's stack holds no more
_FIRMWARE = {f"rps.{path.stem}" for path in Path(rps.__path__[0]).iterdir()} - {"rps.protocols"}
_IMPLEMENTATION = types.SimpleNamespace(name="micropython", version=(*_pico.VERSION, ""))

Tell = Callable[[int | None, str, bool], None]  # a line, a cause, and whether that is fatal


def has_module(name: str) -> bool:
    firmware = name == "rps" or ".".join(name.split(".")[:2]) in _FIRMWARE
    return firmware or name in _pico.MODULES or name in _pico.ALIASES


class PicoWorld(World):
    def __init__(self, path: str, tell: Tell) -> None:
        super().__init__(1)
        self._path = path
        self._tell = tell
        self._starred: list[types.ModuleType] = []
        self._guards: list[tuple[range, set[str]]] = []  # each try's lines, and what it catches

    def join(self, sim: Simulator, folder: str) -> None:
        super().join(sim, folder)
        self._machine = _machine.names(Gpio(Clock()), {})  # which pins are free is not known here

    def _prepare(self, tree: ast.Module, path: str) -> ast.Module:
        tree = super()._prepare(tree, path)
        if path != self._path:
            return tree
        self._guards = [_guard(node) for node in ast.walk(tree) if isinstance(node, ast.Try)]
        return ast.fix_missing_locations(_Hooks().visit(tree))  # type: ignore[no-any-return]

    def _builtins(self, imports: Imports) -> dict[str, object]:
        given = super()._builtins(imports) | {
            "__import__": functools.partial(self._import, imports),
            "hasattr": lambda thing, name: not _lacking(thing, name) and _has(thing, name),
            "getattr": self._getattr,
            "__attribute__": self._attribute,
            "__settable__": self._settable,
            "__stepped__": self._stepped,
            "__called__": self._called,
            "__entered__": self._entered,
        }
        kept = (*_pico.MODULES["builtins"], "const", "micropython")
        names = _Builtins({name: given[name] for name in given if name[0] == "_" or name in kept})
        names.missing = self._builtin
        return names

    def _lines(self) -> list[int]:
        """The lines of the file that are running now, innermost first."""
        stack = traceback.walk_stack(sys._getframe())
        return [line for frame, line in stack if frame.f_code.co_filename == self._path]

    def _refuse(self, error: type[Exception], cause: str) -> None:
        lines = self._lines()
        kinds = {kind.__name__ for kind in error.__mro__}
        if any(caught & kinds and line in body for body, caught in self._guards for line in lines):
            raise error(cause)
        self._tell(lines[0] if lines else None, cause, True)

    def _import(
        self,
        imports: Imports,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: object = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> object:
        if has_module(name):
            pass
        elif name in _pico.W_MODULES:
            self._tell(self._lines()[0], f"only a Pico W or Pico 2 W has {name}", False)
        elif imports.helper(name.partition(".")[0]):
            why = f"won't run on a Pico, where an add-on is one file: copy in what {name} has"
            self._refuse(ImportError, why)
        else:
            self._refuse(ImportError, _advice.lacks(name))
        module = imports.statement(name, globals, locals, fromlist, level)
        if "*" in (fromlist or ()) and module.__name__ in _pico.MODULES:
            self._starred.append(module)  # its names are looked up as they are used
            return types.ModuleType(name)
        for part in fromlist or ():
            if lack := _lacking(module, part):
                self._refuse(ImportError, _advice.lacks(lack))
        return module

    def _builtin(self, name: str) -> object:
        for module in reversed(self._starred):
            if _has(module, name):
                return self._getattr(module, name)
        if name in _pico.MODULES["builtins"]:
            raise _pico.OnlyOnAPicoError(name)
        thing = vars(builtins)[name]
        self._refuse(NameError, _advice.lacks(name))
        return thing

    def _attribute(self, thing: Any, name: str) -> Any:
        if thing is sys and name in ("implementation", "platform"):
            return types.SimpleNamespace(implementation=_IMPLEMENTATION, platform="rp2")
        if lack := _lacking(thing, name):
            self._refuse(AttributeError, _advice.lacks(lack))
        elif isinstance(thing, types.ModuleType) and _has(thing, name) and not hasattr(thing, name):
            raise _pico.OnlyOnAPicoError(f"{thing.__name__}.{name}")
        return thing

    def _getattr(self, thing: object, name: str, *default: object) -> object:
        if default and _lacking(thing, name):
            return default[0]
        return getattr(self._attribute(thing, name), name, *default)

    def _settable(self, thing: object) -> object:
        if isinstance(thing, types.FunctionType):
            why = "won't run on a Pico, whose functions take no attributes: use a global variable"
            self._refuse(AttributeError, why)
        return thing

    def _stepped(self, thing: object) -> object:
        if isinstance(thing, str | tuple | bytes | bytearray):
            why = f"won't run on a Pico, which can't slice a {type(thing).__name__} with a step"
            self._refuse(NotImplementedError, why + ": use list(...) first, or reversed")
        return thing

    def _called(self, function: object, arguments: int, *keywords: str) -> object:
        name = getattr(function, "__name__", "")
        if function is collections.deque and arguments < 2:
            why = "won't run on a Pico, whose deque needs both arguments: use deque((), 10)"
            self._refuse(TypeError, why)
        elif name and getattr(function, "__module__", None) in (None, "builtins", "json"):
            for keyword in keywords:
                if f"{name} {keyword}" in _pico.REFUSED_KEYWORDS:
                    why = f"won't run on a Pico, whose {name} takes no {keyword}=: leave that out"
                    self._refuse(TypeError, why)
        return function

    def _entered(self) -> None:
        if len(self._lines()) == DEEPEST_CALLS + 1:
            self._refuse(RuntimeError, "won't run on a Pico: calls nest too deep, so use a loop")

    def _unyielded(self, function: Callable[..., object]) -> Callable[..., object]:
        if advice := _yields.advice(function):
            self._tell(self._lines()[0], advice, False)  # a Pico carries on
        return function


class _Builtins(dict[str, object]):
    missing: Callable[[str], object]

    def __missing__(self, name: str) -> object:
        return self.missing(name)


def _has(thing: object, name: str) -> bool:
    if isinstance(thing, types.ModuleType) and name in _pico.MODULES.get(thing.__name__, ()):
        return True
    return hasattr(thing, name)


def _lacking(thing: object, name: str) -> str:
    """The full name, such as `str.title`, if a PC has that attribute and a Pico doesn't."""
    if name[0] in "_*" or name in ("native", "viper"):  # which the compiler deals with
        return ""
    if isinstance(thing, types.ModuleType):
        known = _pico.MODULES.get(thing.__name__, [name])
        return f"{thing.__name__}.{name}" if name not in known and hasattr(thing, name) else ""
    kinds = (thing if isinstance(thing, type) else type(thing)).__mro__
    owner = next((kind for kind in kinds if name in vars(kind)), object)
    built_in = owner.__module__ in ("builtins", "collections")
    if built_in and name not in _pico.TYPES.get(owner.__name__, [name]):
        return f"{owner.__name__}.{name}"
    return ""


def _guard(node: ast.Try) -> tuple[range, set[str]]:
    caught = {
        name.id
        for handler in node.handlers
        for name in ast.walk(handler.type or ast.Name("BaseException"))
        if isinstance(name, ast.Name)
    }
    return range(node.body[0].lineno, (node.body[-1].end_lineno or 0) + 1), caught


def _hook(name: str, *values: ast.expr | str | int) -> ast.Call:
    given = [one if isinstance(one, ast.expr) else ast.Constant(one) for one in values]
    call = ast.Call(ast.Name(name, ast.Load()), given, [])
    return ast.copy_location(call, given[0]) if given else call


class _Hooks(ast.NodeTransformer):
    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Store):
            node.value = _hook("__settable__", node.value)
        else:
            node.value = _hook("__attribute__", node.value, node.attr)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        step = getattr(node.slice, "step", None)
        if isinstance(step, ast.UnaryOp | ast.Constant) and ast.unparse(step) not in ("1", "None"):
            node.value = _hook("__stepped__", node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        plain = not any(isinstance(one, ast.Starred) for one in node.args)
        suspect = node.keywords or ast.unparse(node.func).endswith("deque")
        self.generic_visit(node)
        if plain and suspect:
            keywords = [keyword.arg or "" for keyword in node.keywords]
            node.func = _hook("__called__", node.func, len(node.args), *keywords)
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        calls = [one.func for one in ast.walk(node) if isinstance(one, ast.Call)]
        recursive = any(ast.unparse(call).rpartition(".")[2] == node.name for call in calls)
        self.generic_visit(node)
        if recursive:
            node.body.insert(0, ast.copy_location(ast.Expr(_hook("__entered__")), node))
        return node

    def visit_Match(self, node: ast.Match) -> ast.AST:
        return node  # a pattern must stay as it is, and the compiler has refused it anyway
