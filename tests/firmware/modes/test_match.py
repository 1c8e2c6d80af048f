import itertools

import pytest

from host_sim.testing import Player
from rps import bout, effects, frames, loop
from rps.button import HOLD_MS, RELEASE_MS
from rps.modes import match
from rps.modes.match import BLINK_MS, DEAF_MS, LAST_REVEAL_MS, OUTCOME_MS, PROMPT_MS, REVEAL_MS
from tests.rig import (
    ATTRACT_FRAMES,
    DRAWN,
    ERROR,
    LETTERS,
    LOST,
    NUMERALS,
    PINS,
    POINT,
    PROMPT,
    ROCK,
    WON,
    C,
    D,
    Rig,
    Y,
    add_on,
    length_ms,
    outcome_leds,
)

LEADS = dict(zip(range(-4, 5), [0xF0, 0x70, 0x30, 0x10, 0, 0x08, 0x0C, 0x0E, 0x0F], strict=True))


def score_of(cells):
    return [[outcome_leds(cell) for cell in cells].count(side) for side in (WON, LOST, DRAWN)]


def lead_of(cells):
    won, lost, _ = score_of(cells)
    return LEADS[max(-4, min(won - lost, 4))]


def winners_flash(cells):
    won, lost, _ = score_of(cells)
    leds, letter = (DRAWN, D) if won == lost else (WON, Y) if won > lost else (LOST, C)
    blink = [(leds, letter, frames.WINNER_BLINK_MS), (0, letter, frames.WINNER_BLINK_MS)]
    return blink * (frames.WINNER_MS // length_ms(blink)) + [(0, 0, frames.BETWEEN_GLYPHS_MS)]


def ending(cells):
    """Return the frames that end a match: the winner's flash, the score, and attract."""
    won, lost, drawn = score_of(cells)
    return [*winners_flash(cells), *frames.numbers([drawn, won, lost]), *ATTRACT_FRAMES]


def blinks(leds, digits, ms):
    """Return frames in which the LEDs blink, while the digits take turns at half that pace."""
    return [(leds * (n % 2), digits[n // 2 % 2], BLINK_MS) for n in range(ms // BLINK_MS)]


def reveal(cells, ms):
    letter = LETTERS["RPS".index(cells[-1][1])]
    steady = (outcome_leds(cells[-1]), letter, OUTCOME_MS)
    return [steady, *blinks(lead_of(cells), (letter, letter), ms - OUTCOME_MS)]


def play_match(rig, moves):
    rig.start()
    return [rig.play(move) for move in moves]


@pytest.mark.parametrize(
    ("board", "start_ticks"), [("pico", 0), ("pico-anode", 2**30 - 40_000)], ids=["plain", "wrap"]
)
def test_the_lights_tell_a_whole_match(tmp_path, monkeypatch, board, start_ticks):
    monkeypatch.setattr(match, "DEAF_MS", match.OUTCOME_MS // 2)  # which shows in no light
    rig = Rig(tmp_path, board, start_ticks, rounds=20)
    rig.start()
    cells = []
    for left in range(20, 0, -1):
        digits = (PROMPT, NUMERALS[left] if left <= bout.COUNTDOWN_ROUNDS else PROMPT)
        rig.shows(blinks(lead_of(cells), digits, 4 * BLINK_MS))
        cells.append(rig.play(left % 3))
        rig.shows(reveal(cells, REVEAL_MS if left > 1 else LAST_REVEAL_MS))
    rig.shows(ending(cells))
    assert rig.logged() == ["Player,Table," + ",".join(cells)]


@pytest.mark.parametrize(("move", "sign"), [("paper", 1), ("scissors", -1)])
def test_the_lead_grows_from_the_middle_up_to_four(tmp_path, move, sign):
    add_on(tmp_path, "rocky", ROCK)
    rig = Rig(tmp_path, mode="rocky")
    rig.start()
    for lead in (1, 2, 3, 4, 4):
        rig.play(move)
        rig.until(rig.prompting)
        assert {frame.leds for frame in rig.watch(2 * BLINK_MS)} == {0, LEADS[sign * lead]}


def test_the_score_is_spelt_out():
    glyphs = [(WON, Y), (WON, NUMERALS[1]), (WON, NUMERALS[2]), (LOST, C), (LOST, NUMERALS[8])]
    glyphs += [(DRAWN, D), (DRAWN, NUMERALS[0])]
    expected = []
    for leds, glyph in glyphs:
        expected += [(leds, glyph, frames.GLYPH_MS), (leds, 0, frames.BETWEEN_GLYPHS_MS)]
    assert list(frames.numbers([0, 12, 8])) == expected, PINS.format("the closing score")


@pytest.mark.parametrize("score", [(11, 9, 0), (0, 20, 0), (0, 0, 20), (7, 7, 6)])
def test_the_winner_flashes_before_the_score(tmp_path, score):
    cells = ["PR"] * score[0] + ["RP"] * score[1] + ["SS"] * score[2]
    rig = Rig(tmp_path, mode="replay")
    rig.log.write_text(",".join(["A", "B", *cells]))
    rig.tap()
    rig.until(lambda: rig.game.phase == "score", 999_000)
    rig.shows(ending(cells))


def test_each_effect_plays_whole_with_the_digit_dark_at_its_end(tmp_path):
    rig = Rig(tmp_path, rounds=99)
    rig.start()
    seen = set()
    for _ in range(20 * len(effects.TABLE)):
        rig.until(rig.prompting)
        rig.press(80, rig.board.gap_ms)
        leds, digits = [], []
        while not rig.revealing():
            leds.append(rig.leds)
            digits.append(rig.digit)
            rig.run(1)
        seen.add(bytes(leds))
        dark_ms = min(frames.SUSPENSE_MS, len(digits))
        assert digits == [LETTERS[0] | POINT] * (len(digits) - dark_ms) + [0] * dark_ms
        if len(seen) == len(effects.TABLE):
            break
    assert seen == {
        b"".join(bytes([one]) * ms for one in pictures) for _, (ms, pictures) in effects.TABLE
    }


def test_each_press_at_once_lights_one_more_led(rig):
    rig.start()
    for leds, letter in zip((0b1, 0b11, 0b111), LETTERS, strict=True):
        rig.press(2)
        assert (rig.leds, rig.digit) == (leds, letter | POINT)
        rig.press(80, 300)


@pytest.mark.parametrize("gap_ms", [300, 600, 2000])
@pytest.mark.parametrize(("spare_ms", "letter"), [(1, "P"), (0, "R")])
def test_taps_count_together_below_the_gap(tmp_path, gap_ms, spare_ms, letter):
    rig = Rig(tmp_path, rounds=1, gap_ms=gap_ms)
    rig.start()
    rig.press(HOLD_MS - 50, gap_ms - spare_ms)
    rig.press(80)
    rig.until(rig.logged)
    assert rig.logged()[0][-2] == letter


@pytest.mark.parametrize(
    ("after_ms", "counts"), [(0, False), (DEAF_MS - 2, False), (DEAF_MS - 1, True)]
)
def test_a_press_cuts_a_reveal_short_but_for_its_start(rig, after_ms, counts):
    play_match(rig, [0])
    rig.run(after_ms)
    rig.press(2)
    assert (rig.digit == LETTERS[0] | POINT) == counts


def test_stray_taps_are_dropped_until_the_button_has_rested(rig):
    play_match(rig, [0])
    for _ in range(REVEAL_MS // rig.board.gap_ms + 3):
        rig.press(50, rig.board.gap_ms - 1)
        assert rig.digit in LETTERS
    assert rig.until(rig.prompting) == 1


def test_neither_more_starting_taps_nor_a_fourth_tap_is_a_move(rig):
    rig.tap(5)
    rig.until(rig.prompting, rig.board.gap_ms)
    rig.tap(4)
    rig.until(rig.logged, 2 * PROMPT_MS)
    [line] = rig.logged()
    assert line[:-1] == "Player,Table,S"


@pytest.mark.parametrize("taps_before", [0, 1, 2])
def test_a_hold_ends_the_match_with_its_score(rig, taps_before):
    cells = play_match(rig, [1])
    rig.until(rig.prompting)
    rig.tap(taps_before)
    rig.press(HOLD_MS)
    rig.shows(ending(cells))
    assert rig.logged() == [f"Player,Table,{cells[0]}"]


def test_the_leds_fill_up_before_a_hold(rig):
    rig.start()
    rig.set_button(True)
    rig.run(loop.WARN_MS - 1)
    assert rig.leds == 0b1
    filling = rig.watch(HOLD_MS - loop.WARN_MS + 1)
    assert [frame.leds for frame in filling] == [1, 3, 7, 15, 31, 63, 127, 255]


def test_a_match_that_is_left_at_the_prompt_ends(rig):
    cells = play_match(rig, [2])
    rig.until(rig.prompting)
    rig.run(PROMPT_MS // BLINK_MS * BLINK_MS)
    rig.shows(ending(cells))
    assert len(rig.logged()) == 1


@pytest.mark.parametrize("leave", [Rig.hold, lambda rig: rig.run(PROMPT_MS)])
def test_a_match_of_no_rounds_is_neither_logged_nor_scored(rig, leave):
    rig.start()
    leave(rig)
    assert (rig.attracting(), rig.log.exists()) == (True, False)


def test_a_tap_skips_the_score_but_not_the_winners_flash(tmp_path):
    rig = Rig(tmp_path, rounds=1)
    cells = play_match(rig, [0])
    rig.run(length_ms(reveal(cells, LAST_REVEAL_MS)))
    rig.press(10, length_ms(winners_flash(cells)))
    assert not rig.attracting()
    rig.press(10, RELEASE_MS)
    assert rig.attracting()


def test_a_hold_in_the_last_reveal_logs_the_match_once(tmp_path):
    rig = Rig(tmp_path, rounds=1)
    play_match(rig, [0])
    rig.hold()
    rig.until(rig.attracting)
    assert len(rig.logged()) == 1


def test_a_stuck_button_is_one_hold(rig):
    cells = play_match(rig, [0])
    rig.until(rig.prompting)
    rig.set_button(True)
    rig.run(HOLD_MS)
    rig.shows(ending(cells) + ATTRACT_FRAMES * 30)
    rig.set_button(False)
    rig.shows(ATTRACT_FRAMES * 3)
    assert len(rig.logged()[0].split(",")) == 3


def test_a_log_that_cannot_be_written_shows_e_before_the_score(tmp_path):
    rig = Rig(tmp_path / "missing", rounds=1)
    cells = play_match(rig, [0])
    rig.shows([*reveal(cells, LAST_REVEAL_MS), (0, ERROR, match.NOTICE_MS), *ending(cells)])


@pytest.mark.parametrize("mode", ["match", "learner"])
def test_the_boards_move_never_depends_on_this_rounds_presses(tmp_path, mode):
    def board_move(rounds_before, move, delay_ms):
        rig = Rig(tmp_path, mode=mode)
        play_match(rig, [0, 1, 1, 2, 0][:rounds_before])
        rig.run(DEAF_MS + 600 + delay_ms)
        return Player.play(rig, move)[1]

    for rounds_before in (0, 1, 3):
        tries = itertools.product(range(3), (0, 37, 2900))
        assert len({board_move(rounds_before, *how) for how in tries}) == 1
