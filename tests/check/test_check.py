import pytest

from tests.check import samples
from tests.check.samples import RANDOM, mode, play
from tests.pico.made_up import firmware
from tests.rig import add_on, lay_out, verdicts

UNREACHED = '"""Works on any platform."""\nimport random\ndef mix():\n    random.shuffle(MOVES)'


@pytest.mark.parametrize("name", samples.RUN | samples.FAIL)
def test_its_verdict_is_the_one_that_the_chip_gives(tmp_path, request, name):
    request.getfixturevalue("impatient" if name in samples.ENDLESS else "tried_here")
    found = verdicts(tmp_path, (samples.RUN | samples.FAIL)[name])
    fatal = [line for line, _, fatal in found if fatal]
    assert bool(fatal) == (name in samples.FAIL.keys() - samples.UNSEEN), found
    assert all(fatal), "each must have its line"
    if fatal:
        assert samples.CAUSES[name] in next(cause for _, cause, is_fatal in found if is_fatal)
    elif name not in samples.RUN_WITH_A_REMARK:
        assert found == []


def test_one_run_finds_every_lack_and_says_what_to_use(rps, tmp_path):
    source = (
        "import random\nfrom collections import Counter\ndef play(history, me):\n"
        "    if len(history) == 500:\n        random.shuffle(history)\n"
        "    return [*history, 'rock'][-1].title()\n"
    )
    add_on(tmp_path, "Ada", source)
    add_on(tmp_path, "Bo", samples.RUN["changes history"])
    done = rps("check", "addons", env={})
    assert (done.returncode, done.stderr) == (1, "")
    lines = done.stdout.replace("\\", "/").splitlines()
    wont = "addons/Ada.py, line {}: won't run on a Pico, which {}".format
    assert lines == [
        wont(2, "has no collections.Counter: use list.count or dict.get"),
        wont(5, "has no random.shuffle: use random.randrange to pick places in the list"),
        wont(6, "can't compile this line: join lists with + in place of *"),
        wont(6, "has no str.title: use slices, upper, lower or an f-string"),
        "addons/Bo.py: played rock in every round",
        "addons/Bo.py: no fault found",
        "Of 2 checked, 2 can play a league, and 1 would run on a Pico.",
    ]
    assert rps("check", "addons/Bo.py").returncode == 0


@pytest.mark.parametrize(
    ("source", "line", "cause", "fatal"),
    [
        (play("return input()"), 6, "asks for input", True),
        (samples.RUN["one seat only"], 6, "as Player1, so it would forfeit a duel", False),
        (
            play("return (MOVES * 7)[len(history)]"),
            6,
            "100 rounds, so it would forfeit a league",
            False,
        ),
        (samples.RUN["clock speed"], None, "not fully checked: line 6 uses machine.freq", False),
        (play("try: RTC()\nexcept: return 0", "from machine import *"), None, "not fully", False),
        (samples.RUN["emoji name"], None, "not fully checked: this PC's Python can't read", False),
        (play("return random.randrange(100) and 'r' or None", RANDOM), 3, "returned None", True),
        (
            play("time.sleep(2)\nreturn 'r'", "import time"),
            3,
            "2.0 s, and should take under",
            False,
        ),
        (samples.RUN["date"], 6, "a PC's time and 100 rounds, so it would forfeit", False),
        (play("if len(history) == 500:\n    mix()\nreturn 'r'", UNREACHED), 4, "shuffle", True),
        (play("return 'rock'", "import socket"), 1, "only a Pico W", False),
        (mode("game.spell('Hi')\nyield game.wait(1)"), 5, "without 'yield from'", False),
        (play("return 'rock'", "import test_helper"), 1, "looks for test_helper in lib/", True),
    ],
    ids=range(13),
)
@pytest.mark.usefixtures("tried_here")
def test_a_finding_has_its_line(tmp_path, source, line, cause, fatal):
    add_on(tmp_path, "test_helper", "")
    found = verdicts(tmp_path, source)
    assert [one for one in found if (one[0], cause in one[1], one[2]) == (line, True, fatal)], found


@pytest.mark.parametrize(
    ("body", "line", "cause"),
    [
        ("while True: pass", 6, "it hangs"),
        ("while True: time.sleep(1)", 6, "it hangs"),
        ("os.abort()", None, "crashes Python"),
        ("os.system('ls')", 6, "os.system"),
    ],
)
@pytest.mark.usefixtures("impatient")
def test_a_trial_has_a_python_of_its_own_to_ruin(tmp_path, body, line, cause):
    first, *_ = verdicts(tmp_path, play(body, "import os, time"))
    assert (first[0], cause in first[1], first[2]) == (line, True, True), first


@pytest.mark.parametrize(
    ("last_good", "verdict"), [(19, [True]), (20, [False]), (99, [False]), (100, [])]
)
@pytest.mark.usefixtures("tried_here")
def test_a_board_asks_for_20_rounds_and_a_league_for_100(tmp_path, last_good, verdict):
    source = play(f"assert me == 'Player1' or len(history) < {last_good}\nreturn 'r'")
    assert [fatal for _, _, fatal in verdicts(tmp_path, source)] == verdict


def test_a_files_last_line_is_its_verdict(rps, tmp_path):
    wifi = "import socket\nfrom machine import RTC\n"
    for name, body in {"a": "return 'r'", "b": "RTC()", "c": "'r'.title(); RTC()"}.items():
        add_on(tmp_path, name, play(body, wifi))
    done = rps("check", "addons")
    *lines, summary = done.stdout.splitlines()
    last = {line[7]: line[11:] for line in lines}
    assert (done.returncode, len(lines)) == (1, 5)
    assert summary.endswith("1 would run on a Pico (1 more not fully checked).")
    assert last["a"].endswith("so it would fail on any other Pico")
    assert last["b"].startswith(": not fully checked: ") and last["b"].endswith("rps watch")
    assert last["c"].startswith(", line 8: won't run on a Pico")


def test_it_leaves_no_file_behind(rps, tmp_path):
    path = add_on(tmp_path, "Ada", samples.HIGH_SCORE)
    assert rps("check", path).returncode == 0
    assert [one for one in tmp_path.rglob("*") if one.is_file()] == [path]


def test_a_trial_plays_long_enough_to_meet_a_rare_fault(tmp_path):
    body = "assert random.random() < 0.997\nreturn 'r'"
    [(_, cause, fatal)] = verdicts(tmp_path, play(body, RANDOM))
    assert "AssertionError" in cause and fatal


def test_a_wrong_path_is_named(refused, tmp_path):
    assert "no file or folder 'gone.py'" in refused("check", "gone.py")
    assert "holds no add-ons" in refused("check", ".")


@pytest.mark.usefixtures("tried_here", "compiled_once")
def test_sim_flash_and_uf2_warn_in_the_same_words(rps, tmp_path):
    (tmp_path / "mp.uf2").write_bytes(firmware())
    add_on(tmp_path, "Ada", samples.FAIL["choices"])
    warning = "rps: " + rps("check", "addons").stdout
    played = rps("sim", "--addons", "addons", "--mode", "Ada", "--script", "tap r r")
    assert (played.returncode, played.stderr, played.stdout.count("Round")) == (0, warning, 2)
    assert rps("uf2", "mp.uf2", "--addons", "addons").stderr.startswith(warning)
    assert rps("flash", "--port", "nowhere", "--addons", "addons").stderr.startswith(warning)


def test_one_move_throughout_is_told_and_is_no_fault(rps, tmp_path):
    add_on(tmp_path, "Ada", play("return 'paper' if history == 0 else 'rock'"))
    add_on(tmp_path, "Bo", play("return 'paper' if history else 'rock'"))
    done = rps("check", "addons")
    told = [line.partition(": ")[2] for line in done.stdout.splitlines()[:-1]]
    assert (done.returncode, told) == (0, ["played rock in every round", *["no fault found"] * 2])


@pytest.mark.parametrize("space", ["\u00a0", "\u200b"])
@pytest.mark.parametrize("line", ["{0}   return 'r'", "    return{0}'r'"])
def test_a_space_from_a_web_page_gets_a_hint(tmp_path, space, line):
    [(number, cause, fatal)] = verdicts(tmp_path, f"def play(h, me):\n{line.format(space)}\n")
    assert (number, fatal, cause.endswith("type its spaces again")) == (2, True, True)


def test_an_older_notepads_accent_is_harmless_in_a_comment_or_in_quotes(rps, tmp_path):
    source = "# José\nNAME = 'José'\n" + samples.RUN["dice"]
    (tmp_path / "Ada.py").write_bytes(source.encode("cp1252"))
    assert rps("check", "Ada.py").stdout == "Ada.py: no fault found\n"
    assert rps("league", "Ada.py", "cycle").returncode == 0


@pytest.mark.usefixtures("tried_here")
def test_what_it_passes_over_in_a_folder_is_told(rps, tmp_path):
    names = ["ada.py", "grace.py.txt", "bo/bot.txt", "test_ada.py", "lib/kit.py", ".DS_Store"]
    lay_out(tmp_path / "class", dict.fromkeys(names, samples.RUN["letters"]))
    assert rps("check", "class").stderr.endswith("are not checked: bo, grace.py.txt\n")
