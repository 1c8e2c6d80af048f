"""Follows docs/parts.md, on a copy of the project."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from rps import parts
from tests.rig import ROOT, edited

BOARD, *STEPS = (ROOT / "docs/parts.md").read_text(encoding="utf-8").split("\n## ")
SIM = ["sim", "--board", "hc164.json", "--script", "tap r"]
WIRING = ["wiring", "--board", "hc164.json", "-o", "s.svg", "--breadboard", "b.svg"]

pytestmark = pytest.mark.skipif("74hc164" in parts.KINDS, reason="the page has been followed")


@pytest.fixture
def copy(tmp_path):
    """Return a function that runs a module in a copy of the project, after some of the page's
    steps."""
    for folder in ("boards", "examples", "firmware", "host_sim", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=lambda *_: ["node_modules"])
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(tmp_path / "firmware")])}

    def run(steps, *command):
        for kind, text, name in re.findall(
            r"(?s)```(\w+)\n((?:#|//) (\S+)\n.*?)```", "".join(steps)
        ):
            path = tmp_path / name
            if kind == "diff":
                text = edited(path.read_text(), text.partition("\n")[2])
            path.write_text(text)
        command = [sys.executable, "-m", *command]
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    return run


def test_the_steps_make_each_command_work(copy, tmp_path):
    assert "Player,Table,R" in copy([BOARD, *STEPS], "host_sim", *SIM).stdout
    assert "GP1     2  CLK of the LEDs' 74HC164 (pin 8)" in copy([], "host_sim", *WIRING).stdout
    assert "Wokwi has no 74HC164" in copy([], "host_sim", *WIRING, "--wokwi", "desk").stderr
    tests = copy([], "pytest", "tests/firmware/parts", "-k", "74hc164", "-pno:cacheprovider")
    assert tests.returncode == 0, tests.stdout


def test_a_step_that_is_left_out_is_named(copy):
    for step, command, file in (
        (BOARD, SIM, "rps/parts/__init__.py"),
        (STEPS[0], SIM, "host_sim/sim/parts.py"),
        (STEPS[1], WIRING, "host_sim/circuit/parts.py"),
    ):
        done = copy([step], "host_sim", *command)
        assert (done.returncode, done.stderr.count("\n"), file in done.stderr) == (1, 1, True)
