from pathlib import Path

from host_sim.testing import Rig

RIPPLE = Path(__file__).with_name("ripple.py")


def test_it_spreads_from_the_middle(tmp_path):
    rig = Rig(tmp_path, addons=RIPPLE, mode="classic")
    rig.tap()
    rig.until(lambda: rig.leds == 0b00011000)
    assert [frame.leds for frame in rig.watch(400)] == [0x18, 0x24, 0x42, 0x81]
