"""What the digit can show. Bit 0 is segment a, and bit 7 the decimal point."""

#    aaa
#   f   b
#    ggg
#   e   c
#    ddd  .


def _glyph(segments: str) -> int:
    bits = 0
    for letter in segments.encode():
        bits |= 1 << letter - 97  # 97 is the code of a
    return bits


BLANK = 0
POINT = 0b10000000
DASH = _glyph("g")
ERROR = _glyph("adefg")
LADDER = _glyph("def")
LETTERS = (_glyph("eg"), _glyph("abefg"), _glyph("acdfg"))  # by move: r, P, S
SIDES = (_glyph("bcdeg"), _glyph("bcdfg"), _glyph("adef"))  # by outcome: d, Y, C
_NUMERALS = "abcdef bc abdeg abcdg bcfg acdfg acdefg abc abcdefg abcdfg"  # 0 to 9
_PAST_NINE = " abcefg cdefg adef bcdeg adefg aefg"  # A b C d E F, for the menu
DIGITS = [_glyph(segments) for segments in (_NUMERALS + _PAST_NINE).split()]


def own(move: int) -> int:
    """A move's letter, marked with the point as the player's own."""
    return LETTERS[move] | POINT
