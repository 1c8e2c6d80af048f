"""Finds the PWMs and timers that an add-on leaves running. On a Pico they outlive its mode."""

from collections.abc import Iterator

from host_sim.addons import machine, timer
from host_sim.check import add_on_input
from host_sim.check.pico_world import PicoWorld
from host_sim.check.report import Kind, Report
from host_sim.sim import ownpins
from host_sim.sim.mock import PWM
from host_sim.sim.simulator import Simulator
from rps import phases
from rps.button import HOLD_MS

_LINGER_S = 60  # for a timer to finish its tune, or to stop itself
_MOST_HOLDS = 8
_TO_BE_HEARD_MS = 3


class Leftovers:
    """Plays a mode, and reports what it leaves running.

    Its generators yield after each stretch of the board's time.
    """

    def __init__(self, sim: Simulator, world: PicoWorld, report: Report) -> None:
        self._sim, self._world, self._report = sim, world, report
        self.has_seen_any = False  # a PWM or a timer has been running
        self._reported_pins: set[int] = set()
        self._reported_lines: set[int | None] = set()

    def _running_pwm_pins(self) -> set[int]:
        """Return the pins whose PWM is running, less those that are reported already."""
        gpio = self._world.gpio
        pins = [pin for pin, role in gpio.roles().items() if role == PWM]
        return {pin for pin in pins if ownpins.is_on(gpio, pin, PWM)} - self._reported_pins

    def _running_timer_lines(self) -> set[int | None]:
        """Return the lines that started the running timers, less those that are reported
        already."""
        return {timer.line_of(one) for one in self._world.scheduler.alarms} - self._reported_lines

    def play_with_taps(self, positions: add_on_input.Positions) -> Iterator[None]:
        """Play the mode, and report what is running each time that it ends by itself."""
        for _ in add_on_input.play_in_stretches(self._sim, self._world.gpio, positions):
            yield
            if self._any_running():
                self.has_seen_any = True
                if self._sim.game.phase == phases.ATTRACT and self._report.has_mode:
                    yield from self.report_running("when the mode ends")

    def play_with_holds(self, positions: add_on_input.Positions) -> Iterator[None]:
        """Play the mode, end it with a hold while a PWM or a timer runs, and report what is left.

        Each hold comes later in the mode than the last.
        """
        sim = self._sim
        holds = chances = pressed_ms = 0
        for _ in self.play_with_taps(positions):
            yield
            if sim.pressed:
                pressed_ms = sim.clock.now_ms
            rested = sim.clock.now_ms - pressed_ms >= HOLD_MS  # long enough for a real hold
            if rested and self._hears_the_button() and self._any_running():
                chances += 1
                if chances >= 2**holds and self._hold():
                    holds, chances = holds + 1, 0
                    yield from self.report_running("if a hold ends the mode")
            if holds == _MOST_HOLDS:
                return

    def _any_running(self) -> bool:
        """Return whether a PWM or a timer is running that has yet to be reported."""
        return bool(self._running_pwm_pins() or self._running_timer_lines())

    def _hears_the_button(self) -> bool:
        """Return whether a mode is playing, and is at a yield rather than in a sleep."""
        return bool(self._sim.game.stage) and not self._world.scheduler.paused_at()

    def _hold(self) -> bool:
        """Make a hold end the mode at once, and return whether it was heard.

        The press counts as having begun a second ago, so that it can land even in a short beep.
        """
        sim = self._sim
        leap_ms, sim.leap_ms = sim.leap_ms, 1
        sim.set_button(True)
        sim.run(_TO_BE_HEARD_MS)
        if held := self._hears_the_button():
            sim.game.loop.button.held_ms = HOLD_MS
            sim.run(_TO_BE_HEARD_MS)
        sim.set_button(False)
        sim.leap_ms = leap_ms
        return held

    def report_running(self, when: str) -> Iterator[None]:
        """Leave the board alone for a while, and report each PWM and timer that is still
        running."""
        self._sim.set_button(False)
        for _ in range(_LINGER_S):
            if not self._world.scheduler.alarms:
                break
            self._sim.run(1000)
            yield
        if self._sim.game.stage:  # the mode is still in its `finally`, which may yet stop them
            return
        if self._report.has_mode:
            for pin in sorted(self._running_pwm_pins()):
                self._report_pwm(pin, when)
        for line in self._running_timer_lines():
            self._report_timer(line, when)

    def _report_pwm(self, pin: int, when: str) -> None:
        self._reported_pins.add(pin)
        uses = self._report.pins
        line = next(use.line for use in uses if (use.pin, use.use) == (pin, machine.PULSES))
        why = f"the PWM on GP{pin} is left running {when}, so a buzzer would drone on, or a lamp "
        why += "stay lit: unless you want that, call its duty_u16(0) in a finally"
        self._report.add(Kind.WARNING, line, why)

    def _report_timer(self, line: int | None, when: str) -> None:
        self._reported_lines.add(line)
        why = f"this timer is left running {when}, so timers pile up with each play, until a Pico "
        why += "has none left: start it in mode(game), and call its deinit() in a finally"
        self._report.add(Kind.WARNING, line, why)
