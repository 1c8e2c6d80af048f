"""A driver that is too large for a Pico to compile plays, however it is sent."""

import pytest

from host_sim.pico import receipt
from tests.chip.cable import plugged_in
from tests.chip.emulator import Chip, game_files, make_disk
from tests.chip.watching import end, watching
from tests.rig import ERROR, lay_out

PART = """
class Part{0}:
    def __init__(self, pin, level={0}):
        self.pin, self.level = pin, level

    def nudge(self, steps):
        if self.level + steps > {0} and self.pin is not None:
            self.level = min(self.level + steps * 2, 65535 - {0})
        return [self.level, self.pin, "part {0}"]
"""
LARGE = """def share(total):
    return 12 // total

@micropython.viper
def twice(number: int) -> int:
    return 2 * number
""" + "".join(map(PART.format, range(150)))
ADA = """import parts
def mode(game):
    game.show(parts.twice(parts.Part3(20).nudge(1)[0]), 0)
    yield game.wait(500)
    parts.share(0)
"""
FILES = {"addons/Ada.py": ADA.encode(), "lib/parts.py": LARGE.encode(), "lib/font.bin": b"\0\1"}


@pytest.fixture
def ada(tmp_path):
    return ["--addons", lay_out(tmp_path, FILES) / "addons/Ada.py"]


def plays_up_to_its_fault(chip):
    chip.until(chip.attracting)
    chip.tap()
    chip.until(lambda: (chip.leds, chip.digit) == (10, 0))
    chip.until(lambda: chip.digit == ERROR)
    assert b'lib/parts.py", line 2, in share' in chip.files["error.txt"]


def test_as_source_it_does_not_fit():
    chip = Chip(make_disk(game_files(mode="Ada") | FILES)).boot()
    chip.tap()
    chip.until(lambda: chip.digit == ERROR)
    assert b"MemoryError" in chip.files["error.txt"]


def test_from_an_image(imaged, ada):
    plays_up_to_its_fault(imaged("pico", *ada, mode="Ada").boot())


def with_its_source():
    """As release 0.7.0 left it."""
    files = game_files(mode="Ada") | FILES
    return plugged_in(files | {receipt.PATH: receipt.write(receipt.of(files))})


def test_after_a_flash(ada):
    chip, cable = with_its_source()
    assert cable.rps("flash", *ada)[0] == 0
    assert {path for path in chip.files if "lib/" in path} == {"lib/parts.mpy", "lib/font.bin"}
    plays_up_to_its_fault(chip.boot())


def test_while_it_is_watched(ada):
    chip, cable = with_its_source()
    with watching(cable, *ada) as program:
        plays_up_to_its_fault(chip)
        end(chip, program)
