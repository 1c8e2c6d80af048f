"""A match: prompt, count, effect and reveal, round after round, and then the score."""

from rps import effects, frames, glyphs, phases
from rps.button import FIRST_PRESS, HOLD_MS, PRESS, QUIET, TAP, Held
from rps.matchstring import Match
from rps.rules import PAPER, ROCK, SCISSORS, judge
from rps.sequencer import Sequencer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.protocols import Opponent, Scene
    from rps.stage import Stage

PROMPT_MS = 60_000
REVEAL_MS = 3000
DEAF_MS = 500  # the start of a reveal, which no press cuts short
NOTICE_MS = 1000


def mode(game: "Stage") -> "Scene[None]":
    return play(game, "Table", None)


def play(game: "Stage", name: str, opponent: "Opponent | None") -> "Scene[None]":
    """A match against `opponent`, or against the table."""
    match = game.match = game.unsaved = Match("Player", name, [])
    table = Sequencer(game.noise)
    try:
        yield from _rounds(game, match, opponent or table, table)
    except Held:
        pass
    if not match.rounds:
        return

    # Writing to flash stalls the Pico, so do it now, while the last reveal stands still.
    saved = game.save()
    finished = len(match.rounds) == game.board.rounds
    if finished:
        try:
            yield game.wait(REVEAL_MS)
        except Held:
            finished = False
    if not saved:
        game.phase = phases.UNSAVED
        yield from game.play([(0, glyphs.ERROR, NOTICE_MS)])

    game.phase = phases.SCORE
    yield from game.play(frames.score(match.score()))
    if finished:
        game.phase = phases.SCORE_AGAIN
        yield from game.play(frames.score(match.score()), TAP)


def _rounds(game: "Stage", match: Match, opponent: "Opponent", table: Sequencer) -> "Scene[None]":
    """Play until the last reveal begins, or the player leaves."""
    picks = frames.at_random(game.effects, game.noise)
    other = opponent.choose()
    pressed = yield from _prompt(game)
    while pressed:
        own = yield from _count_taps(game)
        game.phase = phases.EFFECT
        yield from game.play(frames.suspense(next(picks), glyphs.own(own)))
        reveal(game, match, own, other)

        # No press counts yet, so the opponent has time to think, and nothing to peek at.
        opponent.observe(other, own)
        if len(match.rounds) == game.board.rounds:
            return
        table.hop(game.noise)
        other = opponent.choose()
        yield game.wait(DEAF_MS)

        pressed = yield game.wait(REVEAL_MS - DEAF_MS, FIRST_PRESS)
        if not pressed:
            pressed = yield from _prompt(game)


def _prompt(game: "Stage") -> "Scene[int]":
    yield from game.settle()  # the prompt never shows while a press would be dropped
    game.phase = phases.PROMPT
    game.show(0, glyphs.DASH)
    return (yield game.wait(PROMPT_MS, PRESS))


def _count_taps(game: "Stage") -> "Scene[int]":
    """The player's move, whose first press has just come."""
    game.phase = phases.COUNT
    for move in (ROCK, PAPER):
        show_own(game, move)
        if (yield game.wait(2 * HOLD_MS, PRESS | QUIET)) == QUIET:
            return move
    show_own(game, SCISSORS)
    yield game.wait(2 * HOLD_MS, TAP)  # until its release, this press could become a hold
    return SCISSORS


def show_own(game: "Stage", move: int) -> None:
    game.show(effects.bar(move + 1), glyphs.own(move))


def reveal(game: "Stage", match: Match, player: int, board: int) -> None:
    """Show and count a round. `player` and `board` are the two sides' moves."""
    game.phase = phases.REVEAL
    game.show(effects.SIDES[judge(player, board)], glyphs.LETTERS[board])
    match.add(player, board)
    game.collect()
