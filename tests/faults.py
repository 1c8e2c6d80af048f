"""Add-ons that go wrong. Each has its source, the line and cause to be named, and the rounds
that can be played against it first."""

from collections import namedtuple

Fault = namedtuple("Fault", "source line cause rounds")

THIRD_ROUND = "def play(history, me):\n    if len(history) == 2:\n        {}\n    return 'rock'\n"

FAULTS = {
    "syntax": Fault("import random\ndef play(history, me)\n    pass\n", 2, "SyntaxError", 0),
    "import": Fault("import nothing\n", 1, "nothing", 0),
    "raises": Fault(THIRD_ROUND.format("1 / 0"), 3, "ZeroDivisionError", 2),
    "exits": Fault(THIRD_ROUND.format("__import__('sys').exit()"), 3, "SystemExit", 2),
    "lizard": Fault(THIRD_ROUND.format("return 'lizard'"), 3, "returned 'lizard'", 2),
    "memory": Fault(THIRD_ROUND.format("bytearray(2**60)"), 3, "MemoryError", 2),
    "yields": Fault("def mode(game):\n    yield game.wait(5)\n    yield 10\n", 3, "yielded 10", 0),
    "yields none": Fault("def mode(game):\n    yield game.show(1, 1)\n", 2, "yielded None", 0),
    "no yield": Fault("\ndef mode(game):\n    game.show(5, 5)\n", 2, "must wait at least once", 0),
    "shows": Fault("def mode(game):\n    game.show(256, 0)\n    yield\n", 2, "0 to 255", 0),
    "seconds": Fault("def mode(game):\n    yield game.wait(0.5)\n", 2, "TypeError", 0),
    "no function": Fault("play = 'rock'\n", 1, "play must be a function", 0),
}
BAD_EFFECTS = ["5", "(100,)", "(100, ())", "(0, (1,))", "(0.1, (1,))", "(9, (256,))", "(9, 'ab')"]
BAD_EFFECTS.append("(1001, range(10))")

# Edits of the firmware that CPython takes and MicroPython refuses: a line, and what follows it.
# For tests that are not of main.py, so that an edit there fails none of them.
MAIN = """import gc, machine, rp2, time
from rps import crash
try:
    from rps import board
    from rps.game import Game
    wiring = board.load("board.json")
    game = Game(wiring, machine, time, rp2.bootsel_button, ".", gc.collect)
    game.run()
except Exception as error:
    crash.report(error, machine, time)
"""

Slip = namedtuple("Slip", "file line before")
SLIPS = {
    "a step": Slip("rps/tunes.py", "END = END[::-1]", "SELF_TEST = "),
    "an import": Slip("rps/effects.py", "import itertools", "TABLE = "),
    "a method": Slip("rps/scenes.py", "    game.phase.title()", "    game.loop.sound(())"),
    "a name": Slip("main.py", "    from random import choices", "    wiring = "),
}


def with_a_slip(files, slip):
    """Return a Pico's files with that mistake made in them, and the number of its line."""
    above, before, below = files[slip.file].decode().partition("\n" + slip.before)
    source = f"{above}\n{slip.line}{before}{below}"
    return files | {slip.file: source.encode()}, above.count("\n") + 2


# And those that it meets only later in play.
LATE_SLIPS = {
    "in the score": Slip("rps/frames.py", "    str(tally).zfill(1)", "    for side in (FIRST"),
    "in the learner": Slip("rps/opponents/learner.py", "import itertools", "CERTAIN = "),
    "at the ladder's top": Slip(
        "rps/modes/ladder.py", "        RUNGS[::-1]", "        for _, (frame_ms"
    ),
    "in a rung's opponent": Slip(
        "rps/opponents/__init__.py", "        theirs.bit_length()", "        self._counts[theirs]"
    ),
    "that won't compile": Slip("rps/watch.py", "_ALL = [*b'ab', 1]", "VERSION = "),
}
