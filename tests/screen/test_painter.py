"""The screen's rows, as each kind of terminal gets them."""

import io

import blessed
import pyte
import pytest

from host_sim.screen import draw, painter
from host_sim.screen.view import Size
from tests.rig import lines_of
from tests.screen.views import VIEWS

ROWS = draw.rows_of(VIEWS["a reveal"])
TEXT = lines_of(ROWS)


@pytest.fixture
def painted(monkeypatch):
    """Return a function that paints rows on a terminal of some kind, and returns what that
    shows."""
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("PYTHONUTF8", "1")

    def paint(colours=1 << 24, size=(80, 23)):
        class Terminal(blessed.Terminal):
            width, height = size

            def __init__(self):
                super().__init__("xterm-256color", io.StringIO(), force_styling=True)
                self.number_of_colors = colours

        monkeypatch.setattr(painter, "Terminal", Terminal)
        brush, shown = painter.Painter(), pyte.Screen(*size)
        brush.paint(draw.rows_of(VIEWS["a reveal"], Size(*size)))
        pyte.Stream(shown).feed(brush.term.stream.getvalue())
        return shown

    return paint


def lines(shown):
    return [line.rstrip() for line in shown.display]


def cell_at(shown, text):
    """Return the first cell of the first place that shows that text."""
    return next(
        shown.buffer[y][line.index(text)] for y, line in enumerate(lines(shown)) if text in line
    )


def test_with_many_colours_the_board_is_solid(painted):
    shown = painted()
    y = next(y for y, line in enumerate(lines(shown)) if line.split()[:8] == ["████"] * 8)
    lit, *_, dark = [cell for cell in shown.buffer[y].values() if cell.data == "█"]
    assert lit.bg == dark.bg == cell_at(shown, "▗▄▄▄▄").fg != "default"
    assert lit.fg != dark.fg
    assert cell_at(shown, "Round").bg == "default"


def test_with_few_colours_outlines_tell_dark_from_lit(painted):
    shown = painted(colours=16)
    assert lines(shown) == TEXT
    assert [cell_at(shown, lamp).fg for lamp in ("████", "│  │ │  │")] == ["green", "default"]
    assert cell_at(shown, "Steady LEDs").bold


def test_no_color_leaves_only_the_text(painted, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    shown = painted()
    assert lines(shown) == TEXT
    assert {cell.fg for row in shown.buffer.values() for cell in row.values()} == {"default"}


@pytest.mark.parametrize("size", [(49, 23), (80, 9), (20, 5)], ids=str)
def test_a_window_that_is_too_small_says_so(painted, size):
    [line] = filter(None, lines(painted(size=size)))
    assert line == "Make this window 50x10, or press q."[: size[0] - 1]
