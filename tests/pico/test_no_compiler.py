"""Some PCs have no mpy-cross, or no littlefs-python."""

import sys
import tomllib

import pytest
from packaging import tags
from packaging.requirements import Requirement

from host_sim import cli
from host_sim.common import bundle
from host_sim.pico import link
from tests.pico.made_up import firmware
from tests.pico.memory import MemoryPico
from tests.rig import ROOT, add_on, lay_out
from tools import hatch_build

NEEDS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["metadata"]["hooks"]
NEEDS = NEEDS["custom"]
BROKEN = {
    "missing": "raise ImportError",
    "its program has gone": "raise SystemExit('Error: No mpy-cross binary found')",
    "won't start": "def run(*args, **options): raise OSError(8, 'Exec format error')",
    "dies": "import subprocess, sys\n"
    "def run(*args, **options): return subprocess.Popen([sys.executable, '-c', '1/0'], **options)",
}


@pytest.mark.parametrize("how", BROKEN)
@pytest.mark.usefixtures("tried_here")
def test_the_pico_gets_source_and_no_file_is_blamed(tmp_path, monkeypatch, capsys, how):
    (tmp_path / "mpy_cross.py").write_text(BROKEN[how])
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "mpy_cross", sys.modules.get("mpy_cross"))  # to put it back
    del sys.modules["mpy_cross"]
    monkeypatch.chdir(tmp_path)
    board = MemoryPico({})
    monkeypatch.setattr(link, "SerialTransport", lambda *_, **__: board)
    path = str(add_on(tmp_path, "Ada", "def play(history, me):\n    return 'rock'"))
    lay_out(tmp_path, {"lib/lcd.py": "N = 1"})

    assert cli.main(["flash", "--port", "memory", "--addons", path]) == 0
    [told] = capsys.readouterr().err.splitlines()
    assert "mpy-cross, is missing or won't start" in told and "Ada" not in told
    assert (bundle.firmware() | {"lib/lcd.py": b"N = 1"}).items() <= board.files.items()

    (tmp_path / "mp.uf2").write_bytes(firmware())
    cli.main(["uf2", "mp.uf2"])
    assert told in capsys.readouterr().err

    assert cli.main(["check", path]) == 0
    assert capsys.readouterr().out.startswith(f"{path}: not fully checked: MicroPython's compiler")


@pytest.mark.parametrize(
    ("machine", "kernel", "left_out"),
    [
        ("x86_64", "6.1.0-28-amd64", set()),
        ("AMD64", "11", set()),
        ("arm64", "24.1.0", set()),
        ("armv6l", "6.6.51+rpt-rpi-v6", {"littlefs-python"}),
        ("armv7l", "6.1.21-v7+", {"littlefs-python"}),
        ("aarch64", "6.6.51+rpt-rpi-v8", {"littlefs-python"}),
        ("aarch64", "6.1.21-v8+", {"littlefs-python"}),
    ],
)
def test_a_package_is_left_out_only_where_it_may_have_no_wheel(machine, kernel, left_out):
    pc = {"platform_machine": machine, "platform_release": kernel, "python_version": "3.12"}
    needs = map(Requirement, NEEDS["dependencies"])
    assert {one.name for one in needs if one.marker and not one.marker.evaluate(pc)} == left_out


@pytest.mark.parametrize(
    ("platforms", "has_a_wheel"),
    [
        (["manylinux_2_36_x86_64", "manylinux1_x86_64", "linux_x86_64"], True),
        (tags.mac_platforms((15, 0), "arm64"), True),
        (tags.mac_platforms((10, 15), "x86_64"), False),
        (["musllinux_1_2_x86_64", "linux_x86_64"], False),
        (["linux_armv6l"], False),
        (["win_arm64"], False),
    ],
)
def test_the_compiler_is_asked_for_only_where_it_has_a_wheel(monkeypatch, platforms, has_a_wheel):
    monkeypatch.setattr(tags, "platform_tags", lambda: platforms)
    hatch_build.Dependencies(ROOT, NEEDS).update(metadata := {})
    assert ("mpy-cross" in " ".join(metadata["dependencies"])) == has_a_wheel
