from pathlib import Path

from host_sim.testing import Rig

THREE = Path(__file__).with_name("three.py")


def test_it_ends_when_one_side_has_won_twice(tmp_path):
    rig = Rig(tmp_path, addons=THREE, mode="three")
    rig.tap()
    while not rig.logged():
        rig.play("paper")
    rig.until(rig.attracting)
    assert rig.said in ("You win, 2-0.", "You win, 2-1.", "I win, 2-0.", "I win, 2-1.")
