"""A maker's own LED, button and knob. tests/chip/test_check.py plays the same file on the chip."""

import dataclasses
import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from wcwidth import wcswidth

from host_sim.screen import draw, ownpins
from host_sim.screen.view import Size
from host_sim.sim.ownpins import PinKeys
from host_sim.sim.snapshot import view_of
from tests.check.samples import KNOB, mode
from tests.rig import NUMERALS, ROCK, Rig, add_on, lines_of, screen_of
from tests.screen.views import VIEWS

USUAL = Size(80, 24)


def started(folder, source):
    add_on(folder, "Ada", source)
    rig = Rig(folder, mode="Ada")
    rig.press(80, 900)
    return rig


def typed(rig, keys):
    pin_keys = PinKeys(rig)
    taken = [pin_keys.handle(key) for key in keys]
    for _ in range(50):
        pin_keys.advance()
        rig.run(16)
    return taken


def parts_on(rig, size=USUAL):
    """Return each of an add-on's parts as the screen shows it, less its bar."""
    lines = [re.sub("[█░]", "", line) for line in lines_of(draw.rows_of(view_of(rig), size))]
    found = [part for line in lines for part in re.findall(r"GP\d.*?(?=GP|$)", line)]
    return [" ".join(part.split()) for part in found]


def test_a_rig_turns_the_knob(tmp_path):
    rig = started(tmp_path, KNOB)
    assert (rig.digit, rig.pin(20)) == (NUMERALS[5], 0)
    rig.turn(26, 0.25)
    rig.drive(21, 0)
    rig.run(100)
    assert (rig.digit, rig.pin(20)) == (NUMERALS[2], 1)
    for wrong in ((26, 25), (20, 0.5)):
        with pytest.raises(ValueError, match="from 0 to 1"):
            rig.turn(*wrong)


@pytest.mark.usefixtures("tried_here")
def test_the_check_works_them_all(rps, tmp_path):
    assert rps("check", add_on(tmp_path, "Ada", KNOB)).stdout.endswith(": no fault found\n")
    past_the_end = KNOB.replace("// 6554", "// 4095")  # only when it is turned right up
    assert "IndexError" in rps("check", add_on(tmp_path, "Ada", past_the_end)).stdout


MANY = mode(
    "yield game.wait(60_000)",
    "from machine import ADC, PWM, Pin\n"
    "for n, pull in ((19, Pin.PULL_DOWN), (18, Pin.PULL_UP)):\n"
    "    Pin(n, Pin.IN, pull).irq(lambda pin, n=n: print(n, pin()))\n"
    "ADC(Pin(28)), ADC(1), PWM(Pin(20), freq=99, duty_u16=16384), Pin(17, Pin.OUT, value=1)",
)


def test_each_pin_is_shown_by_its_number(tmp_path):
    told = ["GP17 ●", "GP18 [z]", "GP19 [x]", "GP20 25% 99 Hz", "GP27 50% ←→", "GP28 50% ↓↑"]
    assert parts_on(started(tmp_path, MANY)) == told


def test_each_stroke_of_a_key_takes_its_input_from_rest_and_back(tmp_path, capsys):
    assert typed(started(tmp_path, MANY), "xxc") == [True, True, False]
    assert capsys.readouterr().out.splitlines() == ["19 1", "19 0"] * 2


def test_the_arrows_turn_each_knob_by_twentieths_up_to_its_end(tmp_path):
    rig = started(tmp_path, MANY)
    typed(rig, "←←" + "↑" * 12 + "↓")
    assert parts_on(rig)[-2:] == ["GP27 40% ←→", "GP28 95% ↓↑"]


@pytest.mark.parametrize("places", [10, 16])
def test_the_arrows_can_dial_every_place(tmp_path, places):
    body = f"while True:\n    game.show(ADC(26).read_u16() * {places} // 65536, 0)\n"
    rig = started(tmp_path, mode(body + "    yield game.wait(20)", "from machine import ADC"))
    pin_keys, seen = PinKeys(rig), set()
    for key in "←" * 20 + "→" * 40:
        pin_keys.handle(key)
        rig.run(20)
        seen.add(rig.leds)
    assert seen == set(range(places))


def test_an_input_with_no_pull_is_told(tmp_path):
    rig = started(
        tmp_path, mode("yield game.wait(9000)", "from machine import Pin; Pin(22, Pin.IN)")
    )
    assert (parts_on(rig), rig.pin(22)) == (["GP22 [z] no pull: rests low"], 0)


def test_a_fault_in_an_irq_is_named(tmp_path):
    rig = started(tmp_path, MANY.replace("print(n, pin())", "1 / 0"))
    typed(rig, "z")
    assert "Ada.py, line 3: ZeroDivisionError" in rig.failures()[0]


def test_another_add_ons_pins_are_not_worked_and_show_only_if_they_are_on(tmp_path):
    add_on(tmp_path, "Zed", MANY)
    rig = started(tmp_path, ROCK)
    assert (parts_on(rig), typed(rig, "z")) == (["GP17 ●", "GP20 25% 99 Hz"], [False])


DOZEN = """from machine import ADC, PWM, Pin
lamps = [Pin(n, Pin.OUT) for n in range(6)]
keys = [Pin(n, Pin.IN, Pin.PULL_UP) for n in range(6, 10)]
buzzer, knob = PWM(Pin(20), freq=262, duty_u16=0), ADC(26)"""


def with_a_dozen(folder, body):
    add_on(folder, "Ada", mode(body, DOZEN))
    rig = Rig(folder, "pico-bare", mode="Ada")
    rig.press(80, 900)
    return rig


@pytest.mark.parametrize("then", ["yield game.wait(9000)", "yield from game.read_move()"])
def test_a_dozen_parts_show_along_with_what_is_said(tmp_path, then):
    rig = with_a_dozen(tmp_path, f"game.say('Your turn'); print('debug')\n{then}")
    assert len(parts_on(rig)) == 12 and " Your turn" in screen_of(rig)


def test_a_tune_can_be_followed(tmp_path):
    rig = with_a_dozen(tmp_path, "for hz in 330, 392: buzzer.freq(hz); yield game.wait(1000)")
    first = parts_on(rig)[10]
    rig.run(1000)
    assert (first[-6:], parts_on(rig)[10][-6:]) == ("330 Hz", "392 Hz")


def test_what_a_hold_leaves_on_shows_in_attract_and_in_the_next_game(tmp_path):
    rig = with_a_dozen(tmp_path, "lamps[2].on(); buzzer.duty_u16(32768)\nyield game.wait(9000)")
    rig.hold()
    assert rig.attracting() and parts_on(rig) == ["GP2 ●", "GP20 50% 262 Hz"]
    rig.pick_mode(1)
    rig.start()
    assert parts_on(rig) == ["GP2 ●", "GP20 50% 262 Hz"]


def test_a_tidy_mode_leaves_nothing_on_the_screen(tmp_path):
    rig = with_a_dozen(tmp_path, "lamps[2].on()\ntry: yield game.wait(9000)\nfinally: lamps[2](0)")
    rig.hold()
    assert parts_on(rig) == []


def test_a_lamp_that_a_timer_goes_on_blinking_keeps_its_place(tmp_path):
    body = "Timer(period=500, callback=lambda _: led.toggle())\nyield game.wait(1)"
    rig = started(tmp_path, mode(body, "from machine import *; led = Pin(20, Pin.OUT)"))
    first = parts_on(rig)
    rig.run(500)
    assert rig.attracting() and sorted(first + parts_on(rig)) == ["GP20 ○", "GP20 ●"]


@example("a reveal", 80, 23, 3)  # which has no row to spare
@given(
    st.sampled_from(sorted(VIEWS)), st.integers(50, 110), st.integers(10, 30), st.integers(1, 26)
)
def test_each_part_is_shown_or_counted_in_any_pane(name, columns, rows, count):
    parts = [ownpins.pwm(n, 440, 0.5) if n % 3 else ownpins.lamp(n, True) for n in range(count)]
    view = dataclasses.replace(VIEWS[name], own_pins=parts)
    lines = lines_of(draw.rows_of(view, Size(columns, rows)))
    assert len(lines) <= rows and max(map(wcswidth, lines)) < columns
    text = "\n".join(lines)
    left_out = sum(map(int, re.findall(r"\+(\d+) more in a larger window", text)))
    assert text.count("GP") + left_out == count
    assert "".join(lines_of(draw.rows_of(view, Size(columns, 60)))).count("GP") == count
