"""Finds the add-ons, and adds each to the tables of modes and effects."""

import os

from rps import guard, modes
from rps.strategy import NonsenseError, nonsense

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.game import Game
    from rps.protocols import Effect, Loader

MOST_MODES = 15  # the digit counts to F
_LONGEST_EFFECT_MS = 10_000
EFFECT_RULE = (
    "must be like (100, (0b00011000, 0b00100100)): whole milliseconds a frame, "
    "then frames from 0 to 255"
)


class AddOns:
    """Where a game's add-ons are, and which of them have failed."""

    def __init__(self, more: "dict[str, str]", run: "Loader") -> None:
        self.more = more  # the paths of any that are not in addons/, by name
        self.run = run  # runs one file
        self.loaded = False
        self.left_out: list[str] = []  # those that the menu has no room for
        self.failures: dict[str, BaseException] = {}  # each one's latest, by its path
        self.mended: set[str] = set()  # the paths of those that have played well since
        self.untold = False  # one has failed, and the digit has yet to show E for it

    def failed(self, path: str, error: BaseException) -> None:
        self.failures.pop(path, None)  # so that on a PC the latest comes last
        self.failures[path] = error
        self.mended.discard(path)
        self.untold = True


def name_of(file: str) -> str:
    """Return `Ada` for `Ada.py`, and "" for a file that is no add-on."""
    if file.startswith(".") or file.startswith("test_") or not file.lower().endswith(".py"):
        return ""
    return file[:-3].strip()


def check_name(name: str) -> None:
    """Refuse a name that could do harm in a terminal or a spreadsheet, where the log may be
    shown."""
    if name[0] in "=+-@":
        raise NonsenseError(f"rename it: a spreadsheet would run a name that starts with {name[0]}")
    if min(name) < " ":
        raise NonsenseError("rename it: its name holds a control character")


def check_free(name: str) -> None:
    """Refuse a name that `check_name` refuses, or that a built-in mode has."""
    check_name(name)
    if name.lower() in modes.NAMES:
        raise NonsenseError(f"rename it: {name.lower()} is the name of a built-in mode")


def in_order(names: "list[str]") -> "list[str]":
    # As bytes, since MicroPython knows the case of a to z only, and a PC must agree with it.
    return sorted(names, key=lambda name: (name.encode().lower(), name))


def load(game: "Game") -> None:
    """Run each add-on once, to see what it defines.

    This is left until attract ends, so that it doesn't slow the power-up.
    """
    if game.addons.loaded:
        return
    game.addons.loaded = True
    try:
        files = os.listdir(game.folder + "/addons")
    except OSError:
        files = []
    found = {name_of(file): game.folder + "/addons/" + file for file in files if name_of(file)}
    found.update(game.addons.more)

    tracebacks = ""
    for name in in_order(list(found)):
        tracebacks += _add(game, name, found[name])
        game.collect()
    if tracebacks:
        guard.record(game, tracebacks)


def _add(game: "Game", name: str, path: str) -> str:
    """Add one file's mode and effect to the game, and return its traceback if it has a fault.

    Its code is let go, so that it takes no memory until it is picked, and starts fresh each time.
    """
    names: dict[str, object] = {}
    has_mode = False
    traceback = ""
    try:
        check_free(name)
        has_mode = True  # a file that won't run keeps a place, so the others keep their numbers
        game.addons.run(path, names)
        has_mode = "mode" in names or "play" in names
        if "EFFECT" in names:
            game.effects.append((name, _effect(names["EFFECT"])))
        elif not has_mode:
            raise nonsense(None, "it defines none of play, EFFECT and mode")
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # even sys.exit()
        traceback = guard.describe(game, path, error, names)
    names.clear()

    if has_mode and len(game.modes) < MOST_MODES:
        game.modes.append((name, lambda game: guard.add_on(game, name, path, traceback)))
    elif has_mode:
        game.addons.left_out.append(name)
    return traceback


def _effect(effect: object) -> "Effect":
    checked = as_an_effect(effect)
    if not checked or checked[0] * len(checked[1]) > _LONGEST_EFFECT_MS:
        raise nonsense("EFFECT", "EFFECT " + EFFECT_RULE + ", and 10 s at most in all")
    return checked


def as_an_effect(effect: object) -> "Effect | None":
    """Return an effect as (milliseconds, tuple of frames), or None if it is not a valid one."""
    if isinstance(effect, (tuple, list)) and len(effect) == 2:
        frame_ms, pictures = effect
        if (
            type(frame_ms) is int
            and frame_ms > 0
            and isinstance(pictures, (tuple, list, bytes, range))
            and len(pictures) > 0
            and all(type(leds) is int and 0 <= leds <= 255 for leds in pictures)
        ):
            return frame_ms, tuple(pictures)
    return None
