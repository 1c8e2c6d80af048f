"""`rps uf2`, on made-up firmware. tests/chip boots an image made from the real one."""

import re
import struct
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from host_sim import cli
from host_sim.common import bundle
from host_sim.pico import bytecode, receipt, uf2
from tests.pico.made_up import FLASH, RP2040, RP2350, TOP, firmware
from tests.rig import MODES, ROCK, ROOT, board_file, lay_out

littlefs = pytest.importorskip("littlefs", reason="rps uf2 needs littlefs-python")
LittleFS, UserContext = littlefs.LittleFS, littlefs.UserContext

pytestmark = pytest.mark.usefixtures("compiled_once", "tried_here")

APART = (
    b"UF2\nWQ]\x9e"
    + struct.pack("<6I476s", 0xA000, 0x10FFFF00, 256, 0, 2, 0xE48BFF57, b"\xef" * 256)
    + b"0o\xb1\n"
)


@pytest.mark.parametrize(
    ("board", "disk", "version", "flags", "packed"),
    [
        ("pico", 0xA0000, "v1.25.0", [], bytecode.compiled),
        ("pico_w", 0x12C000, "v1.29.1", [], bytecode.compiled),
        ("pico", 0xA0000, "v1.25.0", ["--source"], dict),
        ("pico", 0xA0000, "v2.0.0", [], dict),
    ],
)
def test_the_image_holds_the_firmware_and_the_game_in_whole_sectors(
    rps, tmp_path, board, disk, version, flags, packed
):
    stock = firmware(board, disk, version=version)
    (tmp_path / "mp.uf2").write_bytes(stock)
    done = rps("uf2", "mp.uf2", "--board", "pico-anode", *flags)
    assert done.returncode == 0
    assert "wired as the board pico-anode" in done.stdout
    assert re.search("replaces all files.* add-ons and board file.*'rps pull' first", done.stderr)

    blocks = list(struct.iter_unpack("<8I256s224x", (tmp_path / "pico-rps.uf2").read_bytes()))
    assert [block[3] - FLASH for block in blocks] == [*range(0, 4096, 256), *range(disk, TOP, 256)]
    assert [block[5:8] for block in blocks] == [
        (n, len(blocks), RP2040) for n in range(len(blocks))
    ]
    assert [b[8] for b in blocks[:5]] == [b for (b,) in struct.iter_unpack("32x256s224x", stock)]
    context = UserContext(TOP - disk)
    context.buffer[:] = b"".join(block[8] for block in blocks[16:])
    fs = LittleFS(context, block_size=4096, block_count=(TOP - disk) // 4096, prog_size=256)
    files = packed(bundle.pico_files("pico-anode", {}))
    for path, data in (files | {receipt.PATH: receipt.write(receipt.of(files))}).items():
        with fs.open(path, "rb") as file:
            assert file.read() == data
        # A block of its own keeps its folder's small, and so each import quick.
        assert any(context.buffer.startswith(data[:99], at) for at in range(0, TOP - disk, 4096)), (
            path
        )


@pytest.mark.parametrize(("board", "disk"), [("pico2", 0x100000), ("pico2_w", 0x180000)])
def test_a_pico_2s_image_is_its_block_apart_and_then_one_run_over_all_the_flash(
    rps, tmp_path, board, disk
):
    (tmp_path / "mp.uf2").write_bytes(APART + firmware(board, disk, family=RP2350))
    assert "for a Pico 2" in rps("uf2", "mp.uf2", "--addons", ROOT / "examples").stdout
    image = (tmp_path / "pico-rps.uf2").read_bytes()
    assert image[:512] == APART
    blocks = list(struct.iter_unpack("<8I256s224x", image[512:]))
    assert [block[2:8] for block in blocks] == [
        (0x2000, FLASH + 256 * n, 256, n, 16384, RP2350) for n in range(16384)
    ]
    context = UserContext(2 * TOP - disk)
    context.buffer[:] = b"".join(block[8] for block in blocks[disk // 256 :])
    fs = LittleFS(context, block_size=4096, block_count=(2 * TOP - disk) // 4096, prog_size=256)
    assert {"grudge.py", "reaction.py"} < set(fs.listdir("addons"))
    assert "holds files already" in rps("uf2", "pico-rps.uf2", "-o", "again.uf2").stderr


def test_a_board_file_whose_mode_is_not_in_the_image_is_refused(refused, tmp_path):
    (tmp_path / "mp.uf2").write_bytes(firmware())
    (tmp_path / "b.json").write_bytes(board_file(mode="ripple"))
    told = refused("uf2", "mp.uf2", "--board", "b.json", "--addons", ROOT / "examples")
    assert f'mode "ripple" is none of {", ".join(MODES)}, grudge, ' in told


WRONG = {
    "not a UF2 file": b"<html>Not found</html>",
    "cut off": firmware()[:-700],
    "damaged": firmware()[:1020] + bytes(4) + firmware()[1024:],
    "the RP2350's Arm cores": APART + firmware("pico2", family=0xE48BFF5A),
    "cut off: download": APART,
    "another chip": firmware(family=0x68ED2B88),
    "not MicroPython": firmware(program="CircuitPython"),
    "the board 'feather'": firmware("feather"),
    "v1.24.1: the game needs 1.25 or later": firmware(version="v1.24.1"),
    "not where a stock one's is": firmware(disk=TOP),
}


@pytest.mark.parametrize("cause", WRONG)
def test_any_other_file_is_refused(refused, tmp_path, cause):
    (tmp_path / "mp.uf2").write_bytes(WRONG[cause])
    assert cause in refused("uf2", "mp.uf2")
    assert not (tmp_path / "pico-rps.uf2").exists()


def test_the_input_is_never_overwritten_and_an_image_is_no_input(rps, refused, tmp_path):
    (tmp_path / "mp.uf2").write_bytes(firmware())
    assert "name another" in refused("uf2", "mp.uf2", "-o", "./mp.uf2")
    (tmp_path / "b.json").write_bytes(board_file())
    assert "name another" in refused("uf2", "mp.uf2", "--board", "b.json", "-o", "b.json")
    assert rps("uf2", "mp.uf2").returncode == 0
    assert "holds files already" in refused("uf2", "pico-rps.uf2", "-o", "again.uf2")


@given(st.integers(0, 5 * 128 - 1), st.integers(0, 2**32 - 1) | st.integers(FLASH, FLASH + TOP))
def test_a_damaged_word_is_refused_or_harmless(place, word):
    data = bytearray(firmware())
    struct.pack_into("<I", data, 4 * place, word)
    try:
        info = uf2.describe(uf2.read(bytes(data)))
    except uf2.Uf2Error as error:
        assert place % 128 not in range(8, 127), error
    else:
        assert info.board == "pico" or place >= 128


def test_without_littlefs_it_says_what_to_install(tmp_path, monkeypatch, capsys):
    (tmp_path / "mp.uf2").write_bytes(firmware())
    monkeypatch.setitem(sys.modules, "littlefs", None)
    assert cli.main(["uf2", str(tmp_path / "mp.uf2"), "-o", str(tmp_path / "out")]) == 1
    assert "pip install littlefs-python" in capsys.readouterr().err


def test_it_names_its_add_ons_and_what_is_wrong_with_them(rps, tmp_path):
    forgetful = "def mode(game):\n    game.spell('Hi')\n    yield game.wait(1)"
    lay_out(tmp_path, {"mp.uf2": firmware(), "addons/Ada.py": ROCK, "addons/Bo.py": forgetful})
    done = rps("uf2", "mp.uf2", "--addons", "addons")
    assert "with the add-ons Ada, Bo." in done.stdout
    assert "Bo.py, line 2: game.spell(...) does nothing without 'yield from'" in done.stderr
