"""The firmware's figures, in the emulated chip's own time."""

import math
import os
import random
from itertools import pairwise

import pytest

from host_sim.pico import startup
from rps.log import FULL_BYTES
from tests.chip.cable import Cable, plugged_in
from tests.chip.emulator import UF2, Chip, game_files, make_disk
from tests.chip.watching import end, watching
from tests.rig import LETTERS, MODES, NUMERALS, POINT, C, D, Y, add_on, board_file

pytestmark = pytest.mark.skipif(
    not os.environ.get("MICROPYTHON_UF2"), reason="set MICROPYTHON_UF2, as for make test-chip"
)
BOARDS = pytest.mark.parametrize("board", ["pico", "pico-stick", "pico-595"])
GAMES = pytest.mark.parametrize(
    ("board", "mode"),
    [("pico", "learner"), ("pico-stick", "learner"), ("pico-595", "match")],
)

# MicroPython runs boot.py before main.py. This one answers a pulse on GP17 with the bytes
# allocated, and one on GP18 with the bytes in use, in a spare register. It allocates nothing.
SCRATCH = 0x4005800C
PROBE = f"""
import gc, machine
def measure(pin, register={SCRATCH}):
    if pin is pins[1]:
        gc.collect()
    machine.mem32[register] = gc.mem_alloc()
pins = [machine.Pin(number, machine.Pin.IN) for number in (17, 18)]
for pin in pins:
    pin.irq(measure, machine.Pin.IRQ_RISING)
"""
HURRY = 10
FAST_CLOCK = f"""
import sys, time as real
class fast:
    ticks_ms = lambda: real.ticks_ms() * {HURRY}
    ticks_add, ticks_diff = real.ticks_add, real.ticks_diff
    sleep_ms, sleep_us = real.sleep_ms, real.sleep_us
sys.modules["time"] = fast
"""


class HurriedChip(Chip):
    """A chip whose game's clock runs fast, so that ten whole matches take only minutes to
    emulate."""

    step_ms = HURRY

    def run(self, ms):
        super().run(ms / HURRY)


def heap(chip, collected):
    chip.order("poke", SCRATCH, 0)
    for level in (True, False):
        chip.order("drive", 18 if collected else 17, level)
        chip.until(lambda: chip.order("peek", SCRATCH))
    return chip.order("peek", SCRATCH)


def pictures(chip, since_ms):
    """Return each picture shown, as when its first pin changed, when its last did, and its
    levels."""
    shown = []
    for ms, levels in chip.edges:
        first_ms = shown.pop()[0] if shown and ms - shown[-1][1] < 1 else ms
        shown.append((first_ms, ms, levels))
    return [picture for picture in shown if picture[0] >= since_ms]


def latency_ms(chip, answer):
    """Press the button, time the whole of its answer, and go back to before the press."""
    with chip.trial():
        pressed_ms = chip.now_ms
        chip.set_button(True)
        chip.run(20)
        lit_ms = next((ms for ms, now in chip.edges if ms > pressed_ms and now == answer), 1e9)
    return lit_ms - pressed_ms


def worst_latency_ms(chip, answer, span_ms):
    luck = random.Random(1)
    times = []
    for _ in range(100):
        times.append(latency_ms(chip, answer))
        chip.run(luck.uniform(0, span_ms / 50))
    return max(times)


def lateness_ms(shown, step_ms):
    """Return how late each picture was complete, if they were due on a grid of whole
    milliseconds."""
    offsets = [(first - shown[0][0], first, last) for first, last, _ in shown]
    dues = [(round(offset / step_ms) * step_ms, first, last) for offset, first, last in offsets]
    start = math.floor(min(first - due for due, first, _ in dues))
    return [last - start - due for due, _, last in dues]


def first_frame_ms(chip):
    return round(chip.boot().edges[-1][0])


@BOARDS
def test_power_up(report, rps, tmp_path, board):
    """Times each way of putting the files there, since most of the time goes on finding them."""
    for number in range(10):
        add_on(tmp_path, f"e{number}", "EFFECT = (100, (1, 2))")
    flags = ["--board", tmp_path / "b.json", "--addons", tmp_path / "addons"]

    def from_an_image(mode, *more):
        (tmp_path / "b.json").write_bytes(b"// mine\n" + board_file(board, mode=mode))
        assert rps("uf2", UF2, *flags, *more).returncode == 0
        return first_frame_ms(Chip(None, board, tmp_path / "pico-rps.uf2"))

    image_ms = max(map(from_an_image, MODES))
    source_ms = from_an_image("ladder", "--source")
    chip = Chip(board=board)
    cable = Cable(chip)
    chip.run(600)
    assert cable.rps("flash", *flags)[0] == 0
    flashed_ms = first_frame_ms(Chip(chip.disk, board))
    report(
        f"{board}, power-up to first frame: {image_ms} ms from rps uf2, in the slowest mode; "
        f"{flashed_ms} ms from rps flash; {source_ms} ms from rps uf2 --source"
    )
    assert image_ms <= 500 and flashed_ms <= 1000


@pytest.mark.parametrize("source", [False, True], ids=["bytecode", "source"])
def test_the_wait_to_see_the_game_start(report, source):
    chip = Chip(make_disk(game_files(source=source) | {"probe.py": startup.PROBE.encode()}))
    cable = Cable(chip)
    chip.boot()
    cable.send(b"\x03\r\x01\x04")  # a restart into the raw REPL, where nothing is imported yet
    chip.run(500)
    began_ms = chip.now_ms
    cable.send(b"import probe\x04")
    chip.until(lambda: cable.heard.endswith(b"OK\x04\x04>"))
    report(f"rps flash waits {chip.now_ms - began_ms:.0f} ms to see the game start ({source=})")
    assert chip.now_ms - began_ms <= (2200 if source else 1000)


@BOARDS
def test_attract(report, board):
    chip = Chip(make_disk(game_files(board)), board).boot()
    chip.run(20 * 960)
    late = lateness_ms(pictures(chip, 0), 120)
    drift = sum(late[-40:]) / 40 - sum(late[:40]) / 40
    worst = worst_latency_ms(chip, NUMERALS[1] << 8, 1920)
    report(
        f"{board}, {len(late)} frames: at worst {max(late):.2f} ms late; drift {drift:+.2f} ms\n"
        f"press to light in attract, worst of 100: {worst:.2f} ms"
    )
    assert max(late) <= 2 and abs(drift) < 0.5
    assert worst <= 4.5  # a press may have to wait for a frame that is being sent


def test_while_it_is_watched(report):
    chip, cable = plugged_in(game_files(rounds=99))
    luck, times = random.Random(1), []

    def press(answer):
        chip.run(luck.uniform(0, 250))
        pressed_ms = chip.now_ms
        chip.press(30, 40)
        times.append(
            next(ms for ms, now in chip.edges if ms > pressed_ms and answer(now)) - pressed_ms
        )

    with watching(cable) as program:
        chip.run(3000)
        press(lambda levels: levels == NUMERALS[1] << 8)
        for _ in range(33):
            chip.until(chip.prompting)
            for move in range(3):
                press(
                    lambda levels, move=move: (
                        levels == (LETTERS[move] | POINT) << 8 | 2 ** (move + 1) - 1
                    )
                )
        end(chip, program)
    report(f"press to light while it is watched, worst of {len(times)}: {max(times):.2f} ms")
    assert max(times) <= 5


@GAMES
def test_timing_in_a_match(report, board, mode):
    chip = Chip(make_disk(game_files(board, rounds=3, mode=mode)), board).boot()
    chip.until(chip.attracting)
    chip.start()
    one_tap = (LETTERS[0] | POINT) << 8 | 1
    at_prompt = worst_latency_ms(chip, one_tap, 1000)
    chip.play(0)
    chip.run(pictures(chip, 0)[-1][0] + 501 - chip.now_ms)
    in_reveal = worst_latency_ms(chip, one_tap, 2000)

    late = []
    for move in (1, 2):  # every length of frame is a multiple of 5 ms
        chip.until(chip.prompting)
        chip.tap(move + 1)
        began_ms = chip.now_ms
        chip.until(chip.revealing)
        late += lateness_ms(pictures(chip, began_ms), 5)
        revealed_ms = chip.now_ms
        chip.run(2900 if move == 1 else 6000)  # the standing, and at the last the ending too
        late += lateness_ms(pictures(chip, revealed_ms), 5)
    report(
        f"{board}, {mode}, press to light, worst of 100: {at_prompt:.2f} ms at the prompt, "
        f"{in_reveal:.2f} ms in the reveal; {len(late)} frames at worst {max(late):.2f} ms late"
    )
    assert max(at_prompt, in_reveal) <= 4
    assert max(late) <= 2


@BOARDS
def test_waiting_allocates_nothing(report, board):
    rocky = {"addons/rocky.py": b"def play(history, me): return 'rock'"}
    files = game_files(board, mode="rocky", rounds=3) | rocky | {"boot.py": PROBE.encode()}
    chip = Chip(make_disk(files), board).boot()
    chip.until(chip.attracting)

    def allocated(ms):
        before = heap(chip, False)
        chip.run(ms)
        return heap(chip, False) - before

    attract = allocated(3 * 960)
    chip.start()
    chip.play(1)  # so that the prompt has a lead to blink, as well as a countdown
    chip.until(chip.prompting)
    prompt = allocated(3000)
    chip.tap()
    playing = allocated(1000)
    report(
        f"{board}, bytes allocated: {attract} in three attract loops, {prompt} in 3 s at the "
        f"prompt (and {playing} as an effect starts, which shows that the probe works)"
    )
    assert (attract, prompt) == (0, 0) and playing > 0


@GAMES
def test_heap_over_ten_matches(report, board, mode):
    luck = random.Random(1)
    chip = HurriedChip(
        make_disk(
            game_files(board, mode=mode, rounds=5) | {"boot.py": (PROBE + FAST_CLOCK).encode()}
        ),
        board,
    )
    chip.until(chip.attracting, 1500 * HURRY)
    matches = 11 if board == "pico" else 2
    used = []
    for _ in range(matches):
        chip.tap()
        chip.until(chip.prompting, 2500 * HURRY)  # loading the learner is not hurried
        for number in range(1, 6):
            if number == 5:
                chip.until(chip.prompting)
                used.append(heap(chip, True))
            chip.play(luck.randrange(3))
            chip.run(700)
        chip.until(lambda: chip.digit in (Y, C, D))
        chip.hold()
        chip.until(chip.attracting)
    assert [line.count(b",") for line in chip.files["matches.txt"].split()] == [6] * matches
    report(f"{board}, {mode}, bytes of heap in use in the last round of 5, match by match: {used}")
    assert max(used) <= 90_000
    assert used[-1] <= used[1]  # after ten matches, and after one


TABLE = b"Player,Table" + b",RR" * 20 + b"\n"
LEARNER = b"Player,Learner" + b",RP,SP,PP,SR,RS" * 4 + b"\n"
LINES = FULL_BYTES // len(TABLE)
LOGS = {
    "its own matches": (LEARNER * LINES, LEARNER * LINES),
    "its own at the very start": (LEARNER * 5 + TABLE * LINES, TABLE * LINES),
    "100 single rounds spread through": [(b"Player,Learner,RP\n" + TABLE * (LINES // 50)) * 50] * 2,
}


@pytest.mark.parametrize("log", LOGS)
def test_the_learners_first_prompt_with_a_full_log(report, log):
    logs = dict(zip(("matches.old.txt", "matches.txt"), LOGS[log], strict=True))
    chip = Chip(make_disk(game_files(mode="learner") | logs)).boot()
    chip.until(chip.attracting)
    chip.press(80)
    waited_ms = chip.until(chip.prompting)
    report(f"tap to the learner's first prompt, two full logs with {log}: {waited_ms} ms")
    assert waited_ms <= 2000


# In place of the game: GP0 is high while the learner thinks, and GP1 rises at the end.
THINKER = f"""
import gc, machine
from rps.dice import Dice
from rps.opponents.learner import Learner
busy, done = [machine.Pin(number, machine.Pin.OUT) for number in (0, 1)]
dice = Dice(1)
def play(learner, rounds, sides):
    mine = learner.choose()
    for _ in range(rounds):
        theirs = min(dice.roll(sides), 2)
        gc.collect()  # as the game does at each reveal
        busy(1)
        learner.observe(mine, theirs)
        mine = learner.choose()
        busy(0)
def in_use():
    gc.collect()
    return gc.mem_alloc()
warm_up = Learner(1)
play(warm_up, 1, 3)
before = in_use()
learner = Learner(1)
play(learner, 450, 3)  # at random
play(learner, 150, 30)  # nearly all scissors, which makes for long echoes
machine.mem32[{SCRATCH}] = in_use() - before
done(1)
"""


def test_the_learners_time_and_state(report):
    chip = Chip(make_disk(game_files() | {"main.py": THINKER.encode()}))
    chip.until(lambda: chip.leds & 2, 60_000)
    times = [end - start for (start, levels), (end, _) in pairwise(chip.edges) if levels == 1]
    state = chip.order("peek", SCRATCH)
    report(
        f"the learner, worst of {len(times)} rounds: {max(times):.1f} ms to learn and pick; "
        f"{state} bytes of state"
    )
    assert max(times) <= 30 and state <= 8192
