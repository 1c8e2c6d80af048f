"""Lists the pins of a Pico, a digit and a 74HC595, and the limits of voltage and current."""

# The Pico's pins 1 to 40: down the left side from the USB socket, then up the right.
HEADER = (
    *("GP0", "GP1", "GND", "GP2", "GP3", "GP4", "GP5", "GND", "GP6", "GP7"),
    *("GP8", "GP9", "GND", "GP10", "GP11", "GP12", "GP13", "GND", "GP14", "GP15"),
    *("GP16", "GP17", "GND", "GP18", "GP19", "GP20", "GP21", "GND", "GP22", "RUN"),
    *("GP26", "GP27", "AGND", "GP28", "VREF", "3V3", "3V3_EN", "GND", "VSYS", "VBUS"),
)
GP_NUMBERS = [int(name[2:]) for name in HEADER if name.startswith("GP")]

# The usual digit's pins 1 to 10: left to right along the bottom, then back along the top.
DIGIT = ("e", "d", "com", "c", "dp", "b", "a", "com", "f", "g")
SEGMENTS = ("a", "b", "c", "d", "e", "f", "g", "dp")

SUPPLY_VOLTS = 3.3
LED_VOLTS = 1.8  # a red LED at a low current; other colours drop more, and draw less
LIMIT_MA = 50  # for all of the RP2040's pins together, those of its flash chip included
MARGIN_MA = 5  # of that, which we leave for the flash chip

# The 74HC595's pins 1 to 16: anticlockwise from the left of its notch, with the notch up.
HC595 = (
    *("Q1", "Q2", "Q3", "Q4", "Q5", "Q6", "Q7", "GND"),
    *("Q7S", "MR", "SHCP", "STCP", "OE", "DS", "Q0", "VCC"),
)
