import os
import random
import shutil
import subprocess
import sys

import pytest

from host_sim.common import bundle
from host_sim.sim.mock import PinError
from host_sim.sim.simulator import Simulator
from tests.faults import FAULTS
from tests.rig import ROOT, add_on, board_file

MICROPYTHON = os.environ.get("MICROPYTHON") or shutil.which("micropython")


PATHS = {"MICROPYPATH": f"{ROOT}/firmware:{ROOT}", "PYTHONIOENCODING": "utf-8"}

pytestmark = pytest.mark.skipif(
    not MICROPYTHON and not os.environ.get("CI"),
    reason="the firmware was not run on MicroPython. Get it with 'micromamba create -p "
    ".micropython -c conda-forge micropython', and set MICROPYTHON=.micropython/bin/micropython",
)


@pytest.mark.parametrize("board", ["pico-anode", "pico-stick", "pico-595"])
def test_micropython_gives_the_same_pin_history_log_and_moves(tmp_path, board):
    assert MICROPYTHON, "CI may not skip this test: set MICROPYTHON"
    try:
        Simulator(bundle.load_board(board), str(tmp_path))
    except (PinError, AttributeError):
        pytest.skip("this needs the house rules of the mock pins, whose own test says more")

    def output(name, *interpreter):
        (tmp_path / name).mkdir()
        add_on(
            tmp_path / name,
            "Zoë",
            "\ufeffdef play(h, me):\n return h[-1]['Inputs']['Player1'] if h else 'rock'",
        )
        add_on(tmp_path / name, "zed", FAULTS["yields"].source)
        add_on(tmp_path / name, "Wave", "EFFECT = (90, [1, 2, 3])")
        script = [ROOT / "tests/firmware/on_both.py", tmp_path / name, f"boards/{board}/board.json"]
        env = os.environ | PATHS
        return subprocess.check_output([*interpreter, *script], cwd=ROOT, env=env).splitlines()

    expected = output("cpython", sys.executable)
    assert output("micropython", MICROPYTHON, "-X", "heapsize=16M") == expected
    matches = [line.split(b",") for line in expected if line.startswith(b"Player,")]
    assert {"Table", "Learner", "Zoë"} < {match[1].decode() for match in matches}


VERDICTS = """
import sys
from rps import board
from rps.checks import BoardError
for line in sys.stdin:
    try:
        b = board.Board(bytes.fromhex(line.strip()))
        print(b.leds, b.segments, b.button, b.buzzer, b.common_anode, b.rounds)
    except BoardError:
        print("refused")
"""


def test_micropython_gives_the_same_verdict_on_mistyped_board_files():
    luck = random.Random(1)
    slips = [
        b"",
        b"",
        b",",
        b":",
        b" ",
        b"\n",
        b"//",
        b'"',
        b"\\",
        b"0",
        b"-",
        b".",
        b"e",
        b"]",
        b"}",
        b"\xe9",
        b"\t",
    ]
    files = []
    for _ in range(2000):
        data = bytearray(board_file(luck.choice(["pico", "pico-stick", "pico-595"])))
        for _ in range(luck.randint(1, 2)):
            at = luck.randrange(len(data) + 1)
            data[at : at + luck.randint(0, 1)] = luck.choice(slips)
        files.append(data.hex())

    def verdicts(interpreter):
        command = [interpreter, "-c", VERDICTS]
        told = subprocess.check_output(
            command, input="\n".join(files), env=os.environ | PATHS, text=True
        )
        return dict(zip(map(bytes.fromhex, files), told.splitlines(), strict=True))

    expected = verdicts(sys.executable)
    assert verdicts(MICROPYTHON) == expected
    assert 100 < list(expected.values()).count("refused") < len(expected) - 100
