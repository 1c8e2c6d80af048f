"""Compares the pins that an add-on uses with those of a board."""

from collections.abc import Iterator

from host_sim.addons.machine import DRIVES, LENDS, NAMES, PULSES, READS
from host_sim.check.report import Kind, PinUse, Remark
from rps.board import Board

_PARTS = {"leds": "LEDs", "segments": "digit", "button": "button", "buzzer": "buzzer"}
_WORST_USE_FIRST = (PULSES, DRIVES, LENDS, READS, NAMES)  # each use of a pin also names it
_PWM_OUTPUTS = 16  # so pins 16 apart share one; and each pair of outputs shares a frequency


def clashes(uses: list[PinUse], board: Board) -> Iterator[Remark]:
    """Yield a remark for each used pin that the board needs, or that shares the buzzer's PWM.

    The remark is fatal if the pin is the button's, and is used as anything but an input.
    """
    reported = set()
    for use in sorted(uses, key=lambda use: _WORST_USE_FIRST.index(use.use)):
        if use.pin not in reported and (remark := _clash(use, board)):
            reported.add(use.pin)
            yield remark


def _clash(use: PinUse, board: Board) -> Remark | None:
    """Return the remark on one use of a pin, or None if it does not upset the board."""
    pin, buzzer = use.pin, board.buzzer
    if pin == board.button and use.use in (DRIVES, PULSES):
        why = f"it drives GP{pin}, the button's pin, so a press would short it: use a free pin"
        return Remark(Kind.SHORT, use.line, why)
    if pin == board.button and use.use != READS:
        why = f"it uses GP{pin}, the button's pin, as more than an input. A driver would drive it, "
        return Remark(Kind.SHORT, use.line, why + "so a press would short it: use a free pin")
    if pin in board.pins:
        key = board.pins[pin].split()[0]  # a part's pin has two words, such as "leds data"
        why = f"it takes GP{pin}, so it would upset the board's {_PARTS[key]}"
    elif use.use != PULSES or buzzer is None:
        return None
    elif pin % _PWM_OUTPUTS == buzzer % _PWM_OUTPUTS:
        why = f"GP{pin} shares its PWM with GP{buzzer}, so it would also sound the buzzer"
    elif pin % _PWM_OUTPUTS // 2 == buzzer % _PWM_OUTPUTS // 2:
        why = f"GP{pin} shares its PWM's frequency with GP{buzzer}, so it would detune the buzzer"
    else:
        return None
    instead = "play a tune with game.sound, or " if pin == buzzer else ""
    return Remark(Kind.WARNING, use.line, f"{why}: {instead}use another pin")
