"""What a folder means to a league, and to the check."""

import contextlib
import csv
import io
import zipfile
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from host_sim import cli
from host_sim.league import lineup
from host_sim.league.copies import Copies
from tests.league.classes import DICE, PAPER, ROCK, USES
from tests.rig import lay_out


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


# How a student may hand in: her files, and the rows that she gets. @ stands for her name.
WAYS = {
    "a file": ({"@.py": DICE}, ["@"]),
    "a file and its test": ({"@.py": DICE, "test_@.py": "import @"}, ["@"]),
    "a folder": ({"@/bot.py": DICE, "@/IMG_20260301_101500_1.jpg": ""}, ["@"]),
    "a folder in a folder": ({"@/work/bot.py": DICE}, ["@"]),
    "a helper": ({"@/bot.py": USES.format("mine"), "@/mine.py": PAPER}, ["@"]),
    "the class's helper": ({"@/bot.py": USES.format("kit"), "kit.py": PAPER}, ["@"]),
    "the class's lib": ({"@/bot.py": USES.format("tools"), "lib/tools.py": PAPER}, ["@"]),
    "two tries": ({"@/a.py": DICE, "@/b.py": DICE + "# b"}, ["@ (a)", "@ (b)"]),
    "a zip": ({"@.zip": zipped({"work/bot.py": DICE})}, ["@"]),
    "Canvas": ({"@_101_501_bot.py": USES.format("mine"), "@_101_502_mine.py": PAPER}, ["@"]),
    "Moodle": ({"@_7_assignsubmission_file_/bot.py": DICE}, ["@"]),
    "an essay": ({"@/essay.pdf": ""}, ["@"]),
}
NAMES = ["ann", "bob", "cy", "di", "eve", "flo", "gus", "hal", "ivy", "jo", "kim", "lu"]


def class_of(folder, ways):
    """Lays it out, and returns the rows that are due."""
    due = []
    for name, way in zip(NAMES, ways, strict=False):
        files, rows = WAYS[way]
        lay_out(folder, {path.replace("@", name): text for path, text in files.items()})
        due += [row.replace("@", name) for row in rows]
    return due


def marks_for(*arguments):
    """Each row of their league, by its player."""
    sheet = Path("../marks.csv")
    cli.main(["league", *map(str, arguments), "--rounds=5", "--seed=1", "--csv", str(sheet)])
    with open(sheet, encoding="utf-8-sig", newline="") as file:
        return {row["player"]: row for row in csv.DictReader(file)}


def faults_for(*arguments):
    return {name: row["fault"] for name, row in marks_for(*arguments).items()}


@pytest.fixture
def desk(tmp_path, monkeypatch):
    """The current folder."""
    (tmp_path / "desk").mkdir()
    monkeypatch.chdir(tmp_path / "desk")
    return Path()


CLASSES = st.lists(st.sampled_from(list(WAYS)), min_size=2, max_size=6).filter(
    lambda ways: len(ways) - ways.count("an essay") > 1
)


@settings(max_examples=40)
@example(["two tries", "two tries"])
@given(CLASSES)
def test_a_star_finds_each_students_files(tmp_path_factory, ways):
    """With no match played, so that many layouts can be tried."""
    desk = tmp_path_factory.mktemp("league")
    due, copies = class_of(desk / "class", ways), Copies(desk)
    players = lineup.whole_folders(list(map(str, desk.glob("class/*"))), copies)
    assert players == [str(desk / "class")]
    rows = lineup.entrants(players, copies, [])
    assert sorted(row.name for row in rows if row.name != "kit") == sorted(due)


@settings(max_examples=3)
@example(list(WAYS))
@given(CLASSES)
def test_all_that_a_class_holds_means_that_class(tmp_path_factory, ways):
    desk = tmp_path_factory.mktemp("league") / "desk"
    due = class_of(desk / "class", ways)
    lay_out(desk / "class", {".DS_Store": "", "~$marks.csv": ""})
    with contextlib.chdir(desk):
        rows = marks_for("class")
        assert marks_for(*Path("class").glob("[!.]*")) == rows
    assert sorted(rows) == sorted(due)
    assert sum(bool(row["fault"]) for row in rows.values()) == ways.count("an essay")


def test_a_star_inside_the_class_means_it_too(desk):
    due = class_of(desk, ["the class's helper", "two tries"])
    assert faults_for(*desk.iterdir()) == dict.fromkeys(due, "")


def test_a_table_that_is_printed_into_the_class_does_not_spoil_its_star(desk):
    due = class_of(desk / "class", ["the class's helper", "a file"])
    star = list(desk.glob("class/*"))
    with open("class/table.txt", "w") as table, contextlib.redirect_stdout(table):
        assert faults_for(*star) == dict.fromkeys(due, "")


def test_any_other_folder_is_one_student_unless_it_holds_two_players(desk, capsys):
    class_of(desk, ["a helper", "an essay", "a file"])
    lay_out(desk, {"7a/di.py": DICE, "7a/eve.py": DICE + "#"})
    assert marks_for("ann", "bob", "7a").keys() == {"ann", "bob", "di", "eve"}
    assert "ann holds fewer than two players" in capsys.readouterr().err


def test_named_files_keep_their_rows_if_they_are_too_few_for_a_class(desk):
    lay_out(desk, {"ann.py": DICE, "bob.py": PAPER})
    assert marks_for("ann.py", "bob.py", "cycle").keys() == {"ann", "bob", "cycle"}


def test_a_file_that_is_named_twice_plays_twice(desk):
    class_of(desk, ["a file", "a file"])
    assert marks_for("ann.py", "bob.py", "ann.py").keys() == {"ann", "ann (2)", "bob"}


def test_files_of_one_name_go_by_their_folders(desk):
    class_of(desk, ["a folder", "a helper"])
    assert marks_for(*desk.glob("*/bot.py")).keys() == {"ann", "bob"}


def test_two_classes_side_by_side_are_still_classes(desk):
    class_of(desk / "7a", ["a file", "the class's helper", "an essay"])
    lay_out(desk, {"7b/ann.py": DICE, "7b/di.py": DICE})
    assert marks_for("7a", "7b").keys() == {"ann", "ann (2)", "bob", "cy", "di"}


def test_two_classes_that_are_all_of_a_folder_keep_their_players_and_marks(desk, capsys):
    class_of(desk / "school/7a", ["the class's helper", "the class's lib", "an essay"])
    class_of(desk / "school/7b", ["a file", "a helper"])
    whole = marks_for("school/7a", "school/7b")
    assert "so these have no row: cy" in capsys.readouterr().err
    apart = marks_for(*desk.glob("school/*/*"))
    nets = [
        {one["file"]: one["net"] for one in rows.values() if one["net"]} for rows in (whole, apart)
    ]
    assert nets[0] == nets[1] and len(nets[0]) == 4


@pytest.mark.parametrize("name", ["download", "download.zip"])
def test_a_platforms_download_is_a_class_whatever_lies_beside_it(desk, capsys, name):
    lay_out(desk, {"all/teacher.py": DICE})
    lay_out(desk / "all" / name, {"ann_101_501_bot.py": DICE, "bob_102_502_essay.pdf": ""})
    assert marks_for(*desk.glob("all/*")).keys() == {"teacher", "ann", "bob"}
    assert f"{name} holds files that are named as a platform's" in capsys.readouterr().err


@pytest.mark.parametrize("stamp", ["20261201_101500", "20261201_1015"])
def test_a_date_and_a_time_in_a_files_name_cost_no_student_her_own(desk, stamp):
    files = {f"bot_{stamp}_final.py": DICE, "notes.txt": ""}
    lay_out(desk / "class/ann", files)
    lay_out(desk / "class", {"bob.zip": zipped(files), "cy.py": DICE})
    assert faults_for("class") == {"ann": "", "bob": "", "cy": ""}
    assert faults_for("class/ann", "class/bob.zip") == {"ann": "", "bob": ""}


@pytest.mark.parametrize(("source", "more"), [(DICE, {"lib"}), (ROCK, set())])
def test_a_folder_lib_has_a_row_if_it_plays(desk, source, more):
    lay_out(desk / "class", {"ann/bot.py": DICE, "bob/bot.py": DICE, "lib/kit.py": source})
    assert marks_for(*Path("class").iterdir()).keys() == {"ann", "bob"} | more


def verdicts_of(done):
    """Each file's last."""
    lines = [line.replace("\\", "/").partition(": ") for line in done.stdout.splitlines()]
    return {place.partition(",")[0].removeprefix("class/"): why for place, _, why in lines}


@pytest.mark.usefixtures("tried_here", "compiled_once")
def test_the_check_gives_each_student_a_verdict_on_what_the_league_would_play(rps, tmp_path):
    class_of(tmp_path / "class", list(WAYS))
    (tmp_path / "class/mo").mkdir()
    done = rps("check", "class")
    assert (
        rps("check", *(f"class/{one.name}" for one in tmp_path.glob("class/*"))).stdout
        == done.stdout
    )
    told = verdicts_of(done)
    passed = [
        "ann.py",
        "bob.py",
        "cy/bot.py",
        "di/work/bot.py",
        "gus/bot.py",
        "hal/a.py",
        "hal/b.py",
    ]
    passed += ["ivy.zip/work/bot.py", "kim_7_assignsubmission_file_/bot.py"]
    assert [told.pop(file) for file in passed] == ["no fault found"] * len(passed)
    for file in ("eve/bot.py", "flo/bot.py", "jo_101_501_bot.py"):
        assert "in lib/: move it" in told.pop(file)
    assert told == {"lu": "handed in .pdf, and no .py file", "mo": "handed in nothing"}
    assert done.returncode == 1


@pytest.mark.usefixtures("tried_here", "compiled_once")
@pytest.mark.parametrize(
    ("files", "checked"),
    [
        ({"ann.py": USES.format("kit"), "kit.py": PAPER, "bob.py": ""}, ["ann.py", "bob.py"]),
        ({"ann.py": DICE + "RIVAL = 'bob'", "bob.py": "def play(:"}, ["ann.py", "bob.py"]),
        ({"ann.py": DICE + "SAY = 'notes'", "notes.py": PAPER}, ["ann.py", "notes.py"]),
        ({"ann/bot.py": DICE, "bob/bot.py": "def plya(): pass"}, ["ann/bot.py", "bob/bot.py"]),
        ({"wave.py": "EFFECT = 9, [1]", "old/Ada.py": DICE, "notes.txt": ""}, ["wave.py"]),
        (
            {"ann/a.py": PAPER, "ann/game.py": "def mode(game): yield", "bob/b.py": "mode = 1"},
            ["ann/game.py", "bob/b.py"],
        ),
    ],
    ids=[
        "a helper among files",
        "a broken file that is named",
        "a word in quotes",
        "only one player",
        "add-ons",
        "a class of modes",
    ],
)
def test_which_files_of_a_folder_are_checked(rps, tmp_path, files, checked):
    lay_out(tmp_path / "class", files)
    assert list(verdicts_of(rps("check", "class"))) == checked


@pytest.mark.usefixtures("tried_here", "compiled_once")
def test_an_empty_folder_stops_nobody_elses_check(rps, tmp_path):
    class_of(tmp_path, ["a file", "a file"])
    (tmp_path / "cy").mkdir()
    done = rps("check", "cy", "ann.py")
    assert (done.returncode, list(verdicts_of(done))) == (1, ["ann.py"])
