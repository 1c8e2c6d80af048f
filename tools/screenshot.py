"""Makes the README's moving picture from the simulator's real output, played through pyte.

.venv/bin/python tools/screenshot.py > docs/simulator.svg
"""

import os
import pty
import select
import subprocess
import sys
import termios
import time
from collections import defaultdict
from html import escape

import pyte

FLAGS = ["--demo", "--board", "pico-stick", "--mode", "learner", "--rounds", "4", "--seed", "2"]
CELL_X, CELL_Y, MARGIN = 10, 20, 14
BACKGROUND = " "
# Which quarters of its cell each block fills: 1 and 2 are the top ones, 3 and 4 the bottom ones.
BLOCKS = {"▀": "12", "▄": "34", "▘": "1", "▝": "2", "▖": "3", "▗": "4"}
BLOCKS |= {"▛": "123", "▜": "124", "▙": "134", "▟": "234"}
LINES = {
    "─": "m-5 0h10",
    "│": "m0-10v20",
    "├": "m0-10v20m0-10h5",
    "┤": "m0-10v20m0-10h-5",
    "╭": "m5 0q-5 0-5 10",
    "╮": "m-5 0q5 0 5 10",
    "╰": "m5 0q-5 0-5-10",
    "╯": "m-5 0q5 0 5-10",
}

Cell = tuple[int, int, str, str]  # column, row, character, colour
Film = list[tuple[float, set[Cell]]]  # each picture, from its time in seconds


def capture() -> Film:
    """Play one short demo match in a pseudo-terminal, and return each picture with its time."""
    screen = pyte.Screen(80, 24)
    stream = pyte.ByteStream(screen)
    master, slave = pty.openpty()
    termios.tcsetwinsize(slave, (24, 80))
    env = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}
    chunks: list[tuple[float, bytes]] = []
    with subprocess.Popen(
        [sys.executable, "-m", "host_sim", *FLAGS], stdin=slave, stdout=slave, env=env
    ):
        data = b""
        while b"Modes" not in data or not any(b"The score" in seen for _, seen in chunks):
            data = os.read(master, 65536)
            now = time.monotonic()
            while select.select([master], [], [], 0.004)[0]:
                data += os.read(master, 65536)
            chunks.append((now, data))
        os.write(master, b"q")

    film = []
    for now, data in chunks:
        stream.feed(data)
        cells = cells_of(screen, "#e4e4e4")
        if len(cells) > 100:
            film.append((now, cells))
    return [(now - film[0][0], cells) for now, cells in film]


def cells_of(screen: pyte.Screen, ink: str) -> set[Cell]:
    """Return the screen's characters and backgrounds, each as a cell. `ink` is the default text
    colour."""
    cells = set()
    for y, row in screen.buffer.items():
        for x, cell in row.items():
            if cell.bg != "default":
                cells.add((x, y, BACKGROUND, f"#{cell.bg}"))
            if cell.data.strip():
                cells.add((x, y, cell.data, ink if cell.fg == "default" else f"#{cell.fg}"))
    return cells


def shapes(cells: list[Cell]) -> str:
    """Return the SVG for some cells. Blocks and lines are paths, since fonts would leave gaps."""
    paths: defaultdict[str, str] = defaultdict(str)
    texts: defaultdict[tuple[int, str], list[tuple[int, str]]] = defaultdict(list)
    for column, row, char, colour in sorted(cells, key=lambda cell: (cell[2] != BACKGROUND, cell)):
        x, y = MARGIN + column * CELL_X, MARGIN + row * CELL_Y
        solid = f'fill="{colour}" stroke="{colour}" stroke-width=".6"'
        if char in (BACKGROUND, "█"):
            paths[solid] += f"M{x} {y}h10v20h-10z"
        elif char in BLOCKS:
            for quarter in BLOCKS[char]:
                down, across = divmod(int(quarter) - 1, 2)
                paths[solid] += f"M{x + 5 * across} {y + 10 * down}h5v10h-5z"
        elif char == "░":
            paths[f'fill="{colour}" opacity=".3"'] += f"M{x} {y}h10v20h-10z"
        elif char in LINES:
            paths[f'fill="none" stroke="{colour}"'] += f"M{x + 5} {y + 10}{LINES[char]}"
        else:
            texts[y + 15, colour].append((x, char))
    drawn = [f'<path d="{path}" {paint}/>' for paint, path in paths.items()]
    for (y, colour), chars in texts.items():
        spans = "".join(f'<tspan x="{x}">{escape(char)}</tspan>' for x, char in chars)
        drawn.append(f'<text y="{y}" fill="{colour}">{spans}</text>')
    return "".join(drawn)


def main() -> None:
    film = capture()
    length_s = film[-1][0]
    # Cells that come and go together make one group, which is drawn once and switched.
    groups: defaultdict[tuple[bool, ...], list[Cell]] = defaultdict(list)
    for cell in set().union(*[cells for _, cells in film]):
        groups[tuple(cell in cells for _, cells in film)].append(cell)
    still = len(film) * 3 // 5  # what a viewer that can't animate shows

    width, height = 80 * CELL_X + 2 * MARGIN, 23 * CELL_Y + 2 * MARGIN
    print(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="monospace" font-size="16">'
        '<rect width="100%" height="100%" rx="8" fill="#000"/>'
    )
    for shown, cells in sorted(groups.items(), reverse=True):  # the board first, under the rest
        changes = [at for at in range(len(film)) if not at or shown[at] != shown[at - 1]]
        times = ";".join(f"{film[at][0] / length_s:.4f}" for at in changes)
        values = ";".join(str(int(shown[at])) for at in changes)
        switch = (
            f'<animate attributeName="opacity" calcMode="discrete" dur="{length_s:.2f}s" '
            f'repeatCount="indefinite" keyTimes="{times}" values="{values}"/>'
        )
        print(f'<g opacity="{shown[still]:d}">{switch * (len(changes) > 1)}{shapes(cells)}</g>')
    print("</svg>")


if __name__ == "__main__":
    main()
