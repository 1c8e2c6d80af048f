"""Lets a PC load edited firmware in which a file of `rps` imports a module that only a Pico has.

Every command needs `rps`, if only for its tables. So such a file gets a dummy module, which takes
any call and does nothing. Using a dummy's value raises an error that says why. The firmware's trial
needs no dummies, since it runs the files with mocks.

This file is loaded while a student's ast.py in the current folder could still hide Python's. So its
top imports only modules that Python has loaded already.
"""

import builtins
import sys
import time
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType, SimpleNamespace

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

MODULE_BY_FILE: dict[str, str] = {}  # for each file that has got a dummy, its name
_FOR_THE_COMPILER = dict.fromkeys(("const", "native", "viper"), lambda thing: thing)


def install() -> None:
    """Install the import hook that gives the files of `rps` their dummies."""
    sys.meta_path.insert(0, _Loader)


class _Loader(SourceFileLoader):
    """An import hook that loads the files of `rps` as Python does, but gives them `_import`."""

    @classmethod
    def find_spec(
        cls, name: str, path: "Sequence[str] | None", _: object = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith("rps.") else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = cls(name, spec.loader.path)
        return spec

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = vars(builtins) | {
            "__import__": _import,
            # The Pico's compiler knows these two without an import.
            "const": _FOR_THE_COMPILER["const"],
            "micropython": SimpleNamespace(**_FOR_THE_COMPILER),
        }
        super().exec_module(module)


def _import(name: str, *rest: "Any", **keywords: "Any") -> ModuleType:
    """Import a module for a file of `rps`. For one that only a Pico has, return a dummy."""
    from host_sim.addons import facts, pico_only

    module, importer = facts.ALIASES.get(name, name), sys._getframe(1).f_code.co_filename
    on_a_pc = module in sys.stdlib_module_names and module != "time"
    if (
        on_a_pc
        or module not in (*facts.MODULES, *facts.W_MODULES)
        or _catches_import_error(importer)
    ):
        return __import__(module, *rest, **keywords)
    if module != "micropython":
        MODULE_BY_FILE[importer] = name
    real = {"time": vars(time), "micropython": _FOR_THE_COMPILER}.get(module, {})
    return pico_only.module(module, lambda name, given: None, **real)


def _catches_import_error(importer: str) -> bool:
    """Return whether the importing file catches ImportError itself, and so needs no dummy."""
    import ast

    from host_sim.addons import try_blocks

    with open(importer, "rb") as file:
        tries = try_blocks.find(ast.parse(file.read()))
    return try_blocks.would_catch(ImportError, lambda running: tries if running == importer else [])
