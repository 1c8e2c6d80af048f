"""The edges of what the check says: each file gets just these remarks."""

import re

import pytest

from host_sim.check import runner
from tests.check.samples import RANDOM, mode, play
from tests.rig import ROOT, add_on, lay_out, verdicts

NEVER = "if len(history) == 500:\n    {}\nreturn 'r'"  # its line is 7, and no trial gets there
LESSON = "import math, time; from machine import *; key = Pin(22, Pin.IN, Pin.PULL_UP)"
QUIET = {
    "an annotation that is not reached": play(NEVER.format("n: random.Kind"), RANDOM),
    "a private name": play(NEVER.format("random._inst"), RANDOM),
    "a variable of a module's name": play(NEVER.format("random = [1]; random.sort()"), RANDOM),
    "after a return": play("return 'r'\nrandom.shuffle(MOVES)", RANDOM),
    "a default": play("return getattr(random, 'choices', 'r')", RANDOM),
    "a Pico's own name": play("return 'r' if hasattr(time, 'ticks_cpu') else 0", "import time"),
    "a step of one": play("return 'rock'[0:4:1]"),
    "an attribute of one's own": play("Box.n = 1\nreturn 'r'", "class Box: pass"),
    "a deque with both": play("deque((), 3)\nreturn 'r'", "from collections import deque"),
    "a guarded Wi-Fi": play("return 'r'", "try:\n    import socket\nexcept ImportError:\n    pass"),
    "a large text in Python's own name": play("return 'r'", "__doc__ = 'x' * 300_000"),
    "one list many times": play("return 'r'", "table = [[0] * 1000] * 1000"),
    "a short sleep": play("time.sleep(1)\nreturn 'r'", "import time"),
    "a variable that a loop has set": play(
        "for n in 0, 1:\n    if n: print(last)\n    last = n\nreturn 'r'", "last = 0"
    ),
    "short waits that end on time": mode(
        "began = time.ticks_ms()\nfor _ in range(9): time.sleep_ms(2); yield game.wait(3)\n"
        "assert time.ticks_diff(time.ticks_ms(), began) < 60\nyield game.wait(9000)",
        "import time",
    ),
    "a wait for a release": mode(
        "while key.value(): yield game.wait(9)\nwhile not key.value(): time.sleep_ms(10)", LESSON
    ),
    "five seconds with no yield": mode(
        "for _ in range(50): ADC(26).read_u16(); time.sleep(0.1)\nyield game.wait(9000)", LESSON
    ),
    "the firmware": play("return rules.WORDS[0]", "from rps import rules"),
}
REMARKS = {
    "an annotated line": (play(NEVER.format("n: int = random.gauss(0, 1)"), RANDOM), 7, "gauss"),
    "an else": (play("if me: return 'r'\nelse: random.gauss(0, 1)", RANDOM), 7, "gauss"),
    "an import of a name": (play(NEVER.format("from urandom import gauss")), 7, "random.gauss"),
    "a loop": (play("while 1:\n  if me: return 'r'\n  random.gauss(0, 1)", RANDOM), 8, "gauss"),
    "after a try": (
        play("try: pass\nexcept AttributeError: pass\nreturn 'r'.title()"),
        8,
        "str.title",
    ),
    "the middle of a chain": (play("return 'r'.title().lower()"), 6, "str.title"),
    "a large text": (play("return 'r'", "_ = 'x' * 300_000"), 1, "_ is too large"),
    "a large dict": (play("return 'r'", "d = {1: [0] * 70_000}"), 1, "d is too large"),
    "a mode's large list": ("big = [0] * 70_000\ndef mode(game): yield game.wait(9)", 1, "big is"),
    "a list that grows": (play("kept.extend(MOVES * 1200)\nreturn 'r'", "kept = []"), 1, "large"),
    "a keyword of json's": (play("json.dumps(1, indent=2)\nreturn 'r'", "import json"), 6, "ind"),
    "other syntax": (play("return 'r'", "def f(a, /): pass"), 1, "write it more plainly"),
    "a PC's protocols": (play("return 'r'", "import rps.protocols"), 1, "has no rps.protocols"),
    "a bad effect": (play("return 'r'", "EFFECT = 1"), 1, "EFFECT must be like"),
    "a late fault in a mode": (mode("yield game.wait(20_000)\n1 / 0"), 6, "ZeroDivisionError"),
    "a fault after three matches": (
        mode("for _ in 'abc':\n    won, _, _ = yield from game.match('cycle')\n'Score ' + won"),
        7,
        "TypeError",
    ),
    "a missing global": (play(NEVER.format("wins += 1"), "wins = 0"), 7, "with 'global wins'"),
    "one on the line of its if": (play("if not me: n += 1\nreturn 'r'", "n = 0"), 6, "'global n'"),
    "a fault in a mode's timer": (
        mode("Timer(period=500, callback=lambda: 0)\nyield game.wait(9000)", LESSON),
        None,
        "takes 0 positional arguments",
    ),
    "a fault in an opponent's irq": (
        play("return 'r'", LESSON + "; key.irq(lambda _: 1 / 0)"),
        1,
        "Zero",
    ),
    "a fault short of a knob's end": (
        mode("while True: 1 / (ADC(26).read_u16() // 1000); yield game.wait(20)", LESSON),
        5,
        "GP26 last read 656",
    ),
    "reconfigure": (play("return 'r'", "import sys; sys.stdout.reconfigure()"), 1, "reconfigure"),
    "a flush": (play("return 'r'", "import sys; sys.stdout.flush()"), 1, "no sys.stdout.flush"),
    "a new stream": (play("return 'r'", "import sys; sys.stdout = None"), 1, "can't be set"),
}


@pytest.mark.parametrize("source", QUIET.values(), ids=QUIET)
@pytest.mark.usefixtures("tried_here")
def test_it_finds_no_fault(tmp_path, source):
    assert verdicts(tmp_path, source) == []


@pytest.mark.parametrize(("source", "line", "cause"), REMARKS.values(), ids=REMARKS)
@pytest.mark.usefixtures("tried_here")
def test_it_finds_this_first(tmp_path, source, line, cause):
    first, *_ = verdicts(tmp_path, source)
    assert (first[0], cause in first[1], first[2]) == (line, True, True), first


@pytest.mark.parametrize(
    ("body", "top", "name"),
    [
        ("return MOVES[sys.maxsize]", "import sys", "sys.maxsize"),
        ("ptr8(b'a')", "", "ptr8"),
        ("platform.platform()", "import platform", "platform.platform"),
    ],
)
@pytest.mark.usefixtures("tried_here")
def test_it_stops_at_an_answer_that_only_a_pico_has(tmp_path, body, top, name):
    [(line, cause, fatal)] = verdicts(tmp_path, play(body, top))
    assert (line, fatal) == (None, False) and f"line 6 uses {name}," in cause


THERMISTOR = "v = ADC(26).read_u16() / 65535 * 3.3; math.log(v / (3.3 - v))"
WAITS = "rung = []\nkey.irq(rung.append)\nwhile not rung: pass"
COSTS = {
    "no yield": (mode("while True: time.sleep(0.5)", LESSON), 5, "a hold can't end it"),
    "polling": (mode("while True: key.value()", LESSON), 5, "a hold can't end it"),
    "idling": (mode("Timer(freq=2, callback=id)\nwhile True: pass", LESSON), 6, "a hold can't end"),
    "an opponent that waits": (play(WAITS, LESSON), None, "waiting for an irq at line 8"),
    "a mode's thermistor": (
        mode(f"while True: {THERMISTOR}; yield game.wait(99)", LESSON),
        5,
        "GP26 last read (0|65535); it failed only at",
    ),
    "an opponent's": (
        play(THERMISTOR + "\nreturn 'r'", LESSON),
        6,
        "read (0|65535); it failed only",
    ),
}


@pytest.mark.parametrize(("source", "line", "cause"), COSTS.values(), ids=COSTS)
@pytest.mark.usefixtures("impatient")
def test_a_lesson_passes_with_its_cost(tmp_path, source, line, cause):
    [(at, told, fatal)] = verdicts(tmp_path, source, work_s=0.4)
    assert (at, fatal) == (line, False) and re.search(cause, told), told


@pytest.mark.parametrize(
    "body",
    ["key.irq(id); key.irq(None); spin(0)", "Timer(period=9, callback=spin)"],
    ids=["with nothing armed", "in a callback"],
)
@pytest.mark.usefixtures("impatient")
def test_a_loop_that_no_handler_can_end_is_a_hang(tmp_path, body):
    top = LESSON + "\ndef spin(_):\n while True: pass"
    [(line, cause, fatal)] = verdicts(tmp_path, mode(body + "\nyield game.wait(9000)", top))
    assert (line, cause[:8], fatal) == (3, "it hangs", True)


def test_a_mode_gets_past_a_loop_that_waits_for_a_handler(tmp_path):
    [(line, cause, _)] = verdicts(tmp_path, mode(WAITS + "\nyield game.wait(oops)", LESSON))
    assert (line, cause[:9]) == (8, "NameError")


def test_hard_work_is_told_once(tmp_path):
    work = "until = clock() + 0.3\nwhile clock() < until: pass\nreturn 'r'"
    top = "import time; clock = time.__getattr__('thread_time')"
    [(line, cause, fatal)] = verdicts(tmp_path, play(work, top))
    assert (line, fatal) == (3, False)
    assert "s even on this PC" in cause and cause.endswith("it would hold up a league")


def test_a_trial_that_never_answers_has_hung(tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "TIMEOUT_S", 0.01)
    assert verdicts(tmp_path, "while True: pass") == [(None, "it hangs", True)]


def test_a_tests_name_is_no_add_ons(rps, tmp_path):
    assert "an add-on is NAME.py" in rps("check", add_on(tmp_path, "test_a", "")).stdout


@pytest.mark.usefixtures("tried_here")
def test_a_file_beside_it_is_not_on_the_pico(tmp_path):
    lay_out(tmp_path, {"addons/moves.txt": "r", "addons/lib/moves.txt": "r"})
    [(line, cause, fatal)] = verdicts(tmp_path, play("return open('moves.txt').read()"))
    assert (line, fatal, cause.endswith("open lib/moves.txt")) == (6, True, True)
    assert verdicts(tmp_path, play("return open('lib/moves.txt').read()")) == []
    assert verdicts(tmp_path, play("try: open('moves.txt')\nexcept OSError: return 'r'")) == []


@pytest.mark.usefixtures("tried_here")
def test_a_drivers_source_is_not_on_the_pico(tmp_path):
    lay_out(tmp_path, {"addons/lib/moves.py": "r"})
    [(line, cause, fatal)] = verdicts(tmp_path, play("return open('lib/moves.py').read()"))
    assert (line, fatal, "as bytecode" in cause) == (6, True, True)


UNRUN = """def unused():
    return 1
def helper(last):
    "Its line counts for nothing."
    if last == "rock" or "paper":
        return "paper"
    return "rock"
def play(history, me):
    try:
        if len(history) > 999:
            raise ValueError
    except ValueError:
        return "rock"
    if len(history) > 500: return "rok"
    if len(history) < 999: return helper("") if history else "rock"
    return (
        "scissors"
    )
if __name__ == "__main__":
    unused()
"""


@pytest.mark.usefixtures("tried_here")
def test_lines_that_never_ran_are_told_by_the_check_alone(rps, tmp_path):
    lay_out(tmp_path, {"Ada.py": UNRUN})
    done = rps("check", "Ada.py")
    assert done.stdout == "Ada.py: no fault found, but lines 7, 14 and 16 never ran\n"
    assert (done.returncode, rps("sim", "--addons", "Ada.py", "--script", "").stderr) == (0, "")


@pytest.mark.usefixtures("tried_here")
def test_every_line_of_the_examples_runs(rps):
    *verdicts, _ = rps("check", ROOT / "examples").stdout.splitlines()
    assert {line.partition(": ")[2] for line in verdicts} == {"no fault found"}


@pytest.mark.usefixtures("tried_here")
def test_a_move_that_is_picked_outside_play_is_told(rps, tmp_path):
    path = add_on(tmp_path, "Ada", play("return MOVE", RANDOM + "; MOVE = random.choice('rps')"))
    assert "played one move throughout each match" in rps("check", path).stdout
