"""Modes as a kit's lessons write them, and when each changes its LED on GP20.

test_lessons.py compares a Rig with these times, and tests/chip/test_lessons.py the chip with a Rig.
"""

from typing import NamedTuple

from tests.check.samples import mode
from tests.rig import Rig, add_on

LED, KEY = 20, 22
KEY_MS = (130, 240, 470, 555)  # when it goes down, up, down and up
LENGTH_MS = 900
_TOP = """import micropython, time
from machine import Pin, Timer
led, key = Pin(20, Pin.OUT), Pin(22, Pin.IN, Pin.PULL_UP)
rung = []
def toggle(_):
    led.toggle()
def blink(_):
    for _ in range(2):
        time.sleep_ms(70)
        led.toggle()
"""


class Lesson(NamedTuple):
    body: str
    changes_ms: list[int]

    @property
    def source(self):
        """The mode's source. All times count from its first line, which lights the LED."""
        return mode(f"led.on()\n{self.body}\nyield game.wait(9000)", _TOP)


LESSONS = {
    "sleeps": Lesson("while True:\n time.sleep(0.2)\n led.toggle()", [200, 400, 600, 800]),
    "short sleeps": Lesson(
        "for _ in range(50): time.sleep(0.0019)\nled.off()\n"
        "for _ in range(50): time.sleep_us(1900)\nled.on()",
        [50, 145],
    ),
    "polls": Lesson("while True: led.value(key.value())", [130, 240, 470, 555]),
    "waits for a release": Lesson(
        "while True:\n if key.value() == 0:\n  while key.value() == 0: time.sleep_ms(25)\n"
        "  led.toggle()",
        [255, 570],
    ),
    "watches the clock": Lesson(
        "began = time.ticks_ms()\nwhile time.ticks_diff(time.ticks_ms(), began) < 300: pass\n"
        "led.off()",
        [300],
    ),
    "an irq in a sleep": Lesson("key.irq(toggle, Pin.IRQ_RISING)\ntime.sleep(9)", [240, 555]),
    "a handler that sleeps": Lesson("key.irq(blink)", [200, 270, 340, 410, 540, 610, 680, 750]),
    "a timer in a sleep": Lesson(
        "timer = Timer(freq=8, callback=toggle)\ntime.sleep(0.4)\ntimer.deinit()", [125, 250, 375]
    ),
    "a timer that an irq puts off": Lesson(
        "timer = Timer()\n"
        "key.irq(lambda _: timer.init(mode=Timer.ONE_SHOT, period=150, callback=toggle))",
        [390, 705],
    ),
    "a timer that waits for a handler": Lesson(
        "key.irq(lambda _: time.sleep_ms(100), Pin.IRQ_FALLING)\n"
        "Timer(period=200, callback=toggle)",
        [230, 400, 600, 800],
    ),
    "a scheduled call": Lesson(
        "key.irq(lambda _: micropython.schedule(toggle, 0), Pin.IRQ_FALLING)", [130, 470]
    ),
    "waits for a handler's flag": Lesson(
        "key.irq(rung.append, Pin.IRQ_FALLING)\n"
        "while True:\n while not rung: pass\n rung.clear()\n led.toggle()",
        [130, 470],
    ),
    "waits for a timer's flag": Lesson(
        "timer = Timer(mode=Timer.ONE_SHOT, period=300, callback=rung.append)\n"
        "while not rung: continue\nled.off()",
        [300],
    ),
    "idles while a timer blinks": Lesson(
        "timer = Timer(period=200, callback=toggle)\nwhile True: pass", [200, 400, 600, 800]
    ),
    "a fast timer that starts itself again": Lesson(
        "def again(timer):\n rung.append(1)\n if len(rung) > 10: return led.off()\n"
        " timer.init(mode=Timer.ONE_SHOT, freq=2000, callback=again)\n"
        "timer = Timer()\nagain(timer)",
        [5],
    ),
}


def changes_ms(history):
    """Return when the LED has changed since it was first lit, from a history of (ms, pin,
    level)."""
    times, lit = [], 0
    for ms, pin, level in history:
        if pin == LED and level != lit:
            times.append(ms)
            lit = level
    return [ms - times[0] for ms in times[1:]]


def work_the_key(run, drive, passed_ms=0):
    for number, ms in enumerate(KEY_MS):
        run(ms - passed_ms)
        drive(number % 2)
        passed_ms = ms
    run(LENGTH_MS - passed_ms)


def on_a_rig(folder, lesson):
    add_on(folder, "Ada", lesson.source)
    rig = Rig(folder, mode="Ada")
    rig.press(80)
    rig.until(lambda: rig.pin(LED))
    work_the_key(rig.run, lambda level: rig.drive(KEY, level))
    assert rig.failures() == []
    return changes_ms(rig.gpio.history)
