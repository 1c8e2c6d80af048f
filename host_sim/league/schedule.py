"""Has each pair of players play, and shows the progress."""

import contextlib
import itertools
import random
import sys
from pathlib import Path

from wcwidth import wcswidth

from host_sim.addons.imports import note_passed_over
from host_sim.common.console import truncated
from host_sim.league.copies import Copies
from host_sim.league.entrant import Entrant, Result
from host_sim.league.referee import MOST_ALIVE, Referee

_TRIAL_ROUNDS = 100


def play(
    entrants: list[Entrant], rounds: int, seed: int, copies: Copies
) -> tuple[list[Result], set[Path]]:
    """Play the league. Return the matches that count, and each file that a player has opened."""
    hashes = [one.code_hash for one in entrants]
    copy_number = {one: hashes[:at].count(one.code_hash) for at, one in enumerate(entrants)}

    def seed_for(one: Entrant, other: Entrant) -> int:
        """Return a player's seed for a match, which depends on both files' code, not on names."""
        key = f"{seed} {one.code_hash} {copy_number[one]} {other.code_hash}"
        return random.Random(key).getrandbits(48)

    with (
        _Progress() as progress,
        contextlib.closing(Referee(copies.folder, progress.wait_for)) as referee,
    ):
        # Load each alone first. Those that won't load are out before they can spoil a match.
        waiting = [one for one in entrants if not one.fault]
        for at, one in enumerate(waiting):
            for soon in waiting[at : at + 3]:  # so that they start side by side
                referee.start(soon)
            referee.play({one: 0}, 0)
            if not one.fault:
                one.maybe_helper = None

        playing = [one for one in waiting if not one.fault]
        pairs = list(itertools.combinations(playing, 2))
        # A group stays alive while each of the others comes to play all of it.
        place = {one: at for at, one in enumerate(playing)}
        turns = sorted(pairs, key=lambda two: (place[two[0]] // (MOST_ALIVE - 2), place[two[1]]))
        moves = {}
        for done, (one, other) in enumerate(turns):
            progress.count(done, len(turns))
            if referee.hung.isdisjoint((one, other)):
                seeds = {one: seed_for(one, other), other: seed_for(other, one)}
                moves[one, other] = referee.play(seeds, rounds)
    for file in sorted(referee.passed_over):
        note_passed_over(copies.original_of(file))
    counted = [(one, other) for one, other in pairs if not (one.fault or other.fault)]
    # Leave out what a would-be helper has opened, or it could pass for its own helper.
    opened = {path for one in waiting if not one.maybe_helper for path in referee.opened[one]}
    return [Result(pair, moves[pair]) for pair in counted], opened


def count_able(entrants: list[Entrant], copies: Copies) -> int:
    """Return how many of the entrants get through a match of a league against `random`."""
    rival = Entrant("random", "random")
    with contextlib.closing(Referee(copies.folder, lambda whom: None)) as referee:
        for one in entrants:
            referee.play({one: 1, rival: 2}, _TRIAL_ROUNDS)
    return sum(not one.fault for one in entrants)


class _Progress(contextlib.AbstractContextManager["_Progress"]):
    """A line of progress on the terminal, which is wiped at the end."""

    def __init__(self) -> None:
        self._so_far = "Loading the players"
        self._width = 0

    def count(self, done: int, total: int) -> None:
        self._so_far = f"Played {done} of {total} matches"
        self._draw(self._so_far)

    def wait_for(self, whom: str) -> None:
        self._draw(f"{self._so_far}: waiting for {whom}")

    def __exit__(self, *error: object) -> None:
        self._draw("")

    def _draw(self, text: str) -> None:
        if sys.stderr.isatty():
            line = truncated(text, 79)
            print(f"\r{' ' * self._width}\r{line}\r", end="", file=sys.stderr, flush=True)
            self._width = wcswidth(line)
