"""Drivers as people find them. tests/chip/test_drivers.py tries these on the chip."""

from host_sim.pico import bytecode

USES_X = "import x\ndef play(history, me):\n    return x.MOVE\n"
NEW, OLD = b"MOVE = 'paper'", b"MOVE = 'rock'"
PLAIN = bytecode.compile_source(NEW, "lib/x.py")
VIPER = b"@micropython.viper\ndef one() -> int:\n    return 1\n" + NEW
THUMB = bytecode.compile_source(VIPER, "lib/x.py")

# Each lib/x.mpy, and the chips that load it.
BOTH = {"rp2040", "rp2350"}
BYTECODE = {
    "plain": (PLAIN, BOTH),
    "plain, of 1.19": (b"M\6\0\x1f" + PLAIN[4:], BOTH),
    "plain, with a sub-version": (b"M\6\1\x1f" + PLAIN[4:], BOTH),
    "machine code": (THUMB, BOTH),
    "machine code for a Pico 2": (b"M\6\x1f\x1f" + THUMB[4:], {"rp2350"}),
    "machine code of 1.22": (b"M\6\x12\x1f" + THUMB[4:], set()),
    "machine code for an ESP32": (b"M\6\x2b\x1f" + THUMB[4:], set()),
    "for a PC's long integers": (b"M\6\0\x3f" + PLAIN[4:], set()),
    "of 1.18": (b"M\5" + PLAIN[2:], set()),
    "CircuitPython's": (b"C" + PLAIN[1:], set()),
    "a web page": (b"<!DOCTYPE html>", set()),
    "empty": (b"", set()),
}
# What a Pico's owner may have left there, and the path that then hides lib/x.py.
HIDING = {"x.py": "/x.py", "x.mpy": "/x.mpy", "x/__init__.py": "/x", "lib/x/__init__.py": "/lib/x"}
