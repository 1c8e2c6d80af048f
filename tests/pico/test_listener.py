"""What the PC makes of each thing that a watched Pico can send."""

import dataclasses
import json
from types import SimpleNamespace

import pytest

from host_sim.common.console import UserError
from host_sim.pico import listener
from host_sim.screen import plain
from host_sim.sim.snapshot import view_of
from rps import glyphs, watch
from tests.pico.cable import Cable
from tests.rig import Rig, add_on

TRACEBACK = (
    "Traceback (most recent call last):\r\n"
    '  File "rps/guard.py", line 42, in mode\r\n'
    '  File "./addons/Ada.py", line 3, in play\r\n'
    '  File "./addons/Ada.py", line 7, in pick\r\n'
)
OUTSIDE = 'Traceback (most recent call last):\r\n  File "rps/strategy.py", line 9, in move\r\n'


@pytest.fixture
def cable(monkeypatch):
    return Cable(monkeypatch, "pico")


@pytest.mark.parametrize("board", ["pico", "pico-stick"])
def test_its_view_follows_the_simulators_at_every_step(monkeypatch, tmp_path, board):
    cable, rig = Cable(monkeypatch, board), Rig(tmp_path, board, rounds=2)
    line = watch.Line(cable.listener.mark)
    line.tell("modes", [name for name, _ in rig.game.modes])
    onlooker = watch.Onlooker(rig.game, line)
    seen = set()
    for down_ms, up_ms in ((80, 900), (80, 1500), (80, 100), (80, 3000), (80, 4500), (1200, 300)):
        for down, ms in ((True, down_ms), (False, up_ms)):
            rig.set_button(down)
            for _ in range(ms // 40):
                for _ in range(10):
                    for _ in range(4):
                        rig.run(1)
                        onlooker.look()
                    cable.hear()
                ours, theirs = view_of(rig), cable.listener.view
                if not line.news:  # or else some of it is still on its way
                    assert facts(theirs) == facts(ours)
                    seen.add((theirs.phase, theirs.dropped_press))
    assert seen > {("prompt", False), ("effect", True), ("reveal", False), ("score", False)}


def facts(view):
    """Return the facts of a view that the screen shows. At the start of a game, its match is not
    one."""
    same = dataclasses.replace(view, board=None, real=False, green=view.green & view.leds)
    if view.phase == "start":
        same.match, same.under_way, same.rounds = None, False, 0
    return vars(same) | {"match": same.match and vars(same.match)}


@pytest.mark.parametrize(
    ("traceback", "about", "gave_no_move", "told"),
    [
        (TRACEBACK + "KeyError: 3\r\n", "play", False, "Ada.py, line 7: KeyError: 3"),
        (TRACEBACK + "MemoryError\r\n", "", False, "Ada.py, line 7: MemoryError"),
        (
            OUTSIDE + "NonsenseError: returned 3",
            "play",
            True,
            "Ada.py, line 2: in the function that begins here, play returned 3",
        ),
        (OUTSIDE + "NonsenseError: it has none", "", False, "Ada.py: it has none"),
        ("", "", False, "Ada.py: no reason was given"),
    ],
    ids=range(5),
)
def test_a_fault_gets_its_line(cable, tmp_path, traceback, about, gave_no_move, told):
    source = add_on(tmp_path, "Ada", "\ndef play(history, me): pass")
    cable.listener = listener.Listener(cable.listener.view, {"Ada": source})
    line = watch.Line(cable.listener.mark)
    line.tell("fault", "./addons/Ada.py", traceback, about, gave_no_move)
    while line.news:
        line.send_news()
        cable.hear()
    assert cable.news == [("fault", told)]


@pytest.mark.parametrize(
    ("traceback", "told"),
    [
        (TRACEBACK + "TypeError: no\r\n", "./addons/Ada.py, line 7: TypeError: no"),
        (OUTSIDE + "BoardError: GP3 is used twice\r\n", "GP3 is used twice"),
        ("MemoryError: \r\n", "MemoryError:"),
    ],
    ids=range(3),
)
def test_a_game_that_stops_says_why(cable, traceback, told):
    watch.Line(cable.listener.mark).end()
    cable.unread += b"\x04" + traceback.encode() + b"\x04>"
    with pytest.raises(UserError) as error:
        cable.hear()
    assert str(error.value) == f"the game stopped: {told}"


def test_a_slip_in_the_firmware_ends_the_line(cable, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # where there is no board file
    with pytest.raises(ValueError, match="board.json"):
        watch.run(None, None, None, cable.listener.mark, "")
    assert cable.unread == cable.listener.mark + bytes([watch.END, 0])


def test_a_flood_of_prints_is_dropped_and_fills_no_memory(cable):
    line = watch.Line(cable.listener.mark)
    for number in range(999):
        line.print(number, "x" * 90)
    kept = [json.loads(one) for one in line.news.splitlines()[2:]]
    assert len(kept) < 100
    assert kept[0] == ["print", f"3 {'x' * 90}\n"]


@pytest.mark.parametrize(
    ("phase", "digit", "told"),
    [
        ("count", glyphs.own(2), "●○○○○○○● S. count"),
        ("menu", glyphs.DIGITS[5], "●○○○○○○● 5  menu"),
        ("add-on", 0b1001001, "●○○○○○○● ?  add-on"),
        ("reveal", glyphs.LETTERS[1], "●○○○○○○● P  reveal"),
    ],
)
def test_each_line_names_the_digit(phase, digit, told):
    view = SimpleNamespace(leds=0b10000001, digit=digit, phase=phase, match=None)
    assert plain.line_of(view) == told
