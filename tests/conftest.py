import contextlib
import functools
import gc
import io
import os
import queue
import random
import subprocess
import sys

import pytest
from hypothesis import settings

from host_sim import cli
from host_sim.addons import child, confine
from host_sim.check import add_on_trial, firmware, runner
from host_sim.check.report import Report
from host_sim.pico import bytecode
from rps import effects, sequencer
from tests.rig import Rig

# Dozens of Pythons start. Let them share bytecode, even where that is turned off.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """Use one more worker than there are cores, since the terminal's tests mostly wait."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish():
    gc.freeze()  # or each of the firmware's collections would go through all of pytest
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True, scope="session")
def _no_real_data_folder(tmp_path_factory):
    os.environ.update(
        dict.fromkeys(
            ["XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"], str(tmp_path_factory.mktemp("data"))
        )
    )


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path)


@pytest.fixture
def rps(tmp_path):
    """Return a function that runs the command in an empty folder. With `env`, it uses a
    subprocess."""

    def run(*args, stdin=b"", env=None):
        args = [str(arg) for arg in args]
        typed = stdin if isinstance(stdin, bytes) else stdin.encode()
        with contextlib.chdir(tmp_path):
            status, *printed = _here(args, typed) if env is None else _apart(args, typed, env)
        stdout, stderr = (data.decode().replace(os.linesep, "\n") for data in printed)
        assert "Traceback" not in stderr
        return subprocess.CompletedProcess(args, status, stdout, stderr)

    return run


def _here(args, typed):
    streams = {"stdin": io.BytesIO(typed), "stdout": io.BytesIO(), "stderr": io.BytesIO()}
    with pytest.MonkeyPatch.context() as patch:
        for name, data in streams.items():
            text = io.TextIOWrapper(data, "utf-8", "backslashreplace", write_through=True)
            patch.setattr(sys, name, text)
        try:
            status = cli.main(args)
        except SystemExit as ending:  # a wrong call
            status = ending.code
        return status, streams["stdout"].getvalue(), streams["stderr"].getvalue()


def _apart(args, typed, env):
    command = [sys.executable, "-m", "host_sim", *args]
    env = os.environ | {"PYTHONIOENCODING": "utf-8"} | env
    done = subprocess.run(command, input=typed, env=env, capture_output=True)
    return done.returncode, done.stdout, done.stderr


@pytest.fixture
def refused(rps):
    """Return a function that runs a command which must fail with one line, and returns that
    line."""

    def run(*args, status=1, **options):
        done = rps(*args, **options)
        assert (done.returncode, done.stderr.count("\n")) == (status, 1), done.stderr
        return done.stderr

    return run


@pytest.fixture
def fair_table(monkeypatch):
    """Give the game a fair table of moves, whatever has become of its own, and return that
    table."""
    letters = random.Random(1).sample("RPS" * 81, 243)
    monkeypatch.setattr(sequencer, "CODES", "".join(letters).encode())
    return ["RPS".index(letter) for letter in letters]


@pytest.fixture
def our_effect(monkeypatch):
    """Give the game just one effect, for tests that count on when a reveal comes."""
    monkeypatch.setattr(effects, "TABLE", (("ours", (100, range(1, 10))),))


@pytest.fixture(autouse=True)
def _firmware_untried(monkeypatch):
    """Skip the firmware's trial, which would add seconds to each flash. Its own tests import it by
    name."""
    monkeypatch.setattr(firmware, "fault_in", lambda files: "")


@pytest.fixture
def untried(monkeypatch):
    """Skip the add-ons' trials, each of which starts a subprocess, in a test of something else."""
    monkeypatch.setattr(runner, "reports", lambda paths: [Report() for _ in paths])


@pytest.fixture
def impatient(monkeypatch):
    """Make a trial report a hang sooner, since until then that keeps a core busy."""
    limits = "from host_sim.check import add_on_trial as trial; "
    limits += "trial.BUSY_S = 0.3; trial.watchdog.STUCK_S = 0.5; "
    monkeypatch.setattr(child, "START", limits + child.START)


@pytest.fixture
def tried_here(monkeypatch):
    """Run short trials in this process. This won't do for a file that hangs, crashes or writes
    outside."""
    apart = child.answers_of

    def python(module, request, scratch):
        if module == add_on_trial.__name__:
            return contextlib.nullcontext(_trial_here(request))
        return apart(module, request, scratch)

    monkeypatch.setattr(child, "answers_of", python)


def _trial_here(request):
    written, answers = io.StringIO(), queue.SimpleQueue()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(confine, "confine_writes", lambda scratch: None)
        patch.setattr(os, "_exit", sys.exit)
        patch.setattr(add_on_trial, "MATCHES_A_RIVAL", 1)
        patch.setattr(
            add_on_trial.in_child, "connect_to_parent", lambda: (lambda: request, written)
        )
        patch.setattr(sys, "path", list(sys.path))
        with contextlib.chdir(request[1]), contextlib.suppress(SystemExit):
            add_on_trial.main()
    for line in written.getvalue().splitlines():
        answers.put(line)
    return answers


_COMPILE_ONCE = functools.cache(bytecode.compile_source)


@pytest.fixture
def compiled_once(monkeypatch):
    """Cache what mpy-cross makes, so that it is started only for a file that it has not seen."""
    monkeypatch.setattr(bytecode, "compile_source", _COMPILE_ONCE)
