"""The world goes on while an add-on sleeps or polls."""

import gc
import os
import subprocess
import sys
import weakref

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host_sim.testing import AddOnWarning
from tests.check.samples import mode, play
from tests.rig import ROOT, Rig, add_on, lay_out, screen_of

TOP = "import time; from machine import ADC, PWM, Pin; key = Pin(22, Pin.IN, Pin.PULL_UP)"
BLINK = "while True:\n game.show(1, 0); time.sleep(0.5)\n game.show(2, 0); time.sleep(0.25)"
STAY = "\nyield game.wait(60_000)"


def started(folder, body, top=TOP):
    """Return a board on which a mode with that body has just begun."""
    add_on(folder, "Ada", mode(body, top))
    rig = Rig(folder, mode="Ada")
    rig.press(80)
    rig.until(lambda: rig.game.phase == "add-on")
    return rig


def test_each_frame_between_two_sleeps_is_seen(tmp_path):
    started(tmp_path, BLINK).shows([(1, 0, 500), (2, 0, 250)] * 2)


@settings(max_examples=20)
@given(st.lists(st.integers(0, 700), max_size=6))
def test_a_run_ends_on_time_however_it_is_cut_up(tmp_path_factory, stretches):
    rig = started(tmp_path_factory.mktemp("board"), BLINK)
    began_ms = rig.clock.now_ms
    for ms in stretches:
        rig.run(ms)
    passed_ms = sum(stretches)
    assert (rig.clock.now_ms - began_ms, rig.leds) == (passed_ms, 1 + (passed_ms % 750 >= 500))


@pytest.mark.parametrize("meanwhile", ["pass", "time.sleep_ms(10)", "time.sleep(0)"])
def test_a_loop_waits_for_a_release(tmp_path, meanwhile):
    body = f"while key.value(): yield game.wait(5)\nwhile not key.value(): {meanwhile}\n"
    rig = started(tmp_path, body + "game.show(5, 0)" + STAY)
    rig.drive(22, 0)
    rig.run(300)
    assert rig.leds == 0
    rig.drive(22, None)
    rig.run(11)
    assert rig.leds == 5


@pytest.mark.parametrize(
    "use", ["Pin(20).on()", "ADC(26).read_u16()", "PWM(20)", "time.ticks_ms()", "time.sleep_us(0)"]
)
def test_each_use_of_a_part_lets_time_pass(tmp_path, use):
    rig = started(tmp_path, f"for _ in range(500): {use}\ngame.show(5, 0)" + STAY)
    assert 2 < rig.until(lambda: rig.leds == 5) < 20


def test_a_knob_is_turned_while_a_mode_finds_its_range(tmp_path):
    body = (
        "knob, seen, began = ADC(26), set(), time.ticks_ms()\n"
        "while time.ticks_diff(time.ticks_ms(), began) < 500: seen.add(knob.read_u16())\n"
        "game.say(sorted(seen))"
    )
    rig = started(tmp_path, body + STAY)
    for position in (0, 1):
        rig.turn(26, position)
        rig.run(251)
    assert rig.said == "[0, 32776, 65535]"


def test_in_a_sleep_the_boards_button_is_not_heard(tmp_path):
    rig = started(tmp_path, "time.sleep(3600)\ngame.say((yield game.wait(99, PRESS)))" + STAY)
    rig.hold()
    rig.run(3_600_000)
    assert (rig.said, rig.game.phase) == ("0", "add-on")


def test_in_a_sleep_a_tune_does_not_move_on(tmp_path):
    add_on(tmp_path, "Ada", mode("game.sound(((440, 50), (880, 50)))\ntime.sleep(9)" + STAY, TOP))
    rig = Rig(tmp_path, "pico-stick", mode="Ada")
    rig.press(80, 3000)
    assert rig.note == 440


def test_an_opponent_waits_for_a_button_of_its_own(tmp_path):
    add_on(tmp_path, "Ada", play("while key.value(): time.sleep(0.1)\nreturn 'rock'", TOP))
    rig = Rig(tmp_path, mode="Ada")
    rig.press(80, 5000)
    assert not rig.prompting()
    rig.drive(22, 0)
    assert rig.play("paper") == "PR"


def test_a_handler_may_sleep_but_is_interrupted_by_no_other(tmp_path, capsys):
    top = TOP + "\ndef pressed(pin): print('in'); time.sleep(1); print('out')"
    rig = started(tmp_path, "key.irq(pressed)\ntime.sleep(60)" + STAY, top)
    for level in (0, None):
        rig.drive(22, level)
        rig.run(100)
    assert capsys.readouterr().out.split() == ["in"]
    rig.run(2000)
    assert capsys.readouterr().out.split() == ["out", "in", "out"]


def test_a_sleep_at_the_first_tap_leaves_the_tests_own_folder_current(tmp_path):
    add_on(tmp_path, "Ada", play("return 'rock'", "import time; time.sleep(1)"))
    rig, here = Rig(tmp_path), os.getcwd()
    rig.tap()
    assert (os.getcwd(), len(rig.game.modes)) == (here, 5)
    rig.run(1000)
    assert (os.getcwd(), len(rig.game.modes)) == (here, 6)


def test_an_endless_loop_at_the_top_of_a_file_is_told_where_it_belongs(tmp_path):
    add_on(tmp_path, "Ada", "import time\nwhile True:\n    time.sleep(1)")
    [failure] = Rig(tmp_path, mode="Ada").failures()
    assert "line 3: it takes minutes to load: move its loop into mode(game)" in failure


def test_the_screen_says_where_a_mode_has_long_been_asleep(tmp_path):
    rig = started(tmp_path, "time.sleep(0.1)\nyield game.wait(1)\ntime.sleep(2)" + STAY)
    hints = []
    for ms in (50, 1000, 1500):
        rig.run(ms)
        hints.append("not heard in Ada.py, line 7." in "".join(screen_of(rig)))
    assert hints == [False, True, False]


@pytest.mark.usefixtures("untried")
def test_a_script_ends_a_mode_that_never_yields_after_two_minutes(rps, tmp_path):
    body = "while True:\n game.say(random.random()); time.sleep(10)"
    flags = ["--addons", add_on(tmp_path, "Ada", mode(body, "import random, time"))]
    one, again = (rps("sim", *flags, "--mode=Ada", "--script=tap", "--seed=1") for _ in "12")
    assert (one.returncode, "stopped" in one.stderr, len(one.stdout.split())) == (0, True, 13)
    assert one.stdout == again.stdout


@pytest.mark.usefixtures("untried")
def test_a_script_prints_a_match_that_an_endless_sleep_follows(rps, tmp_path):
    path = add_on(tmp_path, "Ada", mode("yield from game.match('cycle', 1)\n" + BLINK, TOP))
    done = rps("sim", "--addons", path, "--mode=Ada", "--script=tap r")
    assert done.stdout.splitlines()[-1].startswith("Player,Cycle,R")


DEAF = "while True:\n try: time.sleep(1)\n except: print('caught')"
DROPPED = """
import gc, sys
from host_sim.testing import Rig
for _ in range(3):
    rig = Rig(sys.argv[1], mode="Ada")
    rig.press(80, 2000)
    print(rig.game.phase)
    gc.collect()
"""


def test_a_rig_that_is_dropped_in_mid_sleep_is_silent(tmp_path):
    add_on(tmp_path, "Ada", mode(DEAF, TOP))
    command = [sys.executable, "-X", "dev", "-c", DROPPED, tmp_path]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (0, "add-on\n" * 3, "")


TIMER = TOP + "; from machine import Timer; led = Pin(20, Pin.OUT)"


def toggles_in(rig, ms):
    """Let that long pass, and return the times at which GP20 was written, counted from now."""
    began_ms = rig.clock.now_ms
    rig.run(ms)
    return [at - began_ms for at, pin, _ in rig.gpio.history if pin == 20 and at > began_ms]


@pytest.mark.parametrize("meanwhile", [STAY, "\ntime.sleep(60)", "\nwhile key(): pass"])
def test_a_timer_blinks_whatever_its_mode_does(tmp_path, meanwhile):
    rig = started(tmp_path, "Timer(freq=10, callback=lambda _: led.toggle())" + meanwhile, TIMER)
    assert toggles_in(rig, 350) == [100, 200, 300]


def test_a_timer_at_the_top_of_a_file_blinks_once_over(tmp_path):
    rig = started(tmp_path, STAY, TIMER + "; Timer(period=100, callback=lambda _: led.toggle())")
    assert (len(toggles_in(rig, 1000)), rig.failures()) == (10, [])


def test_each_play_starts_one_more_timer_as_on_a_pico(tmp_path):
    body = "Timer(period=100, callback=lambda _: led.toggle())\nyield game.wait(1)"
    rig = started(tmp_path, body, TIMER)
    rig.run(100)
    rig.press(80, 1000)
    assert len(toggles_in(rig, 1000)) == 20


def test_a_timer_that_is_slower_than_its_period_lets_the_mode_get_on(tmp_path):
    body = "Timer(period=1, callback=lambda _: time.sleep_ms(5))\ntime.sleep(1)\ngame.show(5, 0)"
    rig = started(tmp_path, body + STAY, TIMER)
    assert 1000 <= rig.until(lambda: rig.leds == 5) < 1100


@pytest.mark.parametrize("keywords", ["freq=0", "period=0", "period=5, tick_hz=0"])
def test_a_timer_that_would_lock_a_pico_up_is_refused(tmp_path, keywords):
    add_on(tmp_path, "Ada", mode(STAY, f"{TIMER}; Timer({keywords})"))
    assert "would lock a Pico up" in Rig(tmp_path, mode="Ada").failures()[0]


def test_a_fault_in_a_timer_is_told_once_while_the_mode_plays_on(tmp_path):
    rig = started(tmp_path, "Timer(period=9, callback=lambda _: 1 / 0)\n" + BLINK, TIMER)
    with pytest.warns(AddOnWarning, match="Ada.py, line 5: ZeroDivisionError") as warned:
        assert len(rig.watch(1000)) == 3
    assert len(warned) == 1


def test_in_a_text_game_a_timer_rings_in_a_sleep(rps, tmp_path):
    body = "rung = []\nTimer(mode=0, period=500, callback=rung.append)\ntime.sleep(1)\n"
    path = add_on(tmp_path, "Ada", play(body + "return 'paper' if rung else None", TIMER))
    assert rps("duel", "--player1", path, "--rounds", 3).returncode == 0


def test_a_rig_that_is_dropped_between_ticks_is_freed(tmp_path):
    gone = weakref.ref(started(tmp_path, STAY))
    started(tmp_path, STAY)  # the latest one's imports are kept
    gc.collect()
    assert gone() is None


def test_a_stick_takes_pictures_as_fast_as_a_loop_that_polls_can_show_them(tmp_path):
    add_on(tmp_path, "Ada", mode("while key(): game.show(1, 0); game.show(2, 0)", TOP))
    rig = Rig(tmp_path, "pico-stick", mode="Ada")
    rig.press(80, 700)
    assert (rig.leds, rig.failures()) == (2, [])


def test_a_new_fault_in_a_handler_is_told_after_an_older_one(tmp_path):
    rig = started(tmp_path, "yield game.wait(9)\nolder")
    add_on(tmp_path, "Ada", mode("key.irq(lambda _: newer)" + STAY, TOP))
    rig.until(rig.attracting)
    rig.press(80, 1000)
    rig.drive(22, 0)
    assert "'newer'" in rig.failures()[0]


@pytest.mark.parametrize("work", ["pass", "led.toggle()"])
def test_a_fast_timer_that_starts_itself_again_keeps_its_pace(tmp_path, work):
    body = (
        f"rung = []\ndef again(timer):\n {work}; rung.append(1); game.say(len(rung))\n"
        " timer.init(mode=Timer.ONE_SHOT, freq=2000, callback=again)\nagain(Timer())"
    )
    rig = started(tmp_path, body + STAY, TIMER)
    rig.run(500)
    assert int(rig.said) == pytest.approx(1000, rel=0.03)


@pytest.mark.parametrize(
    "before", ["pass", "key.irq(print); key.irq(None)", "Timer(period=9).deinit()"]
)
def test_a_loop_takes_no_time_if_no_handler_can_come(tmp_path, before):
    body = f"{before}\nn = 0\nwhile n < 1000: n += 1\ngame.show(5, 0)"
    assert started(tmp_path, body + STAY, TIMER).leds == 5


def test_a_drivers_loop_waits_for_a_handler_too(tmp_path):
    driver = "def wait(pin):\n rung = []\n pin.irq(rung.append)\n while not rung: pass"
    lay_out(tmp_path, {"lib/keys.py": driver})
    rig = started(tmp_path, "import keys\nkeys.wait(key)\ngame.show(5, 0)" + STAY)
    rig.run(100)
    assert rig.leds == 0
    rig.drive(22, 0)
    assert rig.until(lambda: rig.leds == 5) <= 1


def test_a_thread_that_sleeps_leaves_the_boards_clock_alone(tmp_path):
    body = "began = time.ticks_ms()\nother = threading.Thread(target=time.sleep, args=[0.005])\n"
    body += "other.start()\nother.join()\ngame.say(time.ticks_diff(time.ticks_ms(), began))"
    assert started(tmp_path, body + STAY, "import threading, time").said == "0"
