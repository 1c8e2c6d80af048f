"""Makes the steps, each (down, milliseconds), by which a script or the demo works the button.

Between two steps, a script may also work an add-on's own inputs and knobs.
"""

import random
import re
from collections.abc import Generator, Iterable, Iterator
from typing import NamedTuple

from host_sim.common.console import UserError, note
from host_sim.matches import textfile
from host_sim.sim import ownpins
from host_sim.sim.mock import KNOB, KNOB_PINS
from host_sim.sim.simulator import Simulator
from rps import addons, phases
from rps.button import HOLD_MS
from rps.game import Game
from rps.modes.match import PROMPT_MS

Step = tuple[bool, float]

TAP: list[Step] = [(True, 80), (False, 120)]
HOLD: list[Step] = [(True, HOLD_MS + 200), (False, 120)]
MOVES = {"r": TAP, "p": TAP * 2, "s": TAP * 3}
LONGEST_MS = 24 * 60 * 60 * 1000

_WORDS = {"tap": TAP, "hold": HOLD, **MOVES}
_NUMBER = r"(\d+\.?\d*|\.\d+)"
_TIMED = re.compile(f"(down|up):{_NUMBER}")
_KNOBS = {f"gp{pin}": pin for pin in KNOB_PINS}
TIMEOUT_MS = PROMPT_MS + 60_000  # for a match that is left alone to end
_MOST_DEMO_ROUNDS = 300
_CLASSIC = (phases.SHAKE, phases.THROW)


class Word(NamedTuple):
    where: str  # its place in the script, for an error message
    text: str
    steps: list[Step]
    knob: tuple[int, float] | None = None  # its pin, and how far it is turned


def parse(text: str) -> list[Word]:
    """Return the words of a script. Raises UserError at one that is not understood."""
    numbered = enumerate(text.split(), 1)
    return [
        _word(f"script word {number}, '{word[:40]}'", word.lower()) for number, word in numbered
    ]


def _word(where: str, text: str) -> Word:
    """Parse one word of a script. `where` begins the message of any UserError."""
    if text in _WORDS:
        return Word(where, text, _WORDS[text])
    if text in ownpins.TAP_KEYS:
        return Word(where, text, TAP)
    if timed := _TIMED.fullmatch(text):
        if float(timed[2]) > LONGEST_MS:
            raise UserError(f"{where}: longer than a day")
        return Word(where, text, [(timed[1] == "down", float(timed[2]))])
    if not text.startswith("gp"):
        words = "tap, hold, r, p, s, down:MS, up:MS, z, x, c, v, or a knob such as gp26:70%"
        raise UserError(f"{where}: expected {words}")
    name, _, value = text.partition(":")
    if name not in _KNOBS:
        raise UserError(f"{where}: a knob is on gp26, gp27 or gp28, as in gp26:70%")
    if not (percent := re.fullmatch(f"{_NUMBER}%?", value)) or float(percent[1]) > 100:
        raise UserError(f"{where}: a knob turns from 0 to 100%, as in {name}:70%")
    return Word(where, text, [], (_KNOBS[name], float(percent[1]) / 100))


def play(words: Iterable[Word], sim: Simulator) -> Iterator[Step]:
    """Yield the steps of a script, and then wait for the board to get back to attract."""
    game, turned = sim.game, {}
    for word in words:
        if word.knob:
            pin, position = word.knob
            sim.gpio.knobs[pin] = position
            turned[pin] = word
        elif word.text in ownpins.TAP_KEYS:
            if not (yield from _tap_an_input(word, sim)):
                break
        elif word.text in MOVES and not (yield from _await_the_prompt(word, game)):
            break
        else:
            yield from word.steps
    yield False, 1000
    if not (yield from _until(game, phases.ATTRACT, *_CLASSIC, step_ms=100)):
        why = f"the board was still busy {TIMEOUT_MS // 1000} s after the script's last word, "
        why += "so it has been stopped: add up:MS to wait longer"
        if place := sim.blocked_at(0):
            why += f"; it was in {place.path}, line {place.line}"
        note(why)
    for pin, word in turned.items():
        if sim.gpio.roles().get(pin) != KNOB and not game.addons.failures:
            raise UserError(f"{word.where}: no add-on has set up a knob there, with ADC({pin})")


def _await_the_prompt(word: Word, game: Game) -> Generator[Step, None, bool]:
    """Wait for the next prompt. Return False if an add-on has failed instead.

    Raises UserError if no match is under way.
    """
    yield from _until(game, phases.PROMPT, phases.ATTRACT, *_CLASSIC)
    if game.phase != phases.PROMPT and not game.addons.failures:
        raise UserError(f"{word.where}: no match is under way ({_describe_state(game)})")
    return game.phase == phases.PROMPT


def _tap_an_input(word: Word, sim: Simulator) -> Generator[Step, None, bool]:
    """Wait until a mode has set up the word's input, and tap it. Return False if an add-on has
    failed."""
    game = sim.game
    for _ in range(TIMEOUT_MS):
        pin = ownpins.input_for(word.text, sim)
        if pin is not None or game.phase in (phases.ATTRACT, *_CLASSIC):
            break
        yield False, 1
    if pin is None:
        if game.addons.failures:
            return False
        raise UserError(f"{word.where}: no add-on in play has that input ({_describe_state(game)})")
    for pressed, ms in word.steps:
        ownpins.press(sim.gpio, pin, pressed)
        yield False, ms
    return True


def _describe_state(game: Game) -> str:
    addons.load(game)
    mode = f"{game.modes[game.mode_number - 1][0]} mode"
    return f"the board is in {'attract' if game.phase == phases.ATTRACT else mode}"


def demo(game: Game, rng: random.Random) -> Iterator[Step]:
    """Yield the steps of one whole game in the current mode, at a person's pace."""
    yield False, 2000
    yield from TAP
    throws = 0
    for _ in range(_MOST_DEMO_ROUNDS):
        yield from _until(game, phases.PROMPT, phases.THROW, phases.ATTRACT)
        if game.phase == phases.PROMPT:
            yield False, rng.randrange(300, 900)
            yield from rng.choice(list(MOVES.values()))
        elif game.phase == phases.THROW:
            yield from _until(game, phases.SHAKE, phases.ATTRACT)
            throws += 1
            if throws == game.board.rounds:
                return
        else:
            return


def pick(game: Game, mode: int) -> Iterator[Step]:
    """Yield the steps that pick that mode in the menu, and so lead back to attract."""
    yield False, 100  # so that the hold is a press of its own
    if game.phase == phases.ATTRACT:
        yield from HOLD
        yield from _until(game, phases.MENU)  # an E may come first
    yield from TAP * ((mode - game.mode_number) % len(game.modes))
    yield from HOLD


def _until(game: Game, *wanted: str, step_ms: int = 1) -> Generator[Step, None, bool]:
    """Wait for one of those phases, and return whether it has come. A mode may be endless."""
    replay = game.modes[game.mode_number - 1][0] == "replay"  # a replay always ends
    for _ in range(0, LONGEST_MS if replay else TIMEOUT_MS, step_ms):
        if game.phase in wanted:
            return True
        yield False, step_ms
    return False


def endless_demo(game: Game, rng: random.Random) -> Iterator[Step]:
    while True:
        yield from demo(game, rng)


def text_of(argument: str) -> str:
    """Return the script that a --script value means: the value itself, or with @ a file's text."""
    if not argument.startswith("@"):
        return argument
    if argument == "@":
        raise UserError("--script: a file's name must follow the @")
    with open(argument[1:], "rb") as file:
        return "\n".join(textfile.lines(file, argument[1:]))
