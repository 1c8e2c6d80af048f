"""What the screen says, with no terminal."""

from host_sim.sim import screen
from host_sim.testing import Rig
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
