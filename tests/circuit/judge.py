"""Judges a circuit from its joins alone, sharing no code with what described or drew it."""

import re

from tests.rig import Rig

# By pin number, from the data sheets.
PICO = (
    "GP0 GP1 GND GP2 GP3 GP4 GP5 GND GP6 GP7 GP8 GP9 GND GP10 GP11 GP12 GP13 GND GP14 GP15 GP16 "
    "GP17 GND GP18 GP19 GP20 GP21 GND GP22 RUN GP26 GP27 AGND GP28 VREF 3V3 3V3_EN GND VSYS VBUS"
)
REGISTER = "Q1 Q2 Q3 Q4 Q5 Q6 Q7 GND Q7S MR SHCP STCP OE DS Q0 VCC"
DIGIT = "e d com c dp b a com f g"
SEGMENTS = [*"abcdefg", "dp"]

LOW_VOLTS, HIGH_VOLTS = 0.8, 2.0  # what an input needs, at most and at least
LEAKS_AMPS = {"RP2040": 1e-6, "RP2350": 120e-6}  # the second by erratum RP2350-E9
LEAST_PULL_OHMS = 20_000  # with room to spare: the RP2040's data sheet says 50,000
MOST_MA = 15  # of the 50 that all pins may carry together


def _other_end(leg):
    name, _, end = leg.partition(":")
    return f"{name}:{'12'.replace(end, '')}"


class Bench:
    """A circuit, built up from its joins, that can be checked against the firmware.

    A leg is "PART:LEG". The parts are pico, digit, stick, button, buzzer, led1 and so on, any name
    with 595 in it, and the resistors that `ohms` has.
    """

    def __init__(self):
        self._nets = {}
        self.ohms = {}

    def join(self, *things):
        net = set(things).union(*[self._nets.get(thing, ()) for thing in things])
        self._nets.update(dict.fromkeys(net, net))

    def legs_on(self, leg):
        """Return the other legs that are joined to this one."""
        return sorted(one for one in self._nets.get(leg, ()) if ":" in one and one != leg)

    def is_on(self, leg, pico_leg):
        return f"pico:{pico_leg}" in self.legs_on(leg)

    def through_a_resistor(self, leg):
        """Return the one leg that reaches this one through resistors in series, and their ohms."""
        [near] = self.legs_on(leg)
        name, far = near.partition(":")[0], _other_end(near)
        [source] = self.legs_on(far)
        if source.partition(":")[0] not in self.ohms:
            return source, self.ohms[name]
        source, more_ohms = self.through_a_resistor(far)
        return source, self.ohms[name] + more_ohms

    def _pin(self, leg):
        [source] = [one for one in self.legs_on(leg) if one.startswith("pico:")]
        return int(source.removeprefix("pico:GP"))

    def _level(self, output, rig):
        part, _, leg = output.partition(":")
        if part == "pico":
            return rig.gpio.pins[int(leg[2:])]()
        for held, rail in (("VCC", "3V3"), ("MR", "3V3"), ("GND", "GND"), ("OE", "GND")):
            assert self.is_on(f"{part}:{held}", rail)
        data, clock, latch = (self._pin(f"{part}:{name}") for name in ("DS", "SHCP", "STCP"))
        now, shifted, shown = {}, [], []
        for _, number, level in rig.gpio.history:
            if level and number == clock:
                shifted = [now[data], *shifted]
            elif level and number == latch:
                shown = shifted
            now[number] = level
        return shown[int(leg[1:])]

    def check(self, folder):
        """Run the firmware on the board file in `folder`: each light must show what it means."""
        rig = Rig(folder)
        board = rig.board
        wired = {leg for leg in self._nets if re.match(r"pico:GP", leg) and self.legs_on(leg)}
        assert wired == {f"pico:GP{number}" for number in rig.gpio.pins}
        for rail in ("GND", "3V3", "VSYS"):
            assert not [leg for leg in self.legs_on(f"pico:{rail}") if leg.startswith("pico:")]

        leds, segments = [], []
        if rig.colours:
            assert [self._pin("stick:DIN")] == list(rig.gpio.sticks)
            assert self.is_on("stick:5V", "VSYS") and self.is_on("stick:GND", "GND")
        elif board.leds:
            assert all(self.is_on(f"led{n}:-", "GND") for n in range(1, 9))
            leds = [self.through_a_resistor(f"led{n}:+") for n in range(1, 9)]
        if board.segments:
            assert self.is_on("digit:com", "3V3" if board.common_anode else "GND")
            names = SEGMENTS[: len(board.segments)]
            segments = [self.through_a_resistor(f"digit:{name}") for name in names]
        for bit in range(8):
            rig.game.loop.show(1 << bit, 128 >> bit)
            for lights, lit, dark in ((leds, bit, 0), (segments, 7 - bit, board.common_anode)):
                levels = [self._level(output, rig) ^ dark for output, _ in lights]
                assert levels == [int(place == lit) for place in range(len(lights))]

        drawn_ma = {}
        for lights, sunk in ((leds, False), (segments, board.common_anode)):
            for output, ohms in lights:
                key = output.partition(":")[0], sunk
                drawn_ma[key] = drawn_ma.get(key, 0) + 1500 / ohms
        if board.buzzer is not None:
            output, ohms = self.through_a_resistor("buzzer:+")
            assert output == f"pico:GP{board.buzzer}" and self.is_on("buzzer:-", "GND")
            assert 6 <= 3300 / (ohms + 16) <= 10
            drawn_ma["pico", False] = drawn_ma.get(("pico", False), 0) + 3300 / (ohms + 16)
        assert all(ma <= (50 if chip == "pico" else 70) for (chip, _), ma in drawn_ma.items())
        if board.button is not None:
            self._check_button(board)

    def _resistors_on(self, leg):
        """Find each resistor on a leg: its ohms, and its other end."""
        names = {one: one.partition(":")[0] for one in self.legs_on(leg)}
        return [
            (self.ohms[name], _other_end(one)) for one, name in names.items() if name in self.ohms
        ]

    def _check_button(self, board):
        """Check the button's levels by Ohm's law, with the pin's own pull as strong as either
        chip's may be."""
        pin, rail = f"pico:GP{board.button}", "3V3" if board.pressed_high else "GND"
        [first] = self.legs_on(pin)  # so there is no way round what is in line
        if first.startswith("button:"):
            [(ohms, end)] = self._resistors_on(_other_end(first))
            assert self.is_on(end, rail) and not self.is_on(_other_end(first), rail)
            pulls = []
        else:
            ohms, beyond = self.ohms[first.partition(":")[0]], _other_end(first)
            [near] = [leg for leg in self.legs_on(beyond) if leg.startswith("button:")]
            assert self.is_on(_other_end(near), rail)
            pulls = self._resistors_on(beyond)
        assert len(pulls) == board.pressed_high and all(self.is_on(end, "GND") for _, end in pulls)

        for chip, leak_amps in LEAKS_AMPS.items():
            # On a press, the pin is this far from the button's rail.
            volts = 3.3 * ohms / (ohms + LEAST_PULL_OHMS) + leak_amps * ohms
            assert 3.3 - volts >= HIGH_VOLTS if board.pressed_high else volts <= LOW_VOLTS, chip
            for pull_ohms, _ in pulls:  # and when it is let go
                assert leak_amps * (ohms + pull_ohms) <= LOW_VOLTS, chip
        assert 3300 / ohms <= MOST_MA, "if the pin is driven against a press"
