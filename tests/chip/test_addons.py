import pytest

from host_sim.pico import bytecode
from rps.log import FULL_BYTES
from tests.chip.cable import Cable, plugged_in
from tests.chip.emulator import ON_BOARD_LED, Chip, game_files, make_disk
from tests.faults import FAULTS, THIRD_ROUND, Fault
from tests.rig import ERROR, NUMERALS, POINT, ROOT, lay_out

HOG = "kept = []\n" + THIRD_ROUND.format("while True: kept.append(bytearray(200))")
ON_CHIP = {name: FAULTS[name] for name in ("syntax", "raises", "lizard", "yields")} | {
    "memory": Fault(HOG, 4, "MemoryError", 2)
}


def test_the_examples_run_after_a_flash(tmp_path):
    (tmp_path / "b.json").write_bytes(game_files(mode="grudge", rounds=1)["board.json"])
    (tmp_path / "Ada L.py").write_text("x = 1\nmatch x:\n    case 1: pass\n")
    chip = Chip(make_disk(game_files()))
    cable = Cable(chip)
    chip.run(600)
    flags = ["--addons", ROOT / "examples", "--board", tmp_path / "b.json"]
    assert cable.rps("flash", *flags)[::2] == (0, "")
    chip.boot().start()
    cell = chip.play(0)
    chip.hold()
    assert chip.files["matches.txt"].decode() == f"Player,grudge,{cell}\n"
    status, _, complaint = cable.rps("flash", "--addons", tmp_path / "Ada L.py")
    assert (status, "Ada L.py, line 2: won't run on a Pico" in complaint) == (1, True)


def examples():
    paths = [ROOT / f"examples/{name}.py" for name in ("grudge", "reaction", "ripple")]
    return {f"addons/{path.name}": path.read_bytes() for path in paths}


def test_the_example_mode_times_a_press():
    chip = Chip(make_disk(game_files(mode="reaction") | examples())).boot()
    chip.run(600)
    chip.tap()
    chip.until(lambda: chip.digit == POINT)
    chip.until(lambda: chip.leds == 0xFF)
    chip.run(240)
    chip.tap()
    assert chip.digit == NUMERALS[2]


def test_the_example_effect_plays():
    chip = Chip(make_disk(game_files(mode="classic") | examples())).boot()
    chip.run(200)
    chip.tap()
    chip.until(lambda: chip.leds == 0b00100100, 80_000)
    chip.until(lambda: chip.leds == 0b01000010, 110)


def meet(chip, fault):
    chip.until(chip.attracting)
    chip.tap()
    cells = []
    for _ in range(fault.rounds):
        chip.until(chip.prompting)
        cells.append(chip.play(0))
    chip.until(lambda: chip.digit == ERROR)
    chip.until(chip.attracting)
    return cells


@pytest.mark.parametrize("fault", ON_CHIP.values(), ids=ON_CHIP)
def test_a_fault_logs_the_rounds_shows_e_and_spoils_nothing_else(fault):
    chip = Chip(make_disk(game_files(mode="Ada") | {"addons/Ada.py": fault.source.encode()})).boot()
    cells = meet(chip, fault)
    files = chip.files
    assert files.get("matches.txt", b"").decode() == f"Player,Ada,{','.join(cells)}\n" * bool(cells)
    traceback = files["error.txt"].decode()
    assert "addons/Ada.py" in traceback and fault.cause in traceback
    assert f'Ada.py", line {fault.line}' in traceback or fault.cause in (
        "returned 'lizard'",
        "MemoryError",
    )
    if not fault.rounds:  # a repeat, even after a power cut, writes nothing
        again = Chip(chip.disk).boot()
        meet(again, fault)
        assert again.disk == chip.disk
    chip.pick_mode(1)
    chip.start()
    assert chip.play(1)[0] == "P"


def test_a_malformed_effect_shows_e_and_the_match_goes_on():
    chip = Chip(make_disk(game_files() | {"addons/wave.py": b"EFFECT = (100, (300,))"})).boot()
    chip.tap()
    chip.until(lambda: chip.digit == ERROR)
    chip.until(chip.prompting)
    assert b"EFFECT must be like" in chip.files["error.txt"]


def test_ctrl_c_stops_an_add_on_that_never_returns():
    spin = b"def play(history, me):\n    while history: pass\n    return 'rock'"
    chip = Chip(make_disk(game_files(mode="spin") | {"addons/spin.py": spin}))
    cable = Cable(chip)
    chip.boot().until(chip.attracting)
    chip.start()
    chip.play(1)
    chip.run(100)
    cable.send(b"\x03")
    chip.until(lambda: cable.heard.endswith(b">>> "), 1000)
    assert (chip.levels, chip.files["matches.txt"]) == (0, b"Player,spin,PR\n")


def blinks(chip):
    chip.until(lambda: chip.levels == 1 << ON_BOARD_LED)
    chip.until(lambda: chip.levels == 0, 300)


def test_a_slip_in_the_firmware_logs_the_round_blinks_and_is_printed_at_ctrl_c():
    files = game_files()
    source = game_files(source=True)["rps/modes/match.py"]
    line = source.partition(b"opponent.observe(")[0].count(b"\n") + 1
    files["rps/modes/match.mpy"] = bytecode.compile_source(
        source.replace(b"opponent.observe(", b"opponent.hpo("), "rps/modes/match.py"
    )
    chip = Chip(make_disk(files))
    cable = Cable(chip)
    chip.boot().start()
    chip.tap()
    blinks(chip)
    assert chip.files["matches.txt"][:-2] == b"Player,Table,R"
    assert (
        b'rps/modes/match.py", line %d,' % line in chip.files["error.txt"]
        and b"hpo" in chip.files["error.txt"]
    )
    cable.heard.clear()
    cable.send(b"\x03")
    chip.until(lambda: cable.heard.endswith(b">>> "), 500)
    assert b"hpo" in cable.heard


def test_firmware_that_will_not_compile_blinks_and_is_written_down_once():
    files = game_files("pico-stick")
    files["rps/glyphs.py"] = b"oops = = 1\n"  # beside glyphs.mpy, where it wins
    chip = Chip(make_disk(files), "pico-stick")
    blinks(chip)
    assert b"SyntaxError" in chip.files["error.txt"]
    again = Chip(chip.disk, "pico-stick")
    blinks(again)
    assert again.disk == chip.disk


def test_bytecode_that_the_pico_refuses_blinks_and_says_what_to_do():
    files = game_files()
    files |= {path: b"M\7" + data[2:] for path, data in files.items() if path.endswith(".mpy")}
    chip = Chip(make_disk(files))
    blinks(chip)
    assert b"Run 'rps flash' again" in chip.files["error.txt"]


def test_a_hold_is_heard_while_the_learner_goes_through_a_full_log():
    full = (b"Player,Table" + b",RR" * 20 + b"\n") * (FULL_BYTES // 73)
    logs = {"matches.old.txt": b"Player,Learner" + b",SR" * 100 + b"\n" + full, "matches.txt": full}
    chip = Chip(make_disk(game_files(mode="learner") | logs)).boot()
    chip.until(chip.attracting)
    chip.tap()
    chip.hold()
    chip.until(chip.attracting, 1000)
    chip.start()
    assert chip.play(2) == "SR"


BUILDER = """import tally
def mode(game):
    tally.plays += 1
    game.mode = game.board = "easy"
    word = yield from game.read_move(("rock", "paper", "scissors", "lizard"))
    counts = yield from game.match(lambda history, me: "rock", first_to=1)
    with open("told.txt", "w") as file:
        file.write(f"{tally.plays} {word} {counts}")
"""


def test_a_mode_with_a_driver_builds_on_the_game(tmp_path):
    lay_out(tmp_path, {"Ada.py": BUILDER, "lib/tally.py": "plays = 0"})
    (tmp_path / "b.json").write_bytes(game_files(mode="Ada")["board.json"])
    chip, cable = plugged_in(game_files())
    flags = ["--addons", tmp_path / "Ada.py", "--board", tmp_path / "b.json"]
    assert cable.rps("flash", *flags)[::2] == (0, "")
    chip.boot()
    for _ in range(2):
        chip.start()
        chip.tap(4)
        chip.until(chip.prompting)
        assert chip.play("paper") == "PR"
        chip.until(chip.attracting)
        assert chip.files["told.txt"] == b"1 lizard (1, 0, 0)"
    assert chip.files["matches.txt"] == b"Player,Ada,PR\n" * 2
