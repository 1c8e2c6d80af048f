"""A league as a teacher meets it: from the platform's download to the spreadsheet."""

import errno
import json
import os
import subprocess
import sys
from itertools import cycle
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host_sim import cli
from host_sim.league import copies, schedule
from host_sim.matches import labels
from tests.league.classes import DICE, PLAY, marks
from tests.rig import lay_out

BEATS = "{'rock': 'p', 'paper': 's', 'scissors': 'r'}"
FOX = PLAY.format(
    "theirs = [one['Inputs']['Player1'] for one in history] or ['rock']\n"
    f"    return {BEATS}[max(sorted(set(theirs)), key=theirs.count)]"
)
CLASS = {
    "ada": {
        "main.py": "import helper\n" + PLAY.format("return helper.MOVE"),
        "helper.py": "MOVE = 'r'",
    },
    "bo": {"bo.py": DICE},
    "cy": {"fox.py": FOX},
    "di": {"bot.py": PLAY.format("return random.choice('ppppr')")},
    "zoë": {"rps.py": FOX},
    "eve": {"Untitled.ipynb": "{}"},
    "fay": {"bot.py.txt": DICE},
    "gus": {"bot.py": "import helper\n" + DICE},
}
LAYOUTS = {
    "Canvas": "{name}_{late}10{n}_55{n}_{file}",
    "Moodle": "{name}_10{n}_assignsubmission_file/{file}",
    "older Moodle": "{name}_10{n}_assignsubmission_file_/{file}",
    "flat Moodle": "{name}_10{n}_assignsubmission_file_{file}",
    "folders": "{name}/{file}",
    "wrapped": "Class 7b/{name}/work/{file}",
}


def download(layout, students=CLASS):
    return {
        LAYOUTS[layout].format(name=name, n=n, file=file, late="LATE_" if n % 2 else ""): text
        for n, (name, files) in enumerate(students.items())
        for file, text in files.items()
    } | {"__MACOSX/._x": "", ".DS_Store": ""}


def figures(rows):
    return [list(row.values())[:7] for row in rows]


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    return marks(lay_out(tmp_path_factory.mktemp("marks") / "class", download("folders")))


def test_everyone_has_a_row_and_the_same_text_has_the_same_marks(expected):
    assert ",".join(expected[0]).endswith("luck,fault,file,rock,paper,scissors")
    rows = {row["player"]: row for row in expected}
    assert [row["player"] for row in expected[:2]] == ["cy", "zoë"] and rows.keys() == CLASS.keys()
    assert figures([rows["cy"] | {"player": "zoë"}]) == figures([rows["zoë"]])
    assert {row["player"]: (row["place"], row["net"], row["fault"]) for row in expected[-3:]} == {
        "eve": ("6", "", "handed in .ipynb, and no .py file"),
        "fay": ("6", "", "handed in .py.txt, and no .py file"),
        "gus": ("6", "", "raised ModuleNotFoundError at line 1: No module named 'helper'"),
    }
    assert Path(rows["ada"]["file"]).parts[-3:] == ("class", "ada", "main.py")


@pytest.mark.parametrize(("layout", "name"), list(zip(LAYOUTS, cycle(["class", "class.zip"]))))
def test_every_layout_gives_the_same_marks_and_leaves_nothing(
    tmp_path, monkeypatch, expected, layout, name
):
    (tmp_path / "scratch").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "scratch"))
    rows = marks(lay_out(tmp_path / name, download(layout)))
    assert figures(rows) == figures(expected)
    assert all(row["file"].startswith(str(tmp_path / name)) for row in rows)
    assert sorted(os.listdir(tmp_path)) == sorted([name, "marks.csv", "scratch"])
    assert not os.listdir(tmp_path / "scratch")


def test_a_file_for_each_student(tmp_path, capsys):
    files = {"ada.py": CLASS["ada"]["main.py"], "helper.py": "MOVE = 'r'", "bo.py": DICE}
    files |= {"bo.pdf": "", "eve.ipynb": "", "fay.py.txt": "", "marks.csv": "", "cy.py": "x = 1"}
    path = lay_out(tmp_path / "class", files)
    assert cli.main(["league", str(path), "--csv", str(path / "marks.csv")]) == 1
    output, told = capsys.readouterr()
    rows = [line.split()[1:3] for line in output.partition("Scissors\n")[2].splitlines()[2:5]]
    assert rows == [[name, "forfeits:"] for name in ("cy", "eve", "fay")]
    assert told.count("is taken for a helper") == 2


def test_second_tries_a_students_own_zip_and_two_students_of_one_name(tmp_path):
    inner = lay_out(tmp_path / "inner.zip", {"project/bot.py": DICE}).read_bytes()
    files = {
        "li_101_510_main-2.py": CLASS["ada"]["main.py"],
        "li_101_511_helper-1.py": "MOVE = 'r'",
    }
    files |= {"li_102_512_work.zip": inner, "wu_3_13_work.zip": inner[:-9], "xi_4_text.html": ""}
    rows = marks(lay_out(tmp_path / "class.zip", files))
    assert {row["player"]: row["fault"][:34] for row in rows} == {
        "li (101)": "",
        "li (102)": "",
        "wu": "handed in a zip, but it is damaged",
        "xi": "handed in .html, and no .py file",
    }


def test_skill_outranks_dice_whatever_the_seed(tmp_path):
    habits = {
        f"h{n}.py": PLAY.format(f"return random.choice('rps{move * 2}')")
        for n, move in enumerate("rrpsr")
    }
    path = lay_out(tmp_path / "class", habits | {"dice.py": DICE, "fox.py": FOX})
    for seed in range(3):
        order = [row["player"] for row in marks(path, seed=seed)]
        assert order.index("fox") < order.index("dice")


def test_a_leftover_thread_does_not_outlive_its_match(tmp_path):
    spin = (
        "import threading\nthreading.Thread(target=threading.Event().wait, name='left').start()\n"
    )
    alone = "import threading\n" + PLAY.format(
        "return 'r' if sum(one.name == 'left' for one in threading.enumerate()) <= 1 else 0"
    )
    files = {"a.py": spin + DICE, "b.py": alone, "c.py": alone, "d.py": alone}
    assert [row["fault"] for row in marks(lay_out(tmp_path / "class", files))] == [""] * 4


def test_a_zip_that_is_too_large_locked_or_damaged_is_refused(tmp_path, monkeypatch, capsys):
    path = lay_out(tmp_path / "class.zip", {"../a.py": DICE, "/b.py": DICE + "#" * 2000})
    data = path.read_bytes()
    assert [row["player"] for row in marks(path)] in (["a", "b"], ["b", "a"])
    assert sorted(os.listdir(tmp_path)) == ["class.zip", "marks.csv"]

    def told(data):
        path.write_bytes(data)
        assert cli.main(["league", str(path)]) == 1
        return capsys.readouterr().err

    flags = data.rindex(b"PK\x01\x02") + 8
    assert "class.zip: it is locked" in told(data[:flags] + b"\1" + data[flags + 1 :])
    assert "class.zip: it is damaged" in told(data[:-30])
    assert "class.zip: it is damaged" in told(data[:45] + bytes(9) + data[54:])
    for limit, most in (("MOST_BYTES", 2000), ("MOST_FILES", 1)):
        with monkeypatch.context() as patch:
            patch.setattr(copies, limit, most)
            assert "it unpacks to over" in told(data)


def test_a_folder_that_is_too_large_is_refused_unless_a_file_only_lies_in_it(
    rps, tmp_path, monkeypatch
):
    monkeypatch.setattr(copies, "MOST_FILES", 3)
    lay_out(tmp_path / "home", {"a.py": DICE} | dict.fromkeys("wxyz", ""))
    assert "home: it holds over 3 files" in rps("league", "home", "cycle").stderr
    done = rps("league", "home/a.py", "cycle")
    assert (done.returncode, "may not find or change the files" in done.stderr) == (0, True)


def test_names_and_faults_stay_text_in_a_spreadsheet(tmp_path):
    files = {f"{name}.py": DICE for name in ("=1+1", "007", "true", "Li, Zoë")}
    rows = marks(lay_out(tmp_path / "class", files))
    assert {row["player"] for row in rows} == {"'=1+1", "'007", "'true", "Li, Zoë"}
    assert (tmp_path / "marks.csv").read_bytes().startswith(b"\xef\xbb\xbfplace,")


def test_an_earlier_file_is_left_alone_if_no_match_finishes(rps, tmp_path):
    lay_out(tmp_path, {"bad.py": PLAY.format("return 0"), "keep.txt": "mine"})
    assert "no match was finished" in rps("league", "bad.py", "cycle", "-o", "keep.txt").stderr
    assert (tmp_path / "keep.txt").read_text() == "mine"


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev")
@pytest.mark.parametrize(
    "ending", ["/dev/stdout >>all.txt", "/dev/fd/3 3>>all.txt", "all.txt >>all.txt"]
)
def test_a_file_that_the_shell_adds_to_is_added_to(tmp_path, ending):
    (tmp_path / "all.txt").write_text("mine\n")
    command = f"'{sys.executable}' -m host_sim league cycle table -o {ending}"
    subprocess.run(command, shell=True, cwd=tmp_path, check=True)
    assert (tmp_path / "all.txt").read_text().startswith("mine\ncycle,table,")


@given(st.lists(st.text("ab李", max_size=4), min_size=1, max_size=8, unique=True), st.booleans())
def test_names_that_are_cut_to_fit_still_differ(middles, tail):
    names = [f"Introduction to Programming {one}{' final version 2' * tail}" for one in middles]
    for name, label in zip(names, labels.fit(names, 24), strict=True):
        assert labels.matching(label, names) == [name]


def test_habits_takes_a_name_as_the_table_gives_it(rps, tmp_path):
    names = [f"Introduction to Programming, {who}, first try" for who in ("Ada", "Adam", "Bo")]
    lay_out(tmp_path / "class", {f"{name}.py": DICE for name in names})
    table = (
        rps("league", "class", "-o", "out.txt").stdout.partition("Scissors\n")[2].splitlines()[:3]
    )
    labels = [line[3:].partition("  ")[0] for line in table]
    assert max(map(len, labels)) <= 24
    told = [
        json.loads(rps("habits", "out.txt", "--json", "--player", one).stdout) for one in labels
    ]
    assert sorted(one[0]["player"] for one in told) == names
    assert "several players are called 'ada'" in rps("habits", "out.txt", "--player", "ada").stderr


def test_a_zip_from_a_mac_or_from_windows_keeps_its_names(tmp_path):
    path = lay_out(tmp_path / "class.zip", {"zoXX.py": DICE, "bo/a.py": DICE, "bo/b.txt": ""})
    path.write_bytes(path.read_bytes().replace(b"zoXX", "zoë".encode()).replace(b"bo/", b"bo\\"))
    assert {row["player"]: row["fault"] for row in marks(path)} == {"zoë": "", "bo": ""}


READS = PLAY.format("return open('{}').read()[0]")
INPUTS = {
    "class/Cy/bot.py": PLAY.format("return open('moves' + '.txt').read()[0]"),
    "class/Cy/moves.txt": "R,P,RP",
    "class/Eve.ipynb": "{}",
    "class/fay_1_2_notes.txt": "mine",
    "words.txt": "paper",
}


@pytest.mark.parametrize("flag", ["-o", "--csv"])
@pytest.mark.parametrize("name", INPUTS)
def test_no_file_that_it_reads_is_replaced(rps, tmp_path, flag, name):
    lay_out(tmp_path, INPUTS | {"class/Di.py": READS.format((tmp_path / "words.txt").as_posix())})
    done = rps("league", "class", flag, name)
    assert (done.returncode, "name another" in done.stderr) == (1, True)
    assert (tmp_path / name).read_text() == INPUTS[name]


def test_the_same_results_again_leave_no_copy(rps, tmp_path):
    lay_out(tmp_path, {"a.py": DICE, "b.py": DICE + "# b", "out.txt": ""})
    for _ in range(2):
        done = rps("league", ".", "-o", "out.txt", "--csv", "out.csv", "--seed", 1)
        assert (done.returncode, done.stderr) == (0, "")
    assert sorted(os.listdir(tmp_path)) == ["a.py", "b.py", "out.csv", "out.txt"]


@pytest.mark.parametrize("folder", [".", "class"])
def test_a_column_of_grades_is_kept(rps, tmp_path, folder):
    lay_out(tmp_path / "class", {"a.py": DICE, "b.py": DICE + "# b"})
    command = ["league", "class", "--seed", 1, "--csv", f"{folder}/marks.csv"]
    rps(*command)
    sheet = tmp_path / folder / "marks.csv"
    sheet.write_bytes(graded := sheet.read_bytes().replace(b"\r\n", b",grade\r\n"))
    assert "marks_earlier1.csv" in rps(*command).stderr
    assert sheet.with_stem("marks_earlier1").read_bytes() == graded != sheet.read_bytes()


@pytest.mark.parametrize("text", ["my notes", "Player,Table,RP", "Ada,Linus,RP,RS\n"])
def test_whatever_it_replaces_is_kept(rps, tmp_path, text):
    lay_out(tmp_path, {"out.txt": text})
    assert "kept as out_earlier1.txt" in rps("league", "cycle", "table", "-o", "out.txt").stderr
    assert (tmp_path / "out_earlier1.txt").read_text() == text


@pytest.fixture
def unplayed(monkeypatch):
    monkeypatch.setattr(schedule, "play", lambda *_: pytest.fail("the league was played"))


@pytest.mark.usefixtures("unplayed")
def test_a_read_only_output_is_refused_before_any_match(refused, tmp_path):
    lay_out(tmp_path, {"marks.csv": "mine"})
    (tmp_path / "marks.csv").chmod(0o444)
    assert "it is read-only" in refused("league", "cycle", "table", "--csv", "marks.csv")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a folder that even root can't write in")
@pytest.mark.usefixtures("unplayed")
def test_so_is_one_in_a_folder_that_can_not_be_written(refused):
    assert "in its folder" in refused("league", "cycle", "table", "--csv", "/proc/marks.csv")


def test_a_write_that_fails_costs_neither_the_table_nor_the_other_file(rps, tmp_path, monkeypatch):
    def write(path, data, real=Path.write_bytes):
        if data.startswith(b"cycle,"):
            raise OSError(errno.ENOSPC, "No space left")
        real(path, data)

    monkeypatch.setattr(Path, "write_bytes", write)
    done = rps("league", "cycle", "table", "-o", "out.txt", "--csv", "out.csv", "--seed", 1)
    assert (done.returncode, done.stderr) == (1, "rps: can't write 'out.txt': No space left\n")
    assert ("Ranked by Net" in done.stdout, os.listdir(tmp_path)) == (True, ["out.csv"])


def test_a_file_above_the_class_is_none_of_its_own(tmp_path, monkeypatch):
    lay_out(tmp_path, {"out.txt": "old", "class/a.py": DICE, "class/b.py": DICE + "# b"})
    monkeypatch.chdir(tmp_path / "class")
    assert cli.main(["league", ".", "-o", "../out.txt"]) == 0
