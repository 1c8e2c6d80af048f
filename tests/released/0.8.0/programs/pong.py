"""A mode for two: press just as the ball reaches your end. Each hit makes it faster."""

# The left player has the game's button. Wire a second one between GP22 and GND, for the right
# player. It needs no resistor. In the simulator, their keys are Enter and z.

from machine import Pin

from rps import glyphs
from rps.button import PRESS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.protocols import Scene
    from rps.stage import Stage

LEFT, RIGHT = 0, 7  # the LEDs at the two ends
right_button = Pin(22, Pin.IN, Pin.PULL_UP)


def swings(game: "Stage", player: int, ms: int) -> "Scene[bool]":
    """Whether that player presses within that time."""
    for _ in range(ms // 10):
        left_pressed = yield game.wait(10, PRESS)
        right_pressed = right_button.value() == 0
        if (player == LEFT and left_pressed) or (player == RIGHT and right_pressed):
            return True
    return False


def mode(game: "Stage") -> "Scene[None]":
    game.say("Press as the ball reaches your end.")
    ball, player, hits = 4, RIGHT, 0  # the player is the one whom the ball is coming to
    game.show(1 << ball, glyphs.BLANK)
    yield game.wait(1000)
    while LEFT <= ball <= RIGHT:
        game.show(1 << ball, glyphs.DIGITS[hits % 10])
        if (yield from swings(game, player, max(60, 300 - 20 * hits))):
            if ball != player:
                break  # too soon
            player = LEFT if player == RIGHT else RIGHT
            hits += 1
        ball += 1 if player == RIGHT else -1

    winner, side = ("Left", 0b00001111) if player == RIGHT else ("Right", 0b11110000)
    game.say(f"{winner} wins, after {hits} hits.")
    game.show(side, glyphs.DIGITS[hits % 10])
    yield game.wait(3000)
