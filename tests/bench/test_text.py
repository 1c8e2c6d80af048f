import json
import os
import random
import subprocess
import sys
import time
import timeit

import pytest

from host_sim.check.firmware import fault_in
from host_sim.common import bundle
from rps import strategy
from tests.rig import ROOT

RPS = [sys.executable, "-m", "host_sim"]
BARE_LOOP = """
import sys
for line in open(sys.argv[1]):
    first, second, *rounds = line.rstrip().split(",")
    for cell in rounds:
        print(f"{cell[0]} vs {cell[1]} -> {first} wins round")
"""
# A child inherits its parent's peak memory, so the parent must be smaller than pytest.
METER = """
import os, subprocess, sys, time
began = time.perf_counter()
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
_, status, usage = os.wait4(child.pid, 0)
print(time.perf_counter() - began, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))
sys.exit(status > 0)
"""


def cost(*command, runs=3):
    """Run a command a few times, and return the seconds and the megabytes of its quickest run."""
    env = os.environ | {"PYTHONUNBUFFERED": ""}  # which would slow the bare loop unfairly
    meter = [sys.executable, "-Sc", METER, *command]
    printed = (subprocess.check_output(meter, env=env) for _ in range(runs))
    return min(tuple(map(float, run.split())) for run in printed)


def test_a_million_rounds(tmp_path, report):
    luck = random.Random(1)
    cells = [one + two for one in "RPS" for two in "RPS"]
    lines = (
        ",".join([f"A{n % 9}", f"B{n % 7}", *luck.choices(cells, k=20)]) for n in range(50_000)
    )
    text = "\n".join(lines) + "\n"
    (tmp_path / "1").write_text(text)
    (tmp_path / "10").write_text(text * 10)
    bare_s, _ = cost(sys.executable, "-c", BARE_LOOP, tmp_path / "1")
    one_s, one_mb = cost(*RPS, "tournament", tmp_path / "1")
    ten_s, ten_mb = cost(*RPS, "tournament", tmp_path / "10")
    report(
        f"a million rounds: {one_s:.2f} s, {one_mb:.1f} MB; the bare loop {bare_s:.2f} s; "
        f"ten million: {ten_s:.2f} s, {ten_mb:.1f} MB"
    )
    assert one_s <= 2 * bare_s
    assert ten_s < 12 * one_s
    assert ten_mb < 200


def test_a_long_duel(tmp_path, report):
    short_s, long_s = (
        cost(*RPS, "duel", "--rounds", rounds, "-o", tmp_path / "r")[0]
        for rounds in ("10000", "100000")
    )
    report(f"a duel of 10,000 rounds: {short_s:.2f} s; of 100,000: {long_s:.2f} s")
    assert long_s < 13 * short_s


def test_the_memory_of_the_longest_duel(tmp_path, report):
    (tmp_path / "a.py").write_text("def play(history, me):\n    return 'rps'[len(history) % 3]")
    players = ["--player1", tmp_path / "a.py", "--player2", tmp_path / "a.py"]
    seconds, megabytes = cost(
        *RPS, "duel", *players, "--rounds", "1000000", "-o", tmp_path / "r", runs=1
    )
    report(f"a duel of a million rounds between two files: {seconds:.0f} s, {megabytes:.0f} MB")
    assert megabytes < 400


def test_a_file_past_the_limit(tmp_path, report, refused):
    with open(tmp_path / "huge", "wb") as file:
        file.truncate(10**10)
    began = time.perf_counter()
    assert "over 256 MiB" in refused("tournament", "huge")
    report(f"a file of 10 GB is refused in {(seconds := time.perf_counter() - began):.1f} s")
    assert seconds < 3


def test_a_check(tmp_path, report):
    (tmp_path / "a.py").write_text(STRATEGY.format(chance=0.5, step=1))
    times = [
        cost(*RPS, "check", path)[0] for path in (tmp_path / "a.py", ROOT / "examples/reaction.py")
    ]
    report("rps check of an opponent: {:.2f} s; of a mode: {:.2f} s".format(*times))
    assert max(times) < 1.5


def test_the_firmwares_trial(report):
    files = bundle.pico_files("sunfounder", {})
    seconds = min(timeit.repeat(lambda: fault_in(files), number=1, repeat=3))
    report(f"the firmware's trial, which rps uf2 and rps flash wait for: {seconds:.1f} s")
    assert seconds <= 3


def test_an_endless_mode_holds_up_the_simulator(report):
    alone_s, with_it_s = (
        cost(*RPS, "sim", "--script", "", *flags)[0]
        for flags in ([], ["--addons", ROOT / "examples/reaction.py"])
    )
    report(f"an endless mode's trial holds up rps sim by {with_it_s - alone_s:.1f} s")
    assert with_it_s - alone_s < 1.5


def test_standings_agree_with_the_study(given_file, rps, report):
    games = given_file("PEOPLE").absolute()
    table = rps("tournament", "--standings", games).stdout.splitlines()[1:]
    found = {name: cells[:5] for name, *cells in map(str.split, table)}
    expected = {}
    for row in games.with_suffix(".expected.tsv").read_text().splitlines():
        first, second, won, lost, _ = row.split("\t")
        for name, a, b in ((first, int(won), int(lost)), (second, int(lost), int(won))):
            expected[name] = [str(int(count)) for count in (a > b, a == b, a < b, a, b)]
    agreed = sum(found.get(name) == counts for name, counts in expected.items())
    report(f"standings that agree with the study's own counts: {agreed} of {len(expected)}")
    assert found == expected


STRATEGY = """
import random
MOVES = ["rock", "paper", "scissors"]
def play(history, me):
    if history and random.random() < {chance}:
        return MOVES[(MOVES.index(history[-1]["Inputs"][me]) + {step}) % 3]
    return random.choice(MOVES)
"""
BARE_LEAGUE = """
import itertools, pathlib, runpy, sys
plays = [runpy.run_path(path)["play"] for path in pathlib.Path(sys.argv[1]).glob("*.py")]
for one, two in itertools.combinations(plays, 2):
    history = []
    for number in range(1, 1001):
        moves = {"Player1": one(history, "Player1"), "Player2": two(history, "Player2")}
        history.append({"Round": number, "Winner": None, "Inputs": moves})
"""
# The same, but it pays what a league must: a Python for each player, and a pipe between the two in
# each round. What that costs varies more between machines than anything else here.
BARE_PLAYER = """
import os, runpy, sys
play, moves = runpy.run_path(sys.argv[1])["play"], {b"r": "rock", b"p": "paper", b"s": "scissors"}
for order in sys.stdin:
    reading, writing = map(int, order.split())
    history = []
    for number in range(1, 1001):
        mine = play(history, "Player2")
        os.write(writing, mine[0].encode())
        inputs = {"Player1": moves[os.read(reading, 1)], "Player2": mine}
        history.append({"Round": number, "Winner": None, "Inputs": inputs})
    print(flush=True)
"""
BARE_LEAGUE_OF_PROCESSES = f"""
import itertools, os, pathlib, subprocess, sys
(a, b), (c, d) = os.pipe(), os.pipe()
pipes = dict(stdin=subprocess.PIPE, stdout=subprocess.PIPE, pass_fds=(a, b, c, d), text=True)
files = pathlib.Path(sys.argv[1]).glob("*.py")
players = [subprocess.Popen([sys.executable, "-c", {BARE_PLAYER!r}, one], **pipes) for one in files]
for one, two in itertools.combinations(players, 2):
    print(a, d, file=one.stdin, flush=True)
    print(c, b, file=two.stdin, flush=True)
    assert one.stdout.readline() and two.stdout.readline()
"""


def test_a_league_of_25(tmp_path, report):
    for n in range(25):
        (tmp_path / f"s{n}.py").write_text(STRATEGY.format(chance=n / 25, step=n % 3))
    bare_s, _ = cost(sys.executable, "-c", BARE_LEAGUE, tmp_path)
    processes_s, _ = cost(sys.executable, "-c", BARE_LEAGUE_OF_PROCESSES, tmp_path)
    short_s, long_s = (cost(*RPS, "league", tmp_path, "--rounds", n)[0] for n in ("1000", "10000"))
    report(
        f"a league of 25: {short_s:.2f} s at 1,000 rounds, {long_s:.1f} s at 10,000; "
        f"the bare loop {bare_s:.2f} s, or {processes_s:.2f} s with a process for each player"
    )
    assert short_s <= 2 * processes_s
    assert long_s < 12 * short_s


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's ps")
def test_a_league_of_300(tmp_path, report):
    for n in range(300):
        (tmp_path / f"s{n}.py").write_text(STRATEGY.format(chance=n / 300, step=n % 3))
    began, most_mb = time.monotonic(), 0
    with subprocess.Popen([*RPS, "league", tmp_path], stdout=subprocess.DEVNULL) as league:
        while league.poll() is None:
            family = ["ps", "-o", "rss=", "--pid", str(league.pid), "--ppid", str(league.pid)]
            sizes = subprocess.run(family, capture_output=True).stdout.split()
            most_mb = max(most_mb, sum(map(int, sizes)) / 1024)
            time.sleep(1)
    report(f"a league of 300: {time.monotonic() - began:.0f} s, {most_mb:.0f} MB in all processes")
    assert (league.returncode, most_mb < 1000) == (0, True)


def test_habits_in_a_million_rounds(tmp_path, report):
    luck = random.Random(1)
    cells = [one + two for one in "RPS" for two in "RPS"]
    lines = (",".join(["Player", f"B{n % 7}", *luck.choices(cells, k=20)]) for n in range(50_000))
    (tmp_path / "log").write_text("\n".join(lines))
    with open(tmp_path / "duel", "w") as duel:
        entries = (json.dumps(strategy.entry(n + 1, n % 3, n % 2)) for n in range(1_000_000))
        print("[", ",\n".join(entries), "]", sep="\n", file=duel)
    for name in ("log", "duel"):
        seconds, megabytes = cost(*RPS, "habits", tmp_path / name)
        report(f"habits in a {name} of a million rounds: {seconds:.1f} s, {megabytes:.1f} MB")
        assert megabytes < 600
