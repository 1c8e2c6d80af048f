"""The check sees what the league sees."""

import contextlib
import io
import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from host_sim import cli
from host_sim.check import runner
from host_sim.check.report import Report
from host_sim.league import schedule
from host_sim.league.copies import Copies
from host_sim.league.handins import Finder
from host_sim.league.skips import Skips
from tests.league.classes import CLASSES, DICE, EXTRAS, PAPER, PLAY, USES, WAYS, class_of
from tests.rig import lay_out

pytestmark = pytest.mark.usefixtures("tried_here", "compiled_once")
EFFECT = "EFFECT = 9, [1]\n"


def verdicts_of(done):
    """Return each file's last verdict, by its path in the class."""
    lines = [line.replace("\\", "/").partition(": ") for line in done.stdout.splitlines()]
    return {place.partition(",")[0].removeprefix("class/"): why for place, _, why in lines if why}


@settings(max_examples=60)
@example(["a folder", "a folder"], {"zoe.py": DICE + EFFECT}, "", False)
@example(["a file", "a file"], {"test_fay.py": DICE, "zoe/bot.py": "def Play(): pass"}, "", False)
@given(CLASSES, EXTRAS, st.sampled_from(["", "zoe", "ann"]), st.booleans())
def test_each_file_that_would_play_or_is_named_gets_a_verdict(
    tmp_path_factory, ways, extras, home, star
):
    """No trial or match is played, so that many layouts can be tried."""
    desk = tmp_path_factory.mktemp("check")
    class_of(desk / "class", ways)
    lay_out(desk / "class" / home, extras)
    rows = Finder(Copies(desk), Skips()).rows_in(desk / "class", is_a_class=True)
    named = sorted(desk.glob("class/*")) if star else [desk / "class"]
    with pytest.MonkeyPatch.context() as patch, contextlib.redirect_stdout(io.StringIO()) as output:
        patch.setattr(runner, "reports", lambda files, *_: (Report() for _ in files))
        patch.setattr(schedule, "count_able", lambda *_: 0)
        cli.main(["check", *map(str, named)])
    checked = re.findall("(?m)^(.*): (?:no fault found|handed in)", output.getvalue())
    due = {row.shown for row in rows if row.file and not row.maybe_helper}
    due |= {str(path) for path in named if path.is_file() and path.suffix != ".zip"}
    assert due <= set(checked) and len(checked) == len(set(checked))


def test_the_check_gives_each_student_a_verdict_on_what_the_league_would_play(rps, tmp_path):
    class_of(tmp_path / "class", list(WAYS))
    (tmp_path / "class/mo").mkdir()
    done = rps("check", "class")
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
    assert done.stdout.endswith("Of 14 checked, 12 can play a league, and 9 would run on a Pico.\n")
    assert done.returncode == 1


@pytest.mark.parametrize(
    ("files", "checked"),
    [
        ({"ann.py": USES.format("kit"), "kit.py": PAPER, "bob.py": ""}, ["ann.py", "bob.py"]),
        ({"ann.py": DICE + "RIVAL = 'bob'", "bob.py": "def play(:"}, ["ann.py", "bob.py"]),
        ({"ann.py": DICE + "SAY = 'notes'", "notes.py": PAPER}, ["ann.py", "notes.py"]),
        ({"ann/bot.py": DICE, "bob/bot.py": "def plya(): pass"}, ["ann/bot.py", "bob/bot.py"]),
        (
            {"wave.py": "EFFECT = 9, [1]", "old/Ada.py": DICE, "notes.txt": ""},
            ["old/Ada.py", "wave.py"],
        ),
        ({"ann/bot.py": DICE, "ann/setup.py": "mode = 1", "b.py": DICE}, ["ann/bot.py", "b.py"]),
        ({"ann.py": DICE, "bob/bot.py": "def Play(): pass"}, ["ann.py", "bob/bot.py"]),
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
        "a variable called mode",
        "a play that is misspelt",
        "a class of modes",
    ],
)
def test_which_files_of_a_folder_are_checked(rps, tmp_path, files, checked):
    lay_out(tmp_path / "class", files)
    assert list(verdicts_of(rps("check", "class"))) == checked


def test_an_empty_folder_stops_nobody_elses_check(rps, tmp_path):
    class_of(tmp_path, ["a file", "a file"])
    (tmp_path / "cy").mkdir()
    done = rps("check", "cy", "ann.py")
    assert (done.returncode, list(verdicts_of(done))) == (1, ["ann.py"])


def test_a_folder_of_add_ons_passes_whatever_else_lies_in_it(rps, tmp_path):
    others = ["README.md", "test_wave.py", "tests/test_ada.py", "pictures/board.png", "lib/kit.py"]
    others += ["IMG_20260301_101500_1.jpg"]
    lay_out(tmp_path / "class", dict.fromkeys(others, "") | {"wave.py": EFFECT, "Ada.py": DICE})
    done = rps("check", "class")
    assert (done.returncode, list(verdicts_of(done))) == (0, ["Ada.py", "wave.py"])
    assert "are not checked: IMG_20260301_101500_1.jpg, pictures, README.md" in done.stderr


def test_each_named_file_is_checked_even_if_they_are_all_of_their_folder(rps, tmp_path):
    lay_out(tmp_path, {"Ada.py": DICE, "test_bob.py": ""})
    done = rps("check", "Ada.py", "test_bob.py")
    assert (done.returncode, list(verdicts_of(done))) == (1, ["Ada.py", "test_bob.py"])


def test_the_last_line_counts_what_a_league_and_a_pico_each_take(rps, tmp_path):
    files = {
        "only_a_league.py": PLAY.format("return random.choices('rps')[0]"),
        "test_only_a_league.py": DICE,
        "only_a_pico.py": EFFECT,
        "neither.py": "import nowhere\n" + DICE,
        "both.py": DICE,
    }
    last = rps("check", lay_out(tmp_path / "class", files)).stdout.splitlines()[-1]
    assert last == "Of 5 checked, 3 can play a league, and 2 would run on a Pico."
