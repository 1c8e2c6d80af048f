"""Words the screen's messages: who has won and why, and what the button would do now."""

from host_sim.circuit import parts, pins
from host_sim.common.console import truncated
from host_sim.screen.view import (
    MODE_KEYS,
    PREVIEW,
    UNNAMED,
    View,
    has_unknown_phase,
    in_words,
    mode_info,
)
from rps import effects, glyphs, matchstring, modes, phases
from rps.matchstring import Match
from rps.modes import ladder
from rps.protocols import PartSettings
from rps.rules import DRAW, FIRST, SECOND, WORDS, judge, leader

YOU = "You"
NAME_WIDTH = 12

_MARGIN = in_words(ladder.MARGIN)
LADDER_GOAL = f"Lead by {_MARGIN}"
_HINTS = {
    phases.SELF_TEST: "The self-test: each light in turn. Taps are ignored until it ends.",
    PREVIEW: "One effect, over and over. The button does nothing here.",
    phases.PROMPT: "Your move! Tap once for rock, twice for paper, three times for scissors.",
    phases.EFFECT: "Rock, paper, scissors... Taps are ignored until both moves are shown.",
    phases.UNSAVED: "E: the match could not be logged. Taps are ignored until the E has gone.",
    phases.RUNG: f"{LADDER_GOAL} to climb; trail by {_MARGIN} and you fall. "
    "No taps until the dash.",
    phases.CLIMBED: "The digit shows how many rungs you climbed. Taps are ignored until it goes.",
    phases.MENU: "Tap to step, hold to pick.",
    phases.ADDON: "An add-on's own game. Hold to stop.",
    phases.FAILED: "E: an add-on has failed. Taps are ignored until the E has gone.",
    phases.SHAKE: "Shake your fist... Taps are ignored in this mode: hold to stop.",
    phases.THROW: "Throw! Did you beat it? Taps are ignored in this mode: hold to stop.",
    phases.NO_REPLAY: "No match is logged yet. Taps are ignored until the dash has gone.",
}


def sides(view: View) -> tuple[str, str]:
    """Return the names to show for the two sides."""
    match = view.match
    if view.phase in (phases.ATTRACT, phases.MENU, phases.START) or not match:
        return YOU, truncated(mode_info(view.mode_name).opponent, NAME_WIDTH)
    return _sides_of(match, view)


def _sides_of(match: Match, view: View) -> tuple[str, str]:
    """Return the names to show for a match's sides. An opponent on the ladder is secret until it is
    beaten."""
    if match.first != "Player":  # a replay of other people's match
        return truncated(match.first, NAME_WIDTH), truncated(match.second, NAME_WIDTH)
    # A replay of a rung must keep the secret too. The learner is a secret only on the ladder.
    is_a_rungs_name = match.second.lower() in ladder.RUNGS[:-1] and match.second not in view.modes
    on_a_rung = view.climbed is not None or (is_a_rungs_name and not view.rounds)
    if on_a_rung and match.lead() < ladder.MARGIN:
        return YOU, UNNAMED
    return YOU, "Board" if match.second == "Table" else truncated(match.second, NAME_WIDTH)


def hint(view: View) -> str:
    """Return the line that says what the button would do now."""
    phase = view.phase
    if view.stuck:
        return "The board hears nothing until that line returns. Press q to leave."
    if view.asleep_at:
        return f"The board's button is not heard in {view.asleep_at}. Press q to leave."
    if has_unknown_phase(view.mode_name, phase):
        return "Hold to stop."
    if view.mode_name == "replay" and phase in (phases.EFFECT, phases.REVEAL):
        return "A replay. Tap to skip ahead, hold to stop."
    if phase == phases.ATTRACT and view.real:
        button = "BOOTSEL" if view.board.button is None else "the board's button"
        return f"Press {button} to start the marked mode. Hold it for the menu."
    if phase == phases.ATTRACT:
        return "Press space or Enter to start the marked mode, or a number to pick another."
    if phase == phases.START and view.listening:
        return "Let go to start, or hold on for the menu."
    if phase == phases.START:
        return "Get ready... Taps are ignored until the button has rested."
    if phase == phases.PROMPT and view.words != WORDS:
        return f"Your move! A tap for each word: {', '.join(view.words)}."
    if phase == phases.COUNT and view.leds == effects.bar(len(view.words)):
        return f"{view.words[-1].capitalize()}!"
    if phase == phases.COUNT:
        return "Tap again to change it, or wait."
    if phase == phases.REVEAL:
        return _reveal_hint(view)
    if phase == phases.SCORE and view.listening:
        first, second = sides(view)
        return f"The score: Y for {first}, C for {second}, d for draws. A tap skips it."
    if phase == phases.SCORE:
        return "The score follows the flashing. Taps are ignored until then."
    return _HINTS.get(phase, "")


def _reveal_hint(view: View) -> str:
    if view.finished:
        return "That was the last round. Taps are ignored until the reveal is over."
    if not view.under_way:
        return "The match can't go on. Taps are ignored until the E has come and gone."
    if view.listening:
        return "Steady LEDs tell the round, blinking ones the lead. Tap your next move."
    if view.dropped_press:
        return "A tap came too soon, so taps are ignored until the dash."
    return "Taps are ignored for a moment, until this hint asks for your move."


def news(view: View) -> str:
    """Return the line above the hint, which says what has just happened; or "" if nothing has."""
    if view.phase == phases.REVEAL and view.match and view.match.rounds:
        return _round_result(view, view.match.rounds[-1])
    if view.phase == phases.SELF_TEST:
        return self_test(view)
    if view.phase in (phases.SCORE, phases.CLIMBED):
        return result(view)
    if view.phase == phases.ATTRACT:
        return result(view) or view.said or _welcome(view)
    return "" if view.phase in (phases.MENU, phases.START) else view.said


def self_test(view: View) -> str:
    """Return a line that says which light should be on in the self-test, and what drives it."""
    board = view.board
    if view.leds.bit_count() == 1:
        key, outputs, place = "leds", board.leds, view.leds.bit_length() - 1
        light = f"LED {place + 1}"
    elif view.digit.bit_count() == 1:
        key, outputs, place = "segments", board.segments, view.digit.bit_length() - 1
        light = f"Segment {pins.SEGMENTS[place]}"
    elif view.digit in glyphs.LETTERS:
        return f"The digit should show {'rPS'[glyphs.LETTERS.index(view.digit)]}."
    else:
        return ""
    if place >= len(outputs):
        return f"{light} shows only here, since this board has none."
    return f"{light} should be on. {_output_name(board.parts.get(key), outputs[place])} drives it."


def _output_name(part: PartSettings | None, output: int) -> str:
    """Return the name of the pin or the chip's output that drives a light."""
    if not part:
        return f"GP{output} (pin {pins.HEADER.index(f'GP{output}') + 1})"
    if part["part"] == "ws2812":
        return f"{_output_name(None, part['pins'][0])}, through the WS2812s' DIN,"
    kind = parts.KINDS.get(part["part"])
    pin = f" (pin {kind.legs.index(f'Q{output}') + 1})" if kind else ""
    return f"Q{output} of its {part['part'].upper()}{pin}"


def _welcome(view: View) -> str:
    """Return attract's tip for a newcomer, about an add-on or the learner; or ""."""
    first_added = sum(name in modes.NAMES for name in view.modes) + 1
    if view.mode < first_added <= len(view.modes):
        name = truncated(view.modes[first_added - 1], NAME_WIDTH)
        return f"Your add-on {name} is mode {MODE_KEYS[first_added - 1]}."
    if view.mode == 1:
        return "New here? Try mode 4, the learner. Can you keep it guessing?"
    return ""


def _round_result(view: View, cell: str) -> str:
    first, second = matchstring.moves(cell)
    side = judge(first, second)
    if side == DRAW:
        return f"Both played {WORDS[first]}: the round is a draw."
    winning, losing = (first, second) if side == FIRST else (second, first)
    name = sides(view)[0 if side == FIRST else 1]
    wins = "you win" if side == FIRST and name == YOU else f"{name} wins"
    return f"{WORDS[winning].capitalize()} beats {WORDS[losing]}: {wins} the round."


def result(view: View) -> str:
    """Return how the latest game has gone so far, or "" if no round of it has been played."""
    match = view.match
    if view.climbed is not None and (view.climbed or (match and match.rounds)):
        if (climbed := _rungs_climbed(view)) == len(ladder.RUNGS):
            return "You have climbed the whole ladder!"
        return f"The ladder is over: you climbed {climbed} of its {len(ladder.RUNGS)} rungs."
    if not match or not match.rounds:
        return ""

    first, second = _sides_of(match, view)
    score = match.score()
    if not view.finished:  # it was left early, or is a replay of one that may have been
        rounds = f"{len(match.rounds)} round{'s' if len(match.rounds) > 1 else ''}"
        tally = f"{first} {score[FIRST]}, {second} {score[SECOND]}, draws {score[DRAW]}"
        return f"After {rounds}: {tally}."
    verdicts = {
        DRAW: "The match is a draw",
        FIRST: "You win the match",
        SECOND: f"{second} wins the match",
    }
    more, fewer = sorted((score[FIRST], score[SECOND]), reverse=True)
    return f"{verdicts[leader(score)]}, {more}-{fewer}, with {score[DRAW]} drawn."


def _rungs_climbed(view: View) -> int:
    """Return the number of rungs climbed, including one that has only just been won.

    The game's own count goes up a little later.
    """
    showing = view.phase in (phases.REVEAL, phases.UNSAVED)
    if showing and view.match and view.match.lead() >= ladder.MARGIN:
        return (view.climbed or 0) + 1
    return view.climbed or 0


def last_reveal(view: View) -> str:
    """Return what the round on show has decided, if it was the match's last; or else ""."""
    if not view.finished or view.phase != phases.REVEAL or not view.match:
        return ""
    if view.climbed is None:
        return result(view)
    if view.match.lead() >= ladder.MARGIN:
        return f"You climb this rung! That was {sides(view)[1]}."
    return "You fall from this rung."
