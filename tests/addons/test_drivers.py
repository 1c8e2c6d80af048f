"""Tests lib/ on a PC. The tests in tests/commands and tests/chip send it to a Pico."""

import pytest

from host_sim.addons import drivers, finder
from host_sim.common.console import UserError
from tests.rig import HastyRig, lay_out, remarks_on

USES = "import {0}\ndef play(history, me):\n    return {0}.MOVE\n"
LIBS = {
    "a file": ("lcd", {"lib/lcd.py": "from machine import Pin\nPin(20, Pin.OUT)\nMOVE = 'paper'"}),
    "a package": (
        "lcd",
        {"lib/lcd/__init__.py": "from .a import MOVE", "lib/lcd/a.py": "MOVE='p'"},
    ),
    "one that the PC has too": ("queue", {"lib/queue.py": "MOVE = 'paper'"}),
    "one that the PC has installed": ("serial", {"lib/serial.py": "MOVE = 'paper'"}),
}


@pytest.mark.parametrize("place", ["Ada.py", "addons/Ada.py"])
@pytest.mark.parametrize(("name", "files"), LIBS.values(), ids=LIBS)
@pytest.mark.usefixtures("tried_here")
def test_a_driver_plays_and_is_no_fault(tmp_path, name, files, place):
    lay_out(tmp_path, files | {place: USES.format(name)})
    rig = HastyRig(tmp_path, addons=tmp_path / place, mode="Ada")
    rig.tap()
    assert rig.play("rock") == "RP"
    assert not [remark for remark in remarks_on(tmp_path / place) if remark.fatal]


@pytest.mark.parametrize(
    ("files", "fatal", "told"),
    [
        ({}, True, "has no lcd: put MicroPython's version of it in a folder lib/"),
        ({"lib/lcd.py": "\nMOVE = 'r'.title()"}, True, "its driver lcd.py, line 2: won't run"),
        ({"lib/lcd.py": "MOVE = [*'r', 1][0]"}, True, "can't compile its driver lcd.py, line 1"),
        ({"lib/lcd.mpy": b"M\6\0\x1f"}, False, "not fully checked"),
        ({"lib/lcd.mpy": b"M\5\0\x1f"}, True, "another version of MicroPython: get lcd.py"),
        ({"lib/lcd/__init__.mpy": b"C\6\0\x1f"}, True, "lib/lcd/__init__.mpy is CircuitPython's"),
        (
            {"lib/lcd.py": "from b import *", "lib/b.mpy": "<html>"},
            True,
            "lib/b.mpy is no bytecode",
        ),
        ({"lib/lcd": "MOVE = 'p'"}, True, "rename lib/lcd to lcd.py"),
    ],
)
def test_the_check_holds_a_driver_to_a_pico(tmp_path, files, fatal, told):
    lay_out(tmp_path, files | {"Ada.py": USES.format("lcd")})
    [remark] = remarks_on(tmp_path / "Ada.py")
    assert (remark.fatal, told in remark.cause) == (fatal, True), remark


@pytest.mark.parametrize(
    ("files", "told"),
    [
        ({"lib/lcd": "MOVE = 'p'"}, "rename lib/lcd to lcd.py"),
        ({"lib/LCD.py": "MOVE = 'p'"}, "rename lib/LCD.py to lcd.py"),
        ({"lib/lcd.py": "MOVE = 'p'", "lib/lcd/font": ""}, "so rename the folder"),
        ({"lcd": "MOVE = 'p'"}, "put it in a folder lib/ beside this file"),
    ],
)
def test_a_board_imports_nothing_that_a_pico_would_not(tmp_path, files, told):
    lay_out(tmp_path / "addons", files | {"Ada.py": USES.format("lcd")})
    rig = HastyRig(tmp_path, mode="Ada")
    rig.press(80, 2000)
    assert rig.failures()[0].endswith(told)


def test_a_folder_that_is_never_sent_hides_no_driver(tmp_path):
    lay_out(tmp_path, {"lib/lcd.py": "", "lib/lcd/__pycache__/a.pyc": ""})
    assert drivers.find("lcd", [tmp_path / "lib"]) == tmp_path / "lib/lcd.py"


@pytest.mark.usefixtures("tried_here")
def test_the_led_of_a_pico_w_plays_with_a_word(rps, tmp_path):
    source = "from machine import Pin\nled = Pin('WL_GPIO0', Pin.OUT)\n"
    source += (
        "def mode(game):\n    led.on()\n    game.say(Pin('LED').value())\n    yield game.wait(9)"
    )
    lay_out(tmp_path, {"Ada.py": source})
    played = rps("sim", "--addons", "Ada.py", "--mode", "Ada", "--script", "tap")
    checked = rps("check", "Ada.py")
    assert (played.returncode, played.stdout, checked.returncode) == (0, "1\n", 0)
    assert "line 2: only a Pico W" in checked.stdout and checked.stdout in played.stderr


def test_a_board_points_to_lib_for_a_module_that_is_nowhere(tmp_path):
    lay_out(tmp_path, {"addons/Ada.py": USES.format("lcd")})
    assert "put it in a folder lib/" in HastyRig(tmp_path, mode="Ada").failures()[0]


def test_litter_and_a_virtual_environment_are_no_drivers(tmp_path):
    litter = [
        "a/lib/.#x.py",
        "a/lib/x.py~",
        "a/lib/__pycache__/x.pyc",
        "b/pyvenv.cfg",
        "b/lib/y.py",
    ]
    lay_out(tmp_path, dict.fromkeys([*litter, "a/lib/fonts/x.bin"], ""))
    assert list(finder.driver_files([tmp_path / "a/A.py", tmp_path / "b/B.py"])) == [
        "lib/fonts/x.bin"
    ]


def test_two_that_differ_under_one_name_are_refused(tmp_path):
    lay_out(tmp_path, {"a/lib/x.py": "1", "b/lib/x.py": "2"})
    with pytest.raises(UserError, match="only one lib/x.py"):
        finder.driver_files([tmp_path / "a/A.py", tmp_path / "b/B.py"])
