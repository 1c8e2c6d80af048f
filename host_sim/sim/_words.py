"""What the screen says: who has won, and what the button would do now."""

from host_sim.console import fitted
from host_sim.sim import preview
from host_sim.sim._view import View
from rps import glyphs, ladder, matchstring, phases
from rps.matchstring import Match
from rps.rules import DRAW, FIRST, SCISSORS, SECOND, judge, leader

MODES = {
    "match": "a perfectly fair game",
    "classic": "throw a real hand",
    "replay": "the last match again",
    "learner": "it finds your habits",
    "ladder": "five opponents in turn",
}
_HINTS = {
    phases.SELF_TEST: "The self-test: each light in turn. Taps are ignored until it ends.",
    preview.PHASE: "One effect, over and over. The button does nothing here.",
    phases.PROMPT: "Your move! Tap once for rock, twice for paper, three times for scissors.",
    phases.EFFECT: "Rock, paper, scissors... Taps are ignored until the board has shown its move.",
    phases.UNSAVED: "E: the match could not be logged. Taps are ignored until the E has gone.",
    phases.RUNG: "Lead by four to climb; trail by four and you fall. No taps until the dash.",
    phases.CLIMBED: "The digit shows how many rungs you climbed. Taps are ignored until it goes.",
    phases.MENU: "Tap to step, hold to pick.",
    phases.ADDON: "An add-on's own game. Hold to stop.",
    phases.FAILED: "E: an add-on has failed. Taps are ignored until the E has gone.",
    phases.SHAKE: "Shake your fist... Taps are ignored in this mode: hold to stop.",
    phases.THROW: "Throw! Did you beat it? Taps are ignored in this mode: hold to stop.",
    phases.NO_REPLAY: "No match is logged yet. Taps are ignored until the dash has gone.",
}


def hint(view: View) -> str:
    phase = view.phase
    if view.stuck:
        return "The board hears nothing until the add-on returns. Press q to leave."
    if view.mode_name == "replay" and phase in (phases.EFFECT, phases.REVEAL):
        return "A replay. Tap to skip ahead, hold to stop."
    if phase == phases.ATTRACT and view.real:
        button = "BOOTSEL" if view.board.button is None else "the board's button"
        return f"Press {button} to start. Hold it for the menu."
    if phase == phases.ATTRACT:
        return "Press space or Enter to start. Hold space, or press h, for the menu."
    if phase == phases.START and view.listening:
        return "Let go to start, or hold on for the menu."
    if phase == phases.START:
        return "Get ready... Taps are ignored until the button has rested."
    if phase == phases.COUNT and view.digit == glyphs.own(SCISSORS):
        return "Scissors!"
    if phase == phases.COUNT:
        return "Tap again to change it, or wait."
    if phase == phases.REVEAL:
        return _in_a_reveal(view)
    if phase == phases.SCORE and view.listening:
        return "The score: Y you, C the board, d draws. A tap skips it."
    if phase == phases.SCORE:
        return "The score follows the winner's flash. Taps are ignored until then."
    return _HINTS.get(phase, "")


def _in_a_reveal(view: View) -> str:
    if not view.under_way:
        return "That was the last round. Taps are ignored until the lead stops blinking."
    if view.listening:
        return "Steady LEDs tell the round, blinking ones the lead. Tap your next move."
    if view.dropped_press:
        return "A tap came too soon, so taps are ignored until the dash."
    return "Taps are ignored for a moment, until this hint asks for your move."


def outcome(view: View) -> str:
    """How the round, the match, the rung or the ladder has ended; or "" if none has."""
    match = view.match
    if view.phase == phases.CLIMBED and view.digit in glyphs.DIGITS:
        climbed = glyphs.DIGITS.index(view.digit)
        if climbed == len(ladder.RUNGS):
            return "You have climbed the whole ladder!"
        return f"The ladder is over: you climbed {climbed} of its {len(ladder.RUNGS)} rungs."
    if not match or not match.rounds:
        return ""
    if view.phase == phases.REVEAL and (view.under_way or view.mode_name == "replay"):
        return _winner(match, judge(*matchstring.moves(match.rounds[-1])), "the round") + "."
    if view.phase == phases.REVEAL and view.mode_name == "ladder":
        how = "climb this rung!" if match.lead() >= ladder.MARGIN else "fall from this rung."
        return f"You {how} {score(match)}"
    if view.phase in (phases.REVEAL, phases.SCORE, phases.ATTRACT):
        return score(match)
    return ""


def score(match: Match) -> str:
    counts = match.score()
    more, fewer = sorted((counts[FIRST], counts[SECOND]), reverse=True)
    return (
        f"{_winner(match, leader(counts), 'the match')}, {more}-{fewer}, with {counts[DRAW]} drawn."
    )


def _winner(match: Match, side: int, what: str) -> str:
    if side == DRAW:
        return f"{what.capitalize()} is a draw"
    if side == FIRST and match.first == "Player":
        return f"You win {what}"
    return f"{fitted(match.first if side == FIRST else match.second, 20)} wins {what}"
