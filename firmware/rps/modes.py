"""The table of modes: what a tap in attract starts."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.protocols import Mode, Scene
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


def start(game: "Stage", mode: str) -> "Scene[None]":
    game.collect()
    return dict(game.modes)[mode](game)
