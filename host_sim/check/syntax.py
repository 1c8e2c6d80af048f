"""Compiles a file with both compilers, MicroPython's and this PC's, and reports what they
refuse."""

import ast
import unicodedata
from pathlib import Path

from host_sim.addons import drivers, source_file
from host_sim.check import advice, fstrings
from host_sim.check.report import Kind, Report
from host_sim.common import blame
from host_sim.pico import bytecode


def parse(path: str, report: Report) -> ast.Module | None:
    """Report what MicroPython can't compile, and return the file's syntax tree.

    Return None if only a Pico can compile it. Raises SyntaxError if neither can.
    """
    source = source_file.read(path)
    refusal, a_pico_compiles_it = None, False
    try:
        bytecode.compile_source(Path(path).read_bytes(), "")
        a_pico_compiles_it = True
    except bytecode.CompileError as error:
        refusal = error
    except bytecode.NoCompilerError as error:
        report.add(Kind.UNCHECKED, None, advice.not_fully_checked(str(error)))
    try:
        tree = ast.parse(source, path)
        compile(tree, path, "exec")
    except SyntaxError as error:
        if not a_pico_compiles_it or _is_a_word_processors(error):
            raise
        why = f"this PC's Python can't read line {error.lineno} ({blame.cause(error)}), "
        why += "so it would forfeit a league, though a Pico compiles it"
        report.stop_early(why)
        return None
    if refusal:
        why = f"won't run on a Pico, which can't compile this line: {_advice_for(tree, refusal)}"
        report.add(Kind.PICO_LACKS, refusal.line, why)
    for line, why in fstrings.faults(tree, source):
        report.add(Kind.PICO_LACKS, line, why)
    return tree


def check_drivers(tree: ast.Module, libs: list[Path], report: Report) -> None:
    """Report each driver that the file imports, and that a Pico can't compile or load."""
    for node in ast.walk(tree):
        if not isinstance(node, ast.Import | ast.ImportFrom):
            continue
        for name in [getattr(node, "module", None) or alias.name for alias in node.names]:
            driver = drivers.find(name, libs)
            if driver and (why := bytecode_fault(driver, libs)):
                report.add(Kind.PICO_LACKS, node.lineno, why)
            try:
                if driver and driver.suffix == ".py":
                    bytecode.compile_source(driver.read_bytes(), driver.name)
            except bytecode.CompileError as error:
                why = f"won't run on a Pico, which can't compile its driver {error}"
                report.add(Kind.PICO_LACKS, node.lineno, why)
            except bytecode.NoCompilerError:  # `parse` has reported that
                return


def bytecode_fault(driver: Path, libs: list[Path]) -> str:
    """Return the fault of a driver that is bytecode which no Pico loads, or else ""."""
    if driver.suffix != ".mpy":
        return ""
    path = next(driver.relative_to(lib.parent) for lib in libs if driver.is_relative_to(lib))
    why = bytecode.fault_of(path.as_posix(), driver.read_bytes(), *bytecode.ANY_PICO)
    return why and f"won't run on a Pico, since {why}"


def _is_a_word_processors(error: SyntaxError) -> bool:
    """Return whether an error is at a sign such as a curly quote, which a Pico takes for part of a
    name."""
    column = error.offset or 0
    char = (error.text or "")[column - 1 : column]
    return not char.isascii() and unicodedata.category(char).startswith(("P", "Z", "Sm", "Cf"))


def _advice_for(tree: ast.Module, refusal: bytecode.CompileError) -> str:
    """Return how to rewrite the line that MicroPython's compiler has refused."""
    here = [node for node in ast.walk(tree) if getattr(node, "lineno", None) == refusal.line]
    if any(isinstance(node, ast.Match) for node in here):
        return "use if and elif in place of match"
    if any(isinstance(node, ast.Starred) for node in here):
        return "join lists with + in place of *"
    if any(isinstance(node, ast.Dict) and None in node.keys for node in here):
        return "use dict(...) and update in place of **"
    return f"write it more plainly ({refusal.cause})"
