"""Attract, where the board waits for a player."""

from rps import effects, glyphs
from rps.button import HOLD_MS, PRESS, TAP, Held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.protocols import Scene
    from rps.stage import Stage

# Its two phases are named here, since one more file to load could lose a tap at power-up.
ATTRACT, START = "attract", "start"


def first(game: "Stage") -> "Scene[None]":
    """The scene at power-up. It loads the others when the player has need of them."""
    if game.board.mode != "match":
        from rps import modes

        modes.choose(game, game.board.mode)
    tapped = None if game.button.down else (yield from attract(game))
    from rps import scenes

    yield from scenes.power_up(game, tapped is None, tapped)


def attract(game: "Stage") -> "Scene[bool]":
    """Split the LEDs until a tap (True) or a hold. It can run for days, so it allocates nothing."""
    game.phase = ATTRACT
    game.sound(())
    frame_ms, pictures = effects.SPLIT
    try:
        while True:
            for leds in pictures:
                game.show(leds, glyphs.BLANK)
                if (yield game.wait(frame_ms, PRESS)):
                    game.phase = START
                    game.show(0, glyphs.DIGITS[game.mode])
                    yield game.wait(2 * HOLD_MS, TAP)
                    return True
    except Held:
        return False
