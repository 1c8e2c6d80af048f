"""Runs each match between two players' subprocesses, and stops a player that hangs."""

import contextlib
import json
import queue
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from host_sim.addons import child, strategies
from host_sim.addons.strategies import POLL_S
from host_sim.league.entrant import Entrant
from host_sim.league.player import BUSY, LINE, ROUND, STATUS_BYTES, Answer, Order
from host_sim.league.seat import Seat

MOST_ALIVE = 26  # processes, each of which takes under 20 MB
SLOW_MATCH_S = 1.0


class Referee:
    def __init__(self, handed_in: Path, on_slow: Callable[[str], None]) -> None:
        """Make a referee that calls `on_slow` with the name of a player that holds up a match."""
        self._scratch = handed_in.parent
        self._on_slow = on_slow
        self._alive: dict[Entrant, child.Process] = {}  # the one that played longest ago is first
        self._seats = [Seat(handed_in, number) for number in (0, 1)]
        self.hung: set[Entrant] = set()  # or crashed; these play no more matches
        self.opened: defaultdict[Entrant, set[Path]] = defaultdict(set)
        self.passed_over: set[Path] = set()

    def close(self) -> None:
        for process in self._alive.values():
            process.close()
        for seat in self._seats:
            seat.close()

    def start(self, player: Entrant) -> child.Process:
        """Return a player's subprocess, which is started if need be."""
        process = self._alive.pop(player, None)
        if len(self._alive) == MOST_ALIVE:
            self._alive.pop(next(iter(self._alive))).close()
        pipes = [end for seat in self._seats for end in (seat.reading, seat.writing)]
        process = process or child.Process("host_sim.league.player", self._scratch, pipes)
        self._alive[player] = process
        return process

    def play(self, seeds: dict[Entrant, int], rounds: int) -> list[str]:
        """Play a match, record any faults, and return each player's moves as letters. With one
        player and no rounds, this only loads the player."""
        seats = dict(zip(seeds, self._seats, strict=False))
        for player, seat in seats.items():
            seat.status.cast("B")[:] = bytes(STATUS_BYTES)
            self.start(player).send(self._order(player, seat, seeds[player], rounds))
        answers = self._answers(seats)
        for player, seat in seats.items():
            answer = answers[player]
            self.opened[player].update(map(seat.original_of, answer.opened))
            self.passed_over.update(map(seat.original_of, answer.passed_over))
            if answer.fault and not player.fault:
                player.fault = answer.fault + _describe_round(player, seats)
            if answer.hung:
                self.hung.add(player)

        untidy = [player for player in seats if not answers[player].tidy]
        for player in untidy:
            self._alive.pop(player).close()  # first, since it may have a file or a pipe in use
        for player in untidy:
            seats[player].restore()
        return [answers[player].moves for player in seats]

    def _order(self, player: Entrant, seat: Seat, seed: int, rounds: int) -> Order:
        number = self._seats.index(seat)
        return Order(
            file=seat.path_of(player.file) if player.file else player.shown,
            function=player.function,
            shared=[seat.path_of(folder) for folder in player.shared],
            seed=seed,
            rounds=rounds,
            room=str(seat.room),
            seat=number,
            statuses=[one.status_file for one in self._seats],
            pipes=[self._seats[1 - number].reading, seat.writing],
        )

    def _answers(self, seats: dict[Entrant, Seat]) -> dict[Entrant, Answer]:
        """Wait for each player's answer. If one hangs or dies, the match ends there."""
        answers: dict[Entrant, Answer] = {}
        cut_off = dict.fromkeys(seats, Answer())
        still_s = dict.fromkeys(seats, 0.0)  # how long each has been stuck, until it answers
        rounds_seen, waited_s = dict.fromkeys(seats, 0), 0.0
        while still_s:
            for player in list(still_s):
                with contextlib.suppress(queue.Empty):
                    if not (line := self._alive[player].answers.get(timeout=POLL_S)):
                        return cut_off | {player: Answer(fault="crashed Python", hung=True)}
                    answers[player] = Answer(*json.loads(line))
                    del still_s[player]
                    continue
                status = seats[player].status
                # One that is not busy is starting, or waits for a rival that has yet to answer.
                stuck = (status[BUSY] or answers) and status[ROUND] == rounds_seen[player]
                still_s[player] = still_s[player] + POLL_S * len(still_s) if stuck else 0
                rounds_seen[player] = status[ROUND]
                waited_s += POLL_S
                if still_s[player] > strategies.MOVE_TIMEOUT_S:
                    where = f" at line {status[LINE]}" if status[LINE] else ""
                    why = f"took more than {strategies.MOVE_TIMEOUT_S:g} s{where}"
                    return cut_off | {player: Answer(fault=why, hung=True)}
                if waited_s > SLOW_MATCH_S and status[BUSY]:
                    self._on_slow(player.name + _against(player, seats))
        return answers


def _describe_round(player: Entrant, seats: dict[Entrant, Seat]) -> str:
    number = seats[player].status[ROUND]
    when = f"in round {number}" if number else "before round 1"
    return f" ({when}{_against(player, seats)})" if len(seats) > 1 else ""


def _against(player: Entrant, seats: dict[Entrant, Seat]) -> str:
    return "".join(f", against {one.name}" for one in seats if one != player)
