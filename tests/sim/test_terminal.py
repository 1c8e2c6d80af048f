import os
import random
import re
import shlex
import shutil
import signal
import subprocess
import sys

import pytest

from tests.check.samples import KNOB, mode
from tests.rig import add_on, firmware_with

termios = pytest.importorskip("termios", reason="needs a pseudo-terminal")

from tests.sim.session import Session  # noqa: E402

MODES_OF_A_TERMINAL = (1049, 1000, 1006, 2004)  # the second screen, the mouse and pastes


def is_restored(session):
    return (
        termios.tcgetattr(session.slave) == session.modes
        and not session.screen.cursor.hidden
        and all(
            session.output.count(b"\x1b[?%dh" % mode) == session.output.count(b"\x1b[?%dl" % mode)
            for mode in MODES_OF_A_TERMINAL
        )
    )


def test_keys_play_a_match_without_repainting_the_screen(tmp_path):
    with Session("--speed", "8", "--flash", str(tmp_path)) as session:
        session.expect("Press space")
        session.type(" ")
        for number, key in enumerate("ps ", 1):
            session.expect(f"Round  {number} of 20")
            session.type(key)
        session.expect("You    P S R")
        session.type("h")
        session.expect("The score")
        assert session.output.count(b"\x1b[2J") == 1
    assert re.fullmatch(r"Player,Table,P.,S.,R.\n", (tmp_path / "matches.txt").read_text())


@pytest.mark.parametrize("how", ["q", signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_quitting_restores_the_terminal_and_logs_in_the_users_data_folder(tmp_path, how):
    with Session("--speed", "8", XDG_DATA_HOME=str(tmp_path)) as session:
        session.expect("Press space")
        session.type("r")
        session.expect("Round  1 of 20")
        session.type("p")
        session.expect("You    P")
        assert not is_restored(session)
        assert termios.tcgetattr(session.slave)[-1][termios.VSUSP] != b"\x1a"
        assert all(b"\x1b[?%dh" % mode in session.output for mode in MODES_OF_A_TERMINAL)
        session.type(how) if how == "q" else session.process.send_signal(how)
        session.until(lambda: session.process.poll() is not None)
        assert is_restored(session)
        assert session.process.returncode == 0
    assert re.fullmatch(r"Player,Table,P.\n", (tmp_path / "pico-rps/matches.txt").read_text())


def test_ctrl_z_gives_the_terminal_back_until_fg():
    with Session() as session:
        session.expect("q quit")
        session.process.send_signal(signal.SIGTSTP)
        session.until(lambda: is_restored(session))
        session.screen.reset()
        session.until(
            lambda: session.process.send_signal(signal.SIGCONT) or not is_restored(session)
        )
        session.expect("q quit")


def test_it_follows_a_resize_and_plays_in_a_small_pane():
    with Session("--speed", "8") as session:
        session.expect("q quit")
        session.resize(40, 10)
        session.expect("Make this window 50x10")
        session.resize(50, 10)
        session.expect("Mode 1: match")
        session.type("\n")
        session.expect("Your move!")
        session.resize(100, 30)
        session.expect("Draws")


def test_after_any_bytes_and_a_pause_q_quits():
    harmless = bytes(set(range(256)) - set(b"qQ\x03\x1a\x1c"))  # those would end or pause it
    with Session() as session:
        session.expect("q quit")
        for seed in range(20):
            os.write(session.master, bytes(random.Random(seed).choices(harmless, k=200)))
            session.read()
        session.type("\x13\x1bP")  # Ctrl-S, and Alt+Shift+P
        session.screen.reset()
        session.resize(100, 30)
        session.expect("q quit")
        assert session.process.poll() is None
        session.type("q")
        session.until(lambda: session.process.poll() is not None)
        assert (session.process.returncode, is_restored(session)) == (0, True)


def test_no_color_and_no_utf8():
    with Session(NO_COLOR="1", LC_ALL="C") as session:
        session.expect("#### ####")
        session.expect(".--. .--.")
        assert session.output.isascii()
        assert not re.search(rb"\x1b\[[\d;]+m", session.output)


@pytest.mark.parametrize("how", ["q", signal.SIGINT])
def test_an_add_ons_prints_stay_on_one_line_and_its_endless_loop_can_be_left(tmp_path, how):
    source = (
        "def play(history, me):\n    print('round', len(history) + 1)\n"
        "    while len(history) == 2 and sys.implementation.name == 'cpython': pass\n"
        "    return 'rock'\nimport sys"
    )
    add_on(tmp_path, "Ada", source)
    with Session("--flash", str(tmp_path), "--mode", "Ada", "--demo", "--speed", "8") as session:
        session.expect("round 2")
        assert "round 1" not in session.text()
        session.expect("Ada.py, line 3: it does not return")
        session.expect("The board hears nothing")
        session.type(how) if how == "q" else session.process.send_signal(how)
        session.until(lambda: session.process.poll() is not None)
        assert is_restored(session)
        assert b"line 3: it does not return" in session.output.rpartition(b"\x1b[?1049l")[2]
    assert re.fullmatch(r"Player,Ada,.R,.R\n", (tmp_path / "matches.txt").read_text())


ENDLESS = "def mode(game):\n    while True:\n        game.loop.show(1, 1)\n"


@pytest.mark.parametrize("how", ["q", signal.SIGTERM])
def test_an_endless_loop_in_the_firmware_is_named_and_can_be_left(tmp_path, how):
    env = firmware_with(tmp_path, "modes/classic", lambda _: ENDLESS)
    with Session("--mode", "classic", "--seed", "1", **env) as session:
        session.expect("Press space")
        session.type("\n")
        session.until(lambda: re.search("classic.py, line [23]: it does not", session.text()))
        session.type(how) if how == "q" else session.process.send_signal(how)
        session.until(lambda: session.process.poll() is not None)
        assert (session.process.returncode, is_restored(session)) == (1, True)


def test_it_is_named_with_no_screen_too_even_in_a_job_that_ignores_ctrl_c(tmp_path):
    env = os.environ | firmware_with(tmp_path, "modes/classic", lambda _: ENDLESS)
    rps = "from host_sim.common import watchdog; watchdog.STUCK_S = 0.3; "
    rps += "from host_sim import cli; cli.run()"
    job = f"trap '' INT; exec '{sys.executable}' -c '{rps}' --mode classic --script tap"
    done = subprocess.run(job, shell=True, env=env, capture_output=True, text=True, timeout=30)
    assert done.returncode == 1 and re.search("classic.py, line [23]: it does not", done.stderr)


DEAF = {
    "one long call": ("sum(range(10**15))", signal.SIGINT),
    "a bare except": ("while 1:\n  try:\n   while 1: abs(1)\n  except: pass", signal.SIGTERM),
}


@pytest.mark.parametrize(("hang", "how"), DEAF.values(), ids=DEAF)
def test_an_add_on_that_heeds_no_signal_is_ended_all_the_same(tmp_path, hang, how):
    top = "import sys\ndef mode(game):\n"
    top += " if sys.implementation.name != 'cpython': return (yield game.wait(9))\n"  # in its trial
    add_on(tmp_path, "Ada", f"{top} yield game.wait(9)\n open('begun', 'w').close()\n {hang}")
    with Session("--flash", str(tmp_path), "--mode", "Ada") as session:
        session.expect("Press space")
        session.type("\n")
        session.until((tmp_path / "begun").exists)
        session.process.send_signal(how)
        session.until(lambda: session.process.poll() is not None)
        assert is_restored(session)


def test_an_add_on_that_asks_for_input_is_named(tmp_path):
    add_on(tmp_path, "Ada", "def play(history, me):\n    return input('Move? ')")
    with Session("--flash", str(tmp_path), "--mode", "Ada") as session:
        session.expect("Ada.py has a fault")
        session.type("\n")
        session.expect("Ada.py, line 2: NoKeyboardError: input() would wait for ever")


def test_keys_work_an_add_ons_own_pins_even_in_a_small_pane(tmp_path):
    add_on(tmp_path, "Ada", KNOB)
    with Session("--flash", str(tmp_path), "--mode", "Ada") as session:
        session.expect("Press space")
        session.resize(50, 10)
        session.type("\n")
        session.expect("50% ←→")
        session.type("\x1b[C")
        session.expect("55% ←→")
        session.until(lambda: session.type("z") or "GP20 ●" in session.text())


def test_the_mouse_works_the_drawn_button_and_nothing_else():
    with Session("--seed", "1") as session:
        session.expect("Press space")
        session.type("\x1b[<0;3;3M\x1b[<0;3;3m\x1b[<2;33;14M\x1b[<0;33;14M")
        session.expect("Tap to step")
        session.type("\x1b[<0;1;1m")
        session.expect("▗▟███▙▖")


def test_in_a_large_window_the_screen_is_centred_and_so_is_its_button():
    with Session("--seed", "1") as session:
        session.expect("Press space")
        session.resize(120, 43)
        session.until(lambda: "\n" + " " * 21 + "pico-rps" in session.text())
        session.type("\x1b[<0;53;24M\x1b[<0;53;24m")
        session.expect("Your move!")


def test_a_newcomer_picks_the_learner_and_is_told_a_habit(tmp_path):
    (tmp_path / "matches.txt").write_text("Player,Learner" + ",RP" * 20 + "\n")
    with Session("--speed", "8", "--flash", str(tmp_path)) as session:
        session.expect("1-5 pick a mode")
        session.type("\x1b[200~a quick paste\n\x1b[201~4")
        session.expect("► 4 learner")
        session.type("\n")
        session.expect("Your move!")
        session.type("r")
        session.expect("Paper beats rock: Learner wins the round.")
        session.type("q")
        session.until(lambda: session.process.poll() is not None)
        last = session.output.rpartition(b"\x1b[?1049l")[2].decode()
    assert "Your strongest habit: In any round, you play rock: 21 times in 21. That" in last
    command = shlex.split(last.partition("Run: ")[2])
    assert subprocess.run(command, env={"PATH": ""}, capture_output=True).returncode == 0


def test_waiting_moves_are_shown_and_quitting_tells_the_score(tmp_path):
    (tmp_path / "matches.txt").write_text("Player,Table" + ",RP" * 19 + "\n")
    with Session("--flash", str(tmp_path)) as session:
        session.expect("Press space")
        session.type("\n")
        session.expect("r p s rock, paper, scissors")
        session.type("rps")
        session.expect("Waiting P S")
        session.expect("You    R")
        session.type("q")
        session.until(lambda: session.process.poll() is not None)
        last = session.output.rpartition(b"\x1b[?1049l")[2].decode()
    assert re.search(
        r"After \d rounds?: You \d, Board \d, draws \d\.\s+How could.* habits .*matches.txt", last
    )


@pytest.mark.parametrize("flags", [["--demo"], ["--seed", "0"], ["--replay", "A,B,RP"]])
def test_a_staged_run_leaves_the_data_folder_alone(tmp_path, flags):
    with Session(*flags, XDG_DATA_HOME=str(tmp_path)) as session:
        session.expect("q quit")
    assert not any(tmp_path.iterdir())


def test_keys_that_are_not_text_or_not_ours_do_nothing():
    with Session("--seed", "1") as session:
        session.expect("Press space")
        os.write(session.master, b"\xe9\xff\x1b[H\x1bOP\x1bOQ\x1b[1;2R\xc3h")
        session.expect("Tap to step")


@pytest.mark.parametrize(
    ("env", "drawn"), [({}, "████"), ({"LC_ALL": "", "LANG": "C"}, "####")], ids=str
)
def test_the_locale_decides_what_is_drawn_even_in_pythons_utf8_mode(env, drawn):
    with Session(python=["-X", "utf8"], **env) as session:
        session.expect(drawn)


@pytest.mark.skipif(
    not shutil.which("bash") or not shutil.which("make"), reason="needs bash and make"
)
def test_ctrl_z_and_fg_under_make(tmp_path):
    (tmp_path / "Makefile").write_text(f"run:\n\t@'{sys.executable}' -m host_sim --seed 1\n")
    shell = "import os; os.login_tty(os.dup(0)); os.execvp('bash', ['bash', '--norc', '-i'])"
    with Session(
        python=["-c", shell], PATH=os.environ["PATH"], PS1="ready> ", HISTFILE=""
    ) as session:
        session.type(f"make -sC '{tmp_path}'\n")
        for _ in range(2):
            session.expect("q quit")
            # As a signal, Ctrl-Z would stop make at once, and the prompt would race our screen.
            assert termios.tcgetattr(session.slave)[-1][termios.VSUSP] != b"\x1a"
            session.output = b"\x1b[?1000h"
            session.type("\x1a")
            session.until(lambda: b"\x1b[?1049l" in session.output)
            session.until(lambda: b"ready> " in session.output.rpartition(b"\x1b[?1049l")[2])
            assert b"Stopped" in session.output.rpartition(b"\x1b[?1049l")[2]
            assert session.output.count(b"[?1000h") == session.output.count(b"[?1000l")
            session.screen.reset()
            session.type("fg\n")
        session.expect("q quit")
        session.output = b""
        session.type("q")
        session.until(lambda: b"ready> " in session.output)


SLEEPER = """import time
from machine import Pin
key = Pin(22, Pin.IN, Pin.PULL_UP)
def play_rock(history, me):
    if history:
        with open("notes.txt", "w") as notes:
            notes.write("kept")
            while True: {}
    return "rock"
def mode(game):
    yield from game.match(play_rock)
"""


@pytest.mark.parametrize(
    ("how", "meanwhile"),
    [("q", "time.sleep(9)"), (signal.SIGINT, "key.value()"), (signal.SIGTERM, "time.sleep(9)")],
)
def test_quitting_in_mid_sleep_loses_nothing(tmp_path, how, meanwhile):
    add_on(tmp_path, "Ada", SLEEPER.format(meanwhile))
    with Session("--flash", str(tmp_path), "--mode", "Ada", "--demo", "--speed", "8") as session:
        session.expect("The board's button is not heard in Ada.py, line 8.")
        session.type(how) if how == "q" else session.process.send_signal(how)
        session.until(lambda: session.process.poll() is not None)
        assert (session.process.returncode, is_restored(session)) == (0, True)
    assert re.fullmatch(r"Player,Ada,.R\n", (tmp_path / "matches.txt").read_text())
    assert (tmp_path / "notes.txt").read_text() == "kept"


def test_a_key_is_let_go_while_a_mode_waits_for_that(tmp_path):
    body = "while key.value(): yield game.wait(5)\nwhile not key.value(): pass\ngame.say('let go')"
    top = "from machine import Pin; key = Pin(22, Pin.IN, Pin.PULL_UP)"
    add_on(tmp_path, "Ada", mode(body, top))
    with Session("--flash", str(tmp_path), "--mode", "Ada") as session:
        session.expect("Press space")
        session.type("\n")
        session.expect("GP22 [z]")
        session.type("z")
        session.expect("let go")
