"""What `import` and `open` give a user's file, in the less usual cases."""

import os
import sys
import types

import pytest

from host_sim.addons.world import World
from tests.rig import HastyRig, lay_out

EFFECT = "\nEFFECT = (1, [1])"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Return a function that runs a file among others, and returns the names that it defines."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(source, **others):
        lay_out(tmp_path, {"a.py": source} | others)
        names = {}
        World(1).run("a.py", names)
        return names

    return run


def test_a_package_gives_its_modules_and_names_one_that_it_lacks(run):
    kit = {"kit/one.py": "N = 1", "kit/bad.py": "import nowhere"}
    assert run("from kit import one", **kit)["one"].N == 1
    assert run("import kit.one")["kit"].one.N == 1
    for source, missing in (
        ("import kit.two", "No module named 'kit.two'"),
        ("from kit import bad", "No module named 'nowhere'"),
        ("from kit import two", "cannot import name 'two'"),
    ):
        with pytest.raises(ImportError, match=missing):
            run(source)


def test_a_helper_that_has_failed_is_tried_again(run):
    source = "fails = 0\nfor _ in '12':\n  try: import kit\n  except ArithmeticError: fails += 1"
    assert run(source, **{"kit.py": "1 / 0"})["fails"] == 2


def test_an_installed_package_comes_before_a_bare_folder_of_its_name(run):
    assert run("import pytest", **{"pytest/notes.txt": ""})["pytest"] is pytest


def test_a_helper_hides_a_module_of_its_name_only_until_the_next_file_runs(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "kit", theirs := types.ModuleType("kit"))
    ours = run("import kit", **{"kit.py": ""})["kit"]
    assert sys.modules["kit"] is ours is not theirs
    run("")
    assert sys.modules["kit"] is theirs


def test_a_star_takes_the_pcs_names_and_the_picos(run):
    assert {"ticks_ms", "strftime"} < run("from time import *").keys()


def test_a_name_that_only_a_pico_has_says_so(run):
    with pytest.raises(AttributeError, match="time.ticks_cpu exists only on a Pico"):
        run("import time\ntime.ticks_cpu()")
    with pytest.raises(AttributeError, match="no pin called GP99"):
        run("from machine import Pin\nPin.board.GP99")


@pytest.mark.parametrize(
    ("source", "without"),
    [
        ("try:\n    import rp2\nexcept ImportError:\n    rp2 = None", True),
        ("try:\n    import rp2\nexcept:\n    rp2 = None", True),
        ("try:\n    pass\nexcept ImportError: import nowhere\nimport rp2", False),
        ("try:\n    1 / 0\nexcept Exception: import rp2", False),
        ("try:\n    import rp2\nexcept KeyError:\n    rp2 = None", False),
    ],
    ids=range(5),
)
def test_a_picos_module_is_missing_only_where_the_file_is_ready_for_that(run, source, without):
    assert (run(source)["rp2"] is None) == without


@pytest.mark.parametrize(
    "line",
    [
        "open('data/new.txt', 'w').close()",
        "os.close(os.open('data/new.txt', os.O_WRONLY | os.O_CREAT))",
        "os.chdir('data'); open('new.txt', 'w').close()",
        "os.rename('data/old.txt', '/data/new.txt')",
    ],
    ids=range(4),
)
def test_a_board_writes_into_its_own_copy_of_a_folder(tmp_path, monkeypatch, line):
    desk = lay_out(tmp_path / "desk", {"Ada.py": f"import os\n{line}{EFFECT}", "data/old.txt": ""})
    monkeypatch.chdir(desk)
    (tmp_path / "board").mkdir()
    rig = HastyRig(tmp_path / "board", addons="Ada.py")
    rig.tap()
    assert (rig.failures(), os.listdir(desk / "data")) == ([], ["old.txt"])
    assert os.listdir(tmp_path / "board/data") == ["new.txt"]


def test_an_error_has_the_names_that_the_file_gave(run):
    with pytest.raises(FileNotFoundError) as error:
        run("import os\nos.rename('none', 'other')")
    assert (error.value.filename, error.value.filename2) == ("none", "other")
    with pytest.raises(FileNotFoundError, match="'none'$"):
        run("open('none')")


def test_open_takes_all_that_it_does_on_a_pc(run):
    source = (
        "import os\nwith open(os.open('a', os.O_WRONLY | os.O_CREAT), 'w') as f: f.write('é')\n"
        "texts = open('a').read(), open('a', 'r', -1, 'latin-1').read(), open('a', 'rb').read()"
    )
    assert run(source)["texts"] == ("é", "Ã©", "é".encode())


def test_a_name_of_a_picos_is_missing_too_where_the_file_is_ready_for_that(run):
    source = "try:\n    from machine import RTC\nexcept ImportError:\n    RTC = None"
    assert run(source)["RTC"] is None


def test_a_file_that_is_only_read_is_not_copied_to_the_board(tmp_path, monkeypatch):
    source = "import os\nos.close(os.open('old.txt', os.O_RDONLY))" + EFFECT
    monkeypatch.chdir(lay_out(tmp_path / "desk", {"Ada.py": source, "old.txt": ""}))
    rig = HastyRig(tmp_path, addons="Ada.py")
    rig.tap()
    assert (rig.failures(), os.listdir(tmp_path)) == ([], ["desk"])


def test_with_no_board_ticks_are_the_pcs(run, monkeypatch):
    monkeypatch.setattr("time.monotonic_ns", lambda: 5_000_000_000)
    assert run("import time\nticks = time.ticks_ms(), time.ticks_us()")["ticks"] == (
        5000,
        5_000_000,
    )
