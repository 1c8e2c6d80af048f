"""What the manual promises, written out again so that the firmware can't mark its own work."""

import json
from pathlib import Path

from host_sim import bundle

ROOT = Path(__file__).parent.parent

LETTERS = (0x50, 0x73, 0x6D)
NUMERALS = (0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F)
POINT, PROMPT, ERROR, LADDER = 0x80, 0x40, 0x79, 0x38
Y, C, D = 0x6E, 0x39, 0x5E
WON, LOST, DRAWN = 0x0F, 0xF0, 0x18
SPLIT = [0xFF, 0xE7, 0xC3, 0x81, 0x00, 0x81, 0xC3, 0xE7]
RUN = [1, 2, 4, 8, 16, 32, 64, 128, 64, 32, 16, 8, 4, 2, 1]
EFFECTS = (RUN, [0xFF, 0x00] * 4, [0x55, 0xAA] * 3)
BEATS = {("R", "S"), ("P", "R"), ("S", "P")}


def board_file(name="pico", **changes):
    return json.dumps(json.loads(bundle.board_path(name).read_text()) | changes).encode()


def net(mine, theirs):
    """1 for a win, 0 for a draw, -1 for a loss."""
    return (mine - theirs + 1) % 3 - 1


def outcome_leds(cell):
    return DRAWN if cell[0] == cell[1] else WON if tuple(cell) in BEATS else LOST


def add_on(folder, name, source):
    path = Path(folder, "addons", f"{name}.py")
    path.parent.mkdir(exist_ok=True)
    path.write_text(source, encoding="utf-8")
    return path
