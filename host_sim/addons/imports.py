"""Implements `import` for a user's file, on a board, in a trial, a text game or a league.

It looks in the file's lib/, then among the standard modules, then beside the file, and last among
the installed packages. What a class shares only fills in what the student's own places lack.
"""

import functools
import importlib
import importlib.util
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar, NoReturn

from host_sim.addons import drivers, facts, pico_only
from host_sim.common.console import note

_STANDARD = {*sys.stdlib_module_names, *facts.MODULES, *facts.ALIASES}


class Imports:
    """The import system for one run of one file, which its helper files share."""

    _active: ClassVar["Imports | None"] = None

    def __init__(
        self,
        file: Path,
        shared: Sequence[Path],
        python_path: list[str],
        stand_ins: dict[str, ModuleType],
        execute: Callable[[str, dict[str, object]], None],
        on_pico_import: Callable[[str], None],
        on_pico_use: pico_only.OnUse,
        on_passed_over: Callable[[Path], None],
    ) -> None:
        """Set up the imports of `file`. `shared` are its class's folders, nearest first.

        `execute` runs a helper file. Anything that only a Pico has is passed to `on_pico_import`
        when it is imported, and to `on_pico_use` when it is used. `on_passed_over` gets each user's
        file that a standard module's name hides.
        """
        self._file = file
        self._shared = shared
        self._python_path = python_path
        self.stand_ins = stand_ins | {
            "importlib": stand_in(importlib, {"import_module": self.import_module})
        }
        self.execute = execute
        self._on_pico_import = on_pico_import
        self._on_pico_use = on_pico_use
        self._on_passed_over = on_passed_over
        self._standard: set[str] = set()  # the standard modules that have been imported
        self._helpers: dict[str, ModuleType] = {}
        self._registered: dict[str, Any] = {}  # the file and its helpers, keyed by module name
        self._displaced: dict[str, ModuleType] = {}
        self.firmware: Path | None = None  # a folder to take `rps` from, as if it were a helper
        self.on_bytecode: Callable[[Path], None] = lambda file: None  # as an .mpy is imported
        self.withheld: tuple[str, ...] = ()  # modules to treat as if this PC lacked them

    def activate(self) -> None:
        """Put this file and its helpers in sys.modules, and take out those of the last active file.

        pickle and dataclasses look for a class's module there, and a rival may have a helper.py
        too.
        """
        last = Imports._active
        if last is self:
            return
        if last:
            for name in last._registered:
                sys.modules.pop(name, None)
            sys.modules.update(last._displaced)
        sys.meta_path[:] = [*(finder for finder in sys.meta_path if finder is not last), self]
        self._displaced = {
            name: sys.modules[name] for name in self._registered if name in sys.modules
        }
        sys.modules.update(self._registered)
        Imports._active = self

    def add(self, name: str, module: Any) -> None:
        """Register a module of the user's in sys.modules, until another file's imports are
        activated."""
        self.activate()
        if name in sys.modules and name not in self._registered:
            self._displaced[name] = sys.modules[name]
        self._registered[name] = sys.modules[name] = module

    def import_statement(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: object = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        """Carry out an import statement. This is the file's `__import__`."""
        if not level and self.is_a_firmware_module(name, fromlist):
            return __import__(name, fromlist=fromlist)
        module = self.import_module("." * level + name, (globals or {}).get("__package__"))
        if not fromlist:
            return self.import_module(name.partition(".")[0])
        if "*" in fromlist and name in self._helpers:
            fromlist = getattr(module, "__all__", ())
        for part in fromlist:
            if part != "*" and not hasattr(module, part):
                module = self._with_name(module, part)
            if isinstance(getattr(module, part, None), pico_only.Placeholder):
                self._on_pico_import(f"{module.__name__}.{part}")
        return module

    def is_a_firmware_module(self, name: str, fromlist: Sequence[str]) -> bool:
        """Return whether an import asks for a module of the game's, such as rps.glyphs. Many a
        student has an rps.py, which must not hide those."""
        wanted = [name, *(f"{name}.{part}" for part in fromlist or ())]
        return any(one in facts.FIRMWARE and not self._find(one) for one in wanted)

    def _with_name(self, module: ModuleType, part: str) -> ModuleType:
        """Return the module for `from module import part`, once that submodule has been imported,
        or once a placeholder stands for a name that only a Pico has."""
        name = f"{module.__name__}.{part}"
        if part in facts.MODULES.get(module.__name__, ()):
            return stand_in(module, {part: pico_only.Placeholder(name, self._on_pico_use)})
        if hasattr(module, "__path__"):
            try:
                self.import_module(name)
            except ModuleNotFoundError as error:
                if error.name != name:
                    raise
        return module

    def import_module(self, name: str, package: str | None = None) -> ModuleType:
        """Return the module of that name: a helper, a stand-in, a placeholder or the PC's own."""
        name = importlib.util.resolve_name(name, package)
        top = name.partition(".")[0]
        self.activate()
        if name in self._helpers:
            return self._helpers[name]
        if self.find_helper(top):
            return self._load_helper(name)
        name = facts.ALIASES.get(name, name)
        if name in self.stand_ins:
            return self.stand_ins[name]
        pico_has_it = name in (*facts.MODULES, *facts.W_MODULES)
        if name in self.withheld or (pico_has_it and not importlib.util.find_spec(name)):
            self._on_pico_import(name)
            return pico_only.module(name, self._on_pico_use)
        try:
            return importlib.import_module(name)
        except ModuleNotFoundError as error:
            if error.name == top and (advice := self._naming_advice(top)):
                raise ModuleNotFoundError(f"{error}: {advice}") from None
            raise

    def _naming_advice(self, name: str) -> str:
        return drivers.naming_advice(name, drivers.lib_folders(self._file, self._shared))

    def find_helper(self, name: str) -> Path | None:
        """Return the user's own file or folder that `import name` means, or None if it means
        none."""
        if name == "rps" and self.firmware:
            return self.firmware
        if name in self._standard:
            return None
        if driver := self.driver(name):
            return driver
        if name in _STANDARD:
            self._standard.add(name)
            for folder in (*drivers.lib_folders(self._file), self._file.parent):
                if file := self._module_file_in(folder, name):
                    self._on_passed_over(file)
            return None
        if beside := self._module_file_in(self._file.parent, name):
            return beside
        # As under Python, an installed package comes before a namespace package. It also comes
        # before a folder that the file has put on sys.path.
        installed = PathFinder.find_spec(name, self._python_path)
        return None if installed and installed.origin else self._find(name)

    def _module_file_in(self, folder: Path, name: str) -> Path | None:
        """Return the folder's NAME/__init__.py or NAME.py, unless that is the importing file."""
        files = [place for place in _places(folder, name) if os.path.isfile(place)]
        return files[0] if files and files[0] != self._file else None

    def driver(self, name: str) -> Path | None:
        """Return the file or folder that `import name` means, if it is in a lib/ folder."""
        return drivers.find(name, drivers.lib_folders(self._file, self._lenders(name)))

    def _lenders(self, name: str) -> list[Path]:
        """Return the nearest shared folder that has that module, in a list. The list is empty if
        none has it, or if one of the student's own places has."""
        top = name.partition(".")[0]
        own = [*drivers.lib_folders(self._file), self._file.parent, *self._added_to_path()]
        if not self._shared or _has_module(own, top):
            return []
        return [one for one in self._shared if _has_module([one / "lib", one], top)][:1]

    def _added_to_path(self) -> list[Path]:
        """Return the folders that the user's code has put on sys.path."""
        return [Path(os.path.abspath(one)) for one in sys.path if one not in self._python_path]

    def _find(self, name: str) -> Path | None:
        """Return the user's file or folder for that module, whether or not its name is standard."""
        own = self._file.parent
        # A rival may add a folder of the same name, so what lies near the file must be loaded as
        # its helper. Python's own import would share it between the two.
        near = [
            one for one in self._added_to_path() if one.is_relative_to(own) or one in own.parents
        ]
        folders = self._lenders(name) or [own, *near]
        places = [place for folder in folders for place in _places(folder, name)]
        return self.driver(name) or next(filter(_is_importable, places), None)

    def _load_helper(self, name: str) -> ModuleType:
        """Import a module or a package of the user's. An `.mpy` file gets a placeholder."""
        package, _, last = name.rpartition(".")
        parent = self.import_module(package) if package else None
        if not (found := self._find(name)):
            raise ModuleNotFoundError(f"No module named '{name}'", name=name)
        if found.suffix == ".mpy":  # bytecode, which a PC can't run
            self.on_bytecode(found)
            return pico_only.module(name, self._on_pico_use)
        module = importlib.util.module_from_spec(self._spec(name, found))
        if found.is_dir() and (advice := self._naming_advice(name)):
            vars(module)["__getattr__"] = functools.partial(_explain_missing_name, advice)
        self._run_helper(module)
        if parent:
            setattr(parent, last, module)
        return module

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        """Find a helper for Python's own import system, which asks here last of all. A library such
        as pickle needs that."""
        return self._spec(name, found) if (found := self.find_helper(name)) else None

    def _spec(self, name: str, found: Path) -> ModuleSpec:
        loader = SourceFileLoader(name, str(found))
        vars(loader).update(exec_module=self._run_helper)
        spec = ModuleSpec(name, loader, origin=str(found))
        if found.is_dir() or found.name == "__init__.py":
            spec.submodule_search_locations = [str(found if found.is_dir() else found.parent)]
        return spec

    def _run_helper(self, module: ModuleType) -> None:
        """Run a helper's file in its module, and remember the module unless that fails."""
        name = module.__name__
        self._helpers[name] = module
        if name.partition(".")[0] not in (*_STANDARD, "rps"):  # this program needs the real ones
            self.add(name, module)
        try:
            if os.path.isfile(file := vars(module)["__spec__"].origin):
                self.execute(file, vars(module))
        except BaseException:
            del self._helpers[name]
            raise


def _places(folder: Path, name: str) -> list[Path]:
    """Return the paths at which a folder could hold that module, in the order in which Python
    looks."""
    place = folder.joinpath(*name.split("."))
    return [place / "__init__.py", place.with_name(place.name + ".py"), place]


def _explain_missing_name(advice: str, name: str) -> NoReturn:
    """Raise AttributeError for a name that a package lacks, with that advice."""
    raise AttributeError(f"there is no {name}, since {advice}")


def _is_importable(place: Path) -> bool:
    return os.path.isfile(place) if place.suffix == ".py" else os.path.isdir(place)


def _has_module(folders: list[Path], name: str) -> bool:
    """Return whether a folder has a module of that name, or a package with some code in it."""
    files = [folder / f"{name}{ending}" for folder in folders for ending in (".py", ".mpy")]
    packages = [folder / name for folder in folders if os.path.isdir(folder / name)]
    return any(map(os.path.isfile, files)) or any(any(one.rglob("*.*py")) for one in packages)


def note_passed_over(file: Path) -> None:
    """Warn that a standard module is imported in place of the user's file of that name."""
    name = file.parent.name if file.name == "__init__.py" else file.stem
    remedy = "rename it" if name in drivers.BUILT_IN else "rename it, or move it into a folder lib/"
    note(f"'import {name}' gives the standard module, and never {file}: to import that, {remedy}")


def stand_in(real: ModuleType, replacements: Mapping[str, object]) -> ModuleType:
    """Return a module that has the `replacements`, and otherwise what the `real` one has."""

    def from_real_module(wanted: str) -> object:
        if wanted == "__all__":
            return [*(name for name in dir(real) if name[0] != "_"), *replacements]
        if not hasattr(real, wanted) and wanted in facts.MODULES.get(real.__name__, ()):
            raise AttributeError(f"{real.__name__}.{wanted} exists only on a Pico")
        return getattr(real, wanted)

    module = ModuleType(real.__name__)
    vars(module).update(replacements, __getattr__=from_real_module)
    return module
