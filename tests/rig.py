"""Helpers that many tests share.

Tests take the game's look and pace from its source, or bring their own. So an edit fails only the
test in firmware/test_tables.py that pins it.
"""

import itertools
import json
import shutil
import zipfile
from pathlib import Path

from host_sim import testing
from host_sim.check import runner
from host_sim.common import bundle
from host_sim.screen import draw
from host_sim.sim.snapshot import view_of
from rps import effects, glyphs, modes, tunes

ROOT = Path(__file__).parent.parent

MODES = modes.NAMES
FIVE_MODES = ("match", "classic", "replay", "learner", "ladder")  # whose games the tests know
LETTERS = glyphs.LETTERS
NUMERALS = tuple(glyphs.DIGITS[:10])
POINT, PROMPT, ERROR, LADDER = glyphs.POINT, glyphs.DASH, glyphs.ERROR, glyphs.LADDER
D, Y, C = glyphs.SIDES
DRAWN, WON, LOST = effects.SIDES
ATTRACT = list(effects.ATTRACT[1])
ATTRACT_FRAMES = [(leds, 0, effects.ATTRACT[0]) for leds in ATTRACT]
OUR_KEYS = {"rounds": 20, "gap_ms": 600}  # of a board file
PINS = "This test pins {}. If you changed that on purpose, copy your change into the test."
TUNES = dict(zip(effects.SIDES, tunes.BY_OUTCOME, strict=True))  # by the LEDs that show meanwhile
BEATS = {("R", "S"), ("P", "R"), ("S", "P")}

ROCK = "def play(history, me):\n    return 'rock'\n"
READER = """
def mode(game):
    while True:
        game.say((yield from game.read_move()))
        game.show(0, 0)
        yield game.wait(2000)
"""


class Rig(testing.Rig):
    """The test kit's Rig, with OUR_KEYS in its board file unless the test has others."""

    def __init__(self, folder, *args, **keys):
        ours = {} if Path(folder, "board.json").exists() else OUR_KEYS
        super().__init__(folder, *args, **ours | keys)

    def shows(self, frames):
        """Let the time of those frames pass, and fail unless they are what showed."""
        assert self.watch(length_ms(frames)) == merged(frames)


class HastyRig(Rig):
    """A Rig that looks only every 20 ms, for tests that time nothing. Each look costs a change of
    folder."""

    step_ms = 20


def length_ms(frames):
    return sum(ms for *_, ms in frames)


def merged(frames):
    """Return frames as they are seen, with two alike in a row joined into one."""
    alike = itertools.groupby((frame for frame in frames if frame[2]), lambda frame: frame[:2])
    return [(*picture, length_ms(same)) for picture, same in alike]


def board_file(name="pico", **changes):
    keys = json.loads(bundle.board_path(name).read_text())
    return json.dumps(keys | OUR_KEYS | changes).encode()


def net(mine, theirs):
    """Return 1 for a win, 0 for a draw, and -1 for a loss."""
    return (mine - theirs + 1) % 3 - 1


def outcome_leds(cell):
    return DRAWN if cell[0] == cell[1] else WON if tuple(cell) in BEATS else LOST


def add_on(folder, name, source):
    """Write an add-on into the folder's addons/, and return its path."""
    path = Path(folder, "addons", f"{name}.py")
    path.parent.mkdir(exist_ok=True)
    path.write_text(source, encoding="utf-8")
    return path


def pitches(tune):
    return tuple(hz for hz, _ in tune if hz)


def lines_of(rows):
    return ["".join(text for text, _ in row).rstrip() for row in rows]


def screen_of(rig):
    """Return the simulator's screen, as a list of lines."""
    return lines_of(draw.rows_of(view_of(rig)))


def remarks_on(path, **limits):
    """Run a file's trial, and return its remarks in the order in which they are printed."""
    [report] = runner.reports([path], **limits)
    return report.in_order()


def lay_out(path, files):
    """Write those files into a folder, or into a zip if the path ends in .zip, and return the
    path."""
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in files.items():
                archive.writestr(name, text)
        return path
    for name, text in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return path


def verdicts(folder, source, **limits):
    """Check an add-on's source, and return each remark's line and cause, and whether it is
    fatal."""
    found = remarks_on(add_on(folder, "Ada", source), **limits)
    return [(remark.line, remark.cause, remark.fatal) for remark in found]


def edited(source, diff):
    """Return the source with a docs page's diff applied. Raises ValueError if that does not fit
    it."""
    lines = diff.splitlines(keepends=True)
    old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
    if source.count(old) != 1 or new in source:
        raise ValueError(f"this edit does not fit:\n{diff}")
    return source.replace(old, new)


def firmware_with(folder, module, change):
    """Copy the firmware with that change, and return the environment in which the copy runs."""
    shutil.copytree(ROOT / "firmware/rps", folder / "rps")
    path = folder / f"rps/{module}.py"
    path.write_text(change(path.read_text()))
    return {"PYTHONPATH": str(folder)}
