from pathlib import Path

from host_sim.testing import Rig
from rps import glyphs

REACTION = Path(__file__).with_name("reaction.py")


def ready(folder):
    rig = Rig(folder, addons=REACTION, mode="reaction")
    rig.tap()
    rig.until(lambda: rig.digit == glyphs.POINT)
    return rig


def test_a_press_after_350_ms_shows_3(tmp_path):
    rig = ready(tmp_path)
    rig.until(lambda: rig.leds == 0b11111111)
    rig.run(350)
    rig.tap()
    assert rig.digit == glyphs.DIGITS[3]


def test_a_press_before_the_lights_shows_a_dash(tmp_path):
    rig = ready(tmp_path)
    rig.tap()
    assert rig.digit == glyphs.DASH
