"""`Game.run`, and what a crash leaves behind."""

import shutil
from itertools import pairwise
from types import SimpleNamespace

import pytest

from host_sim.sim.parts import MODELS
from rps import board, crash, effects, frames, log
from rps.modes import match
from tests.firmware.busy_pico import ON_BOARD_LED, ONE_ROUND, Pico
from tests.rig import ROOT, add_on, board_file

TWO_BLINKS_MS = 3 * crash.BLINK_MS + 10


@pytest.fixture(autouse=True)
def flash(tmp_path, monkeypatch, our_effect):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "board.json").write_bytes(board_file())


def test_it_plays_on_time_and_ctrl_c_logs_the_round_and_leaves_all_dark(tmp_path):
    pico = Pico(ONE_ROUND, 3400).run()
    assert (tmp_path / "matches.txt").read_text()[:-2] == "Player,Table,R"
    assert set(pico.levels().values()) == {0}
    assert [ms for ms, level in pico.writes(0) if level and ms >= 1000][0] <= 1003
    reveal_ms = min(ms for ms, level in pico.writes(*range(8, 16)) if level and ms > 2000)
    assert reveal_ms > 2500 and {reveal_ms, reveal_ms + 1} & set(pico.collections)


def test_bootsel_plays_a_bare_board(tmp_path):
    (tmp_path / "board.json").write_bytes(board_file("pico-bare"))
    assert Pico(ONE_ROUND, 3400).run().levels() == {}
    assert (tmp_path / "matches.txt").read_text()[:-2] == "Player,Table,R"


def test_frames_come_on_time(monkeypatch):
    monkeypatch.setattr(effects, "ATTRACT", (120, (1, 2)))
    pico = Pico([], 3000).run()
    times = sorted({ms for ms, _ in pico.writes(*range(8))})
    assert {later - earlier for earlier, later in pairwise(times[:-1])} == {120}


def test_ctrl_c_stops_an_add_on_that_never_returns(tmp_path):
    add_on(
        tmp_path,
        "spin",
        "def mode(game):\n    while True: game.show(255, 1); game.show(255, 2)\n    yield",
    )
    (tmp_path / "board.json").write_bytes(board_file(mode="spin"))
    assert set(Pico(ONE_ROUND[:1], 1000).run().levels().values()) == {0}
    assert not (tmp_path / "error.txt").exists()


def test_a_bad_board_file_drives_no_pin_but_the_on_board_led(tmp_path, capsys):
    (tmp_path / "board.json").write_bytes(board_file(button=3))
    pico = Pico([], TWO_BLINKS_MS).run()
    assert pico.levels() == {ON_BOARD_LED: 0}
    assert [ms for ms, level in pico.writes(ON_BOARD_LED) if level] == [0, 2 * crash.BLINK_MS]
    assert capsys.readouterr().out.count("board.json: GP3 is used twice") == 2


def test_a_slip_in_the_firmware_logs_the_rounds_and_blinks(tmp_path, monkeypatch, capsys):
    again_ms = 2500 + match.DEAF_MS
    picks = iter([(100, (1, 2, 3))])
    monkeypatch.setattr(frames, "at_random", lambda *_: (next(picks, None) for _ in "12"))
    pico = Pico([*ONE_ROUND, (again_ms, again_ms + 80)], again_ms + 700 + TWO_BLINKS_MS).run()
    assert (tmp_path / "matches.txt").read_text()[:-2] == "Player,Table,R"
    assert set(pico.levels().values()) == {0}
    assert sum(level for _, level in pico.writes(ON_BOARD_LED)) >= 2
    traceback = (tmp_path / "error.txt").read_text(encoding="utf-8")
    assert "frames.py" in traceback and "TypeError" in traceback
    assert capsys.readouterr().out == (traceback + "\n") * 2


@pytest.mark.parametrize(
    ("file", "right", "slip", "cause", "rounds"),
    [
        ("glyphs.py", "BLANK = 0", "BLANK = = 0", "SyntaxError", 0),
        ("opponents/__init__.py", "beat, judge", "baet, judge", "ImportError", 0),
        ("modes/match.py", "opponent.observe(", "opponent.obsreve(", "AttributeError", 1),
    ],
)
def test_the_simulator_names_a_slip_in_edited_firmware(
    rps, tmp_path, file, right, slip, cause, rounds
):
    shutil.copytree(ROOT / "firmware/rps", tmp_path / "copy/rps")
    path = tmp_path / "copy/rps" / file
    line = path.read_text().partition(right)[0].count("\n") + 1
    path.write_text(path.read_text().replace(right, slip))
    script = ["sim", "--flash", "copy", "--script", "tap r p"]

    done = rps(*script, env={"PYTHONPATH": "copy"})
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert f"{file}, line {line}: {cause}" in done.stderr
    if rounds:
        assert (tmp_path / "copy/matches.txt").read_text()[:-2] == "Player,Table,R"
        assert cause in (tmp_path / "copy/error.txt").read_text()
    assert f"(rps/{file}) is not run: to run it, set the variable PYTHONPATH" in rps(*script).stderr


def test_a_closure_of_1_ms_is_a_spike_wherever_it_falls_between_ticks():
    spikes = [(100 + 30.037 * n, 101 + 30.037 * n) for n in range(120)]
    assert {level for _, level in Pico(spikes, 3800).run().writes(*range(8, 16))} == {0}


@pytest.mark.parametrize("ending", ["Ctrl-C", "a slip in a scene", "a slip in an import"])
def test_every_part_is_left_dark_and_silent(tmp_path, monkeypatch, ending):
    shifted = {"part": "74hc595", "data": 2, "latch": 3, "clock": 4}
    (tmp_path / "board.json").write_bytes(board_file("pico-stick", segments=shifted))
    pico = Pico(ONE_ROUND, 1008 if ending == "Ctrl-C" else 3000)  # that is in mid-click
    parts = board.load("board.json").parts.values()
    models = [MODELS[part["part"]](pico.clock.gpio, part) for part in parts]
    if ending == "a slip in a scene":
        monkeypatch.delattr(match, "show_own")
    elif ending == "a slip in an import":
        pico.modules["rps.game"] = SimpleNamespace()
    pico.run()
    _, duty = pico.clock.gpio.waves[1]
    assert [model.levels for model in models] + [duty] == [0, 0, 0]
    assert (tmp_path / "error.txt").exists() == (ending != "Ctrl-C")


def test_refused_bytecode_blinks_and_says_what_to_do(tmp_path, monkeypatch):
    collected = []
    monkeypatch.setattr(crash, "gc", SimpleNamespace(collect=lambda: collected.append(1)))

    class Refused:
        def __getattr__(self, name):
            raise ValueError("incompatible .mpy file")

    pico = Pico([], TWO_BLINKS_MS)
    pico.modules["rps.game"] = Refused()
    assert sum(level for _, level in pico.run().writes(ON_BOARD_LED)) == 2
    assert collected  # in case what failed was the memory
    assert "Run 'rps flash' again" in (tmp_path / "error.txt").read_text()


def test_a_picos_full_log_makes_way_for_a_new_one(tmp_path):
    (tmp_path / "matches.txt").write_bytes(bytes(log.FULL_BYTES))
    Pico(ONE_ROUND, 3400).run()
    assert (tmp_path / "matches.txt").read_text()[:-2] == "Player,Table,R"
