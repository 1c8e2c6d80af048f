"""Plays the game, and sends `rps watch` what it shows. Only that command loads this file.

A packet is the command's secret mark, a kind, a length, and that many bytes. The PC answers each
with one byte. A Pico stalls once 256 bytes wait unread, so only three go unanswered.
"""

import gc
import io
import json
import select
import sys

from rps import addons, board, crash, guard, modes
from rps.game import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from rps.protocols import Clock, Machine, Reading

VERSION = 3
LIGHTS, NEWS, END = 1, 2, 3  # the news, put together, is lines of JSON
# A packet of lights has five bytes: the LEDs, the digit, these flags, and two for the note.
PRESSED, LISTENING, DROPPED_PRESS = 1, 2, 4
_MOST_UNANSWERED = 3
_NEWS_BYTES = 64
_MOST_WAITING_BYTES = 4096
_LONGEST_SAYING = 200
_LONGEST_WORD = 20


class Line:
    """The USB cable. Only `end` can wait, and sending the lights allocates nothing."""

    def __init__(self, mark: bytes) -> None:
        self._mark = mark
        self._lights = bytearray(mark + bytes([LIGHTS, 5, 0, 0, 0, 0, 0]))
        self._out, self._in = sys.stdout.buffer, sys.stdin.buffer
        self._answers = select.poll()
        self._answers.register(sys.stdin, select.POLLIN)
        self._answer = bytearray(1)
        self._unanswered = 0
        self.news = b""  # that has yet to be sent

    def _take_a_turn(self) -> bool:
        if self._unanswered == _MOST_UNANSWERED:
            for _ in self._answers.ipoll(0):
                self._in.readinto(self._answer)  # type: ignore[attr-defined, unused-ignore]
                self._unanswered -= 1
        if self._unanswered == _MOST_UNANSWERED:
            return False
        self._unanswered += 1
        return True

    def send_lights(self, picture: int, flags: int, hz: int) -> bool:
        if not self._take_a_turn():
            return False
        packet, at = self._lights, len(self._mark) + 2
        packet[at] = picture & 255
        packet[at + 1] = picture >> 8
        packet[at + 2] = flags
        packet[at + 3] = hz & 255
        packet[at + 4] = hz >> 8
        self._out.write(packet)
        return True

    def tell(self, *news: object) -> None:
        self.news += json.dumps(news).encode() + b"\n"

    def send_news(self) -> None:
        if self.news and self._take_a_turn():
            some, self.news = self.news[:_NEWS_BYTES], self.news[_NEWS_BYTES:]
            self._out.write(self._mark + bytes([NEWS, len(some)]) + some)

    def print(self, *things: object, **options: object) -> None:
        """Send what an add-on prints. What the PC is too slow for is dropped."""
        if len(self.news) < _MOST_WAITING_BYTES:
            text = io.StringIO()
            print(*things, **dict(options, file=text))  # type: ignore[call-overload]
            self.tell("print", text.getvalue()[:_MOST_WAITING_BYTES])
        for _ in range(_MOST_UNANSWERED):  # now, since the add-on may never return
            self.send_news()

    def end(self) -> None:
        self._out.write(self._mark + bytes([END, 0]))


class Onlooker:
    """Looks at the game after each tick, and sends what has changed."""

    def __init__(self, game: Game, line: Line) -> None:
        self._game, self._line = game, line
        self._picture = self._flags = self._hz = -1  # as last sent
        self._phase = ""
        self._mode_number = 0
        self._said = ""
        self._words = game.words
        self._faults: dict[str, BaseException] = {}

    def look(self) -> None:
        game, loop, line = self._game, self._game.loop, self._line
        moved_on = game.phase != self._phase or game.mode_number != self._mode_number
        moved_on = moved_on or game.words is not self._words
        if moved_on and len(line.news) < 2 * _MOST_WAITING_BYTES:
            self.tell_faults()
            self.tell_the_story()
        if game.said != self._said and len(line.news) < _MOST_WAITING_BYTES:
            self._said = game.said
            line.tell("say", game.said[:_LONGEST_SAYING])

        picture = loop.picture()
        flags = PRESSED if loop.button.down else 0
        if loop.listening():
            flags |= LISTENING
        if loop.dropped_press:
            flags |= DROPPED_PRESS
        hz = loop.note()
        changed = picture != self._picture or flags != self._flags or hz != self._hz
        if changed and line.send_lights(picture, flags, hz):
            self._picture, self._flags, self._hz = picture, flags, hz
        else:
            line.send_news()

    def tell_faults(self) -> None:
        for path, error in self._game.addons.failures.items():
            if self._faults.get(path) is not error:
                self._faults[path] = error
                about = getattr(error, "about", "") or ""
                gave_no_move = hasattr(error, "answer")
                self._line.tell("fault", path, crash.traceback(error), about, gave_no_move)

    def tell_the_story(self) -> None:
        game, bout = self._game, self._game.bout
        self._phase, self._mode_number, self._words = game.phase, game.mode_number, game.words
        story = {
            "phase": game.phase,
            "mode": game.mode_number,
            "match": bout and [bout.match.first, bout.match.second, ",".join(bout.match.rounds)],
            "length": [bout.most_rounds, bout.first_to] if bout else [0, 0],
            "words": [word[:_LONGEST_WORD] for word in game.words],
            "under_way": bool(bout and bout.unsaved),
            "finished": bool(bout and bout.finished),
            "climbed": game.climbed,
            "mended": list(game.addons.mended),
        }
        self._line.tell("story", story)


def run(machine: "Machine", clock: "Clock", bootsel: "Reading", mark: bytes, mode: str) -> None:
    """Play until Ctrl-C, in that mode or else the board file's."""
    line = Line(mark)

    def loader(path: str, names: "dict[str, object]") -> None:
        names["print"] = line.print
        guard.run(path, names)

    try:
        wiring = board.load("board.json")
        if mode:
            wiring.mode = "match"  # the file's own choice no longer matters, even if it is wrong
        game = Game(wiring, machine, clock, bootsel, ".", gc.collect, addons.AddOns({}, loader))
        addons.load(game)
        game.mode_number = modes.number_of(mode, game.modes) or game.mode_number
        onlooker = Onlooker(game, line)
        onlooker.tell_faults()
        line.tell("modes", [name for name, _ in game.modes])
        onlooker.tell_the_story()
        gc.collect()
        game.run(onlooker.look)
    except Exception:
        line.end()
        raise
