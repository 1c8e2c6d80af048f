"""What a file meets on a board, but not in a text game: sys.platform, asyncio and _thread."""

import sys

import pytest

from tests.check.samples import mode, play
from tests.rig import HastyRig, add_on, lay_out, verdicts

BLINK = "async def blink():\n while True: await asyncio.sleep(1)"
OUT_OF_STEP = {  # each is used on line 7
    "asyncio": (mode("asyncio.run(blink())\nyield", "import asyncio\n" + BLINK), "asyncio.run"),
    "its older name": (
        mode(
            "try: asyncio.get_event_loop()\nexcept asyncio.CancelledError: yield",
            "import uasyncio as asyncio\n" + BLINK,
        ),
        "asyncio.get_event_loop",
    ),
    "inside a try": (
        mode(
            "try: asyncio.run(blink())\nexcept: yield game.wait(9000)", "import asyncio\n" + BLINK
        ),
        "asyncio.run",
    ),
    "a thread": (
        mode("start(print, ())\nyield", "\n\nfrom _thread import start_new_thread as start"),
        "_thread.start_new_thread",
    ),
}
EACH = pytest.mark.parametrize(("source", "name"), OUT_OF_STEP.values(), ids=OUT_OF_STEP)
pytestmark = pytest.mark.filterwarnings("ignore:coroutine 'blink'")


@EACH
def test_the_first_use_says_that_it_needs_a_pico(tmp_path, source, name):
    add_on(tmp_path, "Ada", source)
    rig = HastyRig(tmp_path, mode="Ada")
    assert rig.failures() == []
    rig.press(80, 1000)
    [told] = rig.failures()
    assert "line 7: " in told and name in told and "needs a Pico: try rps watch" in told


@EACH
@pytest.mark.usefixtures("tried_here")
def test_it_is_not_fully_checked(tmp_path, source, name):
    [(_, cause, fatal)] = verdicts(tmp_path, source)
    assert not fatal and cause.startswith(f"not fully checked: line 7 uses {name}")


def test_a_script_says_so_in_one_line(refused, tmp_path):
    path = add_on(tmp_path, "Ada", OUT_OF_STEP["asyncio"][0])
    assert "needs a Pico" in refused("--addons", path, "--mode=Ada", "--script=tap", env={})


def test_a_file_that_can_do_without_a_thread_does(tmp_path):
    top = "try:\n import _thread\nexcept ImportError:\n _thread = None"
    add_on(tmp_path, "Ada", play("return 'rock' if _thread else 'paper'", top))
    rig = HastyRig(tmp_path, mode="Ada")
    rig.tap()
    assert rig.play("rock") == "RP"


def test_a_text_game_has_pythons_own(rps, tmp_path):
    body = f"assert _thread.get_ident() and sys.platform == {sys.platform!r}\n"
    body += "return asyncio.run(asyncio.sleep(0, 'rock'))"
    path = add_on(tmp_path, "Ada", play(body, "import asyncio, sys, _thread"))
    assert rps("duel", "--player1", path, "--rounds", 1).returncode == 0


def test_a_driver_is_picked_by_the_platform(tmp_path):
    picks = "from sys import platform\nif platform == 'rp2':\n from knob_rp2 import MOVE"
    lay_out(tmp_path, {"lib/knob.py": picks, "lib/knob_rp2.py": "MOVE = 'paper'"})
    add_on(tmp_path, "Ada", play("return knob.MOVE", "import knob"))
    rig = HastyRig(tmp_path, mode="Ada")
    rig.tap()
    assert rig.play("rock") == "RP"
