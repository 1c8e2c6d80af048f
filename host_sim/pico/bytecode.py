"""Compiles the firmware and the drivers with mpy-cross, and tells which bytecode a Pico loads.

A Pico compiles source slowly, and in the memory that the game has left, where a large driver does
not fit. Add-ons stay source, to be read and edited there.
"""

import re
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from host_sim.common import blame
from host_sim.common.console import UserError, note

VERSION = 6  # of the bytecode that our mpy-cross writes
NEWEST_MICROPYTHON = (1, 29)  # the newest that is known to load it

# What `sys.implementation._mpy` gives on each kind of Pico, from 1.25 to that version. Its low
# byte is the version of bytecode. Its next is like the third of an .mpy file with machine code.
RP2040, RP2350_ARM, RP2350_RISCV = 0x1306, 0x1F06, 0x2F06
ANY_PICO = (RP2040, RP2350_ARM, RP2350_RISCV)
_THUMB = range(4, 9)  # the Arm architectures, of which each also runs the code of those before it
_SMALL_INT_BITS = 31

# What mpy-cross raises for a file that it refuses. Anything else is a failure of its own.
_FAULT_IN_A_FILE = re.compile("(Syntax|Indentation|ViperType|NotImplemented|Runtime|Value)Error")
_SOURCE_ONLY = ("rps/__init__.py", "rps/crash.py")  # they must load even if bytecode won't
PC_ONLY = "rps/protocols.py"
_GETS_SOURCE = "gets source, which starts slower, and may have no room for a large driver"


class CompileError(UserError):
    """A fault that mpy-cross has found in a file."""

    def __init__(self, name: str, line: int | None, cause: str) -> None:
        super().__init__(blame.located(name, line, cause))
        self.line, self.cause = line, cause


class NoCompilerError(UserError):
    """mpy-cross is missing, or has failed through no fault of the file's."""

    def __init__(self) -> None:
        super().__init__(
            "MicroPython's compiler, mpy-cross, is missing or won't start on this PC, or has failed"
        )


def why_unloadable(code: bytes, mpy: int) -> str:
    """Return what an .mpy file is, if a Pico with that `_mpy` would refuse it; or else "".

    This follows mp_raw_code_load, in MicroPython's py/persistentcode.c.
    """
    if len(code) < 4 or code[:1] not in b"MC":
        return "no bytecode at all"
    if code[:1] == b"C":
        return "CircuitPython's bytecode"
    _, version, features, small_int_bits = code[:4]
    architecture, native = features >> 2 & 0xF, mpy >> 10 & 0xF
    # Native code must match the sub-version too.
    has_other_sub_version = architecture and features & 3 != mpy >> 8 & 3
    if version != mpy & 0xFF or has_other_sub_version:
        return "the bytecode of another version of MicroPython"
    is_an_older_arm = architecture in _THUMB and native in _THUMB and architecture < native
    if small_int_bits > _SMALL_INT_BITS or not (architecture in (0, native) or is_an_older_arm):
        return "bytecode for another kind of chip"
    return ""


def fault_of(path: str, code: bytes, *picos: int) -> str:
    """Return the fault of a user's .mpy file that none of those Picos loads, or else ""."""
    whys = [why_unloadable(code, mpy) for mpy in picos]
    source = PurePosixPath(other_form(path)).name
    return f"{path} is {whys[0]}: get {source}, and put it in its place" if all(whys) else ""


def faults_among(files: Mapping[str, bytes], mpy: int) -> dict[str, str]:
    """Return the fault of each .mpy file that a Pico with that `_mpy` can't load, by its path."""
    faults = {path: fault_of(path, files[path], mpy) for path in files if path.endswith(".mpy")}
    return {path: f"a driver won't load, since {why}" for path, why in faults.items() if why}


def compiled_if_possible(files: dict[str, bytes]) -> dict[str, bytes]:
    """Return the files as `compiled` does; or with a warning, as they are, if the compiler
    fails."""
    try:
        return compiled(files)
    except NoCompilerError as error:
        note(f"{error}, so the Pico {_GETS_SOURCE}")
        return files


def loadable(files: dict[str, bytes], sources: dict[str, bytes], mpy: int) -> dict[str, bytes]:
    """Return the `files` that were compiled from `sources`, as a Pico with that `_mpy` can take
    them. Our bytecode that it can't load gives way to its source. The user's is left out."""
    refused = faults_among(files, mpy).keys()
    compiled_by_us = refused - sources.keys()
    if compiled_by_us and mpy & 0xFF != VERSION:
        note(f"this MicroPython takes other bytecode, so it {_GETS_SOURCE}")
        return {path: data for path, data in sources.items() if path not in refused}
    result = {}
    for path, data in files.items():
        if path in compiled_by_us:
            note(f"{other_form(path)} goes as source, since this Pico runs other machine code")
            result[other_form(path)] = sources[other_form(path)]
        elif path not in refused:
            result[path] = data
    return result


def compiled(files: dict[str, bytes]) -> dict[str, bytes]:
    """Return a Pico's files, in the same order, with the modules in rps/ and lib/ as bytecode."""
    result = {}
    for path, data in files.items():
        is_a_module = path.startswith(("rps/", "lib/")) and path.endswith(".py")
        if not is_a_module or path in _SOURCE_ONLY:
            result[path] = data
        elif path != PC_ONLY:
            try:
                result[other_form(path)] = compile_source(data, path)
            except CompileError as error:
                if not path.startswith("lib/"):
                    raise
                # It stops nothing, since it may be a file that is never imported.
                note(f"{error}; so that file goes as source")
                result[path] = data
    return result


def other_form(path: str) -> str:
    """Return x.mpy for x.py, and x.py for x.mpy. Any other path is returned as it is."""
    stem, _, ending = path.rpartition(".")
    return {"py": f"{stem}.mpy", "mpy": f"{stem}.py"}.get(ending, path)


def compile_source(source: bytes, name: str) -> bytes:
    """Compile one file. Its tracebacks will give `name`, and the source's lines.

    Raises CompileError if mpy-cross names a fault in the file, and else NoCompilerError.
    """
    try:
        code, output = _run(source, name)
    except (ImportError, OSError, SystemExit):  # it exits if its own program has gone
        raise NoCompilerError from None
    if code:
        return code
    cause = output.rpartition("\n")[2]
    if not _FAULT_IN_A_FILE.match(cause):
        raise NoCompilerError
    line = re.search(r'", line (\d+)', output)
    raise CompileError(name, int(line[1]) if line else None, cause)


def _run(source: bytes, name: str) -> tuple[bytes, str]:
    """Run mpy-cross. Return the bytecode, which is empty if it has failed, and its output."""
    import mpy_cross  # which has no build for some PCs

    # A virus scanner may hold a new file for a while, so that it can't be removed.
    with tempfile.TemporaryDirectory(prefix="pico-rps-", ignore_cleanup_errors=True) as folder:
        Path(folder, "in.py").write_bytes(source.removeprefix(b"\xef\xbb\xbf"))
        process = mpy_cross.run(
            *("-march=armv6m", "-s", name, "-o", "out.mpy", "in.py"),
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        output = process.communicate()[0].decode(errors="replace").strip()
        return b"" if process.returncode else Path(folder, "out.mpy").read_bytes(), output
