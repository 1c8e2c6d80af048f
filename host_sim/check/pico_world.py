"""Runs a file with only what a Pico's MicroPython has, and reports whatever else it uses.

Each of the file's attributes, slices and calls passes a hook here first. If the file would catch
the Pico's exception, that is raised. Otherwise the use is reported and the PC's version goes ahead,
so that one run finds everything that is missing.
"""

import ast
import builtins
import collections
import contextlib
import functools
import importlib
import os
import sys
import traceback
import types
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from host_sim.addons import drivers, facts, machine, pico_only, streams
from host_sim.addons.files import Files, Overlay
from host_sim.addons.imports import Imports
from host_sim.addons.world import World
from host_sim.check import advice, hooks, limits, line_coverage, syntax
from host_sim.check.report import Kind, PinUse, Report
from host_sim.check.undefined import VIPER_TYPES
from host_sim.common import blame
from host_sim.sim.mock import Clock, Gpio
from host_sim.sim.simulator import Simulator
from rps.strategy import NonsenseError

DEEPEST_CALLS = 27  # even at the top of main.py, a Pico's stack holds no more
_PICOS_SYS = {
    "implementation": types.SimpleNamespace(name="micropython", version=(*facts.VERSION, "")),
    "platform": facts.PLATFORM,
}
# A PC has these too, but its answers say nothing of a Pico's.
_PICOS_OWN_MODULES = ("platform", *(set(facts.W_MODULES) - set(facts.MODULES)))
_PICOS_OWN_NAMES = ("os.uname", "os.statvfs", "sys.version", "sys.version_info", "sys.maxsize")
_TAKEN_BY_PLACE = ("start", "ndigits", "base", "sep", "maxsplit", "encoding")
_SETTABLE_IN_SYS = ("path", "ps1", "ps2")


def has_module(name: str) -> bool:
    """Return whether a Pico with the game on it has that module."""
    firmware = name == "rps" or ".".join(name.split(".")[:2]) in facts.FIRMWARE
    return firmware or name in facts.MODULES or name in facts.ALIASES


class PicoWorld(World):
    """A world that adds to a report whatever a file uses and a Pico lacks."""

    def __init__(
        self,
        path: str,
        scratch: str,
        report: Report,
        stop_early: Callable[[str], None],
        shared: Sequence[str] = (),
    ) -> None:
        """Make the world for `path`, which is in the current folder. Its changes land in `scratch`.

        `stop_early` is called, with the reason, once nothing more can be known for sure.
        """
        super().__init__(1, report.add_passed_over, shared)
        self._path, self._full_path = path, Path(self.here, path)
        self.libs = drivers.lib_folders(self._full_path, self.shared)
        self._lib_prefixes = tuple(f"{lib}{os.sep}" for lib in self.libs)
        self._scratch = scratch
        self._report = report
        self._stop_early = stop_early
        self.ran: set[line_coverage.Start] = set()  # the statements of its functions
        self.on_pin: Callable[[], None] = lambda: None
        self._placeholders = {
            name: pico_only.module(name, self.on_pico_use) for name in _PICOS_OWN_MODULES
        }
        self._star_imports: list[types.ModuleType] = []

    def attach_to(self, sim: Simulator, folder: str) -> None:
        super().attach_to(sim, folder)
        # The board is not known here, so all pins are free, and each use is noted.
        self.use_pins(Gpio(Clock()))

    def run(self, path: str, names: dict[str, object]) -> None:
        """Run a file, after dropping all timers. A trial loads a file so often that they would pile
        up."""
        self.scheduler.alarms.clear()
        super().run(path, names)

    def imports_for(self, path: str) -> Imports:
        imports = super().imports_for(path)
        imports.on_bytecode = self._on_bytecode
        return imports

    def _on_bytecode(self, driver: Path) -> None:
        """Report an imported .mpy file that no Pico loads. With any other, stop early: a PC can't
        run it."""
        if why := syntax.bytecode_fault(driver, self.libs):
            self.refuse(ValueError, why)
        self._stop_early(
            f"line {self._running_line()} imports {driver.name}, which only a Pico can run"
        )

    def new_files(self, others: list[str]) -> Files:
        """Return a path mapping that writes to a scratch folder, and checks each read."""
        return Overlay(self._scratch, others, self._on_read)

    def _on_read(self, name: str, found: str) -> None:
        """Report a file that the add-on opens as `name`, if a Pico would not have it. `found` is
        its path on the PC."""
        if found.startswith(self._lib_prefixes):
            if found.endswith(".py"):
                why = f"won't run on a Pico, which gets {name} as bytecode: "
                self.refuse(FileNotFoundError, why + "import it, or give it another ending")
        elif not os.path.samefile(found, self._full_path):
            base = os.path.basename(found)
            why = f"won't run on a Pico, which is never sent {name}: move it into lib/, and "
            self.refuse(
                FileNotFoundError,
                why + ("import it" if base.endswith(".py") else f"open lib/{base}"),
            )

    def in_board_folder(self) -> contextlib.AbstractContextManager[None]:
        """Return a context that does nothing. A trial stays in its file's folder, so that any
        library finds what lies there."""
        return contextlib.nullcontext()

    def is_checked(self, path: str) -> bool:
        """Return whether that file must keep to what a Pico has, as the add-on and its drivers
        must.

        A helper beside the add-on need not, since it is never sent to a Pico.
        """
        return path == self._path or path.startswith(self._lib_prefixes)

    def compile(self, tree: ast.Module, path: str) -> types.CodeType:
        if path == self._path:
            line_coverage.add_hooks(tree)
        if self.is_checked(path):
            tree = hooks.add_hooks(tree)
        return super().compile(tree, path)

    def stand_ins_for(self, path: str, files: Files) -> dict[str, types.ModuleType]:
        modules = super().stand_ins_for(path, files)
        for module in limits.MODULES:
            functions = vars(modules[module])
            for name in functions.keys() & facts.MODULES[module]:
                functions[name] = self._with_pico_limits(f"{module}.{name}", functions[name])
        return modules | self._placeholders

    def _with_pico_limits(self, name: str, function: Callable[..., Any]) -> Callable[..., object]:
        """Wrap a function, so that arguments which a Pico would refuse are reported."""

        def call(*args: object, **keywords: object) -> object:
            if refusal := limits.refusal(name, args, keywords):
                self.refuse(refusal.error, f"won't run on a Pico, whose {name} {refusal.why}")
            result = function(*args, **keywords)
            return tuple(result) if name in limits.GIVE_PLAIN_TUPLES else result

        return call

    def builtins_for(self, imports: Imports, files: Files) -> dict[str, object]:
        given = super().builtins_for(imports, files) | {
            "__import__": functools.partial(self._import, imports),
            "hasattr": lambda thing, name: (
                not _missing_name(thing, name) and _has_attribute(thing, name)
            ),
            "getattr": self._getattr,
            "print": print,
            "__attribute__": self._attribute,
            "__settable__": self._settable,
            "__stepped__": self._stepped,
            "__called__": self._called,
            "__entered__": self._entered,
            line_coverage.HOOK: self.ran.add,
        }
        kept = (*facts.MODULES["builtins"], "const", "micropython")
        names = _Builtins({name: given[name] for name in given if name[0] == "_" or name in kept})
        names.missing = self._missing_builtin
        return names

    def _running_lines(self) -> Iterator[int]:
        """Yield the add-on's lines that are on the stack, innermost first."""
        stack = traceback.walk_stack(sys._getframe())
        return (line for frame, line in stack if frame.f_code.co_filename == self._path)

    def _running_line(self) -> int | None:
        return next(self._running_lines(), None)

    def refuse(self, error: type[Exception], cause: str) -> None:
        """Raise `error` if the running code would catch it. Otherwise report the cause, and go
        on."""
        if self.would_catch(error):
            raise error(cause)
        stack = traceback.walk_stack(sys._getframe())
        places = ((frame.f_code.co_filename, line) for frame, line in stack)
        file, line = next((place for place in places if self.is_checked(place[0])), (self._path, 0))
        if file != self._path:
            cause = f"its driver {blame.located(Path(file).name, line, cause)}"
        self._report.add(Kind.PICO_LACKS, self._running_line(), cause)

    def on_pico_import(self, name: str) -> None:
        """Do nothing, since on a Pico that import works, even inside a `try`."""

    def on_pico_use(self, name: str, given: dict[int | str, object]) -> None:
        """Mark the file as not fully checked, since it uses something that only a Pico has. Record
        any pins that it passes to that.

        From here on the file may do what it never would on a Pico. It still runs, since it may yet
        show which pins it takes.
        """
        for pin in machine.pins_among(given):
            self.claim_pin(pin, machine.LENDS)
        self._stop_early(f"line {self._running_line()} uses {name}, which only a Pico has")

    def claim_pin(self, pin: int, use: str) -> None:
        """Record the use of a pin in the report."""
        if not any(one.pin == pin and one.use == use for one in self._report.pins):
            self._report.pins.append(PinUse(pin, use, self._running_line()))
            self.on_pin()

    def _import(
        self,
        imports: Imports,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: object = None,
        fromlist: Sequence[str] = (),
        level: int = 0,
    ) -> object:
        """Carry out an import statement, and report any module or name that a Pico lacks."""
        if fromlist == []:  # only Python's own C code passes a list, as for a warning
            return importlib.import_module(name)
        if not level and not imports.is_a_firmware_module(name, fromlist):
            self._check_import(imports, name)
        module = imports.import_statement(name, globals, locals, fromlist, level)
        if not fromlist or module.__name__ not in facts.MODULES:
            return module
        if "*" in fromlist:
            self._star_imports.append(module)  # to report any name from it that a Pico lacks
            fromlist = facts.MODULES[module.__name__]
        parts = types.ModuleType(name)  # with only the names that the statement imports
        for part in fromlist:
            if lack := _missing_name(module, part):
                self.refuse(ImportError, advice.for_missing_name(lack, self.libs))
            if _has_attribute(module, part):
                setattr(parts, part, self._as_on_a_pico(module, part))
        return parts

    def _check_import(self, imports: Imports, name: str) -> None:
        """Report a module that a Pico would not find, or that only a Pico W has."""
        top = name.partition(".")[0]
        own = imports.find_helper(top)
        if own and (own == imports.firmware or imports.driver(top)):
            return
        if own:
            how = "rename it, and move it" if top == "rps" else "move it"  # rps is the game
            why = f"won't run on a Pico, which looks for {name} in lib/: {how} to such a folder"
            self.refuse(ImportError, why)
        elif has_module(name):
            return
        elif name in facts.W_MODULES:
            if not self.would_catch(ImportError):
                self._report.add(Kind.W_ONLY, self._running_line(), advice.w_only(name))
        else:
            self.refuse(ImportError, advice.for_missing_module(name, self.libs))

    def _as_on_a_pico(self, module: types.ModuleType, part: str) -> object:
        """Return a module's attribute, or a Pico's value or a placeholder where the PC's would
        mislead."""
        name = f"{module.__name__}.{part}"
        if module.__name__ == "sys" and part in _PICOS_SYS:
            return _PICOS_SYS[part]
        if name in _PICOS_OWN_NAMES or not hasattr(module, part):
            return pico_only.Placeholder(name, self.on_pico_use)
        return getattr(module, part)

    def _missing_builtin(self, name: str) -> object:
        """Return the value of a global name that the file has not defined, and report it if a Pico
        lacks it."""
        for module in reversed(self._star_imports):
            if hasattr(module, name):
                return self._getattr(module, name)
        if name in facts.MODULES["builtins"] or name in VIPER_TYPES:
            return pico_only.Placeholder(name, self.on_pico_use)
        thing = sys.exit if name in ("exit", "quit") else vars(builtins)[name]
        self.refuse(NameError, advice.for_missing_name(name, []))
        return thing

    def _attribute(self, thing: Any, name: str) -> Any:
        """Report an attribute that a Pico lacks, and return the object to take it from.

        That is `thing` itself, unless it is a module.
        """
        if lack := _missing_name(thing, name):
            self.refuse(AttributeError, advice.for_missing_name(lack, self.libs))
        elif isinstance(thing, types.ModuleType) and _has_attribute(thing, name):
            return types.SimpleNamespace(**{name: self._as_on_a_pico(thing, name)})
        return thing

    def _getattr(self, thing: object, name: str, *default: object) -> object:
        """Do what getattr does on a Pico."""
        if default and _missing_name(thing, name):
            return default[0]
        return getattr(self._attribute(thing, name), name, *default)

    def _settable(self, thing: object, name: str) -> object:
        """Report an attribute that a Pico would not let the file set, and return the object."""
        if isinstance(thing, streams.Sys) and name not in _SETTABLE_IN_SYS:
            self.refuse(AttributeError, f"won't run on a Pico, whose sys.{name} can't be set")
        if isinstance(thing, types.FunctionType):
            why = "won't run on a Pico, whose functions take no attributes: use a global variable"
            self.refuse(AttributeError, why)
        return thing

    def _stepped(self, thing: object) -> object:
        """Report a slice with a step, if a Pico has none for that type, and return the object."""
        if isinstance(thing, str | tuple | bytes | bytearray):
            why = f"won't run on a Pico, which can't slice a {type(thing).__name__} with a step"
            self.refuse(NotImplementedError, why + ": use list(...) first, or reversed")
        return thing

    def _called(self, function: object, arguments: int, *keywords: str) -> object:
        """Report arguments that a Pico's version of a function refuses, and return the function."""
        name = getattr(function, "__name__", "")
        if function is collections.deque and arguments < 2:
            why = "won't run on a Pico, whose deque needs both arguments: use deque((), 10)"
            self.refuse(TypeError, why)
        elif name and getattr(function, "__module__", None) in (None, "builtins", "json"):
            for keyword in keywords:
                if f"{name} {keyword}" in facts.REFUSED_KEYWORDS:
                    how = "leave that out"
                    if keyword in _TAKEN_BY_PLACE:
                        how = "give its arguments in order, without their names"
                    why = f"won't run on a Pico, whose {name} takes no {keyword}=: {how}"
                    self.refuse(TypeError, why)
        return function

    def _entered(self) -> None:
        """Report calls that nest deeper than a Pico's stack allows."""
        if len(list(self._running_lines())) == DEEPEST_CALLS + 1:
            self.refuse(RuntimeError, "won't run on a Pico: calls nest too deep, so use a loop")

    def check_for_missing_yield(self, function: Callable[..., object]) -> Callable[..., object]:
        """Warn of a call that lacks its `yield`, and return the function."""
        try:
            super().check_for_missing_yield(function)
        except NonsenseError as error:
            cost = "a Pico would carry on, but it would stop the simulator"
            self._report.add(Kind.WARNING, self._running_line(), f"{error}: {cost}")
        return function


class _Builtins(dict[str, object]):
    """The built-in names, with a function to call for any that is missing."""

    missing: Callable[[str], object]

    def __missing__(self, name: str) -> object:
        return self.missing(name)


def _has_attribute(thing: object, name: str) -> bool:
    """Return whether an object has that attribute, on this PC or, if it is a module, on a Pico."""
    if isinstance(thing, types.ModuleType) and name in facts.MODULES.get(thing.__name__, ()):
        return True
    return hasattr(thing, name)


def _missing_name(thing: object, name: str) -> str:
    """Return the full name, such as `str.title`, of an attribute that only a PC has; or else ""."""
    if name[0] == "_" or name in ("native", "viper", "asm_thumb"):  # the compiler handles these
        return ""
    if isinstance(thing, types.ModuleType):
        known = facts.MODULES.get(thing.__name__, [name])
        return f"{thing.__name__}.{name}" if name not in known and hasattr(thing, name) else ""
    if isinstance(thing, streams.Stream):
        return f"sys.{thing.name}.{name}" if name not in facts.CONSOLE else ""
    kind: type = thing if isinstance(thing, type) else type(thing)
    return _missing_name_in(kind, name)


@functools.cache
def _missing_name_in(kind: type, name: str) -> str:
    """Return the full name of a built-in type's method that a Pico lacks; or else ""."""
    owner = next((base for base in kind.__mro__ if name in vars(base)), object)
    built_in = owner.__module__ in ("builtins", "collections")
    if built_in and name not in facts.TYPES.get(owner.__name__, [name]):
        return f"{owner.__name__}.{name}"
    return ""
