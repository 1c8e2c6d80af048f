import itertools

import pytest

from host_sim import cli
from host_sim.common import bundle
from host_sim.sim import parts, script
from host_sim.sim.mock import Clock, Gpio, PinError
from host_sim.sim.simulator import Simulator
from host_sim.sim.snapshot import view_of
from rps import scenes, tunes
from rps.button import HOLD_MS
from rps.parts import KINDS
from rps.tunes import SELF_TEST
from tests.rig import (
    FIVE_MODES,
    ROCK,
    ROOT,
    Rig,
    add_on,
    board_file,
    pitches,
    screen_of,
)

BACKWARDS = [7, 6, 5, 4, 3, 2, 1, 0]
STICK = {"part": "ws2812", "data": 0}
SHIFTED = {"part": "74hc595", "data": 17, "latch": 18, "clock": 19}
MIXES = {
    "pico-anode": {},
    "pico-stick": {},
    "pico-595": {},
    "freenove": {},
    "sunfounder": {},
    "pico": {
        "leds": {"part": "74hc595", "data": 0, "latch": 1, "clock": 2, "outputs": BACKWARDS},
        "segments": SHIFTED | {"outputs": [3, 1, 4, 0, 5, 2, 6, 7]},
        "common": "anode",
        "pressed": "high",
        "buzzer": 28,
    },
}


def pictures(rig, ms):
    """Let `ms` pass, and return what was seen and heard, with how long each lasted."""
    moments = [(rig.run(1), rig.leds, rig.digit, rig.note)[1:] for _ in range(ms)]
    return [(*seen, len(list(same))) for seen, same in itertools.groupby(moments)]


def frames(folder, mode, board, **keys):
    (folder / "matches.txt").write_text("A,B,RP,SP")
    rig = Rig(folder, board, addons=ROOT / "examples", mode=mode, rounds=2, **keys)
    seen = []
    for down_ms, up_ms in ((80, 2500), (80, 2500), (80, 100), (80, 6000), (HOLD_MS + 100, 500)):
        for down, ms in ((True, down_ms), (False, up_ms)):
            rig.set_button(down)
            seen += rig.watch(ms)
    return seen


@pytest.mark.parametrize("mode", ["match", "reaction"])
def test_every_mix_of_parts_shows_the_same_frames(tmp_path, mode):
    plain = frames(tmp_path, mode, "pico")
    assert len(plain) > 5
    assert [
        name for name, keys in MIXES.items() if frames(tmp_path, mode, name, **keys) != plain
    ] == []


@pytest.mark.parametrize(
    ("name", "key"), [(name, key) for name in KINDS for key in KINDS[name].FITS]
)
def test_each_kind_of_part_shows_what_plain_pins_do(tmp_path, name, key):
    part = {"part": name, "outputs": [3, 1, 4, 0, 5, 2, 6, 7]}
    part |= {pin: 17 + at for at, pin in enumerate(KINDS[name].PINS)}
    assert frames(tmp_path, "match", "pico", **{key: part}) == frames(tmp_path, "match", "pico")


@pytest.mark.parametrize(("keys", "bright"), [({}, 25), ({"brightness": 100}, 255)], ids=str)
def test_the_stick_is_green_for_the_player_and_red_for_the_board(tmp_path, keys, bright):
    rig = Rig(tmp_path, leds=STICK | keys)
    rig.run(1)
    rig.game.loop.show(0xFF, 0)
    assert rig.colours == [(0, bright, 0)] * 4 + [(bright, 0, 0)] * 4
    assert view_of(rig).green == 0x0F


def test_a_stick_with_its_colours_in_another_order(tmp_path):
    rig = Rig(tmp_path, leds=STICK | {"order": "RGB"})
    rig.run(1)
    rig.game.loop.show(0xFF, 0)
    assert rig.colours == [(0, 25, 0)] * 4 + [(25, 0, 0)] * 4
    usual = parts.Stick(rig.gpio, {"pins": [0], "outputs": range(8)})
    rig.game.loop.show(1, 0)
    assert usual.colours[0] == (25, 0, 0)


def test_outputs_says_which_output_drives_each_light(tmp_path):
    rig = Rig(
        tmp_path,
        leds=STICK | {"outputs": BACKWARDS},
        segments=SHIFTED | {"outputs": [3, 1, 4, 0, 5, 2, 6]},
    )
    plain = {"pins": [17, 18, 19], "outputs": range(8)}
    register, stick = (
        parts.ShiftRegister(rig.gpio, plain),
        parts.Stick(rig.gpio, plain | {"pins": [0]}),
    )
    rig.game.loop.show(0b00000011, 0b110)  # segments b and c
    assert (stick.levels, register.levels) == (0b11000000, 0b00010010)


@pytest.fixture
def heard(tmp_path, monkeypatch):
    """Return a board with tunes of the test's own, and a list that collects the notes that it
    plays."""
    ours = {
        "CLICK": ((100, 10),),
        "END": ((200, 50),),
        "BY_OUTCOME": [((hz, 50),) for hz in (300, 400, 500)],
    }
    for name, tune in ours.items():
        monkeypatch.setattr(tunes, name, tune)
    add_on(tmp_path, "rocky", ROCK)
    rig = Rig(tmp_path, "pico-stick", mode="rocky", rounds=3)
    notes, run = [], rig.run

    def listen(ms):
        for _ in range(ms):
            run(1)
            notes.append(rig.note)

    rig.run = listen
    return rig, lambda: [hz for hz, _ in itertools.groupby(notes) if hz]


def test_the_buzzer_has_a_click_for_each_tap_and_a_tune_for_each_ending(heard):
    rig, notes = heard
    rig.tap()
    for move in ("rock", "paper", "scissors"):
        rig.play(move)
    rig.until(rig.attracting)
    assert notes() == [100, 100, 300, 100, 100, 400, 100, 100, 100, 500, 200]


def test_a_tap_that_counts_for_nothing_makes_no_click(heard):
    rig, notes = heard
    rig.start()
    rig.tap(4)
    assert notes().count(100) == 1 + 3


def test_an_add_ons_tune_plays_to_time_shows_on_the_screen_and_stops_with_it(tmp_path):
    scene = "def mode(game):\n    game.sound({})\n    yield game.wait(500)"
    add_on(tmp_path, "hum", scene.format("[(440, 100), (0, 50), (880, 9000)]"))
    add_on(tmp_path, "squeal", scene.format("[(440, 100), (1, 50)]"))
    rig = Rig(tmp_path, "pico-stick", mode="hum")
    rig.tap()
    rig.until(lambda: rig.note == 440)
    assert "A4 440 Hz" in "".join(screen_of(rig))
    assert [picture[2:] for picture in pictures(rig, 510)] == [
        (440, 99),
        (0, 50),
        (880, 350),
        (0, 11),
    ]
    rig.pick_mode(1)
    rig.press(80, 1000)
    assert "squeal.py, line 2: ValueError: a note is" in rig.failures()[0]


def test_the_self_test_covers_each_part(tmp_path):
    rig = Rig(tmp_path, "pico-stick", pressed=True, segments=SHIFTED)
    seen = pictures(rig, 16 * scenes.SELF_TEST_MS)
    for column in range(2):
        assert {picture[column] for picture in seen} >= {1 << bit for bit in range(8)}
    assert {note for _, _, note, _ in seen} - {0} == set(pitches(SELF_TEST))


TIMING = (300, 900, 700, 550)


@pytest.mark.parametrize(
    ("misuse", "cause"),
    [
        (
            lambda machine, pin: machine.bitstream(pin, 0, (800, 1700, 1600, 900), bytes(24)),
            "pulses",
        ),
        (lambda machine, pin: machine.bitstream(pin, 0, (400, *TIMING[1:]), bytes(24)), "pulses"),
        (lambda machine, pin: machine.bitstream(pin, 0, TIMING, bytes(23)), "3 bytes"),
        (lambda machine, pin: [machine.bitstream(pin, 0, TIMING, bytes(24)) for _ in "12"], "rest"),
        (lambda machine, pin: (pin(1), machine.bitstream(pin, 0, TIMING, bytes(24))), "rest low"),
        (lambda machine, pin: machine.PWM(pin, freq=5, duty_u16=0), "can't make 5 Hz"),
        (lambda machine, pin: machine.PWM(pin, freq=440, duty_u16=65535), "held high"),
        (lambda machine, pin: machine.Pin(3, machine.Pin.OUT, value=1), "floats"),
    ],
)
def test_a_model_refuses_what_its_part_would(misuse, cause):
    gpio = Gpio(Clock())
    parts.Stick(gpio, {"pins": [0], "outputs": range(8)})
    parts.ShiftRegister(gpio, {"pins": [1, 2, 3], "outputs": range(8)})
    with pytest.raises(PinError, match=cause):
        misuse(parts.Machine(gpio), gpio(0, gpio.OUT, value=0))


def test_a_shift_register_shows_nothing_until_the_latch_rises_and_the_first_bit_ends_at_q7():
    gpio = Gpio(Clock())
    register = parts.ShiftRegister(gpio, {"pins": [0, 1, 2], "outputs": range(8)})
    data, latch, clock = (gpio(number, gpio.OUT, value=0) for number in range(3))
    at_power_up = register.levels
    for bit in (1, 0, 0, 0, 0, 0, 0, 0):
        data(bit), clock(1), clock(1), clock(0)
    assert register.levels == at_power_up != 0
    latch(1)
    assert register.levels == 0b10000000


@pytest.mark.parametrize("mode", FIVE_MODES)
@pytest.mark.parametrize(
    "less", [{"leds": None}, {"segments": None}, {"leds": None, "segments": None}], ids=str
)
def test_every_mode_plays_the_same_on_a_board_with_less(capsys, tmp_path, mode, less):
    def played(**keys):
        (tmp_path / "board.json").write_bytes(board_file(rounds=2, **keys))
        (tmp_path / "matches.txt").write_text("A,B,RP,SP\n")
        cli.main(["--flash", str(tmp_path), "--mode", mode, "--seed", "1", "--script", script])
        return capsys.readouterr().out

    script = "tap up:30000" if mode in ("classic", "replay") else "tap p up:9000 hold"
    assert "Round 1" in (told := played(**less, button="BOOTSEL")) and told == played()


def test_a_bare_board_touches_no_pin_and_its_self_test_can_be_watched(tmp_path):
    rig = Rig(tmp_path, "pico-bare", pressed=True)
    rig.set_button(False)
    assert [frame[:2] for frame in rig.watch(16 * scenes.SELF_TEST_MS)] == [
        *[(1 << bit, 0) for bit in range(8)],
        *[(0, 1 << bit) for bit in range(8)],
    ]
    rig.until(rig.attracting)
    rig.start()
    assert (rig.play("paper")[0], rig.gpio.pins) == ("P", {})


def test_the_game_keeps_the_house_rules_of_the_mock_pins(tmp_path):
    """The mock pins are stricter than the chip: each output needs a first level, say.

    For a pin of your own, keep the rule that the failure names, or set the pin up in main.py.
    """
    for board in bundle.shipped_boards():
        sim = Simulator(bundle.load_board(board), str(tmp_path))
        for down, ms in script.play(script.parse("tap r up:4000 hold"), sim):
            sim.set_button(down)
            sim.run(ms)
        assert len(sim.game.bout.match.rounds) == 1
