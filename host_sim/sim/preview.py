"""Plays one effect on the board by itself, for `rps sim --effect`."""

import contextlib
from collections.abc import Iterator

from host_sim.common.console import UserError
from host_sim.screen.plain import dots
from host_sim.screen.view import PREVIEW
from host_sim.sim.simulator import Simulator
from rps import addons, effects, glyphs
from rps.button import Held
from rps.game import Game
from rps.protocols import Effect, Scene


def repeat_effect(game: Game, name: str) -> Effect:
    """Replace the game's scene by one that repeats the effect of that name, and return the
    effect."""
    frame_ms, pictures = effect = _named(name, game)

    def scene() -> Scene[None]:
        game.phase = PREVIEW
        while True:
            with contextlib.suppress(Held):
                yield from game.loop.play((leds, glyphs.BLANK, frame_ms) for leds in pictures)

    game.loop.start(scene())
    return effect


def _named(name: str, game: Game) -> Effect:
    """Return the effect of that name, from the game's table or from effects.py. Raises
    UserError."""
    known = {key.lower(): effect for key, effect in game.effects}
    for key, value in vars(effects).items():
        if effect := addons.as_an_effect(value):
            known.setdefault(key.lower(), effect)
    if name.lower() not in known:
        raise UserError(f"no effect is called '{name}': try {', '.join(known)}")
    return known[name.lower()]


def lines(sim: Simulator, name: str) -> Iterator[str]:
    """Play an effect once, and yield a line for each frame, as the pins show it."""
    frame_ms, pictures = repeat_effect(sim.game, name)
    for _ in pictures:
        yield dots(sim.picture[0])
        sim.run(frame_ms)
