"""What a folder means to a league."""

import contextlib
from pathlib import Path

import pytest
from hypothesis import example, given, settings

from host_sim.league import copies, lineup
from host_sim.league.copies import Copies
from host_sim.league.handins import Finder
from host_sim.league.skips import Skips
from tests.league.classes import (
    CLASSES,
    DICE,
    PAPER,
    PLAY,
    USES,
    WAYS,
    class_of,
    faults_for,
    marks_for,
    zipped,
)
from tests.rig import lay_out


@settings(max_examples=40)
@example(["two tries", "two tries"])
@given(CLASSES)
def test_a_star_finds_each_students_files(tmp_path_factory, ways):
    """No match is played, so that many layouts can be tried."""
    desk = tmp_path_factory.mktemp("league")
    due, finder = class_of(desk / "class", ways), Finder(Copies(desk), Skips())
    players = lineup.whole_folders(list(map(str, desk.glob("class/*"))), finder)
    assert list(map(Path, players)) == [desk / "class"]
    rows = finder.rows_in(desk / "class", is_a_class=True)
    assert sorted(row.name + row.label for row in rows if row.name != "kit") == sorted(due)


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
    assert "7a has files with no play, which get no row: essay.pdf" in capsys.readouterr().err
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


@pytest.mark.parametrize("stamp", ["20261201_101500", "20261201_1015", "2026_1001"])
def test_numbers_in_a_files_name_cost_no_student_her_own(desk, stamp):
    files = {f"bot_{stamp}_final.py": DICE, "IMG_20260301_101500_1.jpg": ""}
    lay_out(desk / "class/ann", files)
    lay_out(desk / "class", {"bob.zip": zipped(files), "cy.py": DICE})
    assert faults_for("class") == {"ann": "", "bob": "", "cy": ""}
    assert faults_for("class/ann", "class/bob.zip") == {"ann": "", "bob": ""}


@pytest.mark.parametrize("anns", ["from base import play", DICE])
def test_the_classs_lib_is_no_student(desk, capsys, anns):
    lay_out(desk / "class", {"ann.py": anns, "bob/bot.py": DICE, "lib/base.py": DICE})
    assert faults_for("class") == {"ann": "", "bob": ""}
    assert ("base.py could play, but nobody imports it" in capsys.readouterr().err) == (
        anns == DICE
    )


@pytest.mark.parametrize("wrapper", ["", "7b/"])
def test_a_leagues_only_argument_is_a_class_even_if_nobody_can_play(desk, wrapper):
    wrong = "def move(mine, theirs):\n    return 'rock'"
    lay_out(desk / "class" / wrapper, {"ann.py": wrong, "bob/bot.py": wrong})
    for arguments in (["class"], list(desk.glob("class/*"))):
        faults = faults_for(*arguments)
        assert faults.keys() == {"ann", "bob"}
        assert all("should move be play(history, me)?" in fault for fault in faults.values())


def test_two_students_who_are_named_alone_replay_their_match(desk):
    dice = "import kit, tools\n" + PLAY.format("return random.choice(kit.MOVE + tools.MOVE)")
    files = {"ann/bot.py": dice, "bob.zip": zipped({"bot.py": dice + "# bob"}), "cy.py": DICE}
    lay_out(desk / "class", files | {"lib/tools.py": PAPER, "kit.py": "MOVE = 'rs'"})
    marks_for("class", "-o", "all.txt")
    marks_for("class/ann", "class/bob.zip", "-o", "pair.txt")
    [pair] = Path("pair.txt").read_text().splitlines()
    assert pair.startswith("ann,bob,") and pair in Path("all.txt").read_text()


def test_a_student_whose_neighbours_are_too_large_plays_without_them(desk, monkeypatch, capsys):
    monkeypatch.setattr(copies, "MOST_FILES", 5)
    lay_out(desk / "home", {"ann/bot.py": DICE} | dict.fromkeys("uvwxyz", ""))
    assert faults_for("home/ann", "cycle") == {"ann": "", "cycle": ""}
    assert "may not find or change the files in its folder" in capsys.readouterr().err


def test_a_class_whose_zips_are_too_large_together_is_refused(refused, tmp_path, monkeypatch):
    """Otherwise the student whose zip came last would forfeit because of a classmate's."""
    monkeypatch.setattr(copies, "MOST_FILES", 10)
    large = zipped({"bot.py": DICE} | dict.fromkeys("uvwxyz", ""))
    lay_out(tmp_path / "class", {"ann.zip": large, "bob.zip": zipped({"bot.py": DICE})})
    assert "class: it holds over 10 files" in refused("league", "class")


def test_folders_that_share_a_date_keep_their_names(desk):
    lay_out(desk / "class", {"rps_2026_03_ann/bot.py": DICE, "rps_2026_03_bob/bot.py": DICE})
    assert marks_for("class").keys() == {"rps_2026_03_ann", "rps_2026_03_bob"}


@pytest.mark.parametrize("name", ["marks.csv", "table.txt"])
def test_habits_points_from_a_leagues_marks_to_its_matches(rps, refused, tmp_path, name):
    done = rps("league", "cycle", "table", "learner", "--csv", "marks.csv")
    (tmp_path / "table.txt").write_text(done.stdout)
    assert "save those with -o" in refused("habits", name)


@pytest.mark.parametrize("flags", [[], ["--skip", "Rocky.py"]])
def test_a_misspelt_play_beside_a_leftover_one_is_named(desk, capsys, flags):
    hers = {
        "Rocky.py": USES.format("kit"),
        "kit.py": PAPER,
        "ann.py": "import kit\ndef Play(): pass",
    }
    lay_out(desk / "class/ann", hers | {"test_ann.py": "", "photo.png": ""})
    marks_for("class/ann", "cycle", *flags)
    assert "ann has files with no play, which get no row: ann.py\n" in capsys.readouterr().err
