"""What must hold on a Pico and on a Pico 2, each from the image that `rps uf2` makes."""

import itertools

import pytest

from host_sim.common import bundle
from rps import effects
from tests.chip.cable import Cable
from tests.chip.emulator import Chip
from tests.rig import ATTRACT, LETTERS, POINT, ROCK, C, D, Rig, Y, add_on, merged


def frames(chip, since_ms):
    """Return the pictures that have lasted, as (leds, digit, ms). Pins change one at a time, so
    others flash by."""
    edges = [edge for edge in chip.edges if edge[0] >= since_ms]
    spans = [(levels, later - ms) for (ms, levels), (later, _) in itertools.pairwise(edges)]
    return [(levels & 0xFF, levels >> 8 & 0xFF, ms) for levels, ms in spans if ms > 3]


def test_attract_shows_at_its_pace(imaged):
    chip = imaged().boot()
    chip.run(effects.ATTRACT[0] * (len(ATTRACT) + 2))
    shown = frames(chip, 0)[: len(ATTRACT)]
    assert [leds for leds, _, _ in shown] == ATTRACT
    assert [ms for _, _, ms in shown[1:]] == pytest.approx(
        [effects.ATTRACT[0]] * len(shown[1:]), abs=2
    )


def two_rounds(board, show):
    """From the first prompt, play paper and scissors, and wait for the winner's flash."""
    for taps, then_ms in ((2, 6000), (3, 6000)):
        for down, ms in [(True, 80), (False, 120)] * taps + [(False, then_ms)]:
            board.set_button(down)
            show(ms)


def simulated(folder, start_ticks):
    rig, shown = Rig(folder, start_ticks=start_ticks), []
    rig.start()
    two_rounds(rig, lambda ms: shown.extend(rig.watch(ms)))
    return merged(shown)[1:-1]


def test_a_match_has_the_simulators_frames_and_is_replayed_after_a_power_up(imaged, tmp_path):
    chip = imaged("pico", "--addons", add_on(tmp_path, "Ada", ROCK), mode="Ada", rounds=2).boot()
    chip.start()
    began_ms = chip.now_ms
    two_rounds(chip, chip.run)
    assert chip.files["matches.txt"] == b"Player,Ada,PR,SR\n"

    # The times of the presses pick the effects, so look for a simulated game that has the same.
    seen = frames(chip, began_ms)
    games = (simulated(tmp_path, start_ticks) for start_ticks in range(100))
    pictures = [frame[:2] for frame in seen]
    same = next(game for game in games if [frame[:2] for frame in game] == pictures)
    assert [ms for *_, ms in seen] == pytest.approx([ms for *_, ms in same], abs=5)

    chip = Chip(chip.disk, uf2=tmp_path / "pico-rps.uf2", model=chip.model).boot()
    chip.pick_mode(3)  # from the sixth mode, round to replay
    chip.tap()
    for own in (1, 2):
        chip.until(lambda: chip.digit == LETTERS[own] | POINT)  # noqa: B023
        chip.until(chip.revealing)
        assert chip.digit == LETTERS[0]


@pytest.mark.parametrize(("mode", "opponent"), [("match", "Table"), ("learner", "Learner")])
def test_a_match_at_the_pins_agrees_with_the_log(imaged, mode, opponent):
    chip = imaged(mode=mode).boot()
    chip.start()
    cells = []
    for move in (0, 1, 2):
        cells.append(chip.play(move))
        chip.run(600)
    chip.hold()
    chip.until(lambda: chip.digit in (Y, C, D))
    assert chip.files["matches.txt"].decode() == f"Player,{opponent},{','.join(cells)}\n"


PITCHES = """from machine import PWM, Pin
def mode(game):
    taken = []
    for hz in range(5, 12):
        try:
            PWM(Pin(20)).freq(hz)
            taken.append(hz)
        except ValueError:
            pass
    for hz in (20, 20_000):
        game.sound(((hz, 10),))
    with open("lowest.txt", "w") as file:
        file.write(str(taken[0]))
    yield game.wait(1)
"""


def test_each_pitch_that_a_pc_takes_works(imaged, tmp_path):
    chip = imaged("pico-stick", "--addons", add_on(tmp_path, "Ada", PITCHES), mode="Ada").boot()
    for board in (chip, Rig(tmp_path)):
        board.tap()
        board.run(1500)
    assert int(chip.files["lowest.txt"]) <= int((tmp_path / "lowest.txt").read_text())


def test_bootsel_is_the_bare_boards_button(imaged):
    chip = imaged("pico-bare", rounds=1)
    for _ in ("to start", "for rock"):
        chip.run(1200)
        chip.tap()
    chip.until(lambda: chip.writes)
    chip.run(300)
    assert chip.files["matches.txt"].startswith(b"Player,Table,R")


def test_rps_flash_sees_the_game_start(imaged):
    chip = imaged()
    cable = Cable(chip)
    chip.boot()
    status, output, complaint = cable.rps("flash", "--board", "pico-anode")
    assert (status, "Done" in output, complaint) == (0, True, "")
    assert chip.files["board.json"] == bundle.board_path("pico-anode").read_bytes()
