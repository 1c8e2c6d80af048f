"""The test kit: a simulated board as a player meets it, with a button to press and lights to watch.

def test_a_tap_starts_a_match(tmp_path):
    rig = Rig(tmp_path)
    rig.tap()
    rig.until(rig.prompting)
"""

import json
import os
import random
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from host_sim.addons import finder
from host_sim.addons.world import World
from host_sim.common import blame, bundle
from host_sim.sim.mock import KNOB_PINS
from host_sim.sim.simulator import Simulator
from rps import effects, glyphs, jsonfile, log, modes, phases
from rps.board import Board
from rps.button import HOLD_MS
from rps.modes.match import PROMPT_MS
from rps.rules import WORDS, judge


class AddOnWarning(UserWarning):
    """The warning for an add-on that has failed under a rig."""


class Frame(NamedTuple):
    leds: int
    digit: int
    ms: int


class Player:
    """Presses the button and reads the lights, of any board with `set_button`, `run`, `leds` and
    `digit`."""

    step_ms = 1  # how often `until` looks
    set_button: Callable[[bool], None]
    run: Callable[[float], None]

    def _seen(self) -> tuple[int, int]:
        """Return the LEDs and the digit."""
        return self.leds, self.digit  # type: ignore[attr-defined]

    def press(self, down_ms: float, up_ms: float = 0) -> None:
        """Keep the button down for `down_ms`, and then up for `up_ms`."""
        self.set_button(True)
        self.run(down_ms)
        self.set_button(False)
        self.run(up_ms)

    def tap(self, times: int = 1) -> None:
        for _ in range(times):
            self.press(80, 120)

    def hold(self) -> None:
        self.press(HOLD_MS + 200, 120)

    def until(self, seen: Callable[[], object], within_ms: int = PROMPT_MS + 20_000) -> int:
        """Wait until `seen()` is true, and return how long that took. Fail after `within_ms`."""
        for ms in range(0, within_ms + 1, self.step_ms):
            if seen():
                return ms
            self.run(self.step_ms)
        raise AssertionError(self._timeout_message(within_ms))

    def _timeout_message(self, ms: int) -> str:
        leds, digit = self._seen()
        shown = f"the LEDs are {leds:#010b} and the digit {digit:#010b}"
        return f"after {ms} ms {shown} (to wait longer, give until a larger within_ms)"

    def prompting(self) -> bool:
        return self._seen()[1] == glyphs.DASH

    def revealing(self) -> bool:
        leds, digit = self._seen()
        return digit in glyphs.LETTERS and leds in effects.SIDES

    def start(self) -> None:
        """Tap in attract, and wait for the match's first prompt."""
        self.tap()
        self.until(self.prompting)

    def pick_mode(self, steps: int) -> None:
        """Open the menu, step on that many modes, and pick."""
        self.hold()
        self.tap(steps)
        self.hold()

    def play(self, move: int | str) -> str:
        """Tap a move ("rock" or 0), wait for the reveal, and return the round as seen: "RP"."""
        own = WORDS.index(move) if isinstance(move, str) else move
        self.tap(own + 1)
        self.until(self.revealing)
        leds, digit = self._seen()
        other = glyphs.LETTERS.index(digit)
        if leds != effects.SIDES[judge(own, other)]:
            raise AssertionError(f"the LEDs are {leds:#010b} for {WORDS[own]} and {WORDS[other]}")
        return "RPS"[own] + "RPS"[other]


class Rig(Simulator, Player):
    """A simulated board on `folder`, with its `addons/` and, if it has one, its `board.json`.

    `pressed=True` holds the button at power-up, and `addons` names one more file or folder of
    add-ons. `seed` seeds their `random`. Other keywords change the board file.
    """

    def __init__(
        self,
        folder: str | os.PathLike[str],
        board: str | None = None,
        start_ticks: int = 0,
        pressed: bool | str = False,
        addons: str | os.PathLike[str] | None = None,
        seed: int | None = None,
        **changes: object,
    ) -> None:
        if isinstance(pressed, str):  # the board file has a key of that name too
            changes["pressed"], pressed = pressed, False
        keys = jsonfile.parse(bundle.board_path(bundle.board_for(folder, board)).read_bytes())
        wiring = Board(json.dumps(keys | changes).encode())
        found = finder.find([os.fspath(addons)] if addons else [])
        paths = {name: str(path) for name, path in found.items()}
        seed = start_ticks if seed is None else seed
        random.seed(seed)  # a test may roll dice too, and must repeat
        folder = os.path.abspath(folder)
        super().__init__(wiring, folder, start_ticks, pressed, paths, World(seed))
        self.log = Path(folder, log.CURRENT)
        self._warned_of: list[BaseException] = []
        if not modes.number_of(wiring.mode, self.game.modes) and (
            why := blame.explain_add_on(wiring.mode, self.game.addons.failures)
        ):
            raise AssertionError(why)

    def run(self, ms: float) -> None:
        """Let time pass. An add-on that fails meanwhile is named in a warning."""
        super().run(ms)
        for path, error in self.game.addons.failures.items():
            if error not in self._warned_of:
                self._warned_of.append(error)
                warnings.warn(blame.explain(error, path), AddOnWarning, stacklevel=2)

    @property
    def said(self) -> str:
        """The latest line that a mode has given to `game.say`."""
        return self.game.said

    @property
    def leds(self) -> int:
        self._require_part(self.board.leds, "LEDs", "pico")
        return super().leds

    @property
    def digit(self) -> int:
        self._require_part(self.board.segments, "digit", "pico")
        return super().digit

    @property
    def note(self) -> int:
        self._require_part(self.board.buzzer is not None, "buzzer", "pico-stick")
        return super().note

    def _require_part(self, has: object, part: str, board: str) -> None:
        if not has:
            raise AssertionError(f'this board has no {part}: try Rig(..., board="{board}")')

    def pin(self, number: int) -> int:
        """Return the level of a pin that an add-on has set up. The Pico's own LED is 25."""
        if number not in self.gpio.pins:
            raise AssertionError("; ".join([*self.failures(), f"GP{number} has not been set up"]))
        return self.gpio.pins[number]()

    def pwm(self, number: int) -> tuple[int, int]:
        """Return the hertz and the duty_u16 of an add-on's PWM."""
        return self.gpio.waves.get(number, (0, 0))

    def drive(self, number: int, level: int | None) -> None:
        """Hold a pin low or high, as a switch would. None lets it go."""
        self.gpio.drive(number, level)
        self.run(0)  # for its irq

    def turn(self, number: int, position: float) -> None:
        """Set the knob on that pin, from 0 to 1."""
        if number not in KNOB_PINS or not 0 <= position <= 1:
            raise ValueError("a knob is on GP26, GP27 or GP28, and turns from 0 to 1")
        self.gpio.knobs[number] = position

    def _seen(self) -> tuple[int, int]:
        return self.picture

    def attracting(self) -> bool:
        return self.game.phase == phases.ATTRACT

    def play(self, move: int | str) -> str:
        """Wait for the prompt, play a round, and return it, as in "RP"."""
        self.until(self.prompting)
        return super().play(move)

    def logged(self) -> list[str]:
        """Return the lines of the log."""
        return self.log.read_text(encoding="utf-8").splitlines() if self.log.exists() else []

    def failures(self) -> list[str]:
        """Return the file, the line and the cause for each add-on that has failed."""
        return [blame.explain(error, path) for path, error in self.game.addons.failures.items()]

    def _timeout_message(self, ms: int) -> str:
        lines = [*self.failures(), super()._timeout_message(ms)]
        if self.game.phase == phases.ATTRACT and not self.game.addons.failures:
            lines.append("the board is in attract, so tap first to start its mode: rig.tap()")
        return "; ".join(lines)

    def skim(self, ms: int, stride_ms: int) -> None:
        """Let `ms` pass as on a slow chip, with a tick only every `stride_ms`."""
        for left_ms in range(ms, 0, -stride_ms):
            self.clock.sleep_ms(min(left_ms, stride_ms) - 1)
            self.run(1)

    def watch(self, ms: int) -> list[Frame]:
        """Let `ms` pass, and return the frames that showed."""
        frames: list[Frame] = []
        for _ in range(ms):
            seen = self._seen()
            shown_ms = frames.pop().ms if frames and frames[-1][:2] == seen else 0
            frames.append(Frame(*seen, shown_ms + 1))
            self.run(1)
        return frames
