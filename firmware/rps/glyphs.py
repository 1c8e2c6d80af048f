"""What the digit can show. Bit 0 is segment a, and bit 7 the decimal point."""

#    aaa
#   f   b
#    ggg
#   e   c
#    ddd  .


def _glyph(segments: str) -> int:
    bits = 0
    for letter in segments.encode():
        if not 97 <= letter <= 103:
            raise ValueError(f'"{segments}" is no list of segments: they are a to g')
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

# Each letter, and then its segments. A few have a small form as well as a capital.
ALPHABET = (
    " A:abcefg B:cdefg C:adef c:deg D:bcdeg E:adefg F:aefg G:acdef H:bcefg h:cefg I:ef i:c J:bcde"
    " K:acefg L:def M:aceg N:ceg O:abcdef o:cdeg P:abefg Q:abcfg R:eg S:acdfg T:defg U:bcdef u:cde"
    " V:bcdf W:bdfg X:bcefg Y:bcdfg Z:abdeg -:g "
)


def of(char: str) -> int:
    """Return the glyph for a character, as near as seven segments allow; or else a blank."""
    char = str(char)
    if len(char) != 1:
        raise ValueError(f"the digit shows one character at a time, not {repr(char)[:20]}")
    if "0" <= char <= "9":
        return DIGITS[int(char)]
    if char == ".":
        return POINT
    for form in (char, char.upper()):
        _, found, rest = ALPHABET.partition(" " + form + ":")
        if found and char <= "z":  # a Pico knows the capitals of a to z only
            return _glyph(rest.partition(" ")[0])
    return BLANK


def own(move: int) -> int:
    """Return a move's letter, with the point that marks it as the player's own."""
    return LETTERS[move] | POINT
