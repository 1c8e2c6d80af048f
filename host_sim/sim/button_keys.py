"""Works the button from the keys.

A terminal tells when a key goes down, and never when it comes up. A key that is held shows only
by repeating: once after a delay, and then quickly. So after space the board's clock waits, with
the button down, until it is clear whether that was a tap. Then it catches up. Enter and the
mouse leave no such doubt.
"""

import enum
from collections import deque
from collections.abc import Iterator

from host_sim.screen.view import MODE_KEYS, takes_moves
from host_sim.sim import script
from host_sim.sim.simulator import Simulator
from rps import addons, phases, scenes

KEYS = {" ": script.TAP, "h": script.HOLD, **script.MOVES}
LONGEST_FRAME_MS = 5000  # of board time; keeps the keys alive at any --speed
MOST_WAITING_STEPS = 6  # presses; pasted text must not queue up minutes of them

_MOST_WAITING_MOVES = 12
_ENTER: list[script.Step] = [(True, 40), (False, 40)]
_SHORTEST_CLICK_MS = 30

_SHORTEST_DELAY_S, _LONGEST_DELAY_S = 0.2, 0.7  # before a held key first repeats
_REPEAT_S = 0.11  # later repeats come quicker than this, and a finger's taps don't


class _Button(enum.Enum):
    """What the button does during one stretch of the plan."""

    DOWN = enum.auto()
    UP = enum.auto()
    FREE = enum.auto()  # leaves it to a move that is waiting, or else to the script


class ButtonKeys:
    """Turns keys and clicks into a plan of presses, and runs the board through that plan."""

    def __init__(self, sim: Simulator, steps: Iterator[script.Step], speed: float) -> None:
        """Work the button of `sim`. While no key is typed, `steps` work it."""
        self._sim = sim
        self._steps = steps
        self._speed = speed
        self._step: script.Step = (False, 0)  # what is left of the one under way

        self._now_s = self._now_ms = 0.0  # in real time, and in the board's
        self._plan: deque[tuple[_Button, int]] = deque()  # each with its milliseconds
        self._planned_ms = self._played_ms = 0

        self.waiting = ""  # moves, until the board will take them
        self._move: deque[script.Step] = deque()  # what is left of the one being tapped
        self._clicked = False

        self._key = ""  # the last key, for as long as it may still be down
        self._repeats = 0  # the first could also be a second stroke
        self._key_s = self._key_ms = 0.0  # when it last came

    def feed(self, key: str, seconds: float) -> None:
        """Take a key, or "" for none, that came `seconds` after the last call, and run the board up
        to now."""
        self._now_s += seconds
        self._now_ms += min(seconds * 1000 * self._speed, LONGEST_FRAME_MS)
        silent_s = self._now_s - self._key_s
        if key and key == self._key and (self._repeats or silent_s >= _SHORTEST_DELAY_S):
            self._repeats += 1
            self._key_s, self._key_ms = self._now_s, self._now_ms
        elif key:
            while self._key:
                self._on_key_up()
            self._key_s, self._key_ms = self._now_s, self._now_ms
            self._on_key_down(key)
        elif silent_s > (_REPEAT_S if self._repeats else _LONGEST_DELAY_S):
            self._on_key_up()

        if self._key != " ":
            self._plan_until(self._idle_state(), self._now_ms)
        elif self._repeats > 1:
            self._plan_until(_Button.DOWN, self._key_ms)
        self._play(until_ms=int(self._now_ms))

    def click(self, down: bool) -> None:
        """Press the button with the mouse, or let it go."""
        if down != self._clicked:
            while self._key:
                self._on_key_up()
            self._plan_until(self._idle_state(), self._now_ms)
            self._add([(down, _SHORTEST_CLICK_MS)])
            self._clicked = down

    def _idle_state(self) -> _Button:
        """Return what the button does while no key works it: it is down only if it is clicked."""
        return _Button.DOWN if self._clicked else _Button.FREE

    def _in_a_match(self) -> bool:
        game = self._sim.game
        return takes_moves(game.modes[game.mode_number - 1][0], game.phase)

    def _on_key_down(self, key: str) -> None:
        """Act on a new key: queue a move, start the self-test, pick a mode, or plan its presses."""
        if key in script.MOVES and self._in_a_match():
            self._key = key
            self.waiting = (self.waiting + key.upper())[:_MOST_WAITING_MOVES]
        elif [button for button, _ in self._plan].count(_Button.DOWN) >= MOST_WAITING_STEPS:
            pass
        elif key == "t" and self._sim.game.phase == phases.ATTRACT:
            self._sim.game.loop.start(scenes.main(self._sim.game, with_self_test=True))
        elif key in MODE_KEYS.lower():
            self._pick_mode(MODE_KEYS.lower().index(key) + 1)
        elif key in ("\n", "\r"):
            self._plan_until(_Button.FREE, self._key_ms)
            self._add(_ENTER)
        elif key in KEYS:
            self._key = key
            self._plan_until(_Button.FREE, self._key_ms)
            self._add(KEYS[key][:1] if key == " " else KEYS[key])

    def _pick_mode(self, mode: int) -> None:
        """Pick a mode through the menu, as a person would, but with the board's clock hurried."""
        game = self._sim.game
        self._play(until_ms=self._planned_ms)  # presses that were typed earlier come first
        addons.load(game)
        choosing = game.phase in (phases.ATTRACT, phases.MENU) and not self._clicked
        if choosing and mode <= len(game.modes):
            for down, ms in script.pick(game, mode):
                self._sim.set_button(down)
                self._sim.run(ms)

    def _on_key_up(self) -> None:
        """Finish with the last key, which has been let go. After space, plan the button's
        release."""
        key, repeats = self._key, self._repeats
        self._key, self._repeats = "", 0
        if key == " ":
            self._add(KEYS[key][1:])
        if repeats == 1:  # no quick ones followed, so that was a second stroke
            self._on_key_down(key)

    def _add(self, steps: list[script.Step]) -> None:
        """Add steps to the end of the plan."""
        for down, ms in steps:
            self._plan_until(_Button.DOWN if down else _Button.UP, self._planned_ms + ms)

    def _plan_until(self, button: _Button, ms: float) -> None:
        """Extend the plan up to that time of the board's, with the button in that state."""
        # Whole milliseconds only, so that the frame rate has no say in a seeded demo.
        if int(ms) > self._planned_ms:
            self._plan.append((button, int(ms) - self._planned_ms))
            self._planned_ms = int(ms)

    def _play(self, until_ms: int) -> None:
        """Run the board through the plan, up to that time."""
        self._now_ms = max(self._now_ms, until_ms)
        while self._plan and self._played_ms < until_ms:
            button, ms = self._plan.popleft()
            passed = min(ms, until_ms - self._played_ms)
            if passed < ms:
                self._plan.appendleft((button, ms - passed))
            self._played_ms += passed
            if button == _Button.FREE:
                self._follow_steps(passed)
            else:
                self._sim.set_button(button == _Button.DOWN)
                self._sim.run(passed)

    def _follow_steps(self, ms: float) -> None:
        """Run the board for `ms`, while waiting moves or else the script's steps work the
        button."""
        while ms > 0:
            down, left_ms = self._step if self._step[1] > 0 else self._next_step(ms)
            passed = min(ms, left_ms)
            self._sim.set_button(down)
            self._sim.run(passed)
            self._step = down, left_ms - passed
            ms -= passed

    def _next_step(self, idle_ms: float) -> script.Step:
        """Return the next step of a waiting move, or else of the script, or else a rest of
        `idle_ms`."""
        game = self._sim.game
        if not self._in_a_match():
            self.waiting = ""
        if self.waiting and not self._move:
            if game.phase not in (phases.PROMPT, phases.REVEAL) or not game.loop.listening():
                return False, 1
            self._move += script.MOVES[self.waiting[0].lower()]
            self.waiting = self.waiting[1:]
        return self._move.popleft() if self._move else next(self._steps, (False, idle_ms))
