"""The recipes of docs/yours.md, and slips in them, tried on a copy of the firmware."""

import os
import re
import subprocess
import sys
from importlib.util import find_spec

import pytest

from host_sim import cli
from host_sim.pico import link
from rps import effects, glyphs, sequencer, tunes
from rps.modes import ladder
from tests.pico import made_up
from tests.pico.memory import MemoryPico
from tests.rig import ROOT, edited, firmware_with

PAGE = (ROOT / "docs/yours.md").read_text(encoding="utf-8")
RECIPE = re.compile(
    r"(?s)## ([^\n]+)\n[^#]*```diff\n# firmware/rps/(\w+).py\n(.*?)```.*?`(test_[\w.]+)`"
)
RECIPES = {title: rest for title, *rest in RECIPE.findall(PAGE)}
SHOWS = """
from host_sim.testing import Rig
rig = Rig(".", "pico-stick", mode="{mode}")
rig.log.write_text("A,B,RS,RR")
rig.tap()
seen = set()
for _ in range(6000):
    rig.run(10)
    seen |= {{("leds", rig.leds), ("digit", rig.digit), ("note", rig.note)}}
assert {expected}
"""
SEEN = {
    "Attract": ("replay", '("leds", 0b00110000) in seen'),
    "An effect": ("classic", '("leds", 0b01000010) in seen'),
    "A letter": ("replay", '("digit", 0b110001) in seen'),
    "The move table": ("match", "__import__('rps.sequencer').sequencer.TABLE == 'RRRRPS'"),
    "A tune": ("replay", '("note", 2637) in seen'),
}


@pytest.mark.parametrize("title", SEEN)
def test_a_recipe_works_and_the_test_that_it_names_objects(tmp_path, title):
    module, diff, named = RECIPES[title]
    env = os.environ | firmware_with(tmp_path, module, lambda text: edited(text, diff))
    mode, expected = SEEN[title]

    program = SHOWS.format(mode=mode, expected=expected)
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, env=env, check=True)

    files = [ROOT / "tests/firmware" / name for name in ("test_tables.py", "test_fairness.py")]
    command = [sys.executable, "-m", "pytest", "-xk", named, "-pno:cacheprovider", *files]
    env["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"  # which would double its time
    done = subprocess.run(command, env=env, capture_output=True)
    assert b"AssertionError: This test pins" in done.stdout


@pytest.mark.parametrize(
    ("module", "name", "slip"),
    [
        (effects, "TABLE", (("run", (60, (1, 256))),)),
        (effects, "ATTRACT", (0.12, (1, 2))),
        (effects, "TABLE", ("run", effects.ATTRACT)),
        (effects, "TABLE", ()),
        (glyphs, "LETTERS", ("eg", "abefg", "acdfg")),
        (glyphs, "LETTERS", (256, 1, 2)),
        (glyphs, "ALPHABET", " A:abx "),
        (sequencer, "CODES", b"RPXS"),
        (sequencer, "CODES", b""),
        (tunes, "WON", (440, 100)),
        (ladder, "RUNGS", (*ladder.RUNGS, "lerner")),
    ],
    ids=range(11),
)
def test_a_slip_is_named_with_its_own_file(monkeypatch, capsys, module, name, slip):
    monkeypatch.setattr(module, name, slip)
    board = MemoryPico({})
    monkeypatch.setattr(link, "SerialTransport", lambda *_, **__: board)
    for command in (["sim", "--script", ""], ["flash", "--port", "memory"]):
        assert cli.main(command) == 1
        file = re.escape(module.__file__)
        assert re.fullmatch(rf"rps: {file}, line \d+: \w+ must .*\n", capsys.readouterr().err)
    assert board.files == {}


def test_a_stray_letter_in_a_glyph_is_named(refused, tmp_path):
    env = firmware_with(tmp_path, "glyphs", lambda text: text + '\nMINE = _glyph("ex")\n')
    assert re.search(r'glyphs.py, line \d+: ValueError: "ex" is no list', refused("sim", env=env))


def test_an_rps_from_elsewhere_says_once_that_edits_here_have_no_effect(rps, tmp_path):
    for folder in ("firmware/rps", "host_sim"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "firmware/rps/__init__.py").touch()
    done = rps("sim", "--seed", 1, "--script", "", env={})
    assert (done.returncode, done.stderr.count("have no effect")) == (0, 1)


def test_a_fault_is_told_with_the_calls_that_led_to_it(refused, tmp_path):
    slip = "\ndef mode(game):\n    yield game.loop.show(0, 'r')\n"
    env = firmware_with(tmp_path, "modes/classic", lambda text: slip)
    told = refused("sim", "--mode", "classic", "--script", "tap", env=env)
    assert re.search(r"rps/loop.py, line \d+: TypeError.* from rps/modes/classic.py, line 3", told)


ITS_OWN_IMPORTS = """
from machine import ADC, Pin
from micropython import const
from time import sleep_ms
Pin(20, Pin.OUT).on()
sleep_ms(const(5))
"""


def test_a_file_of_the_games_may_import_what_only_a_pico_has(rps, tmp_path):
    env = firmware_with(tmp_path, "scenes", lambda text: text + ITS_OWN_IMPORTS)
    played = rps("sim", "--script", "tap r", env=env)
    assert (played.returncode, played.stdout.count("Round")) == (0, 1)
    assert re.fullmatch(r"rps: what scenes.py does with \w+ is left out: .*\n", played.stderr)
    if find_spec("littlefs"):
        (tmp_path / "mp.uf2").write_bytes(made_up.firmware())
        made = rps("uf2", "mp.uf2", env=env)
        assert (made.returncode, "not fully" in made.stderr) == (0, False), made.stderr


def test_the_simulator_says_why_it_can_not_read_such_a_files_pin(rps, tmp_path):
    mode = "import machine\ndef mode(game):\n    yield machine.ADC(26).read_u16() // 8192\n"
    env = firmware_with(tmp_path, "modes/classic", lambda text: mode)
    done = rps("sim", "--mode", "classic", "--script", "tap", env=env)
    assert re.search(r"classic.py, line 3: .*machine.ADC exists only on a Pico", done.stderr)


def test_such_a_file_that_can_do_without_does(rps, tmp_path):
    more = "try:\n    import machine\nexcept ImportError:\n    print('a PC')\n"
    done = rps(
        "sim", "--script", "", env=firmware_with(tmp_path, "scenes", lambda text: text + more)
    )
    assert (done.stdout, done.stderr) == ("a PC\n", "")


def test_a_try_that_is_ready_for_something_else_changes_nothing(rps, tmp_path):
    more = "try:\n    import machine\nexcept OSError:\n    pass\n"
    env = firmware_with(tmp_path, "rules", lambda text: text + more)
    done = rps("sim", "--script", "", env=env)
    assert (done.returncode, "does with machine is left out" in done.stderr) == (0, True)
