import itertools
import os
import random
import re
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from host_sim import cli
from host_sim.addons import strategies
from host_sim.league import referee, report
from host_sim.league.entrant import Entrant, Result

PLAY = "def play(history, me):\n    {}\n"
SLOW = "import threading\n" + PLAY.format("threading.Event().wait({}); return 'r'")
GOOD = {
    "rock": "\ufeff" + PLAY.format("print('chatter'); return 'rock'"),
    "paper": PLAY.format("return 'Paper'"),
    "random": "import random\n" + PLAY.format("return random.choice(['rock'])"),
    "counter": "import builtins, test_helper\ncalls = []\n"
    + PLAY.format(
        "kept = vars(builtins).setdefault('kept', [])\n"
        "    for one in (calls, test_helper.calls, kept): one.append(1)\n"
        "    assert len(calls) == len(test_helper.calls) == len(kept) == len(history) + 1\n"
        "    return 'scissors'"
    ),
}
BAD = {
    "syntax": ("def play(history, me)\n", "SyntaxError at line 1"),
    "nameless": ("def Play(history, me): pass\n", "has no function play"),
    "loop": (PLAY.format("while True: pass"), "took more than 0.5 s at line 2"),
    "slow start": (
        "import threading\nthreading.Event().wait()\n",
        "took more than 0.5 s at line 2",
    ),
    "asks": (PLAY.format("return input()"), "asked for input at line 2"),
    "exits": ("import sys\n" + PLAY.format("sys.exit()"), "SystemExit at line 3"),
    "bolts": ("import os\n" + PLAY.format("os._exit(0)"), "SystemExit at line 3"),
    "dies": ("import os\n" + PLAY.format("os.kill(os.getpid(), 9)"), "crashed Python"),
    "lizard": (PLAY.format("return 'lizard'"), "'scissors'; see the function at line 1"),
    "=sum": (PLAY.format("return 'rock'"), "a spreadsheet would run"),
}


def hand_in(folder, sources):
    folder.mkdir(exist_ok=True)
    for name, source in sources.items():
        (folder / f"{name}.py").write_text(source, encoding="utf-8")


def table_of(output):
    rows = re.findall(r"(?m)^ ?\d+ (.+?) +([-+]\S+) +\S+ +(\d+) +(\d+) +(\d+) .*%$", output)
    return {name: (*map(int, counts), net) for name, net, *counts in rows}


def test_what_a_class_really_hands_in(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(strategies, "MOVE_TIMEOUT_S", 0.5)
    hand_in(tmp_path, GOOD | {name: source for name, (source, _) in BAD.items()})
    hand_in(tmp_path, {"test_helper": "calls = []", "._rock": "\0"})
    hand_in(tmp_path / "Rock", {"late": GOOD["paper"]})
    assert cli.main(["league", "--rounds", "10", ".", "--seed", "1", "-o", "out.txt"]) == 1
    output, complaints = capsys.readouterr()

    helper, twin, copies = complaints.splitlines()
    assert "test_helper.py is taken for a helper" in helper and twin.endswith("plays as rock (2)")
    assert copies.startswith("rps: the files of paper and Rock have the same text")
    assert output.count(" forfeits: ") == len(BAD)
    rows = [" ".join(row.split()) for row in re.split(r"(?m)^ ?\d+ ", output)]
    for name, (_, cause) in BAD.items():
        assert cause in next(row for row in rows if row.startswith(f"{name} forfeits: "))
    table = table_of(output)
    assert table == {
        "paper": (2, 1, 1, "+0.25"),
        "Rock": (2, 1, 1, "+0.25"),
        "counter": (2, 0, 2, "+0.00"),
        "rock (2)": (1, 1, 2, "-0.25"),
        "random": (1, 1, 2, "-0.25"),
    }
    assert "chatter" not in output + complaints
    lines = Path("out.txt").read_text().splitlines()
    assert (len(lines), lines[0]) == (10, "counter,paper" + ",SP" * 10)


@pytest.mark.parametrize("fault", ["while True: pass", "1 / 0"])
def test_a_forfeit_takes_all_its_matches_with_it_even_from_the_file(
    rps, tmp_path, monkeypatch, fault
):
    monkeypatch.setattr(strategies, "MOVE_TIMEOUT_S", 0.5)
    late = f"if history and history[0]['Winner']:\n        {fault}\n    return 'rock'"
    hand_in(tmp_path, {"a": PLAY.format(late), "b": GOOD["rock"], "c": GOOD["paper"]})
    done = rps("league", ".", "-o", "out.txt")
    assert table_of(done.stdout) == {"c": (1, 0, 0, "+1.00"), "b": (0, 0, 1, "-1.00")}
    assert (done.returncode, (done.stdout + done.stderr).count("forfeits")) == (1, 1)
    _, *rows = rps("tournament", "--standings", "out.txt").stdout.splitlines()
    assert [row.split()[:4] for row in rows] == [list("c100"), list("b001")]


def test_two_students_helpers_of_one_name_are_kept_apart(rps, tmp_path):
    for name, move in (("ada", "rock"), ("bo", "paper")):
        hand_in(
            tmp_path / name,
            {
                name: "import helper\n" + PLAY.format("return helper.MOVE"),
                "helper": f"MOVE = {move!r}",
            },
        )
    assert table_of(rps("league", "ada/ada.py", "bo/bo.py").stdout)["bo"] == (1, 0, 0, "+1.00")


def test_a_seed_repeats_it(rps, tmp_path):
    dice = "import random\n" + PLAY.format(
        "return random.choice(list({'rock', 'paper', 'scissors'}))"
    )
    hand_in(tmp_path, dict.fromkeys("abc", dice))
    one, again, other = (rps("league", ".", "--seed", n, "--rounds", 20, env={}) for n in (1, 1, 2))
    assert one.stdout == again.stdout != other.stdout


def test_it_fits_80_columns():
    count = 26  # one more than a grid has columns
    players = [Entrant(f"{'Wolfeschlegelsteinhausen' * 2}{n}", "") for n in range(count)]
    luck = random.Random(1)
    results = [
        Result(pair, ["".join(luck.choices("RPS", k=20)) for _ in pair])
        for pair in itertools.combinations(players, 2)
    ]
    lines = list(report.lines(players, results))
    assert max(map(len, lines)) < 80
    assert re.search("could be luck. More|are level", " ".join(lines))
    assert len(table_of("\n".join(lines))) == count
    assert lines[-count - 3].split()[:1] in (["Player"], ["---"])


def test_a_real_lead_is_told_and_a_rivals_seed_fixes_nobodys_luck(rps, tmp_path):
    meddler = "import random\n" + PLAY.format("random.seed(1); return 'rock'")
    dice = "import random\n" + PLAY.format("return random.choice(['rock', 'paper'])")
    hand_in(tmp_path, {"meddler": meddler, "dice": dice})
    output = rps("league", ".", "--seed", 1).stdout
    assert 0.3 < float(table_of(output)["dice"][3]) < 0.7
    assert "dice comes first, and its lead is real" in output
    assert re.findall(r"(?m)^ \d \w+ +(. .)$", output) == [". W", "L ."]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["cycle"], "two players or more"),
        (["cycle", "cylce"], "'cylce': expected table"),
        (["cycle", "gone.py"], "there is no file gone.py"),
        (["cycle", "a.py", "-o", "a.py"], "a file that this command reads"),
        (["-o", "a.py", "cycle", "table"], "no output is written over one"),
        (["cycle", ".", "--csv", "a.py"], "no output is written over one"),
        (["cycle", ".", "--csv", "x", "-o", "./x"], "a file of their own"),
    ],
)
def test_a_bad_call_names_its_cause(refused, tmp_path, args, cause):
    hand_in(tmp_path, {"a": GOOD["rock"]})
    assert cause in refused("league", *args)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a pseudo-terminal")
@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_terminal_sees_progress_and_nothing_is_left_behind(tmp_path, how):
    os.mkfifo(fifo := str(tmp_path / "alive"))
    hand_in(tmp_path, {"a": PLAY.format(f"pipe = open({fifo!r}, 'w')\n    while True: pass")})
    near, far = os.openpty()
    with started(tmp_path, "league", "a.py", "cycle", stderr=far) as process, open(fifo) as alive:
        process.send_signal(getattr(signal, how))
        assert select.select([alive], [], [], 30)[0] and alive.read() == ""  # it has died
    assert b"Played 0 of 1 matches" in os.read(near, 1000)
    assert how == "SIGKILL" or not list(tmp_path.glob("pico-rps-*"))
    os.close(near)
    os.close(far)


def started(folder, *args, **streams):
    """Start a command whose scratch folders go in `folder`, and which ignores no signal."""

    def heed_signals():
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    env = os.environ | {"TMPDIR": str(folder)}
    command = [sys.executable, "-m", "host_sim", *args]
    return subprocess.Popen(command, cwd=folder, env=env, preexec_fn=heed_signals, **streams)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("how", ["SIGTERM", "SIGHUP"])
def test_a_check_that_is_ended_leaves_no_scratch_folder(tmp_path, how):
    os.mkfifo(fifo := str(tmp_path / "alive"))
    hand_in(tmp_path / "class", dict.fromkeys("abcde", f"open({fifo!r}).read()"))
    with started(tmp_path, "check", "class", stderr=subprocess.DEVNULL) as process, open(fifo, "w"):
        assert list(tmp_path.glob("pico-rps-*"))
        process.send_signal(getattr(signal, how))
        process.wait()
    assert not list(tmp_path.glob("pico-rps-*"))


def test_a_slow_match_is_named_in_the_progress_line(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(referee, "SLOW_MATCH_S", 0.1)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    hand_in(tmp_path, {"Ada": SLOW.format(0.3)})
    assert cli.main(["league", "cycle", str(tmp_path / "Ada.py"), "--rounds", "2"]) == 0
    assert "Played 0 of 1 matches: waiting for Ada, against cycle" in capsys.readouterr().err


def test_the_note_gives_a_seed_that_plays_the_league_again(capsys):
    command = ["league", "random", "learner", "table"]
    cli.main(command)
    table, told = capsys.readouterr()
    cli.main([*command, *told.split()[-2:]])
    assert capsys.readouterr() == (table, "")


def played(first, second, cells):
    return Result((first, second), [cells[::3], cells[1::3]])


def test_ties_share_a_place_and_a_forfeit_is_told_whole():
    fault = "raised ValueError at line 3: " + "overwhelmingly " * 9 + "(in round 2, against b)"
    a, b, c = (Entrant(name, name, code_hash=name) for name in "abc")
    results = [played(a, b, "RR PP"), played(a, c, "PR PR"), played(b, c, "PR PR")]
    lines = list(report.lines([a, b, c, Entrant("d", "d", fault=fault)], results))
    places = re.findall(r"(?m)^ (\d) (\w) +(?:[-+]\d|f)", "\n".join(lines))
    assert places == list(zip("1134", "abcd", strict=True))
    assert fault in " ".join(" ".join(lines).split()) and max(map(len, lines)) < 80


def test_the_table_says_what_it_ranks_by_and_what_it_counts():
    ada, bo = (Entrant(name, f"{name}.py", code_hash=name) for name in ("Ada", "Bo"))
    di = Entrant("Introduction to Programming Di", "Di", fault="handed in nothing")
    table = "\n".join(report.lines([ada, bo, di], [played(ada, bo, "PR PR SR PP")]))
    assert table.partition("Ranked by Net: rounds won less rounds lost")[2].splitlines()[2:] == [
        "                                        --- Matches ----  ------- Moves -------",
        "   Player                    Net  Luck  Won  Drawn  Lost  Rock  Paper  Scissors",
        " 1 Ada                     +0.25  1.12    1      0     0    0%    75%       25%",
        " 2 Bo                      -0.25  1.12    0      0     1   75%    25%        0%",
        " 3 Introduction to Pro...    forfeits: handed in nothing",
        "                             in Di",
        "Ada comes first, but the gap to Bo could be luck. More --rounds would tell.",
    ]


def test_many_slow_moves_are_no_hang(tmp_path, monkeypatch):
    monkeypatch.setattr(strategies, "MOVE_TIMEOUT_S", 0.5)
    hand_in(tmp_path, {"a": SLOW.format(0.1)})
    assert cli.main(["league", "cycle", str(tmp_path / "a.py"), "--rounds", "7"]) == 0
