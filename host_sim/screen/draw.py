"""Draws a board as rows of (text, colour), knowing nothing of terminals."""

import textwrap

from wcwidth import wrap

from host_sim.common.console import printable, truncated
from host_sim.screen import ownpins, panel, picture, small, words
from host_sim.screen.view import MODE_KEYS, Row, Size, View, takes_moves
from rps import phases
from rps.rules import WORDS

WIDTH, HEIGHT = 79, 23
FULL, SMALLEST = Size(WIDTH + 1, HEIGHT), Size(50, 10)
# Each is half-way in brightness, so as to stand out from white as well as from black.
COLOURS = {
    "lit": (235, 15, 15),
    "green": (0, 138, 0),
    "faint": (117, 117, 117),
    "frame": (0, 135, 95),
    "label": (117, 117, 117),
    "good": (0, 138, 0),
    "hint": (185, 92, 0),
}
TO_ASCII = str.maketrans("█▄▀▓▟▙▜▛▗▖▝▘░─│╭╮╰╯├┤►●○←→↑↓", "###OOOOO..''.-|..''++>10<>^v")

_TITLE_ROWS = 1
_ROWS_FOR_MARGINS = 12  # above and below the small picture
_MOST_LINES = 7  # of words under it


def rows_of(view: View, size: Size = FULL) -> list[Row]:
    """Return the whole screen's rows for a window of that size.

    As a window shrinks, the side panel goes, then the large picture, and then its margins.
    """
    if size.columns < SMALLEST.columns or size.rows < SMALLEST.rows:
        request = "Make this window {}x{}, or press q.".format(*SMALLEST)
        return [[(request[: width_in(size)], "")]]
    keys = [part for key, does in _keys(view) for part in ((f" {key}", ""), (f" {does} ", "label"))]
    if not _is_full(size):
        return _without_the_panel(view, size, keys)
    return _with_the_panel(view, size, keys)


def width_in(size: Size) -> int:
    """Return how many columns to draw in. The last stays empty, or some terminals would scroll."""
    return min(WIDTH, size.columns - 1)


def is_on_the_button(column: int, row: int, size: Size = FULL) -> bool:
    """Return whether a column and a row of the screen, counted from 0, lie on the button."""
    if _is_full(size):
        row -= _TITLE_ROWS
    elif size.rows < HEIGHT:
        row += size.rows < _ROWS_FOR_MARGINS
        return column in small.BUTTON_COLUMNS and row in small.BUTTON_ROWS
    return column in picture.BUTTON_COLUMNS and row in picture.BUTTON_ROWS


def _is_full(size: Size) -> bool:
    return size.columns >= FULL.columns and size.rows >= FULL.rows


def _with_the_panel(view: View, size: Size, keys: Row) -> list[Row]:
    """Return the rows of the full screen: the title, the board with its panel, messages and keys.

    An add-on's parts that don't fit in the panel get any spare rows, and the last message's if that
    is blank.
    """
    messages, spare_rows = _messages(view), size.rows - HEIGHT
    parts = view.own_pins[len(panel.own_pins(view)) :]
    needed = len(ownpins.lines(parts, WIDTH - 1, len(parts)))
    if needed > spare_rows and messages[-1] == _line("", ""):
        messages, spare_rows = messages[:-1], spare_rows + 1
    about = "watching a real Pico" if view.real else "rock, paper, scissors with one button"
    if parts and not spare_rows:
        about = f"your own parts: {ownpins.left_out(len(parts))}"
    side_by_side = zip(picture.rows(view), panel.rows(view), strict=True)
    return [
        [(" pico-rps", ""), ("  " + about, "label")],
        *[[*left, (" ", ""), *right] for left, right in side_by_side],
        *messages,
        *ownpins.lines(parts, WIDTH - 1, spare_rows),
        keys,
    ]


def _without_the_panel(view: View, size: Size, keys: Row) -> list[Row]:
    """Return the rows of a small screen: the board, as many messages as fit, and the keys."""
    board = picture.rows(view) if size.rows >= HEIGHT else small.rows(view)
    if size.rows < _ROWS_FOR_MARGINS:
        board = board[1:-1]
    width = width_in(size) - 1
    texts = [  # in the order in which they get the rows that there are
        (view.fault, "lit"),
        (words.last_reveal(view) if view.climbed is not None else "", "hint"),
        (words.news(view), ""),
        (view.habit, "good"),
        (_third_message(view), ""),
        (words.hint(view), "hint"),
    ]
    summary: list[Row] = [[(" " + truncated(panel.summary(view, width), width), "label")]]
    if view.own_pins and view.phase == phases.ADDON and not (view.stuck or view.asleep_at):
        summary, texts = [], texts[:-1]  # its parts matter more than its name, and than the hint
    free = size.rows - len(board) - 1
    room = min(free - bool(view.own_pins), _MOST_LINES)
    lines = list(summary)
    for text, colour in texts:
        wrapped = wrap(printable(text), width)
        # Only the first text is ever cut short. The others are shown whole, or not at all.
        if len(lines) + len(wrapped) <= room or lines == summary:
            lines += [[(" " + line, colour)] for line in wrapped]
    lines = lines[:room]
    pins = ownpins.lines(view.own_pins, width, free - max(len(lines), 1))
    lines += [[]] * (min(room, free - len(pins)) - len(lines))
    if sum(len(text) for text, _ in keys) > width:
        keys = [(" Enter", ""), (" the button ", "label"), *keys[4:]]
    return [*board, *lines, *pins, keys]


def _keys(view: View) -> list[tuple[str, str]]:
    """Return the keys to list at the foot of the screen, each with what it does now."""
    if view.real:
        return [("q", "quit")]
    if view.phase in (phases.ATTRACT, phases.MENU):
        others = (f"1-{MODE_KEYS[len(view.modes) - 1]}", "pick a mode")
    elif takes_moves(view.mode_name, view.phase) and view.words == WORDS:
        others = ("r p s", "rock, paper, scissors")
    else:
        others = ("r p s", "one, two, three taps")
    self_test = [("t", "self-test")] if view.phase == phases.ATTRACT else []
    return [("space Enter click", "the button"), others, ("h", "hold"), *self_test, ("q", "quit")]


def _messages(view: View) -> list[Row]:
    """Return the three rows under the board: news, a hint and a print. A fault or a habit may take
    them."""
    news = _line(words.news(view), "")
    hint = _line(words.hint(view), "hint")
    printed = _line(view.printed, "")
    if view.habit and not view.fault:
        habit = [_line(line, "good") for line in textwrap.wrap(view.habit, WIDTH - 1)]
        return [news, *habit, hint][:3]
    if not view.fault:
        return [news, hint, _line(_third_message(view), "")]
    fault = textwrap.wrap(printable(view.fault), WIDTH - 1)
    if len(fault) > 2 and view.phase in (phases.FAILED, phases.ATTRACT):  # it ends in advice
        return [_line(line, "lit") for line in fault[:3]]
    if len(fault) > 1:
        return [_line(fault[0], "lit"), _line(fault[1], "lit"), hint]
    return [_line(fault[0], "lit"), printed if view.printed and not view.said else news, hint]


def _third_message(view: View) -> str:
    """Return what a mode has said, unless the news shows that; or else the last line printed."""
    hidden = view.said and view.said != words.news(view) and view.phase != phases.MENU
    return view.said if hidden else view.printed


def _line(text: str, colour: str) -> Row:
    """Return one row of text, cut to the screen's width."""
    return [(" " + truncated(text, WIDTH - 1), colour)]
