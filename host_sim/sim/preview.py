"""`rps sim --effect`: one effect, played on the board by itself."""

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
    """Put a scene that repeats the effect in the place of the game's own."""
    frame_ms, pictures = effect = _named(name, game)

    def scene() -> Scene[None]:
        game.phase = PREVIEW
        while True:
            with contextlib.suppress(Held):
                yield from game.loop.play((leds, glyphs.BLANK, frame_ms) for leds in pictures)

    game.loop.start(scene())
    return effect


def _named(name: str, game: Game) -> Effect:
    """One that plays before a reveal, or any other that effects.py has a name for."""
    known = {key.lower(): effect for key, effect in game.effects}
    for key, value in vars(effects).items():
        if effect := addons.as_an_effect(value):
            known.setdefault(key.lower(), effect)
    if name.lower() not in known:
        raise UserError(f"no effect is called '{name}': try {', '.join(known)}")
    return known[name.lower()]


def lines(sim: Simulator, name: str) -> Iterator[str]:
    """Each frame once, as the pins show it."""
    frame_ms, pictures = repeat_effect(sim.game, name)
    for _ in pictures:
        yield dots(sim.picture[0])
        sim.run(frame_ms)
