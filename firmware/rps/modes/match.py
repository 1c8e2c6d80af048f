"""A match: prompt, count, effect and reveal, round after round, and then the score."""

from rps import effects, frames, glyphs, phases, tunes
from rps.bout import Bout
from rps.button import PRESS, QUIET, TAP, Held
from rps.loop import SURE_PRESS, Loop
from rps.matchstring import Match, moves
from rps.rules import judge
from rps.sequencer import Sequencer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.game import Game
    from rps.protocols import Glyphs, Opponent, Scene

PROMPT_MS = 60_000
REVEAL_MS = 3000
DEAF_MS = 500  # the start of a reveal, which no press cuts short
NOTICE_MS = 1000
OUTCOME_MS = 1000  # a reveal's LEDs show who won the round this long, and then blink the lead
LAST_REVEAL_MS = 2000
BLINK_MS = 250


class Table(Sequencer):
    """The table as the board plays it. The times of the presses move it on between rounds."""

    def __init__(self, loop: Loop) -> None:
        super().__init__(loop.noise)
        self._loop = loop

    def observe(self, mine: int, theirs: int) -> None:
        self.hop(self._loop.noise)


def mode(game: "Game") -> "Scene[None]":
    return play(game, "Table", Table(game.loop))


def play(game: "Game", name: str, opponent: "Opponent") -> "Scene[None]":
    """Play a match of the board file's length, and show its score."""
    bout = Bout(Match("Player", name, []), game.board.rounds, game.board.first_to)
    yield from play_out(game, bout, opponent)
    if bout.match.rounds:
        yield from ending(game, bout.match)


def play_out(game: "Game", bout: Bout, opponent: "Opponent") -> "Scene[None]":
    """Play and log a bout, or as much of it as the player stays for."""
    game.set_bout(bout)
    saved = True
    try:
        if (yield from _play_rounds(game, bout, opponent)):
            bout.finished = True
            # Writing to flash stalls the Pico, so do it now, while the last reveal stands still.
            saved = game.save()
            yield from linger(game, bout.match, LAST_REVEAL_MS)
        else:
            bout.gave_up = True
    except Held:
        bout.gave_up = True
    if not (game.save() and saved):
        yield from unsaved(game)


def unsaved(game: "Game") -> "Scene[bool]":
    """Show E, for a match that could not be logged."""
    game.phase = phases.UNSAVED
    return game.loop.play([(0, glyphs.ERROR, NOTICE_MS)])


def _play_rounds(game: "Game", bout: Bout, opponent: "Opponent") -> "Scene[bool]":
    """Play the rounds. Return True as the last reveal begins, or False if the player has gone
    away."""
    picks = frames.at_random(game.effects, game.loop.noise)
    other = opponent.choose()
    move_begun = False
    lead, countdown = 0, bout.countdown()
    while move_begun or (yield from prompt(game, lead, countdown)):
        own = yield from count_taps(game, glyphs.LETTERS)
        game.phase = phases.EFFECT
        yield from game.loop.play(frames.suspense(next(picks), glyphs.own(own)))
        show_round(game, bout.match, own, other)
        letter = glyphs.LETTERS[other]

        # No press counts yet, so the opponent has time to think, and nothing to peek at.
        opponent.observe(other, own)
        if not bout.fewest_left():
            return True
        lead, countdown = bout.match.lead(), bout.countdown()
        other = opponent.choose()
        move_begun = yield from _between_rounds(game, lead, letter)
    return False


def prompt(game: "Game", lead: int, countdown: int) -> "Scene[bool]":
    """Show the dash, and wait for the first press of a move. Return False if none comes."""
    yield from game.loop.settle()  # the prompt never shows while a press would be dropped
    game.phase = phases.PROMPT
    return (yield from _blink(game, lead, (glyphs.DASH, countdown), PROMPT_MS, PRESS))


def count_taps(game: "Game", letters: "Glyphs") -> "Scene[int]":
    """Count the taps of a move whose first press has just come, and return it. Each shows its
    letter."""
    game.phase = phases.COUNT
    last = len(letters) - 1
    for move in range(last):
        show_own(game, move, letters)
        if (yield game.loop.wait(PROMPT_MS, PRESS | QUIET)) == QUIET:
            return move
    show_own(game, last, letters)
    yield game.loop.wait(PROMPT_MS, TAP)  # until its release, this press could become a hold
    return last


def show_own(game: "Game", move: int, letters: "Glyphs") -> None:
    game.loop.show(effects.bar(move + 1), letters[move] | glyphs.POINT)


def show_round(game: "Game", match: Match, own: int, other: int) -> None:
    """Reveal the other side's move, and count the round."""
    game.phase = phases.REVEAL
    game.loop.show(effects.SIDES[judge(own, other)], glyphs.LETTERS[other])
    match.add(own, other)
    game.collect()
    game.loop.sound(tunes.BY_OUTCOME[judge(own, other)])


def _between_rounds(game: "Game", lead: int, letter: int) -> "Scene[bool]":
    """Keep a reveal up, and say whether the player's next move cut it short."""
    yield game.loop.wait(DEAF_MS)
    if (yield game.loop.wait(OUTCOME_MS - DEAF_MS, SURE_PRESS)):
        return True
    if (yield from _blink(game, lead, (letter, letter), REVEAL_MS - OUTCOME_MS, SURE_PRESS)):
        return True
    if not game.loop.button.quiet:  # blink on, until stray taps have passed
        yield from _blink(game, lead, (letter, letter), PROMPT_MS, QUIET)
    return False


def linger(game: "Game", match: Match, ms: int, events: int = 0) -> "Scene[None]":
    """Keep up a reveal that no move follows: for `ms`, or until one of `events`."""
    letter = glyphs.LETTERS[moves(match.rounds[-1])[1]]
    lead = match.lead()  # now, since counting up a long match would delay a frame
    if not (yield game.loop.wait(OUTCOME_MS, events)):
        yield from _blink(game, lead, (letter, letter), ms - OUTCOME_MS, events)


def _blink(game: "Game", lead: int, digits: tuple[int, int], ms: int, events: int) -> "Scene[bool]":
    """Blink the leader's side, while two digits take turns. This allocates nothing as it waits."""
    count = min(abs(lead), 4)  # an LED for each round of lead, from the middle outward
    if lead > 0:  # noqa: SIM108 (one line would be a riddle)
        leds = effects.bar(count) << (4 - count)  # the player's, to the left of the middle
    else:
        leds = effects.bar(count) << 4  # the board's, to its right
    for beat in range(ms // BLINK_MS):
        game.loop.show(leds if beat % 2 else 0, digits[beat // 2 % 2])
        if (yield game.loop.wait(BLINK_MS, events)):
            return True
    return False


def ending(game: "Game", match: Match) -> "Scene[None]":
    """Show the winner's flash, and then the score, which a tap skips."""
    game.phase = phases.SCORE
    score = match.score()
    game.loop.sound(tunes.END)
    yield from game.loop.play(frames.winner(score))
    yield from game.loop.play(frames.numbers(score), TAP)
