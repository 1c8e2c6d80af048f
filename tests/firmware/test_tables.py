"""One test pins each table that people change. All the others take the tables as they find them."""

from rps import effects, glyphs, tunes

PINS = "This test pins {}. If you changed that on purpose, copy your change into the test."


def test_the_effects():
    found = {name: (ms, list(frames)) for name, (ms, frames) in effects.TABLE}
    found |= {"attract": (effects.SPLIT[0], list(effects.SPLIT[1])), "sides": effects.SIDES}
    assert found == {
        "run": (60, [1, 2, 4, 8, 16, 32, 64, 128, 64, 32, 16, 8, 4, 2, 1]),
        "flash": (125, [0xFF, 0x00] * 4),
        "toggle": (160, [0x55, 0xAA] * 3),
        "attract": (120, [0xFF, 0xE7, 0xC3, 0x81, 0x00, 0x81, 0xC3, 0xE7]),
        "sides": (0x18, 0x0F, 0xF0),
    }, PINS.format("the table in firmware/rps/effects.py")


def test_the_letters():
    found = {
        "moves": glyphs.LETTERS,
        "sides": glyphs.SIDES,
        "signs": (glyphs.POINT, glyphs.DASH, glyphs.ERROR, glyphs.LADDER),
        "0 to 9": glyphs.DIGITS[:10],
        "A to F": glyphs.DIGITS[10:],
        "spelt": [glyphs.of(char) for char in "rPS-Hi"],
    }
    assert found == {
        "moves": (0x50, 0x73, 0x6D),
        "sides": (0x5E, 0x6E, 0x39),
        "signs": (0x80, 0x40, 0x79, 0x38),
        "0 to 9": [0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F],
        "A to F": [0x77, 0x7C, 0x39, 0x5E, 0x79, 0x71],
        "spelt": [0x50, 0x73, 0x6D, 0x40, 0x76, 0x04],
    }, PINS.format("the table in firmware/rps/glyphs.py")


def test_the_tunes():
    found = dict(zip(("drawn", "won", "lost"), tunes.ROUNDS, strict=True))
    assert found | {"end": tunes.END, "self-test": tunes.SELF_TEST} == {
        "drawn": ((2637, 80), (0, 50), (2637, 80)),
        "won": ((3136, 80), (4186, 160)),
        "lost": ((3136, 120), (2093, 240)),
        "end": (
            (2093, 120),
            (2637, 120),
            (3136, 120),
            (4186, 240),
            (0, 60),
            (3136, 120),
            (4186, 360),
        ),
        "self-test": ((2093, 300), (2637, 300), (3136, 300)),
    }, PINS.format("the table in firmware/rps/tunes.py")
