"""Code that sleeps, polls, and uses an irq or a timer does on the chip what it does on a Rig."""

import pytest

from tests.chip.emulator import Chip, game_files, make_disk
from tests.sim import lessons
from tests.sim.lessons import KEY, LED, LESSONS


def started(source):
    chip = Chip(make_disk(game_files(mode="Ada") | {"addons/Ada.py": source.encode()})).boot()
    chip.order("drive", KEY, True)
    chip.tap()
    chip.until(lambda: any(pin == LED for _, pin, _ in chip.wave))  # it may be dark again by now
    return chip


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_the_pin_history_is_a_rigs(tmp_path, lesson):
    chip = started(lesson.source)
    lit_ms = next(ms for ms, pin, _ in chip.wave if pin == LED)
    lessons.work_the_key(
        chip.run, lambda level: chip.order("drive", KEY, bool(level)), chip.now_ms - lit_ms
    )
    on_a_rig = lessons.on_a_rig(tmp_path, lesson)
    assert lessons.changes_ms(chip.wave) == pytest.approx(on_a_rig, abs=3)


def test_a_timer_that_outlives_its_mode_draws_nothing():
    late = "lambda _: (led.toggle(), game.show(255, 255))"
    body = f"Timer(period=50, callback={late})\nyield game.wait(200)\nreturn"
    chip = started(lessons.Lesson(body, []).source)
    chip.until(chip.attracting)
    chip.wave.clear()
    chip.run(500)
    pins = {pin for _, pin, _ in chip.wave}
    assert LED in pins and pins.isdisjoint(range(8, 16))
