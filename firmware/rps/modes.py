"""The table of modes: what a tap in attract starts."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.protocols import Mode, Names, Scene
    from rps.stage import Stage

REPLAY_LETTER_MS = 1000


def _in(module: str) -> "Mode":
    """The function `mode` of that module. The Pico compiles what it imports, which is slow.
    So a mode is imported only when it starts, while stray taps are being dropped anyway."""
    return lambda game: __import__(module, None, None, ["mode"]).mode(game)


TABLE = (
    ("match", _in("rps.match")),
    ("classic", _in("rps.classic")),
    ("replay", _in("rps.replay")),
    ("learner", _in("rps.rematch")),
    ("ladder", _in("rps.ladder")),
)


def load(game: "Stage") -> None:
    """Fill the game's tables. Left until attract ends, add-ons don't slow the power-up."""
    if game.addons is None:
        return
    paths, game.addons = game.addons, None
    game.modes = list(TABLE)
    try:
        files = os.listdir(game.folder + "/addons")
    except OSError:
        files = []
    if files or paths:
        from rps import addons

        addons.load(game, files, paths)


def number_of(name: str, table: "Names") -> int:
    """A mode's number, or 0 if there is none of that name. Its case counts only in a tie."""
    found = 0
    for number, (known, _) in enumerate(table, 1):
        if known == name or (not found and known.lower() == name.lower()):
            found = number
    return found


def choose(game: "Stage", name: str) -> None:
    """Power up in that mode. If there is none, since its add-on has gone, say so and play on."""
    number = number_of(name, TABLE)
    if not number:
        load(game)
        number = number_of(name, game.modes)
    if not number:
        from rps import guard

        guard.no_such_mode(game)
    game.mode = number or 1


def start(game: "Stage", mode: str) -> "Scene[None]":
    load(game)
    game.collect()
    return dict(game.modes)[mode](game)
