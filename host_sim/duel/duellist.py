"""Runs a duel's player on a thread of its own."""

import contextlib
import math
import queue
import threading
from collections.abc import Callable
from typing import TypeVar, cast

from host_sim.addons import strategies
from host_sim.addons.imports import note_passed_over
from host_sim.addons.world import World
from host_sim.common.console import UserError
from rps import strategy
from rps.protocols import Entry

Result = TypeVar("Result")


class Duellist:
    """One player of a duel. It has its own thread, so that the referee can time out a stuck
    move."""

    def __init__(self, seat: str, player: str, seed: int) -> None:
        self._seat = seat
        self._player = player
        self._seed = seed
        self._world = World(seed, note_passed_over)  # now, before a rival's code has run
        self._history = strategies.History()
        self._jobs: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[object] = queue.SimpleQueue()
        self._busy = False
        self._thread = threading.Thread(target=self._work, name=seat, daemon=True)
        self._thread.start()

    def load(self) -> None:
        """Load the player's strategy. Raises UserError if that fails."""
        self._strategy = self._run_on_its_thread(
            lambda: strategies.load(self._player, self._seed, self._world), "before round 1"
        )

    def move(self, number: int) -> int:
        """Return the player's move for that round. Raises UserError if it fails or takes too
        long."""
        return self._run_on_its_thread(self._choose, f"round {number}")

    def record_round(self, entry: Entry) -> None:
        self._history.append(entry)

    def close(self) -> None:
        """Let the player's thread end, and wait for that unless it is stuck."""
        self._jobs.put(None)
        self._history = []
        if not self._busy:
            self._thread.join()

    def _run_on_its_thread(self, job: Callable[[], Result], when: str) -> Result:
        """Run a job on the player's thread, and return its result. Raises UserError, which says
        `when`."""
        self._busy = True
        self._jobs.put(job)
        reply = self._reply()
        if isinstance(reply, UserError):
            raise UserError(f"{self._seat} ({self._player}), {when}: {reply}")
        return cast(Result, reply)

    def _reply(self) -> object:
        """Wait for the thread's reply, and return it; or return a UserError after the timeout."""
        for _ in range(math.ceil(strategies.MOVE_TIMEOUT_S / strategies.POLL_S)):
            with contextlib.suppress(queue.Empty):
                reply = self._replies.get(timeout=strategies.POLL_S)
                self._busy = False
                return reply
        return UserError(f"took more than {strategies.MOVE_TIMEOUT_S:g} s")

    def _work(self) -> None:
        """Run each job from the queue, and put its result or its error among the replies."""
        while job := self._jobs.get():
            try:
                self._replies.put(job())
            except BaseException as error:  # even sys.exit() only forfeits the duel
                self._replies.put(UserError(strategies.describe_fault(error, self._player)))

    def _choose(self) -> int:
        return strategy.move(self._strategy(self._history, self._seat))
