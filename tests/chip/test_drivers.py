"""A large driver plays, however it is sent. One that would not load is named."""

import pytest

from host_sim.pico import bytecode, receipt
from tests.chip.cable import Cable, plugged_in
from tests.chip.emulator import Chip, game_files, make_disk
from tests.chip.watching import end, expect, watching
from tests.pico.samples import BYTECODE, HIDING, NEW, OLD, USES_X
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
    """Return a chip and its cable, with the driver as source, as release 0.7.0 left it."""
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


def imports(cable, name):
    """Return the move of the Pico's module of that name, or else the error of its import."""
    return cable.ask(f"import {name}; print({name}.MOVE)").splitlines()[-1]


def at_the_prompt(files, **model):
    chip = Chip(make_disk(files, model=model["model"]), **model)
    cable = Cable(chip)
    chip.run(900)
    return cable


def test_which_bytecode_it_loads(model, stock):
    files = {f"lib/x{n}.mpy": code for n, (code, _) in enumerate(BYTECODE.values())}
    cable = at_the_prompt(files, model=model, uf2=stock)
    said = {name: imports(cable, f"x{n}") for n, name in enumerate(BYTECODE)}
    loads = {name for name, (_, chips) in BYTECODE.items() if model.chip in chips}
    assert {name for name in said if said[name] == "paper"} == loads
    assert all("incompatible .mpy" in said[name] for name in said.keys() - loads)
    mpy = bytecode.RP2040 if model.chip == "rp2040" else bytecode.RP2350_ARM
    assert int(cable.ask("import sys; print(sys.implementation._mpy)")) == mpy


def test_which_file_it_takes_for_a_module(model, stock):
    files = {"lib/bare": NEW, "lib/Upper.py": NEW, "lib/data.py": NEW, "lib/data/font": b""}
    for n, path in enumerate(HIDING):
        old = bytecode.compile_source(OLD, path) if path.endswith(".mpy") else OLD
        files |= {f"lib/x{n}.py": NEW, path.replace("x", f"x{n}"): old}
    cable = at_the_prompt(files, model=model, uf2=stock)
    assert [imports(cable, f"x{n}") for n in range(len(HIDING))] == ["rock"] * len(HIDING)
    errors = [imports(cable, name).partition(":")[0] for name in ("bare", "upper", "data")]
    assert errors == ["ImportError", "ImportError", "AttributeError"]


@pytest.mark.parametrize("command", ["flash", "watch"])
def test_each_driver_that_would_not_load_is_named(tmp_path, command):
    drivers = {"lib/x.py": NEW, "lib/y.mpy": BYTECODE["of 1.18"][0], "lib/z": NEW}
    lay_out(tmp_path, drivers | {"Ada.py": USES_X + "import z"})
    theirs = {"x.py": OLD, "lib/y.py": OLD}
    chip, cable = plugged_in(game_files() | theirs)
    if command == "flash":
        status, output, told = cable.rps("flash", "--addons", tmp_path / "Ada.py")
        assert "Done" not in output
    else:
        with watching(cable, "--addons", tmp_path / "Ada.py") as program:
            expect(chip, program, "hides your driver")
            end(chip, program)
        status, told = program.returncode, program.err()
    assert status == 1 and chip.files.items() >= theirs.items()
    assert "/x.py hides" in told and "get y.py" in told and "rename lib/z to z.py" in told
