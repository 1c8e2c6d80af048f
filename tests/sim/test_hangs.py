"""A script always ends. Each of these takes real time, in a Python of its own."""

import os
import signal
import subprocess
import sys
import time

import pytest

from tests.check.samples import mode, play
from tests.rig import add_on, lay_out

# `rps`, with no trials and less patience.
HASTY = """
from host_sim import cli
from host_sim.check import report, runner
from host_sim.common import watchdog
from host_sim.sim import hangs
runner.reports = lambda paths: [report.Report() for _ in paths]
watchdog.STUCK_S, hangs.CLEANUP_S, hangs.ONE_CALL_S = 0.3, 0.3, {}
cli.run()
"""
BY_A_TIMER = "import machine, spin; machine.Timer(period=9, callback=spin.spin)"
STUCK = {
    "a mode": (mode("n = 0\nwhile n < 10: total = n + 1\nyield"), "Ada.py, line 6"),
    "the top of a file": ("\nwhile True: pass", "Ada.py, line 2"),
    "one that tidies up": (
        mode("try:\n while True: pass\nexcept KeyboardInterrupt:\n yield game.wait(9)"),
        "Ada.py, line 6",
    ),
    "one that catches everything": (
        mode("while True:\n try:\n  while True: pass\n except: pass\nyield"),
        "Ada.py, line 7",
    ),
    "a driver's callback": (mode(BY_A_TIMER + "\nyield game.wait(900)"), "spin.py, line 2"),
}


def script(folder, source, words="tap", one_call_s=60):
    add_on(folder, "Ada", source)
    flags = ["--flash", folder, "--mode", "Ada", "--script", words]
    command = [sys.executable, "-c", HASTY.format(one_call_s), *flags]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def ending(process):
    """Wait for a process to end, and return its status and its standard error."""
    try:
        told = process.communicate(timeout=30)[1]
    finally:
        process.kill()
    return process.returncode, told


@pytest.mark.parametrize(("source", "place"), STUCK.values(), ids=STUCK)
def test_it_names_the_line_of_an_endless_loop(tmp_path, source, place):
    lay_out(tmp_path, {"lib/spin.py": "def spin(_):\n while True: pass"})
    status, told = ending(script(tmp_path, source))
    assert (status, told.count("\n")) == (1, 1) and f"{place}: it does not return" in told, told


def test_the_rounds_so_far_are_logged_even_if_the_code_will_not_stop(tmp_path):
    source = play("while history:\n try:\n  while True: pass\n except: pass\nreturn 'r'")
    assert ending(script(tmp_path, source, "tap p"))[0] == 1
    assert (tmp_path / "matches.txt").read_text() == "Player,Ada,PR\n"


def test_one_long_call_is_ended_too(tmp_path):
    status, told = ending(script(tmp_path, mode("yield sum(range(10**15))"), one_call_s=1))
    assert status == 1 and 'Ada.py", line 5' in told


@pytest.mark.skipif(sys.platform == "win32", reason="needs Ctrl-Z")
def test_a_pause_with_ctrl_z_is_no_long_call(tmp_path):
    pauses = mode("yield game.wait(9)\nos.kill(os.getpid(), signal.SIGTSTP)", "import os, signal")
    process = script(tmp_path, pauses, one_call_s=1)
    os.waitpid(process.pid, os.WUNTRACED)
    time.sleep(1.1)
    process.send_signal(signal.SIGCONT)
    assert ending(process) == (0, "")


def test_a_reader_that_takes_its_time_is_no_hang(tmp_path):
    process = script(tmp_path, mode("for _ in range(999): print('x' * 999)\nyield game.wait(9)"))
    process.stdout.read(1)
    with pytest.raises(subprocess.TimeoutExpired):
        process.wait(1)
    assert ending(process) == (0, "")
