"""A stick of eight WS2812 LEDs: green for the player's four, and red for the board's."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.protocols import Clock, Machine, Names, Pin

_TIMING_NS = (400, 850, 800, 450)  # high and low for a 0, then for a 1
_RESET_US = 300  # it shows its new colours once the wire has been low this long
_GREEN, _RED = 0, 1  # each LED takes three bytes: green, red and blue


class Part:
    def __init__(
        self, pins: "list[Pin]", settings: "Names", machine: "Machine", clock: "Clock"
    ) -> None:
        self._pin = pins[0]
        self._machine = machine
        self._clock = clock
        self._bright = 255 * settings["brightness"] // 100
        self._colours = bytearray(3 * 8)
        self._places = [
            3 * output + (_GREEN if place < 4 else _RED)
            for place, output in enumerate(settings["outputs"])
        ]

    def show(self, levels: int) -> None:
        colours = self._colours
        for at in self._places:
            colours[at] = self._bright if levels & 1 else 0
            levels >>= 1
        # The neopixel module sends with this same call, but allocates each time.
        self._machine.bitstream(self._pin, 0, _TIMING_NS, colours)
        self._clock.sleep_us(_RESET_US)  # type: ignore[attr-defined]
