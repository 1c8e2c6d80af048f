import os
import subprocess
import sys

import pytest
from hypothesis import settings

from host_sim.testing import Rig

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def _no_real_data_folder(tmp_path_factory):
    os.environ.update(
        dict.fromkeys(
            ["XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"], str(tmp_path_factory.mktemp("data"))
        )
    )


@pytest.fixture(autouse=True, scope="session")
def _compile_once(tmp_path_factory):
    """Hundreds of tests start Python. Let them share bytecode, even where that is turned off."""
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        os.environ["PYTHONPYCACHEPREFIX"] = str(tmp_path_factory.mktemp("bytecode"))


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path)


@pytest.fixture
def rps(tmp_path):
    """Runs the real command in an empty folder, and refuses tracebacks."""

    def run(*args, stdin=b"", env=None):
        done = subprocess.run(
            [sys.executable, "-m", "host_sim", *map(str, args)],
            input=stdin if isinstance(stdin, bytes) else stdin.encode(),
            capture_output=True,
            cwd=tmp_path,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"} | (env or {}),
            timeout=600,
        )
        done.stdout, done.stderr = (
            text.decode().replace(os.linesep, "\n") for text in (done.stdout, done.stderr)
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
