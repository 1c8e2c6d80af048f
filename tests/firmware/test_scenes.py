import pytest

from rps import effects, scenes
from rps.button import HOLD_MS, RELEASE_MS
from tests.rig import ATTRACT_FRAMES, LETTERS, MODES, NUMERALS, Rig, length_ms


def mode_of(rig):
    rig.press(2)
    return NUMERALS.index(rig.digit)


def test_attract_plays_over_and_over(rig):
    rig.shows(ATTRACT_FRAMES * 3)


@pytest.mark.parametrize("count", [1, 2, 500])
def test_attract_may_have_any_number_of_frames(rps, tmp_path, monkeypatch, count):
    pictures = [number % 256 for number in range(count)]
    monkeypatch.setattr(effects, "ATTRACT", (50, pictures))
    rig = Rig(tmp_path)
    rig.shows([(leds, 0, 50) for leds in pictures] * 2)
    assert rig.attracting()
    assert len(rps("sim", "--effect", "attract").stdout.split()) == count


def test_frames_do_not_drift_when_ticks_come_late(rig):
    for stride_ms in (4, 3, 6):
        rig.skim(100 * length_ms(ATTRACT_FRAMES), stride_ms)
    rig.shows(ATTRACT_FRAMES)


def test_a_press_at_once_shows_the_mode(rig):
    rig.press(2)
    assert (rig.leds, rig.digit) == (0, NUMERALS[1])


@pytest.mark.parametrize("taps", range(len(MODES) + 1))
def test_the_menu_steps_round_the_modes(rig, taps):
    rig.pick_mode(taps)
    assert rig.attracting()
    assert mode_of(rig) == taps % len(MODES) + 1


def test_a_menu_that_is_left_alone_changes_nothing(rig):
    rig.hold()
    rig.run(scenes.MENU_MS // 2)
    rig.press(10, RELEASE_MS)
    beats = range(len(range(0, scenes.MENU_MS, scenes.MENU_BLINK_MS)))
    rig.shows([(0, 0 if beat % 2 else NUMERALS[2], scenes.MENU_BLINK_MS) for beat in beats])
    rig.shows(ATTRACT_FRAMES)
    assert mode_of(rig) == 1


BITS = [1 << bit for bit in range(8)]
SELF_TEST = [(led, 0, scenes.SELF_TEST_MS) for led in BITS]
SELF_TEST += [(0, digit, scenes.SELF_TEST_MS) for digit in [*BITS, *LETTERS]]


@pytest.mark.parametrize("board", ["pico", "pico-anode"])
@pytest.mark.parametrize("frames_held", [1, 6, len(SELF_TEST), len(SELF_TEST) + 1])
def test_the_self_test_press_counts_for_nothing_else(tmp_path, board, frames_held):
    frames = SELF_TEST + ATTRACT_FRAMES * 5
    rig = Rig(tmp_path, board, pressed=True)
    rig.shows(frames[:frames_held])
    rig.set_button(False)
    rig.shows(frames[frames_held:])


def test_a_press_let_go_before_it_is_a_hold_gives_the_leds_back(rig):
    rig.start()
    rig.press(HOLD_MS - 100, RELEASE_MS + 5)
    assert rig.leds == 0b1


@pytest.mark.parametrize(("board", "dark"), [("pico", 0), ("pico-anode", 1)])
def test_segments_start_dark_and_light_by_the_boards_polarity(tmp_path, board, dark):
    rig = Rig(tmp_path, board)
    rig.press(2)
    lit = [(8 + segment, 1 - dark) for segment in range(8) if NUMERALS[1] >> segment & 1]
    writes = [(pin, level) for _, pin, level in rig.gpio.history if 8 <= pin < 16]
    assert writes == [(pin, dark) for pin in range(8, 16)] + lit


def test_a_board_with_other_pins_and_no_point(tmp_path):
    rig = Rig(tmp_path, leds=[28, 27, 26, 22, 21, 20, 19, 18], segments=[*range(7)], button=7)
    rig.start()
    rig.press(2)
    rock = [segment for segment in range(7) if LETTERS[0] >> segment & 1]
    assert [n for n, pin in sorted(rig.gpio.pins.items()) if pin() and n != 7] == [*rock, 28]


def test_nothing_of_one_game_shows_in_the_next(tmp_path):
    rig = Rig(tmp_path, mode="ladder")
    rig.tap()
    rig.play("rock")
    rig.hold()
    rig.until(rig.attracting)
    rig.pick_mode(len(MODES) - 3)  # round to classic
    rig.tap()
    assert (rig.game.mode_number, rig.game.bout, rig.game.climbed) == (2, None, None)


def test_an_unknown_mode_is_written_down(tmp_path):
    Rig(tmp_path, mode="lader")
    assert (tmp_path / "error.txt").read_text().startswith('board.json: mode "lader" is none of')
