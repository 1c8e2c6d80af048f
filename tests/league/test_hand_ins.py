"""Who plays, and with which files."""

import os
import shutil
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from host_sim import cli
from host_sim.league import handins, referee, schedule
from host_sim.league.copies import Copies
from host_sim.league.skips import Skips
from tests.league.classes import DICE, PLAY, marks
from tests.rig import lay_out

WORDS = ["ada", "Bo", "zoë", "rps", "bot", "main", "random", "example", "test_x", "2026", "03", "7"]
ENDINGS = ["", "", "-1", " (2)", "_assignsubmission_file_", "-0f8fad5b-d9cb-469f-a165-70867728950e"]
names = st.builds(
    lambda words, ending: "_".join(words) + ending,
    st.lists(st.sampled_from(WORDS), min_size=1, max_size=4),
    st.sampled_from(ENDINGS),
)
paths = st.lists(names, min_size=1, max_size=4).map("/".join)
EXTRAS = {".py": "import ada, bot, main", ".txt": "bot.py", ".pdf": "", ".zip": "damaged"}


@settings(max_examples=60)
@example(["ada_1_assignsubmission_file_"], {}, "class")
@given(
    st.lists(paths, min_size=1, max_size=6, unique=True),
    st.dictionaries(paths, st.sampled_from(sorted(EXTRAS)), max_size=4),
    st.sampled_from(["class", "class.zip"]),
)
def test_every_file_that_defines_play_gets_a_row(players, extras, name):
    texts = {f"{path}.py": f"{DICE}# {number}" for number, path in enumerate(players)}
    files = {path + ending: EXTRAS[ending] for path, ending in extras.items()} | texts
    with tempfile.TemporaryDirectory() as folder:
        finder = handins.Finder(Copies(Path(folder)), Skips())
        rows = finder.rows_in(lay_out(Path(folder, name), files), is_a_class=True)
        played = [row.file.read_text() for row in rows if row.file]
    assert sorted(text for text in played if "def play" in text) == sorted(texts.values())


def players(tmp_path, files, name="class"):
    """Write a class, play its league, and return each row's fault by its name."""
    return {
        row["player"].lstrip("'"): row["fault"] for row in marks(lay_out(tmp_path / name, files))
    }


IMPORTS = "import {}\n" + DICE
UUID = "0f8fad5b-d9cb-469f-a165-70867728950e"
CLASSES = {
    "dated names": (
        {f"rps_2026_03_{name}.py": DICE for name in ("ada", "ben", "cy")},
        [f"rps_2026_03_{name}" for name in ("ada", "ben", "cy")],
    ),
    "groups, and a date in front": (
        dict.fromkeys(["group_1_2_alice.py", "group_1_3_bob.py", "2026_03_01_cy.py"], DICE),
        ["group_1_2_alice", "group_1_3_bob", "2026_03_01_cy"],
    ),
    "a file that only imports play": (
        {
            "ada/run.py": "from bot import play\ninput()",
            "ada/bot.py": DICE,
            "bo/run.py": "from random import choice as c\nfrom kit import play",
            "bo/kit.py": "globals()['play'] = lambda history, me: 'r'",
        },
        ["ada", "bo"],
    ),
    "a readme beside the class": (
        {"class/ada/bot.py": DICE, "class/bob/bot.py": DICE, "readme.txt": ""},
        ["ada", "bob"],
    ),
    "a test and the teacher's example": (
        {
            "ada/strategy.py": DICE,
            "ada/example.py": DICE,
            "ada/test_strategy.py": "from strategy import play",
            "bo/strategy.py": DICE,
        },
        ["ada (example)", "ada (strategy)", "bo"],
    ),
    "a helper that plays": (
        {
            "ada/main.py": IMPORTS.format("tools"),
            "ada/tools.py": "import base",
            "ada/base.py": DICE,
            "bo/run.py": "import bot",
            "bo/bot.py": DICE,
        },
        ["ada (base)", "ada (main)", "bo"],
    ),
    "two that import each other": (
        {
            "ada/a.py": DICE + "def f(): import b",
            "ada/b.py": DICE + "def f(): import a",
            "b.py": DICE,
        },
        ["ada (a)", "ada (b)", "b"],
    ),
    "one name in two folders": (
        {"ada/old/bot.py": DICE, "ada/new/bot.py": DICE, "bo.py": DICE},
        ["ada (new/bot)", "ada (old/bot)", "bo"],
    ),
    "many tries on Canvas": (
        {
            f"li_1_10_main-{UUID}.py": IMPORTS.format("kit"),
            f"li_1_11_kit-{UUID}.py": "x = 1",
            "b.py": DICE,
        },
        ["b", "li"],
    ),
}


@pytest.mark.parametrize(("files", "expected"), CLASSES.values(), ids=CLASSES)
def test_who_plays(tmp_path, capsys, files, expected):
    assert players(tmp_path, files) == dict.fromkeys(expected, "")
    several = any("(" in name for name in expected)
    assert capsys.readouterr().err.count("has several files that define play") == several


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_a_zip_may_hold_one_name_twice(tmp_path):
    with zipfile.ZipFile(tmp_path / "class.zip", "w") as archive:
        for move in "rp":
            archive.writestr("ada.py", PLAY.format(f"return {move!r}"))
    assert [row["player"] for row in marks(tmp_path / "class.zip")] == ["ada (2)", "ada"]


def test_an_empty_folder_has_a_row(tmp_path):
    (tmp_path / "class/cy").mkdir(parents=True)
    assert players(tmp_path, {"a.py": DICE, "b.py": DICE})["cy"] == "handed in nothing"


@pytest.mark.skipif(sys.platform == "win32", reason="there, every full path has a colon")
@pytest.mark.parametrize("name", ["C:\\class.zip", "7:b"])
def test_a_path_may_have_a_colon(tmp_path, name):
    assert players(tmp_path, {"a.py": DICE, "b.py": DICE}, name) == {"a": "", "b": ""}


def test_a_forfeit_names_the_round_and_the_rival(tmp_path):
    fussy = PLAY.format("return 'r' if history[-1:] == [] or history[-1]['Winner'] is None else 0")
    files = {"a.py": fussy, "b.py": PLAY.format("return 'r'"), "c.py": PLAY.format("return 'p'")}
    assert players(tmp_path, files)["a"].endswith("(in round 2, against c)")


def test_stray_files_play_no_matches(tmp_path):
    strays = {f"IMG_20260301_at_the_science_fair_{n}.jpg": "" for n in range(500)}
    rows = players(tmp_path, strays | {"a.py": DICE, "b.py": DICE})
    assert (len(rows), rows["a"]) == (502, "")


@pytest.mark.parametrize("name", ["class", "class.zip"])
def test_folders_that_are_nested_too_deep_are_refused(tmp_path, capsys, name):
    path = lay_out(tmp_path / name, {"a/" * 45 + "a.py": DICE})
    assert cli.main(["league", str(path), "cycle"]) == 1
    assert capsys.readouterr().err == f"rps: {path}: its folders are nested over 40 deep\n"


READERS = [
    "open('{}').read()",
    "Path('{}').read_text()",
    "Path(__file__).with_name('{}').read_text()",
    "open(os.path.join(os.path.dirname(__file__), '{}')).read()",
]
TOP = "import os\nfrom pathlib import Path\n"


@pytest.mark.parametrize("layout", ["s{}/work/{}", "s{}_1_2_{}", "{1}"])
def test_a_hand_in_reads_its_own_files(tmp_path, layout):
    files = {}
    for n, reader in enumerate(READERS):
        files[layout.format(n, f"s{n}.py")] = TOP + PLAY.format(
            f"return {reader.format(f'own{n}.txt')}"
        )
        files[layout.format(n, f"own{n}.txt")] = "paper"
    assert players(tmp_path, files) == {f"s{n}": "" for n in range(4)}


def test_what_a_hand_in_writes_is_its_own_and_lasts_one_match(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    body = (
        "path = {}\n    with open(path, 'a') as file: file.write('{}')\n"
        "    assert Path('memory.txt').read_text() == 'old' + '{}' * (len(history) + 1)\n"
        "    return 'r'"
    )
    places = {
        "a": "'memory.txt'",
        "b": "Path(__file__).with_name('memory.txt')",
        "c": "'../class/memory.txt'",
    }
    files = {f"{n}.py": TOP + PLAY.format(body.format(place, n, n)) for n, place in places.items()}
    assert players(tmp_path, files | {"memory.txt": "old"}) == dict.fromkeys("abc", "")
    assert sorted(os.listdir()) == ["class", "marks.csv"]
    assert Path("class/memory.txt").read_text() == "old"


# The top of each student's bot.py, and her other files. Python runs each of them.
AS_PYTHON_RUNS_THEM = {
    "glob": ("import glob\n[name] = glob.glob('d*/*.txt')\nopen(name)", {"data/moves.txt": ""}),
    "above": ("import sys\nsys.path.append('..')\nimport common", {"../common.py": ""}),
    "wrapper": ("import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint(1)", {}),
    "shallow": ("import sys\nsys.setrecursionlimit(100)", {}),
    "strict": ("import warnings\nwarnings.simplefilter('error')", {}),
    "patcher": ("import math\nmath.pi = 3", {}),
    "ours": (
        "from rps import MOVE\nfrom json import dumps",
        {"rps.py": "MOVE=1", "json.py": "MOVE=1"},
    ),
    "package": (
        "from rps.rules import MOVE",
        {"rps/__init__.py": "", "rps/rules.py": "MOVE=1", "collections.py": "never_imported"},
    ),
    "built in": ("import time\ntime.sleep_ms(0)", {"time.py": "never_imported"}),
    "writer": (
        "import pathlib, shelve, shutil\nassert shelve.open('memory').setdefault('a', 1) == 1\n"
        "(pathlib.Path.home() / 'mine').mkdir()\nshutil.rmtree('../zoe')",
        {},
    ),
    "zoe": (
        "import math, warnings\nprint(1)\nwarnings.warn('hm')\nassert math.pi > 3\n"
        "def deep(n): return n and deep(n - 1)\ndeep(500)",
        {},
    ),
}


def test_each_plays_as_python_runs_it_and_none_reaches_another(tmp_path):
    files = {}
    for name, (top, others) in AS_PYTHON_RUNS_THEM.items():
        files |= {f"{name}/{path}": text for path, text in others.items()}
        files[f"{name}/bot.py"] = f"{top}\n{DICE}"
    assert players(tmp_path, files) == dict.fromkeys(AS_PYTHON_RUNS_THEM, "")
    left = [path for path in (tmp_path / "class").rglob("*") if path.is_file()]
    assert len(left) == len(files)


def test_a_students_files_may_be_many_and_large(tmp_path):
    files = {f"a/{number}": "" for number in range(400)} | {"a/z": "r" * 11_000_000, "b.py": DICE}
    reads = "import os\nassert (len(os.listdir()), len(open('z').read())) == (402, 11_000_000)\n"
    assert players(tmp_path, files | {"a/bot.py": reads + DICE}) == {"a": "", "b": ""}


def test_a_full_path_can_not_change_the_teachers_files(tmp_path):
    rude = f"open({str(tmp_path / 'class/b.py')!r}, 'w')\n{DICE}"
    faults = players(tmp_path, {"a.py": rude, "b.py": DICE, "c.py": DICE})
    assert "may change only what was handed in" in faults["a"]
    assert (faults["b"], (tmp_path / "class/b.py").read_text()) == ("", DICE)


def test_nothing_leads_out_of_the_copy(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    rude = f"import os\nos.system('echo x > ../../notes.txt')\n{DICE}"
    assert players(tmp_path, {"a/a.py": rude, "b.py": DICE}) == {"a": "", "b": ""}
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_a_class_too_large_to_be_alive_at_once_has_the_same_marks(tmp_path, monkeypatch):
    path = lay_out(tmp_path / "class", {f"s{n}.py": f"{DICE}# {n}" for n in range(5)})
    expected = marks(path)
    for module in (referee, schedule):
        monkeypatch.setattr(module, "MOST_ALIVE", 4)
    assert marks(path) == expected


def test_a_folder_that_two_students_put_on_the_path_is_each_ones_own(tmp_path):
    files = {}
    for name in "ab":
        top = f"import sys\nsys.path.append('lib')\nimport kit\nassert kit.OWNER == '{name}'\n"
        files |= {f"{name}/bot.py": top + DICE, f"{name}/lib/kit.py": f"OWNER = '{name}'"}
    assert players(tmp_path, files) == {"a": "", "b": ""}


def test_a_file_that_will_not_compile_plays_if_it_seems_meant_to(tmp_path):
    files = {"ada/a.py": "def tool(:", "ada/b.py": "\ndef play(:", "bo.py": DICE}
    assert players(tmp_path, files)["ada"].startswith("raised SyntaxError at line 2")


def test_a_damaged_zip_beside_a_students_code_gets_a_note(tmp_path, capsys):
    files = {"ada/a.py": DICE, "ada/old.zip": "damaged", "bo.py": DICE}
    assert players(tmp_path, files) == {"ada": "", "bo": ""}
    assert "old.zip) handed in a zip, but it is damaged" in capsys.readouterr().err


def test_a_fault_never_names_the_scratch_folder(tmp_path):
    files = {"a.py": PLAY.format("raise ValueError(__file__, 1)"), "b.py": DICE}
    assert "ValueError at line 3: ('a.py', 1)" in players(tmp_path, files)["a"]


def test_what_is_named_on_the_command_line_gets_its_row_or_a_note(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(
        lay_out(tmp_path, {"li_101_502_a.py": DICE + "other = play", "notes.txt": ""})
    )
    Path("empty").mkdir()
    assert (
        cli.main(["league", "li_101_502_a.py", "li_101_502_a.py:other", "notes.txt", "empty"]) == 1
    )
    output, told = capsys.readouterr()
    assert "so li_101_502_a.py:other plays as li:other" in told and "empty holds no hand-in" in told
    assert "forfeits: it is no .py file" in output


def test_a_library_on_a_path_of_ones_own_starts_afresh_in_each_match(tmp_path):
    lay_out(tmp_path, {"far/kit.py": "loads = []"})
    top = f"import sys\nsys.path.append({str(tmp_path / 'far')!r})\nimport kit\n"
    files = {"a.py": top + "kit.loads.append(1)\nassert kit.loads == [1]\n" + DICE}
    assert players(tmp_path, files | {"b.py": DICE, "c.py": DICE})["a"] == ""


def test_what_lies_beside_the_class_is_named(tmp_path, capsys):
    players(tmp_path, {"7b/a.py": DICE, "7b/b.py": DICE, "readme.txt": ""})
    assert "readme.txt is outside 7b, so it is no hand-in" in capsys.readouterr().err


def test_what_is_written_in_a_folder_of_ones_own_lasts_one_match_too(tmp_path):
    top = "import os\nassert os.listdir('data') == ['old']\n"
    body = PLAY.format("open('data/new', 'w').close(); return 'r'")
    files = {"a/a.py": top + body, "a/data/old": "", "b.py": DICE, "c.py": DICE}
    assert players(tmp_path, files)["a"] == ""


def test_a_student_whose_folder_is_a_virtual_environment_plays(tmp_path, capsys):
    files = {"Ada.py": DICE, "Cy/bot.py": DICE}
    for folder in ("class/Cy", "class/env", "class/Cy/env"):
        venv.create(tmp_path / folder)
        lay_out(tmp_path / folder, {"lib/site-packages/game.py": DICE})
    assert players(tmp_path, files) == {"Ada": "", "Cy": ""}
    assert "env holds only a virtual environment" in capsys.readouterr().err


WARY = PLAY.format("try: return random.choice('p')\n    except Exception: return 'rock'")


@pytest.mark.parametrize("stray", ["", "choice = 'rock'", "input()"])
def test_a_stray_random_py_changes_nobodys_game_and_has_a_row(tmp_path, capsys, stray):
    path = lay_out(tmp_path / "class", {"random.py": stray, "Ann.py": WARY, "Bo.py": DICE})
    rows = {row["player"]: row for row in marks(path)}
    assert (rows["Ann"]["paper"], bool(rows["random"]["fault"])) == ("1.0000", True)
    assert capsys.readouterr().err.count(f"standard module, and never {path / 'random.py'}") == 1


def test_a_class_may_share_a_helper(tmp_path):
    uses = "import {0}\n" + PLAY.format("return {0}.MOVE")
    files = {"kit.py": "MOVE = 'p'", "lib/statistics.py": "MOVE = 'r'"}
    files |= {"a/a.py": uses.format("kit"), "b.py": uses.format("statistics")}
    assert players(tmp_path, files) == {"a": "", "b": ""}


@pytest.mark.parametrize("flag", ["--csv", "-o"])
def test_an_earlier_leagues_results_are_no_hand_in(rps, tmp_path, flag):
    lay_out(tmp_path / "class", {"a.py": DICE, "b.py": DICE})
    rps("league", "class", flag, "class/results.csv")
    results = tmp_path / "class/results.csv"
    title = b"Class 7b\n\n" * (flag == "--csv")
    results.write_bytes(title + results.read_bytes().upper() + b" \n")  # as people leave them
    assert players(tmp_path, {}) == {"a": "", "b": ""}


def test_after_a_match_only_what_was_written_is_copied_again(tmp_path, monkeypatch):
    copied, copy = [], shutil.copy2
    monkeypatch.setattr(shutil, "copy2", lambda old, new: copied.append(old.name) or copy(old, new))
    top = "assert open('memory').read() == 'old'\nwith open('memory', 'w') as f: f.write('new')\n"
    files = {"a/a.py": top + DICE, "a/memory": "old", "b/b.py": DICE, "b/video": "", "c.py": DICE}
    assert players(tmp_path, files) == dict.fromkeys("abc", "")
    assert set(copied) == {"memory"}


@pytest.mark.parametrize("bobs", ["bob.txt", "bob.py", "bob/essay.txt"])
def test_a_player_that_opens_every_file_takes_nobodys_row(tmp_path, bobs):
    nosy = "import glob\nfor name in glob.glob('**/*.*', recursive=True): open(name).close()\n"
    files = {
        "ann.py": nosy + DICE,
        "cy.py": "open('words.txt')\n" + DICE,
        "words.txt": "",
        bobs: "",
    }
    assert players(tmp_path, files).keys() == {"ann", "bob", "cy"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_table_that_is_printed_into_the_class_is_no_student(tmp_path, encoding):
    path = lay_out(tmp_path / "class", {"ann.py": DICE, "bob.py": DICE})
    with open(path / "table.txt", "w") as table:
        done = subprocess.run([sys.executable, "-m", "host_sim", "league", path], stdout=table)
    told = (path / "table.txt").read_text()
    assert (done.returncode, "table" in told, "ann" in told) == (0, False, True)
    (path / "table.txt").write_text(told, encoding=encoding)
    assert players(tmp_path, {}).keys() == {"ann", "bob"}
