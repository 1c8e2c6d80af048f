"""Checks your edits against what a Pico has. `rps uf2` and `rps flash` run the same trial."""

import warnings

import pytest

from host_sim.check import tables
from host_sim.check.firmware import fault_in
from host_sim.common import bundle
from host_sim.common.console import UserError


def test_a_pico_would_play_every_mode_to_its_end(capsys):
    try:
        tables.check()
        for board in ("pico", "sunfounder"):  # plain pins, and every part
            if fault := fault_in(bundle.pico_files(board, {})):
                raise UserError(fault)
            for remark in capsys.readouterr().err.splitlines():
                warnings.warn(f"on the board {board}: {remark}", stacklevel=1)
    except UserError as slip:
        pytest.fail(str(slip), pytrace=False)
