"""Draws the simulated board as rows of (text, colour), knowing nothing of terminals."""

from wcwidth import wcswidth

from host_sim.console import printable
from host_sim.sim.simulator import Simulator
from rps import matchstring, phases
from rps.game import Game
from rps.rules import DRAW, FIRST, SECOND, judge
from rps.scenes import MODES

Row = list[tuple[str, str]]

WIDTH, HEIGHT = 79, 23
COLOURS = {
    "lit": (255, 60, 40),
    "faint": (88, 88, 88),
    "frame": (0, 135, 95),
    "label": (138, 138, 138),
    "good": (0, 175, 95),
    "hint": (215, 135, 0),
}
TO_ASCII = str.maketrans("█▄▀░─│╭╮╰╯", "###.-|++++")

_BOARD_WIDTH = 42
_SIDE_WIDTH = WIDTH - _BOARD_WIDTH - 4
_MOVES_A_LINE = 10

_DIGIT = (
    "  aaaaaaaaaa     ",
    "ff          bb   ",
    "ff          bb   ",
    "ff          bb   ",
    "  gggggggggg     ",
    "ee          cc   ",
    "ee          cc   ",
    "ee          cc   ",
    "  dddddddddd   ..",
)
_LED_ON = ("░▄▄░", "████", "░▀▀░")
_LED_OFF = ("╭──╮", "│  │", "╰──╯")
_BUTTON_UP = ("  ╭─────╮  ", "  │     │  ", "╭─╯     ╰─╮", "╰─────────╯")
_BUTTON_DOWN = ("           ", "           ", "╭─▄▄▄▄▄▄▄─╮", "╰─────────╯")

_HINTS = {
    phases.ATTRACT: "Press space to start, or h for the menu.",
    phases.START: "Get ready...",
    phases.PROMPT: "Your move! Tap once for rock, twice for paper, three times for scissors.",
    phases.COUNT: "Tap again to change it, or wait.",
    phases.EFFECT: "Rock, paper, scissors...",
    phases.REVEAL: "Tap your next move when you like, or hold to stop.",
    "last reveal": "That was the last round.",
    phases.UNSAVED: "E: the match could not be logged.",
    phases.SCORE: "The score: Y is you, C the board, d the draws.",
    phases.SCORE_AGAIN: "The score once more. Tap to move on.",
    phases.MENU: "Tap to step, hold to pick: "
    + ", ".join(f"{number} {mode}" for number, mode in enumerate(MODES, 1))
    + ".",
    phases.SHAKE: "Shake your fist... Hold to stop.",
    phases.THROW: "Throw! Did you beat it? Hold to stop.",
    "replay": "A replay. Tap to skip ahead, hold to stop.",
    phases.NO_REPLAY: "No match is logged yet.",
}
_KEYS = (("space", "tap"), ("r p s", "one, two, three taps"), ("h", "hold"), ("q", "quit"))


def draw(sim: Simulator) -> list[Row]:
    board = _board(sim)
    side = _side(sim.game)
    side += [[]] * (len(board) - len(side))
    keys = [part for key, does in _KEYS for part in ((f" {key}", ""), (f" {does}   ", "label"))]
    return [
        [(" pico-rps", ""), ("  rock, paper, scissors with one button", "label")],
        *[[*left, ("  ", ""), *right] for left, right in zip(board, side, strict=True)],
        [],
        [(" " + _hint(sim.game), "hint")],
        [],
        keys,
    ]


def _board(sim: Simulator) -> list[Row]:
    button = [""] * 4 + list(_BUTTON_DOWN if sim.pressed else _BUTTON_UP) + [""]
    colour = "hint" if sim.pressed else "label"
    leds, digit = sim.leds, sim.digit
    inside: list[Row] = [[], *[_leds(leds, line) for line in range(3)], [], []]
    for line, beside in zip(_DIGIT, button, strict=True):
        inside.append([(" " * 6, ""), *_segments(line, digit), (" " * 4 + beside, colour)])
    inside.append([])
    return [
        [("╭" + "─" * _BOARD_WIDTH + "╮", "frame")],
        *[[("│", "frame"), *_padded(row), ("│", "frame")] for row in inside],
        [("╰" + "─" * _BOARD_WIDTH + "╯", "frame")],
    ]


def _padded(row: Row) -> Row:
    return [*row, (" " * (_BOARD_WIDTH - sum(len(text) for text, _ in row)), "")]


def _leds(leds: int, line: int) -> Row:
    row = []
    for led in range(8):
        row.append(("  " if led == 4 else " ", ""))  # the two sides stand apart
        row.append((_LED_ON[line], "lit") if leds >> led & 1 else (_LED_OFF[line], "faint"))
    return row


def _segments(line: str, digit: int) -> Row:
    def cell(segment: str) -> tuple[str, str]:
        if segment == " ":
            return " ", ""
        return ("█", "lit") if digit >> "abcdefg.".index(segment) & 1 else ("░", "faint")

    return [cell(segment) for segment in line]


def _side(game: Game) -> list[Row]:
    mode = MODES[game.mode - 1]
    rows: list[Row] = [[], [("Mode   ", "label"), (f"{game.mode} {mode}", "")]]
    match = game.match
    if not match or game.phase in (
        phases.START,
        phases.MENU,
        phases.SHAKE,
        phases.THROW,
        phases.NO_REPLAY,
    ):
        return rows

    number = len(match.rounds) + (game.phase in (phases.PROMPT, phases.COUNT, phases.EFFECT))
    total = "" if mode == "replay" or game.phase == phases.ATTRACT else f" of {game.board.rounds}"
    label = "Played " if game.phase == phases.ATTRACT else "Round  "
    rows += [[(label, "label"), (f"{number}{total}", "")], []]
    score = match.score()
    for name, side in ((match.first, FIRST), (match.second, SECOND), ("Draws", DRAW)):
        rows.append([(f"{score[side]:>3}", _side_colour(side)), ("    " + _fitted(name), "")])

    first_line = max(0, (len(match.rounds) - 1) // _MOVES_A_LINE - 1)
    for start in range(first_line * _MOVES_A_LINE, len(match.rounds), _MOVES_A_LINE):
        rows += [[], *_moves(match.rounds[start : start + _MOVES_A_LINE])]
    return rows


def _moves(cells: list[str]) -> list[Row]:
    """A column for each round: the player's move, the board's, and + - or = for the outcome."""
    outcomes = [judge(*matchstring.moves(cell)) for cell in cells]
    return [
        [("You    ", "label"), (" ".join(cell[0] for cell in cells), "")],
        [("Board  ", "label"), (" ".join(cell[1] for cell in cells), "")],
        [("       ", ""), *[("=+-"[side] + " ", _side_colour(side)) for side in outcomes]],
    ]


def _side_colour(side: int) -> str:
    return {FIRST: "good", SECOND: "lit", DRAW: "label"}[side]


def _fitted(name: str) -> str:
    name = printable(name[:_SIDE_WIDTH])
    while wcswidth(name) > _SIDE_WIDTH - 7:
        name = name[:-1]
    return name


def _hint(game: Game) -> str:
    if MODES[game.mode - 1] == "replay" and game.phase in (phases.EFFECT, phases.REVEAL):
        return _HINTS["replay"]
    if game.phase == phases.REVEAL and game.match and len(game.match.rounds) == game.board.rounds:
        return _HINTS["last reveal"]
    return _HINTS.get(game.phase, "")
