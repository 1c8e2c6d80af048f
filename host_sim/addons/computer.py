"""Makes the computer's side in a text game: a built-in opponent, or a user's strategy."""

import contextlib
import random
from collections.abc import Iterator

from host_sim.addons import strategies
from host_sim.addons.imports import note_passed_over
from host_sim.addons.world import World
from host_sim.common.console import UserError
from rps import opponents, strategy
from rps.protocols import Opponent


def create_opponent(player: str, seed: int | None) -> Opponent:
    if seed is None:
        seed = random.getrandbits(48)
    if player in opponents.NAMES:
        return opponents.create(player, seed)
    return _UserOpponent(player, seed)


class _UserOpponent(strategy.Player2):
    """An opponent that plays a user's strategy, and turns its exceptions into UserError."""

    def __init__(self, player: str, seed: int) -> None:
        self._player = player
        with self._as_user_error():
            super().__init__(strategies.load(player, seed, World(seed, note_passed_over)))

    def choose(self) -> int:
        with self._as_user_error():
            return super().choose()

    @contextlib.contextmanager
    def _as_user_error(self) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            raise UserError(
                f"{self._player}: {strategies.describe_fault(error, self._player)}"
            ) from None
