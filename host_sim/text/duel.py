"""`rps duel`: two players on threads of their own, and the main thread as referee."""

import argparse
import contextlib
import json
import os
import queue
import random
import threading
from collections import Counter
from collections.abc import Callable
from typing import Any, TypeVar

from host_sim import output
from host_sim.console import UserError, note, printable
from host_sim.text import strategies
from host_sim.text.strategies import SEATS
from host_sim.world import World
from rps import strategy
from rps.rules import DRAW, FIRST, SECOND, judge

PATIENCE_S = 5.0

Result = TypeVar("Result")


class _Player:
    """A thread that runs all of one strategy's code, so that the referee can't hang on it."""

    def __init__(self, seat: str, player: str, seed: int) -> None:
        self._seat = seat
        self._player = player
        self._seed = seed
        self._world = World(seed)
        self._history = strategies.History()
        self._jobs: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._busy = False
        self._thread = threading.Thread(target=self._work, name=seat, daemon=True)
        self._thread.start()

    def load(self) -> None:
        self._strategy = self._ask(
            lambda: strategies.load(self._player, self._seed, self._world), "before round 1"
        )

    def move(self, number: int) -> int:
        return self._ask(self._choose, f"round {number}")

    def tell(self, number: int, moves: tuple[int, int]) -> None:
        """The history grows by one round: it is never copied, and never shared."""
        self._history.append(strategy.entry(number, *moves))

    def close(self) -> None:
        self._jobs.put(None)
        if not self._busy:
            self._thread.join()

    def _ask(self, job: Callable[[], Result], when: str) -> Result:
        self._busy = True
        self._jobs.put(job)
        try:
            reply: Result | UserError = self._replies.get(timeout=PATIENCE_S)
            self._busy = False
        except queue.Empty:
            reply = UserError(f"took more than {PATIENCE_S:g} s")
        if isinstance(reply, UserError):
            raise UserError(f"{self._seat} ({self._player}), {when}: {reply}")
        return reply

    def _work(self) -> None:
        while job := self._jobs.get():
            try:
                self._replies.put(job())
            except BaseException as error:  # even sys.exit() only forfeits the duel
                self._replies.put(UserError(strategies.describe(error, self._player)))

    def _choose(self) -> int:
        return strategy.move(self._strategy(self._history, self._seat))


def main(args: argparse.Namespace) -> int:
    output.check(args.output, *strategies.files([args.player1, args.player2]))
    path = os.path.abspath(args.output)  # now, in case a strategy changes the folder
    luck = random.Random(args.seed)
    record: list[tuple[int, int]] = []
    with contextlib.ExitStack() as threads:
        players = []
        for seat, name in zip(SEATS, (args.player1, args.player2), strict=True):
            player = _Player(seat, name, luck.getrandbits(48))
            players.append(threads.enter_context(contextlib.closing(player)))
        for player in players:
            player.load()

        for number in range(1, args.rounds + 1):
            # One after the other, so that a seed repeats; neither is told until both have moved.
            moves = players[0].move(number), players[1].move(number)
            record.append(moves)
            for player in players:
                player.tell(number, moves)

        rows = (
            json.dumps(strategy.entry(number, *moves)) for number, moves in enumerate(record, 1)
        )
        output.write(path, ("[\n  " + ",\n  ".join(rows) + "\n]\n").encode())
        print(printable(path))
    note(_verdict([args.player1, args.player2], record))
    return 0


def _verdict(players: list[str], record: list[tuple[int, int]]) -> str:
    score = Counter(judge(*moves) for moves in record)
    names = [f"{seat} ({player})" for seat, player in zip(SEATS, players, strict=True)]
    winner, loser = reversed(names) if score[SECOND] > score[FIRST] else names
    more, fewer = sorted((score[FIRST], score[SECOND]), reverse=True)
    outcome = "beat" if more > fewer else "drew with"
    return f"{winner} {outcome} {loser}, {more} rounds to {fewer}, with {score[DRAW]} drawn"
