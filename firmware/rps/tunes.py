"""What the buzzer can play. A tune is its notes, each as (hertz, milliseconds). 0 Hz is a rest."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.protocols import Tune

# A kit's buzzer is loudest from 2000 to 5000 Hz, so the tunes are high.
C7, E7, G7, C8 = 2093, 2637, 3136, 4186

CLICK = ((2000, 10),)  # for a press that counts

DRAWN = ((E7, 80), (0, 50), (E7, 80))
WON = ((G7, 80), (C8, 160))
LOST = ((G7, 120), (C7, 240))
BY_OUTCOME = (DRAWN, WON, LOST)  # one plays as each round is revealed

END = ((C7, 120), (E7, 120), (G7, 120), (C8, 240), (0, 60), (G7, 120), (C8, 360))
SELF_TEST = ((C7, 300), (E7, 300), (G7, 300))


def checked(tune: "Tune") -> "Tune":
    """Return the tune's notes, as a tuple. Raises ValueError if a buzzer could not play one."""
    notes = tuple(tune)
    for note in notes:
        try:
            hz, ms = note
            playable = type(hz + ms) is int and (hz == 0 or 20 <= hz <= 20_000)
        except (TypeError, ValueError):
            playable = False
        if not playable:
            raise ValueError("a note is (hz, ms), in whole numbers: 20 to 20000 Hz, or 0")
    return notes
