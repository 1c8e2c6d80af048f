"""Runs main.py itself, with the `machine` and `time` that add-ons get."""

from pathlib import Path

import pytest

from host_sim.addons import clocks, pico_only
from host_sim.addons.world import World
from host_sim.sim.scheduler import Alarm
from tests.rig import ROOT, board_file

ON_BOARD_LED = 25
MAIN = str(ROOT / "firmware/main.py")


class BarePico(World):
    """A Pico with nothing wired, whose BOOTSEL is tapped every two seconds, until Ctrl-C."""

    def __init__(self, folder):
        (folder / "board.json").write_bytes(board_file("pico-bare", rounds=1))
        super().__init__(seed=1)
        self.time_functions = clocks.board_time_functions(self.scheduler)
        self.collections = []
        self.broken = None  # the name of a file that won't load

    def compile(self, tree, path):
        if Path(path).name == self.broken:
            raise SyntaxError("a slip")
        return super().compile(tree, path)

    def stand_ins_for(self, path, files):
        return super().stand_ins_for(path, files) | {
            "rp2": pico_only.module("rp2", self.on_pico_use, bootsel_button=self._bootsel),
            "gc": pico_only.module(
                "gc", self.on_pico_use, collect=lambda: self.collections.append(1)
            ),
        }

    def _bootsel(self):
        self.scheduler.sleep_us()
        return int(self.scheduler.clock.now_ms % 2000 >= 1920)

    def on_pico_use(self, name, given):
        pytest.skip(f"main.py uses {name}, which only a Pico has")

    def run_until(self, done):
        def look():
            if done() or self.scheduler.clock.now_ms > 60_000:
                raise KeyboardInterrupt

        self.scheduler.alarms["Ctrl-C"] = Alarm(0, 100_000, look)
        try:
            self.imports_for(MAIN).execute(MAIN, {"__name__": "__main__"})
            self.scheduler.sleep_us(61_000_000)  # a timer may still be playing the game
        except KeyboardInterrupt:
            pass


@pytest.fixture
def pico(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return BarePico(tmp_path)


def test_it_plays_a_match(pico, tmp_path):
    log, error = tmp_path / "matches.txt", tmp_path / "error.txt"
    pico.run_until(lambda: log.exists() or error.exists())
    assert not error.exists(), error.read_text()
    assert log.exists(), "main.py has logged no match in a minute of taps on BOOTSEL"
    assert pico.collections, "main.py must hand the game gc.collect"


def test_a_game_that_will_not_load_blinks_the_picos_own_led(pico, tmp_path):
    def blinks():
        return sum(level for _, pin, level in pico.gpio.history if pin == ON_BOARD_LED)

    pico.broken = "game.py"
    error = tmp_path / "error.txt"
    pico.run_until(lambda: error.exists() and blinks() > 2)
    assert error.exists(), "main.py must hand the error to crash.report"
    assert "a slip" in error.read_text() and blinks() > 2
