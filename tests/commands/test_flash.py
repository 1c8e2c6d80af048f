"""`rps flash` and `rps pull`, against a Pico in memory. tests/chip runs them on the emulator."""

import errno
import io
import re
import shutil
import sys

import pytest
from mpremote.transport import TransportError, TransportExecError

from host_sim import cli
from host_sim.addons import finder
from host_sim.common import bundle
from host_sim.pico import bytecode, link, receipt
from tests.pico.made_up import firmware
from tests.pico.memory import MemoryPico
from tests.rig import MODES, ROCK, ROOT, add_on, board_file, lay_out

SOURCES = bundle.pico_files(None, {})
GAME = bytecode.compiled(SOURCES)


@pytest.fixture
def run(monkeypatch, capsys, tmp_path, compiled_once, tried_here):
    """Return a function that runs a command on a Pico, and returns its status, output and
    errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(bundle, "firmware", bundle.firmware().copy)  # read once

    def run(board, *args):
        monkeypatch.setattr(link, "SerialTransport", lambda *_, **__: board)
        return cli.main([*args, "--port", "memory"]), *capsys.readouterr()

    return run


def without_receipt(board):
    return {path: data for path, data in board.files.items() if path != receipt.PATH}


def test_flash_updates_the_game_and_keeps_all_that_is_the_users(run):
    old = GAME | {"rps/gone.py": b"#", "rps/glyphs.mpy": b"older"}
    theirs = {"matches.txt": b"A,B,RP\n", "board.json": board_file(rounds=5), "rps/mine.py": b"#"}
    edits = {"main.py": b"# mine", "rps/effects.py": b"# mine too"}
    board = MemoryPico(old | theirs | edits | {receipt.PATH: receipt.write(receipt.of(old))})
    status, output, complaint = run(board, "flash")
    assert (status, complaint) == (0, "")
    assert "Kept your main.py as main_yours1.py" in output
    kept = {path.replace(".py", "_yours1.py"): data for path, data in edits.items()}
    assert without_receipt(board) == GAME | theirs | kept


@pytest.mark.parametrize("writes", range(0, 2 * len(GAME) + 4, 7))
def test_a_flash_that_is_cut_off_anywhere_is_finished_by_the_next(run, writes):
    board = MemoryPico({"main.py": b"# mine"})
    board.writes_left = writes
    run(board, "flash")
    board.writes_left = float("inf")
    assert run(board, "flash")[0] == 0
    assert without_receipt(board) == GAME | {"main_yours1.py": b"# mine"}


def test_a_folder_that_a_cut_has_hidden_is_found_again(run):
    board = MemoryPico({link.DRAFT: b"half"})
    board.hidden = dict(GAME)
    assert "were up to date" in run(board, "flash")[1]
    assert without_receipt(board) == GAME


def released(version):
    """Return a Pico as that release left it. Each file's name stands in for its contents."""
    sample = receipt.parse((ROOT / f"tests/released/{version}/receipt.txt").read_bytes())
    files = {path: path.encode() for path, _ in sample} | {"board.json": board_file(rounds=5)}
    return files | {receipt.PATH: receipt.write(receipt.of(files))}


@pytest.mark.parametrize("version", ["0.1.0", "0.2.0", "0.3.0", "0.4.0", "0.5.0"])
def test_an_upgrade_cut_off_anywhere_loses_nothing_and_leaves_no_old_source(run, version):
    theirs = {"matches.txt": b"A,B,RP\n", "board.json": board_file(rounds=5)}
    theirs["addons/grudge.py"] = b"# an add-on"
    for writes in range(0, 3 * len(GAME) + 40, 11):
        board = MemoryPico(released(version) | theirs | {"rps/loop.py": b"# mine"})
        board.writes_left = writes
        status = run(board, "flash")[0]
        board.writes_left = float("inf")
        assert run(board, "flash")[0] == 0
        assert without_receipt(board) == GAME | theirs | {"rps/loop_yours1.py": b"# mine"}
    assert status == 0  # so the cuts went all the way through


def test_source_and_bytecode_take_each_others_place(run):
    board = MemoryPico(SOURCES)  # as copied with Thonny, with no receipt
    for flags, files in (([], GAME), (["--source"], SOURCES), ([], GAME)):
        assert "Kept" not in run(board, "flash", *flags)[1]
        assert without_receipt(board) == files
    left_as_source = {"main.py", "rps/__init__.py", "rps/crash.py"}
    assert {path for path in GAME if path.endswith(".py")} == left_as_source
    assert GAME["rps/loop.mpy"][:2] == bytes([ord("M"), bytecode.VERSION])
    assert b"rps/loop.py" in GAME["rps/loop.mpy"]  # for its tracebacks


def test_a_micropython_that_takes_other_bytecode_gets_source(run):
    board = MemoryPico({})
    board.modules["sys"].implementation._mpy = 0x1307
    assert "gets source" in run(board, "flash")[2]
    assert without_receipt(board) == SOURCES


def test_a_slip_in_the_firmware_is_named_before_anything_is_sent(run, monkeypatch):
    monkeypatch.setattr(bundle, "firmware", lambda: SOURCES | {"rps/loop.py": b"\nx = = 1"})
    board = MemoryPico({})
    told = "rps: rps/loop.py, line 2: SyntaxError: invalid syntax\n"
    assert (run(board, "flash"), board.files) == ((1, "", told), {})


def test_a_module_that_the_game_has_dropped_is_kept_if_it_was_edited(run):
    old = GAME | {"rps/gone.py": b"#"}
    board = MemoryPico(old | {receipt.PATH: receipt.write(receipt.of(old)), "rps/gone.py": b"# me"})
    run(board, "flash")
    assert without_receipt(board) == GAME | {"rps/gone_yours1.py": b"# me"}


def test_a_file_that_arrives_damaged_replaces_nothing(run):
    board = MemoryPico({"main.py": b"# mine"})
    board.garble = lambda data: data + b"!" if data == GAME["main.py"] else data
    status, _, told = run(board, "flash")
    assert (status, "arrived damaged" in told, board.files["main.py"]) == (1, True, b"# mine")


def test_a_cut_off_flash_leaves_nothing_that_a_later_release_takes_for_the_users(run):
    board = MemoryPico({})
    board.writes_left = 20
    run(board, "flash")
    sent = {path: data for path, data in board.files.items() if path in GAME}
    assert sent and receipt.of(sent) <= receipt.parse(board.files[receipt.PATH])


def test_the_picos_own_bad_board_file_is_named(run):
    told = run(MemoryPico({"board.json": board_file(button=3)}), "flash")[2]
    assert "won't start" in told and "GP3 is used twice" in told


def test_the_board_is_always_named_and_on_a_blank_pico_asked_for(run, monkeypatch):
    assert "It gets the board pico.\n" in run(MemoryPico({}), "flash")[1]
    answers = ["", "stick", " Pico-Stick "]
    monkeypatch.setattr("builtins.input", lambda _: answers.pop(0))
    for stream in (sys.stdin, sys.stdout):
        monkeypatch.setattr(type(stream), "isatty", lambda _: True)
    board = MemoryPico({})
    assert "It gets the board pico-stick.\n" in run(board, "flash")[1]
    assert board.files["board.json"] == bundle.board_path("pico-stick").read_bytes()
    assert "That is the board pico-stick.\n" in run(board, "flash")[1]
    assert "It gets the board freenove.\n" in run(board, "flash", "--board", "freenove")[1]


def test_it_lists_only_what_it_changes(run):
    board = MemoryPico({path: data for path, data in GAME.items() if path != "main.py"})
    assert re.findall(r"(?m)^\[.*", run(board, "flash")[1]) == [
        "[ 1/1] main.py: copied and verified"
    ]
    assert "were up to date" in run(board, "flash")[1]


def test_a_bare_board_is_told_to_watch(run):
    assert run(MemoryPico({}), "flash", "--board", "pico-bare")[1].endswith("run: rps watch\n")


def test_remove_takes_an_add_on_off_and_keeps_one_that_was_edited(run, tmp_path):
    board = MemoryPico({})
    for name in ("Ada", "Bo", "Cy"):
        add_on(tmp_path, name, ROCK)
    (tmp_path / "b.json").write_bytes(board_file(mode="Cy"))
    run(board, "flash", "--addons", "addons", "--board", "b.json")
    board.files["addons/Bo.py"] = b"# mine"
    before = dict(board.files)
    assert "no add-on called 'Al' (it has Ada, Bo, Cy)" in run(board, "flash", "--remove", "Al")[2]
    assert 'mode "Cy" is none of' in run(board, "flash", "--remove", "Cy")[2]
    assert "both" in run(board, "flash", "--remove", "Ada", "--addons", "addons")[2]
    assert board.files == before
    status, output, _ = run(board, "flash", "--remove", "ada", "--remove", "Bo.py")
    assert (status, re.findall(r"Removed the add-on (\w+)", output)) == (0, ["Ada", "Bo"])
    assert board.files.keys() - GAME.keys() == {"addons/Cy.py", "Bo_yours1.py", receipt.PATH}
    assert b"Ada" not in board.files[receipt.PATH]


def test_an_error_is_forgotten_once_its_file_is_replaced(run, tmp_path):
    board = MemoryPico({})
    paths = [add_on(tmp_path, name, ROCK) for name in ("Ada", "Bo")]
    run(board, "flash", "--addons", "addons")
    board.files["error.txt"] = b"./addons/Ada.py failed:\nOne\n./addons/Bo.py failed:\nTwo\n"
    for path, left in zip([None, *paths], (["One", "Two"], ["Two"], []), strict=True):
        if path:
            path.write_text(ROCK + "# mended")
        run(board, "flash", "--addons", "addons")
        assert re.findall("One|Two", run(board, "pull")[2]) == left
    board.files |= {"error.txt": b"Traceback\n", "rps/loop.py": b"oops"}
    run(board, "flash")
    assert "error.txt" not in board.files


def test_watch_tells_a_pico_with_no_game_or_an_older_one_what_to_run(run):
    assert "no game on it: run 'rps flash" in run(MemoryPico({}), "watch")[2]
    board = MemoryPico(released("0.2.0"))
    board.traceback = "ImportError: can't import name watch"
    assert "another release, or won't load: run 'rps flash'" in run(board, "watch")[2]


def test_circuitpython_gets_nothing(run):
    board = MemoryPico({})
    board.modules["sys"].implementation.name = "circuitpython"
    assert ("runs circuitpython" in run(board, "flash")[2], board.files) == (True, {})


def test_a_wrong_board_an_old_micropython_or_an_unknown_mode_gets_nothing(run, tmp_path):
    old, other, plain = MemoryPico({}), MemoryPico({}), MemoryPico({})
    old.modules["sys"].implementation.version = (1, 24, 1)
    other.modules["sys"].platform = "esp32"
    (tmp_path / "b.json").write_bytes(board_file(mode="Ada"))
    assert "needs 1.25 or later" in run(old, "flash")[2]
    assert "that is no Pico" in run(other, "flash")[2]
    assert 'mode "Ada" is none of' in run(plain, "flash", "--board", "b.json")[2]
    for name in ["Ada", *"0123456789"]:  # Ada is then past the menu's end
        add_on(tmp_path, name, ROCK)
    assert "is none of" in run(plain, "flash", "--board", "b.json", "--addons", "addons")[2]
    assert old.files == other.files == plain.files == {}


def test_add_ons_are_updated_never_removed_and_kept_if_edited(run, tmp_path):
    board = MemoryPico({})
    for name in ("Ada L", "Bo", "test_bo", "._Bo"):
        add_on(tmp_path, name, ROCK)
    assert run(board, "flash", "--addons", "addons")[0] == 0
    assert run(board, "flash")[0] == 0
    board.files["addons/Bo.py"] = b"EFFECT = 1"
    newer = add_on(tmp_path, "Ada L", ROCK + "# newer")
    assert "Kept your addons/Bo.py" in run(board, "flash", "--addons", "addons")[1]
    assert without_receipt(board) == GAME | {
        "addons/Ada L.py": newer.read_bytes(),
        "addons/Bo.py": (tmp_path / "addons/Bo.py").read_bytes(),
        "addons/Bo_yours1.py": b"EFFECT = 1",
    }


def test_flash_names_what_the_pico_cannot_compile_or_has_no_room_for(run, tmp_path):
    board = MemoryPico({f"addons/a{n}.py": ROCK.encode() for n in range(14 - len(MODES))})
    add_on(tmp_path, "b", "\ndef play(:")
    add_on(tmp_path, "c", "EFFECT = (9, [1])")
    add_on(tmp_path, "d", "\ufeff" + ROCK)
    status, _, complaint = run(board, "flash", "--addons", "addons")
    assert status == 1
    assert "b.py, line 2: SyntaxError" in complaint.splitlines()[0]
    assert complaint.splitlines()[1].endswith("15 modes, so it leaves out d")
    assert complaint.count("\n") == 2
    status, _, complaint = run(board, "flash")  # now it is one of the Pico's own
    assert (status, "can't compile addons/b.py: line 2: SyntaxError" in complaint) == (0, True)


def test_pull_gives_the_oldest_match_first_and_shows_the_last_traceback(run):
    logs = {"matches.old.txt": b"A,B,RR\nA,B,PP\n", "matches.txt": b"junk\nA,B,SS"}
    board = MemoryPico(logs | {"error.txt": b"Traceback\n\x1bValueError\n"})
    status, output, complaint = run(board, "pull")
    assert (status, output) == (0, "A,B,RR\nA,B,PP\nA,B,SS\n")
    assert "Traceback\n\\x1bValueError\n" in complaint
    assert "matches.txt, line 1: skipped as damaged" in complaint


def test_pull_loses_no_match_of_the_file_that_it_replaces(run, tmp_path):
    archive = tmp_path / "matches.txt"
    for log, kept in (
        (b"A,B,RR\n", 0),
        (b"A,B,RR\nA,B,PP\n", 0),
        (b"C,D,SS\n", 1),
        (b"E,F,SS\n", 2),
    ):
        status, _, told = run(MemoryPico({"matches.txt": log}), "pull", "-o", "matches.txt")
        assert (status, archive.read_bytes()) == (0, log)
        assert f"kept in matches_earlier{kept}.txt" in told if kept else not told
    assert (tmp_path / "matches_earlier1.txt").read_bytes() == b"A,B,RR\nA,B,PP\n"
    assert (tmp_path / "matches_earlier2.txt").read_bytes() == b"C,D,SS\n"


def test_the_restart_is_sent_and_drained_before_the_port_closes(run):
    board = MemoryPico({})
    run(board, "pull")
    assert board.serial.write_timeout, "or a stuck board could keep us waiting for ever"
    assert board.sent == [b"\x03\r\x02\x04", "drained", "closed"]


@pytest.mark.parametrize(
    "error", [SyntaxError(), TransportError("could not exec command")], ids=repr
)
def test_prints_among_the_picos_answers_are_blamed_on_boot_py(run, error):
    def garbled(_):
        raise error

    board = MemoryPico({})
    board.eval = garbled
    status, _, told = run(board, "flash")
    assert (status, "a boot.py that loops, or prints from a timer" in told) == (1, True)


def test_a_windows_port_may_be_given_in_its_long_form(monkeypatch):
    opened = []
    monkeypatch.setattr(
        link, "SerialTransport", lambda port, **_: opened.append(port) or MemoryPico({})
    )
    assert (cli.main(["pull", "--port", r"\\.\COM10"]), opened) == (0, ["COM10"])


@pytest.mark.parametrize(
    ("board", "version", "refused"),
    [
        ("pico-bare", "1.25.0-preview", True),
        ("pico", "1.25.0-preview", False),
        ("pico-bare", "1.25.0-", False),
        ("pico-bare", "1.26.0-preview", False),
    ],
)
def test_bootsel_is_refused_on_a_preview_of_1_25(run, tmp_path, capsys, board, version, refused):
    numbers, _, preview = version.partition("-")
    chip = MemoryPico({})
    chip.modules["sys"].implementation.version = (*map(int, numbers.split(".")), preview)
    status, _, told = run(chip, "flash", "--board", board)
    assert (status == 1, "install 1.25.0 or later" in told, not chip.files) == (refused,) * 3

    (tmp_path / "mp.uf2").write_bytes(firmware(version=f"v{version}.49"))
    cli.main(["uf2", "mp.uf2", "--board", board])
    assert ("install 1.25.0 or later" in capsys.readouterr().err) == refused


def test_each_file_that_goes_is_named(run):
    old = GAME | {"rps/gone.py": b"#"}
    board = MemoryPico(old | {receipt.PATH: receipt.write(receipt.of(old))})
    assert "Removed rps/gone.py, which the game no longer uses.\nDone" in run(board, "flash")[1]


def test_an_unknown_modes_error_is_forgotten_at_any_change(run, tmp_path):
    board = MemoryPico(GAME | {"error.txt": b'board.json: mode "Ada" is none of match\n'})
    run(board, "flash", "--addons", str(add_on(tmp_path, "Ada", ROCK)))
    assert "error.txt" not in board.files


@pytest.mark.parametrize("at_the_keys", [True, False])
def test_the_board_is_asked_for_only_where_the_question_shows(run, monkeypatch, at_the_keys):
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    monkeypatch.setattr(type(sys.stdout), "isatty", lambda _: at_the_keys)
    board = MemoryPico({})
    told = run(board, "flash")[2]
    assert ("no board was picked" in told, not board.files) == (at_the_keys, at_the_keys)


@pytest.mark.parametrize(
    ("error", "told"),
    [
        (OSError(errno.ENOSPC, "a"), "the Pico's flash is full"),
        (TransportExecError(1, f"Traceback\nOSError: {errno.ENOSPC}"), "the Pico's flash is full"),
        (TransportExecError(1, "Traceback\nMemoryError"), "the Pico failed with MemoryError\n"),
        (OSError(errno.EIO, "gone"), "lost the Pico on memory"),
    ],
    ids=range(4),
)
def test_each_failure_of_the_picos_is_explained(run, error, told):
    def fail(_):
        raise error

    board = MemoryPico({})
    board.garble = fail
    assert told in run(board, "flash")[2]


def test_pull_says_what_it_has_found_and_pipes_names_as_they_are(run):
    assert "has no match logged" in run(MemoryPico({}), "pull")[2]
    board = MemoryPico({"matches.txt": b"A\x1b,B,RR\n", "error.txt": b"oops"})
    _, output, told = run(board, "pull")
    assert output == "A\x1b,B,RR\n" and told.startswith("rps: the Pico's error.txt tells of")


def test_an_image_of_a_later_micropython_holds_source_and_says_so(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mp.uf2").write_bytes(firmware(version="v2.0.0"))
    cli.main(["uf2", "mp.uf2"])
    assert "2.0.0 may take other bytecode, so the image holds source" in capsys.readouterr().err


TRACEBACK = """Traceback (most recent call last):
  File "<stdin>", line 3, in <module>
  File "rps/game.py", line 3, in <module>
  File "rps/tunes.py", line 17, in <module>
"""


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        ("NotImplementedError: no step", "NotImplementedError: no step"),
        ("KeyboardInterrupt: ", "it hangs here"),
    ],
)
def test_a_game_that_does_not_start_is_not_done(run, error, cause):
    board = MemoryPico({})
    board.traceback = TRACEBACK + error
    status, output, told = run(board, "flash")
    assert (status, "Done" in output) == (1, False)
    assert told == f"rps: the game does not start on the Pico: rps/tunes.py, line 17: {cause}\n"


@pytest.mark.parametrize(
    ("traceback", "named"),
    [("", ["time.py", "random"]), (TRACEBACK + "TypeError", ["time.py", "random", "lib/os.mpy"])],
    ids=["starts", "fails"],
)
def test_a_file_that_hides_a_module_is_named_and_left(run, traceback, named):
    theirs = dict.fromkeys(["time.py", "random/a.py", "math.py", "lib/os.mpy", "lesson.py"], b"#")
    board = MemoryPico(theirs)
    board.traceback = traceback
    assert re.findall(r"the Pico's (\S+) hides", run(board, "flash")[2]) == named
    assert board.files.items() >= theirs.items()


def lib_of(board):
    return {path[4:]: data for path, data in board.files.items() if path.startswith("lib/")}


def test_drivers_are_sent_and_stay_and_none_of_the_users_is_lost(run, tmp_path):
    lay_out(tmp_path, {"Ada.py": "import lcd\n" + ROCK, "lib/lcd.py": "", "lib/a/b/c.bin": "c"})
    board = MemoryPico({"lib/lcd.py": b"# mine", "lib/other.py": b"#"})
    assert run(board, "flash", "--addons", "Ada.py")[::2] == (0, "")
    run(board, "flash")
    assert lib_of(board) == {
        "lcd.mpy": bytecode.compile_source(b"", "lib/lcd.py"),
        "a/b/c.bin": b"c",
        "lcd_yours1.py": b"# mine",
        "other.py": b"#",
    }


def test_drivers_that_were_sent_as_source_give_way_wherever_a_flash_is_cut_off(run, tmp_path):
    old = {"lib/lcd.py": b"A = 1", "lib/keys/__init__.py": b"B = 2", "lib/font.bin": b"\0"}
    lay_out(tmp_path, old | {"Ada.py": ROCK})
    there = GAME | old | {receipt.PATH: receipt.write(receipt.of(GAME | old))}
    for writes in range(0, 24, 3):
        board = MemoryPico(there | {"lib/lcd.py": b"# mine"})
        board.writes_left = writes
        status = run(board, "flash", "--addons", "Ada.py")[0]
        board.writes_left = float("inf")
        assert run(board, "flash", "--addons", "Ada.py")[0] == 0
        assert lib_of(board) == {
            "lcd.mpy": bytecode.compile_source(b"A = 1", "lib/lcd.py"),
            "lcd_yours1.py": b"# mine",
            "keys/__init__.mpy": bytecode.compile_source(b"B = 2", "lib/keys/__init__.py"),
            "font.bin": b"\0",
        }
    assert status == 0  # so the cuts went all the way through


def test_a_drivers_source_and_bytecode_take_each_others_place(run, tmp_path):
    lay_out(tmp_path, {"Ada.py": ROCK, "lib/lcd.py": ""})
    board = MemoryPico({})
    for flags, name in (([], "lcd.mpy"), (["--source"], "lcd.py"), ([], "lcd.mpy")):
        assert "Kept" not in run(board, "flash", "--addons", "Ada.py", *flags)[1]
        assert list(lib_of(board)) == [name]


def test_a_drivers_source_counts_for_more_than_old_bytecode_beside_it(run, tmp_path):
    lay_out(tmp_path, {"Ada.py": ROCK, "lib/lcd.py": "", "lib/lcd.mpy": "old"})
    run(board := MemoryPico({}), "flash", "--addons", "Ada.py")
    assert lib_of(board) == {"lcd.mpy": bytecode.compile_source(b"", "lib/lcd.py")}


def test_a_file_in_lib_that_will_not_compile_is_named_but_stops_nothing(run, tmp_path):
    lay_out(tmp_path, {"Ada.py": ROCK, "lib/setup.py": "\n[*a, b]"})
    status, _, told = run(board := MemoryPico({}), "flash", "--addons", "Ada.py")
    assert (status, list(lib_of(board))) == (0, ["setup.py"])
    assert re.fullmatch(r"rps: lib/setup.py, line 2: .* goes as source\n", told)


def test_what_editors_leave_about_is_never_read_or_sent(monkeypatch, tmp_path):
    firmware = shutil.copytree(ROOT / "firmware/rps", tmp_path / "rps")
    path = add_on(tmp_path, "Ada", ROCK)
    for name in (".#x.py", "._x.py", "x.py~", "#x.py#", ".ipynb_checkpoints/x.py"):
        for folder in (firmware, path.parent, tmp_path / "lib"):
            lay_out(folder, {name: b"\0"})
    monkeypatch.setattr("rps.__path__", [str(firmware)])
    sent = bundle.pico_files(None, finder.files_for_a_pico(finder.find([path.parent])))
    assert sent.keys() == {*SOURCES, "addons/Ada.py"}
