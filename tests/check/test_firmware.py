"""Tests the firmware's trial. tests/chip/test_flash.py makes the same mistakes on the chip."""

import re

import pytest

from host_sim import cli
from host_sim.check import firmware
from host_sim.check.firmware import fault_in
from host_sim.common import bundle
from host_sim.common.console import UserError
from host_sim.pico import link
from tests.faults import LATE_SLIPS, MAIN, SLIPS, Slip, with_a_slip
from tests.pico import made_up
from tests.pico.memory import MemoryPico

pytestmark = pytest.mark.usefixtures("compiled_once")

FILES = bundle.pico_files(None, {}) | {"main.py": MAIN.encode()}


@pytest.mark.parametrize("name", SLIPS | LATE_SLIPS)
def test_an_edit_that_a_pico_refuses_gets_its_file_and_line(name):
    files, line = with_a_slip(FILES, slip := (SLIPS | LATE_SLIPS)[name])
    assert f"would fail on a Pico: {slip.file}, line {line}: " in fault_in(files)


def set_to(file, name, value):
    return FILES | {
        file: re.sub(rf"(?m)^{name} = .*", f"{name} = {value}", FILES[file].decode()).encode()
    }


def test_a_time_with_a_fraction_is_named():
    fault = fault_in(set_to("rps/modes/match.py", "REVEAL_MS", "1.5 * 1000"))
    assert re.search(r"match.py, line \d+: should REVEAL_MS be a whole number", fault)


def test_it_says_when_no_tap_starts_a_match():
    assert "could not play" in fault_in(set_to("rps/button.py", "HOLD_MS", 2))


@pytest.mark.parametrize("more", ["", "; game.loop.show(2, 2)"])
@pytest.mark.usefixtures("impatient")
def test_an_endless_loop_gets_its_line(more):
    loop = Slip(
        "rps/modes/classic.py", f"    while True: game.loop.show(1, 1){more}", "    table = "
    )
    files, line = with_a_slip(FILES, loop)
    assert fault_in(files).endswith(f"classic.py, line {line}: it does not return")


def test_honest_edits_pass():
    files = set_to("rps/button.py", "HOLD_MS", 3000)
    files["rps/modes/ladder.py"] += b"RUNGS += ('table',)\nMARGIN = 8\n"
    files["rps/modes/__init__.py"] += (
        b"def idle(game):\n    while True:\n        yield game.loop.wait(999, 4)\n"
        b"MODES += (('idle', idle),)\n"
    )
    assert fault_in(files) == ""


def test_what_only_a_pico_can_tell_is_let_through_with_a_note(capsys):
    more = b"import machine\nmachine.freq(133_000_000)\n"
    assert fault_in(FILES | {"rps/tunes.py": FILES["rps/tunes.py"] + more}) == ""
    assert "not fully checked: the firmware uses machine.freq" in capsys.readouterr().err


def with_edit(old, new, file="main.py", files=FILES):
    assert old in files[file].decode()
    return files | {file: files[file].decode().replace(old, new).encode()}


RUN, LOAD = "    game.run()", "    wiring = "
LAMP = "    lamp = machine.Pin({}, machine.Pin.OUT)\n    lamp.on()\n"
PLAYED = {
    "an onlooker": with_edit(RUN, LAMP.format(20) + "    game.run(lamp.toggle)"),
    "a loop of one's own": with_edit(RUN, "    while True:\n        game.loop.tick()"),
    "a fast timer": with_edit(RUN, f"    machine.Timer(freq=2000, callback=id)\n{RUN}"),
    "a pin that main.py has freed": with_edit(
        "    game = ", f"    wiring.segments.pop()\n{LAMP.format(15)}    game = "
    ),
    "one more argument": with_edit(
        "add(own, other)",
        "add(own, other, ms=1)",
        "rps/modes/match.py",
        with_edit(
            "def add(self, first: int, second: int",
            "def add(self, first, second, ms=0",
            "rps/matchstring.py",
        ),
    ),
}


@pytest.mark.parametrize("files", PLAYED.values(), ids=PLAYED)
def test_an_edit_that_a_pico_plays_is_played(files, capsys):
    assert (fault_in(files), capsys.readouterr().err) == ("", "")


def test_a_slip_is_named_behind_a_loop_of_ones_own():
    files, line = with_a_slip(PLAYED["a loop of one's own"], LATE_SLIPS["in the score"])
    assert f"rps/frames.py, line {line}: " in fault_in(files)


SWITCH = "machine.Pin(22, machine.Pin.IN, machine.Pin.PULL_UP).value()"
NOT_FOLLOWED = {
    "a wait for a switch": (with_edit(RUN, f"    while {SWITCH}: pass\n{RUN}"), "line 8: "),
    "a game only for a switch": (with_edit(RUN, f"    if not {SWITCH}: game.run()"), "ended"),
    "another button": (with_edit("    game = ", "    wiring.button = 22\n    game = "), "no tap"),
    "a mode that sleeps on": (
        with_edit(
            "    table = ",
            "    import time\n    while 1: time.sleep(1)\n    table = ",
            "rps/modes/classic.py",
        ),
        "stands still",
    ),
    "a new name": (with_edit("def listening", "def hears", "rps/loop.py"), "can't follow"),
    "a game that never stops": (
        with_edit(RUN, "    while True:\n        try: game.run()\n        except: pass"),
        "plays on",
    ),
}


@pytest.mark.parametrize(("files", "why"), NOT_FOLLOWED.values(), ids=NOT_FOLLOWED)
@pytest.mark.usefixtures("impatient")
def test_an_edit_that_the_trial_can_not_follow_is_no_fault(files, why, capsys):
    assert fault_in(files) == ""
    told = capsys.readouterr().err
    assert "not fully checked" in told and why in told, told


@pytest.mark.parametrize("slip", ["    game.run", "    pass"])
def test_a_main_that_never_runs_the_game_is_named(slip):
    assert "without running the game" in fault_in(with_edit(RUN, slip))


@pytest.mark.usefixtures("impatient")
def test_an_endless_loop_in_main_gets_its_line():
    assert "main.py, line 8: it does not return" in fault_in(with_edit(RUN, "    while 1: pass"))


def test_a_lamp_on_a_pin_of_the_boards_gets_an_add_ons_warning(capsys):
    assert fault_in(with_edit(LOAD, LAMP.format(15) + LOAD)) == ""
    warning = "rps: main.py, line 6: it takes GP15, so it would upset the board's digit"
    assert capsys.readouterr().err.startswith(warning)


PANEL = "        self._leds_shown = self._digit_shown = 0"
SHORTS = {
    "in main.py": (with_edit(RUN, LAMP.format(16) + RUN), "main.py, line 8: it drives"),
    "in the panel": (
        with_edit(PANEL, f"        machine.Pin(16, machine.Pin.OUT)\n{PANEL}", "rps/hardware.py"),
        r"hardware.py, line \d+: it drives",
    ),
    "past what only a Pico has": (
        with_edit(LOAD, f"    machine.freq(133_000_000)\n{LAMP.format(16)}{LOAD}"),
        "main.py, line 7: it drives",
    ),
    "by a driver": (with_edit(RUN, f"    machine.UART(0, tx=16)\n{RUN}"), "line 8: it uses"),
}


@pytest.mark.parametrize(("files", "told"), SHORTS.values(), ids=SHORTS)
def test_driving_the_buttons_pin_is_refused(files, told):
    with pytest.raises(UserError, match=f"{told} GP16"):
        fault_in(files)


def test_a_look_at_the_buttons_pin_is_not_refused():
    assert fault_in(with_edit(RUN, "    machine.Pin(16).value(); machine.freq()\n" + RUN)) == ""


def test_a_lamp_on_the_pin_of_a_part_is_warned_of_but_the_part_is_not(capsys):
    stick = {"board.json": bundle.board_path("pico-stick").read_bytes()}
    assert fault_in(with_edit(RUN, f"{LAMP.format(0)}    machine.freq()\n{RUN}") | stick) == ""
    assert re.findall(r"(\S+), line \d+: it takes", capsys.readouterr().err) == ["main.py"]


@pytest.fixture
def slipped(monkeypatch):
    monkeypatch.setattr(firmware, "fault_in", lambda files: "rps/tunes.py, line 9: a slip")


@pytest.mark.usefixtures("slipped")
def test_uf2_writes_no_image_of_firmware_with_a_fault(refused, tmp_path):
    (tmp_path / "mp.uf2").write_bytes(made_up.firmware())
    assert "rps/tunes.py, line 9" in refused("uf2", "mp.uf2")
    assert not (tmp_path / "pico-rps.uf2").exists()


@pytest.mark.usefixtures("slipped")
def test_flash_sends_it_but_is_not_done(monkeypatch, capsys):
    board = MemoryPico({})
    monkeypatch.setattr(link, "SerialTransport", lambda *_, **__: board)
    assert cli.main(["flash", "--port", "memory"]) == 1
    output, told = capsys.readouterr()
    assert ("rps/tunes.mpy" in board.files, "Done" in output) == (True, False)
    assert "rps/tunes.py, line" in told
