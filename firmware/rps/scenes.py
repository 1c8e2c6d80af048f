"""What the board does between games: the round of attract, menu and mode; and the self-test."""

from rps import glyphs, modes, phases
from rps.attract import attract
from rps.button import PRESS, TAP, Held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.protocols import Scene
    from rps.stage import Stage

MODES = tuple(name for name, _ in modes.TABLE)
MENU_MS = 10_000
MENU_BLINK_MS = 250
SELF_TEST_MS = 500
FAILED_MS = 1000


def power_up(game: "Stage", pressed: bool, tapped: bool | None = None) -> "Scene[None]":
    """All that the board ever does. `tapped` is how attract ended, if it has been shown."""
    if pressed:
        yield from _until_held(_self_test(game))
    if tapped is None:
        tapped = yield from attract(game)
    modes.load(game)
    while True:
        yield from _until_held(_own_up(game))
        yield from _until_held(_picked_mode(game) if tapped else _menu(game))
        game.save()
        yield from _until_held(_own_up(game))
        tapped = yield from attract(game)


def _picked_mode(game: "Stage") -> "Scene[None]":
    game.phase = phases.START
    for module in ("rps.matchstring", "rps.frames", "rps.match"):  # which nearly every mode needs
        yield game.wait(0)  # look at the button between them, or a hold could be missed
        __import__(module)
    yield game.wait(0)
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
    game.sound(((523, 300), (659, 300), (784, 300)))
    outputs = [1 << bit for bit in range(8)]
    yield from game.play((led, glyphs.BLANK, SELF_TEST_MS) for led in outputs)
    pictures = outputs[: len(game.board.segments)] + list(glyphs.LETTERS)
    yield from game.play((0, picture, SELF_TEST_MS) for picture in pictures)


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
