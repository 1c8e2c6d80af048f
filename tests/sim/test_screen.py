"""What the screen says, with no terminal."""

import random
import re

import pytest

from host_sim.sim import screen
from host_sim.testing import Rig
from rps.scenes import MODES
from tests.firmware.test_ladder import climb
from tests.rig import add_on

ROCK = "def play(history, me):\n    return 'rock'\n"


def lines(rig):
    return ["".join(text for text, _ in row).rstrip() for row in screen.draw(rig)]


def side(rig):
    return [line[46:] for line in lines(rig)[1:19] if line[46:]]


def test_the_side_panel_scores_each_round_from_the_players_side(tmp_path):
    add_on(tmp_path, "Ada", ROCK)
    rig = Rig(tmp_path, mode="Ada")
    rig.tap()
    for move in ("paper", "paper", "scissors", "rock"):
        rig.play(move)
    assert side(rig) == [
        *("Mode   6 Ada", "Round  4 of 20", "  2    Player", "  1    Ada", "  1    Draws"),
        *("You    P P S R", "Board  R R R R", "       + + - ="),
    ]


@pytest.mark.parametrize("mode", MODES)
def test_a_hint_is_never_false(tmp_path, mode):
    """Tap at random: the board must answer just when the hint did not say that it would not."""
    (tmp_path / "matches.txt").write_text("A,B,RP,SP,PP")
    rig, luck = Rig(tmp_path, mode=mode, rounds=3), random.Random(1)
    for _ in range(250):
        rig.run(luck.choice([30, 300, 700, 1500]))
        hint, phase, noise = lines(rig)[20], rig.game.phase, rig.game.noise
        assert len(hint) <= screen.WIDTH
        rig.press(20, 30)
        heard = rig.game.noise != noise  # which each event that a scene hears stirs
        if not heard and rig.game.phase == phase:
            assert re.search("ignored|No taps", hint) and re.search("until|hold to", hint), hint
        elif heard and re.search("ignored|No taps", hint):  # its time must have been nearly up
            assert phase in ("reveal", "score", "start") or rig.game.phase != phase, hint


def test_the_reveal_asks_for_a_move_only_when_it_would_take_one(rig):
    rig.start()
    rig.play("rock")
    assert "ignored for a moment" in lines(rig)[20]
    rig.run(500)
    assert lines(rig)[20].endswith("Tap your next move.")
    rig.tap(4)
    rig.until(rig.revealing)
    rig.run(600)
    assert "ignored until the dash" in lines(rig)[20]


@pytest.mark.parametrize(
    ("moves", "told"),
    [
        ("ppr", "You win the match, 2-0, with 1 drawn."),
        ("ssp", "Ada wins the match, 2-1, with 0 drawn."),
        ("spr", "The match is a draw, 1-1, with 1 drawn."),
    ],
)
def test_a_match_ends_in_words(tmp_path, moves, told):
    add_on(tmp_path, "Ada", ROCK)
    rig = Rig(tmp_path, mode="Ada", rounds=3)
    rig.tap()
    said = [(rig.play("rps".index(move)), lines(rig)[19].strip())[1] for move in moves]
    assert said[0] == ("You win the round." if moves[0] == "p" else "Ada wins the round.")
    rig.until(rig.attracting)
    assert said[-1] == lines(rig)[19].strip() == told


def test_a_rung_and_the_ladder_end_in_words(tmp_path):
    rig, climber = climb(tmp_path, 1)
    assert lines(rig)[19].startswith(" You climb this rung! You win the match")
    climber.play(2, -1)
    assert lines(rig)[19].startswith(" You fall from this rung. Copycat wins the match")
    rig.run(2100)
    assert lines(rig)[19] == " The ladder is over: you climbed 1 of its 5 rungs."


@pytest.mark.parametrize("slip", ["def play(:", "def play(history, me): 1 / 0"])
def test_an_error_leaves_once_its_file_has_played_without_it(tmp_path, slip):
    add_on(tmp_path, "Ada", slip)
    rig = Rig(tmp_path, mode="Ada", rounds=1)
    rig.press(80, 3000)
    add_on(tmp_path, "Ada", ROCK)
    rig.tap()
    assert "Ada.py, line 1" in lines(rig)[19]
    rig.play("paper")
    rig.until(rig.attracting)
    assert "Ada.py" not in "".join(lines(rig))


@pytest.mark.parametrize("name", screen.COLOURS)
def test_each_colour_can_be_read_on_white_and_on_black(name):
    shares = zip((0.2126, 0.7152, 0.0722), screen.COLOURS[name], strict=True)
    light = sum(share * ((level / 255 + 0.055) / 1.055) ** 2.4 for share, level in shares if level)
    assert min(1.05 / (light + 0.05), (light + 0.05) / 0.05) >= 4.4  # contrast, as WCAG counts it


def test_a_click_counts_just_where_the_button_is_drawn(rig):
    places = [(x, y) for y in range(23) for x in range(79) if screen.is_on_the_button(x, y)]
    (left, top), (right, bottom) = places[0], places[-1]
    drawn = [line[left : right + 1] for line in lines(rig)[top : bottom + 1]]
    assert drawn[0].strip() == "╭─────╮" and drawn[-1] == "╰─────────╯"
