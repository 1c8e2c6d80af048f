"""Random numbers that come out the same on MicroPython and CPython, as `random`'s do not."""


class Dice:
    """The SFC16 generator, by Chris Doty-Humphrey. Its 16-bit words never touch the Pico's heap."""

    def __init__(self, seed: int) -> None:
        self._a = seed & 0xFFFF
        self._b = seed >> 16 & 0xFFFF
        self._c = seed >> 32 & 0xFFFF
        self._count = 1
        for _ in range(12):  # until neighbouring seeds have nothing in common
            self.roll(1)

    def roll(self, sides: int) -> int:
        """Return a number from 0 to `sides - 1`."""
        b, c = self._b, self._c
        word = (self._a + b + self._count) & 0xFFFF
        self._a = b ^ b >> 5
        self._b = c * 9 & 0xFFFF
        self._c = ((c << 6 | c >> 10) + word) & 0xFFFF
        self._count = (self._count + 1) & 0xFFFF
        return word * sides >> 16
