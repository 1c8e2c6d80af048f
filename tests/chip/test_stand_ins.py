"""Holds the table of calls to the chip. tests/world/test_stand_ins.py holds the PC to the table."""

from tests.chip.cable import plugged_in
from tests.world import calls


def test_the_chip_gives_what_the_table_says():
    _, cable = plugged_in({"calls.py": calls.PROGRAM.encode()})
    cable.ask("")  # past the greeting
    assert calls.answers(cable.ask("import calls")) == calls.EXPECTED
