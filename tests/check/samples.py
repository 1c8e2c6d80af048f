"""Small add-ons, as students write them. tests/chip/test_check.py asks the chip about each."""

import textwrap


def play(body, top=""):
    """Return the source of an opponent with that body. In it, `theirs` is the other side's moves so
    far."""
    return (
        f"{top}\nMOVES = ['rock', 'paper', 'scissors']\ndef play(history, me):\n"
        "    you = 'Player1' if me == 'Player2' else 'Player2'\n"
        "    theirs = [entry['Inputs'][you] for entry in history]\n"
        + textwrap.indent(body, "    ")
        + "\n"
    )


def mode(body, top=""):
    """Return the source of a mode with that body, whose first line is then line 5."""
    head = f"{top}\nfrom rps import glyphs\nfrom rps.button import PRESS\ndef mode(game):\n"
    return head + textwrap.indent(body, "    ") + "\n"


RANDOM = "import random"
STOPWATCH = mode(
    "yield game.wait(60000, PRESS)\nbegan = time.ticks_ms()\nyield game.wait(60000, PRESS)\n"
    "game.show(0, glyphs.of(time.ticks_diff(time.ticks_ms(), began) // 100 % 10))\n"
    "yield game.wait(5000)",
    "import time",
)
HIGH_SCORE = mode(
    "try:\n    with open('best.txt') as file:\n        best = int(file.read())\n"
    "except OSError:\n    best = 0\n"
    "with open('best.txt', 'w') as file:\n    file.write(str(best + 1))\n"
    "game.show(0, glyphs.of(min(best + 1, 9)))\nyield game.wait(1000)"
)
OWN_LED = play(
    "led.value(len(history) % 2)\nreturn 'rock'", "from machine import Pin\nled = Pin(20, Pin.OUT)"
)

KNOB = mode(
    "while True:\n    game.show(0, glyphs.DIGITS[knob.read_u16() // 6554])\n"
    "    if key.value():\n        led.off()\n    else:\n        led.on()\n    yield game.wait(20)",
    "from machine import ADC, Pin\n"
    "led, key, knob = Pin(20, Pin.OUT), Pin(21, Pin.IN, Pin.PULL_UP), ADC(26)",
)

RUN = {
    "a knob and a button": KNOB,
    "clock speed": play("return MOVES[machine.freq() % 3]", "import machine"),
    "sound f-strings": play("""return f"{{'r': {me:>{len(me)}}}}{f'a'}"[2]"""),
    "stopwatch": STOPWATCH,
    "high score": HIGH_SCORE,
    "own led": OWN_LED,
    "dice": play("return random.choice(MOVES)", RANDOM),
    "letters": play("return 'rps'[len(history) % 3]"),
    "commonest": play("return max(MOVES, key=theirs.count)"),
    "guarded import": play(
        "return Counter(theirs + ['rock']).most_common(1)[0][0] if Counter else 'paper'",
        "try:\n    from collections import Counter\nexcept ImportError:\n    Counter = None",
    ),
    "guarded call": play(
        "try:\n    return random.choices(MOVES)[0]\nexcept AttributeError:\n    return 'rock'",
        RANDOM,
    ),
    "asks first": play(
        "if hasattr(random, 'choices'):\n    return random.choices(MOVES)[0]\nreturn 'rock'", RANDOM
    ),
    "tells them apart": play(
        "if sys.implementation.name != 'micropython':\n    import statistics\nreturn 'rock'",
        "import sys",
    ),
    "own title": play(
        "return Name().title()", "class Name:\n    def title(self):\n        return 'Rock'"
    ),
    "list backwards": play("return (theirs[::-1] + ['rock'])[0]"),
    "every other": play("return (theirs[::2] + ['rock'])[-1]"),
    "typed": play(
        "counts: Dict[str, int] = {}\nreturn pick(MOVES)",
        "def pick(moves: List[str]) -> str:\n    return moves[0]",
    ),
    "type checking": play(
        "return 'rock'", "TYPE_CHECKING = False\nif TYPE_CHECKING:\n    from typing import List"
    ),
    "own test": play("return 'rock'") + "if __name__ == '__main__':\n    import doctest\n",
    "debugging off": play(
        "if DEBUG:\n    import pprint\n    pprint.pprint(history)\nreturn 'rock'", "DEBUG = False"
    ),
    "dead code": play("return 'rock'", "def old():\n    import copy\n    return 'x'.zfill(3)"),
    "u modules": play(
        "return MOVES[(urandom.getrandbits(8) + utime.ticks_us()) % 3]", "import utime, urandom"
    ),
    "const": play("return MOVES[FIRST]", "from micropython import const\nFIRST = const(1)"),
    "bare const": play("return MOVES[FIRST]", "FIRST = const(2)"),
    "native": play("return MOVES[one()]", "@micropython.native\ndef one():\n    return 1"),
    "deque": play(
        "last.append(len(history))\nreturn MOVES[len(last) % 3]",
        "from collections import deque\nlast = deque((), 5)",
    ),
    "namedtuple": play(
        "return Pick('rock', 1).move",
        "from collections import namedtuple\nPick = namedtuple('Pick', ('move', 'weight'))",
    ),
    "json memory": play(
        "with open('/seen.json', 'w') as file:\n    json.dump(theirs[-1:], file)\n"
        "return 'rock' if 'seen.json' in os.listdir() else 'lizard'",
        "import json, os",
    ),
    "maths": play("return MOVES[int(math.sqrt(len(history)) + math.pi) % 3]", "import math"),
    "pattern": play(
        "return 'paper' if re.search('rr$', ''.join(t[0] for t in theirs)) else 'rock'", "import re"
    ),
    "changes history": play("if history:\n    history.pop()['Seen'] = True\nreturn 'rock'"),
    "prints": play("print(f'{len(history):>2} \u270a', end=' ')\nreturn 'rock'"),
    "thinks": play("time.sleep(0.01)\ntime.sleep_ms(2)\nreturn 'rock'", "import time"),
    "watches the clock": play(
        "began = time.ticks_ms()\nwhile time.ticks_diff(time.ticks_ms(), began) < 3:\n    pass\n"
        "return 'rock'",
        "import time",
    ),
    "thermometer": play(
        "return MOVES[sensor.read_u16() % 3]", "from machine import ADC\nsensor = ADC(4)"
    ),
    "memory left": play("return MOVES[gc.mem_free() % 3]", "import gc"),
    "dimmer": play(
        "led.duty_u16(1000 * len(history))\nreturn 'rock'",
        "import machine\nled = machine.PWM(machine.Pin(21))\nled.freq(1000)",
    ),
    "short recursion": play(
        "return MOVES[depth(4) % 3]", "def depth(n):\n    return n and 1 + depth(n - 1)"
    ),
    "one seat only": play("assert me == 'Player2'\nreturn 'rock'"),
    "a class": play(
        "return brain.pick()",
        "class Base:\n    def pick(self):\n        return 'rock'\nclass Brain(Base):\n"
        "    def pick(self):\n        self.last = super().pick()\n        return self.last\n"
        "brain = Brain()",
    ),
    "all of machine": play("return MOVES[ADC(4).read_u16() % 3]", "from machine import *"),
    "all of random": play("return choice(MOVES)", "from random import *"),
    "unused sensor": play("return 'rock'", "import rp2\nfrom machine import ADC, Timer"),
    "whole seconds": play("return MOVES[time.time() % 3]", "import time"),
    "date": play("y, m, d, h, n, s, w, j = time.localtime()\nreturn MOVES[s % 3]", "import time"),
    "irq flags": play(
        "return MOVES[key.irq().flags() + Pin.ALT - 3]",
        "from machine import Pin\nkey = Pin(21, Pin.IN, Pin.PULL_UP)",
    ),
    "imports its name": play(
        "if implementation.name != 'micropython':\n    import statistics\nreturn 'rock'",
        "from sys import implementation",
    ),
    "leaves early on a Pico": play(
        "if ON_A_PICO:\n    return 'rock'\nreturn random.choices(MOVES)[0]",
        "import random\ntry:\n    import rp2\n    ON_A_PICO = True\n"
        "except ImportError:\n    ON_A_PICO = False",
    ),
    "debugging off, later": play(
        "if DEBUG and history:\n    import pprint\nreturn 'rock'", "DEBUG = False"
    ),
    "emoji name": play("\u270a = 'rock'\nreturn \u270a"),
    "effect": "EFFECT = (80, [1 << n for n in range(8)])\n",
    "speller": mode("yield from game.spell('Hi 5')"),
    "singer": mode("game.sound((220 * n, 50) for n in (1, 2))\nyield game.wait(200)"),
}

FAIL = {
    "an f-string in another": play("""return f"{f'{MOVES[0]}'}" """),
    "a last doubled brace": play('return f"r{{"[0]'),
    "a brace beside an f-string": play('return ("r{" f"{me}")[0]'),
    "counter": play("return 'rock'", "from collections import Counter"),
    "defaultdict": play("collections.defaultdict(int)\nreturn 'rock'", "import collections"),
    "choices": play("return random.choices(MOVES, [3, 1, 1])[0]", RANDOM),
    "shuffle": play("random.shuffle(MOVES)\nreturn MOVES[0]", RANDOM),
    "own dice": play("return dice.choice(MOVES)", RANDOM + "\ndice = random.Random(1)"),
    "late gauss": play(
        "if len(history) > 15:\n    r.gauss(0, 1)\nreturn 'rock'", "import random as r"
    ),
    "all of random, for choices": play("return choices(MOVES)[0]", "from random import *"),
    "copy": play("return copy.copy(MOVES)[0]", "import copy"),
    "operator": play("from operator import itemgetter\nreturn itemgetter(0)(MOVES)"),
    "itertools": play("return next(moves)", "import itertools\nmoves = itertools.repeat('rock')"),
    "typing": play("return 'rock'", "from typing import List"),
    "future": play("return 'rock'", "from __future__ import annotations"),
    "dataclass": play(
        "return 'rock'", "import dataclasses\n@dataclasses.dataclass\nclass A:\n  n: int"
    ),
    "numpy": play("return MOVES[numpy.argmax([1, 2])]", "import numpy"),
    "os path": play("return 'rock' if os.path.exists('a') else 'paper'", "import os"),
    "perf counter": play("return MOVES[int(time.perf_counter()) % 3]", "import time"),
    "title": play("return 'rock'.title()"),
    "zfill": play("str(len(history)).zfill(2)\nreturn 'rock'"),
    "bit length": play("return MOVES[len(history).bit_length() % 3]"),
    "star in a list": play("return [*theirs, 'rock'][0]"),
    "stars in a dict": play("return {**{1: 'rock'}}[1]"),
    "match": play("match len(history):\n    case 0:\n        return 'rock'\nreturn 'paper'"),
    "string backwards": play("return 'kcor'[::-1]"),
    "tuple backwards": play("return tuple(MOVES)[::-1][0]"),
    "bare deque": play("return 'rock'", "from collections import deque\nlast = deque(maxlen=3)"),
    "function attribute": play("play.calls = len(history)\nreturn 'rock'"),
    "deep recursion": play(
        "return MOVES[depth(50) % 3]", "def depth(n):\n    return n and 1 + depth(n - 1)"
    ),
    "file not found": play(
        "try:\n    open('none.txt')\nexcept FileNotFoundError:\n    pass\nreturn 'rock'"
    ),
    "flush": play("print('hm', flush=True)\nreturn 'rock'"),
    "format": play("format(1 / 3, '.2f')\nreturn 'rock'"),
    "wrong guard": play("return 'rock'", "try:\n    import enum\nexcept ValueError:\n    pass"),
    "huge table": play("return MOVES[table[0]]", "table = [0] * 100_000"),
    "first round": play("return theirs[-1]"),
    "no colon": "def play(history, me)\n    return 'rock'\n",
    "another course": "def player(prev_play):\n    return 'R'\n",
    "helper called mode": play(
        "return mode(theirs + ['rock'])", "def mode(moves):\n    return max(moves, key=moves.count)"
    ),
    "never returns": play("while len(history) == 3:\n    pass\nreturn 'rock'"),
    "never yields": mode("yield game.wait(1)\nwhile True:\n    game.wait(100)"),
    "half a second": mode("yield game.wait(0.5)"),
    "lacks after a press": mode(
        "yield game.wait(60000, PRESS)\nyield from game.spell('a'.ljust(2))"
    ),
    "curly quotes": play("return \u201crock\u201d"),
    "unused sensor, and a typo": play("return MOVSE[0]", "from machine import ADC"),
    "any platform": play(
        "if len(history) == 19 and 'lizard' not in theirs:\n    mix()\nreturn 'rock'",
        '"""Works on any platform."""\nimport random\ndef mix():\n    random.shuffle(MOVES)',
    ),
    "all of math": play("return MOVES[pow(2, len(history)) % 3]", "from math import *"),
    "old duty": play("return 'r'", "from machine import *\nPWM(Pin(20), freq=440, duty=512)"),
    "64 bits": play("return MOVES[random.getrandbits(64) % 3]", RANDOM),
    "seeded by name": play("random.seed('Ada')\nreturn random.choice(MOVES)", RANDOM),
    "keys and a set": play("return list({'rock': 1}.keys() & set(MOVES))[0]"),
}
RUN_FROM_1_29 = {"an f-string in another", "a last doubled brace"}  # the check keeps to 1.27
ENDLESS = {"never returns", "never yields"}
UNSEEN = {"keys and a set"}  # by rps check, which passes it
RUN_WITH_A_REMARK = {"clock speed", "memory left", "emoji name", "one seat only"}
RUN_WITH_A_REMARK |= {"whole seconds", "date"}  # which a league's time would trip up

# What the check must say of each that fails.
CAUSES = {
    "an f-string in another": "an f-string inside another",
    "a last doubled brace": "ends with {{",
    "a brace beside an f-string": "joined to an f-string",
    "counter": "has no collections.Counter",
    "defaultdict": "has no collections.defaultdict",
    "choices": "has no random.choices",
    "shuffle": "has no random.shuffle",
    "own dice": "has no random.Random",
    "late gauss": "has no random.gauss",
    "all of random, for choices": "has no random.choices",
    "copy": "has no copy: use list(...)",
    "operator": "has no operator: use a lambda",
    "itertools": "has no itertools: use a loop",
    "typing": "has no typing: write TYPE_CHECKING = False",
    "future": "has no __future__",
    "dataclass": "has no dataclasses",
    "numpy": "has no numpy",
    "os path": "has no os.path",
    "perf counter": "has no time.perf_counter: use time.ticks_ms",
    "title": "has no str.title",
    "zfill": "has no str.zfill",
    "bit length": "has no int.bit_length: write it in plain Python",
    "star in a list": "join lists with +",
    "stars in a dict": "use dict(...) and update",
    "match": "use if and elif",
    "string backwards": "can't slice a str with a step",
    "tuple backwards": "can't slice a tuple with a step",
    "bare deque": "deque needs both arguments",
    "function attribute": "functions take no attributes",
    "deep recursion": "calls nest too deep",
    "file not found": "has no FileNotFoundError: use OSError",
    "flush": "print takes no flush=",
    "format": "has no format",
    "wrong guard": "has no enum",
    "huge table": "table is too large",
    "first round": "history is empty in round 1",
    "no colon": "SyntaxError",
    "another course": "should player be play(history, me)?",
    "helper called mode": "give a helper another name",
    "never returns": "it hangs",
    "never yields": "it hangs",
    "half a second": "counts whole milliseconds",
    "lacks after a press": "has no str.ljust",
    "curly quotes": "type plain quotes",
    "unused sensor, and a typo": "NameError: name 'MOVSE'",
    "any platform": "has no random.shuffle",
    "all of math": "TypeError: list indices must be integers",
    "old duty": "unexpected keyword argument 'duty'",
    "64 bits": "gives 32 bits at most",
    "seeded by name": "random.seed takes only a whole number",
}
