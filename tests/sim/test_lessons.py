import pytest

from tests.sim.lessons import LESSONS, on_a_rig


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_a_lesson_changes_its_led_when_a_pico_does(tmp_path, lesson):
    assert on_a_rig(tmp_path, lesson) == pytest.approx(lesson.changes_ms, abs=1)
