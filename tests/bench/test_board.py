import json
import re
import resource
import time
from bisect import bisect_right

import pytest

from host_sim.sim import script
from rps.button import PRESS, Button
from tests.rig import add_on
from tests.sim.session import Session


def presses_in(edges_us, phase_us):
    button = Button(False)
    times = range(phase_us, max(edges_us, default=0) + 100_000, 1000)
    return sum(button.sample(bisect_right(edges_us, us) % 2 == 1, 1) & PRESS for us in times)


def test_real_switches(given_file, report):
    captures = [json.loads(line) for line in given_file("TRACES").read_text().splitlines()]
    wrong = [
        sum(presses_in(c["edges_us"], phase_us) != c["presses"] for c in captures)
        for phase_us in range(0, 1000, 250)
    ]
    report(f"switch captures miscounted, of {len(captures)}, at four tick phases: {wrong}")
    assert max(wrong) <= 2


def test_scripted_speed(rig, report):
    began = time.perf_counter()
    for down, ms in script.play(script.parse("tap" + " r p s r" * 5), rig):
        rig.set_button(down)
        rig.run(ms)
    speed = rig.clock.now_ms / 1000 / (time.perf_counter() - began)
    report(f"a scripted 20-round match: {speed:.0f} times real time")
    assert speed >= 100


def test_screen_load(report):
    def children_s():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before, until = children_s(), time.monotonic() + 20
    with Session("--demo") as session:
        session.until(lambda: time.monotonic() > until)
    load = (children_s() - before) / 20
    report(f"the screen, over 20 s of the demo and with start-up: {load:.1%} of a core")
    assert load < 0.1


@pytest.mark.parametrize("keys", ["\n", "\x1b[<0;33;14M\x1b[<0;33;14m"], ids=["Enter", "a click"])
def test_a_tap_reaches_a_mode(tmp_path, report, keys):
    source = "def mode(game):\n    for n in range(99):\n        print('count', n, 'ok')\n"
    add_on(tmp_path, "count", source + "        yield game.wait(60_000, 4)")  # until a TAP
    times_ms = []
    with Session("--flash", str(tmp_path), "--mode", "count") as session:
        session.expect("Press space")
        for count in range(21):
            began = time.monotonic()
            session.type(keys)
            session.expect(f"count {count} ok")
            times_ms.append(1000 * (time.monotonic() - began))
            time.sleep(0.2)
    report(
        f"from {keys!r} to a mode's answer on the screen, worst of 20: {max(times_ms[1:]):.0f} ms"
    )
    assert max(times_ms[1:]) <= 250


def test_a_mode_that_polls_keeps_up(tmp_path, report):
    source = (
        "import time\nfrom machine import Pin\nkey = Pin(22, Pin.IN, Pin.PULL_UP)\n"
        "def mode(game):\n    print('begun')\n    began = time.ticks_ms()\n"
        "    for _ in range(1_000_000):\n        key.value()\n"
        "    print('it took', time.ticks_diff(time.ticks_ms(), began), 'ms')\n"
        "    yield game.wait(9000)"
    )
    add_on(tmp_path, "poll", source)
    speeds = []
    for speed in ("1", "8"):
        with Session("--flash", str(tmp_path), "--mode", "poll", "--speed", speed) as session:
            session.expect("Press space")
            session.type("\n")
            session.expect("begun")
            began = time.monotonic()
            session.expect(" ms")
            board_ms = int(re.search(r"took (\d+)", session.text())[1])
            speeds.append(board_ms / 1000 / (time.monotonic() - began))
    report(
        "a mode that polls, on the screen: {:.2f} times real time, and {:.1f} at --speed 8".format(
            *speeds
        )
    )
    assert speeds[0] > 0.95
