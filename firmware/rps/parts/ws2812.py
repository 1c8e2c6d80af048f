"""A stick of eight WS2812 LEDs: green for the player's four, and red for the board's."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.protocols import Clock, Machine, PartSettings, Pin

_TIMING_NS = (400, 850, 800, 450)  # high and low for a 0, then for a 1
_RESET_US = 300  # it shows its new colours once the wire has been low this long


class Part:
    def __init__(
        self, pins: "list[Pin]", settings: "PartSettings", machine: "Machine", clock: "Clock"
    ) -> None:
        self._pin = pins[0]
        self._machine = machine
        self._clock = clock
        self._bright = 255 * settings["brightness"] // 100
        self._colours = bytearray(24)  # green, red and blue for each LED
        self._outputs = settings["outputs"]

    def show(self, levels: int) -> None:
        for place in range(8):
            at = 3 * self._outputs[place] + place // 4  # its green, or on the right its red
            self._colours[at] = self._bright * (levels >> place & 1)
        # The neopixel module sends with this same call, but allocates each time.
        self._machine.bitstream(self._pin, 0, _TIMING_NS, self._colours)
        self._clock.sleep_us(_RESET_US)
