"""Makes the frames of the effects and the score, as (LEDs, digit, milliseconds) for `loop.play`."""

from rps import effects, glyphs
from rps.dice import Dice
from rps.glyphs import BLANK
from rps.rules import DRAW, FIRST, SECOND, leader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.protocols import Effect, Effects, Frames

SUSPENSE_MS = 200
GLYPH_MS = 600
BETWEEN_GLYPHS_MS = 150  # so that 11 reads as two ones
WINNER_MS = 2000
WINNER_BLINK_MS = 250


def at_random(table: "list[tuple[str, Effect]]", seed: int) -> "Effects":
    """Yield effects from the table for ever, each as likely as the next."""
    dice = Dice(seed + 0x10000)  # no opponent has this seed, so they tell nothing of its moves
    while True:
        yield table[dice.roll(len(table))][1]


def suspense(chosen: "Effect", digit: int) -> "Frames":
    """Yield the frames of an effect before a reveal. The digit goes blank for its last
    SUSPENSE_MS."""
    frame_ms, pictures = chosen
    left_ms = frame_ms * len(pictures) - SUSPENSE_MS
    for leds in pictures:
        lit_ms = max(0, min(frame_ms, left_ms))
        left_ms -= frame_ms
        if lit_ms:
            yield leds, digit, lit_ms
        if lit_ms < frame_ms:
            yield leds, BLANK, frame_ms - lit_ms


def spell(leds: int, word: list[int]) -> "Frames":
    """Yield frames that show some glyphs, one after another."""
    for glyph in word:
        yield leds, glyph, GLYPH_MS
        yield leds, BLANK, BETWEEN_GLYPHS_MS


def winner(tally: list[int]) -> "Frames":
    side = leader(tally)
    for _ in range(WINNER_MS // (2 * WINNER_BLINK_MS)):
        yield effects.SIDES[side], glyphs.SIDES[side], WINNER_BLINK_MS
        yield 0, glyphs.SIDES[side], WINNER_BLINK_MS
    yield 0, BLANK, BETWEEN_GLYPHS_MS  # or the winner's letter would run into the score's Y


def numbers(tally: list[int]) -> "Frames":
    """Yield frames that spell out a score, as in `Y 9 C 6 d 5`."""
    for side in (FIRST, SECOND, DRAW):
        # Looping over a string would make a new one of each character, which MicroPython
        # never frees. Looping over bytes gives plain numbers.
        number = [glyphs.DIGITS[code - ord("0")] for code in str(tally[side]).encode()]
        yield from spell(effects.SIDES[side], [glyphs.SIDES[side]] + number)
