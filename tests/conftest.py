import contextlib
import os
import subprocess
import sys
import tempfile

import pytest
from hypothesis import settings

from host_sim.check import _trial
from host_sim.testing import Rig
from tests import quick

STREAMS = ("stdin", "stdout", "stderr")

# Dozens of Pythons start. Let them share bytecode, even where that is turned off.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """One more than there are cores, since the terminal's tests mostly wait."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture(autouse=True, scope="session")
def _no_real_data_folder(tmp_path_factory):
    os.environ.update(
        dict.fromkeys(
            ["XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"], str(tmp_path_factory.mktemp("data"))
        )
    )


@pytest.fixture(autouse=True, scope="session")
def _fork_the_trials_and_the_leagues():
    with pytest.MonkeyPatch.context() as patch:
        if quick.CAN_FORK:
            quick.take_over(patch)
        yield


@pytest.fixture
def impatient(monkeypatch):
    """For a file that hangs: a forked trial gives it a fifth of a second, and not a whole one."""
    monkeypatch.setattr(_trial, "_BUSY_S", 0.2)


def text_of(file):
    file.seek(0)
    return file.read().decode().replace(os.linesep, "\n")


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path)


@pytest.fixture
def rps(tmp_path):
    """Runs the command in a process of its own and an empty folder, and refuses tracebacks."""

    def run(*args, stdin=b"", env=None):
        # Only a Python that really starts can show what a setting does to it.
        popen = subprocess.Popen if env is not None or not quick.CAN_FORK else quick.Fork
        with contextlib.ExitStack() as stack:
            streams = {name: stack.enter_context(tempfile.TemporaryFile()) for name in STREAMS}
            streams["stdin"].write(stdin if isinstance(stdin, bytes) else stdin.encode())
            streams["stdin"].seek(0)
            command = [sys.executable, "-m", "host_sim", *map(str, args)]
            env = os.environ | {"PYTHONIOENCODING": "utf-8"} | (env or {})
            status = popen(command, cwd=tmp_path, env=env, **streams).wait()
            done = subprocess.CompletedProcess(
                command, status, *map(text_of, list(streams.values())[1:])
            )
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture
def refused(rps):
    """Runs a command that must fail with one line, and returns that line."""

    def run(*args, status=1, **options):
        done = rps(*args, **options)
        assert (done.returncode, done.stderr.count("\n")) == (status, 1), done.stderr
        return done.stderr

    return run
