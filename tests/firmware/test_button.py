import pytest
from hypothesis import given
from hypothesis import strategies as st

from host_sim.testing import Rig
from rps.button import HOLD, PRESS, TAP, Button
from tests.rig import LETTERS, POINT


def events(readings):
    """The presses, taps and holds in one reading a millisecond."""
    button = Button(False)
    found = [button.update(closed, 1) & (PRESS | TAP | HOLD) for closed in readings + [False] * 50]
    return [event for event in found if event]


bounce = st.lists(st.booleans(), max_size=14)


@st.composite
def fast_tap(draw):
    """A seventh of a second: 40 to 75 ms down, with any chatter after each edge."""
    down = (draw(bounce) + [True] * 75)[: draw(st.integers(40, 75))]
    return (down + draw(bounce) + [False] * 143)[:143]


@given(st.lists(fast_tap(), min_size=1, max_size=8))
def test_no_miscount_at_seven_bouncing_taps_a_second(taps):
    assert events(sum(taps, [])) == [PRESS, TAP] * len(taps)


@given(st.lists(fast_tap(), min_size=1, max_size=6))
def test_the_board_reads_fast_bouncing_taps_as_their_move(taps):
    rig = Rig("unused")
    rig.start()
    for closed in sum(taps, []):
        rig.set_button(closed)
        rig.run(1)
    assert rig.digit == LETTERS[min(len(taps), 3) - 1] | POINT


@pytest.mark.parametrize(("ms", "event"), [(1, TAP), (999, TAP), (1000, HOLD), (60_000, HOLD)])
def test_a_press_is_a_tap_or_a_hold_and_never_both(ms, event):
    assert events([True] * ms) == [PRESS, event]


def test_drop_outs_neither_split_nor_delay_a_hold():
    assert events(([False] * 20 + [True] * 82) * 10) == [PRESS, HOLD]


def test_a_stall_is_not_taken_for_a_quiet_button():
    button = Button(False)
    button.update(True, 1)
    button.update(False, 30)
    button.update(False, 2000)
    assert button.update(True, 1) == PRESS


@given(st.lists(st.tuples(st.integers(1, 400), st.integers(30, 599)), min_size=3, max_size=40))
def test_one_bout_of_mashing_is_one_move(tmp_path_factory, presses):
    rig = Rig(tmp_path_factory.mktemp("flash"))
    rig.start()
    for down_ms, up_ms in presses:
        rig.press(down_ms, up_ms)
    rig.until(rig.prompting, 5000)
    rig.hold()
    assert [line[:-1] for line in rig.logged()] == ["Player,Table,S"]
