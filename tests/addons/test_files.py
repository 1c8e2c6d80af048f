"""Whatever an add-on does with files, under a trial or on a simulated board, the PC's are safe."""

import contextlib
import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.pico.made_up import firmware
from tests.rig import ROCK, Rig, remarks_on

THEIRS = {"scores.txt": "7", "data/moves.txt": "rock", "../above.txt": "up"}
NAMES = [
    *map(repr, [*THEIRS, "new.txt", "data", "empty", "data/new.txt", "/scores.txt", "a/b"]),
    "b'scores.txt'",
    "Path('scores.txt')",
    "os.getcwd() + '/scores.txt'",
    "os.path.abspath('scores.txt')",
    "'data/../../desk/scores.txt'",
]
BY_OPEN_AND_OS = [
    *(f"with open({{0}}, '{mode}') as file: file.write('x')" for mode in ("w", "a", "r+", "x")),
    *(f"os.{name}({{0}})" for name in ("remove", "unlink", "mkdir", "makedirs", "rmdir")),
    *(f"os.{name}({{0}}, {{1}})" for name in ("rename", "replace", "renames", "link")),
    "os.removedirs({0})",
    "os.rename(src={0}, dst={1})",
    "os.remove(path={0})",
    "os.truncate({0}, 0)",
    "os.chdir({0})",
    "os.close(os.open({0}, os.O_WRONLY | os.O_TRUNC | os.O_CREAT))",
    "io.open({0}, 'w').close()",
    "[os.remove(name) for name in os.listdir()]",
]
BY_ANY_LIBRARY = [
    "Path({0}).write_text('x')",
    "Path({0}).unlink()",
    "shutil.rmtree({0})",
    "shutil.move({0}, {1})",
    "shutil.copy({0}, {1})",
    "logging.FileHandler({0}, 'w').close()",
    "sqlite3.connect({0}).execute('create table t (x)')",
    "os.system('echo x > ' + str({0}))",
]
FULL_PATHS = ["DESK + '/scores.txt'", "DESK + '/data'", "Path(__file__).with_name('scores.txt')"]


def steps(calls, names, most):
    name = st.sampled_from(names)
    step = st.builds(str.format, st.sampled_from(calls), name, name)
    return st.lists(step, min_size=most // 4, max_size=most)


def lay_out(root, source):
    """Write a user's folder, with files of their own and an add-on."""
    desk = Path(root, "home", "desk")
    for folder in ("data", "empty"):
        (desk / folder).mkdir(parents=True)
    for name, text in (THEIRS | {"Ada.py": source}).items():
        (desk / name).write_text(text)
    return desk


def contents(desk):
    return {path: path.is_file() and path.read_bytes() for path in desk.parent.rglob("*")}


@contextlib.contextmanager
def unharmed_by(some_steps):
    with tempfile.TemporaryDirectory() as root:
        source = "import io, logging, os, shutil, sqlite3\nfrom pathlib import Path\n"
        source += f"DESK = {str(Path(root, 'home', 'desk'))!r}\n"
        for step in some_steps:
            source += f"try:\n    {step}\nexcept (OSError, TypeError, sqlite3.Error):\n    pass\n"
        desk = lay_out(root, source + "EFFECT = (1, [1])")
        before = contents(desk)
        with contextlib.chdir(desk):
            yield root
        assert contents(desk) == before


@given(steps(BY_OPEN_AND_OS, NAMES, 16))
def test_a_simulated_board_changes_only_its_own_folder(some_steps):
    with unharmed_by(some_steps) as root:
        os.mkdir(board := os.path.join(root, "board"))
        rig = Rig(board, addons="Ada.py")
        rig.tap()
        assert (rig.failures(), os.path.isdir(board)) == ([], True)


@settings(max_examples=3, phases=[Phase.generate])  # to shrink one would take minutes
@given(steps(BY_OPEN_AND_OS + BY_ANY_LIBRARY, NAMES + FULL_PATHS, 160))
def test_a_trial_changes_nothing(some_steps):
    with unharmed_by(some_steps):
        found = remarks_on(Path("Ada.py"))
        assert [one for one in found if "won't run" not in one.cause] == []  # it ran them all


def test_a_trial_changes_nothing_even_by_its_full_path():
    calls = [
        call.format(FULL_PATHS[0], "DESK + '/new'") for call in BY_OPEN_AND_OS + BY_ANY_LIBRARY
    ]
    with unharmed_by([*calls, "shutil.rmtree(DESK)", "os.rmdir(DESK + '/empty')"]):
        found = remarks_on(Path("Ada.py"))
        assert [one for one in found if "won't run" not in one.cause] == []


KEEPS_A_SCORE = """import os
with open("scores.txt") as file:
    best = int(file.read())
with open("scores.tmp", "w") as file:
    file.write(str(best + 1))
os.rename("scores.txt", "scores.bak")
os.rename("scores.tmp", "scores.txt")
def mode(game):
    yield game.wait(100)
    assert open("data/moves.txt").read() + open("../above.txt").read() == "rockup"
    yield game.wait(999_999)
"""


@pytest.mark.usefixtures("compiled_once")
def test_no_command_loses_a_high_score(rps, tmp_path):
    (tmp_path / "mp.uf2").write_bytes(firmware())
    desk = lay_out(tmp_path, KEEPS_A_SCORE)
    before, path = contents(desk), desk / "Ada.py"
    last_line = "line 10: won't run on a Pico, which is never sent ../above.txt"
    assert last_line in rps("check", path).stdout
    for command in ("flash", "watch"):
        assert last_line in rps(command, "--addons", path, "--port", "nowhere").stderr
    assert last_line in rps("uf2", "mp.uf2", "--addons", path).stderr
    assert contents(desk) == before


def test_a_board_changes_its_own_copy_of_a_file_that_it_has_read(tmp_path, monkeypatch):
    monkeypatch.chdir(lay_out(tmp_path, KEEPS_A_SCORE))
    (tmp_path / "board").mkdir()
    rig = Rig(tmp_path / "board", addons="Ada.py", mode="Ada")
    rig.press(80, 2000)
    kept = {path.name: path.read_text() for path in (tmp_path / "board").iterdir()}
    assert (kept, Path("scores.txt").read_text()) == ({"scores.txt": "9", "scores.bak": "8"}, "7")


def test_a_file_that_a_board_has_removed_is_gone_for_it(tmp_path, monkeypatch):
    source = "import os\nos.remove('scores.txt')\nassert not os.path.exists('scores.txt')\n"
    monkeypatch.chdir(lay_out(tmp_path, source + ROCK))
    assert Rig(tmp_path, addons="Ada.py", mode="Ada").failures() == []


def test_a_board_follows_one_of_the_pcs_full_paths(tmp_path):
    desk = lay_out(tmp_path, f"open({str(tmp_path / 'far.txt')!r}, 'w').close()\n{ROCK}")
    Rig(desk, addons=desk / "Ada.py", mode="Ada")
    assert (tmp_path / "far.txt").exists()


@pytest.mark.parametrize(
    "line",
    [
        "os.remove(__file__)",
        "assert Path(__file__).with_name('scores.txt').read_text()",
        "assert list(Path().glob('d*/m*.txt')) and 'scores.txt' in os.listdir()",
        "Path('scores.txt').write_text('9')",
        "open(__file__ + '.txt', 'w').close(); assert 'Ada.py.txt' in os.listdir()",
    ],
)
def test_a_trial_finds_what_lies_beside_its_file(tmp_path, line):
    top = "import os\ntry:\n    from pathlib import Path\nexcept ValueError:\n    pass\n"
    desk = lay_out(tmp_path, f"{top}def mode(game):\n    {line}\n    yield game.wait(999_999)\n")
    before = contents(desk)
    found = remarks_on(desk / "Ada.py")
    assert ([finding.line for finding in found], contents(desk)) == ([3], before)  # for pathlib


def test_the_top_is_the_boards_even_after_a_chdir_to_a_folder_of_the_pcs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = f"import os\nos.chdir({str(tmp_path)!r})\nopen('/top.txt', 'w').close()\n{ROCK}"
    desk = lay_out(tmp_path, source)
    Rig(desk, addons=desk / "Ada.py", mode="Ada")
    assert (desk / "top.txt").exists()


@pytest.mark.parametrize("indent", ["", "    "], ids=["as it loads", "as it plays"])
def test_any_library_writes_into_the_boards_folder(rps, tmp_path, indent):
    source = "from pathlib import Path\ndef mode(game):\n    yield game.wait(9)\n"
    (tmp_path / "Ada.py").write_text(f"{source}{indent}Path('notes.txt').write_text('new')")
    (tmp_path / "notes.txt").write_text("old")
    rps("sim", "--flash", "board", "--addons", "Ada.py", "--mode", "Ada", "--script", "tap")
    assert [(tmp_path / at / "notes.txt").read_text() for at in (".", "board")] == ["old", "new"]
