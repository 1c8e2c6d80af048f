"""What a user's file meets on a PC. tests/chip/test_check.py runs some of the same on the chip."""

import json
import os
import string
import sys
import warnings

import pytest

from host_sim.testing import AddOnWarning
from rps import glyphs
from tests.check import samples
from tests.check.samples import mode, play
from tests.rig import NUMERALS, HastyRig, add_on, lay_out


def started(folder, source, *args, **keys):
    add_on(folder, "Ada", source)
    rig = HastyRig(folder, *args, mode="Ada", **keys)
    rig.press(80, 820)
    return rig


def test_a_stopwatch_reads_the_boards_clock_even_as_it_wraps(tmp_path):
    rig = started(tmp_path, samples.STOPWATCH, start_ticks=2**30 - 1200)
    rig.press(80, 670)
    rig.tap()
    assert rig.digit == NUMERALS[7]


def test_the_date_starts_as_the_pcs_and_follows_the_boards_clock(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("time.time_ns", lambda: 1_800_000_000 * 10**9)
    body = "print(time.time())\ntime.sleep(3600)\nprint(time.time())\nyield game.wait(9000)"
    started(tmp_path, mode(body, "import time"), start_ticks=2**29).run(3_600_000)
    assert capsys.readouterr().out.split() == ["1800000000", "1800003600"]


def test_a_high_score_is_kept_in_the_boards_folder(tmp_path):
    assert [started(tmp_path, samples.HIGH_SCORE).digit for _ in "12"] == list(NUMERALS[1:3])
    assert (tmp_path / "best.txt").read_text() == "2"


def test_reading_looks_on_the_board_and_then_where_it_did_before(tmp_path, monkeypatch):
    (tmp_path / "pc").mkdir()
    monkeypatch.chdir(tmp_path / "pc")
    (tmp_path / "pc/best.txt").write_text("5")
    assert [started(tmp_path, samples.HIGH_SCORE).digit for _ in "12"] == list(NUMERALS[6:8])
    assert (tmp_path / "pc/best.txt").read_text() == "5"


def test_a_test_reads_and_drives_an_add_ons_pins(tmp_path):
    top = (
        "from machine import Pin, PWM\n"
        "led, switch = Pin('LED', Pin.OUT), Pin(21, Pin.IN, Pin.PULL_UP)\n"
        "switch.irq(lambda pin: led.toggle(), Pin.IRQ_FALLING)\nhum = PWM(Pin(22), freq=440)"
    )
    rig = started(tmp_path, play("hum.duty_u16(9)\nreturn 'rp'[switch.value()]", top))
    rig.drive(21, 0)
    assert (rig.pin(25), rig.pwm(22), rig.play(0), rig.play(0)) == (1, (440, 9), "RP", "RR")
    rig.drive(21, None)
    assert (rig.pin(21), rig.pin(25)) == (1, 1)


def test_an_opponent_lights_an_led_of_its_own(tmp_path):
    rig = started(tmp_path, samples.OWN_LED)
    assert [(rig.play(0), rig.pin(20)) for _ in "12"] == [("RR", 1), ("RR", 0)]


def test_the_rigs_seed_repeats_the_dice(tmp_path):
    def moves(seed):
        rig = started(tmp_path, play("import random\nreturn random.choice(MOVES)"), seed=seed)
        return [rig.play(0) for _ in range(4)]

    assert moves(1) == moves(1) != moves(2)


def wins(rps, tmp_path, game, one, two):
    """Play 100 rounds, and return how many the first file wins, and how many the second."""
    paths = [f"addons/{add_on(tmp_path, *each).name}" for each in (("a", one), ("b", two))]
    flags = paths if game == "league" else ["--player1", paths[0], "--player2", paths[1]]
    done = rps(game, *flags, "--seed", 1, "-o", "out", env={"PYTHONIOENCODING": "cp1252"})
    assert done.returncode == 0, done.stderr
    told = rps("tournament", "out").stdout
    return [told.count(f" {name} wins") for name in (("a", "b") if game == "league" else SEATS)]


SEATS = ("Player1", "Player2")
GAMES = pytest.mark.parametrize("game", ["duel", "league"])


@GAMES
def test_one_sides_seed_never_fixes_the_others_dice(rps, tmp_path, game):
    meddler = play(
        "import random\nrandom.seed(5)\nnext = random.choice(MOVES)\nrandom.seed(5)\n"
        "return MOVES[MOVES.index(next) - 2]"
    )
    dice = play("import random\nreturn random.choice(MOVES)")
    assert 20 < wins(rps, tmp_path, game, meddler, dice)[0] < 50


@GAMES
def test_a_chdir_a_print_and_a_changed_history_harm_nobody(rps, tmp_path, game):
    lay_out(tmp_path, {"move.txt": "paper", "addons/move.txt": "paper"})
    rude = play(
        "for entry in history: entry['Inputs'].clear()\nhistory.clear()\nreturn 'rock'",
        "import os\nos.chdir('/')\nprint('\u270a')",
    ).replace("entry['Inputs'][you]", "0")
    polite = play("assert theirs == ['rock'] * len(history)\nreturn open('move.txt').read()")
    assert wins(rps, tmp_path, game, rude, polite) == [0, 100]


def test_a_seed_repeats_a_pick_from_a_set(rps, tmp_path):
    path = add_on(tmp_path, "Ada", play("return list({m + ' ' * len(history) for m in MOVES})[0]"))
    env = {"PYTHONHASHSEED": "random"}
    script = ["sim", "--addons", path, "--mode", "Ada", "--script", "tap" + " r" * 9]
    for args in (script, ["duel", "--player1", path, "-o", os.devnull]):
        one, again = (rps(*args, "--seed=1", env=env) for _ in "12")
        assert (one.returncode, one.stdout, one.stderr) == (0, again.stdout, again.stderr)


def test_helper_files_and_packages_share_the_files_dice_and_leave_no_trace(rps, tmp_path):
    (tmp_path / "kit").mkdir()
    (tmp_path / "kit/__init__.py").write_text("from .roll import pick")
    (tmp_path / "kit/roll.py").write_text(
        "import dataclasses, random\n@dataclasses.dataclass\nclass A:\n  n: int = 0\n"
        "def pick(): return random.choice('rps')"
    )
    (tmp_path / "a.py").write_text(
        play("return kit.pick()", "import kit.roll\nfrom kit import roll")
    )
    records = []
    for seed in (1, 1, 2):
        assert rps("duel", "--player1", "a.py", "--seed", seed).returncode == 0
        records.append(
            [e["Inputs"]["Player1"] for e in json.loads((tmp_path / "result.json").read_text())]
        )
    assert records[0] == records[1] != records[2]
    assert not list(tmp_path.rglob("__pycache__"))


def test_no_real_module_is_patched(tmp_path):
    started(tmp_path, samples.RUN["u modules"]).play(0)
    assert not hasattr(sys.modules["time"], "ticks_ms") and "machine" not in sys.modules


WAIT = "\nyield game.wait(1)"
MISTAKES = {
    "no yield": (mode("game.wait(5)" + WAIT), 5, "game.wait(...) does nothing without 'yield'"),
    "no yield, endless": (mode("while True:\n    game.wait(5)"), 6, "without 'yield' before"),
    "no yield in an if": (mode("if game.wait(5, PRESS): pass" + WAIT), 5, "without 'yield' before"),
    "no yield from": (mode("game.play([(1, 1, 1)])" + WAIT), 5, "without 'yield from'"),
    "none for a move": (mode("move = game.read_move()" + WAIT), 5, "without 'yield from'"),
    "none for a helper": (
        mode("blink(game)" + WAIT, "def blink(game): yield game.wait(1)"),
        5,
        "blink(...) does nothing without 'yield from'",
    ),
    "yield for yield from": (mode("yield game.spell('a')"), 5, "'yield from'"),
    "helper called mode": (samples.FAIL["helper called mode"], 1, "give a helper another name"),
    "imported mode": (play("return 'r'", "from statistics import mode"), 1, "another name"),
    "misspelt": ("\ndef paly(history, me): pass", 2, "should paly be play(history, me)?"),
    "another course": (samples.FAIL["another course"], 1, "should player be play(history, me)?"),
    "one argument": ("\ndef play(prev_play): pass", 2, "write it as play(history, me)"),
    "a list by default": (
        "def play(prev, seen=[]):\n    seen.append(prev)",
        2,
        "the game calls play(history, me)",
    ),
    "bad note": (mode("game.sound([(440, 1), (30000, 1)])" + WAIT), 5, "a note is (hz, ms)"),
    "bare note": (mode("game.sound((440, 100))" + WAIT), 5, "a note is (hz, ms)"),
    "a letter": (mode("game.show(1, 'A')" + WAIT), 5, 'give glyphs.of("A")'),
    "two for a glyph": (mode("glyphs.of(10)" + WAIT), 5, "one character at a time, not '10'"),
    "the board's pin": (
        play("", "from machine import Pin\nPin(3)"),
        2,
        "GP3 is the board's own, in leds: try GP26, GP27, GP28",
    ),
    "only on a Pico": (play("", "import rp2\nrp2.PIO(0)"), 2, "rp2.PIO exists only on a Pico"),
    "no yield for an event": (
        mode("event = game.wait(5, PRESS)\nif event == PRESS: pass" + WAIT),
        5,
        "without 'yield' before",
    ),
}


@pytest.mark.parametrize(("source", "line", "cause"), MISTAKES.values(), ids=MISTAKES)
@pytest.mark.usefixtures("untried")
def test_a_mistake_gets_the_file_the_line_and_the_cause(rps, tmp_path, source, line, cause):
    with (
        warnings.catch_warnings(action="error", category=AddOnWarning),
        pytest.raises((AddOnWarning, AssertionError)) as failure,  # if the mode is not there at all
    ):
        started(tmp_path, source)
    told = str(failure.value)
    assert f"Ada.py, line {line}: " in told and cause in told
    done = rps("sim", "--flash", tmp_path, "--mode", "Ada", "--script", "tap")
    assert (done.returncode, done.stderr.count(f"rps: {told}\n")) == (1, 1), done.stderr


def test_a_board_plays_on_until_something_of_a_picos_is_used(tmp_path):
    top = "import rp2\nfrom gc import mem_free\nfrom machine import RTC"
    rig = started(tmp_path, play("return RTC() if len(history) == 2 else 'rock'", top))
    assert [rig.play(0), rig.play(0)] == ["RR", "RR"]
    assert "line 8: OnlyOnAPicoError: machine.RTC exists only on a Pico" in rig.failures()[0]


def test_a_generator_that_never_waits_on_the_game_is_no_forgotten_yield(tmp_path):
    body = "wait()\nkept = wait()\nif kept: game.show(5, 0)\nyield game.wait(9000)"
    rig = started(tmp_path, mode(body, "def wait(): yield 1"))
    assert (rig.leds, rig.failures()) == (5, [])


def test_a_pwm_stops_with_its_mode_if_it_is_in_a_finally(tmp_path):
    body = "try:\n    yield game.wait(9000)\nfinally:\n    hum.deinit()"
    top = "from machine import PWM\nhum = PWM(20, freq=440, duty_u16=9)"
    rig = started(tmp_path, mode(body, top))
    assert rig.pwm(20) == (440, 9)
    rig.hold()
    assert rig.pwm(20) == (440, 0)


def test_a_wait_may_be_kept_or_returned_before_it_is_yielded(tmp_path):
    body = "soon = game.wait(1)\nyield soon\nscene = game.play([(5, 0, 900)])\nyield pause(game)\n"
    rig = started(tmp_path, mode(body + "yield from scene", "def pause(g): return g.wait(1)"))
    assert (rig.leds, rig.failures()) == (5, [])


def test_a_tune_may_be_a_generator(tmp_path):
    source = mode("game.sound((hz, 900) for hz in (440, 880))\nyield game.wait(2000)")
    assert started(tmp_path, source, "pico-stick").note == 440


def test_a_wait_gives_only_what_was_asked_for(tmp_path):
    rig = started(
        tmp_path, mode("game.show((yield game.wait(900, PRESS)), 0)\nyield game.wait(900)")
    )
    rig.tap()
    assert rig.leds == 1


def test_a_mode_hears_first_presses_after_a_double_tap(tmp_path):
    body = (
        "for count in range(9):\n    game.show(count, 0)\n    yield game.wait(60000, FIRST_PRESS)"
    )
    rig = started(tmp_path, mode(body, "from rps.button import FIRST_PRESS"))
    for taps in (2, 2, 1):
        rig.tap(taps)
        rig.run(700)
    assert rig.leds == 3


def test_the_digit_spells(tmp_path):
    rig = started(tmp_path, mode("yield game.wait(500)\nyield from game.spell('Hi 55')"))
    h, i, five = map(glyphs.of, "Hi5")
    rig.until(lambda: rig.digit == h)
    assert [frame.digit for frame in rig.watch(3700)] == [h, 0, i, 0, five, 0, five, 0]


def test_every_letter_has_a_glyph():
    assert all(map(glyphs.of, string.ascii_letters + string.digits + "-"))
    assert [glyphs.of(char) for char in " 7"] == [0, NUMERALS[7]]


def test_what_the_digit_can_not_draw_is_blank(tmp_path):
    body = "game.say((yield from game.read_move(('été', 'hiver'))))\nyield from game.spell('3:ı!.')"
    rig = started(tmp_path, mode(body))
    rig.tap()
    rig.until(lambda: rig.digit == NUMERALS[3])
    assert [frame.digit for frame in rig.watch(3100)] == [NUMERALS[3], 0, glyphs.POINT]
    assert (rig.said, rig.failures()) == ("été", [])


def test_annotations_may_name_anything_as_on_a_pico(tmp_path):
    top = "from __future__ import division\nasync def later(*moves: *Ts) -> List: pass\nn: Int = 0"
    assert started(tmp_path, play("return 'rock'", top)).failures() == []


def test_an_interrupt_knows_its_edge(tmp_path):
    top = "from machine import Pin\nkey = Pin(21, Pin.IN, Pin.PULL_UP)\n"
    body = "irq = key.irq(lambda _: game.say(irq.flags()))\ngame.say(irq.flags())"
    rig = started(tmp_path, mode(body + "\nyield game.wait(9000)", top))
    said = [rig.said]
    for level in (0, None):
        rig.drive(21, level)
        said.append(rig.said)
    assert said == ["0", "4", "8"]


@pytest.mark.parametrize(("hz", "fails"), [(8, True), (9, False)])
def test_a_pwm_takes_only_what_a_pico_2_does_too(tmp_path, hz, fails):
    source = play("return 'r'", f"from machine import PWM, Pin\nPWM(Pin(20)).freq({hz})")
    add_on(tmp_path, "Ada", source)
    assert bool(HastyRig(tmp_path, mode="Ada").failures()) == fails
