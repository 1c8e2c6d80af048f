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

FLAGS = ["--demo", "--board", "pico-stick", "--rounds", "4", "--seed", "2"]
CELL_X, CELL_Y, MARGIN = 10, 20, 14
HALVES = {"█": (0, 20), "▀": (0, 10), "▄": (10, 10)}  # top and height within the cell
LINES = {
    "─": "m-5 0h10",
    "│": "m0-10v20",
    "╭": "m5 0q-5 0-5 10",
    "╮": "m-5 0q5 0 5 10",
    "╰": "m5 0q-5 0-5-10",
    "╯": "m-5 0q5 0 5-10",
}

Cell = tuple[int, int, str, str]  # column, row, character, colour
Film = list[tuple[float, set[Cell]]]  # each picture, from its time in seconds


def capture() -> Film:
    """One short demo match, from attract to attract."""
    screen = pyte.Screen(80, 24)
    stream = pyte.ByteStream(screen)
    master, slave = pty.openpty()
    termios.tcsetwinsize(slave, (24, 80))
    env = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}
    chunks = []
    with subprocess.Popen(
        [sys.executable, "-m", "host_sim", *FLAGS], stdin=slave, stdout=slave, env=env
    ):
        data = b""
        while b"Played" not in data:  # the side panel says that back in attract
            data = os.read(master, 65536)
            now = time.monotonic()
            while select.select([master], [], [], 0.004)[0]:
                data += os.read(master, 65536)
            chunks.append((now, data))
        os.write(master, b"q")

    film = []
    for now, data in chunks:
        stream.feed(data)
        cells = {
            (x, y, cell.data, "#e4e4e4" if cell.fg == "default" else f"#{cell.fg}")
            for y, row in screen.buffer.items()
            for x, cell in row.items()
            if cell.data.strip()
        }
        if len(cells) > 100:
            film.append((now, cells))
    return [(now - film[0][0], cells) for now, cells in film]


def shapes(cells: list[Cell]) -> str:
    """Blocks and lines are drawn, since fonts would leave gaps between them."""
    paths: defaultdict[str, str] = defaultdict(str)
    texts: defaultdict[tuple[int, str], list[tuple[int, str]]] = defaultdict(list)
    for column, row, char, colour in sorted(cells):
        x, y = MARGIN + column * CELL_X, MARGIN + row * CELL_Y
        if char in HALVES:
            top, height = HALVES[char]
            paths[f'fill="{colour}" stroke="{colour}"'] += f"M{x} {y + top}h10v{height}h-10z"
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
        '<rect width="100%" height="100%" rx="8" fill="#14161a"/>'
    )
    for shown, cells in sorted(groups.items()):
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
