from pathlib import Path

from host_sim.testing import Rig

GRUDGE = Path(__file__).with_name("grudge.py")


def test_a_move_that_has_won_never_wins_again(tmp_path):
    rig = Rig(tmp_path, addons=GRUDGE, mode="grudge")
    rig.tap()
    while rig.play("rock") != "RS":
        pass
    assert [rig.play("rock") for _ in range(3)] == ["RP"] * 3
