import os

import pytest

from tests.chip.emulator import PICO, PICO_2_W, Chip
from tests.rig import board_file


@pytest.fixture(params=[PICO, PICO_2_W], ids=["Pico", "Pico 2 W"])
def model(request):
    return request.param


@pytest.fixture
def stock(model):
    """Return the path of that model's MicroPython, or skip the test."""
    if not os.environ.get(model.variable):
        pytest.skip(f"set {model.variable} to that board's UF2 from micropython.org")
    return os.path.abspath(os.environ[model.variable])


@pytest.fixture
def imaged(model, stock, rps, tmp_path):
    """Return a function that makes a chip with the image of `rps uf2`, for a board with some keys
    changed."""

    def chip(board="pico", *flags, **keys):
        (tmp_path / "board.json").write_bytes(board_file(board, **keys))
        assert rps("uf2", stock, "--board", "board.json", *flags).returncode == 0
        return Chip(board=board, uf2=tmp_path / "pico-rps.uf2", model=model)

    return chip
