"""Reads what firmware/rps/_watch.py sends, and keeps a view of the board up to date."""

import json
import re
import secrets
from collections.abc import Iterator, Mapping
from pathlib import Path

import serial

from host_sim import blame
from host_sim.console import UserError
from host_sim.sim._view import View
from rps import addons
from rps.matchstring import Match

VERSION = 1
_LIGHTS, _NEWS, _END = 1, 2, 3
_LEFT_LEDS = 0x0F

News = tuple[str, str]  # its kind: lights, story, modes, print or fault; and any text


class Listener:
    def __init__(self, view: View, sources: Mapping[str, Path]) -> None:
        """`sources` has the add-ons whose files are at hand, by name."""
        self.view = view
        self.mark = b"\x1e" + secrets.token_hex(3).encode()  # no add-on's print will have it
        self.faults: dict[str, str] = {}  # the latest, by the add-on's path on the Pico
        self._sources = sources
        self._heard = self._news = b""

    def hear(self, port: serial.Serial) -> Iterator[News]:
        """Take in all that has come, and answer each packet."""
        self._heard += port.read(port.in_waiting)
        while self._heard:
            stray, marked, rest = self._heard.partition(self.mark)
            if not marked:  # keep back what may be the start of a mark
                ends = range(max(0, len(stray) - len(self.mark)), len(stray) + 1)
                stray = stray[: next(at for at in ends if self.mark.startswith(stray[at:]))]
            self._heard = self._heard[len(stray) :]
            if stray:  # written past `print`
                yield "print", stray.decode(errors="backslashreplace")
            if len(rest) < 2 or len(rest) < 2 + rest[1]:
                return
            kind, data, self._heard = rest[0], rest[2 : 2 + rest[1]], rest[2 + rest[1] :]
            if kind == _END:
                raise UserError(f"the game stopped: {self._last_words(port)}")
            port.write(b".")
            if kind == _LIGHTS:
                self._show(*data)
                yield "lights", ""
            elif kind == _NEWS:
                *lines, self._news = (self._news + data).split(b"\n")
                yield from (self._learn(*json.loads(one.decode(errors="replace"))) for one in lines)

    def _show(self, leds: int, digit: int, flags: int, hz_low: int, hz_high: int) -> None:
        view = self.view
        view.leds, view.digit, view.note = leds, digit, hz_high << 8 | hz_low
        view.pressed, view.listening, view.dropped_press = (bool(flags & bit) for bit in (1, 2, 4))
        stick = "leds" in view.board.parts and view.board.parts["leds"]["part"] == "ws2812"
        view.green = _LEFT_LEDS if stick else 0

    def _learn(self, kind: str, *news: object) -> News:
        view = self.view
        match kind, news:
            case "print", [str(text)]:
                return kind, text
            case "modes", [list(names)]:
                view.modes = names
            case "fault", [str(path), str(traceback)]:
                self.faults.pop(path, None)
                self.faults[path] = self._explain(path, traceback)
                return kind, self.faults[path]
            case "story", [str(phase), int(mode), played, bool(under_way), list(mended)]:
                view.phase, view.mode, view.under_way, view.match = phase, mode, under_way, None
                if isinstance(played, list):
                    view.match = Match(played[0], played[1], re.findall("[RPS]{2}", played[2]))
                faults = [told for path, told in self.faults.items() if path not in mended]
                view.fault = faults[-1] if faults else ""
        return kind, ""

    def _explain(self, path: str, traceback: str) -> str:
        lines = re.findall(rf'File "{re.escape(path)}", line (\d+)', traceback)
        cause = _cause(traceback).removeprefix("NonsenseError: ")
        cause = f"play {cause}" if cause.startswith("returned") else cause
        file = path.rpartition("/")[2]
        line = int(lines[-1]) if lines else None
        if not line and (source := self._sources.get(addons.name_of(file))):
            line = blame.line_defining(cause.split()[0], str(source))
        return blame.told(file, line, cause)

    def _last_words(self, port: serial.Serial) -> str:
        """MicroPython ends a program's output with Ctrl-D, and then its traceback with another."""
        while self._heard.count(b"\x04") < 2 and (more := port.read(1)):
            self._heard += more
        traceback = [*self._heard.decode(errors="replace").split("\x04"), ""][1]
        places = re.findall(r'File "(.*)", line (\d+)', traceback)
        cause = _cause(traceback)
        if cause.startswith("BoardError: ") or not places:
            return cause.removeprefix("BoardError: ")
        return blame.told(places[-1][0], int(places[-1][1]), cause)


def _cause(traceback: str) -> str:
    told = [line for line in traceback.splitlines() if not line.startswith(("Traceback", "  "))]
    return " ".join(told).strip()[:300] or "no reason was given"
