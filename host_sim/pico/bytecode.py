"""Compiles the firmware and the drivers with mpy-cross, MicroPython's own compiler.

A Pico compiles source slowly, and in the memory that the game has left, where a large driver does
not fit. Add-ons stay source, to be read and edited there.
"""

import re
import subprocess
import tempfile
from pathlib import Path

from host_sim.common import blame
from host_sim.common.console import UserError, note

VERSION = 6  # of the bytecode that our mpy-cross writes
NEWEST_MICROPYTHON = (1, 29)  # that is known to load it

_SOURCE_ONLY = ("rps/__init__.py", "rps/crash.py")  # they must load even if bytecode won't
PC_ONLY = "rps/protocols.py"
_GETS_SOURCE = "gets source, which starts slower, and may have no room for a large driver"


class CompileError(UserError):
    def __init__(self, name: str, line: int | None, cause: str) -> None:
        super().__init__(blame.told(name, line, cause))
        self.line, self.cause = line, cause


class NoCompilerError(UserError):
    def __init__(self) -> None:
        super().__init__("MicroPython's compiler, mpy-cross, is missing or won't start on this PC")


def compiled_if_possible(files: dict[str, bytes]) -> dict[str, bytes]:
    try:
        return compiled(files)
    except NoCompilerError as error:
        note(f"{error}, so the Pico {_GETS_SOURCE}")
        return files


def loadable(files: dict[str, bytes], sources: dict[str, bytes], version: int) -> dict[str, bytes]:
    """The `files` that were compiled from `sources`, unless the Pico takes another `version`."""
    if files != sources and version != VERSION:
        note(f"this MicroPython takes other bytecode, so it {_GETS_SOURCE}")
        return sources
    return files


def compiled(files: dict[str, bytes]) -> dict[str, bytes]:
    """A Pico's files, in the same order, with the modules in rps/ and lib/ as bytecode."""
    result = {}
    for path, data in files.items():
        is_a_module = path.startswith(("rps/", "lib/")) and path.endswith(".py")
        if not is_a_module or path in _SOURCE_ONLY:
            result[path] = data
        elif path != PC_ONLY:
            try:
                result[twin(path)] = of(data, path)
            except CompileError as error:
                if not path.startswith("lib/"):
                    raise
                # It stops nothing, since it may be a file that is never imported.
                note(f"{error}; so that file goes as source")
                result[path] = data
    return result


def twin(path: str) -> str:
    """x.mpy for x.py, and x.py for x.mpy. Any other file is its own."""
    stem, _, ending = path.rpartition(".")
    return {"py": f"{stem}.mpy", "mpy": f"{stem}.py"}.get(ending, path)


def of(source: bytes, name: str) -> bytes:
    """One file's bytecode. Its tracebacks will give `name`, and the source's lines."""
    code, said = _run(source, name)
    if code:
        return code
    if not _run(b"", "")[0]:  # it fails on an empty file too, so this file is not to blame
        raise NoCompilerError
    line = re.search(r'", line (\d+)', said)
    cause = said.rpartition("\n")[2] or "mpy-cross can't compile it"
    raise CompileError(name, int(line[1]) if line else None, cause)


def _run(source: bytes, name: str) -> tuple[bytes, str]:
    """The bytecode, which is empty if that has failed; and what mpy-cross has said."""
    with tempfile.TemporaryDirectory(prefix="pico-rps-") as folder:
        Path(folder, "in.py").write_bytes(source.removeprefix(b"\xef\xbb\xbf"))
        try:
            import mpy_cross  # which has no build for some PCs

            process = mpy_cross.run(
                *("-march=armv6m", "-s", name, "-o", "out.mpy", "in.py"),
                cwd=folder,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            )
            said = process.communicate()[0].decode(errors="replace").strip()
            return b"" if process.returncode else Path(folder, "out.mpy").read_bytes(), said
        except (ImportError, OSError, SystemExit):  # it exits if its own program has gone
            return b"", ""
