"""What the board does between games: the self-test, attract and the menu."""

from rps import effects, glyphs, modes, phases
from rps.button import HOLD_MS, PRESS, TAP, Held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.protocols import Chore, Scene
    from rps.stage import Stage

MODES = tuple(name for name, _ in modes.TABLE)
MENU_MS = 10_000
MENU_BLINK_MS = 250
SELF_TEST_MS = 500
FAILED_MS = 1000


def power_up(game: "Stage", pressed: bool, prepare: "Chore" = lambda: None) -> "Scene[None]":
    """All that the board ever does. `prepare` is slow work that can wait until attract ends."""
    if pressed:
        yield from _until_held(_self_test(game))
    while True:
        try:
            yield from _attract(game)
            scene = _picked_mode(game)
        except Held:
            scene = _menu(game)
        prepare()
        yield from _until_held(_own_up(game))
        yield from _until_held(scene)
        game.save()
        yield from _until_held(_own_up(game))


def _picked_mode(game: "Stage") -> "Scene[None]":
    game.phase = phases.START
    yield from modes.start(game, game.modes[game.mode - 1][0])


def _own_up(game: "Stage") -> "Scene[None]":
    """Show E if an add-on has just failed."""
    if game.failed:
        game.failed = False
        game.phase = phases.FAILED
        yield from game.play([(0, glyphs.ERROR, FAILED_MS)])
        game.show(0, glyphs.BLANK)


def _until_held(scene: "Scene[None]") -> "Scene[None]":
    try:
        yield from scene
    except Held:
        pass


def _self_test(game: "Stage") -> "Scene[None]":
    game.phase = phases.SELF_TEST
    outputs = [1 << bit for bit in range(8)]
    yield from game.play((led, glyphs.BLANK, SELF_TEST_MS) for led in outputs)
    pictures = outputs[: len(game.board.segments)] + list(glyphs.LETTERS)
    yield from game.play((0, picture, SELF_TEST_MS) for picture in pictures)


def _attract(game: "Stage") -> "Scene[None]":
    """Split the LEDs until a tap. This can run for days, so it allocates nothing."""
    game.phase = phases.ATTRACT
    frame_ms, pictures = effects.SPLIT
    while True:
        for leds in pictures:
            game.show(leds, glyphs.BLANK)
            if (yield game.wait(frame_ms, PRESS)):
                game.phase = phases.START
                game.show(0, glyphs.DIGITS[game.mode])
                yield game.wait(2 * HOLD_MS, TAP)
                return


def _menu(game: "Stage") -> "Scene[None]":
    game.phase = phases.MENU
    mode = game.mode
    idle_ms = 0
    try:
        while idle_ms < MENU_MS:
            blank = idle_ms // MENU_BLINK_MS % 2
            game.show(0, glyphs.BLANK if blank else glyphs.DIGITS[mode])
            if not idle_ms:
                game.collect()
            event = yield game.wait(MENU_BLINK_MS, PRESS | TAP)
            idle_ms = 0 if event else idle_ms + MENU_BLINK_MS
            if event == TAP:
                mode = mode % len(game.modes) + 1
    except Held:
        game.mode = mode
