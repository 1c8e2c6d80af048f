"""Lists each hint that names a replacement, with a file that gets it and the edit that it asks for.

tests/chip/test_check.py also plays the mended files on the chip.
"""

from typing import NamedTuple

from tests.check.samples import RANDOM, mode, play


class Mend(NamedTuple):
    hint: str
    source: str
    edits: dict[str, str]  # the new text for each old one
    others: dict[str, str] = {}  # files beside it
    renames: dict[str, str] = {}  # of those

    @property
    def mended(self):
        source = self.source
        for old, new in self.edits.items():
            assert old in source
            source = source.replace(old, new)
        return source


def lack(hint, top, wrong, right, new_top=""):
    """Return the mend of a play that evaluates `wrong`, with the imports in `top`."""
    edits = {wrong: right} | ({top: new_top} if top else {})
    return Mend(hint, play(f"{wrong}\nreturn 'rock'", top), edits)


ROCK, WAIT = "return 'rock'", "\nyield game.wait(1)"
PINS = "from machine import ADC, PWM, Pin, Timer"
KIT, PAPER = play("return kit.MOVE", "import kit"), "MOVE = 'paper'"
TYPED = "\ndef first(moves: List[str]) -> str:\n    return moves[0]"
ENDLESS = "import time\nwhile True:\n    time.sleep(1)\n"
INTO_A_MODE = {"while True:\n": "def mode(game):\n  while True:\n    yield game.wait(1)\n"}

LACKS = [
    lack(
        "random.choice, rand",
        "import secrets",
        "secrets.choice(MOVES)",
        "random.choice(MOVES)",
        RANDOM,
    ),
    lack(
        "likelier moves",
        RANDOM,
        "random.choices(MOVES, [2, 1, 1])",
        "random.choice('rrps')",
        RANDOM,
    ),
    lack("to pick places", RANDOM, "random.sample(MOVES, 1)", "MOVES[random.randrange(3)]", RANDOM),
    lack(
        "list.count or dict.get",
        "from collections import Counter",
        "Counter(theirs)",
        "theirs.count('r')",
    ),
    lack("sum, len, max", "import statistics", "statistics.mean([1])", "sum([1]) / len([1])"),
    lack("list(...) or dict(...)", "import copy", "copy.copy(theirs)", "list(theirs)"),
    lack("use a lambda", "import operator", "operator.itemgetter(0)", "lambda pair: pair[0]"),
    lack("use a loop", "import itertools", "itertools.chain(theirs)", "for _ in theirs: pass"),
    lack("plain lists and loops", "import numpy", "numpy.zeros(3)", "[0] * 3"),
    lack("a plain class", "import enum", "class Move(enum.Enum): ROCK = 0", "class Move: ROCK = 0"),
    lack("leave that out", "import sys", "sys.stdout.flush()", "pass"),
    lack("time.ticks_ms", "import time", "time.monotonic()", "time.ticks_ms()", "import time"),
    lack(
        "time.localtime",
        "import datetime",
        "datetime.date.today()",
        "time.localtime()",
        "import time",
    ),
    lack("os.listdir", "import os", "os.path.exists('a')", "'a' in os.listdir()", "import os"),
    lack("use OSError", "", "FileNotFoundError", "OSError"),
    lack("use ValueError", "import json", "json.JSONDecodeError", "ValueError"),
    lack("upper, lower", "", "me.title()", "me[0].upper() + me[1:].lower()"),
    lack("an f-string", "", "format(1, '2')", "f'{1:2}'"),
    lack("the letters out", "import string", "string.digits", "'0123456789'"),
    lack("use print", "import pprint", "pprint.pformat(me)", "print(me)"),
    lack("use machine.Pin", "import board", "board.GP20", "machine.Pin(20)", "import machine"),
    lack("in plain Python", "", "(5).bit_length()", "len(bin(5)) - 2"),
    lack("check its spelling", "import rps.glyph", "len(me)", "len(me)", "import rps.glyphs"),
    lack("takes no flush=: leave that out", "", "print(me, flush=True)", "print(me)"),
    lack("without their names", "", "me.split(sep='y', maxsplit=1)", "me.split('y', 1)"),
    lack(
        "use deque((), 10)",
        "from collections import deque",
        "deque()",
        "deque((), 10)",
        "from collections import deque",
    ),
    lack(
        "give the value alone", RANDOM, "random.choice(seq=MOVES)", "random.choice(MOVES)", RANDOM
    ),
    lack("use list(...) first", "", "me[::-1]", "list(me)[::-1]"),
    lack("or reversed", "", "me[::-1]", "''.join(reversed(me))"),
    lack("use a global variable", "", "play.calls = 1", "global calls; calls = 1"),
    lack("join lists with +", "", "[*theirs, 'r']", "theirs + ['r']"),
    lack("dict(...) and update", "", "{**{1: 2}}", "dict({1: 2}).update({})"),
    Mend(
        "use if and elif",
        play("match me:\n    case 'a': pass\n" + ROCK),
        {"match me:": "if me == 'a':", "case 'a': ": ""},
    ),
    lack("in a variable first", "", """f"{f'{me}'}" """, """inner = f'{me}'; f"{inner}" """),
    lack("add the brace", "", 'f"{me}{{"', 'f"{me}" + "{"'),
    lack("join them with +", "", '("{" f"{me}")', '("{" + f"{me}")'),
    Mend(
        "TYPE_CHECKING = False",
        play(ROCK, "from typing import List" + TYPED),
        {"from typing": "TYPE_CHECKING = False\nif TYPE_CHECKING:\n    from typing"},
    ),
    Mend(
        "leave that out",
        play(ROCK, "from __future__ import annotations"),
        {"from __future__ import annotations": ""},
    ),
    Mend("use return", mode("yield game.wait(1)\nexit()"), {"exit()": "return"}),
    Mend("or else leave that out", play(ROCK) + "quit()", {"quit()": ""}),
]
SLIPS = [
    Mend(
        "use return", mode("yield game.wait(1)\nsys.exit()", "import sys"), {"sys.exit()": "return"}
    ),
    Mend(
        "should move be play(history, me)?",
        f"def move(mine, theirs): {ROCK}",
        {"move(mine, theirs)": "play(history, me)"},
    ),
    Mend(
        "should get_move be play(history, me)?",
        f"MODEL = 1\ndef get_move(): {ROCK}",
        {"get_move()": "play(history, me)"},
    ),
    Mend("should run be mode(game)?", "def run(game): yield game.wait(1)", {"run": "mode"}),
    Mend("should effect be EFFECT?", "effect = (100, [1])", {"effect": "EFFECT"}),
    Mend("write it as play(history, me)", f"def play(): {ROCK}", {"play()": "play(history, me)"}),
    Mend("leave out the word async", f"async def play(history, me): {ROCK}", {"async ": ""}),
    Mend("return in place of print", play("print('rock')"), {"print": "return"}),
    Mend("give every case one", play(f"if history: {ROCK}"), {ROCK: f"{ROCK}\n    {ROCK}"}),
    Mend(
        """with 'if not history: return "rock"'""",
        play("return history[-1]['Inputs'][me]"),
        {"    you =": '    if not history: return "rock"\n    you ='},
    ),
    Mend(
        "the keys are 'Round'",
        play(f"history and history[-1]['winner']\n{ROCK}"),
        {"'winner'": "'Winner'"},
    ),
    Mend(
        "'global wins'",
        play(f"wins += 1\n{ROCK}", "wins = 0"),
        {"    you =": "    global wins\n    you ="},
    ),
    Mend(
        "did you mean MOVES?",
        play(f"if len(history) == 500: MOVSE\n{ROCK}"),
        {"if len(history) == 500: MOVSE": "MOVES"},
    ),
    Mend("type plain quotes", play("return \u201crock\u201d"), {"\u201c": '"', "\u201d": '"'}),
    Mend("type its spaces again", play("return\u00a0'rock'"), {"\u00a0": " "}),
    Mend(
        "give a helper another name",
        play("return mode(MOVES)", "def mode(moves): return moves[0]"),
        {"mode": "commonest"},
    ),
    Mend(
        "as in: yield game.wait(1000)",
        mode("game.show(1, 1)"),
        {"1, 1)": "1, 1)\n    yield game.wait(1000)"},
    ),
    Mend(
        "without 'yield from'",
        mode("game.spell('Hi')" + WAIT),
        {"game.spell": "yield from game.spell"},
    ),
    Mend(
        "put brackets round both",
        mode("if game.wait(5, PRESS): pass" + WAIT),
        {"game.wait(5, PRESS)": "(yield game.wait(5, PRESS))"},
    ),
    Mend(
        "'yield from' for game.play", mode("yield game.play([(1, 1, 1)])"), {"yield": "yield from"}
    ),
    Mend('give glyphs.of("A")', mode("game.show(1, 'A')" + WAIT), {"'A'": 'glyphs.of("A")'}),
    Mend("move its loop into mode(game), with yield", ENDLESS, INTO_A_MODE),
    Mend(
        "yield game.wait(...) in its loop",
        mode("yield game.wait(1)\nwhile True:\n    time.sleep(1)", "import time"),
        {"time.sleep(1)": "yield game.wait(1000)"},
    ),
    Mend("write Timer()", play(ROCK, PINS + "\nTimer(0)"), {"Timer(0)": "Timer()"}),
    Mend("use GP26", play(ROCK, PINS + "\nADC(Pin(20))"), {"20": "26"}),
    Mend(
        "duty_u16(0) in a finally",
        mode("pwm = PWM(Pin(20), freq=440, duty_u16=9)" + WAIT, PINS),
        {"yield game.wait(1)": "try: yield game.wait(1)\n    finally: pwm.duty_u16(0)"},
    ),
    Mend(
        "deinit() in a finally",
        mode("timer = Timer(period=500)" + WAIT, PINS),
        {"yield game.wait(1)": "try: yield game.wait(1)\n    finally: timer.deinit()"},
    ),
]
# These hang, and so each needs a Python of its own.
HANGS = [
    Mend("belongs in mode(game), with yield", "while True:\n    pass\n", INTO_A_MODE),
]
FILES = [
    Mend("move it to such a folder", KIT, {}, {"kit.py": PAPER}, {"kit.py": "lib/kit.py"}),
    Mend("in a folder lib/ beside", KIT, {}, {"far/kit.py": PAPER}, {"far/kit.py": "lib/kit.py"}),
    Mend(
        "rename it, and move it",
        KIT.replace("kit", "rps"),
        {"rps": "kit"},
        {"rps.py": PAPER},
        {"rps.py": "lib/kit.py"},
    ),
    Mend("rename lib/kit to kit.py", KIT, {}, {"lib/kit": PAPER}, {"lib/kit": "lib/kit.py"}),
    Mend(
        "rename lib/kit.py.txt to kit.py",
        KIT,
        {},
        {"lib/kit.py.txt": PAPER},
        {"lib/kit.py.txt": "lib/kit.py"},
    ),
    Mend(
        "rename the folder",
        KIT,
        {},
        {"lib/kit.py": PAPER, "lib/kit/a": ""},
        {"lib/kit/a": "lib/data/a"},
    ),
    Mend(
        "get kit.py",
        KIT,
        {},
        {"lib/kit.mpy": "C\6\0\x1f", "far/kit.py": PAPER},
        {"far/kit.py": "lib/kit.py"},
    ),
    Mend(
        "rename it, and import that name",
        KIT.replace("kit", "dht"),
        {"dht": "kit"},
        {"lib/dht.py": PAPER},
        {"lib/dht.py": "lib/kit.py"},
    ),
    Mend(
        "and open lib/move",
        play("return open('move').read()"),
        {"'move'": "'lib/move'"},
        {"move": "p"},
        {"move": "lib/move"},
    ),
    Mend(
        "into lib/, and import it",
        play("open('kit.py')\n" + ROCK),
        {"open('kit.py')": "import kit"},
        {"kit.py": ""},
        {"kit.py": "lib/kit.py"},
    ),
    Mend(
        "another ending",
        play("return open('lib/a.py').read()"),
        {"a.py": "a.txt"},
        {"lib/a.py": "p"},
        {"lib/a.py": "lib/a.txt"},
    ),
]
