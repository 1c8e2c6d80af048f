"""An emulated Pico, running stock MicroPython in chip time."""

import contextlib
import copy
import functools
import json
import os
import struct
import subprocess
import weakref
from pathlib import Path
from typing import NamedTuple

from littlefs import LittleFS, UserContext
from rp2040py.device.bootrom import BOOTROM_B1  # rp2040js comes with no boot ROM

from host_sim.common import bundle
from host_sim.pico import bytecode
from host_sim.testing import Player
from tests.chip.decoders import Register, Stick
from tests.rig import ATTRACT, board_file

UF2 = os.path.abspath(os.environ.get("MICROPYTHON_UF2", ""))
DISK_START, DISK_BLOCKS, BLOCK = 0xA0000, 352, 4096
FLASH_ADDRESS = 0x10000000
BUTTON, ON_BOARD_LED = 16, 25
_SEEN = ("pins", "levels", "wave", "edges", "stick", "register")


class Model(NamedTuple):
    """A kind of Pico."""

    chip: str
    variable: str  # that names its MicroPython
    disk: range  # of its flash, which ends with that


PICO = Model("rp2040", "MICROPYTHON_UF2", range(DISK_START, 0x200000))
PICO_W = Model("rp2040", "PICO_W_UF2", range(0x12C000, 0x200000))
PICO_2_W = Model("rp2350", "PICO2_W_UF2", range(0x180000, 0x400000))


def mount(disk=None, model=PICO):
    """Return the Pico's file system, opened on the PC: a copy of `disk`, or a new one."""
    blocks = len(disk or model.disk) // BLOCK
    context = UserContext(blocks * BLOCK)
    fs = LittleFS(context, mount=False, block_size=BLOCK, block_count=blocks, prog_size=256)
    if disk:
        context.buffer[:] = disk
    else:
        fs.format()
    fs.mount()
    return fs


def make_disk(files, full=False, model=PICO):
    fs = mount(model=model)
    for name, data in files.items():
        if "/" in name:
            fs.makedirs(name.rpartition("/")[0], exist_ok=True)
        with fs.open(name, "wb") as file:
            file.write(data)
    if full:
        with fs.open("filler", "wb") as file:
            file.write(bytes((DISK_BLOCKS - fs.used_block_count - 2) * BLOCK))
        while fs.used_block_count < DISK_BLOCKS:
            with fs.open(f"filler {fs.used_block_count}", "wb") as file:
                file.write(bytes(BLOCK))
    return bytes(fs.context.buffer)


def read_disk(disk):
    fs = mount(disk)
    files = {}
    for folder, _, names in fs.walk("/"):
        for name in names:
            path = f"{folder}/{name}".lstrip("/")
            with fs.open(path, "rb") as file:
                files[path] = file.read()
    return files


@functools.cache
def _firmware(source):
    return bundle.firmware() if source else bytecode.compiled(bundle.firmware())


def game_files(board="pico", source=False, **board_changes):
    """Return the firmware as `rps flash` sends it, and a board file, by their paths."""
    stock = bundle.board_path(board).read_bytes()
    changed = board_file(board, **board_changes) if board_changes else stock
    return _firmware(source) | {"board.json": changed}


class Chip(Player):
    """An emulated Pico that is wired as one of the boards.

    `wave` holds (ms, pin, level) for every change of a pin. `edges` holds (ms, levels) for every
    change of a light: the LEDs, the digit, and bit 25.
    """

    step_ms = 10
    each_ms = None  # a cable's work

    def __init__(self, disk=None, board="pico", uf2=UF2, model=PICO):
        self._node = subprocess.Popen(
            ["node", Path(__file__).with_name("chip.mjs"), model.chip],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        weakref.finalize(self, self._node.communicate, "")
        self.board, self.stick, self.register = board, Stick(), Register()
        self.model = model
        self.now_ms = self.pins = self.levels = 0
        self.wave, self.edges = [], []
        self.flash = bytearray(b"\xff" * model.disk.stop)
        self.writes = []  # each erasing and programming of the flash, as (offset, bytes)
        self.serial = bytearray()  # all that it has sent over USB
        self.order("power_up", BOOTROM_B1)
        self.drop(uf2)
        if disk:
            self._load(model.disk.start, disk)
        self.set_button(False)

    def order(self, *words):
        """Call one of the orders in chip.mjs, and catch up with what the chip has done."""
        print(json.dumps(words), file=self._node.stdin, flush=True)
        news = json.loads(self._node.stdout.readline())
        self.now_ms = news["now_ms"]
        self.serial += bytes(news["serial"])
        for change in news["wave"]:
            self._changed(*change)
        for offset, digits in news["writes"]:
            data = bytes.fromhex(digits)
            self.flash[offset : offset + len(data)] = data
            self.writes.append((offset, data))
        return news["result"]

    def drop(self, uf2):
        flash = self.flash.copy()
        for address, page in struct.iter_unpack("<12xI16x256s224x", Path(uf2).read_bytes()):
            at = (address - FLASH_ADDRESS) % len(flash)  # a Pico 2's first block wraps round
            flash[at : at + len(page)] = page
        self._load(0, flash)

    def _load(self, offset, data):
        self.flash[offset : offset + len(data)] = data
        self.order("load", offset, data.hex())

    @contextlib.contextmanager
    def trial(self):
        """Put the chip back as it was, apart from its flash, when this context ends."""
        self.order("mark")
        kept = {name: copy.copy(vars(self)[name]) for name in _SEEN}
        yield
        self.order("rewind")
        vars(self).update(kept)

    def _changed(self, ms, number, level):
        if level == self.pins >> number & 1:
            return
        self.pins ^= 1 << number
        self.wave.append((ms, number, level))
        if self.board == "pico-stick" and number < 8:
            self._light(ms, 0, 0xFF, self.stick.edge(ms, level) if number == 0 else None)
        elif self.board == "pico-595" and number < 8:
            self._light(ms, 8, 0xFF, self.register.edge(number, level))
        elif self.board == "pico-595" and number < 16:
            self._light(ms, number - 8, 1, level)
        elif number < 16 or number == ON_BOARD_LED:
            self._light(ms, number, 1, level)

    def _light(self, ms, shift, mask, value):
        if value is not None and value != self.levels >> shift & mask:
            self.levels = self.levels & ~(mask << shift) | value << shift
            self.edges.append((ms, self.levels))

    @property
    def leds(self):
        return self.levels & 0xFF

    @property
    def digit(self):
        return self.levels >> 8 & 0xFF

    @property
    def disk(self):
        return bytes(self.flash[self.model.disk.start :])

    @property
    def files(self):
        return read_disk(self.disk)

    def attracting(self):
        """Return whether attract's second frame shows. Its first is like one of an effect's."""
        return (self.leds, self.digit) == (ATTRACT[1], 0)

    def boot(self):
        self.until(lambda: self.leds == ATTRACT[0], 3000)
        return self

    def until(self, seen, within_ms=10_000):
        """Run until `seen()` is true of a picture whose pins have all been written."""
        return super().until(lambda: self._steady() and seen(), within_ms)

    def _steady(self):
        return not self.edges or self.now_ms - self.edges[-1][0] > 1

    def set_button(self, down):
        self.order("drive", "BOOTSEL" if self.board == "pico-bare" else BUTTON, not down)

    def run(self, ms):
        while self.each_ms and ms > 0:
            self.each_ms()
            self.order("run", min(ms, 1))
            ms -= 1
        self.order("run", ms)
