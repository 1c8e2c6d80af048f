"""An emulated Pico, running stock MicroPython in chip time."""

import os
from pathlib import Path

from littlefs import LittleFS, UserContext
from rp2040py.boards import build_rp2040
from rp2040py.device.bootrom import BOOTROM_B1
from rp2040py.device.load_flash import load_uf2
from rp2040py.execute_batch import execute_batch
from rp2040py.gpio_pin import GPIOPinState
from rp2040py.memory_map import FLASH_START_ADDRESS
from rp2040py.simulator import Simulator
from rp2040py.utils.logging import ConsoleLogger, LogLevel

from host_sim.testing import Player
from tests.chip.decoders import Register, Stick
from tests.rig import ROOT, board_file

UF2 = os.path.abspath(os.environ.get("MICROPYTHON_UF2", ""))
DISK_START, DISK_BLOCKS, BLOCK = 0xA0000, 352, 4096
BUTTON, ON_BOARD_LED = 16, 25


def mount(disk=None):
    """The Pico's file system, opened on the PC: a copy of `disk`, or a new one."""
    context = UserContext(DISK_BLOCKS * BLOCK)
    fs = LittleFS(context, mount=False, block_size=BLOCK, block_count=DISK_BLOCKS, prog_size=256)
    if disk:
        context.buffer[:] = disk
    else:
        fs.format()
    fs.mount()
    return fs


def make_disk(files, full=False):
    fs = mount()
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


def game_files(board="pico", **board_changes):
    """The firmware as it is in the checkout, and a board file."""
    sources = (ROOT / "firmware").rglob("*.py")
    files = {path.relative_to(ROOT / "firmware").as_posix(): path.read_bytes() for path in sources}
    stock = (ROOT / f"boards/{board}/board.json").read_bytes()
    return files | {"board.json": board_file(board, **board_changes) if board_changes else stock}


class Chip(Player):
    """Wired as one of the boards. `wave` holds (ms, pin, level) for every change of a pin, and
    `edges` (ms, levels) for every change of a light: the LEDs, the digit, and bit 25."""

    step_ms = 10

    def __init__(self, disk=None, board="pico", kind="pico", uf2=UF2):
        self.simulator = Simulator(rp2040=build_rp2040(kind))
        self.mcu = self.simulator.rp2040
        self.mcu.logger = ConsoleLogger(LogLevel.ERROR)
        self.mcu.load_bootrom(BOOTROM_B1)
        self.drop(uf2)
        if disk:
            self.mcu.flash[DISK_START : DISK_START + len(disk)] = disk
        self.mcu.core.pc = FLASH_START_ADDRESS
        self.board, self.stick, self.register = board, Stick(), Register()
        self.pins = self.levels = 0
        self.wave, self.edges = [], []
        for number in [*range(16), *[ON_BOARD_LED] * (kind == "pico")]:
            self.mcu.gpio[number].add_listener(lambda state, _, n=number: self._changed(n, state))
        self.set_button(False)

    def drop(self, uf2):
        load_uf2(Path(uf2), self.mcu)

    def _changed(self, number, state):
        level = int(state == GPIOPinState.HIGH)
        if level == self.pins >> number & 1:
            return
        self.pins ^= 1 << number
        self.wave.append((self.now_ms, number, level))
        if self.board == "pico-stick" and number < 8:
            self._light(0, 0xFF, self.stick.edge(self.now_ms, level) if number == 0 else None)
        elif self.board == "pico-595" and number < 8:
            self._light(8, 0xFF, self.register.edge(number, level))
        elif self.board == "pico-595" and number < 16:
            self._light(number - 8, 1, level)
        else:
            self._light(number, 1, level)

    def _light(self, shift, mask, value):
        if value is not None and value != self.levels >> shift & mask:
            self.levels = self.levels & ~(mask << shift) | value << shift
            self.edges.append((self.now_ms, self.levels))

    @property
    def now_ms(self):
        return self.simulator.clock.nanos / 1e6

    @property
    def leds(self):
        return self.levels & 0xFF

    @property
    def digit(self):
        return self.levels >> 8 & 0xFF

    @property
    def disk(self):
        return bytes(self.mcu.flash[DISK_START : DISK_START + DISK_BLOCKS * BLOCK])

    @property
    def files(self):
        return read_disk(self.disk)

    def boot(self):
        self.until(lambda: self.leds == 0xFF, 2000)
        return self

    def until(self, seen, within_ms=10_000):
        """A picture counts once its pins have all been written."""
        return super().until(lambda: self._steady() and seen(), within_ms)

    def _steady(self):
        return not self.edges or self.now_ms - self.edges[-1][0] > 1

    def set_button(self, down):
        self.mcu.gpio[BUTTON].set_input_value(not down)

    def run(self, ms):
        if not ms:
            return
        self.simulator.stopped = False
        self.simulator.clock.create_alarm(self.simulator.stop).schedule(ms * 1e6)
        while not self.simulator.stopped:
            execute_batch(self.simulator, 1)


def files_after_boot(disk):
    return Chip(disk).boot().files
