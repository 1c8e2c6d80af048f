"""Compares the stand-ins with the table of calls. A chip test compares that table with the chip."""

import pytest

from host_sim.check.pico_world import PicoWorld
from host_sim.check.report import Report
from host_sim.common import bundle
from host_sim.sim.simulator import Simulator
from tests.addons import calls
from tests.rig import Rig, add_on


def test_a_trial_gives_what_the_chip_gives(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "calls.py").write_text(calls.program())
    report = Report()
    (tmp_path / "scratch").mkdir()
    world = PicoWorld("calls.py", str(tmp_path / "scratch"), report, pytest.fail)
    Simulator(bundle.load_board(None), str(tmp_path), world=world)
    world.run("calls.py", {})
    assert calls.answers(capsys.readouterr().out) == calls.EXPECTED
    assert report.remarks == []


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_simulated_board_does_too_but_lends_what_a_pico_lacks(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    add_on(tmp_path, "calls", calls.program() + "EFFECT = (1, [1])")
    Rig(tmp_path).press(80, 1000)
    answers = calls.answers(capsys.readouterr().out)
    lent = {call for name in ("time", "random", "os") for call, _ in calls.CALLS[name]}
    for call, expected in calls.EXPECTED.items():
        refused_by_a_pico = call in lent and expected.endswith("Error")
        if not refused_by_a_pico:
            assert answers[call] == expected, call
