"""A mode: press as soon as the LEDs light. The digit shows your time, in tenths of a second."""

import random

from rps import glyphs
from rps.button import PRESS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.protocols import Scene
    from rps.stage import Stage


def mode(game: "Stage") -> "Scene[None]":
    while True:  # until a hold
        game.show(0, glyphs.POINT)
        if (yield game.wait(random.randint(1000, 3000), PRESS)):
            game.show(0, glyphs.DASH)  # too soon
        else:
            game.show(0b11111111, glyphs.BLANK)
            tenths = 0
            while tenths < 9 and not (yield game.wait(100, PRESS)):
                tenths += 1
            game.show(0, glyphs.DIGITS[tenths])
        yield game.wait(2000)
