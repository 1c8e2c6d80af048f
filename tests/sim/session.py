"""`rps sim` on a pseudo-terminal, with pyte as the screen."""

import os
import pty
import select
import subprocess
import sys
import termios
import time

import pyte


class Session:
    def __init__(self, *args, python=(), **env):
        self.master, self.slave = pty.openpty()
        self.screen = pyte.Screen(80, 24)
        self.screen.write_process_input = self.type
        self.resize(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        self.modes = termios.tcgetattr(self.slave)
        self.output = b""
        self.process = subprocess.Popen(
            [sys.executable, *python, "-m", "host_sim", *args],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env={
                "TERM": "xterm-256color",
                "LC_ALL": "C.UTF-8",
                "XDG_DATA_HOME": os.environ["XDG_DATA_HOME"],
                "TMPDIR": os.environ["XDG_DATA_HOME"],  # a killed one leaves its scratch folder
            }
            | env,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)
        os.close(self.slave)

    def resize(self, columns, lines):
        termios.tcsetwinsize(self.slave, (lines, columns))
        self.screen.resize(lines, columns)

    def type(self, keys):
        os.write(self.master, keys.encode())

    def read(self):
        while select.select([self.master], [], [], 0.002)[0]:
            data = os.read(self.master, 65536)
            self.output += data
            self.stream.feed(data)

    def is_silent_for(self, seconds):
        return not select.select([self.master], [], [], seconds)[0]

    def until(self, seen):
        deadline = time.monotonic() + 30
        while not seen():
            assert time.monotonic() < deadline, self.text()
            self.read()
        self.read()

    def expect(self, text):
        self.until(lambda: text in self.text())

    def text(self):
        """The text on the screen. pyte is slow to give it, so it is asked only after a change."""
        if self.screen.dirty:
            self.screen.dirty.clear()
            cells = self.screen.buffer
            self._text = "\n".join(
                "".join(cells[y][x].data for x in range(self.screen.columns))
                for y in range(self.screen.lines)
            )
        return self._text
