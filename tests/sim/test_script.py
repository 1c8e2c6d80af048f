"""A script works an add-on's own inputs and knobs."""

import pytest

from host_sim.sim import script
from tests.check.samples import mode
from tests.rig import ROOT, add_on

pytestmark = pytest.mark.usefixtures("untried")

SAYS = mode(
    "keys = [Pin(n, Pin.IN, Pin.PULL_UP) for n in (22, 18, 20)]\n"
    "keys.append(Pin(21, Pin.IN, Pin.PULL_DOWN))\n"
    "for key in keys: key.irq(lambda pin: game.say(f'{str(pin)[8:10]}:{pin()}'))\n"
    "game.say(ADC(26).read_u16() * 100 // 65535)\n"
    "yield game.wait(2000)",
    "from machine import ADC, Pin",
)


@pytest.fixture
def flags(tmp_path):
    return ["--addons", add_on(tmp_path, "Ada", SAYS), "--mode", "Ada", "--script"]


def test_each_key_taps_its_input_once_the_mode_has_begun(rps, flags):
    done = rps(*flags, "tap z X c v")
    assert " ".join(done.stdout.split()[1:]) == "18:0 18:1 20:0 20:1 21:1 21:0 22:0 22:1"
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(("word", "said"), [("gp26:70%", 70), ("GP26:0", 0), ("gp26:100.0", 100)])
def test_a_knob_is_set_before_its_mode_begins(rps, flags, word, said):
    assert int(rps(*flags, f"{word} tap").stdout) == pytest.approx(said, abs=1)


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("tap y", "word 2, 'y': expected tap"),
        ("z", "word 1, 'z': no add-on in play has that input (the board is in attract)"),
        ("gp25:50%", "'gp25:50%': a knob is on gp26"),
        ("gp26:101%", "'gp26:101%': a knob turns from 0 to 100%"),
        ("gp26:-1", "'gp26:-1': a knob turns"),
        ("gp26", "'gp26': a knob turns"),
        ("gp27:5 tap", "'gp27:5': no add-on has set up a knob there"),
    ],
)
def test_a_wrong_word_is_named(refused, flags, words, told):
    assert told in refused(*flags, words)


def test_a_key_with_no_input_is_named(refused):
    pong = ["--addons", ROOT / "examples/pong.py", "--mode", "pong"]
    assert "'x': no add-on in play has that input" in refused(*pong, "--script", "tap x")


def test_a_modes_own_fault_is_told_in_place_of_its_missing_input(refused, tmp_path):
    path = add_on(tmp_path, "Ada", mode("yield 1 / 0"))
    told = refused("--addons", path, "--mode", "Ada", "--script", "gp26:5 tap z")
    assert "ZeroDivisionError" in told


def test_an_egg_timer_is_waited_for_only_if_the_script_says_so(rps, tmp_path):
    path = add_on(tmp_path, "Ada", mode("yield game.wait(130_000)\ngame.say('Ready')"))
    early, late = (
        rps("--addons", path, "--mode", "Ada", "--script", words)
        for words in ("tap", "tap up:20000")
    )
    assert (early.returncode, early.stdout, "add up:MS" in early.stderr) == (0, "", True)
    assert (late.stdout, late.stderr) == ("Ready\n", "")


@pytest.mark.usefixtures("untried")
def test_a_mode_that_is_stopped_in_a_loop_has_its_line_named(rps, tmp_path, monkeypatch):
    monkeypatch.setattr(script, "TIMEOUT_MS", 1000)
    source = "from machine import Timer\ndef mode(game):\n    yield game.wait(1)\n"
    path = add_on(tmp_path, "Ada", source + "    Timer(period=500)\n    while True: pass")
    told = rps("sim", "--addons", path, "--mode", "Ada", "--script", "tap").stderr
    assert "add up:MS" in told and "Ada.py, line 5" in told
