"""Records and shows a failure of the code.

The rest of `rps` may be what is broken, so this needs none of it, and goes onto the Pico as source.
"""

import gc
import io
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.protocols import Clock, Machine, Pin

FILE = "error.txt"
BLINK_MS = 200
_REFUSED = (
    "This MicroPython can't load the game's bytecode. Run 'rps flash' again, "
    "or make the image with 'rps uf2 --source'.\n"
)


def traceback(error: BaseException) -> str:
    text = io.StringIO()
    if hasattr(sys, "print_exception"):  # MicroPython
        sys.print_exception(error, text)  # type: ignore[arg-type, unused-ignore]
    else:
        __import__("traceback").print_exception(error, file=text)
    return str(text.getvalue())


def write(folder: str, text: str) -> None:
    """Put `text` in error.txt, unless it is there: each write wears the flash a little."""
    path = folder + "/" + FILE
    try:
        data = text.encode()
    except UnicodeError:  # on a PC, a file's name need not be UTF-8
        data = repr(text).encode()
    try:
        with open(path, "rb") as old:
            if data in old.read(len(data) + 8192):
                return
    except OSError:
        pass
    try:
        with open(path, "wb") as new:
            new.write(data)
    except OSError:
        pass  # the flash is full, and the lights still tell


def report(error: Exception, machine: "Machine", clock: "Clock") -> None:
    """Save why the game can't go on, turn the lights off, and blink the Pico's own LED until
    Ctrl-C."""
    gc.collect()  # it may have run out of memory
    text = str(error) + "\n" if type(error).__name__ == "BoardError" else traceback(error)
    if ".mpy" in str(error):
        text += _REFUSED
    write(".", text)
    try:  # parts power up showing anything, and the game may not have got as far as them
        from rps import board, hardware

        hardware.Panel(board.load("board.json"), machine, clock, lambda: 0)
    except Exception:
        pass
    _blink(text, machine.Pin("LED", machine.Pin.OUT, value=0), clock)


def _blink(message: str, led: "Pin", clock: "Clock") -> None:
    print(message)
    try:
        while True:
            for level in (1, 0):
                led(level)
                clock.sleep_ms(BLINK_MS)
    finally:
        led(0)
        print(message)  # at power-up nobody was listening, but whoever typed Ctrl-C is
