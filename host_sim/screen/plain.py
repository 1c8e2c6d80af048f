"""Describes the board in plain lines, for where there is no screen to draw on."""

from host_sim.screen import words
from host_sim.screen.view import View
from rps import glyphs, matchstring, phases
from rps.rules import DRAW, FIRST, SECOND, WORDS, judge

_NAMES = {glyphs.of(char): char for char in "ALUHoFEdCbY-rP 0123456789"}
_WITH_MOVES = (phases.COUNT, phases.EFFECT, phases.REVEAL, phases.THROW)


def line_of(view: View) -> str:
    """Return one line with the LEDs, the digit and the phase, and with any round or self-test."""
    glyph = view.digit & ~glyphs.POINT
    if view.phase in _WITH_MOVES and glyph in glyphs.LETTERS:  # an S, which is also a 5
        name = "rPS"[glyphs.LETTERS.index(glyph)]
    else:
        name = _NAMES.get(glyph, "?")
    point = "." if view.digit & glyphs.POINT else " "
    line = f"{dots(view.leds)} {name}{point} {view.phase}"
    if view.phase == phases.REVEAL and view.match and view.match.rounds:
        line += "  " + last_round(view.match)
    if view.phase == phases.SELF_TEST:
        line += "  " + words.self_test(view)
    return line


def dots(leds: int) -> str:
    """Return the eight LEDs as filled and empty circles."""
    return "".join("○●"[leds >> led & 1] for led in range(8))


def last_round(match: matchstring.Match) -> str:
    """Return a line with the last round's moves, its winner and the score."""
    first, second = matchstring.moves(match.rounds[-1])
    verdicts = {DRAW: "a draw", FIRST: f"{match.first} wins", SECOND: f"{match.second} wins"}
    score = match.score()
    return (
        f"Round {len(match.rounds)}: {WORDS[first]} vs {WORDS[second]} -> "
        f"{verdicts[judge(first, second)]} ({score[FIRST]}-{score[SECOND]})"
    )
