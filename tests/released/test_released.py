"""The files that each release wrote still open."""

import json
import shutil

import pytest

from host_sim.pico import receipt
from host_sim.testing import Rig
from rps import board, log, matchstring
from tests.rig import FIVE_MODES, MODES, NUMERALS, POINT, ROOT

RELEASED = ROOT / "tests/released"
VERSIONS = pytest.mark.parametrize(
    "version", ["0.1.0", "0.2.0", "0.3.0", "0.5.0", "0.6.0", "0.7.0", "0.8.0"]
)


def test_modes_keep_their_numbers():
    assert MODES[:5] == FIVE_MODES


def test_a_released_board_file_keeps_its_meaning():
    wiring = board.load(str(RELEASED / "0.1.0/board.json"))
    assert (wiring.leds, wiring.segments) == ([*range(8)], [*range(8, 16)])
    assert (wiring.button, wiring.common_anode, wiring.rounds) == (16, True, 20)


def test_a_board_file_with_parts_and_comments_keeps_its_meaning():
    wiring = board.load(str(RELEASED / "0.2.0/board.json"))
    stick, register = wiring.parts["leds"], wiring.parts["segments"]
    assert (stick["part"], stick["pins"], stick["brightness"]) == ("ws2812", [0], 40)
    assert (register["pins"], wiring.segments) == ([18, 20, 21], [7, 6, 5, 4, 3, 2, 1, 0])
    assert (wiring.button, wiring.pressed_high, wiring.buzzer) == (16, True, 1)
    assert (wiring.common_anode, wiring.rounds) == (True, 3)
    assert (wiring.mode, wiring.gap_ms) == ("grudge", 800)


def test_a_board_file_with_null_bootsel_and_order_keeps_its_meaning(tmp_path):
    shutil.copy(RELEASED / "0.3.0/board.json", tmp_path)
    rig = Rig(tmp_path)
    assert (rig.board.segments, rig.board.button, rig.board.rounds) == ([], None, 3)
    assert (rig.board.parts["leds"]["order"], rig.colours[0]) == ("rgb", (0, 25, 0))
    rig.tap()
    assert rig.play("rock")[0] == "R"


def test_a_board_file_with_first_to_keeps_its_meaning():
    wiring = board.load(str(RELEASED / "0.5.0/board.json"))
    assert (wiring.rounds, wiring.first_to) == (9, 2)


def test_a_board_file_of_a_kits_keeps_its_meaning():
    wiring = board.load(str(RELEASED / "0.6.0/board.json"))
    assert (wiring.parts["segments"]["pins"], wiring.buzzer) == ([0, 1, 2], 15)


def test_a_board_file_with_reversed_outputs_keeps_its_meaning():
    wiring = board.load(str(RELEASED / "0.7.0/board.json"))
    assert (wiring.segments, wiring.common_anode) == ([7, 6, 5, 4, 3, 2, 1, 0], True)


def test_a_board_file_with_a_shift_register_keeps_its_meaning():
    wiring = board.load(str(RELEASED / "0.8.0/board.json"))
    assert (wiring.leds, wiring.parts["segments"]["pins"]) == ([*range(8, 16)], [0, 1, 2])


def test_a_leagues_csv_keeps_its_form_and_its_figures(rps, tmp_path):
    shutil.copy(RELEASED / "0.2.0/addons/grudge.py", tmp_path)
    (tmp_path / "bad.py").write_text("def play(history, me): return rock")
    rps("league", "grudge.py", "bad.py", "cycle", "--seed", 1, "--csv", "marks.csv")
    now = (tmp_path / "marks.csv").read_bytes()
    assert now == (RELEASED / "0.5.0/marks.csv").read_bytes()
    now = now.replace(b", against grudge)", b")")
    rows = [row.rsplit(b",", 3)[0] + b"\r\n" for row in now.splitlines()]  # less the newer columns
    assert b"".join(rows).replace(b'"', b"") == (RELEASED / "0.3.0/marks.csv").read_bytes()


def test_released_add_ons_play_on_a_released_board(tmp_path):
    shutil.copytree(RELEASED / "0.2.0", tmp_path, dirs_exist_ok=True)
    rig = Rig(tmp_path)
    rig.tap()
    cells = [rig.play("rock") for _ in range(3)]
    rig.until(rig.attracting)
    assert rig.logged()[-1] == ",".join(["Player", "grudge", *cells])
    rig.pick_mode(1)
    rig.tap()
    rig.until(lambda: rig.digit == POINT)
    rig.until(lambda: rig.leds == 0xFF)
    rig.run(350)
    rig.tap()
    assert (rig.digit, rig.game.effects[-1][0], rig.failures()) == (NUMERALS[3], "ripple", [])


@pytest.mark.parametrize(
    "version", [path.parent.name for path in sorted(RELEASED.glob("*/receipt.txt"))]
)
def test_a_released_receipt_opens_whole(version):
    data = (RELEASED / version / "receipt.txt").read_bytes()
    assert receipt.write(receipt.parse(data)) == data
    assert {"main", "rps/rules"} < {path.partition(".")[0] for path, _ in receipt.parse(data)}


@VERSIONS
def test_a_released_log_opens_whole_and_is_added_to(rps, tmp_path, version):
    shutil.copy(RELEASED / version / "matches.txt", tmp_path)
    before = (tmp_path / "matches.txt").read_text().splitlines()
    assert matchstring.write(log.last(str(tmp_path))) == before[-1]
    rounds = sum(line.count(",") - 1 for line in before)
    assert rps("tournament", "matches.txt").stdout.count(" -> ") == rounds
    assert rps("sim", "--flash", ".", "--script", "tap r").returncode == 0
    assert (tmp_path / "matches.txt").read_text().splitlines()[:-1] == before


@VERSIONS
def test_a_duel_writes_what_the_release_wrote(rps, tmp_path, version):
    released = (RELEASED / version / "result.json").read_text()
    rps("duel", "--seed", 1, "--rounds", len(json.loads(released)))
    assert (tmp_path / "result.json").read_text() == released
    played = rps("tournament", RELEASED / version / "result.json").stdout
    assert played.count(" -> ") == len(json.loads(released))
