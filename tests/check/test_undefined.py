"""Names that are defined nowhere, on lines that a trial does not reach."""

import ast

import pytest

from host_sim.check import undefined
from host_sim.check.report import Report
from tests.rig import ROCK, add_on

LATE = "def play(history, me):\n    if len(history) == 5000:\n        {}\n    return 'rock'\n"


def test_the_check_names_one_with_its_line(rps, tmp_path):
    done = rps("check", add_on(tmp_path, "Ada", LATE.format("print(histroy)")))
    assert done.returncode == 1
    assert "line 3: the name histroy is defined nowhere" in done.stdout
    assert done.stdout.endswith("did you mean history?\n")


@pytest.mark.parametrize(
    ("source", "fatal"),
    [
        (LATE.format("brain.think()") + "class A:\n def think(_): oops\nbrain = A()", [True]),
        (ROCK + "def unused():\n    oops", [False]),
        (ROCK + "if __name__ == '__main__':\n    oops", [False]),
        (LATE.format("x: Nothing = const(1)") + "def f(a: Gone) -> 'Gone': pass", []),
        (LATE.format("late") + "def f():\n    global late\n    late = 1", []),
        ("from math import *\n" + LATE.format("sqrt(2)"), []),
        ("from random import *\n" + LATE.format("chioce('rps')"), [True]),
        ("from utime import *\n" + LATE.format("slep_ms(1)"), [True]),
        ("from time import *\n" + LATE.format("sleep_ms(1) if const else strftime('')"), []),
        ("from driver import *\nfrom time import *\n" + LATE.format("its_own()"), []),
        ("from .time import *\n" + LATE.format("its_own()"), []),
        (ROCK + "import rp2\n@rp2.asm_pio()\ndef blink():\n    wrap_target()", []),
        ("exec('x = 1')\n" + LATE.format("x"), []),
    ],
)
def test_it_is_a_fault_only_where_a_game_could_meet_it(source, fatal):
    undefined.check(ast.parse(source), report := Report())
    assert [remark.fatal for remark in report.remarks] == fatal
