"""The check tells of a PWM or a timer that outlives its mode."""

import re

import pytest

from tests.check.samples import mode, play
from tests.rig import add_on, verdicts

pytestmark = pytest.mark.usefixtures("tried_here")

TOP = "import time; from machine import *; led = Pin(21, Pin.OUT); pwm = PWM(Pin(20), freq=440)"
ON, OFF = "pwm.duty_u16(9000)", "pwm.duty_u16(0)"
BEEP = f"{ON}; yield game.wait(50); {OFF}"
TIMER = "timer = Timer(period=250, callback=lambda _: led.toggle())"
AGAIN = "def again(timer): timer.init(mode=Timer.ONE_SHOT, period=300, callback=again)"
WAIT = "yield game.wait(4000)"
TOLD = {
    "a PWM at the end": (mode(f"{WAIT}; {ON}", TOP), 1, "GP20 .* when the mode ends.*finally"),
    "a short beep": (
        mode(f"while True: {BEEP}; yield game.wait(2000)", TOP),
        1,
        "GP20 .* if a hold ends the mode, so a buzzer .* or a lamp",
    ),
    "a last beep": (
        mode(f"try: {ON}; {WAIT}\nfinally: {OFF}\n{WAIT}; {ON}", TOP),
        1,
        "when the mode ends",
    ),
    "a timer at each play": (mode(f"{TIMER}\nyield game.wait(9)", TOP), 5, "pile up"),
    "a timer at the top": (mode(WAIT, f"{TOP}\n{TIMER}"), 2, "pile up.*in mode.*deinit"),
    "a timer that only the end stops": (mode(f"{TIMER}\n{WAIT}\ntimer.deinit()", TOP), 5, "hold"),
    "a timer that starts itself": (mode(f"{AGAIN}\nagain(Timer())\n{WAIT}", TOP), 5, "pile up"),
    "an opponent's timer": (play("return 'r'", f"{TOP}\n{TIMER}"), 2, "when a match ends"),
}
TIDY = {
    "a finally": mode(f"{TIMER}\ntry:\n while True: {BEEP}\nfinally: {OFF}; timer.deinit()", TOP),
    "a finally for a timer at the top": mode(
        f"try: {WAIT}\nfinally: timer.deinit()", f"{TOP}\n{TIMER}"
    ),
    "a finally that takes its time": mode(f"try: {ON}; {WAIT}\nfinally: time.sleep(1); {OFF}", TOP),
    "a lamp that stays on": mode(f"led.on(); {WAIT}", TOP),
    "a beep in a sleep": mode(f"while True: {ON}; time.sleep(0.3); {OFF}; {WAIT}", TOP),
    "a beep that is over before a hold": mode(
        f"while True:\n if (yield game.wait(60_000, PRESS)): {BEEP}", TOP
    ),
    "a timer that ends the beep": mode(
        f"{ON}; timer = Timer(mode=0, period=5000, callback=lambda _: {OFF}); {WAIT}", TOP
    ),
    "a PWM that becomes a plain pin": mode(f"try: {ON}; {WAIT}\nfinally: Pin(20, Pin.OUT)", TOP),
    "an opponent's dimmed lamp": play(f"{ON}; return 'r'", TOP),
}


@pytest.mark.parametrize(("source", "line", "cause"), TOLD.values(), ids=TOLD)
def test_it_is_told_with_its_line(tmp_path, source, line, cause):
    [(at, told, fatal)] = verdicts(tmp_path, source)
    assert (at, fatal) == (line, False) and re.search(cause, told), told


@pytest.mark.parametrize("source", TIDY.values(), ids=TIDY)
def test_nothing_is_said_of_a_tidy_file(tmp_path, source):
    assert verdicts(tmp_path, source) == []


def test_a_slip_in_a_finally_that_only_a_hold_reaches_is_a_fault(tmp_path):
    source = mode(f"try:\n while True: {BEEP}\nfinally: pwm.duty_u16()[0]", TOP)
    assert (7, True) in [(line, fatal) for line, _, fatal in verdicts(tmp_path, source)]


def test_a_pwm_on_the_boards_buzzer_is_pointed_to_game_sound(rps, tmp_path):
    path = add_on(tmp_path, "Ada", mode(WAIT, "from machine import *; PWM(Pin(1))"))
    assert "game.sound" in rps("check", path, "--board", "pico-stick").stdout
    assert "game.sound" in rps("--addons", path, "--board", "pico-stick", "--mode", "Ada").stderr
