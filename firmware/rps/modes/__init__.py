"""The built-in modes, in the order of their numbers. Each has a file here."""

from rps.modes import classic, ladder, learner, match, replay

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.protocols import Modes

MODES = (
    ("match", match.mode),
    ("classic", classic.mode),
    ("replay", replay.mode),
    ("learner", learner.mode),
    ("ladder", ladder.mode),
)
NAMES = tuple(name for name, _ in MODES)


def number_of(name: str, table: "Modes") -> int:
    """Return a mode's number, or 0 if there is none of that name. Capitals count only in a tie."""
    found = 0
    for number, (known, _) in enumerate(table, 1):
        if known == name or (not found and known.lower() == name.lower()):
            found = number
    return found
