import pytest

from rps import effects, tunes
from rps.button import HOLD_MS
from rps.modes import ladder
from tests.firmware.modes.climber import climb
from tests.rig import ATTRACT_FRAMES, NUMERALS, Rig

RUNGS = ("cycle", "copycat", "winstay", "frequency", "learner")


@pytest.fixture(autouse=True)
def _our_ladder(monkeypatch):
    """Give the ladder the opponents whose habits the climber knows, whatever has become of its
    own."""
    for name, value in {"RUNGS": RUNGS, "MARGIN": 4, "MOST_ROUNDS": 60}.items():
        monkeypatch.setattr(ladder, name, value)


def ends_with(rig, climbed, before=()):
    rig.until(lambda: rig.game.phase == "climbed")
    rig.shows([*before, (2**climbed - 1, NUMERALS[climbed], ladder.RESULT_MS), *ATTRACT_FRAMES])


def opponents_in(rig):
    return tuple(line.split(",")[1].lower() for line in rig.logged())


def test_all_five_rungs_end_in_every_effect(tmp_path):
    rig, _ = climb(tmp_path, 5)
    shown = [(leds, NUMERALS[5], ms) for _, (ms, pictures) in effects.TABLE for leds in pictures]
    ends_with(rig, 5, shown)
    assert opponents_in(rig) == RUNGS


@pytest.mark.parametrize("rung", range(1, 6))
def test_trailing_by_the_margin_ends_it_on_any_rung(tmp_path, rung):
    rig, climber = climb(tmp_path, rung - 1)
    assert climber.play(rung, -1) == -ladder.MARGIN
    ends_with(rig, rung - 1)
    assert opponents_in(rig) == RUNGS[:rung]


def test_a_rung_that_goes_on_too_long_ends_it(tmp_path):
    rig, climber = climb(tmp_path, 0)
    climber.play(1, 0)
    ends_with(rig, 0)
    assert rig.logged()[0].count(",") == 1 + ladder.MOST_ROUNDS


def test_a_hold_loses_no_rung(tmp_path):
    rig, _ = climb(tmp_path, 2)
    assert opponents_in(rig) == RUNGS[:2]  # logged at once, so a power cut can't lose it
    rig.play(0)
    rig.press(HOLD_MS)
    ends_with(rig, 2)
    assert opponents_in(rig) == RUNGS[:3]


def test_the_ladder_ends_with_the_tune_for_an_end(tmp_path, monkeypatch):
    monkeypatch.setattr(tunes, "END", ((440, 100),))
    rig = Rig(tmp_path, "pico-stick", mode="ladder")
    rig.tap()
    rig.play("rock")
    rig.until(rig.prompting)
    rig.press(HOLD_MS)
    assert rig.note == 440


@pytest.mark.parametrize("mode", ["ladder", "learner"])
def test_the_time_of_the_tap_seeds_the_opponent(tmp_path_factory, mode):
    def first_move(wait_ms):
        rig = Rig(tmp_path_factory.mktemp("flash"), mode=mode)
        rig.run(wait_ms)
        rig.tap()
        return rig.play("rock")[1]

    assert {first_move(wait_ms) for wait_ms in range(12)} == set("RPS")
