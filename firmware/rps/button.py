"""Turns a bouncing contact into presses, taps and holds."""

# A press counts at its second reading, so that the board feels quick. A release counts only when
# it has lasted, since a contact bounces for up to 14 ms and a worn one drops out in mid-press.
RELEASE_MS = 25
GAP_MS = 600  # taps closer than this count together, unless the board file says otherwise
HOLD_MS = 1000
_STALL_MS = 250  # no more of a stall is counted, since a long one may have hidden a tap

# Events, as bits, so that a scene can wait for several.
PRESS = 1  # the button went down
FIRST_PRESS = 2  # comes with PRESS, if the button was quiet until then
TAP = 4  # it came up before it was a hold
QUIET = 8  # it has now been up for the gap
HOLD = 16  # it has now been down for HOLD_MS


class Held(Exception):
    """Raised inside the running scene at every hold, which is why a hold ends any wait."""


class Button:
    def __init__(self, down: bool, gap_ms: int = GAP_MS) -> None:
        """Make a button. If it starts `down`, that press makes no tap or hold."""
        self.down = down
        self.quiet = not down
        self.held_ms = 0  # the age of a press, until it is decided
        self._undecided = False  # a press has come, and is not yet a tap or a hold
        self.unsure = False  # the last reading has yet to be borne out
        self._gap_ms = gap_ms
        self._up_ms = self._skipped_ms = 0
        self._reading = down

    def sample(self, closed: bool, elapsed_ms: int) -> int:
        """Take one reading, as `update` does, but ignore a spike: the reading before must agree
        with it."""
        self.unsure = closed != self._reading
        if self.unsure:
            self._reading = closed
            self._skipped_ms += elapsed_ms
            return 0
        elapsed_ms += self._skipped_ms
        self._skipped_ms = 0
        return self.update(closed, elapsed_ms)

    def update(self, closed: bool, elapsed_ms: int) -> int:
        """Take one reading of the contact, and return its event, or 0."""
        if closed:
            return self._closed(elapsed_ms)
        if self.quiet:
            return 0
        self._up_ms += min(elapsed_ms, _STALL_MS)
        if self.down:
            if self._up_ms >= RELEASE_MS:
                event = TAP if self._undecided else 0
                self.down = self._undecided = False
                self.held_ms = 0
                return event
        elif self._up_ms >= self._gap_ms:
            self.quiet = True
            return QUIET
        return 0

    def _closed(self, elapsed_ms: int) -> int:
        event = 0
        if not self.down:
            event = PRESS | FIRST_PRESS if self.quiet else PRESS
            self.down = self._undecided = True
            self.quiet = False
            self.held_ms = min(elapsed_ms, _STALL_MS)  # it may have begun in a stall
        elif self._undecided:
            self.held_ms += self._up_ms + elapsed_ms  # a drop-out is part of the press
            if self.held_ms >= HOLD_MS:
                event = HOLD
                self._undecided = False
                self.held_ms = 0
        self._up_ms = 0
        return event
