"""An effect: a stone drops in the middle of the LEDs, twice."""

EFFECT = (
    100,  # milliseconds a frame
    (
        0b00011000,
        0b00100100,
        0b01000010,
        0b10000001,
        0b00000000,
    )
    * 2,
)
