"""One table of small programs, played by the simulator, the check, a duel and a league."""

from pathlib import Path
from typing import NamedTuple

import pytest

from tests.check import samples
from tests.check.samples import play
from tests.league.classes import marks
from tests.rig import lay_out

pytestmark = pytest.mark.usefixtures("tried_here", "compiled_once")


class Program(NamedTuple):
    """A small add-on, and how it should fare. Unless it forfeits, it plays paper."""

    source: str
    others: dict = {}  # by their paths from its own folder, which is addons/
    passes: bool = True  # the check, in full
    forfeit: str = ""


PAPER, ROCK = "MOVE = 'paper'", "MOVE = 'rock'"
BRAIN = play("return brain.MOVE", "import brain")
PROGRAMS = {
    "a driver": Program(BRAIN, {"lib/brain.py": PAPER}),
    "a driver, as on a Pico": Program(BRAIN, {"../lib/brain.py": PAPER}),
    "lib before beside": Program(BRAIN, {"lib/brain.py": PAPER, "brain.py": ROCK}),
    "lib before Python's": Program(
        play("return queue.MOVE", "import queue"), {"lib/queue.py": PAPER}
    ),
    "Python's before beside": Program(
        play("return random.choice(['paper'])", "import random"), {"random.py": "choice = max"}
    ),
    "a Pico's before beside": Program(
        play("return MOVES[Pin.OUT]", "from machine import Pin"), {"machine.py": "1 / 0"}
    ),
    "the game's before beside": Program(
        play("return rules.WORDS[1]", "from rps import rules"), {"rps.py": "input()"}
    ),
    "an rps.py of one's own": Program(
        play("return MOVE", "from rps import MOVE"), {"rps.py": PAPER}, passes=False
    ),
    "beside before installed": Program(
        play("return serial.MOVE", "import serial"), {"serial.py": PAPER}, passes=False
    ),
    "a library that wants a helper": Program(
        play("return pickle.loads(b'cbrain\\nMOVE\\n.')", "import pickle"),
        {"brain.py": PAPER},
        passes=False,
    ),
    "a package with data": Program(
        play("return one.TEXT", "from kit import *"),
        {
            "kit/__init__.py": "__all__ = ['one']",
            "kit/one.py": "import pkgutil\nTEXT = pkgutil.get_data('kit', 'move').decode()",
            "kit/move": "paper",
        },
        passes=False,
    ),
    "a built-in of one's own": Program(play("return MOVE", "import builtins\nbuiltins.MOVE = 'p'")),
    "a helper with a standard name": Program(
        play("return statistics.MOVE", "import statistics"),
        {"statistics.py": PAPER},
        passes=False,
        forfeit="AttributeError at line 6",
    ),
    "a driver with a Pico's ways": Program(
        BRAIN, {"lib/brain.py": "import utime\nMOVE: Word = 'rps'[const(1)]"}
    ),
    "a file in lib": Program(
        play("return open('lib/a').read() + open('/lib/a').read()[9:]"), {"../lib/a": "paper"}
    ),
    "a file at the top": Program(
        play("with open('/best', 'w') as file: file.write('p')\nreturn open('best').read()")
    ),
    "a sleep that the clock sees": Program(
        play(
            "t = time.time()\nwhile time.time() < t + 9: time.sleep(9)\nreturn 'p'", "import time"
        ),
        passes=False,
    ),
    "input": Program(play("return input()"), passes=False, forfeit="asked for input at line 6"),
    "a bolt": Program(
        play("os._exit(0)", "import os"), passes=False, forfeit="SystemExit at line 6"
    ),
}


def lay_out_one(folder, program):
    return lay_out(folder / "addons", {"Bo.py": program.source} | program.others) / "Bo.py"


@pytest.mark.parametrize("program", PROGRAMS.values(), ids=PROGRAMS)
def test_the_check_the_simulator_and_a_duel_agree(rps, tmp_path, request, program):
    file = lay_out_one(tmp_path / "desk", program)
    assert ("no fault found" in rps("check", file).stdout) == program.passes

    request.getfixturevalue("untried")
    board = rps("sim", "--addons", file, "--mode", "Bo", "--script", "tap r", "--rounds", 1)
    duel = rps("duel", "--player2", file, "--rounds", 1, stdin="p\n")
    assert (board.returncode, duel.returncode) == (bool(program.forfeit),) * 2
    assert program.forfeit in duel.stderr
    if not program.forfeit:
        assert "Player,Bo,RP" in board.stdout
        assert '"Player2": "paper"' in (tmp_path / "result.json").read_text()


def test_a_league_agrees_with_them(tmp_path):
    files = {str(lay_out_one(tmp_path / name, one)): one for name, one in PROGRAMS.items()}
    first, *others = files
    rows = marks(Path(first), *others, "--rounds", "1")
    assert len(rows) == len(PROGRAMS)
    for row in rows:
        forfeit = files[row["file"]].forfeit
        assert forfeit in row["fault"] and row["paper"] == ("" if forfeit else "1.0000"), row


@pytest.mark.parametrize("command", ["check", "sim --script tap --addons", "duel --player1"])
def test_a_file_that_is_passed_over_gets_a_note(rps, tmp_path, command):
    lay_out(tmp_path, {"Bo.py": samples.RUN["dice"], "random.py": "", "string.py": ""})
    told = rps(*command.split(), "Bo.py").stderr
    assert (told.count("gives the standard module"), "random.py: " in told) == (1, True)


def test_each_strategy_that_the_check_passes_in_full_plays_in_a_league(tmp_path):
    names = [name for name in samples.RUN if name not in samples.RUN_WITH_A_REMARK]
    sources = [samples.RUN[name] for name in names if "def play" in samples.RUN[name]]
    # As one player, since each takes a process.
    files = {f"all/lib/s{number}.py": source for number, source in enumerate(sources)}
    every = f"[__import__('s%d' % n).play(list(history), me) for n in range({len(sources)})]"
    lay_out(tmp_path, files | {"all/Bo.py": play(f"return {every}[0]")})
    rows = marks(tmp_path / "all/Bo.py", "cycle", "--rounds", "3")
    assert [row["fault"] for row in rows] == ["", ""]


@pytest.mark.parametrize("command", ["duel --player1", "league random"])
def test_a_seed_repeats_a_file_that_seeds_its_own_dice(rps, tmp_path, command):
    lay_out(
        tmp_path, {"Bo.py": play("return random.choice(MOVES)", "import random\nrandom.seed()")}
    )
    records = []
    for seed in (1, 1, 2):
        rps(*command.split(), "Bo.py", "--seed", seed, "-o", "out")
        records.append((tmp_path / "out").read_text())
    assert records[0] == records[1] != records[2]
