"""The one loop: read the button, and wake the scene when its wait is over.

A scene is a generator that shows something and then waits, for a time or for the button:

    loop.show(leds, digit)
    event = yield loop.wait(3000, TAP)  # TAP, or 0 if the 3 s ran out
"""

from rps import tunes
from rps.button import FIRST_PRESS, HOLD, HOLD_MS, PRESS, QUIET, TAP, Button, Held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.protocols import Chore, Clock, Frames, Panel, Scene, Tune

# One more event, for a press that is sure to begin a new move. That is a FIRST_PRESS, unless a
# press has come that no scene wanted: the next could then be a slow finger's second tap. So after
# a dropped press, none is sure until a scene has called `settle`.
SURE_PRESS = 32

WARN_MS = HOLD_MS // 2  # from here into a press, the LEDs fill up to warn of a hold
CATCH_UP_MS = 5  # a frame up to this late ends on time; a later one gets its full length
_SHOW_TAKES = "show takes two numbers from 0 to 255"


class Loop:
    def __init__(self, panel: "Panel", clock: "Clock", gap_ms: int) -> None:
        pressed = panel.pressed()
        if pressed:
            clock.sleep_ms(3)  # and look again, in case that was a spike
        self.button = Button(pressed and panel.pressed(), gap_ms)
        self.noise = 0  # the times of all presses so far, scrambled: the seed of all dice
        self.waiting = False  # set by `wait`, so that a scene that skips it can be told
        self.dropped_press = False  # since `settle`, a press has come that no scene wanted
        self._panel = panel
        self._clock = clock
        self._leds = self._digit = self._warning = 0
        self._last_tick = self._due = clock.ticks_ms()

    def start(self, scene: "Scene[None]") -> None:
        """Make `scene` the one that the loop wakes."""
        self.count_from_now()
        self._scene = scene
        self._wanted = next(scene)

    def run(self, onlooker: "Chore | None" = None) -> None:
        """Tick about once a millisecond, until Ctrl-C. An onlooker is called after each tick."""
        clock = self._clock
        try:
            while True:
                # A spike must be over by the next reading, and the Pico's sleep_ms(1) can be
                # much shorter than 1 ms: it ends as soon as the count of milliseconds changes.
                if self.button.unsure:
                    clock.sleep_us(1000)
                # A sleep and a tick take over 1 ms, so stay awake when a frame is that near.
                elif self.idle_ms() > 1:
                    clock.sleep_ms(1)
                self.tick()
                if onlooker:
                    onlooker()
        finally:
            self._panel.off()

    def idle_ms(self) -> int:
        """Return how much of the scene's wait was left at the last tick."""
        return self._clock.ticks_diff(self._due, self._last_tick)

    def tick(self) -> None:
        now = self._clock.ticks_ms()
        elapsed_ms = self._clock.ticks_diff(now, self._last_tick)
        self._last_tick = now

        event = self.button.sample(self._panel.pressed(), elapsed_ms)
        if event & FIRST_PRESS and not self.dropped_press:
            event |= SURE_PRESS
        if self._panel.buzzer:
            self._panel.buzzer.advance(elapsed_ms)
        if self._warning or self.button.held_ms >= WARN_MS:
            self._warn()

        if event & (self._wanted | HOLD):
            self._answer(event, now)
            return
        if event & PRESS:
            self.dropped_press = True
        if self._clock.ticks_diff(now, self._due) >= 0:
            self._wanted = self._scene.send(0)

    def _answer(self, event: int, now: object) -> None:
        """Wake the scene for the button. Its next wait counts from now."""
        self._due = now
        if event & PRESS:
            self.sound(tunes.CLICK)
        # Stir in the time. Both numbers are primes, and small enough not to allocate.
        self.noise = (self.noise + self._clock.ticks_diff(now, 0) % 65521) * 7919 % 65521
        if event & HOLD:
            self._wanted = self._scene.throw(Held())
        else:
            self._wanted = self._scene.send(event & self._wanted)

    def _warn(self) -> None:
        """Cover the scene's LEDs with a bar that fills as a press nears a hold."""
        count = 1 + 8 * (self.button.held_ms - WARN_MS) // (HOLD_MS - WARN_MS)
        self._warning = (1 << max(count, 0)) - 1
        self._panel.show(self._warning or self._leds, self._digit)

    def show(self, leds: int, digit: int) -> None:
        """Light the LEDs and the segments whose bits are set."""
        try:
            if (leds | digit) >> 8:
                raise ValueError(_SHOW_TAKES)
        except TypeError:
            raise TypeError(_SHOW_TAKES + ': for a letter, give glyphs.of("A")')
        if leds == self._leds and digit == self._digit:
            return
        self._leds = leds
        self._digit = digit
        self._panel.show(self._warning or leds, digit)
        # The next wait counts from when the last was due. If this picture has come late, that
        # would cut it short, so it counts from now instead.
        now = self._clock.ticks_ms()
        if self._clock.ticks_diff(now, self._due) > CATCH_UP_MS:
            self._due = now

    def sound(self, tune: "Tune") -> None:
        """Start a tune, in place of any that is playing. A board with no buzzer stays silent."""
        if self._panel.buzzer:
            self._panel.buzzer.play(tune)
        else:
            tunes.checked(tune)  # so that a mistake shows on every board

    def wait(self, ms: int, events: int = 0) -> int:
        """Yield this to wait `ms`, or until one of the button's `events`.

        It only sets the alarm. The yield pauses the scene, and hands `events` to `tick`.
        """
        # Counted from when the last wait was due to end, so that frames never drift.
        self._due = self._clock.ticks_add(self._due, ms)
        self.waiting = True
        return events

    def count_from_now(self) -> None:
        """Give the next wait its full length, however late it is."""
        self._due = self._clock.ticks_ms()

    def play(self, frames: "Frames", events: int = 0) -> "Scene[bool]":
        """Show frames in turn, and say whether one of `events` cut them short."""
        for leds, digit, ms in frames:
            self.show(leds, digit)
            if (yield self.wait(ms, events)):
                return True
        return False

    def settle(self) -> "Scene[None]":
        """Let stray taps pass: wait until the button is quiet."""
        while not self.button.quiet:
            yield self.wait(HOLD_MS, QUIET)
        self.dropped_press = False

    # The rest is for onlookers: the simulator, and rps watch.

    def picture(self) -> int:
        """Return what the lights should show, even on a board with none: the digit, then the
        LEDs."""
        return self._digit << 8 | (self._warning or self._leds)

    def note(self) -> int:
        """Return the buzzer's pitch in hertz, or 0."""
        return self._panel.buzzer.hz if self._panel.buzzer else 0

    def listening(self) -> bool:
        """Return whether the scene would hear of a tap that came now."""
        events = PRESS | TAP
        if self.button.quiet:
            events |= FIRST_PRESS if self.dropped_press else FIRST_PRESS | SURE_PRESS
        return bool(self._wanted & events)
