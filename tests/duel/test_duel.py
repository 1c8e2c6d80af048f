import copy
import errno
import json
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from host_sim import cli
from host_sim.commands import duel
from host_sim.duel import readonly

IMPATIENT = """
from host_sim import cli
from host_sim.addons import strategies
strategies.MOVE_TIMEOUT_S = 1
cli.run()
"""
WINS = {("rock", "scissors"), ("paper", "rock"), ("scissors", "paper")}


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a duel in this process, with `body` as Player2's strategy."""
    monkeypatch.chdir(tmp_path)

    def run(body, *args):
        Path("mine.py").write_text(f"import copy, json, sys\ndef play(history, me):\n    {body}\n")
        return cli.main(["duel", "--player2", "mine.py:play", *args])

    return run


def test_a_duel_records_100_rounds_rightly_and_leaves_no_thread(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    before = threading.enumerate()
    assert cli.main(["duel", "--seed", "1"]) == 0
    assert threading.enumerate() == before
    assert capsys.readouterr().out == f"{tmp_path / 'result.json'}\n"
    rounds = json.loads(Path("result.json").read_text())
    assert [entry["Round"] for entry in rounds] == list(range(1, 101))
    moves = [(entry["Inputs"]["Player1"], entry["Inputs"]["Player2"]) for entry in rounds]
    assert [entry["Winner"] for entry in rounds] == [
        None if one == two else "Player1" if (one, two) in WINS else "Player2" for one, two in moves
    ]
    assert [two for _, two in moves[1:]] == [one for one, _ in moves[:-1]]


def test_each_player_has_its_own_thread_and_the_full_history(run, capsys):
    thread = "sys.modules['threading'].get_ident()"
    body = f"print(json.dumps([me, {thread}, history])); return 'Rock'"
    assert run(body, "--player1", "mine.py:play", "--rounds", "4") == 0
    calls = [json.loads(line) for line in capsys.readouterr().out.splitlines()[:-1]]
    record = json.loads(Path("result.json").read_text())
    assert [(me, history) for me, _, history in calls] == [
        (me, record[:number]) for number in range(4) for me in ("Player1", "Player2")
    ]
    assert len({thread for _, thread, _ in calls} - {threading.get_ident()}) == 2


@pytest.mark.parametrize(
    ("misdeed", "cause"),
    [
        ("1 / 0", "raised ZeroDivisionError at line 3: division by zero"),
        ("sys.exit(0)", "raised SystemExit"),
        ("'lizard'", "returned 'lizard', not 'rock'"),
        ("None", "returned None"),
        ("['rock']", "returned ['rock']"),
    ],
)
def test_a_misbehaving_player_ends_the_duel_and_the_old_result_stays(run, capsys, misdeed, cause):
    Path("result.json").write_text("earlier")
    before = threading.enumerate()
    assert run(f"return {misdeed} if len(history) == 2 else 'rock'") == 1
    message = capsys.readouterr().err
    assert message.startswith("rps: Player2 (mine.py:play), round 3: ")
    assert cause in message
    assert Path("result.json").read_text() == "earlier"
    assert threading.enumerate() == before


def test_neither_a_copy_nor_a_forced_change_touches_the_record(run):
    body = "copy.deepcopy(history + [{}])[0].clear(); copy.copy(history).clear(); "
    assert run(body + "list.clear(history); return 'rock'") == 0
    assert all(len(entry) == 3 for entry in json.loads(Path("result.json").read_text()))


def test_a_hung_player_is_named_and_the_process_exits(tmp_path):
    (tmp_path / "slow.py").write_text("def play(history, me):\n    while True: pass\n")
    code = IMPATIENT
    command = [sys.executable, "-c", code, "duel", "--player1", "slow.py:play"]
    pipes = dict.fromkeys(["stdin", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, cwd=tmp_path, **pipes) as process:
        assert process.wait(60) == 1
        assert (
            process.stderr.read().strip()
            == b"rps: Player1 (slow.py:play), round 1: took more than 1 s"
        )
    assert not (tmp_path / "result.json").exists()


@pytest.mark.parametrize(
    ("other", "told"),
    [
        (
            "scissors",
            "Player1 (mine.py:rock) beat Player2 (mine.py:play), 3 rounds to 0, with 0 drawn",
        ),
        (
            "paper",
            "Player2 (mine.py:play) beat Player1 (mine.py:rock), 3 rounds to 0, with 0 drawn",
        ),
        (
            "rock",
            "Player1 (mine.py:rock) drew with Player2 (mine.py:play), 0 rounds to 0, with 3 drawn",
        ),
    ],
)
def test_it_says_who_won(run, capsys, other, told):
    run(f"return {other!r}\nrock = lambda *_: 'rock'", "--player1", "mine.py:rock", "--rounds", "3")
    assert capsys.readouterr().err == f"rps: {told}\n"


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_a_loop_of_links_is_no_place_to_write(run, capsys):
    Path("loop").symlink_to("loop")
    assert run("return 'rock'", "-o", "loop") == 1
    assert "can't write 'loop'" in capsys.readouterr().err


def test_a_seed_repeats_a_duel_byte_for_byte(run):
    def result(seed):
        run("import random; return random.choice(['rock', 'paper'])", "--seed", seed, "-o", "r")
        return Path("r").read_bytes()

    assert result("7") == result("7") != result("8")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--player1", "copykat"], "(copykat), before round 1: expected table, random"),
        (["--player1", "gone.py:play"], "there is no file gone.py"),
        (["--player1", "mine.py:plya"], "mine.py has no function plya"),
        (["--player1", "broken.py:play"], "raised SyntaxError"),
        (["-o", "nowhere/r.json"], "there is no folder nowhere"),
        (["-o", "."], "it is a folder"),
        (["-o", "newdir/"], "it is a folder"),
        (["-o", "./mine.py"], "a file that this command reads"),
    ],
)
def test_a_bad_call_names_its_cause(run, capsys, args, cause):
    Path("broken.py").write_text("def play(:")
    assert run("return 'rock'", *args) == 1
    assert cause in capsys.readouterr().err


def test_a_long_duels_later_rounds_are_shared_and_read_only(run, monkeypatch, capsys):
    monkeypatch.setattr(duel, "OWN_ROUNDS", 2)
    assert run("print(json.dumps(history)); return 'rock'", "--rounds", "5") == 0
    seen = json.loads(capsys.readouterr().out.splitlines()[-2])
    assert seen == json.loads(Path("result.json").read_text())[:4]
    assert run("history and history[-1]['Inputs'].clear(); return 'r'", "--player1", "mine.py") == 1
    assert "round 4: raised TypeError at line 3: this is read-only" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_a_pause_forfeits_nobody(tmp_path):
    pause = (
        "import os, select, signal\ndef play(history, me):\n    select.select([], [], [], 0.01)\n"
    )
    pause += "    os.kill(os.getpid(), signal.SIGSTOP)\n"
    pause += "    select.select([], [], [], 0.05)\n    return 'rock'"
    (tmp_path / "pause.py").write_text(pause)
    code = IMPATIENT
    command = [sys.executable, "-c", code, "duel", "--player1", "pause.py", "--rounds", "1"]
    with subprocess.Popen(command, cwd=tmp_path) as process:
        os.waitpid(process.pid, os.WUNTRACED)
        time.sleep(1.2)
        process.send_signal(signal.SIGCONT)
    assert process.returncode == 0


def test_a_device_whose_full_path_has_no_base_name_takes_the_record(monkeypatch):
    """On Windows, nul is such a device."""
    monkeypatch.setattr(os.path, "basename", lambda _: "")
    assert cli.main(["duel", "--rounds", "1", "-o", os.devnull]) == 0


def test_a_copy_of_what_is_read_only_is_ordinary():
    copied = copy.deepcopy(readonly.Dict(a=1))
    assert (type(copied), copied) == (dict, {"a": 1})


def test_a_file_that_cannot_open_another_is_not_called_missing(run, capsys):
    assert run("pass\nopen('none')") == 1
    assert "raised FileNotFoundError at line 4" in capsys.readouterr().err


def test_a_record_that_cannot_be_written_leaves_the_earlier_one(run, monkeypatch, capsys):
    def full(path, data):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left")

    run("return 'paper'")
    earlier = Path("result.json").read_text()
    monkeypatch.setattr(Path, "write_bytes", full)
    assert run("return 'rock'") == 1
    assert capsys.readouterr().err.endswith("result.json': No space left\n")
    assert sorted(os.listdir()) == ["mine.py", "result.json"]
    assert Path("result.json").read_text() == earlier


@pytest.mark.skipif(sys.platform == "win32", reason="needs permissions")
def test_a_private_record_stays_private(run):
    Path("result.json").touch(0o600)
    run("return 'rock'")
    assert Path("result.json").stat().st_mode & 0o777 == 0o600


NOTED = '[{"Round": 1, "Inputs": {"Player1": "rock", "Player2": "rock"}, "Note": "mine"}]'


@pytest.mark.parametrize("text", ["[]", '{"accuracy": 0.9}', '[{"Round": 1, "Score": 3}]', NOTED])
def test_a_result_json_that_is_no_duels_is_kept_aside(run, capsys, text):
    Path("result.json").write_text(text)
    assert (run("return 'rock'"), run("return 'paper'")) == (0, 0)
    assert capsys.readouterr().err.count("result.json was no duel's record") == 1
    assert [path.read_text() for path in Path().glob("result_*")] == [text]


def test_a_file_that_a_player_reads_is_not_replaced(run, capsys):
    Path("move.txt").write_text("rock")
    assert run("return open('move.txt').read()", "-o", "move.txt") == 1
    assert "a file that this command reads" in capsys.readouterr().err
