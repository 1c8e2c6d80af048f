import re

import pytest

from host_sim import cli
from host_sim.commands import sim
from host_sim.common import bundle
from host_sim.sim import terminal
from rps import log
from tests.rig import board_file


def test_a_script_prints_each_round_and_then_the_match_string(rps, tmp_path):
    done = rps("sim", "--script", "tap r p s", "--flash", "new/pico")
    *rounds, match = done.stdout.splitlines()
    assert (done.returncode, done.stderr, len(rounds)) == (0, "", 3)
    assert re.fullmatch("Player,Table,R[RPS],P[RPS],S[RPS]", match)
    assert (tmp_path / "new/pico/matches.txt").read_text() == match + "\n"


@pytest.mark.parametrize("args", [[], ["--demo"], ["sim", "--board", "pico-anode", "--speed", "9"]])
def test_with_no_terminal_and_no_script_one_demo_match_is_played(rps, args):
    done = rps(*args)
    assert done.returncode == 0
    assert re.fullmatch(r"(Round .*\n){20}Player,Table(,[RPS]{2}){20}\n", done.stdout)


def test_a_seed_repeats_a_run(rps):
    one, again, other = (rps("--seed", n, "--script", "tap" + " r" * 5).stdout for n in (1, 1, 2))
    assert one == again != other


def test_a_script_may_come_from_a_windows_file_and_use_fractions(rps, tmp_path):
    words = "tap\r\nup:600 down:40.5 up:.4 down:0.1 up:100 down:60\r\n"
    (tmp_path / "moves").write_bytes(words.encode("utf-16"))
    assert re.search(r"Player,Table,P.\n$", rps("--script", "@moves").stdout)


@pytest.mark.parametrize(("args", "lines"), [(["--script", "tap up:9000"], 3), ([], 20)])
def test_classic_mode_stops_by_itself(rps, args, lines):
    assert rps("--mode", "classic", *args).stdout.count(": the board shows") == lines


@pytest.mark.parametrize("args", [[], ["--script", ""], ["--script", "tap"]])
def test_replay_plays_the_string_and_leaves_the_log_alone(rps, tmp_path, args):
    done = rps("--replay", '"L, Ada",B\x1b,pR,Sx', "--flash", ".", *args)
    assert done.stdout == (
        "Round 1: paper vs rock -> L, Ada wins (1-0)\n"
        "Round 2: scissors vs rock -> B\\x1b wins (1-1)\n"
        '"L, Ada",B\\x1b,PR,SR\n'
    )
    assert "'x' is no move" in done.stderr
    assert not list(tmp_path.iterdir())


def test_the_flash_folders_own_board_file_is_used(rps, tmp_path):
    (tmp_path / "board.json").write_bytes(board_file(rounds=2))
    assert rps("--flash", ".").stdout.count("Round") == 2


@pytest.mark.parametrize(
    ("args", "status", "cause"),
    [
        (["--script", "tap jump"], 1, "word 2, 'jump': expected"),
        (["--script", "down:-5"], 1, "word 1, 'down:-5'"),
        (["--script", "up:nan"], 1, "word 1"),
        (["--script", "up:" + "9" * 400], 1, "longer than a day"),
        (["--script", "r"], 1, "word 1, 'r': no match is under way"),
        (["--script", "tap" + " s" * 21], 1, "word 22, 's': no match"),
        (["--script", "tap p", "--mode", "classic"], 1, "classic mode"),
        (["--script", "@nowhere"], 1, "nowhere: No such file"),
        (["--replay", "Ada,Linus,RPS"], 1, "--replay: field 3"),
        (
            ["--board", "uno"],
            1,
            "'uno' is neither a file nor a board (freenove, pico, pico-595, pico-anode, pico-bare,",
        ),
        (["--board", "bad.json"], 1, "bad.json: GP0 is used twice"),
        (["--flash", "bad.json"], 1, "not a folder"),
        (["--rounds", "100"], 2, "from 1 to 99, not '100'"),
        (["--speed", "0"], 2, "--speed: expected a number above 0"),
        (["--mode", "easy"], 2, "--mode: invalid choice"),
        (["--demo", "--script", "tap"], 2, "not allowed with"),
        (["--colour"], 2, "--colour"),
        (["simulate"], 2, "invalid choice"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(refused, tmp_path, args, status, cause):
    (tmp_path / "bad.json").write_bytes(board_file(button=0))
    assert cause in refused(*args, status=status)


def test_rounds_sets_the_length_of_a_match(rps):
    assert rps("--rounds", 3).stdout.count("Round") == 3


def test_a_board_files_unknown_mode_is_named_and_the_board_plays_on(rps, tmp_path):
    (tmp_path / "b.json").write_bytes(board_file(mode="lader"))
    done = rps("--board", "b.json", "--script", "tap r")
    assert (done.returncode, done.stdout.count("Player,Table,R")) == (1, 1)
    assert 'mode "lader" is none of match, classic, replay, learner, ladder' in done.stderr


def test_the_ladder_prints_each_rung_as_it_logs_it(rps, tmp_path):
    lines = rps("--mode", "ladder", "--flash", ".", "--seed", 2).stdout.splitlines()
    logged = (tmp_path / "matches.txt").read_text().splitlines()
    assert [line for line in lines if line.startswith("Player,")] == logged != []


@pytest.mark.parametrize(
    ("args", "told"),
    [
        (
            ["--mode", "ladder", "--rounds", 3, "--script", ""],
            "--rounds has no effect in ladder mode",
        ),
        (["--effect", "run", "--script", "tap"], "--script has no effect with --effect"),
        (["--script", "", "--speed", 2], "--speed has no effect with a script"),
    ],
)
def test_a_flag_that_has_no_effect_says_so(refused, args, told):
    assert told in refused("sim", *args, status=0)


def test_a_log_that_cannot_be_kept_is_told(tmp_path, monkeypatch, capsys):
    (tmp_path / "file").touch()
    monkeypatch.setattr(bundle, "user_data_folder", lambda: tmp_path / "file/pico-rps")
    monkeypatch.setattr(sim, "has_terminal", lambda: True)
    monkeypatch.setattr(terminal, "show", lambda *_: "")
    assert cli.main(["sim"]) == 0
    assert "this run's log won't be kept" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("args", "status", "told"),
    [
        (["--mode", "replay", "--script", "tap"], 0, "no match is logged, so there is nothing to"),
        (["--script", "@"], 1, "a file's name must follow the @"),
        (["--speed", "fast"], 2, "expected a number above 0, not 'fast'"),
        (["--rounds", "0"], 2, "from 1 to 99, not '0'"),
    ],
)
def test_more_that_gets_one_line(refused, args, status, told):
    assert told in refused("sim", *args, status=status)


def test_a_replay_of_no_rounds_prints_its_names(rps):
    assert rps("--replay", "Ada,Bo").stdout == "Ada,Bo\n"


def test_a_match_that_cannot_be_logged_is_told(refused, tmp_path):
    (tmp_path / "matches.txt").mkdir()
    told = refused("--flash", ".", "--rounds", 1, "--script", "tap r", status=0)
    assert told.startswith("rps: the match could not be written to ")


def test_a_picos_own_code_is_said_not_to_run(rps, tmp_path):
    (tmp_path / "rps").mkdir()
    for name in ("main.py", "rps/rules.py", "rps/loop.mpy"):
        (tmp_path / name).write_text("# mine")
    main, rest = rps("--flash", ".", "--script", "").stderr.splitlines()
    assert main.endswith("main.py is not run: the simulator starts the game itself")
    assert "(rps/rules.py) is not run: to run it, copy the other .py files" in rest


@pytest.mark.parametrize(
    ("flags", "told", "phase"),
    [
        (
            ["--mode", "classic", "--rounds", "3"],
            "--rounds has no effect in classic mode",
            "attract",
        ),
        (["--mode", "classic", "--rounds", "3", "--demo", "--speed", "2"], "", "attract"),
        (["--effect", "run"], "", "preview"),
    ],
)
def test_what_the_screen_opens_with(monkeypatch, flags, told, phase):
    shown = []
    monkeypatch.setattr(sim, "has_terminal", lambda: True)
    monkeypatch.setattr(
        terminal, "show", lambda sim, *rest: shown.append((sim.game.phase, rest[2]))
    )
    assert (cli.main(["sim", *flags]), shown) == (0, [(phase, told)])


def test_rounds_are_counted_from_one(rps):
    throws = rps("--mode", "classic", "--script", "tap up:9000").stdout
    assert re.findall(r"Round (\d)", throws) == ["1", "2", "3"]
    assert "round 2: 'x' is no move" in rps("--replay", "A,B,RP,Sx").stderr


def test_a_log_on_a_pc_keeps_every_match(rps, tmp_path):
    logs = {"matches.txt": "A,B,RP\n" * log.FULL_BYTES, "matches.old.txt": "C,D,SS\n"}
    for name, text in logs.items():
        (tmp_path / name).write_text(text)
    played = rps("--flash", ".", "--script", "tap r").stdout.splitlines(keepends=True)[-1]
    assert (tmp_path / "matches.old.txt").read_text() == logs["matches.old.txt"]
    assert (tmp_path / "matches.txt").read_text() == logs["matches.txt"] + played


def test_with_no_terminal_one_line_says_why_there_is_only_a_printed_game(rps):
    assert rps("sim", "--rounds", 1).stderr.startswith("rps: it takes a terminal to play, so")
    assert rps("sim", "--rounds", 1, "--demo").stderr == ""
