from pathlib import Path

from host_sim.testing import Rig

PONG = Path(__file__).with_name("pong.py")


def served(folder):
    rig = Rig(folder, addons=PONG, mode="pong")
    rig.tap()
    rig.until(lambda: rig.said)
    return rig


def test_each_hit_sends_the_ball_back(tmp_path):
    rig = served(tmp_path)
    rig.until(lambda: rig.leds == 0b10000000)
    rig.drive(22, 0)
    rig.run(80)
    rig.drive(22, None)
    rig.until(lambda: rig.leds == 0b00000001)
    rig.tap()
    rig.until(lambda: "wins" in rig.said)
    assert rig.said == "Left wins, after 2 hits."


def test_a_press_too_soon_loses(tmp_path):
    rig = served(tmp_path)
    rig.until(lambda: rig.leds == 0b01000000)
    rig.drive(22, 0)
    rig.run(20)
    assert rig.said == "Left wins, after 0 hits."
