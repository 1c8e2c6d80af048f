"""Reads the parts' waveforms, sharing no code with the firmware or the simulator's models."""

from itertools import pairwise


class Stick:
    """Decodes a stick's pulses. A long one is a 1, and each LED takes 24 bits: green, red and
    blue."""

    def __init__(self):
        self.bits, self.frames = "", []
        self.rose_ms = self.fell_ms = 0

    def edge(self, ms, level):
        """Take one change of the pin. Return the lit LEDs if a whole frame has come."""
        if level:
            if ms - self.fell_ms > 0.05:
                self.bits = ""
            self.rose_ms = ms
            return None
        self.fell_ms = ms
        high_ns = (ms - self.rose_ms) * 1e6
        assert 250 <= high_ns <= 380 or 650 <= high_ns <= 950
        self.bits += "01"[high_ns > 600]
        if len(self.bits) != 8 * 24:
            return None
        grb = int(self.bits, 2).to_bytes(24, "big")
        self.frames.append([(grb[at + 1], grb[at], grb[at + 2]) for at in range(0, 24, 3)])
        return sum(any(colour) << led for led, colour in enumerate(self.frames[-1]))


class Register:
    """Decodes a 74HC595 with data on GP0, its latch on GP1 and its clock on GP2."""

    def __init__(self):
        self.data = self.shifted = 0
        self.frames = []

    def edge(self, pin, level):
        """Take one change of a pin. Return the outputs if they have just been latched."""
        if pin == 0:
            self.data = level
        elif level and pin == 2:
            self.shifted = (2 * self.shifted + self.data) % 256
        elif level:
            self.frames.append(self.shifted)
            return self.shifted
        return None


def pitches(wave, pin, since_ms):
    """Return the notes on a pin, in hertz. Each must last for several waves."""
    rises = [ms for ms, number, level in wave if number == pin and level and ms >= since_ms]
    waves = [1000 / (later - earlier) for earlier, later in pairwise(rises)]
    notes = []
    for run in zip(waves, waves[1:], waves[2:], strict=False):
        if max(run) < 1.002 * min(run) and not (notes and abs(run[1] / notes[-1] - 1) < 0.01):
            notes.append(run[1])
    return notes


def vcd(wave, pins):
    """Return the waveform as the text of a VCD file, as a logic analyser would save it."""
    lines = ["$timescale 10 ns $end", *[f"$var wire 1 {chr(97 + n)} GP{n} $end" for n in pins]]
    lines += ["$enddefinitions $end", "#0", *[f"0{chr(97 + n)}" for n in pins]]
    now = before_ms = 0
    for ms, number, level in wave:
        if number in pins:
            now += round(min(ms - before_ms, 0.4) * 1e5)  # long rests are cut short
            before_ms = ms
            lines += [f"#{now}", f"{level}{chr(97 + number)}"]
    return "\n".join([*lines, f"#{now + 40_000}\n"])
