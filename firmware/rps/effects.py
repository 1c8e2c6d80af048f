"""What the LEDs can show. Bit 0 is the leftmost LED, so these read as if seen in a mirror."""

# An effect is the milliseconds that each frame lasts, and the frames.
SPLIT = (
    120,
    (
        0b11111111,
        0b11100111,
        0b11000011,
        0b10000001,
        0b00000000,
        0b10000001,
        0b11000011,
        0b11100111,
    ),
)
RUN = (60, (1, 2, 4, 8, 16, 32, 64, 128, 64, 32, 16, 8, 4, 2, 1))
FLASH = (125, (0b11111111, 0b00000000) * 4)
TOGGLE = (160, (0b01010101, 0b10101010) * 3)

ATTRACT = SPLIT  # it plays over and over between games
TABLE = (("run", RUN), ("flash", FLASH), ("toggle", TOGGLE))  # one plays before each reveal

SIDES = (0b00011000, 0b00001111, 0b11110000)  # by outcome: a draw, the player, the board


def bar(count: int) -> int:
    """Return the bits that light `count` LEDs, from the left."""
    return (1 << count) - 1
