"""A line for each round and each match, for runs without a screen."""

from host_sim.console import note, printable
from host_sim.sim.simulator import Simulator
from rps import glyphs, log, matchstring, phases
from rps.rules import DRAW, FIRST, SECOND, WORDS, judge


def narrate(sim: Simulator) -> None:
    """From now on, print what happens on `sim`."""
    untold: matchstring.Match | None = None
    throws = 0

    def on_phase(phase: str) -> None:
        nonlocal untold, throws
        if phase == phases.START:
            throws = 0
        elif phase == phases.THROW:
            throws += 1
            print(f"Round {throws}: the board shows {WORDS[glyphs.LETTERS.index(sim.picture[1])]}")
        elif phase == phases.REVEAL and sim.game.match:
            untold = sim.game.match
            print(printable(last_round(untold)))
        elif untold and phase not in (phases.PROMPT, phases.COUNT, phases.EFFECT):
            print(printable(matchstring.write(untold)))
            untold = None
        elif phase == phases.SCORE and sim.game.match and not sim.game.match.rounds:
            print(printable(matchstring.write(sim.game.match)))  # a replay of no rounds
        if phase == phases.UNSAVED:
            note_unsaved(sim)
        elif phase == phases.NO_REPLAY:
            note("no match is logged, so there is nothing to replay")

    sim.on_phase = on_phase


def note_unsaved(sim: Simulator) -> None:
    note(f"the match could not be written to {sim.game.folder}/{log.CURRENT}")


def last_round(match: matchstring.Match) -> str:
    first, second = matchstring.moves(match.rounds[-1])
    verdicts = {DRAW: "a draw", FIRST: f"{match.first} wins", SECOND: f"{match.second} wins"}
    score = match.score()
    return (
        f"Round {len(match.rounds)}: {WORDS[first]} vs {WORDS[second]} -> "
        f"{verdicts[judge(first, second)]} ({score[FIRST]}-{score[SECOND]})"
    )
