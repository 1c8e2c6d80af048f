"""Prints a line for each round and each match, in a run with no screen."""

from host_sim.common.console import note, printable
from host_sim.screen.plain import last_round
from host_sim.sim.simulator import Simulator
from rps import glyphs, log, matchstring, phases
from rps.rules import WORDS

_IN_A_ROUND = (phases.PROMPT, phases.COUNT, phases.EFFECT, phases.REVEAL)


class Narrator:
    """Prints what happens on a simulated board, from the moment that it is made."""

    def __init__(self, sim: Simulator) -> None:
        self._sim = sim
        self._unprinted: matchstring.Match | None = None  # a match whose string is still to come
        self._throws = 0
        sim.on_phase = self._on_phase
        sim.game.on_say = self._on_say

    def _on_say(self, line: str) -> None:
        """Print what a mode says, after the string of any match that has ended."""
        bout = self._sim.game.bout
        if not (bout and bout.unsaved and bout.match is self._unprinted):
            self._print_the_match()
        print(printable(line))

    def _on_phase(self, phase: str) -> None:
        """Print whatever a new phase brings: a round, a throw, a match's string or a warning."""
        sim = self._sim
        match = sim.game.bout.match if sim.game.bout else None
        if match is not self._unprinted or phase not in _IN_A_ROUND:
            self._print_the_match()
        if phase == phases.START:
            self._throws = 0
        elif phase == phases.THROW:
            self._throws += 1
            move = WORDS[glyphs.LETTERS.index(sim.picture[1])]
            print(f"Round {self._throws}: the board shows {move}")
        elif phase == phases.REVEAL and match:
            self._unprinted = match
            print(printable(last_round(match)))
        elif phase == phases.SCORE and match and not match.rounds:
            print(printable(matchstring.write(match)))  # a replay of no rounds
        elif phase == phases.UNSAVED:
            note_unsaved(sim)
        elif phase == phases.NO_REPLAY:
            note("no match is logged, so there is nothing to replay")

    def _print_the_match(self) -> None:
        if self._unprinted:
            print(printable(matchstring.write(self._unprinted)))
        self._unprinted = None


def note_unsaved(sim: Simulator) -> None:
    note(f"the match could not be written to {sim.game.folder}/{log.CURRENT}")
