"""Reads what firmware/rps/watch.py sends, and keeps a view of the board up to date."""

import json
import re
import secrets
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import serial

from host_sim.common import blame
from host_sim.common.console import UserError
from host_sim.pico import tracebacks
from host_sim.pico.link import CTRL_D
from host_sim.screen.view import View
from rps import addons, effects, watch
from rps.matchstring import Match
from rps.rules import FIRST
from rps.strategy import NonsenseError

News = tuple[str, str]  # its kind: lights, story, modes, print, say or fault; and any text


class Listener:
    """Decodes a watched Pico's packets into a View."""

    def __init__(self, view: View, sources: Mapping[str, Path]) -> None:
        """Make a listener that updates `view`. `sources` has the add-ons' files on this PC, by
        name."""
        self.view = view
        self.mark = b"\x1e" + secrets.token_hex(3).encode()  # no add-on's print will have it
        self.faults: dict[str, str] = {}  # the latest, by the add-on's path on the Pico
        self._sources = sources
        self._received = self._news = b""

    def read(self, port: serial.Serial) -> Iterator[News]:
        """Read all that has arrived, acknowledge each packet, and yield the news."""
        self._received += port.read(port.in_waiting)
        while self._received:
            stray, marked, rest = self._received.partition(self.mark)
            if not marked:
                stray = self._without_partial_mark(stray)
            self._received = self._received[len(stray) :]
            if stray:  # an add-on has written this to sys.stdout itself
                yield "print", stray.decode(errors="backslashreplace")
            if len(rest) < 2:
                return
            kind, length, rest = rest[0], rest[1], rest[2:]
            if len(rest) < length:
                return
            data, self._received = rest[:length], rest[length:]
            if kind == watch.END:
                raise UserError(f"the game stopped: {self._final_error(port)}")
            port.write(b".")
            if kind == watch.LIGHTS:
                self._show(*data)
                yield "lights", ""
            elif kind == watch.NEWS:
                *lines, self._news = (self._news + data).split(b"\n")
                for line in lines:
                    yield self._apply_news(*json.loads(line.decode(errors="replace")))

    def _without_partial_mark(self, stray: bytes) -> bytes:
        """Return the bytes, less any at their end that could be the start of a packet's mark."""
        for length in range(len(self.mark) - 1, 0, -1):
            if stray.endswith(self.mark[:length]):
                return stray[:-length]
        return stray

    def _show(self, leds: int, digit: int, flags: int, hz_low: int, hz_high: int) -> None:
        """Put a packet of lights, flags and the buzzer's note into the view."""
        view = self.view
        view.leds, view.digit, view.note = leds, digit, hz_high << 8 | hz_low
        view.pressed = bool(flags & watch.PRESSED)
        view.listening = bool(flags & watch.LISTENING)
        view.dropped_press = bool(flags & watch.DROPPED_PRESS)
        stick = "leds" in view.board.parts and view.board.parts["leds"]["part"] == "ws2812"
        view.green = effects.SIDES[FIRST] if stick else 0

    def _apply_news(self, kind: str, *news: object) -> News:
        """Apply one decoded message to the view or the faults, and return it as news."""
        view = self.view
        match kind, news:
            case "print", [str(text)]:
                return kind, text
            case "modes", [list(names)]:
                view.modes, view.mode = names, 1
            case "say", [str(text)]:
                view.said = text
                return kind, text
            case "fault", [str(path), str(traceback), str(about), bool(gave_no_move)]:
                self.faults.pop(path, None)
                self.faults[path] = self._explain(path, traceback, about, gave_no_move)
                return kind, self.faults[path]
            case "story", [dict(story)]:
                self._apply_story(story)
        return kind, ""

    def _apply_story(self, story: dict[str, Any]) -> None:
        """Put the game's phase, mode and match into the view."""
        view = self.view
        view.phase, view.mode, view.climbed = story["phase"], story["mode"], story["climbed"]
        view.under_way, view.finished = story["under_way"], story["finished"]
        view.rounds, view.first_to = story["length"]
        view.words = tuple(story["words"])
        view.match = None
        if story["match"]:
            first, second, rounds = story["match"]
            view.match = Match(first, second, re.findall("[RPS]{2}", rounds))
        faults = [fault for path, fault in self.faults.items() if path not in story["mended"]]
        view.fault = faults[-1] if faults else ""

    def _explain(self, path: str, traceback: str, about: str, gave_no_move: bool) -> str:
        """Return an add-on's fault as one line. `about` is the name at fault, if the traceback has
        no line."""
        file = path.rpartition("/")[2]
        lines = [line for place, line in tracebacks.places(traceback) if place == path]
        line = lines[-1] if lines else None
        if not line and (source := self._sources.get(addons.name_of(file))):
            line = blame.line_defining(about, str(source))
        kind, text = tracebacks.error_in(traceback)
        if gave_no_move:
            return blame.located(file, line, f"{blame.IN_THIS_FUNCTION if line else ''}play {text}")
        return blame.located(
            file, line, text if kind == NonsenseError.__name__ else tracebacks.joined(kind, text)
        )

    def _final_error(self, port: serial.Serial) -> str:
        """Read the traceback with which the game has stopped, and return it as one line."""
        while self._received.count(CTRL_D) < 2 and (more := port.read(1)):
            self._received += more
        after_the_output = self._received.partition(CTRL_D)[2]
        traceback = after_the_output.partition(CTRL_D)[0].decode(errors="replace")
        return tracebacks.explain(traceback)
