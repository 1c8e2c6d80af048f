import pytest

from host_sim import cli
from host_sim.addons.machine import DRIVES, LENDS, NAMES, PULSES, READS
from host_sim.check import pins
from host_sim.check.report import PinUse
from host_sim.common import bundle
from host_sim.pico import link
from tests.check.samples import play
from tests.pico.made_up import firmware
from tests.pico.memory import MemoryPico
from tests.rig import ROCK, add_on, board_file, lay_out

TOP = "from machine import PWM, Pin, RTC\n"
SHORT = "Ada.py, line 2: it drives GP16, the button's pin, so a press would short it"


@pytest.mark.parametrize(
    ("board", "pin", "use", "fatal", "cause"),
    [
        ("pico", 16, DRIVES, True, "a press would short it"),
        ("pico", 16, PULSES, True, "a press would short it"),
        ("pico", 16, LENDS, True, "a press would short it"),
        ("pico", 16, NAMES, True, "a press would short it"),
        ("pico", 16, READS, False, "it would upset the board's button"),
        ("pico", 9, DRIVES, False, "it would upset the board's digit"),
        ("pico-stick", 17, PULSES, False, "it would also sound the buzzer"),
        ("pico-stick", 1, PULSES, False, "it would upset the board's buzzer"),
        ("pico-stick", 17, DRIVES, None, ""),
        ("pico-stick", 18, PULSES, None, ""),
        ("pico-bare", 16, DRIVES, None, ""),
    ],
)
def test_a_pin_is_held_against_the_boards(board, pin, use, fatal, cause):
    uses = [PinUse(pin, NAMES, 1), PinUse(pin, use, 1)]
    told = [(one.fatal, cause in one.cause) for one in pins.clashes(uses, bundle.load_board(board))]
    assert told == ([] if fatal is None else [(fatal, True)])


def test_the_pin_beside_the_buzzers_shares_its_frequency():
    board = bundle.load_board("pico")
    board.buzzer = 20
    [remark] = pins.clashes([PinUse(21, PULSES, 1)], board)
    assert "it would detune the buzzer" in remark.cause


@pytest.mark.parametrize(
    "line",
    [
        "pins = [Pin(n, Pin.OUT) for n in (16, 17)]",
        "Pin(16).init(Pin.OUT)",
        "RTC(); Pin(16, mode=Pin.OUT)",  # which the trial stops short of
        "RTC(); PWM(Pin(16))",
    ],
)
@pytest.mark.usefixtures("tried_here")
def test_the_check_fails_a_short_only_if_it_knows_the_board(tmp_path, capsys, line):
    path = str(add_on(tmp_path, "Ada", play("return 'rock'", TOP + line)))
    assert cli.main(["check", path, "--board", "pico"]) == 1
    assert SHORT in capsys.readouterr().out.splitlines()[-1]
    assert cli.main(["check", path]) == 0


MISHAPS = {
    "an older Notepad's accent": b"Pin(16, Pin.OUT, value=1)  # Jos\xe9",
    "a name that only a Pico reads": "\u270a = Pin(16, Pin.OUT)".encode(),
    "a line that only a Pico reads": b"Pin(16, Pin.OUT)\nn = 007",
    "a crash": b"Pin(8 + 8, Pin.OUT); import os; os.abort()",
    "a crash before it": b"import os; os.abort(); Pin(16, Pin.OUT)",
    "a part that only a Pico has": b"import rp2; rp2.PIO(0); KEY = const(16); Pin(KEY, Pin.OUT)",
    "a try": b"try: import rp2; rp2.PIO(0); Pin(16, Pin.OUT)\nexcept OSError: pass",
}


@pytest.mark.parametrize("line", MISHAPS.values(), ids=MISHAPS)
def test_the_guard_holds_whatever_goes_wrong_in_the_trial(rps, tmp_path, line):
    files = {"Ada.py": TOP.encode() + line + b"\n" + ROCK.encode(), "mp.uf2": firmware()}
    lay_out(tmp_path, files)
    done = rps("uf2", "mp.uf2", "--addons", "Ada.py")
    assert (done.returncode, SHORT in done.stderr.splitlines()[-1]) == (1, True), done.stderr
    assert not (tmp_path / "pico-rps.uf2").exists()


RING = """import rp2
from machine import Pin
@rp2.asm_pio(sideset_init=rp2.PIO.OUT_LOW)
def bits():
    nop().side(1)
class Ring:
    def __init__(self, count, pin):
        rp2.StateMachine(0, bits, sideset_base=Pin(pin)).active(1)
"""
LENT = {
    "a ring": "from neopixel import NeoPixel; NeoPixel(Pin(16), 8)",
    "a UART": "from machine import UART; UART(0, 9600, tx=Pin(16))",
    "by its number": "from machine import UART; UART(0, 9600, tx=16)",
    "an input": "import dht; key = Pin(16, Pin.IN, Pin.PULL_UP); dht.DHT11(key)",
    "a number for a driver in lib": "from ring import Ring; Ring(8, 16)",
    "another part of the chip": "Pin(4 * 4, 3, alt=2)",
    "after what only a Pico has": "import machine; machine.freq(125_000_000); "
    "[Pin(n, Pin.OUT) for n in range(16, 19)]",
    "where no trial gets": "Pin(16, Pin.IN); import rp2; bool(rp2.bootsel_button()); id(Pin(16))",
}


@pytest.fixture
def packed(rps, tmp_path, tried_here, compiled_once):
    pytest.importorskip("littlefs", reason="rps uf2 needs littlefs-python")

    def pack(line):
        files = {"Ada.py": f"{TOP}{line}\n{ROCK}", "lib/ring.py": RING, "mp.uf2": firmware()}
        lay_out(tmp_path, files)
        return rps("uf2", "mp.uf2", "--addons", "Ada.py")

    return pack


@pytest.mark.parametrize("line", LENT.values(), ids=LENT)
def test_the_buttons_pin_is_lent_to_no_driver(packed, line):
    done = packed(line)
    last = done.stderr.splitlines()[-1]
    assert (done.returncode, "line 2: " in last, "would short it" in last) == (1, True, True), last


@pytest.mark.parametrize("line", ["Pin(16, Pin.IN, Pin.PULL_UP)", "Pin(16).init(Pin.IN)"])
def test_the_buttons_pin_may_be_an_input(packed, line):
    done = packed(line)
    assert (done.returncode, "it would upset the board's button" in done.stderr) == (0, True)


def test_a_trial_that_was_cut_short_is_told(packed, rps):
    done = packed("from ring import Ring; Ring(16, 22); 1 / 0")
    warning = "Ada.py: not fully checked: line 2 uses rp2."
    assert (done.returncode, warning in done.stderr, "Zero" in done.stderr) == (0, True, False)
    assert warning in rps("flash", "--port", "nowhere", "--addons", "Ada.py").stderr


@pytest.mark.parametrize("command", ["flash", "watch", "uf2"])
@pytest.mark.usefixtures("tried_here", "compiled_once")
def test_a_short_is_never_sent(tmp_path, monkeypatch, capsys, command):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    add_on(tmp_path, "Ada", play("return 'rock'", TOP + "Pin(16, Pin.OUT); Pin(0)"))
    (tmp_path / "mp.uf2").write_bytes(firmware())
    files = {"rps/watch.py": b"", "board.json": board_file()}
    board = MemoryPico(files)
    monkeypatch.setattr(link, "SerialTransport", lambda *_, **__: board)
    rest = ["mp.uf2"] if command == "uf2" else ["--port", "memory"]
    assert cli.main([command, "--addons", "addons", *rest]) == 1
    assert SHORT in capsys.readouterr().err.splitlines()[-1]
    assert (board.files, (tmp_path / "pico-rps.uf2").exists()) == (files, False)


@pytest.mark.usefixtures("tried_here", "compiled_once")
def test_another_pin_of_the_boards_is_a_warning(tmp_path, monkeypatch, capsys):
    path = add_on(tmp_path, "Ada", play("return 'rock'", TOP + "PWM(Pin(17), freq=440)"))
    board = MemoryPico({"board.json": board_file("pico-stick")})
    monkeypatch.setattr(link, "SerialTransport", lambda *_, **__: board)
    assert cli.main(["flash", "--source", "--addons", str(path), "--port", "memory"]) == 0
    assert "line 2: GP17 shares its PWM with GP1" in capsys.readouterr().err
    assert "addons/Ada.py" in board.files


@pytest.mark.parametrize("name", bundle.shipped_boards())
def test_each_pin_of_each_board_gets_its_remark(name):
    board = bundle.load_board(name)
    remarks = pins.clashes([PinUse(pin, READS, 1) for pin in board.pins], board)
    assert ["would upset the board's" in one.cause for one in remarks] == [True] * len(board.pins)
