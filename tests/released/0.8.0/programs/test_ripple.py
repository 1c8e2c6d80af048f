from pathlib import Path

from host_sim.testing import Rig

RIPPLE = Path(__file__).with_name("ripple.py")


def test_it_spreads_from_the_middle(tmp_path):
    rig = Rig(tmp_path, addons=RIPPLE, mode="classic")
    rig.tap()
    seen = bytes(frame.leds for frame in rig.watch(100_000))  # among the other effects
    assert bytes([0b00011000, 0b00100100, 0b01000010, 0b10000001, 0]) in seen
