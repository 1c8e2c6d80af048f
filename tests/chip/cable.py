"""A USB cable from the emulated Pico to a serial port on this PC."""

import contextlib
import functools
import os
import subprocess
import sys
import tempfile
import tty

from tests.chip.emulator import Chip, make_disk


class Cable:
    """A USB cable, to be plugged in before the chip first runs. `heard` is all that the Pico has
    sent."""

    def __init__(self, chip):
        self.chip = chip
        self.heard = chip.serial
        chip.order("plug_in")

    def send(self, data):
        self.chip.order("type", list(data))

    def ask(self, code):
        """Type a line at the REPL, and return what it prints."""
        self.heard.clear()
        self.send(code.encode() + b"\r")
        self.chip.until(lambda: self.heard.endswith(b">>> "))
        return "\n".join(self.heard.decode().splitlines()[1:-1])

    def rps(self, *args, unplug_when=lambda: False):
        """Run the real command against the chip. Returns its status, output and complaints."""
        return self.python("-m", "host_sim", *args, unplug_when=unplug_when)

    def python(self, *args, unplug_when=lambda: False):
        with self.running(*args) as program:
            while program.poll() is None and not unplug_when():
                self.chip.run(1)
        return program.returncode, program.out(), program.err()

    @contextlib.contextmanager
    def running(self, *args, **streams):
        """Run Python on the PC, with this cable as its --port, and yield the process. Then pull the
        cable."""
        near, far = os.openpty()
        tty.setraw(far)
        os.set_blocking(near, False)
        self._carried = len(self.heard)
        command = [sys.executable, *map(str, args), "--port", os.ttyname(far)]
        files = {name: tempfile.TemporaryFile() for name in ("stdout", "stderr")}  # noqa: SIM115
        program = subprocess.Popen(command, **{"stdin": subprocess.DEVNULL} | files | streams)
        program.out, program.err = (functools.partial(_text_of, file) for file in files.values())
        self.chip.each_ms = lambda: self._carry(near)
        try:
            yield program
            self._carry(near)
        finally:
            self.chip.each_ms = None
            os.close(near)
            os.close(far)
            with contextlib.suppress(subprocess.TimeoutExpired):
                program.wait(30)
            program.kill()

    def _carry(self, near):
        with contextlib.suppress(BlockingIOError):
            self.send(os.read(near, 4096))
        with contextlib.suppress(BlockingIOError):
            self._carried += os.write(near, self.heard[self._carried :])


def plugged_in(files, board="pico"):
    chip = Chip(make_disk(files) if files else None, board)
    cable = Cable(chip)
    chip.run(900)
    return chip, cable


def _text_of(file):
    return os.pread(file.fileno(), 1 << 24, 0).decode(errors="replace")
