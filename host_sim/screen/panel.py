"""Draws the side panel: the list of modes, or the score and the moves of a match."""

import textwrap

from wcwidth import wcswidth

from host_sim.common.console import truncated
from host_sim.screen import words
from host_sim.screen.view import MODE_KEYS, Row, View, mode_info, takes_moves
from rps import matchstring, phases
from rps.matchstring import Match
from rps.modes import ladder
from rps.rules import DRAW, FIRST, SECOND, WORDS, beat, judge

WIDTH, HEIGHT = 34, 18
MARK = "►"

_RULES = {WORDS[beat(move)]: f"{WORDS[beat(move)]} beats {word}" for move, word in enumerate(WORDS)}
_SIDE_COLOURS = {FIRST: "good", SECOND: "lit", DRAW: "label"}
_MOVES_A_LINE = 10
_INDENT = ("  ", "")
_IN_A_MODE = (phases.ADDON, phases.PROMPT, phases.COUNT)  # the last two in game.read_move


def rows(view: View) -> list[Row]:
    """Return the rows of the side panel, padded to its full height."""
    if view.phase in (phases.ATTRACT, phases.MENU):
        top, foot = _modes(view), []
    else:
        top = _game(view)
        if parts := own_pins(view):
            top += [[], *parts]
        top = [[_INDENT, *row] for row in top]
        foot = [[_INDENT, *row] for row in _footer(view)]
    gap: list[Row] = [[]] * (HEIGHT - len(top) - len(foot))
    return top + gap + foot


def own_pins(view: View) -> list[Row]:
    """Return as many of an add-on's parts as the panel has room for. During a match, that is
    none."""
    if view.match or view.phase not in _IN_A_MODE:
        return []
    return view.own_pins[: max(HEIGHT - len(_game(view)) - 1 - len(_footer(view)), 0)]


def summary(view: View, width: int) -> str:
    """Return the panel's main facts as one line, for a window that has no room for the panel."""
    mode = f"Mode {MODE_KEYS[view.mode - 1]}: {view.mode_name}"
    if view.phase in (phases.ATTRACT, phases.MENU):
        return f"{mode}, {mode_info(view.mode_name).about}"
    if view.phase == phases.RUNG:
        return f"{mode}. {_rung(view)}."
    if not view.match or view.phase in (phases.START, phases.CLIMBED):
        return mode
    score, (first, second) = view.match.score(), words.sides(view)
    count, goal = _progress(view, view.match)
    line = f"{first} {score[FIRST]}, {second} {score[SECOND]}   Round {count}"
    if view.climbed is None:
        return f"{line}   {goal}"
    line += f"   {words.LADDER_GOAL}"
    return f"{line}   {goal}" if len(line) + 3 + len(goal) <= width else line


def _modes(view: View) -> list[Row]:
    """Return the rows of the list of modes. A few get two lines each, and many get one."""
    listed: list[Row] = [[], [_INDENT, ("Modes", "label")]]
    lines_each = (HEIGHT - len(listed)) // len(view.modes)
    for number, name in enumerate(view.modes, 1):
        marked = number == view.mode
        about = mode_info(name).about
        room = WIDTH - 4 if lines_each > 1 else WIDTH - 5 - len(about)
        title = f"{MARK if marked else ' '} {MODE_KEYS[number - 1]} {truncated(name, room):<7}"
        heading = (title, "hint" if marked else "")
        if lines_each > 2:
            listed.append([])
        if lines_each > 1:
            listed += [[heading], [(f"    {about}", "label")]]
        else:
            listed.append([heading, (truncated(f" {about}", WIDTH - wcswidth(title)), "label")])
    return listed


def _game(view: View) -> list[Row]:
    """Return the rows for a game in play: the mode, the round, the score and the moves to choose
    from."""
    mode = f"{MODE_KEYS[view.mode - 1]} {truncated(view.mode_name, WIDTH - 11)}"
    shown: list[Row] = [[], [("Mode   ", "label"), (mode, "")]]
    if view.phase in (phases.RUNG, phases.CLIMBED):
        return shown + _ladder(view)
    match = view.match
    if match and view.phase != phases.START:
        count, goal = _progress(view, match)
        shown.append([("Round  ", "label"), (f"{count:<2}   {goal}".rstrip(), "")])
        by_when = f"{words.LADDER_GOAL}, by round {view.rounds}"
        shown.append([] if view.climbed is None else [("Goal   ", "label"), (by_when, "")])
        shown += [*_score(view, match), *_history(view, match)]
    room = len(shown) + 1 + len(view.words) <= HEIGHT - 3
    if room and takes_moves(view.mode_name, view.phase) and view.phase != phases.START:
        shown += [[], *_moves(view)]
    return shown


def _moves(view: View) -> list[Row]:
    """Return a row for each move, with its key and its number of taps."""
    listed: list[Row] = []
    for taps, word in enumerate(view.words, 1):
        key = "" if view.real else f"{'rps'[taps - 1 : taps]:<3}"
        what = _RULES[word] if view.words == WORDS else truncated(word, WIDTH - 13)
        listed.append([(key, ""), (f"{taps} tap{'s' if taps > 1 else ' '}  {what}", "label")])
    return listed


def _footer(view: View) -> list[Row]:
    """Return the panel's last rows: what the last round has decided, or else the moves typed
    ahead."""
    if decided := words.last_reveal(view):
        return [*([(line, "hint")] for line in textwrap.wrap(decided, WIDTH - 2)), []]
    if view.waiting:
        return [[("Waiting ", "label"), (" ".join(view.waiting), "hint")], []]
    return []


def _rung(view: View) -> str:
    """Return words such as "Rung 2 of 5"."""
    return f"Rung {(view.climbed or 0) + 1} of {len(ladder.RUNGS)}"


def _ladder(view: View) -> list[Row]:
    """Return the rows that draw the ladder. Only the rungs that have been climbed have a name."""
    climbed = view.climbed or 0
    shown: list[Row] = [[(_rung(view), "")] if view.phase == phases.RUNG else []]
    for number in range(len(ladder.RUNGS), 0, -1):
        if number <= climbed:
            name, colour = ladder.RUNGS[number - 1].capitalize(), "good"
        else:
            name, colour = "?", "hint" if number == climbed + 1 else "label"
        shown += [[("│     │", "label")], [(f"├─ {number} ─┤", "label"), (f"  {name}", colour)]]
    return [*shown, [("│     │", "label")]]


def _progress(view: View, match: Match) -> tuple[str, str]:
    """Return the round's number as text, and the rung or the wins that end the match, or ""."""
    number = len(match.rounds)
    if view.phase in (phases.PROMPT, phases.COUNT, phases.EFFECT):
        number += 1
    if view.climbed is not None:  # a lead ends a rung, nearly always long before its last round
        return str(number), _rung(view)
    count = f"{number} of {view.rounds}" if view.rounds else str(number)
    return count, f"First to {view.first_to}" if 0 < view.first_to <= view.rounds else ""


def _score(view: View, match: Match) -> list[Row]:
    score = match.score()
    names = zip((FIRST, SECOND, DRAW), (*words.sides(view), "Draws"), strict=True)
    return [
        [(f"{score[side]:>3}", _SIDE_COLOURS[side]), (f"    {name}", "")] for side, name in names
    ]


def _history(view: View, match: Match) -> list[Row]:
    """Return the rows for the last two lines of rounds. A round is a column: both moves, and + - or
    =."""
    first, second = words.sides(view)
    width = max(6, wcswidth(first), wcswidth(second))
    shown: list[Row] = []
    for start in range(0, len(match.rounds), _MOVES_A_LINE)[-2:]:
        cells = match.rounds[start : start + _MOVES_A_LINE]
        outcomes = [judge(*matchstring.moves(cell)) for cell in cells]
        shown.append([])
        for seat, name in enumerate((first, second)):
            label = name + " " * (width - wcswidth(name))
            shown.append([(label, "label"), ("".join(f" {cell[seat]}" for cell in cells), "")])
        marks = [(f" {'=+-'[side]}", _SIDE_COLOURS[side]) for side in outcomes]
        shown.append([(" " * width, ""), *marks])
    return shown
