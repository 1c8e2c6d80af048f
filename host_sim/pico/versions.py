"""Says which versions of MicroPython the game runs on."""

from host_sim.common.console import UserError
from rps import board

OLDEST = (1, 25)
NEEDS_NEWER = "the game needs {}.{} or later".format(*OLDEST)


def check_bootsel(wiring: board.Board, version: tuple[int, ...], is_a_preview: bool) -> None:
    """Raise UserError if the button is BOOTSEL on a preview of 1.25, which may misread that.

    See https://github.com/micropython/micropython/issues/16908.
    """
    if wiring.button is None and is_a_preview and version[:2] == (1, 25):
        raise UserError(
            "this board's button is BOOTSEL, which a preview of MicroPython 1.25 can read as "
            "always held: install 1.25.0 or later from https://micropython.org/download/"
        )
