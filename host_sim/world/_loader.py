"""Runs a user's file with an `import` and an `open` of its own. No real module is patched."""

import __future__

import ast
import builtins
import importlib
import importlib.machinery
import importlib.util
import os
import random
import sys
import traceback
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from host_sim.sim.mock import Clock, Gpio
from host_sim.sim.simulator import Simulator
from host_sim.world import _clock, _machine, _pico, _yields
from host_sim.world._files import Files
from rps.strategy import NonsenseError

NAME = "addon"  # each file's __name__, as on a Pico
_NO_ANNOTATIONS = __future__.annotations.compiler_flag  # a Pico never works them out


def running(frame: FrameType | None) -> tuple[str, int] | None:
    """The user's file and its line, if one is running in that frame or has led to it."""
    for one, line in traceback.walk_stack(frame):
        if one.f_globals.get("__name__") == NAME:
            return one.f_code.co_filename, line or 0
    return None


class World:
    """Where files are run. Make it before any of them is, since it settles what paths mean."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._here = os.getcwd()
        self._python_path = list(sys.path)
        self._board_folder: str | None = None
        self._dice: dict[str, random.Random] = {}
        self._time = _clock.names(None)
        self._machine = _machine.names(Gpio(Clock()), {})

    def join(self, sim: Simulator, folder: str) -> None:
        """From now on, files get that board's clock, pins and folder."""
        self._board_folder = os.path.join(self._here, folder)
        self._time = _clock.names(sim)
        self._machine = _machine.names(sim.gpio, sim.board.pins)

    def run(self, path: str, names: dict[str, object]) -> None:
        """Run a file afresh, and leave what it defines in `names`."""
        holder = _Holder()
        holder.__dict__ = names
        sys.modules[NAME] = holder  # type: ignore[assignment]  # dataclasses looks for it there
        names["__name__"] = NAME
        self._execute(path, names, self._builtins(Imports(self, path)))

    def _execute(self, path: str, names: dict[str, object], given: dict[str, object]) -> None:
        file = os.path.join(self._here, path)
        source = Path(file).read_bytes()
        if b"\0" in source:
            raise NonsenseError("this is not UTF-8 text: save it as UTF-8, and not as UTF-16")
        tree = self._prepare(ast.parse(source, path), path)
        names.update(__file__=file, __builtins__=given)
        exec(compile(tree, path, "exec", _NO_ANNOTATIONS, dont_inherit=True), names)

    def _prepare(self, tree: ast.Module, path: str) -> ast.Module:
        _yields.watch(tree)
        return tree

    def _builtins(self, imports: "Imports") -> dict[str, object]:
        imports.given = vars(builtins) | {
            "__import__": imports.statement,
            "open": imports.files.open,
            _yields.HOOK: self._unyielded,
            # The Pico's compiler knows these two without an import.
            "const": _same,
            "micropython": imports.module("micropython"),
        }
        return imports.given

    def _unyielded(self, function: Callable[..., object]) -> Callable[..., object]:
        if advice := _yields.advice(function):
            raise NonsenseError(advice)
        return function


class Imports:
    """The modules that one run of one file sees. Its helper files see the same."""

    def __init__(self, world: World, path: str) -> None:
        self._world = world
        self.files = Files(world._board_folder, world._here)
        self.given: dict[str, object] = {}
        self._beside = Path(world._here, path).parent

        if path not in world._dice:
            world._dice[path] = random.Random(f"{world._seed} {len(world._dice)}")
        dice = world._dice[path]
        os_path = _stand_in("os.path", os.path, self.files.path_names())
        self._modules = {
            "random": _stand_in(
                "random", random, {name: getattr(dice, name) for name in _DICE_NAMES}
            ),
            "time": _stand_in("time", sys.modules["time"], world._time),
            "os": _stand_in("os", os, self.files.os_names() | {"path": os_path}),
            "os.path": os_path,
            "machine": _stand_in("machine", None, world._machine),
            "micropython": _stand_in("micropython", None, dict.fromkeys(_HINTS_TO_A_PICO, _same)),
            "importlib": _stand_in("importlib", importlib, {"import_module": self.module}),
        }

    def statement(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: object = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        """What an import statement calls."""
        module = self.module("." * level + name, (globals or {}).get("__package__"))
        for part in fromlist or ():
            if hasattr(module, "__path__") and part != "*" and not hasattr(module, part):
                try:
                    self.module(f"{module.__name__}.{part}")
                except ModuleNotFoundError as error:
                    if error.name != f"{module.__name__}.{part}":
                        raise
        return module if fromlist else self.module(name.partition(".")[0])

    def module(self, name: str, package: str | None = None) -> ModuleType:
        name = importlib.util.resolve_name(_pico.ALIASES.get(name, name), package)
        top = name.partition(".")[0]
        if name in self._modules:
            return self._modules[name]
        if self.helper(top):
            return self._load_helper(name)
        if top in (*_pico.MODULES, *_pico.W_MODULES) and not importlib.util.find_spec(top):
            raise _pico.OnlyOnAPicoError(top)
        return importlib.import_module(name)

    def helper(self, name: str) -> Path | None:
        """The file or folder of that name beside the user's, unless Python has such a module."""
        if name in sys.stdlib_module_names or name == "rps":
            return None
        found = _find(self._beside / name)
        installed = importlib.machinery.PathFinder.find_spec
        spec = found and installed(name, self._world._python_path)
        return None if spec and spec.origin and Path(spec.origin) != found else found

    def _load_helper(self, name: str) -> ModuleType:
        package, _, last = name.rpartition(".")
        parent = self.module(package) if package else None
        place = self._beside.joinpath(*name.split("."))
        if not (found := _find(place)):
            raise ModuleNotFoundError(f"No module named '{name}'", name=name)
        module = self._modules[name] = ModuleType(name)
        module.__package__ = package
        if found.is_relative_to(place):
            module.__package__, module.__path__ = name, [str(place)]
        # dataclasses looks for a class's module here. The next player's helper may replace it.
        sys.modules[name] = module
        try:
            if found.is_file():
                self._world._execute(str(found), vars(module), self.given)
        except BaseException:
            del self._modules[name]
            raise
        finally:
            sys.modules.pop(name, None)
        if parent:
            setattr(parent, last, module)
        return module


class _Holder:
    """Stands for a module, whose names are its attributes."""


_DICE_NAMES = [name for name in random.__all__ if hasattr(random.Random, name)]
_HINTS_TO_A_PICO = ("const", "native", "viper")


def _same(thing: object) -> object:
    return thing


def _find(place: Path) -> Path | None:
    choices = (place / "__init__.py", place.with_name(place.name + ".py"), place)
    return next((path for path in choices if path.exists()), None)


def _stand_in(name: str, real: ModuleType | None, ours: Mapping[str, object]) -> ModuleType:
    """A module with `ours` in it, and otherwise what the PC's has."""

    def missing(wanted: str) -> object:
        if hasattr(real, wanted) and real:
            return getattr(real, wanted)
        if wanted in _pico.MODULES.get(name, ()):
            raise _pico.OnlyOnAPicoError(f"{name}.{wanted}")
        raise AttributeError(f"module '{name}' has no attribute '{wanted}'")

    module = ModuleType(name)
    public = [one for one in dir(real) if one[0] != "_"] if real else []
    vars(module).update(ours, __getattr__=missing, __all__=[*public, *ours])
    return module
