import functools
import io
import re
import subprocess
import tarfile

import pytest

from host_sim.common import bundle
from host_sim.pico import bytecode, receipt
from tests.chip.cable import Cable, plugged_in
from tests.chip.emulator import DISK_START, Chip, game_files, make_disk, read_disk
from tests.faults import SLIPS, with_a_slip
from tests.rig import ROOT, lay_out

LOGS = {
    "matches.old.txt": b"Player,Table,RP,RS\n" * 300,
    "matches.txt": b"Player,Table,SP\n\0\xffdamage\nPlayer,Learner,PR,PP\n",
}
RELEASES = {
    "0.1.0": "915b97d",
    "0.2.0": "407bfa4",
    "0.3.0": "56070e0",
    "0.4.0": "180f7b1",
    "0.5.0": "e72803a",
}


def has_got(chip, count):
    """Return a check that the chip has that many of today's .mpy files. Reading them is slow."""
    wanted = {file for file in game_files().items() - chip.files.items() if ".mpy" in file[0]}
    look = functools.cache(lambda writes: len(wanted & chip.files.items()) >= count)
    return lambda: look(len(chip.writes) // 20)


def restarted(chip):
    chip.until(lambda: chip.leds == 0xFF, 3000)
    chip.until(chip.attracting, 200)
    files = chip.files
    files.pop(receipt.PATH, None)
    return files


def test_flash_onto_a_blank_pico_is_mended_after_an_interruption():
    chip, cable = plugged_in({})
    status, _, complaint = cable.rps("flash", unplug_when=has_got(chip, 3))
    assert (status, complaint.count("\n")) == (1, 1)
    assert "run this again" in complaint
    assert 1 < len(chip.files) < len(game_files())
    assert "main.py" not in chip.files

    status, output, complaint = cable.rps("flash")
    assert (status, complaint) == (0, "")
    assert "Kept" not in output
    assert restarted(chip) == game_files()


def test_flash_onto_a_running_game_updates_it_and_loses_nothing():
    new, effects = game_files(), game_files(source=True)["rps/effects.py"]
    old = new | {"rps/gone.py": b"#", "rps/glyphs.mpy": new["rps/glyphs.mpy"] + b"older"}
    old |= {"rps/tweaked.py": b"#"}
    theirs = LOGS | {"board.json": game_files(rounds=5)["board.json"], "rps/extra.py": b"# mine"}
    edits = {"rps/effects.py": effects + b"# mine\n", "rps/tweaked.py": b"# mine"}
    chip, cable = plugged_in(old | theirs | edits | {receipt.PATH: receipt.write(receipt.of(old))})
    assert chip.leds

    status, output, complaint = cable.rps("flash")
    assert (status, complaint) == (0, "")
    assert "Kept your rps/effects.py as rps/effects_yours1.py" in output
    kept = {path.replace(".py", "_yours1.py"): data for path, data in edits.items()}
    assert restarted(chip) == new | theirs | kept

    assert cable.rps("flash", "--board", "pico-anode")[0] == 0
    assert chip.files["board.json"] == bundle.board_path("pico-anode").read_bytes()
    assert chip.files["board_yours1.json"] == theirs["board.json"]


@pytest.mark.parametrize(("version", "commit"), RELEASES.items())
def test_an_upgrade_from_a_release_is_finished_after_a_cut_and_loses_nothing(version, commit):
    archive = subprocess.check_output(["git", "archive", f"{commit}:firmware"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        old = {one.name: tar.extractfile(one).read() for one in tar if one.isfile()}
    mine = old["rps/rules.py"] + b"# mine\n"
    sample = (ROOT / f"tests/released/{version}/receipt.txt").read_bytes()
    if b".mpy" in sample:
        old = bytecode.compiled(old)
    old[receipt.PATH] = sample
    theirs = LOGS | {"board.json": game_files()["board.json"] + b"\n"}  # which any release reads
    theirs["addons/grudge.py"] = (ROOT / "tests/released/0.2.0/addons/grudge.py").read_bytes()
    chip, cable = plugged_in(old | theirs | {"rps/rules.py": mine})
    chip.until(chip.attracting)
    assert cable.rps("flash", unplug_when=has_got(chip, 3))[0] == 1
    new = {file for file in game_files().items() - old.items() if file[0].endswith(".mpy")}
    assert set() < new & chip.files.items() < new, "the cut must come part of the way"

    chip = Chip(chip.disk)  # the cable carried its power too
    cable = Cable(chip)
    chip.run(2000)
    assert cable.rps("flash")[::2] == (0, "")
    files = restarted(chip)
    assert files == game_files() | theirs | {"rps/rules_yours1.py": mine}


def test_a_cut_in_mid_rename_hides_a_folder_and_the_next_flash_finds_it():
    old = game_files() | {"rps/glyphs.mpy": game_files()["rps/glyphs.mpy"] + b"older"}
    old[receipt.PATH] = receipt.write(receipt.of(old))
    chip, cable = plugged_in(old)
    disk = bytearray(chip.disk)
    assert cable.rps("flash")[0] == 0
    for offset, data in chip.writes:  # the same again, up to the moment that is wanted
        disk[offset - DISK_START : offset - DISK_START + len(data)] = data
        if receipt.PATH not in read_disk(disk):
            break
    else:
        pytest.fail("no cut hides it, so this test needs another way to make that happen")

    chip = Chip(bytes(disk))
    cable = Cable(chip)
    chip.run(2000)
    assert cable.rps("flash")[::2] == (0, "")
    assert restarted(chip) == game_files()


def test_flash_over_a_strangers_main_keeps_it():
    busy = b"import time\nwhile True:\n    print('busy')\n    time.sleep_ms(20)\n"
    chip, cable = plugged_in(game_files() | {"main.py": busy, "main_yours1.py": b"# earlier"})
    assert b"busy" in cable.heard
    status, output, _ = cable.rps("flash")
    assert status == 0
    assert "Kept your main.py as main_yours2.py" in output
    kept = {"main_yours1.py": b"# earlier", "main_yours2.py": busy}
    assert restarted(chip) == game_files() | kept


def test_flash_onto_a_full_pico_says_so_and_replaces_nothing():
    chip = Chip(make_disk({"main.py": b"# mine"}, full=True))
    cable = Cable(chip)
    chip.run(400)
    before = chip.files
    status, _, complaint = cable.rps("flash")
    assert (status, complaint[:29]) == (1, "rps: the Pico's flash is full")
    assert chip.files.items() >= before.items()


def test_pull_feeds_a_tournament_and_the_game_runs_again(rps):
    chip, cable = plugged_in(game_files() | LOGS)
    status, output, complaint = cable.rps("pull")
    assert status == 0
    assert output == "Player,Table,RP,RS\n" * 300 + "Player,Table,SP\nPlayer,Learner,PR,PP\n"
    assert complaint.startswith("rps: matches.txt, line 2: skipped as damaged")
    table = rps("tournament", "-", "--standings", stdin=output).stdout
    assert table.splitlines()[1].split()[:4] == ["Player", "2", "300", "0"]
    assert restarted(chip) == game_files() | LOGS


# `rps flash`, with the firmware in the folder that its first argument names.
FLASH_FROM = """
import pathlib, sys
from host_sim import cli
from host_sim.common import bundle
folder, files = pathlib.Path(sys.argv.pop(1)), bundle.firmware()
bundle.firmware = lambda: {name: (folder / name).read_bytes() for name in files}
cli.run()
"""


@pytest.mark.parametrize("slip", SLIPS.values(), ids=SLIPS)
def test_a_slip_that_only_the_pico_refuses_gets_its_file_and_line(tmp_path, slip):
    files, line = with_a_slip(bundle.firmware(), slip)
    old = game_files()
    chip, cable = plugged_in(old | {receipt.PATH: receipt.write(receipt.of(old))})
    status, output, told = cable.python("-c", FLASH_FROM, lay_out(tmp_path, files), "flash")
    assert (status, "Done" in output, told.count("\n")) == (1, False, 2)
    assert f"would fail on a Pico: {slip.file}, line {line}: " in told
    assert re.search(rf"does not start on the Pico: {slip.file}, line {line}: \w+Error", told)


@pytest.mark.parametrize(
    ("lesson", "cause"),
    [
        (b"print('hi')", r"rps/loop.py, line \d+: AttributeError"),
        (b"\nwhile True: pass", "time.py, line 2: it hangs"),
    ],
    ids=["ends", "endless"],
)
def test_a_lessons_files_that_hide_modules_are_named_and_left(lesson, cause):
    theirs = {"time.py": lesson, "hashlib.py": b"1 / 0", "math.py": b"1 / 0", "rps.py": b"1 / 0"}
    chip, cable = plugged_in(game_files() | theirs)
    status, output, told = cable.rps("flash")
    assert (status, "Done" in output) == (1, False)
    assert re.findall(r"the Pico's (\S+) hides", told) == ["hashlib.py", "time.py"]
    assert re.search(cause, told), told
    assert chip.files.items() >= theirs.items()
