# test_mine.py
from host_sim.testing import Rig


def test_five_presses_show_five_in_binary(tmp_path):
    rig = Rig(tmp_path, addons="counter.py", mode="counter")
    rig.press(80, 1000)
    rig.tap(5)
    assert rig.leds == 0b101


def test_a_first_try_is_a_record(tmp_path):
    rig = Rig(tmp_path, addons="quick.py", mode="quick")
    rig.press(80, 1000)
    rig.tap(2)
    assert (rig.pin(20), (tmp_path / "best.txt").read_text()) == (1, "200")
