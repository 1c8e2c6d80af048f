import re
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from host_sim.testing import Player
from rps.button import GAP_MS, HOLD, HOLD_MS, PRESS, RELEASE_MS, TAP, Button
from rps.loop import Loop
from rps.modes.match import DEAF_MS
from tests.rig import FIVE_MODES, LETTERS, POINT, Rig, board_file


def events(readings):
    """Return the presses, taps and holds that one reading a millisecond gives."""
    button = Button(False)
    found = [
        button.sample(closed, 1) & (PRESS | TAP | HOLD)
        for closed in readings + [False] * 2 * RELEASE_MS
    ]
    return [event for event in found if event]


BOUNCE = "This test pins RELEASE_MS: longer than a switch bounces, and shorter than a fast tap."
bounce = st.lists(st.booleans(), max_size=14)


@st.composite
def fast_tap(draw):
    """Make a tap that takes a seventh of a second: 40 to 75 ms down, with any chatter after each
    edge."""
    down = (draw(bounce) + [True] * 75)[: draw(st.integers(40, 75))]
    return (down + draw(bounce) + [False] * 143)[:143]


@given(st.lists(fast_tap(), min_size=1, max_size=8))
def test_no_miscount_at_seven_bouncing_taps_a_second(taps):
    assert events(sum(taps, [])) == [PRESS, TAP] * len(taps), BOUNCE


@given(st.lists(fast_tap(), min_size=1, max_size=6))
def test_the_board_reads_fast_bouncing_taps_as_their_move(taps):
    rig = Rig("unused")
    rig.start()
    for closed in sum(taps, []):
        rig.set_button(closed)
        rig.run(1)
    assert rig.digit == LETTERS[min(len(taps), 3) - 1] | POINT, BOUNCE


@pytest.mark.parametrize(
    ("ms", "event"), [(2, TAP), (HOLD_MS - 1, TAP), (HOLD_MS, HOLD), (60_000, HOLD)]
)
def test_a_press_is_a_tap_or_a_hold_and_never_both(ms, event):
    assert events([True] * ms) == [PRESS, event]


def test_drop_outs_neither_split_nor_delay_a_hold():
    worn = ([True] * 80 + [False] * (RELEASE_MS - 3)) * HOLD_MS
    assert events(worn[:HOLD_MS] + [True] * 2) == [PRESS, HOLD]


def test_a_stall_is_not_taken_for_a_quiet_button():
    button = Button(False, gap_ms=1500)
    button.update(True, 1)
    button.update(False, RELEASE_MS)
    button.update(False, 2000)
    assert button.update(True, 1) == PRESS


@settings(max_examples=30)
@given(
    st.lists(
        st.tuples(st.integers(2, HOLD_MS // 2), st.integers(RELEASE_MS + 5, 599)),
        min_size=3,
        max_size=12,
    )
)
def test_one_bout_of_mashing_is_one_move(tmp_path_factory, presses):
    rig = Rig(tmp_path_factory.mktemp("flash"))
    rig.start()
    for down_ms, up_ms in presses:
        rig.press(down_ms, up_ms)
    rig.until(rig.prompting)
    rig.hold()
    assert [line[:-1] for line in rig.logged()] == ["Player,Table,S"]


@pytest.mark.parametrize("mode", FIVE_MODES)
def test_closures_of_1_ms_change_nothing_in_any_phase(tmp_path_factory, mode):
    def pin_history(spike_ms):
        rig = Rig(tmp_path_factory.mktemp("flash"), mode=mode, rounds=2)
        taps = [(0, 400), (80, 2400), (80, 5000), (80, 200), (80, 12_000)]
        for down_ms, up_ms in [*taps, (HOLD_MS + 200, 900), (HOLD_MS + 200, 600), (80, 600)]:
            rig.press(down_ms, RELEASE_MS + 22)
            for _ in range(up_ms // 50):
                rig.press(spike_ms, 50 - spike_ms)
        return list(rig.gpio.history)

    assert pin_history(1) == pin_history(0) != pin_history(2)


def test_a_spike_at_power_up_starts_no_self_test(tmp_path):
    rig = Rig(tmp_path)
    readings = iter([True, False])
    loop = Loop(SimpleNamespace(pressed=lambda: next(readings)), rig.clock, GAP_MS)
    assert not loop.button.down


@pytest.mark.parametrize(("keys", "letter"), [({}, "R"), ({"gap_ms": 1200}, "S")], ids=str)
def test_slow_fingers_play_one_round(tmp_path, keys, letter):
    rig = Rig(tmp_path, **keys)
    rig.start()
    for _ in range(3):
        rig.press(300, 900)
    rig.until(rig.prompting)
    Player.play(rig, 1)
    rig.run(DEAF_MS + 1200)
    Player.play(rig, 2)  # with no tap dropped, a press cuts the reveal short again
    rig.hold()
    assert [cell[0] for cell in rig.logged()[0].split(",")[2:]] == [letter, "P", "S"]


@pytest.mark.parametrize("gap_ms", [300, 2000])
@pytest.mark.parametrize("mode", FIVE_MODES)
def test_every_mode_works_at_both_ends_of_the_gap(rps, tmp_path, mode, gap_ms):
    (tmp_path / "board.json").write_bytes(board_file(mode=mode, gap_ms=gap_ms, rounds=3))
    (tmp_path / "matches.txt").write_text("A,B,SP")
    script = "tap up:20000" if mode in ("classic", "replay") else "tap s"
    rounds = re.findall(r"Round \d: (\w+)", rps("--flash", ".", "--script", script).stdout)
    assert rounds[0] == ("the" if mode == "classic" else "scissors")
