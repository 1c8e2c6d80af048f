"""A maker's own LED, button and knob. tests/chip/test_check.py plays the same file on the chip."""

import dataclasses

import pytest
from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcswidth

from host_sim.screen import draw
from host_sim.screen.view import Size
from host_sim.sim.ownpins import Hand
from host_sim.sim.snapshot import view_of
from tests.check.samples import KNOB, mode
from tests.rig import NUMERALS, ROCK, Rig, add_on, lines_of, screen_of
from tests.screen.views import VIEWS


def started(folder, source):
    add_on(folder, "Ada", source)
    rig = Rig(folder, mode="Ada")
    rig.press(80, 900)
    return rig


def typed(rig, keys):
    hand = Hand(rig)
    taken = [hand.takes(key) for key in keys]
    for _ in range(50):
        hand.move()
        rig.run(16)
    return taken


def line_of_pins(rig):
    return " ".join(next((line for line in screen_of(rig) if line.startswith(" GP")), "").split())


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
    told = "GP17 ● GP18 [z] GP19 [x] GP20 PWM 25% GP27 ←→ 50% GP28 ↓↑ 50%"
    assert line_of_pins(started(tmp_path, MANY)) == told


def test_each_stroke_of_a_key_takes_its_input_from_rest_and_back(tmp_path, capsys):
    assert typed(started(tmp_path, MANY), "xxc") == [True, True, False]
    assert capsys.readouterr().out.splitlines() == ["19 1", "19 0"] * 2


def test_the_arrows_turn_each_knob_by_twentieths_up_to_its_end(tmp_path):
    rig = started(tmp_path, MANY)
    typed(rig, "←←" + "↑" * 12 + "↓")
    assert line_of_pins(rig).endswith("GP27 ←→ 40% GP28 ↓↑ 95%")


@pytest.mark.parametrize("places", [10, 16])
def test_the_arrows_can_dial_every_place(tmp_path, places):
    body = f"while True:\n    game.show(ADC(26).read_u16() * {places} // 65536, 0)\n"
    rig = started(tmp_path, mode(body + "    yield game.wait(20)", "from machine import ADC"))
    hand, seen = Hand(rig), set()
    for key in "←" * 20 + "→" * 40:
        hand.takes(key)
        rig.run(20)
        seen.add(rig.leds)
    assert seen == set(range(places))


def test_an_input_with_no_pull_is_told(tmp_path):
    rig = started(
        tmp_path, mode("yield game.wait(9000)", "from machine import Pin; Pin(22, Pin.IN)")
    )
    assert (line_of_pins(rig), rig.pin(22)) == ("GP22 [z] no pull: rests low", 0)


def test_a_fault_in_an_irq_is_named(tmp_path):
    rig = started(tmp_path, MANY.replace("print(n, pin())", "1 / 0"))
    typed(rig, "z")
    assert "Ada.py, line 3: ZeroDivisionError" in rig.failures()[0]


def test_another_add_ons_pins_are_neither_shown_nor_worked(tmp_path):
    add_on(tmp_path, "Zed", MANY)
    rig = started(tmp_path, ROCK)
    assert (line_of_pins(rig), typed(rig, "z")) == ("", [False])
    rig.hold()
    assert view_of(rig).own_pins == []


@given(
    st.sampled_from(sorted(VIEWS)), st.integers(50, 110), st.integers(10, 26), st.integers(1, 12)
)
def test_the_line_fits_any_pane_that_has_a_row_for_it(name, columns, rows, count):
    view = dataclasses.replace(VIEWS[name], own_pins=[("GP26 ←→ 50%", "")] * count)
    lines = lines_of(draw.rows_of(view, Size(columns, rows)))
    assert len(lines) <= rows and max(map(wcswidth, lines)) < columns
    assert "GP26" in lines[-2] or Size(min(columns, 80), rows) == draw.FULL
