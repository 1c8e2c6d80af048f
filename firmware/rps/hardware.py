"""The pins. Only this file knows which level means lit, or pressed."""

from rps.board import Board

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.protocols import Clock, Pin, PinClass


class Panel:
    """The LEDs, the digit and the button."""

    def __init__(self, board: Board, pin_class: "PinClass") -> None:
        self._button = pin_class(board.button, pin_class.IN, pin_class.PULL_UP)
        # One bit for each output: the LEDs in the low byte, the segments in the high one.
        self._dark = 0xFF00 if board.common_anode else 0
        self._levels = self._dark
        self._outputs: list[Pin] = [
            pin_class(number, pin_class.OUT, value=self._dark >> bit & 1)
            for bit, number in enumerate(board.leds + board.segments)
        ]
        self._wired = (1 << len(self._outputs)) - 1  # the decimal point may be left out

    def pressed(self) -> bool:
        return not self._button()

    def show(self, leds: int, digit: int) -> None:
        """Write the pins that change."""
        levels = (leds | digit << 8) ^ self._dark
        changed = (levels ^ self._levels) & self._wired
        self._levels = levels
        for pin in self._outputs:
            if not changed:
                break
            if changed & 1:
                pin(levels & 1)
            changed >>= 1
            levels >>= 1

    def off(self) -> None:
        self._levels = ~self._dark  # trust none of them: Ctrl-C may have cut a write short
        self.show(0, 0)


def complain(message: str, led: "Pin", clock: "Clock") -> None:
    """Print why the game can't start, and blink `led` until Ctrl-C."""
    from rps import crash

    crash.blink(message, led, clock)
