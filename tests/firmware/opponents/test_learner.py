import random
import runpy
import subprocess
import sys

import pytest

from rps import opponents
from rps.button import HOLD_MS, RELEASE_MS
from rps.opponents.learner import CERTAIN, MOST_TRUST, Learner
from tests.rig import ROOT, Rig, net

HABITS = {  # each is given its own last move and the learner's
    "always rock": lambda own, other: 0,
    "a cycle": lambda own, other: (own + 1) % 3,
    "a cycle backwards": lambda own, other: (own - 1) % 3,
    "win, stay; lose, shift up": lambda own, other: own if (own - other) % 3 == 1 else own + 1,
    "win, stay; lose, shift down": lambda own, other: own if (own - other) % 3 == 1 else own - 1,
    "beat its last move": lambda own, other: other + 1,
}


def play(learner, habit, rounds):
    """Play the learner, and return its result in each round: 1, 0 or -1."""
    results = []
    theirs = 0
    for _ in range(rounds):
        mine = learner.choose()
        learner.observe(mine, theirs)
        results.append(net(mine, theirs))
        theirs = habit(theirs, mine) % 3
    return results


@pytest.mark.parametrize("habit", HABITS)
def test_it_punishes_a_habit_within_one_match(habit):
    for seed in range(10):
        assert sum(play(opponents.create("learner", seed), HABITS[habit], 20)) >= 8


def test_it_gains_nothing_against_random_play():
    luck = random.Random(1)
    results = play(Learner(1), lambda *_: luck.randrange(3), 10_000)
    assert abs(sum(results)) < 250  # three standard deviations


def test_it_finds_a_long_pattern():
    pattern = iter(random.Random(1).choices(range(3), k=100) * 4)
    assert sum(play(Learner(1), lambda *_: next(pattern), 400)[-100:]) > 90


def test_it_follows_a_change_of_habit():
    learner = Learner(1)
    play(learner, HABITS["always rock"], 1000)
    assert sum(play(learner, HABITS["a cycle"], 30)[-10:]) == 10


def test_always_countering_its_advice_wins_little():
    learner, copy = Learner(1), Learner(2)  # all but its luck
    total = 0
    for _ in range(3000):
        mine, theirs = learner.choose(), (copy.choose() + 1) % 3
        for one in (learner, copy):
            one.observe(mine, theirs)
        total += net(mine, theirs)
    assert total > -150


@pytest.mark.parametrize("name", ["always rock", "a cycle", "win, stay; lose, shift up"])
def test_no_counter_overflows_in_a_long_game(name):
    learner = Learner(1)
    play(learner, HABITS[name], 1000)
    before = size(learner)
    assert sum(play(learner, HABITS[name], 4000)) > 3900  # a byte past 255 would have raised
    assert size(learner) == before


def size(thing):
    """Return how many numbers `thing` holds. All must be small integers on the Pico."""
    if isinstance(thing, int):
        assert abs(thing) < 2**17
        return 1
    thing = getattr(thing, "__dict__", thing)
    return sum(map(size, thing.values() if isinstance(thing, dict) else thing))


def test_the_largest_sum_of_votes_is_a_small_integer_on_the_pico():
    assert len(Learner(1).predictors) * MOST_TRUST * CERTAIN < 2**30


def test_on_the_board_it_remembers_from_match_to_match(rig):
    rig.pick_mode(3)
    for rounds in (12, 4):
        rig.start()
        for _ in range(rounds):
            rig.play(2)
        rig.hold()
        rig.until(rig.attracting)
    assert rig.logged()[1] == "Player,Learner,SR,SR,SR,SR"


@pytest.mark.parametrize(("mode", "loaded"), [("match", False), ("learner", True)])
def test_it_is_imported_only_when_chosen(rps, mode, loaded):
    run = rps("sim", "--mode", mode, "--script", "tap r", env={"PYTHONVERBOSE": "1"})
    assert ("import 'rps.opponents.learner'" in run.stderr) == loaded


def test_fitted_weights_know_a_habit_from_the_second_round(tmp_path):
    games = [
        "Ada,Bot," + ",".join("SPR"[(start + n) % 3] + "R" for n in range(60))
        for start in (0, 1, 2)
    ]
    (tmp_path / "games.txt").write_text("\n".join(games))
    fit = [sys.executable, ROOT / "tools/fit_learner.py", "games.txt", "-o", "weights.py"]
    subprocess.run(fit, cwd=tmp_path, check=True)
    learner = Learner(1, runpy.run_path(str(tmp_path / "weights.py"))["START"])
    assert play(learner, HABITS["a cycle backwards"], 8)[2:] == [1] * 6
    assert play(Learner(1), HABITS["a cycle backwards"], 8)[2:] != [1] * 6


def test_a_player_with_a_copy_cannot_farm_it():
    """The copy shows when the learner follows its advice. The player beats it then, and else lets
    it gain form."""
    learner, copy, total = Learner(1), Learner(2), 0
    for _ in range(3000):
        mine = learner.choose()
        picks = {copy.choose() for _ in range(15)}
        following = len(picks) == 1
        theirs = (copy.advice + (1 if following else -1)) % 3
        for one in (learner, copy):
            one.observe(mine, theirs)
        total -= net(mine, theirs)
    assert 0 < total <= 0.05 * 3000


def first_rounds(folder, log):
    (folder / "matches.txt").write_bytes(log)
    rig = Rig(folder, mode="learner")
    rig.tap()
    return "".join(rig.play(move)[1] for move in (2, 2, 2, 2))


SCISSORS = b"Player,Learner" + b",SR" * 20 + b"\n"
PAPER = b"Player,Learner" + b",PR" * 50 + b"\n"
FOREIGN = (
    b"Player,Table,PR\nAda,Learner,PR\nOld Player,Learner,PR\nPlayer,Learner,P\n\xff\0\n" * 900
)


def test_it_remembers_through_the_log_and_no_other_file(tmp_path):
    assert first_rounds(tmp_path, SCISSORS + FOREIGN) == "RRRR"
    assert first_rounds(tmp_path, FOREIGN) == first_rounds(tmp_path, b"") != "RRRR"
    assert [path.name for path in tmp_path.iterdir()] == ["matches.txt"]


def test_it_recalls_the_last_100_rounds_in_order_across_both_logs(tmp_path, monkeypatch):
    seen = []
    monkeypatch.setattr("rps.modes.learner.RECALLED_ROUNDS", 100)
    monkeypatch.setattr(Learner, "observe", lambda _, mine, theirs: seen.append((mine, theirs)))
    (tmp_path / "matches.old.txt").write_bytes(SCISSORS + PAPER * 2 + FOREIGN)
    (tmp_path / "matches.txt").write_bytes(SCISSORS + FOREIGN)
    rig = Rig(tmp_path, mode="learner")
    for _ in range(2):
        rig.start()
        rig.hold()
    assert seen == [(0, 1)] * 80 + [(0, 2)] * 20


def test_a_hold_is_heard_while_it_recalls(tmp_path):
    (tmp_path / "matches.txt").write_bytes(SCISSORS * 5 + FOREIGN)
    rig = Rig(tmp_path, mode="learner")
    rig.press(80, RELEASE_MS + 2)
    rig.set_button(True)
    rig.skim(HOLD_MS * 11 // 10, HOLD_MS // 10)  # a very slow chip
    assert (rig.game.phase, rig.game.learner) == ("attract", None)
