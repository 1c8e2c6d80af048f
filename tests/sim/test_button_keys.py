"""The keys as a terminal sends them, on virtual time."""

import itertools

import pytest

from host_sim.sim.button_keys import ButtonKeys
from tests.rig import NUMERALS, READER, Rig, add_on

FRAME_MS = 5


def held(key, ms, delay_ms=500, repeat_ms=35):
    return dict.fromkeys([0, *range(delay_ms, ms, repeat_ms)], key)


def strike(rig, keys, ms):
    """Let `ms` pass, with `keys` coming at their times."""
    finger = ButtonKeys(rig, iter([]), 1)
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
        ({0: " ", 300: " ", 340: "r"}, "PR"),
        ({0: "r", 300: "r"}, "RR"),
        ({0: "\n", 300: "\n"}, "P"),
        ({0: " ", 100: "x", 4000: "s"}, "RS"),
    ],
    ids=range(12),
)
def test_keys_play_the_moves_that_were_meant(rig, keys, played):
    assert moves(rig, keys) == played


@pytest.mark.parametrize("mode", ["match", "learner", "ladder"])
@pytest.mark.parametrize("apart_ms", [2000, 50])
def test_moves_that_are_typed_too_soon_wait_their_turn(tmp_path, mode, apart_ms):
    rig = Rig(tmp_path, mode=mode)
    keys = {0: "\n"} | {200 + apart_ms * n: key for n, key in enumerate("rrpssp")}
    strike(rig, keys, 30_000)
    rig.hold()
    assert "".join(cell[0] for line in rig.logged() for cell in line.split(",")[2:]) == "RRPSSP"


def test_a_waiting_move_is_played_as_soon_as_the_board_will_take_it(rig):
    times = []
    rig.start()
    rig.on_phase = lambda phase: times.append((phase, rig.clock.now_ms))
    strike(rig, {0: "r", 100: "p"}, 4000)
    (reveal, shown_ms), (count, taken_ms) = times[2:4]
    assert (reveal, count) == ("reveal", "count") and taken_ms - shown_ms < 505


def test_moves_that_the_match_had_no_room_for_start_no_other(tmp_path):
    rig = Rig(tmp_path, rounds=1)
    rig.start()
    strike(rig, {0: "r", 100: "p", 200: "s"}, 20_000)
    assert (rig.game.phase, len(rig.logged())) == ("attract", 1)


def test_outside_a_match_the_letters_are_taps(rig):
    rig.hold()
    strike(rig, {0: "s", 1000: "h"}, 3000)
    assert rig.game.mode_number == 4


def test_enter_is_a_whole_tap_within_100_ms(rig):
    rig.hold()
    strike(rig, {0: "\n"}, 100)
    assert rig.digit == NUMERALS[2]


@pytest.mark.parametrize(("down_ms", "phase"), [(0, "prompt"), (300, "prompt"), (1100, "menu")])
def test_the_mouse_holds_the_button_for_as_long_as_it_is_down(rig, down_ms, phase):
    finger = ButtonKeys(rig, iter([]), 1)
    for down, ms in ((True, down_ms), (False, 900)):
        finger.click(down)
        finger.feed("", ms / 1000)
    assert rig.game.phase == phase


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


@pytest.mark.parametrize("first", ["", "h", "2"])
@pytest.mark.parametrize("mode", range(1, 6))
def test_one_key_and_a_tap_start_any_mode(rig, first, mode):
    strike(rig, {0: first, 5: str(mode), 10: "\n"}, 30)
    assert (rig.game.mode_number, rig.game.phase, rig.digit) == (mode, "start", NUMERALS[mode])


def test_a_number_picks_nothing_in_a_match_or_past_the_last_mode(rig):
    strike(rig, {0: "9"}, 100)
    rig.start()
    strike(rig, {0: "4"}, 100)
    assert (rig.game.mode_number, rig.game.phase) == (1, "prompt")


def test_the_letters_are_moves_while_a_mode_reads_one(tmp_path):
    add_on(tmp_path, "Ada", READER)
    rig = Rig(tmp_path, mode="Ada")
    strike(rig, {0: "\n", 1000: "s"}, 2000)
    assert rig.said == "scissors"


def test_a_flood_of_keys_queues_only_a_few_presses(rig):
    finger = ButtonKeys(rig, iter([]), 1)
    for _ in range(50):
        finger.feed("\n", 0)
    pressed = [(finger.feed("", 0.01), rig.pressed)[1] for _ in range(500)]
    assert [down for down, _ in itertools.groupby(pressed)] == [True, False] * 6


def test_a_click_ends_a_press_of_space(rig):
    rig.start()
    finger = ButtonKeys(rig, iter([]), 1)
    finger.feed(" ", 0)
    finger.click(True)
    finger.click(False)
    finger.feed("", 0.4)
    assert rig.leds == 0b11


def test_a_number_picks_an_add_on_after_the_presses_that_came_before_it(tmp_path):
    add_on(tmp_path, "Ada", READER)
    rig = Rig(tmp_path)
    strike(rig, {0: "6", 100: "\n", 105: "2"}, 200)
    assert (rig.game.mode_number, rig.game.phase) == (6, "start")
