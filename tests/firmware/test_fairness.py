"""The table of moves is fair, and knowing it by heart gains nothing."""

import random
from collections import Counter, defaultdict

import pytest

from rps.modes.match import DEAF_MS
from rps.sequencer import Sequencer
from tests.rig import LETTERS, Rig


def test_the_table_is_fair():
    pins = "This test pins the fairness of the table in firmware/rps/sequencer.py."
    table = Sequencer(0)
    moves = [table.choose() for _ in range(243)] * 2

    def runs(length):
        return Counter(tuple(moves[start : start + length]) for start in range(243))

    for length in (1, 2, 3):  # each move, pair and triple comes equally often
        assert list(runs(length).values()) == [243 // 3**length] * 3**length, pins
    assert all(len(set(run)) > 1 for run in runs(5)), pins


def test_the_time_of_the_starting_press_sets_where_the_cursor_begins(tmp_path, fair_table):
    first_moves = Counter()
    for wait_ms in range(60):
        rig = Rig(tmp_path)
        rig.run(wait_ms)
        rig.start()
        first_moves[rig.play(0)] += 1
    assert len(first_moves) == 3
    assert min(first_moves.values()) > 8


class Scholar:
    """A player who knows the table, and follows every step size that would fit the last few
    letters."""

    def __init__(self, table):
        self.next_after = defaultdict(Counter)
        for step in range(243):
            for start in range(243):
                run = [table[(start + step * n) % 243] for n in range(9)]
                self.next_after[tuple(run[:8])][run[8]] += 100 if step == 1 else 1
        self.seen = []

    def move(self):
        guesses = self.next_after[tuple(self.seen[-8:])].most_common(1)
        return (guesses[0][0] + 1) % 3 if guesses else len(self.seen) % 3


def test_the_scholar_would_beat_a_table_that_only_steps(fair_table):
    scholar, wins = Scholar(fair_table), 0
    for board in fair_table:
        wins += scholar.move() == (board + 1) % 3
        scholar.seen.append(board)
    assert wins > 0.9 * 243


def test_knowing_the_table_wins_a_third_of_the_rounds(tmp_path, fair_table):
    luck = random.Random(1)
    rig, scholar, wins = Rig(tmp_path, rounds=99), Scholar(fair_table), 0

    def jittered(ms):
        return round(luck.gauss(ms, 8))  # a drummer's steadiness

    for number in range(2500):
        if number % 99 == 0:
            while not rig.attracting():
                rig.skim(1000, 50)
            rig.start()
        move = scholar.move()
        for _ in range(move + 1):
            for down, ms in ((True, 80), (False, 120)):
                rig.set_button(down)
                rig.run(1)
                rig.skim(jittered(ms), 40)
        while not rig.revealing():
            rig.skim(200, 40)
        scholar.seen.append(LETTERS.index(rig.digit))
        rig.skim(jittered(DEAF_MS + 700), 40)
        wins += move == (scholar.seen[-1] + 1) % 3
    assert wins / 2500 == pytest.approx(1 / 3, abs=0.04)
