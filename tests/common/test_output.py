"""What `-o` may not replace, whichever command it is given to."""

import sys

import pytest

from host_sim import cli
from host_sim.common import bundle
from rps import log
from tests.pico import made_up


@pytest.mark.parametrize("name", [log.CURRENT, log.OLD])
@pytest.mark.parametrize(
    "command", [["league", "cycle", "table"], ["duel"], ["pull"], ["uf2", "mp.uf2"]], ids=str
)
def test_no_output_replaces_the_simulators_log(tmp_path, monkeypatch, capsys, command, name):
    monkeypatch.setattr(bundle, "user_data_folder", lambda: tmp_path)
    (tmp_path / name).write_text("Player,Table,RP\n")
    assert cli.main([*command, "-o", str(tmp_path / name)]) == 1
    assert "is the simulator's log" in capsys.readouterr().err


WRITERS = {
    "a league": ["league", "cycle", "table", "--csv"],
    "a duel": ["duel", "-o"],
    "a schematic": ["wiring", "-o"],
    "a guide": ["wiring", "--breadboard"],
    "an image": ["uf2", "mp.uf2", "-o"],
}


@pytest.fixture(params=WRITERS.values(), ids=WRITERS)
def write_to(request, rps, tmp_path, compiled_once):
    if "uf2" in request.param:
        pytest.importorskip("littlefs", reason="rps uf2 needs littlefs-python")
        (tmp_path / "mp.uf2").write_bytes(made_up.firmware())
    return lambda name: rps(*request.param, name)


def test_a_file_of_another_kind_is_kept_as_privately_as_it_was(write_to, tmp_path):
    grades = tmp_path / "grades.svg"
    grades.write_text('<svg xmlns="http://www.w3.org/2000/svg">Ada: 1</svg>')
    grades.chmod(0o600)
    before = grades.read_text(), grades.stat().st_mode
    assert "is kept as" in write_to(grades.name).stderr
    kept = tmp_path / "grades_earlier1.svg"
    assert (kept.read_text(), kept.stat().st_mode) == before
    assert grades.stat().st_mode == before[1]


@pytest.mark.parametrize("flag", ["-o", "--breadboard"])
def test_a_drawing_replaces_one_of_its_own_kind_with_no_copy(rps, tmp_path, flag):
    for board in ("pico", "pico-stick"):
        assert rps("wiring", "--board", board, flag, "board.svg").stderr == ""
    assert [path.name for path in tmp_path.iterdir()] == ["board.svg"]


def test_a_read_only_diagram_is_refused(refused, tmp_path):
    diagram = tmp_path / "diagram.json"
    diagram.write_text("mine")
    diagram.chmod(0o444)
    assert "read-only" in refused("wiring", "--wokwi", ".")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_the_copy_of_a_linked_file_lies_beside_the_real_one(write_to, tmp_path):
    (tmp_path / "private").mkdir()
    (tmp_path / "private/grades.svg").write_text("Ada: 1")
    (tmp_path / "link.svg").symlink_to("private/grades.svg")
    write_to("link.svg")
    [kept] = tmp_path.rglob("*_earlier*")
    assert (kept.parent.name, kept.read_text()) == ("private", "Ada: 1")


def test_an_image_replaces_another_with_no_copy(rps, tmp_path, compiled_once):
    pytest.importorskip("littlefs", reason="rps uf2 needs littlefs-python")
    for name in ("mp.uf2", "pico-rps.uf2"):
        (tmp_path / name).write_bytes(made_up.firmware())
    assert rps("uf2", "mp.uf2").returncode == 0
    assert not list(tmp_path.glob("*_earlier*"))
