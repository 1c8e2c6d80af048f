"""The keys as a terminal sends them, on virtual time."""

import pytest

from host_sim.sim.finger import Finger
from tests.rig import NUMERALS

FRAME_MS = 5


def held(key, ms, delay_ms=500, repeat_ms=35):
    return dict.fromkeys([0, *range(delay_ms, ms, repeat_ms)], key)


def strike(rig, keys, ms):
    """Let `ms` pass, with `keys` coming at their times."""
    finger = Finger(rig, iter([]), 1)
    for now_ms in range(0, ms, FRAME_MS):
        finger.feed(keys.get(now_ms, ""), FRAME_MS / 1000)


def moves(rig, keys):
    rig.start()
    strike(rig, keys, 9000)
    rig.hold()
    return "".join(cell[0] for line in rig.logged() for cell in line.split(",")[2:])


@pytest.mark.parametrize("rates", [(500, 35), (250, 30), (660, 40), (500, 85)], ids=str)
@pytest.mark.parametrize(("key", "ms"), [(" ", 1200), (" ", 4000), ("h", 4000)])
def test_a_held_key_is_one_hold(rig, key, ms, rates):
    seen = []
    rig.on_phase = seen.append
    strike(rig, held(key, ms, *rates), ms + 2000)
    assert seen == ["start", "menu"]
    assert {frame.digit for frame in rig.watch(500)} == {0, NUMERALS[1]}


@pytest.mark.parametrize(
    ("keys", "played"),
    [
        (held("r", 5000), "R"),
        (held("p", 1000), "P"),
        (held(" ", 800), "R"),
        ({0: " "}, "R"),
        ({0: " ", 500: " "}, "P"),
        ({0: " ", 150: " ", 300: " "}, "S"),
        ({0: " ", 5: " ", 10: " "}, "S"),
        ({0: " ", 400: " ", 800: " "}, "S"),
        ({0: " ", 300: " ", 340: "r"}, "S"),
        ({0: "r", 300: "r"}, "P"),
        ({0: " ", 100: "x", 4000: "s"}, "RS"),
    ],
    ids=range(11),
)
def test_keys_play_the_moves_that_were_meant(rig, keys, played):
    assert moves(rig, keys) == played


def test_space_lights_the_board_at_once_and_its_clock_catches_up(rig):
    strike(rig, {0: " "}, 20)
    assert rig.digit == NUMERALS[1]
    before_ms = rig.clock.now_ms
    strike(rig, {0: " "}, 1000)
    assert rig.clock.now_ms - before_ms == pytest.approx(1000, abs=1)


def test_a_slow_second_tap_shows_no_warning_of_a_hold(rig):
    rig.start()
    strike(rig, {0: " ", 650: " "}, 700)
    assert rig.leds == 0b1
