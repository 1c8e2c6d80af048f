"""The test kit tells a student's test the truth."""

import pytest

from host_sim.testing import AddOnWarning, Player, Rig
from rps import glyphs
from tests.rig import LOST, add_on


def test_a_reveal_that_names_the_wrong_winner_fails_the_test():
    player = Player()
    player.set_button = player.run = lambda _: None
    player.leds, player.digit = LOST, glyphs.LETTERS[0]
    with pytest.raises(AssertionError, match="the LEDs are 0b11110000 for paper and rock"):
        player.play("paper")


def test_a_wait_in_vain_says_what_showed(rig):
    rig.start()
    with pytest.raises(AssertionError) as error:
        rig.until(rig.revealing, 100)
    assert str(error.value).startswith(
        "after 100 ms the LEDs are 0b00000000 and the digit 0b01000000"
    )
    assert "within_ms" in str(error.value)


def test_a_pin_that_nothing_has_set_up_is_named(rig):
    with pytest.raises(AssertionError, match="^GP20 has not been set up"):
        rig.pin(20)
    assert rig.pwm(20) == (0, 0)


def test_a_fault_is_warned_of_once_at_the_tests_own_line(tmp_path):
    add_on(tmp_path, "Ada", "def play(history, me): 1 / 0")
    rig = Rig(tmp_path, mode="Ada")
    rig.press(80)
    with pytest.warns(AddOnWarning) as warned:
        rig.run(9000)
        rig.run(9000)
    assert [warning.filename for warning in warned] == [__file__]


@pytest.mark.parametrize("part", ["leds", "digit", "note"])
def test_a_part_that_the_board_lacks_is_an_error_that_names_a_board_with_one(tmp_path, part):
    with pytest.raises(AssertionError, match="this board has no") as error:
        getattr(Rig(tmp_path, board="pico-bare"), part)
    assert getattr(Rig(tmp_path, board=str(error.value).split('"')[1]), part) >= 0
