# counter.py
from rps import glyphs
from rps.button import PRESS


def mode(game):
    for count in range(10):
        game.show(count, glyphs.DIGITS[count])
        yield game.wait(60_000, PRESS)
