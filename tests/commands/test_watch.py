"""`rps watch` itself, against a Pico in memory that runs the real firmware."""

import contextlib
import errno
import os
import re
import signal
import sys
from types import SimpleNamespace

import pytest

from host_sim import cli
from host_sim.commands import watch as command
from host_sim.common import console
from host_sim.pico import bytecode, link, session
from host_sim.screen import window
from host_sim.screen.view import Size
from host_sim.sim.mock import Clock, Gpio
from host_sim.sim.parts import Machine
from rps import tunes
from rps.game import Game
from tests.pico.cable import Cable
from tests.pico.memory import MemoryPico
from tests.rig import ROCK, add_on, board_file, lay_out, lines_of


class WatchedPico(MemoryPico):
    """A Pico in memory that plays. Each look at its port lets 20 ms pass, and takes a step of
    `finger`."""

    held = False  # as the game starts

    def __init__(self, monkeypatch, folder, board="pico"):
        super().__init__({"rps/watch.py": b"", "board.json": board_file(board, rounds=1)})
        self.monkeypatch, self.folder, self.game = monkeypatch, folder, None
        self.serial = self
        self.port, self.flush = "memory", lambda: None
        monkeypatch.setattr(link, "SerialTransport", lambda *_, **__: self)
        monkeypatch.setattr(Game, "run", lambda game, look: vars(self).update(game=game, look=look))
        self.handlers = {}
        monkeypatch.setattr("signal.signal", self.handlers.__setitem__)
        monkeypatch.setattr(command, "IDLE_S", 0)
        monkeypatch.setattr(session, "POLL_S", 0)
        monkeypatch.chdir(folder)

    def exec_raw_no_follow(self, code):
        if "watch.run" not in code:
            return super().exec_raw_no_follow(code)
        for path, data in self.files.items():
            (self.folder / path).parent.mkdir(exist_ok=True)
            (self.folder / path).write_bytes(data)
        self.cable, self.clock = Cable(self.monkeypatch, "pico"), Clock()
        self.gpio = Gpio(self.clock)
        self.gpio.drive(16, 0 if self.held else None)
        machine = Machine(self.gpio)
        self.gpio.sticks[0] = SimpleNamespace(receive=lambda *_: None)
        self.modules |= {"machine": machine, "time": self.clock}
        self.modules["rp2"] = SimpleNamespace(bootsel_button=None)
        return self.exec(code)

    @property
    def in_waiting(self):
        if next(self.finger, "done") == "done":
            raise KeyboardInterrupt
        for _ in range(20):
            self.clock.sleep_ms(1)
            self.game.loop.tick()
            self.look()
        return len(self.cable.unread)

    def read(self, count):
        return self.cable.read(count)

    def write(self, data):
        if self.game:
            self.cable.write(data)

    def tap(self, then_ms):
        for level, ms in ((0, 80), (None, then_ms)):
            self.gpio.drive(16, level)
            yield from range(ms // 20)

    def watch(self, finger, *flags):
        self.finger = finger
        return cli.main(["watch", "--port", "memory", *map(str, flags)])


@pytest.fixture
def desk(monkeypatch, tmp_path):
    (tmp_path / "pico").mkdir()
    return WatchedPico(monkeypatch, tmp_path / "pico")


def one_round(desk):
    yield from range(10)
    yield from desk.tap(1000)
    yield from desk.tap(2500)


@pytest.mark.usefixtures("untried")
def test_with_no_terminal_it_prints_lights_prints_and_sayings(desk, tmp_path, capsys):
    source = (
        "def mode(game):\n    print('in two', end=' ')\n    game.say('Go')\n"
        "    move = yield from game.read_move()\n    print(move)\n    yield game.wait(9000)"
    )
    assert (
        desk.watch(one_round(desk), "--addons", add_on(tmp_path, "Ada", source), "--mode", "ada")
        == 0
    )
    lines = capsys.readouterr().out.splitlines()
    assert {"say: Go", "○○○○○○○○ -  prompt", "●○○○○○○○ r. count", "print: in two rock"} < set(lines)


def test_a_saved_file_is_sent_again_and_its_mode_is_picked(desk, tmp_path, capsys):
    path = add_on(tmp_path, "Ada", ROCK)

    def finger():
        yield from range(10)
        for text in (
            "from machine import Pin\nPin(16, Pin.OUT)\n" + ROCK,
            ROCK.replace("rock", "s"),
        ):
            assert desk.files["addons/Ada.py"].decode().splitlines() == ROCK.splitlines()
            path.write_text(text)
            yield from range(5)
        yield from one_round(desk)

    stops = []
    desk.enter_raw_repl = lambda **_: stops.append(desk.game is not None)
    assert desk.watch(finger(), "--addons", path) == 0
    assert stops == [False, True]  # the game that was running is stopped first
    output, told = capsys.readouterr()
    assert "not sent: Ada.py, line 2: it drives GP16" in told
    assert (desk.folder / "matches.txt").read_text() == "Player,Ada,RS\n"
    assert "Round 1: rock vs scissors" in output


@pytest.fixture
def screens(monkeypatch):
    """Return a list that collects each screen that a terminal would have been sent, as text."""
    seen = []

    class Window:
        size = Size(80, 24)

        def paint(self, rows):
            seen.append("\n".join(lines_of(rows)))

        def run(self, frame, mouse):
            with contextlib.suppress(KeyboardInterrupt):
                while True:
                    frame([])

    monkeypatch.setattr(command, "has_terminal", lambda: True)
    monkeypatch.setattr(window, "Window", Window)
    return seen


@pytest.mark.usefixtures("untried")
def test_a_terminal_gets_the_screen_and_then_the_score(monkeypatch, tmp_path, screens, capsys):
    desk = WatchedPico(monkeypatch, tmp_path, "pico-stick")
    (tmp_path / "pc").mkdir()
    path = add_on(tmp_path / "pc", "Ada", ROCK.replace("rock", "s"))
    assert desk.watch(one_round(desk), "--addons", path, "--mode", "Ada") == 0
    assert "Rock beats scissors: you win the round." in screens[-1]
    assert f"{tunes.WON[0][0]} Hz" in "".join(screens)
    assert capsys.readouterr().out == "You win the match, 1-0, with 0 drawn.\n"


def test_a_fault_in_round_1_is_no_last_round_and_is_told_on_exit(desk, screens, capsys):
    desk.files["addons/Ada.py"] = b"def play(history, me):\n    return 1 / 0 if history else 'r'"
    desk.files["board.json"] = board_file()
    assert desk.watch(one_round(desk), "--mode", "Ada") == 1
    assert "The match can't go on" in screens[-1] and "last round" not in "".join(screens)
    assert "Ada.py, line 2: " in capsys.readouterr().err


def test_the_self_test_names_each_light(desk, capsys):
    desk.held = True
    assert desk.watch(iter(range(60))) == 0
    assert (
        "○●○○○○○○    self-test  LED 2 should be on. GP1 (pin 2) drives it."
        in capsys.readouterr().out
    )


def test_being_told_to_end_acts_as_ctrl_c_so_that_the_pico_is_restarted(desk):
    desk.watch(iter(range(20)))
    assert desk.handlers[signal.SIGTERM] is signal.default_int_handler


def test_an_unknown_mode_is_refused(desk, capsys):
    assert desk.watch(one_round(desk), "--mode", "Cy") == 2
    assert "invalid choice: 'Cy' (choose from match," in capsys.readouterr().err


def test_a_closed_pipe_on_windows_is_no_lost_pico(desk, monkeypatch, capsys):
    def closed(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(console, "os", SimpleNamespace(name="nt"))
    with open(os.devnull, "w") as file:
        pipe = SimpleNamespace(write=closed, flush=file.flush, fileno=file.fileno)
        monkeypatch.setattr(sys, "stdout", pipe)
        assert (desk.watch(one_round(desk)), capsys.readouterr().err) == (0, "")


def test_the_screen_shows_prints_and_what_is_done_about_a_save(desk, tmp_path, screens):
    path = add_on(tmp_path, "Ada", "print('loaded')\n" + ROCK)

    def finger():
        yield from range(10)
        path.write_text("import copy\n" + ROCK)
        yield from range(10)

    desk.watch(finger(), "--addons", path)
    told = "(?s) loaded.* Ada.py was saved, so it is being sent again.* Ada.py, line 1: won't run"
    assert re.search(told, "".join(screens))


def test_a_bad_board_file_or_a_game_that_never_starts_is_named(desk, monkeypatch, capsys):
    monkeypatch.setattr(command, "ANSWER_S", -1)
    assert desk.watch(iter([])) == 1
    assert "the game does not start" in capsys.readouterr().err
    desk.files["board.json"] = board_file(button=3)
    assert desk.watch(iter([])) == 1
    assert "the Pico's board.json: GP3 is used twice" in capsys.readouterr().err


def test_mode_stands_in_for_a_board_files_wrong_one(desk, capsys):
    desk.files["board.json"] = board_file(mode="gone")
    assert desk.watch(iter(range(20)), "--mode", "classic") == 0
    assert desk.watch(iter(range(20))) == 1
    assert capsys.readouterr().err.count('mode "gone" is none of') == 1


def test_the_screen_is_a_real_boards_and_shows_what_a_mode_says(desk, screens):
    desk.files["addons/Ada.py"] = b"def mode(game):\n    game.say('Go')\n    yield game.wait(9000)"
    desk.watch(one_round(desk), "--mode", "Ada")
    assert "watching a real Pico" in screens[-1] and " Go" in screens[-1].splitlines()


def test_a_file_that_is_still_changing_is_not_sent(desk, tmp_path):
    path = add_on(tmp_path, "Ada", ROCK)

    def finger():
        for number in range(20):
            path.write_text(f"{ROCK}# {number}")
            yield

    desk.watch(finger(), "--addons", path)
    assert b"#" not in desk.files["addons/Ada.py"]


@pytest.mark.usefixtures("untried")
def test_a_driver_is_sent_at_first_and_when_it_is_saved(desk, tmp_path):
    lay_out(tmp_path, {"Ada.py": ROCK, "lib/lcd.py": "N = 1"})
    desk.files["lib/lcd.py"] = b"# which would hide the bytecode"

    def finger():
        yield from range(10)
        assert desk.files["lib/lcd.mpy"] == bytecode.compile_source(b"N = 1", "lib/lcd.py")
        lay_out(tmp_path, {"lib/lcd.py": "N = 2"})
        yield from range(10)

    assert desk.watch(finger(), "--addons", tmp_path / "Ada.py") == 0
    assert desk.files["lib/lcd.mpy"] == bytecode.compile_source(b"N = 2", "lib/lcd.py")
    assert "lib/lcd.py" not in desk.files


@pytest.mark.usefixtures("untried")
def test_a_micropython_that_takes_other_bytecode_gets_a_drivers_source(desk, tmp_path, capsys):
    lay_out(tmp_path, {"Ada.py": ROCK, "lib/lcd.py": "N = 1"})
    desk.modules["sys"].implementation._mpy = 0x1307
    desk.watch(iter(range(10)), "--addons", tmp_path / "Ada.py")
    assert desk.files["lib/lcd.py"] == b"N = 1" and "gets source" in capsys.readouterr().err


@pytest.mark.usefixtures("untried")
def test_the_screen_follows_a_modes_words_and_its_match(desk, tmp_path, screens):
    source = "def mode(game):\n    yield from game.read_move(['up', 'down'])\n"
    path = add_on(tmp_path, "Ada", source + "    yield from game.match('cycle', first_to=7)")
    desk.watch(one_round(desk), "--addons", path, "--mode", "Ada")
    assert re.search("(?s)2 taps  down.*First to 7.*paper beats rock", "".join(screens))


@pytest.mark.usefixtures("untried")
@pytest.mark.parametrize(
    ("drivers", "on_the_pico", "told"),
    [
        ({"lib/lcd.py": ""}, {"lcd.py": b""}, "the Pico's /lcd.py hides your driver"),
        ({"lib/lcd.mpy": b"M\5\0\x1f"}, {}, "get lcd.py"),
    ],
)
@pytest.mark.parametrize("saved_later", [False, True])
def test_a_driver_that_will_not_load_is_named(
    desk, tmp_path, capsys, drivers, on_the_pico, told, saved_later
):
    def finger():
        lay_out(tmp_path, drivers)
        yield from range(10)

    lay_out(tmp_path, {"Ada.py": ROCK} | ({} if saved_later else drivers))
    desk.files |= on_the_pico
    assert desk.watch(finger(), "--addons", tmp_path / "Ada.py") == 1
    assert capsys.readouterr().err.count(told) == 1
