"""The screen's rows, as each kind of terminal gets them."""

import io
from types import SimpleNamespace

import blessed
import pyte
import pytest

from host_sim.sim import _painter, screen
from tests.sim.test_pictures import VIEWS

ROWS = screen.rows_of(VIEWS["a reveal"])
TEXT = ["".join(text for text, _ in row).rstrip() for row in ROWS]
BOARD = "1c1c1c"


@pytest.fixture
def painted(monkeypatch):
    """Gives what a terminal of that kind then shows, and its painter."""
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setattr(_painter, "_c_locale", lambda: False)

    def paint(colours=1 << 24, size=(80, 23)):
        class Terminal(blessed.Terminal):
            width, height = size

            def __init__(self):
                super().__init__("xterm-256color", io.StringIO(), force_styling=True)
                self.number_of_colors = colours

        monkeypatch.setattr(_painter, "Terminal", Terminal)
        painter, shown = _painter.Painter(), pyte.Screen(*size)
        painter.paint(ROWS)
        pyte.Stream(shown).feed(painter.term.stream.getvalue())
        return shown, painter

    return paint


def lines(shown):
    return [line.rstrip() for line in shown.display]


def test_with_many_colours_the_board_is_solid_and_the_rest_is_not(painted):
    shown, _ = painted()
    top, lamps, bottom = shown.buffer[1], shown.buffer[4], shown.buffer[18]
    assert lines(shown)[1].startswith("▗" + "▄" * 42 + "▖") and top[0].fg == BOARD
    assert lines(shown)[18].startswith("▝" + "▀" * 42 + "▘") and bottom[0].bg == "default"
    assert [lamps[x].bg for x in range(46)] == [BOARD] * 44 + ["default"] * 2
    assert lines(shown)[4][:44].split() == ["████"] * 8
    assert [lamps[x].fg for x in (2, 23)] == ["28e650", "3a3a3a"]
    assert [line[44:] for line in lines(shown)] == [line[44:] for line in TEXT]


def test_with_few_colours_outlines_tell_dark_from_lit(painted):
    shown, _ = painted(colours=16)
    assert lines(shown) == TEXT
    assert [shown.buffer[4][x].fg for x in (0, 2, 23)] == ["green", "green", "default"]
    assert shown.buffer[20][1].bold and shown.buffer[12][9].fg == "red"


def test_no_color_leaves_only_the_text(painted, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    shown, _ = painted()
    assert lines(shown) == TEXT
    assert {cell.fg for row in shown.buffer.values() for cell in row.values()} == {"default"}


def test_in_the_c_locale_the_board_is_plain_text(painted, monkeypatch):
    monkeypatch.setattr(_painter, "_c_locale", lambda: True)
    assert lines(painted()[0]) == [line.translate(screen.TO_ASCII) for line in TEXT]


@pytest.mark.parametrize("size", [(79, 23), (80, 22), (20, 5)], ids=str)
def test_a_window_that_is_too_small_says_so_in_its_corner(painted, size):
    first, *rest = lines(painted(size=size)[0])
    assert (first, any(rest)) == ("Make this window 80x24, or press q."[: size[0] - 1], False)


def test_only_a_row_that_has_changed_is_painted_again(painted):
    _, painter = painted(size=(91, 29))
    before = painter.term.stream.tell()
    painter.paint([*ROWS[:-1], [("new", "")]])
    assert painter.term.stream.getvalue()[before:] == "\x1b[26;7Hnew\x1b[K"


@pytest.mark.parametrize(
    ("variables", "encoding", "plain"),
    [
        ({"LC_CTYPE": "C.UTF-8", "LANG": "C"}, "UTF-8", True),
        ({"LC_CTYPE": "C.UTF-8", "LANG": "en_GB.UTF-8"}, "UTF-8", False),
        ({"LC_CTYPE": "C.UTF-8", "LC_ALL": "en_GB.UTF-8"}, "UTF-8", False),
        ({}, "UTF-8", False),
        ({}, "ascii", True),
        ({"PYTHONUTF8": "1"}, "ascii", False),
    ],
)
def test_the_c_locale_is_seen_through_pythons_utf8_mode(monkeypatch, variables, encoding, plain):
    monkeypatch.setattr(_painter, "os", SimpleNamespace(name="posix", environ=variables))
    monkeypatch.setattr(_painter, "sys", SimpleNamespace(flags=SimpleNamespace(utf8_mode=1)))
    monkeypatch.setattr(_painter, "locale", SimpleNamespace(getencoding=lambda: encoding))
    assert _painter._c_locale() == plain
