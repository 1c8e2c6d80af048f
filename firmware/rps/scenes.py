"""What the board does between games: attract, the menu and the self-test."""

from rps import addons, effects, glyphs, guard, modes, phases, tunes
from rps.button import HOLD_MS, PRESS, TAP, Held
from rps.modes import match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.game import Game
    from rps.protocols import Scene

MENU_MS = 10_000
MENU_BLINK_MS = 250
SELF_TEST_MS = 500
FAILED_MS = 1000


def choose_mode(game: "Game", name: str) -> None:
    """Power up in that mode. If there is none, since its add-on has gone, say so and play on."""
    if not modes.number_of(name, game.modes):
        addons.load(game)
    number = modes.number_of(name, game.modes)
    if not number:
        guard.no_such_mode(game)
    game.mode_number = number or 1


def main(game: "Game", with_self_test: bool) -> "Scene[None]":
    """Do all that the board ever does: any self-test, and then attract and a mode or the menu, for
    ever."""
    if with_self_test:
        yield from _until_held(_self_test(game))
    while True:
        tapped = yield from attract(game)
        yield from _mode_or_menu(game, tapped)


def attract(game: "Game") -> "Scene[bool]":
    """Show attract until a tap (True) or a hold (False). It can run for days, so it allocates
    nothing."""
    game.phase = phases.ATTRACT
    game.loop.sound(())
    frame_ms, pictures = effects.ATTRACT
    try:
        while True:
            for leds in pictures:
                game.loop.show(leds, glyphs.BLANK)
                if (yield game.loop.wait(frame_ms, PRESS)):
                    game.phase = phases.START
                    game.loop.show(0, glyphs.DIGITS[game.mode_number])
                    yield game.loop.wait(2 * HOLD_MS, TAP)
                    return True
    except Held:
        return False


def _mode_or_menu(game: "Game", tapped: bool) -> "Scene[None]":
    addons.load(game)
    yield from _until_held(_show_error(game))
    yield from _until_held(_picked_mode(game) if tapped else _menu(game))
    if not game.save():  # a hold has ended an add-on's mode in mid-match
        yield from _until_held(match.unsaved(game))
    yield from _until_held(_show_error(game))


def _picked_mode(game: "Game") -> "Scene[None]":
    game.phase = phases.START
    game.set_bout(None)
    game.climbed = None
    game.said = ""
    yield game.loop.wait(0)  # add-ons take a while to load, so look at the button
    game.collect()
    _, mode = game.modes[game.mode_number - 1]
    yield from mode(game)


def _show_error(game: "Game") -> "Scene[None]":
    """Show E if an add-on has just failed."""
    if game.addons.untold:
        game.addons.untold = False
        game.phase = phases.FAILED
        yield from game.loop.play([(0, glyphs.ERROR, FAILED_MS)])
        game.loop.show(0, glyphs.BLANK)


def _until_held(scene: "Scene[object]") -> "Scene[None]":
    try:
        yield from scene
    except Held:
        pass


def _self_test(game: "Game") -> "Scene[None]":
    game.phase = phases.SELF_TEST
    game.loop.sound(tunes.SELF_TEST)
    outputs = [1 << bit for bit in range(8)]
    yield from game.loop.play((led, glyphs.BLANK, SELF_TEST_MS) for led in outputs)
    pictures = outputs[: len(game.board.segments) or 8] + list(glyphs.LETTERS)
    yield from game.loop.play((0, picture, SELF_TEST_MS) for picture in pictures)


def _menu(game: "Game") -> "Scene[None]":
    game.phase = phases.MENU
    before = game.mode_number
    idle_ms = 0
    while idle_ms < MENU_MS:  # or until a hold, which leaves the mode as it now is
        blank = idle_ms // MENU_BLINK_MS % 2
        game.loop.show(0, glyphs.BLANK if blank else glyphs.DIGITS[game.mode_number])
        if not idle_ms:
            game.collect()
        event = yield game.loop.wait(MENU_BLINK_MS, PRESS | TAP)
        idle_ms = 0 if event else idle_ms + MENU_BLINK_MS
        if event == TAP:
            game.mode_number = game.mode_number % len(game.modes) + 1
    game.mode_number = before
