"""What the buzzer can play. A tune is its notes, each as (hertz, milliseconds). 0 Hz is a rest."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.protocols import Tune

C5, E5, G5, C6 = 523, 659, 784, 1047

DRAWN = ((E5, 80), (0, 50), (E5, 80))
WON = ((G5, 80), (C6, 160))
LOST = ((392, 120), (262, 240))
ROUNDS = (DRAWN, WON, LOST)  # by outcome

END = ((C5, 120), (E5, 120), (G5, 120), (C6, 240), (0, 60), (G5, 120), (C6, 360))


def checked(tune: "Tune") -> "Tune":
    """The tune's notes, as a tuple. Raises ValueError if a buzzer could not play one."""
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
