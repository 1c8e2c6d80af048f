"""Programs that people could write for an earlier release still play."""

import json
import shutil
import subprocess
import sys

import pytest

from host_sim import cli
from host_sim.testing import Rig
from tests.rig import ROOT, HastyRig

PROGRAMS = ROOT / "tests/released/0.2.0/programs"
# Each of these plays rock.
ROCKS = [path for path in sorted(PROGRAMS.rglob("*.py")) if "def play" in path.read_text()]
ONE_THREAD = [path for path in ROCKS if path.stem != "thread"]


@pytest.mark.parametrize("path", ONE_THREAD, ids=lambda path: path.stem)
def test_on_a_board(tmp_path, path):
    rig = HastyRig(tmp_path, addons=path, mode=path.stem)
    rig.tap()
    assert [rig.play("paper") for _ in range(3)] == ["PR"] * 3


@pytest.mark.parametrize("path", ROCKS, ids=lambda path: path.stem)
def test_in_a_duel_with_itself(tmp_path, monkeypatch, path):
    monkeypatch.chdir(tmp_path)
    assert cli.main(["duel", "--player1", str(path), "--player2", str(path), "--rounds", "3"]) == 0
    record = json.loads((tmp_path / "result.json").read_text())
    assert [list(entry["Inputs"].values()) for entry in record] == [["rock", "rock"]] * 3


def test_in_a_league(rps):
    done = rps("league", *ONE_THREAD, "--rounds", 3)
    assert (done.returncode, done.stdout.count("+0.00")) == (0, len(ONE_THREAD)), done.stderr


def test_waits_may_be_kept_in_a_list(tmp_path):
    rig = Rig(tmp_path, addons=PROGRAMS / "kept_waits.py", mode="kept_waits")
    rig.press(80, 2000)
    assert (rig.leds, rig.failures()) == (5, [])


@pytest.mark.parametrize(("version", "scripts"), [("0.4.0", ["copying.py"]), ("0.8.0", [])])
def test_a_releases_pages_and_examples_pass_their_own_tests(
    tmp_path, monkeypatch, version, scripts
):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")  # which would double its time
    shutil.copytree(ROOT / f"tests/released/{version}/programs", tmp_path, dirs_exist_ok=True)
    for command in (["-m", "pytest"], *([script] for script in scripts)):
        done = subprocess.run([sys.executable, *command], cwd=tmp_path, capture_output=True)
        assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("name", ["grudge", "reaction", "three"])
def test_the_types_that_an_example_of_0_4_0_names_are_there(name):
    source = (ROOT / f"tests/released/0.4.0/programs/{name}.py").read_text()
    names = {}
    exec(source.replace("TYPE_CHECKING = False", "TYPE_CHECKING = True"), names)
    assert names.keys() & {"Entry", "Stage"}


@pytest.mark.parametrize(
    ("name", "told"), [("stairs", "Rung 2: "), ("spock", "Your paper against")]
)
@pytest.mark.usefixtures("untried")
def test_the_modes_of_0_5_0_play(rps, name, told):
    path = ROOT / f"tests/released/0.5.0/programs/{name}.py"
    assert told in rps("sim", "--addons", path, "--mode", name, "--script", "tap p p").stdout


def test_the_knob_of_0_8_0_picks_an_led(tmp_path):
    rig = Rig(tmp_path, addons=ROOT / "tests/released/0.8.0/programs/dial.py", mode="dial")
    rig.tap()
    rig.turn(26, 0.7)
    rig.run(1000)
    assert rig.leds == 1 << 5


def test_the_timer_of_0_8_0_blinks_a_lamp(tmp_path):
    rig = Rig(tmp_path, addons=ROOT / "tests/released/0.8.0/programs/blinker.py", mode="blinker")
    rig.tap()
    rig.until(lambda: rig.pin(20))
    rig.run(600)
    assert (rig.pin(20), rig.failures()) == (0, [])
