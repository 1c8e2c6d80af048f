"""`rps league --skip`."""

import pytest

from tests.league.classes import DICE, PLAY, faults_for, marks_for, zipped
from tests.rig import lay_out

ROCKY = PLAY.format("return 'rock'")
STUDENTS = {
    "ann": {"bot.py": DICE, "Rocky.py": ROCKY, "bot_old.py": DICE},
    "bob": {"old.py": "import Rocky\n" + PLAY.format("return Rocky.play(0, 0)"), "Rocky.py": ROCKY},
    "cy": {"Rocky.py": ROCKY, "notes.py": ""},
}
LAYOUTS = {
    "folders": "{name}/work/{file}",
    "Canvas": "{name}_10{n}_55{n}_{file}",
    "Moodle": "{name}_10{n}_assignsubmission_file_/{file}",
    "flat Moodle": "{name}_10{n}_assignsubmission_file_{file}",
}


def assert_only_their_own_work_plays(path):
    faults = faults_for(path, "--skip", "Rocky.py", "--skip", "*_old.py")
    assert faults == {"ann": "", "bob": "", "cy": "has no player left: --skip takes out Rocky.py"}


@pytest.mark.parametrize("name", ["class", "class.zip"])
@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_it_goes_by_the_name_that_the_student_gave(desk, layout, name):
    files = {
        layout.format(name=student, n=n, file=file): text
        for n, (student, theirs) in enumerate(STUDENTS.items())
        for file, text in theirs.items()
    }
    assert_only_their_own_work_plays(lay_out(desk / name, files))


def test_it_reaches_into_a_students_zip(desk):
    zips = {f"{name}.zip": zipped(files) for name, files in STUDENTS.items()}
    assert_only_their_own_work_plays(lay_out(desk / "class", zips))


def test_it_takes_out_a_later_try_on_canvas(desk):
    files = ["ann_101_501_bot.py", "ann_101_502_Rocky-2.py", "bob_102_503_bot.py"]
    lay_out(desk / "class", dict.fromkeys(files, DICE))
    assert marks_for("class", "--skip", "Rocky.py").keys() == {"ann", "bob"}


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("rubric.pdf", "rubric.pdf"),
        ("rubric_2026_1001_final.pdf", "rubric_2026_1001_final.pdf"),
        ("solutions/a.py", "solutions/"),
        ("ann/old/a.py", "old"),
        ("ann/old.zip", "*.zip"),
        ("ann/bot [1].py", "bot [1].py"),
        ("ann/u\u0308bung.py", "übung.py"),
    ],
)
def test_what_is_skipped_has_no_row(desk, capsys, path, name):
    text = zipped({"a.py": DICE}) if path.endswith(".zip") else DICE
    lay_out(desk / "class.zip", {"ann/bot.py": DICE, "bob.py": ROCKY, path: text})
    assert marks_for("class.zip", "--skip", name).keys() == {"ann", "bob"}
    assert "--skip" not in capsys.readouterr().err


def test_it_holds_for_students_and_files_that_are_named(desk):
    lay_out(
        desk / "class", {"ann/bot.py": DICE, "ann/Rocky.py": ROCKY, "Rocky.py": ROCKY, "b.py": ""}
    )
    rows = marks_for("class/ann", "class/Rocky.py", "cycle", "--skip", "Rocky.py")
    assert rows.keys() == {"ann", "cycle"}


def test_a_name_that_matches_nothing_gets_a_note(desk, capsys):
    lay_out(desk / "class", {"ann_101_501_old.py": DICE, "bob_102_502_Rocky.py": ROCKY})
    assert marks_for("class", "--skip", "rocky.py", "--skip", "*_old.py").keys() == {"ann", "bob"}
    assert capsys.readouterr().err.count("no file or folder has such a name") == 2


def test_the_notes_about_leftover_files_point_to_it(desk, capsys):
    lay_out(desk / "class", {"ann/bot.py": DICE, "ann/Rocky.py": ROCKY, "bob/Rocky.py": ROCKY})
    marks_for("class")
    several, same = capsys.readouterr().err.splitlines()
    assert "several files" in several and "same text" in same
    assert "--skip" in several and "--skip" in same


@pytest.mark.parametrize("name", ["ann/Ada.py", "class/ann/Ada.py", "a*/Ada.py"])
def test_a_path_takes_out_one_students_file(desk, name):
    lay_out(desk / "class", dict.fromkeys(["ann/Ada.py", "ann/bot.py", "bob/Ada.py"], DICE))
    assert faults_for("class", "--skip", name) == {"ann": "", "bob": ""}
