import json
import resource
import time
from bisect import bisect_right

from host_sim.sim import script
from rps.button import PRESS, Button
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
    for down, ms in script.play(script.parse("tap" + " r p s r" * 5), rig.game):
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
