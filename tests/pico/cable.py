"""A USB cable in memory, for `rps watch`."""

from types import SimpleNamespace

from host_sim.common import bundle
from host_sim.pico import listener
from host_sim.screen.view import View
from rps import watch


class Cable:
    """A cable with the Pico's standard streams at one end, and a serial port at the other."""

    def __init__(self, monkeypatch, board):
        self.unread, self.answers = bytearray(), 0
        self.listener = listener.Listener(View(bundle.load_board(board), real=True), {})
        self.news = []
        stream = SimpleNamespace(
            buffer=SimpleNamespace(write=self.unread.extend, readinto=self._take)
        )
        poll = SimpleNamespace(
            register=lambda *_: None, ipoll=lambda _: [1] if self.answers else []
        )
        monkeypatch.setattr(watch, "sys", SimpleNamespace(stdin=stream, stdout=stream))
        monkeypatch.setattr(watch, "select", SimpleNamespace(poll=lambda: poll, POLLIN=1))

    def _take(self, _):
        self.answers -= 1

    in_waiting = 7  # so that packets come in pieces

    def read(self, count):
        some, self.unread[:count] = bytes(self.unread[:count]), b""
        return some

    def write(self, data):
        self.answers += len(data)

    def hear(self):
        for _ in range(len(self.unread)):
            self.news += self.listener.read(self)
