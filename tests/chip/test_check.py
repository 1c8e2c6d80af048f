"""Compares `rps check`, and the world that add-ons meet on a PC, with the chip."""

import ast
import json
import os

import pytest

from host_sim.check import runner
from tests.check import mends, samples
from tests.chip.cable import Cable
from tests.chip.emulator import UF2, Chip, game_files, make_disk
from tests.rig import NUMERALS, ROOT, add_on

# The real game with one add-on, on a clock that leaps, and with a finger that taps every 3 s.
TRIAL = b"""
import gc, machine, time
from rps import addons, board, game, guard
class Clock:
    now = 0
    ticks_add, ticks_diff = staticmethod(time.ticks_add), staticmethod(time.ticks_diff)
    def ticks_ms(self):
        return self.now
def runs(name):
    clock = Clock()
    wiring = board.load("board.json")
    wiring.button = None
    finger = lambda: 0 < clock.now % 3000 < 200
    added = addons.AddOns({name: "samples/" + name + ".py"}, guard.run)
    g = game.Game(wiring, machine, clock, finger, ".", lambda: None, added)
    addons.load(g)
    g.mode_number = len(g.modes) if len(g.modes) > 5 else 1
    while clock.now < 63_000 and not added.failures:
        clock.now += 50
        g.loop.tick()
    played = g.phase == "add-on" or not g.bout or len(g.bout.match.rounds) == 20
    return played and not added.failures
"""


def runs_on(cable, name):
    try:
        return cable.ask(f"gc.collect(); print(); trial.runs({name!r})").endswith("True")
    except AssertionError:  # it hangs
        cable.ask("\x03")
        return False


def those_that_run(sources):
    """Return the names of the add-ons that play on the chip, and its version of MicroPython."""
    files = {f"samples/{name}.py": source.encode() for name, source in sources.items()}
    chip = Chip(
        make_disk(game_files() | files | {"main.py": b"import gc, trial", "trial.py": TRIAL})
    )
    cable = Cable(chip)
    chip.until(lambda: cable.heard.endswith(b">>> "))
    version = ast.literal_eval(cable.ask("import sys; print(sys.implementation.version[:2])"))
    return {name for name in sources if runs_on(cable, name)}, version


def test_what_a_hint_offers_in_place_of_a_lack_runs():
    sources = {f"mend{number}": mend.mended for number, mend in enumerate(mends.LACKS)}
    assert those_that_run(sources)[0] == sources.keys()


def test_its_verdicts_agree_with_the_chips(tmp_path):
    sources = samples.RUN | samples.FAIL
    ran, version = those_that_run(sources)
    if version >= (1, 29):
        ran -= samples.RUN_FROM_1_29
    assert ran == samples.RUN.keys()

    found = runner.reports(add_on(tmp_path, name, source) for name, source in sources.items())
    passed = {name for name, report in zip(sources, found, strict=True) if not report.fatal}
    assert ran <= passed
    assert len(sources) >= 60 and len(passed - ran) <= 0.05 * len(sources)


@pytest.mark.parametrize(
    ("uf2", "file", "flags"),
    [(UF2, "pico.json", []), (os.environ.get("PICO_W_UF2"), "pico_w.json", ["--names-only"])],
    ids=["pico", "pico_w"],
)
def test_what_it_knows_of_a_pico_is_what_the_pico_says(uf2, file, flags):
    if not uf2:
        pytest.skip("set PICO_W_UF2 to that board's UF2 from micropython.org")
    chip = Chip(uf2=uf2)
    cable = Cable(chip)
    chip.run(900)
    said = json.loads(cable.python(ROOT / "tools/ask_pico.py", *flags)[1])
    known = json.loads((ROOT / "host_sim/addons" / file).read_bytes())
    if said["version"] != known["version"]:
        pytest.skip(f"{file} is of MicroPython {known['version']}")
    assert said == known


def started(source):
    chip = Chip(make_disk(game_files(mode="Ada") | {"addons/Ada.py": source.encode()})).boot()
    chip.tap()
    chip.run(700)
    return chip


def test_a_stopwatch():
    chip = started(samples.STOPWATCH)
    chip.press(80, 670)
    chip.tap()
    assert chip.digit == NUMERALS[7]


def test_a_high_score():
    chip = started(samples.HIGH_SCORE)
    chip.until(chip.attracting)
    chip.press(80, 900)
    assert (chip.digit, chip.files["best.txt"]) == (NUMERALS[2], b"2")


def test_an_opponents_own_led():
    chip = started(samples.OWN_LED)
    for lit in (1, 0):
        chip.until(chip.prompting)
        chip.play(0)
        chip.run(100)
        assert chip.pins >> 20 & 1 == lit


def test_a_makers_own_knob_button_and_led():
    chip = started(samples.KNOB)
    for position, key, numeral in ((0.5, 1, 5), (0.25, 0, 2), (1, 1, 9)):
        chip.order("turn", 0, round(position * 4095))
        chip.order("drive", 21, bool(key))
        chip.run(100)
        assert (chip.digit, chip.pins >> 20 & 1) == (NUMERALS[numeral], 1 - key)


def test_the_example_for_two():
    chip = started((ROOT / "examples/pong.py").read_text())
    chip.order("drive", 22, True)
    chip.until(lambda: chip.leds == 0b10000000)
    chip.order("drive", 22, False)
    chip.run(80)
    chip.order("drive", 22, True)
    chip.until(lambda: chip.leds == 0b00000001)
    chip.tap()
    chip.until(lambda: chip.leds == 0b00001111)
    assert chip.digit == NUMERALS[2]
